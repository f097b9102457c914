"""Brings the tables of an export in format version 1 up to today's."""

from typing import Any

import msgspec
from msgspec import Raw

from rules.refusal import Refusal
from table.game import Game

# Their records are the same in both versions, and may be large.
UNCHANGED = ("sheet", "journalpage", "illustration")


def upgrade(game: Game, lists: dict[str, list[Raw]]) -> dict[str, list[Raw]]:
    tables = {name: decode(name, records) for name, records in lists.items() if name not in UNCHANGED}
    for encounter in tables["encounter"]:
        encounter.pop("done", None)
    game.upgrade_tables(tables)
    return lists | {name: [Raw(msgspec.json.encode(record)) for record in records] for name, records in tables.items()}


def decode(name: str, records: list[Raw]) -> list[dict[str, Any]]:
    try:
        return [msgspec.json.decode(record, type=dict[str, Any]) for record in records]
    except (ValueError, RecursionError) as error:
        raise Refusal(f"{name}: {error}.") from error
