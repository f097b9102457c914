"""The live pages. Each is a few regions, drawn from current state."""

from dataclasses import dataclass
from fnmatch import fnmatchcase
from typing import Any, Self
from urllib.parse import quote, unquote

from django.http import Http404
from django.shortcuts import get_object_or_404
from markupsafe import Markup

from campaigns import journal
from campaigns.actor import Actor
from campaigns.models import Handout
from campaigns.models.row import EVERYTHING
from encounters.models import FIGHT, Encounter
from sheets.models.character import LIBRARY
from sheets.models.prompt import WAITING
from table.game import Game
from table.games import GAMES
from table.jinja import macro
from table.layout import ANY_CHARACTER, ITS_MARKS, ITS_PROSE, THIS_CHARACTER, Layout, Region
from table.state import Table


def gm_only(table: Table, viewer: Actor, page: "Page") -> dict[str, Any]:
    if not viewer.is_gm:
        raise Http404
    return {}


def searched(table: Table, viewer: Actor, page: "Page") -> dict[str, Any]:
    return {"search": page.search}


def readable_sheet(table: Table, viewer: Actor, page: "Page") -> dict[str, Any]:
    sheet = table.sheet(viewer, page.subject)
    if not viewer.sees(sheet.audience()):
        raise Http404
    return {"sheet": sheet}


def own_sheet(table: Table, viewer: Actor, page: "Page") -> dict[str, Any]:
    sheet = table.sheet(viewer, page.subject)
    if not sheet.is_played_by(viewer):
        raise Http404
    return {"sheet": sheet}


def readable_page(table: Table, viewer: Actor, page: "Page") -> dict[str, Any]:
    try:
        leaf, copy = journal.read(viewer, page.subject)
    except Handout.DoesNotExist as error:
        raise Http404 from error
    return {"leaf": leaf, "copy": copy}


def prepared_fight(table: Table, viewer: Actor, page: "Page") -> dict[str, Any]:
    gm_only(table, viewer, page)
    return {"fight": table.gather(get_object_or_404(Encounter.objects.of(viewer), pk=page.subject))}


def of_sheet(template: str, name: str, *topics: str) -> Region:
    return Region(template, name, (THIS_CHARACTER, *topics))


def sheet_layout(game: Game) -> Layout:
    regions = [
        of_sheet("table/sheet_regions.html", "head"),
        of_sheet("table/sheet_regions.html", "notes", ITS_PROSE),
        of_sheet("{game}/sheet.html", "play", ITS_MARKS),
        *(of_sheet("{game}/sheet.html", name, *tab.topics) for name, tab in game.tabs.items()),
        # What a sheet can do may depend on the others, such as who is fit to heal it.
        Region("{game}/sheet.html", "alerts", (ANY_CHARACTER,)),
        Region("table/fight_regions.html", "turn", IN_A_FIGHT),
    ]
    return Layout("table/sheet_page.html", regions, readable_sheet)


IN_A_FIGHT = (FIGHT, ANY_CHARACTER)
HANDOUT = Region("table/journal_regions.html", "handout", ("page:*",))
PARTY = Region("table/regions.html", "party", (ANY_CHARACTER,))
CAST = Region("table/cast_regions.html", "cast", (ANY_CHARACTER, "prose:*"))
CALLED = of_sheet("table/sheet_regions.html", "called")
IDENTITY = of_sheet("table/sheet_regions.html", "identity")
ORDER = Region("table/fight_regions.html", "order", IN_A_FIGHT)
SCREEN = [PARTY, ORDER, Region("table/regions.html", "tools"), Region("table/regions.html", "waiting", (WAITING,))]
SETTINGS = [
    Region("table/settings_regions.html", "invites", ("invites",)),
    Region("table/settings_regions.html", "members", (ANY_CHARACTER,)),
]
SHEETS = {slug: sheet_layout(game) for slug, game in GAMES.items()}
LAYOUTS = {
    "edit": Layout(
        "table/edit_page.html", [IDENTITY, CALLED, of_sheet("{game}/edit.html", "ratings", ANY_CHARACTER)], own_sheet
    ),
    "guide": Layout(
        "table/guide_page.html", [IDENTITY, of_sheet("{game}/edit.html", "guide", ANY_CHARACTER, ITS_PROSE)], own_sheet
    ),
    "party": Layout("table/party_page.html", [PARTY]),
    "screen": Layout("table/screen_page.html", SCREEN, gm_only),
    "cast": Layout("table/cast_page.html", [CAST], searched),
    "library": Layout("table/library_page.html", [Region("table/library_regions.html", "shelf", (LIBRARY,))], searched),
    "journal": Layout(
        "table/journal_page.html", [Region("table/journal_regions.html", "pages", ("page:*",))], searched
    ),
    "leaf": Layout(
        "table/leaf_page.html", [Region("table/journal_regions.html", "leaf", ("page:{subject}",))], readable_page
    ),
    "fight": Layout("table/fight_page.html", [ORDER]),
    "encounter": Layout(
        "table/encounter_page.html", [Region("table/fight_regions.html", "lineup", IN_A_FIGHT)], prepared_fight
    ),
    "television": Layout("table/television_page.html", [ORDER], public=True),
    "files": Layout("transfer/files_page.html"),
    "log": Layout("table/log_page.html"),
    "more": Layout("table/more_page.html", [Region("table/regions.html", "preferences")]),
    "settings": Layout("table/settings_page.html", SETTINGS, gm_only),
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

    def layout(self, game: Game) -> Layout:
        layout = SHEETS[game.slug] if self.name == "sheet" else LAYOUTS.get(self.name) or game.pages.get(self.name)
        if layout is None:
            raise Http404
        return layout

    def onlooker(self, table: Table, viewer: Actor) -> Actor:
        return viewer.as_onlooker() if self.layout(table.game).public else viewer

    def context(self, table: Table, viewer: Actor) -> dict[str, Any]:
        return {"v": viewer, "table": table} | self.layout(table.game).context(table, viewer, self)

    def draw(self, table: Table, viewer: Actor, topics: set[str]) -> dict[str, Markup]:
        """The regions that changes to these topics have put out of date."""
        if not topics:
            return {}
        due = [region for region in self.layout(table.game).regions if self.is_due(region, topics)]
        context = self.context(table, viewer) if due else {}
        drawn = {region.name: draw(region, table.game, context) for region in due}
        if self.is_due(HANDOUT, topics):
            drawn[HANDOUT.name] = draw(HANDOUT, table.game, {"v": viewer, "table": table})
        return drawn

    def is_due(self, region: Region, topics: set[str]) -> bool:
        watched = (pattern.format(subject=self.subject) for pattern in region.topics)
        return EVERYTHING in topics or any(fnmatchcase(topic, pattern) for pattern in watched for topic in topics)


def draw(region: Region, game: Game, context: dict[str, Any]) -> Markup:
    html = macro(region.template.format(game=game.slug), region.name)(**context)
    return Markup(f'<div id="region-{region.name}">{html}</div>')
