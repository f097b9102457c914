"""The links at the top of every live page, or on a phone at its foot."""

from typing import NamedTuple

from campaigns.actor import Actor
from rules.words import _
from table.rendering.pages import Page
from table.state import Table


class Link(NamedTuple):
    address: str
    label: str
    is_current: bool
    style: str = ""  # "wide" or "narrow", for one that only such a screen has.


def navigation(table: Table, page: Page, viewer: Actor) -> list[Link]:
    def link(name: str, label: str, style: str = "", also: str = "") -> Link:
        return Link(viewer.url(name), label, page.name in (name.rpartition(":")[2], also), style)

    log = link("log", _("Table"), "narrow")
    journal = link("journal", _("Journal"), "wide", also="journal-page")
    if viewer.is_gm:
        first = [link("screen", _("GM’s screen")), *own_sheet(table, page, viewer), log, link("cast", _("Cast"))]
        first += [journal, link("library", _("Library"), "wide")]
    else:
        first = [*own_sheet(table, page, viewer), log, link("party", _("Party")), link("fight", _("Fight"), "wide")]
        first += [link("cast", _("Cast"), "wide"), journal]
    of_game = [link(f"{table.game.slug}:{name}", label, "wide") for name, label in table.game.links.items()]
    return [*first, *of_game, link("more", _("More"), also="settings")]


def own_sheet(table: Table, page: Page, viewer: Actor) -> list[Link]:
    """It leads to the sheet that is open, if that is theirs, and otherwise to their first."""
    own = [sheet.pk for sheet in table.played_by(viewer)]
    is_open = page.name in ("sheet", "edit") and page.subject in own
    return [Link(viewer.url("sheet", page.subject if is_open else own[0]), _("Sheet"), is_open)] if own else []
