from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("knack", "0003_convert_version_1")]

    operations = [
        migrations.RemoveField("roll", "role"),
    ]
