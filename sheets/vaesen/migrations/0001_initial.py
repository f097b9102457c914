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
                    models.IntegerField(
                        default=1,
                        validators=[
                            django.core.validators.MinValueValidator(1),
                            django.core.validators.MaxValueValidator(10),
                        ],
                        verbose_name="successes needed",
                    ),
                ),
                ("pushed", models.BooleanField(default=False)),
                ("barred", models.BooleanField(default=False, help_text="Rolled while too Broken to succeed.")),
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
            name="Item",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("removed", models.BooleanField(default=False)),
                ("name", models.CharField(max_length=80, verbose_name="name")),
                (
                    "kind",
                    models.CharField(
                        choices=[("gear", "Gear"), ("weapon", "Weapon"), ("armour", "Armour"), ("talent", "Talent")],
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
                    "campaign",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="+", to="campaigns.campaign"
                    ),
                ),
                ("sheet", models.ForeignKey(on_delete=django.db.models.deletion.RESTRICT, to="vaesen.sheet")),
            ],
            options={
                "abstract": False,
            },
        ),
    ]
