"""Putting talents, gear, weapons and armour on a sheet."""

from typing import Any

from campaigns.actor import Actor
from sheets.characters import add_thing
from sheets.vaesen.models import Item, ItemKind, Sheet


def add_item(actor: Actor, sheet_id: int, kind: str, name: str, **fields: Any) -> Item:
    defaults = {"damage": 1} if kind == ItemKind.WEAPON else {}
    return add_thing(actor, Sheet, sheet_id, Item(kind=kind, name=name, **(defaults | fields)))
