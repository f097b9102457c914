"""What Knack knows about files: its spreadsheet's columns, and exports in format version 1."""

from typing import Any

from sheets.importing.cells import Spreadsheet, name, note, number
from sheets.knack.models import Equipment

SPREADSHEET = Spreadsheet(
    columns={"name": name, "bonus": number("bonus"), "damage": number("damage"), "note": note},
    make=Equipment,
    examples=[{"name": "Salt knife", "bonus": 1, "damage": 2, "note": "Never rusts."}],
)


def upgrade_tables(tables: dict[str, list[dict[str, Any]]]) -> None:
    """What was last used with a skill was kept by name. So that name becomes its token."""
    for record in (*tables["trait"], *tables["equipment"]):
        record["token"] = record.get("name")
