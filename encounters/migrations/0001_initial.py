import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("campaigns", "0001_initial"),
    ]

    operations = [
        migrations.CreateModel(
            name="Encounter",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("removed", models.BooleanField(default=False)),
                (
                    "name",
                    models.CharField(
                        help_text="Players see it once the fight starts.", max_length=80, verbose_name="name"
                    ),
                ),
                (
                    "zones",
                    models.CharField(
                        blank=True,
                        help_text="Their names in order, with commas between. Neighbours are one zone apart.",
                        max_length=300,
                        verbose_name="zones",
                    ),
                ),
                (
                    "stage",
                    models.CharField(
                        choices=[("prepared", "Prepared"), ("running", "Running"), ("over", "Over")],
                        default="prepared",
                        max_length=10,
                    ),
                ),
                ("taken", models.JSONField(blank=True, default=list, verbose_name="turns taken")),
                (
                    "done",
                    models.CharField(blank=True, help_text="The turn that its player has said is over.", max_length=30),
                ),
                (
                    "rounds",
                    models.PositiveIntegerField(
                        default=0, help_text="The highest round reached, whose countdowns have run."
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
                "constraints": [
                    models.UniqueConstraint(
                        condition=models.Q(("removed", False), ("stage", "running")),
                        fields=("campaign",),
                        name="one_fight",
                    )
                ],
            },
        ),
    ]
