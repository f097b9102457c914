import django.db.models.deletion
from django.db import migrations, models

import sheets.models.roll


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("campaigns", "0001_initial"),
        ("encounters", "0001_initial"),
        ("sheets", "0001_initial"),
        ("vaesen", "0001_initial"),
    ]

    operations = [
        migrations.CreateModel(
            name="Attack",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("removed", models.BooleanField(default=False)),
                ("terms", sheets.models.roll.TermsField(default=list)),
                ("bought", models.JSONField(default=list)),
                ("dealt", models.BooleanField(default=False)),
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
                (
                    "target",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.RESTRICT, related_name="+", to="vaesen.sheet"
                    ),
                ),
            ],
            options={
                "abstract": False,
            },
        ),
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
                    "draws",
                    models.CharField(
                        choices=[("one", "one"), ("best", "best"), ("both", "both")], default="one", max_length=10
                    ),
                ),
                ("zone", models.CharField(blank=True, max_length=300, verbose_name="zone")),
                (
                    "spent",
                    models.JSONField(
                        default=dict, help_text="Slow and fast actions, by round.", verbose_name="actions used"
                    ),
                ),
                (
                    "stressed_in",
                    models.CharField(
                        blank=True, help_text="The turn in which Agility last gave a Condition.", max_length=30
                    ),
                ),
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
            ],
            options={
                "abstract": False,
                "constraints": [
                    models.UniqueConstraint(
                        condition=models.Q(("removed", False)),
                        fields=("encounter", "character"),
                        name="vaesen_fights_one_place_each",
                    )
                ],
            },
        ),
    ]
