from typing import Any

from django.db import migrations

from campaigns.migrations._converting import expire


def forwards(apps: Any, schema_editor: Any) -> None:
    expire(apps, "encounters.encounter", ["done"])


class Migration(migrations.Migration):
    dependencies = [("encounters", "0002_facts"), ("campaigns", "0006_convert_version_1")]

    operations = [migrations.RunPython(forwards)]
