from typing import Any

from django.db import migrations

from campaigns.migrations._converting import link_copies


def link(apps: Any, _editor: Any) -> None:
    link_copies(apps.get_model("knack", "Equipment"), [], {"token"})


class Migration(migrations.Migration):
    dependencies = [("knack", "0005_library")]
    operations = [migrations.RunPython(link, migrations.RunPython.noop)]
