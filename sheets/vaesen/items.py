"""Putting talents, gear, weapons and armour on a sheet."""

from typing import Any

from campaigns.actor import Actor
from campaigns.record import record
from rules.refusal import Refusal
from rules.words import _
from sheets.vaesen.models import Item, ItemKind, Sheet

MOST_ITEMS = 200


def add_item(actor: Actor, sheet_id: int, kind: str, name: str, **fields: Any) -> Item:
    with record(actor, "item") as change:
        sheet = change.own(Sheet, sheet_id)
        if len(sheet.items) >= MOST_ITEMS:
            raise Refusal(_("A sheet holds up to {most} things. Remove one first.", most=MOST_ITEMS))
        change.say(_("{who} gained {thing}", who=sheet.short_name, thing=name), sheet.audience(), quiet=True)
        defaults = {"damage": 1} if kind == ItemKind.WEAPON else {}
        return change.add(Item(sheet=sheet, kind=kind, name=name, **(defaults | fields)))
