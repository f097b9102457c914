import django.core.validators
import django.db.models.deletion
import django.utils.timezone
from django.db import migrations, models

import campaigns.fields
import campaigns.hooks


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("campaigns", "0010_story"),
        ("encounters", "0004_drop_converted_fields"),
        ("sheets", "0006_library"),
    ]

    operations = [
        migrations.CreateModel(
            name="IndexProgress",
            fields=[
                (
                    "campaign",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="+",
                        serialize=False,
                        to="campaigns.campaign",
                    ),
                ),
                (
                    "rows_revision",
                    models.IntegerField(default=-1, help_text="What changed up to here is indexed, or is waiting."),
                ),
                ("waiting", models.JSONField(default=dict, help_text="Ids, by the label of their model.")),
                ("log_revision", models.IntegerField(default=-1)),
            ],
        ),
        migrations.CreateModel(
            name="Finding",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("removed", models.BooleanField(default=False)),
                (
                    "voided",
                    models.BooleanField(
                        default=False, help_text="It was removed with its whole card, which still shows it."
                    ),
                ),
                ("told", models.BooleanField(default=False)),
                (
                    "night",
                    models.IntegerField(
                        default=0,
                        validators=[
                            django.core.validators.MinValueValidator(0),
                            django.core.validators.MaxValueValidator(2000),
                        ],
                        verbose_name="game night",
                    ),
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
                        null=True, on_delete=django.db.models.deletion.CASCADE, related_name="+", to="campaigns.entry"
                    ),
                ),
                (
                    "character",
                    models.ForeignKey(
                        help_text="None: everyone.",
                        null=True,
                        on_delete=django.db.models.deletion.RESTRICT,
                        related_name="+",
                        to="sheets.character",
                    ),
                ),
                (
                    "page",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.RESTRICT, related_name="+", to="campaigns.journalpage"
                    ),
                ),
                (
                    "page_copy",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.RESTRICT, related_name="+", to="campaigns.pagecopy"
                    ),
                ),
                (
                    "roll_card",
                    models.ForeignKey(
                        help_text="What earned it.",
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="campaigns.entry",
                    ),
                ),
                (
                    "scene",
                    models.ForeignKey(
                        help_text="Where it was found.",
                        null=True,
                        on_delete=django.db.models.deletion.RESTRICT,
                        related_name="+",
                        to="campaigns.journalpage",
                    ),
                ),
            ],
            options={
                "abstract": False,
            },
            bases=(campaigns.hooks.Hooks, models.Model),
        ),
        migrations.CreateModel(
            name="IndexedText",
            fields=[
                ("id", models.BigIntegerField(primary_key=True, serialize=False)),
                ("words", models.TextField()),
                (
                    "campaign",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="+", to="campaigns.campaign"
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Night",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("removed", models.BooleanField(default=False)),
                (
                    "number",
                    models.IntegerField(
                        default=1,
                        validators=[
                            django.core.validators.MinValueValidator(1),
                            django.core.validators.MaxValueValidator(2000),
                        ],
                        verbose_name="number",
                    ),
                ),
                (
                    "recap",
                    campaigns.fields.ProseField(
                        blank=True,
                        help_text="Players read this under Previously. Empty it to get the draft.",
                        validators=[django.core.validators.MaxLengthValidator(10000)],
                        verbose_name="what happened",
                    ),
                ),
                (
                    "began",
                    models.PositiveIntegerField(
                        default=0, editable=False, help_text="The revision of its first entry."
                    ),
                ),
                ("at", models.DateTimeField(default=django.utils.timezone.now, editable=False)),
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
            name="Note",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("removed", models.BooleanField(default=False)),
                (
                    "text",
                    campaigns.fields.ProseField(
                        blank=True,
                        help_text="Only you and the GM can read this.",
                        validators=[django.core.validators.MaxLengthValidator(5000)],
                        verbose_name="your note",
                    ),
                ),
                (
                    "author",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.RESTRICT, related_name="+", to="sheets.character"
                    ),
                ),
                (
                    "campaign",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="+", to="campaigns.campaign"
                    ),
                ),
                (
                    "page",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.RESTRICT,
                        related_name="+",
                        to="campaigns.journalpage",
                    ),
                ),
                (
                    "person",
                    models.ForeignKey(
                        null=True, on_delete=django.db.models.deletion.RESTRICT, related_name="+", to="sheets.character"
                    ),
                ),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="Part",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("removed", models.BooleanField(default=False)),
                (
                    "campaign",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="+", to="campaigns.campaign"
                    ),
                ),
                (
                    "fight",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.RESTRICT,
                        related_name="+",
                        to="encounters.encounter",
                    ),
                ),
                (
                    "page",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.RESTRICT, related_name="+", to="campaigns.journalpage"
                    ),
                ),
                (
                    "person",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.RESTRICT,
                        related_name="+",
                        to="sheets.character",
                    ),
                ),
                (
                    "table",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.RESTRICT,
                        related_name="+",
                        to="campaigns.rolltable",
                    ),
                ),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="Step",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("removed", models.BooleanField(default=False)),
                (
                    "kind",
                    models.CharField(
                        choices=[("countdown", "Countdown"), ("catastrophe", "Catastrophe"), ("ritual", "Ritual")],
                        max_length=12,
                    ),
                ),
                ("name", models.CharField(max_length=200, verbose_name="what happens")),
                ("done", models.BooleanField(default=False, verbose_name="done")),
                (
                    "campaign",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="+", to="campaigns.campaign"
                    ),
                ),
                (
                    "mystery",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.RESTRICT, related_name="+", to="campaigns.journalpage"
                    ),
                ),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="Mention",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("name", models.TextField(help_text="Folded.")),
                ("is_open", models.BooleanField(help_text="It stands outside the secret blocks.")),
                (
                    "is_present",
                    models.BooleanField(
                        default=True, help_text="An older copy may still have one that the page has not."
                    ),
                ),
                (
                    "target",
                    models.CharField(
                        blank=True, help_text="The key of what had this name before a rename.", max_length=60
                    ),
                ),
                (
                    "page",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="+", to="campaigns.journalpage"
                    ),
                ),
            ],
            options={
                "indexes": [
                    models.Index(fields=["name"], name="story_menti_name_796475_idx"),
                    models.Index(fields=["target"], name="story_menti_target_3875ee_idx"),
                ],
            },
        ),
        migrations.CreateModel(
            name="Run",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("removed", models.BooleanField(default=False)),
                ("name", models.CharField(help_text="The mystery's, as the players were told it.", max_length=120)),
                (
                    "began",
                    models.PositiveIntegerField(
                        default=0, editable=False, help_text="The revision at which the scene did."
                    ),
                ),
                (
                    "campaign",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="+", to="campaigns.campaign"
                    ),
                ),
                (
                    "mystery",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.RESTRICT, related_name="+", to="campaigns.journalpage"
                    ),
                ),
                (
                    "scene",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.RESTRICT,
                        related_name="+",
                        to="campaigns.journalpage",
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(
                        condition=models.Q(("removed", False)), fields=("campaign",), name="one_run"
                    )
                ],
            },
        ),
    ]
