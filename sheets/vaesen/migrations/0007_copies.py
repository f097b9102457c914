from typing import Any

from django.db import migrations

from campaigns.migrations._converting import link_copies


def link(apps: Any, _editor: Any) -> None:
    link_copies(apps.get_model("vaesen", "Item"), ["kind"], {"worn", "dropped"})
    link_copies(apps.get_model("vaesen", "Injury"), ["harm"], {"treated", "used", "kept", "elapsed"})


class Migration(migrations.Migration):
    dependencies = [("vaesen", "0006_library")]
    operations = [migrations.RunPython(link, migrations.RunPython.noop)]
