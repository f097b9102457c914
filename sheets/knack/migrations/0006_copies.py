from typing import Any

from django.db import migrations


def link_copies(apps: Any, _editor: Any) -> None:
    """Equipment on a sheet counts as a copy of the library's equipment of the same name."""
    things = apps.get_model("knack", "Equipment").objects
    for entry in things.filter(sheet=None, removed=False).values("pk", "campaign", "name").iterator():
        source = entry.pop("pk")
        things.filter(sheet__isnull=False, **entry).update(source=source)


class Migration(migrations.Migration):
    dependencies = [("knack", "0005_library")]
    operations = [migrations.RunPython(link_copies, migrations.RunPython.noop)]
