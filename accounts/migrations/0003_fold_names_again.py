"""More names count as one now. Accounts whose names do become twins, and each still signs in."""

from collections import Counter
from typing import Any

from django.db import migrations

from rules.words import fold


def fold_again(apps: Any, schema_editor: Any) -> None:
    users = apps.get_model("accounts", "User").objects.order_by("pk")
    names = list(users.values_list("pk", "username"))
    for pk, _name in names:  # Out of each other's way first.
        users.filter(pk=pk).update(folded=f" {pk}")
    seen: Counter[str] = Counter()
    for pk, name in names:
        folded = fold(name)[:200]
        users.filter(pk=pk).update(folded=folded, twin=seen[folded])
        seen[folded] += 1


def drop_old_throttle(apps: Any, schema_editor: Any) -> None:
    """These tables hold visitors' addresses, and nothing reads them."""
    tables = [name for name in schema_editor.connection.introspection.table_names() if name.startswith("axes_")]
    for name in sorted(tables, key=len, reverse=True):  # The longest name is the one that points at another.
        schema_editor.execute(f"DROP TABLE {schema_editor.quote_name(name)}")


class Migration(migrations.Migration):
    dependencies = [("accounts", "0002_guesses_and_twins")]

    operations = [migrations.RunPython(drop_old_throttle), migrations.RunPython(fold_again)]
