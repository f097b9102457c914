from typing import Any

import django.core.validators
from django.db import migrations, models
from django.db.models.functions import Mod

import sheets.emblems


def spread_emblems(apps: Any, schema_editor: Any) -> None:
    """The new column has one value throughout."""
    characters = apps.get_model("sheets", "Character").objects.alias(turn=Mod("pk", len(sheets.emblems.NEUTRAL)))
    for index, emblem in enumerate(sheets.emblems.NEUTRAL):
        characters.filter(turn=index).update(emblem=emblem)


class Migration(migrations.Migration):
    dependencies = [
        ("sheets", "0004_drop_converted_fields"),
    ]

    operations = [
        migrations.AddField(
            model_name="character",
            name="emblem",
            field=models.CharField(
                choices=[
                    ("raven", "Raven"),
                    ("stag-head", "Stag"),
                    ("wolf-head", "Wolf"),
                    ("fox-head", "Fox"),
                    ("oak-leaf", "Oak leaf"),
                    ("skeleton-key", "Key"),
                    ("lantern-flame", "Lantern"),
                    ("anchor", "Anchor"),
                    ("moon", "Moon"),
                    ("feather", "Feather"),
                    ("compass", "Compass"),
                    ("candle-light", "Candle"),
                    ("stethoscope", "Stethoscope"),
                    ("open-book", "Book"),
                    ("quill-ink", "Quill"),
                    ("musket", "Musket"),
                    ("crossed-swords", "Swords"),
                    ("gothic-cross", "Cross"),
                    ("magnifying-glass", "Magnifying glass"),
                    ("crystal-ball", "Crystal ball"),
                    ("broom", "Broom"),
                    ("knapsack", "Knapsack"),
                    ("bow-arrow", "Bow"),
                    ("horse-head", "Horse"),
                    ("bandit", "Bandit"),
                    ("hood", "Hood"),
                    ("farmer", "Farmer"),
                    ("nun-face", "Nun"),
                    ("top-hat", "Top hat"),
                    ("visored-helm", "Helmet"),
                    ("witch-face", "Witch"),
                    ("troll", "Troll"),
                    ("ghost", "Ghost"),
                    ("fairy", "Fairy"),
                    ("mermaid", "Mermaid"),
                    ("werewolf", "Werewolf"),
                ],
                default=sheets.emblems.any_emblem,
                max_length=20,
                verbose_name="emblem",
            ),
        ),
        migrations.AddField(
            model_name="character",
            name="portrait_x",
            field=models.IntegerField(
                default=50,
                validators=[django.core.validators.MinValueValidator(0), django.core.validators.MaxValueValidator(100)],
                verbose_name="left to right",
            ),
        ),
        migrations.AddField(
            model_name="character",
            name="portrait_y",
            field=models.IntegerField(
                default=0,
                validators=[django.core.validators.MinValueValidator(0), django.core.validators.MaxValueValidator(100)],
                verbose_name="top to bottom",
            ),
        ),
        migrations.AddField(
            model_name="character",
            name="portrait_zoom",
            field=models.IntegerField(
                default=100,
                validators=[
                    django.core.validators.MinValueValidator(100),
                    django.core.validators.MaxValueValidator(400),
                ],
                verbose_name="zoom",
            ),
        ),
        migrations.RunPython(spread_emblems),
    ]
