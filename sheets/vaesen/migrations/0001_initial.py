import django.core.validators
import django.db.models.deletion
from django.db import migrations, models

import campaigns.fields
import sheets.models.roll


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("campaigns", "0001_initial"),
        ("sheets", "0001_initial"),
    ]

    operations = [
        migrations.CreateModel(
            name="Archetype",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("removed", models.BooleanField(default=False)),
                ("name", models.CharField(max_length=40, verbose_name="name")),
                (
                    "attribute",
                    models.CharField(
                        choices=[
                            ("physique", "Physique"),
                            ("precision", "Precision"),
                            ("logic", "Logic"),
                            ("empathy", "Empathy"),
                        ],
                        default="logic",
                        max_length=20,
                        verbose_name="main attribute",
                    ),
                ),
                (
                    "skill",
                    models.CharField(
                        choices=[
                            ("agility", "Agility"),
                            ("close_combat", "Close Combat"),
                            ("force", "Force"),
                            ("medicine", "Medicine"),
                            ("ranged_combat", "Ranged Combat"),
                            ("stealth", "Stealth"),
                            ("investigation", "Investigation"),
                            ("learning", "Learning"),
                            ("vigilance", "Vigilance"),
                            ("inspiration", "Inspiration"),
                            ("manipulation", "Manipulation"),
                            ("observation", "Observation"),
                        ],
                        default="learning",
                        max_length=20,
                        verbose_name="main skill",
                    ),
                ),
                (
                    "least",
                    models.IntegerField(
                        default=2,
                        validators=[
                            django.core.validators.MinValueValidator(0),
                            django.core.validators.MaxValueValidator(20),
                        ],
                        verbose_name="Resources from",
                    ),
                ),
                (
                    "most",
                    models.IntegerField(
                        default=4,
                        validators=[
                            django.core.validators.MinValueValidator(0),
                            django.core.validators.MaxValueValidator(20),
                        ],
                        verbose_name="Resources to",
                    ),
                ),
                (
                    "campaign",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="+", to="campaigns.campaign"
                    ),
                ),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="Headquarters",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("removed", models.BooleanField(default=False)),
                ("name", models.CharField(max_length=80, verbose_name="name")),
                ("place", models.CharField(blank=True, max_length=200, verbose_name="place")),
                (
                    "history",
                    campaigns.fields.ProseField(
                        blank=True,
                        validators=[django.core.validators.MaxLengthValidator(20000)],
                        verbose_name="its past",
                    ),
                ),
                (
                    "points",
                    models.IntegerField(
                        default=0,
                        validators=[
                            django.core.validators.MinValueValidator(0),
                            django.core.validators.MaxValueValidator(999),
                        ],
                        verbose_name="development points",
                    ),
                ),
                (
                    "campaign",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="+", to="campaigns.campaign"
                    ),
                ),
            ],
            options={
                "verbose_name_plural": "headquarters",
            },
        ),
        migrations.CreateModel(
            name="Sheet",
            fields=[
                (
                    "character_ptr",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        parent_link=True,
                        primary_key=True,
                        related_name="vaesen",
                        serialize=False,
                        to="sheets.character",
                    ),
                ),
                (
                    "physique",
                    models.IntegerField(
                        default=2,
                        validators=[
                            django.core.validators.MinValueValidator(0),
                            django.core.validators.MaxValueValidator(20),
                        ],
                        verbose_name="Physique",
                    ),
                ),
                (
                    "precision",
                    models.IntegerField(
                        default=2,
                        validators=[
                            django.core.validators.MinValueValidator(0),
                            django.core.validators.MaxValueValidator(20),
                        ],
                        verbose_name="Precision",
                    ),
                ),
                (
                    "logic",
                    models.IntegerField(
                        default=2,
                        validators=[
                            django.core.validators.MinValueValidator(0),
                            django.core.validators.MaxValueValidator(20),
                        ],
                        verbose_name="Logic",
                    ),
                ),
                (
                    "empathy",
                    models.IntegerField(
                        default=2,
                        validators=[
                            django.core.validators.MinValueValidator(0),
                            django.core.validators.MaxValueValidator(20),
                        ],
                        verbose_name="Empathy",
                    ),
                ),
                (
                    "agility",
                    models.IntegerField(
                        default=0,
                        validators=[
                            django.core.validators.MinValueValidator(0),
                            django.core.validators.MaxValueValidator(20),
                        ],
                        verbose_name="Agility",
                    ),
                ),
                (
                    "close_combat",
                    models.IntegerField(
                        default=0,
                        validators=[
                            django.core.validators.MinValueValidator(0),
                            django.core.validators.MaxValueValidator(20),
                        ],
                        verbose_name="Close Combat",
                    ),
                ),
                (
                    "force",
                    models.IntegerField(
                        default=0,
                        validators=[
                            django.core.validators.MinValueValidator(0),
                            django.core.validators.MaxValueValidator(20),
                        ],
                        verbose_name="Force",
                    ),
                ),
                (
                    "medicine",
                    models.IntegerField(
                        default=0,
                        validators=[
                            django.core.validators.MinValueValidator(0),
                            django.core.validators.MaxValueValidator(20),
                        ],
                        verbose_name="Medicine",
                    ),
                ),
                (
                    "ranged_combat",
                    models.IntegerField(
                        default=0,
                        validators=[
                            django.core.validators.MinValueValidator(0),
                            django.core.validators.MaxValueValidator(20),
                        ],
                        verbose_name="Ranged Combat",
                    ),
                ),
                (
                    "stealth",
                    models.IntegerField(
                        default=0,
                        validators=[
                            django.core.validators.MinValueValidator(0),
                            django.core.validators.MaxValueValidator(20),
                        ],
                        verbose_name="Stealth",
                    ),
                ),
                (
                    "investigation",
                    models.IntegerField(
                        default=0,
                        validators=[
                            django.core.validators.MinValueValidator(0),
                            django.core.validators.MaxValueValidator(20),
                        ],
                        verbose_name="Investigation",
                    ),
                ),
                (
                    "learning",
                    models.IntegerField(
                        default=0,
                        validators=[
                            django.core.validators.MinValueValidator(0),
                            django.core.validators.MaxValueValidator(20),
                        ],
                        verbose_name="Learning",
                    ),
                ),
                (
                    "vigilance",
                    models.IntegerField(
                        default=0,
                        validators=[
                            django.core.validators.MinValueValidator(0),
                            django.core.validators.MaxValueValidator(20),
                        ],
                        verbose_name="Vigilance",
                    ),
                ),
                (
                    "inspiration",
                    models.IntegerField(
                        default=0,
                        validators=[
                            django.core.validators.MinValueValidator(0),
                            django.core.validators.MaxValueValidator(20),
                        ],
                        verbose_name="Inspiration",
                    ),
                ),
                (
                    "manipulation",
                    models.IntegerField(
                        default=0,
                        validators=[
                            django.core.validators.MinValueValidator(0),
                            django.core.validators.MaxValueValidator(20),
                        ],
                        verbose_name="Manipulation",
                    ),
                ),
                (
                    "observation",
                    models.IntegerField(
                        default=0,
                        validators=[
                            django.core.validators.MinValueValidator(0),
                            django.core.validators.MaxValueValidator(20),
                        ],
                        verbose_name="Observation",
                    ),
                ),
                ("exhausted", models.BooleanField(default=False, verbose_name="Exhausted")),
                ("battered", models.BooleanField(default=False, verbose_name="Battered")),
                ("wounded", models.BooleanField(default=False, verbose_name="Wounded")),
                ("physically_broken", models.BooleanField(default=False, verbose_name="Physically Broken")),
                ("angry", models.BooleanField(default=False, verbose_name="Angry")),
                ("frightened", models.BooleanField(default=False, verbose_name="Frightened")),
                ("hopeless", models.BooleanField(default=False, verbose_name="Hopeless")),
                ("mentally_broken", models.BooleanField(default=False, verbose_name="Mentally Broken")),
                (
                    "terrified",
                    models.IntegerField(
                        default=0,
                        validators=[
                            django.core.validators.MinValueValidator(0),
                            django.core.validators.MaxValueValidator(99),
                        ],
                        verbose_name="rounds Terrified",
                    ),
                ),
                ("archetype", models.CharField(blank=True, max_length=40, verbose_name="archetype")),
                ("age", models.CharField(blank=True, max_length=20, verbose_name="age")),
                (
                    "xp",
                    models.IntegerField(
                        default=0,
                        validators=[
                            django.core.validators.MinValueValidator(0),
                            django.core.validators.MaxValueValidator(999),
                        ],
                        verbose_name="XP",
                    ),
                ),
                (
                    "resources",
                    models.IntegerField(
                        default=0,
                        validators=[
                            django.core.validators.MinValueValidator(0),
                            django.core.validators.MaxValueValidator(20),
                        ],
                        verbose_name="Resources",
                    ),
                ),
                (
                    "capital",
                    models.IntegerField(
                        default=0,
                        validators=[
                            django.core.validators.MinValueValidator(0),
                            django.core.validators.MaxValueValidator(9999),
                        ],
                        verbose_name="Capital",
                    ),
                ),
                (
                    "advantage",
                    models.CharField(
                        blank=True,
                        help_text="+2 dice, once a game night, until the mystery ends.",
                        max_length=120,
                        verbose_name="Advantage",
                    ),
                ),
                ("advantage_used", models.BooleanField(default=False, verbose_name="Advantage used tonight")),
                (
                    "cared_on",
                    models.PositiveIntegerField(blank=True, null=True, verbose_name="last day of giving care"),
                ),
                (
                    "motivation",
                    campaigns.fields.ProseField(
                        blank=True,
                        validators=[django.core.validators.MaxLengthValidator(5000)],
                        verbose_name="motivation",
                    ),
                ),
                (
                    "trauma",
                    campaigns.fields.ProseField(
                        blank=True, validators=[django.core.validators.MaxLengthValidator(5000)], verbose_name="trauma"
                    ),
                ),
                (
                    "dark_secret",
                    campaigns.fields.ProseField(
                        blank=True,
                        help_text="Only this character’s player and the GM can read this.",
                        validators=[django.core.validators.MaxLengthValidator(5000)],
                        verbose_name="dark secret",
                    ),
                ),
                (
                    "memento",
                    campaigns.fields.ProseField(
                        blank=True, validators=[django.core.validators.MaxLengthValidator(5000)], verbose_name="memento"
                    ),
                ),
                (
                    "relationships",
                    campaigns.fields.ProseField(
                        blank=True,
                        validators=[django.core.validators.MaxLengthValidator(5000)],
                        verbose_name="relationships",
                    ),
                ),
                (
                    "physical_toughness",
                    models.IntegerField(
                        default=1,
                        validators=[
                            django.core.validators.MinValueValidator(0),
                            django.core.validators.MaxValueValidator(20),
                        ],
                        verbose_name="physical Toughness",
                    ),
                ),
                (
                    "mental_toughness",
                    models.IntegerField(
                        default=1,
                        validators=[
                            django.core.validators.MinValueValidator(0),
                            django.core.validators.MaxValueValidator(20),
                        ],
                        verbose_name="mental Toughness",
                    ),
                ),
                (
                    "physical_damage",
                    models.IntegerField(
                        default=0,
                        validators=[
                            django.core.validators.MinValueValidator(0),
                            django.core.validators.MaxValueValidator(99),
                        ],
                        verbose_name="physical damage",
                    ),
                ),
                (
                    "mental_damage",
                    models.IntegerField(
                        default=0,
                        validators=[
                            django.core.validators.MinValueValidator(0),
                            django.core.validators.MaxValueValidator(99),
                        ],
                        verbose_name="mental damage",
                    ),
                ),
                ("defends", models.BooleanField(default=False, verbose_name="dodges attacks")),
                ("is_vaesen", models.BooleanField(default=False, verbose_name="vaesen")),
                (
                    "might",
                    models.IntegerField(
                        default=0,
                        validators=[
                            django.core.validators.MinValueValidator(0),
                            django.core.validators.MaxValueValidator(20),
                        ],
                        verbose_name="Might",
                    ),
                ),
                (
                    "body_control",
                    models.IntegerField(
                        default=0,
                        validators=[
                            django.core.validators.MinValueValidator(0),
                            django.core.validators.MaxValueValidator(20),
                        ],
                        verbose_name="Body Control",
                    ),
                ),
                (
                    "magic",
                    models.IntegerField(
                        default=0,
                        validators=[
                            django.core.validators.MinValueValidator(0),
                            django.core.validators.MaxValueValidator(20),
                        ],
                        verbose_name="Magic",
                    ),
                ),
                (
                    "fear_first",
                    models.IntegerField(
                        default=0,
                        validators=[
                            django.core.validators.MinValueValidator(0),
                            django.core.validators.MaxValueValidator(10),
                        ],
                        verbose_name="Fear at first sight",
                    ),
                ),
                (
                    "fear_later",
                    models.IntegerField(
                        default=0,
                        validators=[
                            django.core.validators.MinValueValidator(0),
                            django.core.validators.MaxValueValidator(10),
                        ],
                        verbose_name="Fear later",
                    ),
                ),
                (
                    "rows_marked",
                    models.IntegerField(
                        default=0,
                        validators=[
                            django.core.validators.MinValueValidator(0),
                            django.core.validators.MaxValueValidator(200),
                        ],
                        verbose_name="Conditions marked",
                    ),
                ),
                (
                    "ritual",
                    campaigns.fields.ProseField(
                        blank=True, validators=[django.core.validators.MaxLengthValidator(5000)], verbose_name="ritual"
                    ),
                ),
                (
                    "secret",
                    campaigns.fields.ProseField(
                        blank=True, validators=[django.core.validators.MaxLengthValidator(5000)], verbose_name="secret"
                    ),
                ),
                (
                    "harm_card",
                    models.ForeignKey(
                        editable=False,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="campaigns.entry",
                    ),
                ),
                (
                    "held_by",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.RESTRICT,
                        related_name="+",
                        to="vaesen.sheet",
                        verbose_name="grappled by",
                    ),
                ),
            ],
            options={
                "abstract": False,
            },
            bases=("sheets.character",),
        ),
        migrations.CreateModel(
            name="Roll",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("removed", models.BooleanField(default=False)),
                ("who", models.CharField(help_text="The name as players knew it.", max_length=60)),
                (
                    "role",
                    models.CharField(blank=True, help_text="Its part on a card with several rolls.", max_length=10),
                ),
                ("note", models.CharField(blank=True, max_length=200, verbose_name="what is being tried")),
                ("terms", sheets.models.roll.TermsField(default=list)),
                ("faces", models.JSONField(default=list)),
                ("real", models.BooleanField(default=False)),
                (
                    "veiled",
                    models.BooleanField(
                        default=False, help_text="An NPC's: players see the result, but no dice or terms."
                    ),
                ),
                (
                    "hidden_goal",
                    models.BooleanField(default=False, help_text="Players are not told what it had to reach."),
                ),
                (
                    "remarks",
                    models.JSONField(default=list, help_text="What has come of it, as sentences for the card."),
                ),
                ("test_key", models.CharField(max_length=20)),
                (
                    "needed",
                    models.PositiveIntegerField(
                        default=1, help_text="In an opposed test, one more than the other side has."
                    ),
                ),
                ("pushed", models.BooleanField(default=False)),
                ("barred", models.BooleanField(default=False, help_text="Rolled while too Broken to succeed.")),
                (
                    "blind",
                    models.BooleanField(default=False, help_text="Rolled by the GM without the player's knowing."),
                ),
                (
                    "covered",
                    models.BooleanField(default=False, help_text="Not shown until the other side has answered."),
                ),
                (
                    "gifts",
                    models.IntegerField(default=0, help_text="Successes that friends have given, less any given away."),
                ),
                ("day", models.PositiveIntegerField(default=1, help_text="The game day, after which it heals nobody.")),
                ("spent", models.PositiveIntegerField(default=0)),
                (
                    "closed",
                    models.BooleanField(
                        default=False, help_text="The result has been used, so it is past pushing or amending."
                    ),
                ),
                ("stipulation", models.CharField(blank=True, max_length=200)),
                (
                    "campaign",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="+", to="campaigns.campaign"
                    ),
                ),
                (
                    "card",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="+", to="campaigns.entry"
                    ),
                ),
                (
                    "sheet",
                    models.ForeignKey(
                        help_text="None for an improvised opponent.",
                        null=True,
                        on_delete=django.db.models.deletion.RESTRICT,
                        to="vaesen.sheet",
                    ),
                ),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="Item",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("removed", models.BooleanField(default=False)),
                ("name", models.CharField(max_length=80, verbose_name="name")),
                (
                    "kind",
                    models.CharField(
                        choices=[
                            ("gear", "Gear"),
                            ("weapon", "Weapon"),
                            ("armour", "Armour"),
                            ("talent", "Talent"),
                            ("injury", "Critical injury"),
                            ("tag", "Tag"),
                            ("saved", "Saved die"),
                            ("row", "Vaesen’s Condition"),
                        ],
                        max_length=10,
                    ),
                ),
                (
                    "note",
                    campaigns.fields.ProseField(
                        blank=True,
                        validators=[django.core.validators.MaxLengthValidator(2000)],
                        verbose_name="what it does",
                    ),
                ),
                (
                    "bonus",
                    models.IntegerField(
                        default=0,
                        validators=[
                            django.core.validators.MinValueValidator(-10),
                            django.core.validators.MaxValueValidator(10),
                        ],
                        verbose_name="dice",
                    ),
                ),
                ("skills", campaigns.fields.SeveralField(blank=True, default=list, verbose_name="on these skills")),
                (
                    "always",
                    models.BooleanField(
                        default=False, help_text="Otherwise it is offered on the roll.", verbose_name="always on"
                    ),
                ),
                (
                    "damage",
                    models.IntegerField(
                        default=0,
                        validators=[
                            django.core.validators.MinValueValidator(0),
                            django.core.validators.MaxValueValidator(20),
                        ],
                        verbose_name="damage",
                    ),
                ),
                (
                    "fear",
                    models.IntegerField(
                        default=0,
                        validators=[
                            django.core.validators.MinValueValidator(-10),
                            django.core.validators.MaxValueValidator(10),
                        ],
                        verbose_name="dice against Fear",
                    ),
                ),
                (
                    "ignores",
                    models.CharField(
                        blank=True,
                        choices=[
                            ("", "No"),
                            ("listed", "On these skills"),
                            ("physical", "All physical ones"),
                            ("mental", "All mental ones"),
                        ],
                        max_length=10,
                        verbose_name="ignores Conditions",
                    ),
                ),
                (
                    "skill",
                    models.CharField(
                        choices=[
                            ("close_combat", "Close Combat"),
                            ("ranged_combat", "Ranged Combat"),
                            ("force", "Force"),
                            ("might", "Might"),
                            ("body_control", "Body Control"),
                            ("magic", "Magic"),
                            ("sway", "Manipulation"),
                        ],
                        default="close_combat",
                        max_length=20,
                        verbose_name="skill",
                    ),
                ),
                (
                    "nearest",
                    models.IntegerField(
                        default=0,
                        validators=[
                            django.core.validators.MinValueValidator(0),
                            django.core.validators.MaxValueValidator(20),
                        ],
                        verbose_name="range from",
                    ),
                ),
                (
                    "farthest",
                    models.IntegerField(
                        default=0,
                        validators=[
                            django.core.validators.MinValueValidator(0),
                            django.core.validators.MaxValueValidator(20),
                        ],
                        verbose_name="range to",
                    ),
                ),
                ("dropped", models.BooleanField(default=False, verbose_name="dropped")),
                (
                    "protection",
                    models.IntegerField(
                        default=0,
                        validators=[
                            django.core.validators.MinValueValidator(0),
                            django.core.validators.MaxValueValidator(30),
                        ],
                        verbose_name="Protection",
                    ),
                ),
                (
                    "penalty",
                    models.IntegerField(
                        default=0,
                        validators=[
                            django.core.validators.MinValueValidator(0),
                            django.core.validators.MaxValueValidator(10),
                        ],
                        verbose_name="Agility penalty",
                    ),
                ),
                ("worn", models.BooleanField(default=True, verbose_name="worn")),
                (
                    "harm",
                    models.CharField(
                        choices=[("physical", "Physical"), ("mental", "Mental")],
                        default="physical",
                        max_length=10,
                        verbose_name="kind of injury",
                    ),
                ),
                (
                    "d66",
                    models.IntegerField(
                        default=0,
                        validators=[
                            django.core.validators.MinValueValidator(0),
                            django.core.validators.MaxValueValidator(66),
                        ],
                        verbose_name="d66 result in the group’s table",
                    ),
                ),
                (
                    "deadline",
                    models.IntegerField(
                        default=0,
                        validators=[
                            django.core.validators.MinValueValidator(0),
                            django.core.validators.MaxValueValidator(99),
                        ],
                        verbose_name="must be treated within",
                    ),
                ),
                (
                    "unit",
                    models.CharField(
                        blank=True,
                        choices=[
                            ("", "No deadline"),
                            ("rounds", "Rounds"),
                            ("days", "Days"),
                            ("other", "When the GM calls it"),
                        ],
                        max_length=10,
                        verbose_name="counted in",
                    ),
                ),
                (
                    "elapsed",
                    models.IntegerField(
                        default=0,
                        validators=[
                            django.core.validators.MinValueValidator(0),
                            django.core.validators.MaxValueValidator(99),
                        ],
                        verbose_name="time gone",
                    ),
                ),
                ("treated", models.BooleanField(default=False, verbose_name="treated")),
                ("used", models.BooleanField(default=False, verbose_name="has come up this game night")),
                ("kept", models.BooleanField(default=False, verbose_name="insight kept for good")),
                (
                    "campaign",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="+", to="campaigns.campaign"
                    ),
                ),
                (
                    "sheet",
                    models.ForeignKey(null=True, on_delete=django.db.models.deletion.RESTRICT, to="vaesen.sheet"),
                ),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="Harm",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("removed", models.BooleanField(default=False)),
                ("kind", models.CharField(max_length=10)),
                ("marks", models.JSONField(default=list)),
                ("text", models.CharField(max_length=300)),
                (
                    "campaign",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="+", to="campaigns.campaign"
                    ),
                ),
                (
                    "card",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="+", to="campaigns.entry"
                    ),
                ),
                ("sheet", models.ForeignKey(on_delete=django.db.models.deletion.RESTRICT, to="vaesen.sheet")),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="Upgrade",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("removed", models.BooleanField(default=False)),
                ("name", models.CharField(max_length=80, verbose_name="name")),
                (
                    "category",
                    models.CharField(
                        choices=[("facility", "Facility"), ("contact", "Contact"), ("personnel", "Personnel")],
                        max_length=10,
                        verbose_name="kind",
                    ),
                ),
                (
                    "cost",
                    models.IntegerField(
                        default=0,
                        validators=[
                            django.core.validators.MinValueValidator(0),
                            django.core.validators.MaxValueValidator(99),
                        ],
                        verbose_name="cost",
                    ),
                ),
                (
                    "effect",
                    campaigns.fields.ProseField(
                        blank=True, validators=[django.core.validators.MaxLengthValidator(2000)], verbose_name="effect"
                    ),
                ),
                ("built", models.BooleanField(default=False, verbose_name="we have it")),
                (
                    "campaign",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="+", to="campaigns.campaign"
                    ),
                ),
                (
                    "headquarters",
                    models.ForeignKey(on_delete=django.db.models.deletion.RESTRICT, to="vaesen.headquarters"),
                ),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.AddConstraint(
            model_name="headquarters",
            constraint=models.UniqueConstraint(
                condition=models.Q(("removed", False)), fields=("campaign",), name="one_home"
            ),
        ),
    ]
