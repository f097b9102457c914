import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("campaigns", "0001_initial"),
        ("encounters", "0001_initial"),
        ("knack", "0001_initial"),
        ("sheets", "0001_initial"),
    ]

    operations = [
        migrations.CreateModel(
            name="Combatant",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("removed", models.BooleanField(default=False)),
                (
                    "number",
                    models.PositiveIntegerField(help_text="Never used again in this encounter, even after a removal."),
                ),
                (
                    "initiative",
                    models.JSONField(default=list, help_text="One number per turn in a round. The lowest goes first."),
                ),
                (
                    "group",
                    models.PositiveIntegerField(
                        default=0, help_text="Like NPCs with the same group share an initiative."
                    ),
                ),
                ("is_copy", models.BooleanField(default=False, help_text="Its sheet was made for this fight.")),
                ("lurks", models.BooleanField(default=False, help_text="Stays hidden when the fight starts.")),
                ("out", models.BooleanField(default=False, verbose_name="out of the fight")),
                (
                    "campaign",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="+", to="campaigns.campaign"
                    ),
                ),
                (
                    "character",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.RESTRICT,
                        related_name="%(app_label)s",
                        to="sheets.character",
                    ),
                ),
                (
                    "encounter",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.RESTRICT,
                        related_name="%(app_label)s",
                        to="encounters.encounter",
                    ),
                ),
                (
                    "opponent",
                    models.ForeignKey(
                        null=True, on_delete=django.db.models.deletion.RESTRICT, related_name="+", to="knack.sheet"
                    ),
                ),
            ],
            options={
                "abstract": False,
                "constraints": [
                    models.UniqueConstraint(
                        condition=models.Q(("removed", False)),
                        fields=("encounter", "character"),
                        name="knack_fights_one_place_each",
                    )
                ],
            },
        ),
    ]
