import django.core.validators
import django.db.models.deletion
import django.db.models.functions.text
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
            name="Advance",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("removed", models.BooleanField(default=False)),
                ("until", models.PositiveIntegerField()),
                ("day_ends", models.PositiveIntegerField(help_text="The end of the stretch that is being played.")),
                ("throw_all", models.BooleanField(default=False)),
                ("waiting", models.JSONField(default=list, help_text="The sheets whose players have answered Wait.")),
                ("report", models.JSONField(default=list)),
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
            ],
            options={
                "abstract": False,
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
                        related_name="knack",
                        serialize=False,
                        to="sheets.character",
                    ),
                ),
                ("concept", models.CharField(blank=True, max_length=60, verbose_name="concept")),
                (
                    "background",
                    campaigns.fields.ProseField(
                        blank=True,
                        validators=[django.core.validators.MaxLengthValidator(5000)],
                        verbose_name="background",
                    ),
                ),
                (
                    "health",
                    models.IntegerField(
                        default=0,
                        validators=[
                            django.core.validators.MinValueValidator(-99),
                            django.core.validators.MaxValueValidator(99),
                        ],
                        verbose_name="Health",
                    ),
                ),
                ("dead", models.BooleanField(default=False, verbose_name="dead")),
                ("waits", models.BooleanField(default=False, verbose_name="waiting for a better healer")),
                (
                    "death_tested_at",
                    campaigns.fields.MomentField(blank=True, null=True, verbose_name="last daily Death test"),
                ),
                ("fights_with", models.CharField(blank=True, editable=False, max_length=80)),
                ("fights_afar", models.BooleanField(default=False, editable=False)),
                ("quick", models.BooleanField(default=False, verbose_name="quick NPC")),
                (
                    "combat",
                    models.IntegerField(
                        default=0,
                        validators=[
                            django.core.validators.MinValueValidator(-99),
                            django.core.validators.MaxValueValidator(99),
                        ],
                        verbose_name="combat modifier",
                    ),
                ),
                ("down", models.BooleanField(default=False, verbose_name="down")),
                (
                    "healer",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.RESTRICT,
                        related_name="+",
                        to="knack.sheet",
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
                ("task", models.CharField(max_length=80)),
                ("resistance", models.IntegerField(null=True)),
                ("weapon", models.JSONField(null=True)),
                (
                    "cement_at",
                    models.IntegerField(help_text="The rating at which the task can still become a skill.", null=True),
                ),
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
                ("sheet", models.ForeignKey(on_delete=django.db.models.deletion.RESTRICT, to="knack.sheet")),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="Equipment",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("removed", models.BooleanField(default=False)),
                ("name", models.CharField(max_length=80, verbose_name="name")),
                (
                    "bonus",
                    models.IntegerField(
                        default=0,
                        validators=[
                            django.core.validators.MinValueValidator(-99),
                            django.core.validators.MaxValueValidator(99),
                        ],
                        verbose_name="bonus on tests",
                    ),
                ),
                (
                    "damage",
                    models.IntegerField(
                        default=0,
                        validators=[
                            django.core.validators.MinValueValidator(-99),
                            django.core.validators.MaxValueValidator(99),
                        ],
                        verbose_name="weapon modifier",
                    ),
                ),
                (
                    "note",
                    campaigns.fields.ProseField(
                        blank=True, validators=[django.core.validators.MaxLengthValidator(2000)], verbose_name="note"
                    ),
                ),
                (
                    "campaign",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="+", to="campaigns.campaign"
                    ),
                ),
                ("sheet", models.ForeignKey(null=True, on_delete=django.db.models.deletion.RESTRICT, to="knack.sheet")),
            ],
            options={
                "verbose_name_plural": "equipment",
            },
        ),
        migrations.CreateModel(
            name="Wound",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("removed", models.BooleanField(default=False)),
                (
                    "level",
                    models.IntegerField(
                        default=0,
                        validators=[
                            django.core.validators.MinValueValidator(0),
                            django.core.validators.MaxValueValidator(200000),
                        ],
                        verbose_name="Wound Level",
                    ),
                ),
                ("taken_at", campaigns.fields.MomentField(verbose_name="taken")),
                ("rises_at", campaigns.fields.MomentField(verbose_name="worsens")),
                ("try_at", campaigns.fields.MomentField(verbose_name="next healing test")),
                ("asks_at", campaigns.fields.MomentField(verbose_name="next offer of a healing test")),
                ("healed_at", campaigns.fields.MomentField(blank=True, null=True, verbose_name="healed")),
                (
                    "campaign",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="+", to="campaigns.campaign"
                    ),
                ),
                ("sheet", models.ForeignKey(on_delete=django.db.models.deletion.RESTRICT, to="knack.sheet")),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="Trait",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("removed", models.BooleanField(default=False)),
                ("name", models.CharField(max_length=80, verbose_name="name")),
                (
                    "kind",
                    models.CharField(
                        choices=[("skill", "Skill"), ("ability", "Ability"), ("knack", "Knack")],
                        max_length=10,
                        verbose_name="kind",
                    ),
                ),
                (
                    "rating",
                    models.IntegerField(
                        default=0,
                        validators=[
                            django.core.validators.MinValueValidator(-99),
                            django.core.validators.MaxValueValidator(99),
                        ],
                        verbose_name="rating",
                    ),
                ),
                ("heals", models.BooleanField(default=False, verbose_name="treats wounds")),
                ("usual", models.JSONField(default=dict, editable=False)),
                (
                    "campaign",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="+", to="campaigns.campaign"
                    ),
                ),
                ("sheet", models.ForeignKey(on_delete=django.db.models.deletion.RESTRICT, to="knack.sheet")),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(
                        models.F("sheet"),
                        django.db.models.functions.text.Lower("name"),
                        condition=models.Q(("removed", False)),
                        name="one_trait_per_name",
                    )
                ],
            },
        ),
    ]
