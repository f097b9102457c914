from typing import Any

from django.db import migrations


def link_copies(apps: Any, _editor: Any) -> None:
    """A thing on a sheet counts as a copy of the library's thing of the same name and kind."""
    for name, kind in (("Item", ["kind"]), ("Injury", ["harm"])):
        things = apps.get_model("vaesen", name).objects
        entries = things.filter(sheet=None, removed=False)
        for entry in entries.values("pk", "campaign", "name", *kind).iterator():
            source = entry.pop("pk")
            things.filter(sheet__isnull=False, **entry).update(source=source)


class Migration(migrations.Migration):
    dependencies = [("vaesen", "0006_library")]
    operations = [migrations.RunPython(link_copies, migrations.RunPython.noop)]
