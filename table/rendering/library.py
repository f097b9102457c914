"""The library's shelf, and its suggestions."""

from dataclasses import dataclass
from typing import Any

from campaigns.actor import Actor
from campaigns.offers import Button
from rules.words import _, dotted
from sheets import library
from sheets.models import Character
from table.rendering.paging import Listing, Pager
from table.rendering.sheets import ThingView, thing_view
from table.state import Table

MOST_LISTED = 40
MOST_SUGGESTED = 5


@dataclass(frozen=True)
class ShelfView:
    things: list[ThingView]
    pager: Pager
    empty: str
    more: Any  # The game's own view.


def shelf(table: Table, listing: Listing, viewer: Actor) -> ShelfView:
    shelves = [library.shelf(viewer, model) for model in table.game.things]
    found = library.matching(shelves, listing.search, listing.part(MOST_LISTED))
    tray = "editor" if viewer.is_gm else "thing"
    things = [thing_view(thing, aside=thing.kind_label, tray=tray) for thing in found[:MOST_LISTED]]
    hint = _("Nothing here yet. Tap anything on a sheet and choose “Save to the library”.")
    empty = _("Nothing by that name.") if listing.search else hint
    more = table.game.sheets.library(table, listing.search, viewer)
    return ShelfView(things, listing.pager(found, MOST_LISTED), empty, more)


def may_add(table: Table, listing: Listing, viewer: Actor) -> bool:
    return viewer.is_gm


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
        for thing in (library.matching(known, text, slice(MOST_SUGGESTED)) if text else [])
    ]
