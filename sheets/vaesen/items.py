"""Putting talents, gear, weapons, armour, injuries and tags on a sheet."""

from typing import Any

from campaigns.actor import Actor
from rules.words import fold
from sheets import library
from sheets.characters import add_thing
from sheets.vaesen.models import Item, ItemKind, Sheet

DEFAULTS: dict[str, dict[str, Any]] = {ItemKind.WEAPON: {"damage": 1}, ItemKind.TAG: {"always": True}}


def blank_item(kind: str, name: str, **fields: Any) -> Item:
    return Item(kind=kind, name=name, **DEFAULTS.get(kind, {}) | fields)


def new_item(actor: Actor, kind: str, name: str) -> Item:
    """A name that the library has brings its numbers along."""
    shelf = Item.objects.of(actor).filter(sheet=None, kind=kind)
    known = [item for item in library.matching(shelf, name, 1) if fold(item.name) == fold(name)]
    return known[0].unused_copy() if known else blank_item(kind, name)


def add_item(actor: Actor, sheet_id: int, kind: str, name: str, **fields: Any) -> Item:
    return add_thing(
        actor, Sheet, sheet_id, blank_item(kind, name, **fields) if fields else new_item(actor, kind, name)
    )
