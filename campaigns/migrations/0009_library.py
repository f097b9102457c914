import django.core.validators
import django.db.models.deletion
from django.db import migrations, models

import campaigns.fields


class Migration(migrations.Migration):
    dependencies = [
        ("campaigns", "0008_faces"),
    ]

    operations = [
        migrations.CreateModel(
            name="RollTable",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("removed", models.BooleanField(default=False)),
                ("name", models.CharField(max_length=80, verbose_name="name")),
                (
                    "dice",
                    models.CharField(
                        blank=True,
                        help_text="Such as d6, 2d6+1, d66 or d100. With none, results go by their weights.",
                        max_length=40,
                        verbose_name="dice",
                    ),
                ),
                ("hidden", models.BooleanField(default=False, verbose_name="kept from players")),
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
            name="TableResult",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("removed", models.BooleanField(default=False)),
                (
                    "text",
                    campaigns.fields.ProseField(
                        blank=True, validators=[django.core.validators.MaxLengthValidator(2000)], verbose_name="result"
                    ),
                ),
                (
                    "low",
                    models.IntegerField(
                        default=0,
                        validators=[
                            django.core.validators.MinValueValidator(-9999),
                            django.core.validators.MaxValueValidator(9999),
                        ],
                        verbose_name="from",
                    ),
                ),
                (
                    "high",
                    models.IntegerField(
                        default=0,
                        validators=[
                            django.core.validators.MinValueValidator(-9999),
                            django.core.validators.MaxValueValidator(9999),
                        ],
                        verbose_name="to",
                    ),
                ),
                (
                    "weight",
                    models.IntegerField(
                        default=1,
                        validators=[
                            django.core.validators.MinValueValidator(0),
                            django.core.validators.MaxValueValidator(1000),
                        ],
                        verbose_name="weight",
                    ),
                ),
                (
                    "campaign",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="+", to="campaigns.campaign"
                    ),
                ),
                ("table", models.ForeignKey(on_delete=django.db.models.deletion.RESTRICT, to="campaigns.rolltable")),
            ],
            options={
                "abstract": False,
            },
        ),
    ]
