"""The links at the top of every live page, or on a phone at its foot."""

from typing import NamedTuple

from campaigns.actor import Actor
from rules.words import _
from table.rendering.pages import Page
from table.state import Table

OF_THE_STORY = ("story", "journal", "journal-page", "person", "chapters")


class Link(NamedTuple):
    address: str
    label: str
    icon: str
    is_current: bool
    style: str = ""  # "wide" or "narrow", for one that only such a screen has.
    region: str = ""  # Draws it instead, to keep it live.


def navigation(table: Table, page: Page, viewer: Actor) -> list[Link]:
    def link(name: str, label: str, icon: str, style: str = "", also: str = "") -> Link:
        return Link(viewer.url(name), label, icon, page.name in (name.rpartition(":")[2], also), style)

    sheet = own_sheet(table, page, viewer)
    log = Link("", "", "", False, region="calls")
    cast = link("cast", _("Cast"), "contact")
    story = link("story", _("Story"), "book-open")._replace(is_current=page.name in OF_THE_STORY)
    if viewer.is_gm:
        first = [link("screen", _("GM’s screen"), "layout-dashboard"), *sheet, log, cast, story]
        in_library = page.name.startswith(("shelf-", "rollable"))
        first.append(link("library", _("Library"), "library", "wide")._replace(is_current=in_library))
    else:
        first = [*sheet, log, link("party", _("Party"), "users"), link("fight", _("Fight"), "swords", "wide")]
        first += [cast._replace(style="wide"), story]
    game = table.game
    of_game = [link(f"{game.slug}:{name}", label, icon, "wide") for name, (label, icon) in game.links.items()]
    search = link("search", _("Search"), "search", "wide")
    return [*first, *of_game, search, link("more", _("More"), "ellipsis", also="settings")]


def own_sheet(table: Table, page: Page, viewer: Actor) -> list[Link]:
    """It leads to the sheet that is open, if that is theirs, and otherwise to their first."""
    own = [sheet.pk for sheet in table.played_by(viewer)]
    is_open = page.name in ("sheet", "edit") and page.subject in own
    address = viewer.url("sheet", page.subject if is_open else own[0]) if own else ""
    return [Link(address, _("Sheet"), "scroll-text", is_open)] if own else []
