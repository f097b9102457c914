from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("sheets", "0005_faces"),
    ]

    operations = [
        migrations.AddField(
            model_name="character",
            name="in_bestiary",
            field=models.BooleanField(default=False, help_text="An NPC that is only copied, and is not in the cast."),
        ),
    ]
