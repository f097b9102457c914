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
from campaigns.models import JournalPage, RollTable
from campaigns.models.library import LIBRARY
from campaigns.models.log import UNREAD
from campaigns.models.outlets import DISCORD
from campaigns.models.row import EVERYTHING, NAMES
from encounters.models import FIGHT, Encounter
from sheets.models.prompt import WAITING
from sheets.shelves import RESULTS, seen_rows
from story.models import STORY
from story.models.memory import NIGHTS
from story.reading import read
from table.game import GAMES, Game
from table.rendering import (
    board,
    calls,
    fights,
    house_rules,
    journal,
    library,
    more,
    preparation,
    scene,
    settings,
    sheets,
    story,
    television,
    turns,
)
from table.rendering.jinja import macro
from table.rendering.layout import ANY_CHARACTER, ITS_MARKS, ITS_PROSE, THIS_CHARACTER, Layout, Region, View
from table.rendering.paging import Listing
from table.state import Table

IN_A_FIGHT = (FIGHT, ANY_CHARACTER, WAITING)
SHEET = "table/sheet_regions.html"
SHARED = "table/regions.html"
FIGHTS = "table/fight_regions.html"
SHELVES = "table/library_regions.html"
JOURNAL = "table/journal_regions.html"
STORIES = "table/story_regions.html"
OF_THE_STORY = (STORY, NAMES)
TELEVISION = "table/television_regions.html"


def gm_only(table: Table, page: Page, viewer: Actor) -> None:
    if not viewer.is_gm:
        raise Http404


def searched(table: Table, page: Page, viewer: Actor) -> Listing:
    """A list's page has its number in place of a subject."""
    return Listing(page.search, page.subject or 1)


def opened_shelf(table: Table, page: Page, viewer: Actor) -> library.Opened:
    return library.Opened(table.game.shelf(page.name.removeprefix("shelf-"), viewer), searched(table, page, viewer))


def opened_table(table: Table, page: Page, viewer: Actor) -> library.Opened:
    """Its results are not searched, so the page has its number in that place."""
    rolled = get_object_or_404(seen_rows(viewer, RollTable), pk=page.subject)
    number = int(page.search[:4]) if page.search.isdecimal() else 1
    return library.Opened(RESULTS, Listing("", max(1, number)), rolled)


def readable_sheet(table: Table, page: Page, viewer: Actor) -> Any:
    sheet = table.sheet(viewer, page.subject)
    if not viewer.sees(sheet.audience()):
        raise Http404
    return sheet


def own_sheet(table: Table, page: Page, viewer: Actor) -> Any:
    sheet = table.sheet(viewer, page.subject)
    if not sheet.is_played_by(viewer):
        raise Http404
    return sheet


def readable_page(table: Table, page: Page, viewer: Actor) -> Any:
    try:
        return read(viewer, page.subject)
    except JournalPage.DoesNotExist as error:
        raise Http404 from error


def seen_person(table: Table, page: Page, viewer: Actor) -> Any:
    return table.sheet(viewer, page.subject)


def prepared_fight(table: Table, page: Page, viewer: Actor) -> Any:
    gm_only(table, page, viewer)
    return table.gather(get_object_or_404(Encounter.objects.of(viewer), pk=page.subject))


def standing(table: Table, subject: object, viewer: Actor) -> str:
    """All that a page's frame depends on. When it changes, the page is loaded afresh."""
    own = [sheet.pk for sheet in table.played_by(viewer)]
    return f"{viewer.is_gm} {table.campaign.archived} {own}"


def new_npc(table: Table, subject: object, viewer: Actor) -> Any:
    return table.game.npc_form(auto_id="npc-%s") if viewer.is_gm else None


def of_sheet(template: str, name: str, view: View, *topics: str) -> Region:
    return Region(template, name, view, (THIS_CHARACTER, *topics))


def for_foes(region: Region) -> Region:
    return region._replace(applies=lambda sheet: sheet.npc)


def for_players(region: Region) -> Region:
    return region._replace(applies=lambda sheet: not sheet.npc)


STANDING = Region(SHARED, "standing", standing)
HANDOUT = Region(JOURNAL, "handout", journal.handout, ("page:*", NAMES))
TURN = Region(FIGHTS, "turn", turns.turn, IN_A_FIGHT)
PARTY = Region(SHARED, "party", sheets.party, (ANY_CHARACTER,))
ORDER = Region(FIGHTS, "order", fights.order, IN_A_FIGHT)
BOARD = Region("table/board.html", "board", board.board, IN_A_FIGHT)
ACTING = Region(FIGHTS, "acting", turns.acting, IN_A_FIGHT)
REMOTE = Region(TELEVISION, "remote", television.remote, (FIGHT, "page:*"))
ON_TELEVISION = [
    Region(TELEVISION, "roster", television.roster, IN_A_FIGHT),
    Region(TELEVISION, "shown", television.shown, ("page:*",)),
    BOARD,
    STANDING,
]


def sheet_layouts(game: Game) -> dict[str, Layout]:
    own = f"{game.slug}/sheet.html"
    tabs = [of_sheet(own, name, tab.view, *tab.topics) for name, tab in game.tabs.items()]
    regions = [
        of_sheet(SHEET, "head", sheets.heading),
        of_sheet(SHEET, "notes", sheets.notes, ITS_PROSE),
        for_players(of_sheet(own, "play", game.sheets.play, ITS_MARKS)),
        for_foes(of_sheet(f"{game.slug}/stat_block.html", "stat_block", game.sheets.stat_block)),
        *map(for_players, tabs),
        # What a sheet can do may depend on the others, such as who is fit to heal it.
        Region(own, "alerts", game.sheets.alerts, (ANY_CHARACTER,)),
    ]
    identity = of_sheet(SHEET, "identity", sheets.identity)
    called = of_sheet(SHEET, "called", sheets.called)
    ratings = of_sheet(f"{game.slug}/edit.html", "ratings", game.sheets.ratings, ANY_CHARACTER)
    steps = [of_sheet(f"{game.slug}/guide.html", name, step.view, *step.topics) for name, step in game.guide.items()]
    editing = [identity, called, ratings, *map(for_foes, tabs)]
    return {
        "sheet": Layout("table/sheet_page.html", regions, readable_sheet, sheets.sheet_page),
        "edit": Layout("table/edit_page.html", editing, own_sheet, sheets.edit_page),
        "guide": Layout("table/guide_page.html", [identity, *steps], own_sheet, sheets.guide_page),
    }


def library_layouts(game: Game) -> dict[str, Layout]:
    # A sheet may hold a copy that is out of date, and a creature is a sheet.
    topics = (LIBRARY, ANY_CHARACTER)
    regions = [Region(SHELVES, "shelves", library.shelf_links, topics), Region(SHELVES, "grid", library.grid, topics)]
    layout = Layout("table/library_page.html", regions, opened_table, library.page)
    return {f"shelf-{shelf.key}": layout._replace(subject=opened_shelf) for shelf in game.shelves} | {
        "rollable": layout
    }


def story_layouts() -> dict[str, Layout]:
    this_page = "page:{subject}"
    of_a_page = [
        Region(JOURNAL, "page", journal.page, (this_page, NAMES)),
        Region(STORIES, "preparation", preparation.preparation, (*OF_THE_STORY, FIGHT)),
        Region(JOURNAL, "showing", journal.showing, (this_page,)),
        Region(STORIES, "margin", story.page_margin, ("page:*", "note:*", *OF_THE_STORY)),
    ]
    of_a_person = [
        Region(STORIES, "person", sheets.heading, (THIS_CHARACTER, ITS_PROSE)),
        Region(STORIES, "margin", story.person_margin, ("page:*", "note:*", NAMES)),
    ]
    of_the_story = [
        Region(STORIES, "title", story.heading_of_story),
        Region(STORIES, "previously", story.previously, (NIGHTS, *OF_THE_STORY)),
        Region(STORIES, "story", story.story, (NIGHTS, "note:*", *OF_THE_STORY)),
    ]
    pages = Region(JOURNAL, "pages", journal.pages, ("page:*", NAMES))
    return {
        "journal": Layout("table/journal.html", [pages], searched, journal.who_reads_a_new_page),
        "journal-page": Layout("table/journal_page.html", of_a_page, readable_page, journal.frame),
        "person": Layout("table/person_page.html", of_a_person, seen_person, sheets.heading),
        "story": Layout("table/story_page.html", of_the_story),
        "search": Layout("table/search_page.html"),
        "chapters": Layout("table/chapters_page.html"),
    }


def screen(game: Game) -> Layout:
    """While a scene has its middle, the party is beside that. A fight's start and end redraw everything."""
    regions = [
        Region(SHARED, "party", scene.party_below, (ANY_CHARACTER,)),
        Region(SHARED, "party_beside", scene.party_beside, (ANY_CHARACTER,)),
        Region(STORIES, "scene", scene.scene, ("page:*", FIGHT, *OF_THE_STORY)),
        Region(STORIES, "countdown", scene.countdown, (STORY,)),
        Region(f"{game.slug}/party.html", "tools", game.sheets.tools, (WAITING,)),
        Region(SHARED, "waiting", sheets.waiting, IN_A_FIGHT),
    ]
    return Layout("table/screen_page.html", [*regions, ORDER, BOARD, ACTING, REMOTE], gm_only)


def calls_on(page: str) -> Region:
    return Region(
        SHARED, "calls", calls.badge_on_log if page == "log" else calls.badge, (FIGHT, WAITING, UNREAD, NAMES, "page:*")
    )


@cache
def layouts(slug: str) -> dict[str, Layout]:
    framed = {
        name: layout._replace(regions=[*layout.regions, HANDOUT, STANDING, TURN, calls_on(name)])
        for name, layout in members_layouts(GAMES[slug]).items()
    }
    return framed | {"television": Layout("table/television_page.html", ON_TELEVISION, public=True)}


def members_layouts(game: Game) -> dict[str, Layout]:
    cast = Region("table/cast_regions.html", "cast", sheets.cast, (ANY_CHARACTER,))
    lineup = Region(FIGHTS, "lineup", fights.lineup, IN_A_FIGHT)
    configuration = Region("table/settings_regions.html", "configuration", settings.configuration)
    discord = Region("table/settings_regions.html", "discord", settings.discord, (DISCORD,))
    invites = Region("table/settings_regions.html", "invites", settings.invites, ("invites",))
    members = Region("table/settings_regions.html", "members", settings.members, (ANY_CHARACTER,))
    return {
        **sheet_layouts(game),
        **game.pages,
        "party": Layout("table/party_page.html", [PARTY]),
        "screen": screen(game),
        "cast": Layout("table/cast_page.html", [cast], searched, new_npc),
        **library_layouts(game),
        **story_layouts(),
        "fight": Layout("table/fight_page.html", [ORDER, BOARD, ACTING]),
        "encounter": Layout("table/encounter_page.html", [lineup], prepared_fight, fights.encounter_page),
        "files": Layout("transfer/files_page.html", view=more.files),
        "log": Layout("table/log_page.html"),
        "more": Layout("table/more_page.html", [Region(SHARED, "preferences")], view=more.links),
        "own-rules": Layout("table/rules_page.html", [Region(SHARED, "own_rules", house_rules.summary)]),
        "settings": Layout("table/settings_page.html", [configuration, invites, members, discord], gm_only),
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
        due = [region for region in self.layout(table).regions if self.is_due(region, topics)]
        subject = self.load(table, viewer) if due else None
        return {region.name: render_region(region, table, subject, viewer) for region in due if region.applies(subject)}

    def is_due(self, region: Region, topics: set[str]) -> bool:
        watched = (pattern.format(subject=self.subject) for pattern in region.topics)
        return EVERYTHING in topics or any(fnmatchcase(topic, pattern) for pattern in watched for topic in topics)


def render_region(region: Region, table: Table, subject: Any, viewer: Actor) -> Markup:
    html = macro(region.template, region.name)(viewer, region.view(table, subject, viewer))
    return Markup(f'<div id="region-{region.name}">{html}</div>')
