"""The trays in which one thing is read, handed over and edited."""

from dataclasses import dataclass, replace
from typing import Any

from campaigns.actor import Actor
from campaigns.offers import LINK, Button, Offer
from rules.words import _, dotted
from sheets.models import Belonging, Goods, Stock
from story.links import key_of
from table.forms.shared import chooser
from table.rendering.faces import Face, face_of
from table.rendering.fields import FieldView, editables
from table.rendering.story import Link, mentions
from table.state import Table


@dataclass(frozen=True)
class ThingTray:
    args: tuple[str, int]
    name: str
    about: str
    effects: list[str]
    note: str
    mentions: list[Link]
    offers: list[Offer]


def thing_tray(table: Table, thing: Belonging, viewer: Actor) -> ThingTray:
    note = getattr(thing, "note", "")
    is_theirs = thing.sheet.is_played_by(viewer) if thing.sheet else viewer.is_gm
    return ThingTray(
        args=thing.address,
        name=thing.name,
        about=dotted([thing.kind_label, thing.sheet.short_name if thing.sheet else _("in the library")]),
        effects=[effect for effect in thing.effects() if effect != note],
        note=note,
        mentions=[] if thing.sheet else mentions(table, key_of(thing), thing.name, viewer),
        offers=[*table.game.sheets.uses(table, thing, viewer), *counting(thing), *care_of(thing, viewer)]
        if is_theirs
        else [],
    )


def counting(thing: Belonging) -> list[Offer]:
    """A thing that there is one of needs no buttons for that."""
    if not (isinstance(thing, Goods) and thing.sheet and thing.quantity != 1):
        return []
    steps = {_("One fewer"): thing.quantity - 1, _("One more"): thing.quantity + 1}
    query = {"field": "quantity"}
    buttons = [Button(label, "edit", thing.address, {"value": n}, query=query) for label, n in steps.items() if n >= 0]
    return [Offer(buttons, stays=True)]


def as_entry(thing: Stock) -> Stock:
    entry = thing.unused_copy()
    entry.campaign_id = thing.campaign_id
    return entry


def care_of(thing: Belonging, viewer: Actor) -> list[Offer]:
    args = thing.address
    hand = [Button(_("Hand it to"), args=args, tray="hand-tray")] if thing.sheet and thing.can_be_handed else []
    is_new = isinstance(thing, Stock) and thing.is_shelved_kind and not as_entry(thing).name_is_taken(viewer)
    shelve = [Button(_("Save to the library"), "shelve", args, style=LINK)] if thing.sheet and is_new else []
    return [
        Offer([*hand, Button(_("Edit"), args=args, tray="editor", icon="pencil")]),
        Offer([*shelve, Button(_("Remove"), "remove", args, style="text harm")], style="plain"),
    ]


@dataclass(frozen=True)
class HandTray:
    name: str
    friends: list[tuple[Face, Button]]
    others: list[Offer]


def hand_tray(table: Table, thing: Belonging, viewer: Actor) -> HandTray:
    """The party is one tap away, and the cast is in a list."""
    hand = Button(_("Hand over"), "hand", thing.address)
    party = [sheet for sheet in table.party if sheet.pk != thing.sheet_id]
    friends = [(face_of(sheet), replace(hand, label=sheet.name, sends={"pick": sheet.pk})) for sheet in party]
    party_ids = {sheet.pk for sheet in party}
    npcs = [(pk, name) for pk, name in table.others(viewer, thing.sheet) if pk not in party_ids]
    return HandTray(thing.name, friends, [chooser(hand, _("Someone in the cast"), npcs)] if npcs else [])


@dataclass(frozen=True)
class EditorTray:
    title: str
    args: tuple[str, int]
    fields: list[FieldView]


def editor(table: Table, row: Any, viewer: Actor) -> EditorTray:
    return EditorTray(viewer.read(row.title), row.address, editables(row, *row.fields))
