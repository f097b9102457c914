import django.db.models.deletion
from django.db import migrations, models

import campaigns.fields


class Migration(migrations.Migration):
    dependencies = [
        ("sheets", "0002_free_characters_of_removed_members"),
    ]

    operations = [
        migrations.AddField(
            model_name="helper",
            name="stand_in",
            field=models.PositiveBigIntegerField(help_text="The id of a skill that they bring instead.", null=True),
        ),
        migrations.AddField(
            model_name="prompt",
            name="about",
            field=models.ForeignKey(
                help_text="Whoever is on the other side.",
                null=True,
                on_delete=django.db.models.deletion.RESTRICT,
                related_name="prompts_about",
                to="sheets.character",
            ),
        ),
        migrations.AddField(
            model_name="prompt",
            name="question",
            field=models.JSONField(default=dict, editable=False, encoder=campaigns.fields.ReadableEncoder),
            preserve_default=False,
        ),
        migrations.AlterField(
            model_name="helper",
            name="rating",
            field=models.IntegerField(default=0, help_text="For someone with no sheet."),
        ),
    ]
