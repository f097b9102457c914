from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("campaigns", "0006_convert_version_1")]

    operations = [
        migrations.RemoveField("entry", "confidant"),
        migrations.RemoveField("entry", "data"),
        migrations.RemoveField("entry", "event"),
        migrations.RemoveField("entry", "text"),
        migrations.RemoveField("handout", "in_front"),
    ]
