import django.core.validators
import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models

import campaigns.fields


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("campaigns", "0001_initial"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="Character",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("removed", models.BooleanField(default=False)),
                ("name", models.CharField(max_length=60, verbose_name="name")),
                (
                    "called",
                    models.CharField(
                        blank=True,
                        help_text="Left empty, it is the first name.",
                        max_length=60,
                        verbose_name="called on cards",
                    ),
                ),
                ("npc", models.BooleanField(default=False, verbose_name="NPC")),
                ("hidden", models.BooleanField(default=False, verbose_name="hidden from players")),
                (
                    "description",
                    campaigns.fields.ProseField(
                        blank=True,
                        help_text="What anyone at the table can see.",
                        validators=[django.core.validators.MaxLengthValidator(5000)],
                        verbose_name="description",
                    ),
                ),
                (
                    "notes",
                    campaigns.fields.ProseField(
                        blank=True,
                        help_text="Only this character’s player and the GM can read these.",
                        validators=[django.core.validators.MaxLengthValidator(50000)],
                        verbose_name="notes",
                    ),
                ),
                ("latest_roll", models.PositiveBigIntegerField(editable=False, null=True)),
                (
                    "campaign",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="+", to="campaigns.campaign"
                    ),
                ),
                (
                    "latest_card",
                    models.ForeignKey(
                        editable=False,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="campaigns.entry",
                    ),
                ),
                (
                    "player",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "portrait",
                    models.ForeignKey(
                        editable=False,
                        null=True,
                        on_delete=django.db.models.deletion.RESTRICT,
                        related_name="+",
                        to="campaigns.picture",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Prompt",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("removed", models.BooleanField(default=False)),
                ("kind", models.CharField(max_length=20)),
                ("label", models.CharField(max_length=200)),
                ("data", models.JSONField(default=dict)),
                ("seeks_help", models.BooleanField(default=False)),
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
                ("character", models.ForeignKey(on_delete=django.db.models.deletion.RESTRICT, to="sheets.character")),
            ],
        ),
        migrations.CreateModel(
            name="Helper",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("removed", models.BooleanField(default=False)),
                ("name", models.CharField(max_length=60)),
                ("rating", models.IntegerField(default=0)),
                ("turned_down", models.BooleanField(default=False)),
                (
                    "campaign",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="+", to="campaigns.campaign"
                    ),
                ),
                (
                    "character",
                    models.ForeignKey(
                        null=True, on_delete=django.db.models.deletion.RESTRICT, related_name="+", to="sheets.character"
                    ),
                ),
                ("prompt", models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, to="sheets.prompt")),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.AddIndex(
            model_name="character",
            index=models.Index(fields=["campaign", "npc"], name="sheets_char_campaig_d1aa19_idx"),
        ),
        migrations.AddIndex(
            model_name="prompt",
            index=models.Index(condition=models.Q(("removed", False)), fields=["campaign"], name="open_prompts"),
        ),
    ]
