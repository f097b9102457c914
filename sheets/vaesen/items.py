"""Putting talents, gear, weapons, armour, injuries and tags on a sheet."""

from typing import Any

from campaigns.actor import Actor
from rules.vaesen.combat import likely_skill
from sheets import library
from sheets.characters import add_thing
from sheets.models import Belonging
from sheets.vaesen.models import Injury, Item, ItemKind, Sheet, VaesenCondition
from sheets.vaesen.models.item import CARRIED, TALENTS

KINDS = dict(ItemKind.choices) | {model.kind: model.kind_label for model in (Injury, VaesenCondition)}
DEFAULTS: dict[str, dict[str, Any]] = {ItemKind.WEAPON: {"damage": 1}, ItemKind.TAG: {"always": True}}


def blank_item(kind: str, name: str, **fields: Any) -> Any:
    if kind == Injury.kind:
        return Injury(name=name, **fields)
    if kind == VaesenCondition.kind:
        return VaesenCondition(name=name, **fields)
    if kind == ItemKind.WEAPON:
        fields.setdefault("skill", likely_skill(fields.get("nearest", 0), fields.get("farthest", 0)))
    return Item(kind=kind, name=name, **DEFAULTS.get(kind, {}) | fields)


def new_item(actor: Actor, kind: str, name: str) -> Belonging:
    """Copy the thing of this name that the campaign knows, or make a blank one.

    One box adds several kinds, and its choice of kind is easily left as it was. So all of them are searched.
    """
    items = library.known(actor, Item)
    places: list[Any] = [items.filter(kind=kind)]
    if kind in CARRIED:
        places.append(items.filter(kind__in=CARRIED))
    if kind in TALENTS:
        places.append(items.filter(kind__in=TALENTS))
    if kind in (ItemKind.TAG, Injury.kind):
        places.append(library.known(actor, Injury))
    copies = (library.copy_named(place, name) for place in places)
    return next(filter(None, copies), None) or blank_item(kind, name)


def add_item(actor: Actor, sheet_id: int, kind: str, name: str, **fields: Any) -> Any:
    thing = blank_item(kind, name, **fields) if fields else new_item(actor, kind, name)
    return add_thing(actor, Sheet, sheet_id, thing)
