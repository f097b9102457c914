import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("knack_fights", "0001_initial"),
        ("sheets", "0003_facts"),
    ]

    operations = [
        migrations.AddField(
            model_name="combatant",
            name="original",
            field=models.ForeignKey(
                help_text="Of a copy.",
                null=True,
                on_delete=django.db.models.deletion.RESTRICT,
                related_name="+",
                to="sheets.character",
            ),
        ),
    ]
