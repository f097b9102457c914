from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("vaesen_fights", "0003_convert_version_1")]

    operations = [
        migrations.RemoveField("attack", "dealt"),
        migrations.RemoveField("attack", "target"),
        migrations.RemoveField("combatant", "zone"),
    ]
