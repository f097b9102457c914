from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("vaesen", "0003_convert_version_1")]

    operations = [
        migrations.RemoveField("harm", "text"),
        migrations.RemoveField("item", "d66"),
        migrations.RemoveField("item", "deadline"),
        migrations.RemoveField("item", "elapsed"),
        migrations.RemoveField("item", "harm"),
        migrations.RemoveField("item", "kept"),
        migrations.RemoveField("item", "treated"),
        migrations.RemoveField("item", "unit"),
        migrations.RemoveField("item", "used"),
        migrations.RemoveField("roll", "role"),
    ]
