"""The library's shelf, its suggestions, and the editor of any one row."""

from dataclasses import dataclass
from typing import Any

from campaigns.actor import Actor
from campaigns.offers import LINK, Button, Offer
from rules.words import _, dotted
from sheets import library
from sheets.models import Character
from table.forms.shared import chooser
from table.rendering.fields import FieldView, editables
from table.rendering.sheets import ThingView, thing_view
from table.state import Table

MOST_LISTED = 40
MOST_SUGGESTED = 5


@dataclass(frozen=True)
class ShelfView:
    things: list[ThingView]
    has_more: bool
    empty: str
    more: Any  # The game's own view.


def shelf(table: Table, search: str, viewer: Actor) -> ShelfView:
    found = library.matching([library.shelf(viewer, model) for model in table.game.things], search, MOST_LISTED + 1)
    things = [thing_view(thing, viewer.is_gm, aside=thing.kind_label) for thing in found[:MOST_LISTED]]
    hint = _("Nothing here yet. Tap anything on a sheet and choose “Save to the library”.")
    more = table.game.sheets.library(table, search, viewer)
    return ShelfView(things, len(found) > MOST_LISTED, _("Nothing by that name.") if search else hint, more)


def suggestions(table: Table, sheet: Character, text: str, viewer: Actor) -> list[Button]:
    known = [library.known(viewer, model) for model in table.game.things]
    return [
        Button(
            _("Add {thing}", thing=thing.name),
            "take",
            (sheet.pk, thing._meta.label_lower),
            {"pick": thing.pk},
            style="name",
            detail=dotted(thing.effects()),
        )
        for thing in (library.matching(known, text, MOST_SUGGESTED) if text else [])
    ]


@dataclass(frozen=True)
class EditorTray:
    title: str
    args: tuple[str, int]
    fields: list[FieldView]
    offers: list[Offer]


def editor(table: Table, row: Any, viewer: Actor) -> EditorTray:
    args = (row._meta.label_lower, row.pk)
    offers = []
    if type(row) in table.game.things and row.sheet:
        if row.can_be_handed:
            hand = Button(_("Hand over"), "hand", args)
            offers.append(chooser(hand, _("Hand it to"), table.others(viewer, row.sheet)))
        if row.is_shelved_kind and not row.name_is_in_library():
            offers.append(Offer([Button(_("Save to the library"), "shelve", args, style=LINK)], style="plain"))
    return EditorTray(viewer.read(row.title), args, editables(row, *row.fields), offers)
