"""The trays in which one thing is read, handed over and edited."""

from dataclasses import dataclass, replace
from typing import Any

from campaigns.actor import Actor
from campaigns.offers import LINK, Button, Offer
from rules.words import _, dotted
from sheets.models import Belonging
from table.forms.shared import chooser
from table.rendering.faces import Face, face_of
from table.rendering.fields import FieldView, editables
from table.state import Table


def address_of(row: Any) -> tuple[str, int]:
    return row._meta.label_lower, row.pk


@dataclass(frozen=True)
class ThingTray:
    args: tuple[str, int]
    name: str
    about: str
    effects: list[str]
    note: str
    offers: list[Offer]


def thing_tray(table: Table, thing: Belonging, viewer: Actor) -> ThingTray:
    note = getattr(thing, "note", "")
    is_theirs = thing.sheet.is_played_by(viewer) if thing.sheet else viewer.is_gm
    return ThingTray(
        args=address_of(thing),
        name=thing.name,
        about=dotted([thing.kind_label, thing.sheet.short_name if thing.sheet else _("in the library")]),
        effects=[effect for effect in thing.effects() if effect != note],
        note=note,
        offers=[*table.game.sheets.uses(table, thing, viewer), *care_of(thing)] if is_theirs else [],
    )


def care_of(thing: Belonging) -> list[Offer]:
    args = address_of(thing)
    hand = [Button(_("Hand it to"), args=args, tray="hand-tray")] if thing.sheet and thing.can_be_handed else []
    is_new = thing.sheet and thing.is_shelved_kind and not thing.name_is_in_library()
    shelve = [Button(_("Save to the library"), "shelve", args, style=LINK)] if is_new else []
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
    hand = Button(_("Hand over"), "hand", address_of(thing))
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
    return EditorTray(viewer.read(row.title), address_of(row), editables(row, *row.fields))
