import django.db.models.deletion
from django.db import migrations, models

import campaigns.fields


class Migration(migrations.Migration):
    dependencies = [
        ("sheets", "0003_facts"),
        ("vaesen_fights", "0001_initial"),
    ]

    operations = [
        migrations.AddField(
            model_name="attack",
            name="pending",
            field=models.JSONField(default=list, help_text="Those held back while the defender could still push."),
        ),
        migrations.AddField(
            model_name="attack",
            name="voided",
            field=models.BooleanField(
                default=False, help_text="It was removed with its whole card, which still shows it."
            ),
        ),
        migrations.AddField(
            model_name="attack",
            name="zone",
            field=models.PositiveIntegerField(help_text="The position to which a pending Drive back leads.", null=True),
        ),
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
        migrations.AddField(
            model_name="combatant",
            name="position",
            field=models.PositiveIntegerField(default=0, editable=False, help_text="Their zone's place in the list."),
        ),
        migrations.AlterField(
            model_name="attack",
            name="bought",
            field=models.JSONField(
                default=list, help_text="The effects, in the order that extra successes were spent."
            ),
        ),
        migrations.AlterField(
            model_name="attack",
            name="terms",
            field=models.JSONField(default=list, editable=False, encoder=campaigns.fields.ReadableEncoder),
        ),
    ]
