import django.core.validators
import django.db.models.deletion
from django.db import migrations, models

import campaigns.fields
import campaigns.hooks


class Migration(migrations.Migration):
    dependencies = [
        ("campaigns", "0010_story"),
        ("vaesen", "0007_copies"),
    ]

    operations = [
        migrations.AddField(
            model_name="headquarters",
            name="picture",
            field=models.ForeignKey(
                editable=False,
                null=True,
                on_delete=django.db.models.deletion.RESTRICT,
                related_name="+",
                to="campaigns.picture",
            ),
        ),
        migrations.AddField(
            model_name="upgrade",
            name="bonus",
            field=models.IntegerField(
                default=0,
                validators=[django.core.validators.MinValueValidator(0), django.core.validators.MaxValueValidator(10)],
                verbose_name="dice that it offers",
            ),
        ),
        migrations.AddField(
            model_name="upgrade",
            name="skills",
            field=campaigns.fields.SeveralField(blank=True, default=list, verbose_name="on these skills"),
        ),
        migrations.CreateModel(
            name="Tally",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("removed", models.BooleanField(default=False)),
                (
                    "voided",
                    models.BooleanField(
                        default=False, help_text="It was removed with its whole card, which still shows it."
                    ),
                ),
                (
                    "yeses",
                    models.JSONField(
                        help_text="The questions that were answered yes. None until they answer.", null=True
                    ),
                ),
                ("settled", models.BooleanField(default=False, help_text="The GM has ended the mystery.")),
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
                "verbose_name_plural": "tallies",
            },
            bases=(campaigns.hooks.Hooks, models.Model),
        ),
        migrations.CreateModel(
            name="Threat",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("removed", models.BooleanField(default=False)),
                ("name", models.CharField(max_length=80, verbose_name="name")),
                (
                    "note",
                    campaigns.fields.ProseField(
                        blank=True,
                        help_text="Players read this once it is revealed.",
                        validators=[django.core.validators.MaxLengthValidator(2000)],
                        verbose_name="what it does",
                    ),
                ),
                ("hidden", models.BooleanField(default=True, verbose_name="kept from players")),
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
    ]
