"""The live pages. Each is a few regions, drawn from current state."""

from dataclasses import dataclass
from fnmatch import fnmatchcase
from functools import cache
from typing import Any, Self
from urllib.parse import quote, unquote

from django.http import Http404
from django.shortcuts import get_object_or_404
from markupsafe import Markup

from campaigns.actor import Actor
from campaigns.journal import read
from campaigns.models import Handout
from campaigns.models.row import EVERYTHING
from encounters.models import FIGHT, Encounter
from sheets.models.character import LIBRARY
from sheets.models.prompt import WAITING
from table.game import GAMES, Game
from table.rendering import fights, journal, library, settings, sheets
from table.rendering.jinja import macro
from table.rendering.layout import ANY_CHARACTER, ITS_MARKS, ITS_PROSE, THIS_CHARACTER, Layout, Region, View
from table.state import Table

IN_A_FIGHT = (FIGHT, ANY_CHARACTER, WAITING)
SHEET = "table/sheet_regions.html"
SHARED = "table/regions.html"
FIGHTS = "table/fight_regions.html"
JOURNAL = "table/journal_regions.html"


def gm_only(table: Table, page: "Page", viewer: Actor) -> None:
    if not viewer.is_gm:
        raise Http404


def searched(table: Table, page: "Page", viewer: Actor) -> str:
    return page.search


def readable_sheet(table: Table, page: "Page", viewer: Actor) -> Any:
    sheet = table.sheet(viewer, page.subject)
    if not viewer.sees(sheet.audience()):
        raise Http404
    return sheet


def own_sheet(table: Table, page: "Page", viewer: Actor) -> Any:
    sheet = table.sheet(viewer, page.subject)
    if not sheet.is_played_by(viewer):
        raise Http404
    return sheet


def readable_page(table: Table, page: "Page", viewer: Actor) -> Any:
    try:
        return read(viewer, page.subject)
    except Handout.DoesNotExist as error:
        raise Http404 from error


def prepared_fight(table: Table, page: "Page", viewer: Actor) -> Any:
    gm_only(table, page, viewer)
    return table.gather(get_object_or_404(Encounter.objects.of(viewer), pk=page.subject))


def standing(table: Table, subject: object, viewer: Actor) -> str:
    """All that a page's frame depends on. When it changes, the page is loaded afresh."""
    own = [sheet.pk for sheet in table.played_by(viewer)]
    return f"{viewer.is_gm} {table.campaign.archived} {own}"


def new_npc(table: Table, subject: object, viewer: Actor) -> Any:
    return table.game.npc_form(auto_id="npc-%s") if viewer.is_gm else None


def exportable(table: Table, subject: object, viewer: Actor) -> list[tuple[int, str]]:
    return [(sheet.pk, sheet.name) for sheet in table.party if sheet.is_played_by(viewer)]


def of_sheet(template: str, name: str, view: View, *topics: str) -> Region:
    return Region(template, name, view, (THIS_CHARACTER, *topics))


ON_EVERY_PAGE = [Region(JOURNAL, "handout", journal.handout, ("page:*",)), Region(SHARED, "standing", standing)]
PARTY = Region(SHARED, "party", sheets.party, (ANY_CHARACTER,))
ORDER = Region(FIGHTS, "order", fights.order, IN_A_FIGHT)


def sheet_layouts(game: Game) -> dict[str, Layout]:
    own, edit = f"{game.slug}/sheet.html", f"{game.slug}/edit.html"
    regions = [
        of_sheet(SHEET, "head", sheets.face),
        of_sheet(SHEET, "notes", sheets.notes, ITS_PROSE),
        of_sheet(own, "play", game.sheets.play, ITS_MARKS),
        *(of_sheet(own, name, tab.view, *tab.topics) for name, tab in game.tabs.items()),
        # What a sheet can do may depend on the others, such as who is fit to heal it.
        Region(own, "alerts", game.sheets.alerts, (ANY_CHARACTER,)),
        Region(FIGHTS, "turn", fights.turn, IN_A_FIGHT),
    ]
    identity = of_sheet(SHEET, "identity", sheets.identity)
    called = of_sheet(SHEET, "called", sheets.called)
    ratings = of_sheet(edit, "ratings", game.sheets.ratings, ANY_CHARACTER)
    guide = of_sheet(edit, "guide", game.sheets.guide, ANY_CHARACTER, ITS_PROSE, LIBRARY)
    return {
        "sheet": Layout("table/sheet_page.html", regions, readable_sheet, sheets.sheet_page),
        "edit": Layout("table/edit_page.html", [identity, called, ratings], own_sheet, sheets.face),
        "guide": Layout("table/guide_page.html", [identity, guide], own_sheet, sheets.face),
    }


@cache
def layouts(slug: str) -> dict[str, Layout]:
    game = GAMES[slug]
    tools = Region(f"{slug}/party.html", "tools", game.sheets.tools, (WAITING,))
    waiting = Region(SHARED, "waiting", sheets.waiting, IN_A_FIGHT)
    cast = Region("table/cast_regions.html", "cast", sheets.cast, (ANY_CHARACTER, "prose:*"))
    shelf = Region("table/library_regions.html", "shelf", library.shelf, (LIBRARY,))
    pages = Region(JOURNAL, "pages", journal.pages, ("page:*",))
    page = Region(JOURNAL, "page", journal.page, ("page:{subject}",))
    lineup = Region(FIGHTS, "lineup", fights.lineup, IN_A_FIGHT)
    invites = Region("table/settings_regions.html", "invites", settings.invites, ("invites",))
    members = Region("table/settings_regions.html", "members", settings.members, (ANY_CHARACTER,))
    return {
        **sheet_layouts(game),
        **game.pages,
        "party": Layout("table/party_page.html", [PARTY]),
        "screen": Layout("table/screen_page.html", [PARTY, ORDER, tools, waiting], gm_only),
        "cast": Layout("table/cast_page.html", [cast], searched, new_npc),
        "library": Layout("table/library_page.html", [shelf], searched),
        "journal": Layout("table/journal.html", [pages], searched),
        "journal-page": Layout("table/journal_page.html", [page], readable_page, journal.title),
        "fight": Layout("table/fight_page.html", [ORDER]),
        "encounter": Layout("table/encounter_page.html", [lineup], prepared_fight, fights.encounter_page),
        "television": Layout("table/television_page.html", [ORDER], public=True),
        "files": Layout("transfer/files_page.html", view=exportable),
        "log": Layout("table/log_page.html"),
        "more": Layout("table/more_page.html", [Region(SHARED, "preferences")]),
        "settings": Layout("table/settings_page.html", [invites, members], gm_only),
    }


@dataclass(frozen=True)
class Page:
    name: str
    subject: int = 0
    search: str = ""

    @classmethod
    def parse(cls, text: str) -> Self:
        name, subject, search = [*text.split(":", 2), "", ""][:3]
        if not (subject.isdecimal() and len(subject) < 18):
            raise Http404
        return cls(name, int(subject), unquote(search)[:60])

    def __str__(self) -> str:
        return f"{self.name}:{self.subject}:{quote(self.search)}"

    def layout(self, table: Table) -> Layout:
        layout = layouts(table.game.slug).get(self.name)
        if layout is None:
            raise Http404
        return layout

    def onlooker(self, table: Table, viewer: Actor) -> Actor:
        return viewer.as_onlooker() if self.layout(table).public else viewer

    def load(self, table: Table, viewer: Actor) -> Any:
        """What the page is about. It raises Http404 for someone who may not see it."""
        return self.layout(table).subject(table, self, viewer)

    def render_regions(self, table: Table, viewer: Actor, topics: set[str]) -> dict[str, Markup]:
        """The regions that changes to these topics have put out of date."""
        if not topics:
            return {}
        own = [region for region in self.layout(table).regions if self.is_due(region, topics)]
        subject = self.load(table, viewer) if own else None
        due = [*own, *(region for region in ON_EVERY_PAGE if self.is_due(region, topics))]
        return {region.name: render_region(region, table, subject, viewer) for region in due}

    def is_due(self, region: Region, topics: set[str]) -> bool:
        watched = (pattern.format(subject=self.subject) for pattern in region.topics)
        return EVERYTHING in topics or any(fnmatchcase(topic, pattern) for pattern in watched for topic in topics)


def render_region(region: Region, table: Table, subject: Any, viewer: Actor) -> Markup:
    html = macro(region.template, region.name)(viewer, region.view(table, subject, viewer))
    return Markup(f'<div id="region-{region.name}">{html}</div>')
