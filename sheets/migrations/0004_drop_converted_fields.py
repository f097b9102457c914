from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("sheets", "0003_facts")]

    operations = [
        migrations.RemoveField("prompt", "data"),
        migrations.RemoveField("prompt", "kind"),
        migrations.RemoveField("prompt", "label"),
    ]
