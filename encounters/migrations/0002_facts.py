from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("encounters", "0001_initial"),
    ]

    operations = [
        migrations.AddField(
            model_name="encounter",
            name="passed",
            field=models.JSONField(
                blank=True, default=list, help_text="Hidden combatants' turns that wait for the GM."
            ),
        ),
    ]
