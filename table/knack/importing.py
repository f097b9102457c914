"""Reading an export in format version 1."""

from typing import Any


def upgrade_tables(tables: dict[str, list[dict[str, Any]]]) -> None:
    """What was last used with a skill was kept by name. So that name becomes its token."""
    for record in (*tables["trait"], *tables["equipment"]):
        record["token"] = record.get("name")
