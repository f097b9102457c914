"""The live pages. Each is a few regions: a macro, and the topics whose changes redraw it."""

from collections.abc import Iterator
from dataclasses import dataclass
from fnmatch import fnmatchcase
from typing import Any, NamedTuple, Self
from urllib.parse import quote, unquote

from django.http import Http404
from markupsafe import Markup

from campaigns.actor import Actor
from campaigns.models.row import EVERYTHING
from sheets.models import topic_of
from sheets.models.prompt import WAITING
from table.jinja import macro
from table.state import Table

ANY_CHARACTER = "character:*"


class Region(NamedTuple):
    template: str
    name: str
    topics: tuple[str, ...]


def sheet_regions(table: Table, sheet_id: int) -> Iterator[Region]:
    topics = (topic_of(sheet_id),)
    yield Region("table/sheet_regions.html", "head", topics)
    yield Region("table/sheet_regions.html", "notes", topics)
    # What a sheet can do may depend on the others, such as who is fit to heal it.
    yield Region(f"{table.game.slug}/sheet.html", "alerts", (ANY_CHARACTER,))
    for name in ("play", *table.game.tabs):
        yield Region(f"{table.game.slug}/sheet.html", name, topics)


def edit_regions(table: Table, sheet_id: int) -> Iterator[Region]:
    yield Region("table/sheet_regions.html", "identity", (topic_of(sheet_id),))
    yield Region(f"{table.game.slug}/edit.html", "ratings", (topic_of(sheet_id),))


SHEET_PAGES = {"sheet": sheet_regions, "edit": edit_regions}
PARTY = Region("table/regions.html", "party", (ANY_CHARACTER,))
PAGES = {
    "party": [PARTY],
    "screen": [
        PARTY,
        Region("table/regions.html", "tools", ()),
        Region("table/regions.html", "waiting", (WAITING,)),
    ],
    "cast": [Region("table/cast_regions.html", "cast", (ANY_CHARACTER,))],
    "log": [],
    "more": [Region("table/regions.html", "preferences", ())],
    "settings": [
        Region("table/settings_regions.html", "invites", ("invites",)),
        Region("table/settings_regions.html", "members", (ANY_CHARACTER,)),
    ],
}
SEARCHED = {"cast"}
GM_PAGES = {"screen", "settings"}


@dataclass(frozen=True)
class Page:
    name: str
    subject: int = 0
    search: str = ""

    @classmethod
    def parse(cls, text: str) -> Self:
        name, subject, search = [*text.split(":", 2), "", ""][:3]
        if name not in PAGES.keys() | SHEET_PAGES.keys() or not (subject.isdecimal() and len(subject) < 18):
            raise Http404
        return cls(name, int(subject), unquote(search).replace("\0", ""))

    def __str__(self) -> str:
        return f"{self.name}:{self.subject}:{quote(self.search)}"

    def context(self, table: Table, viewer: Actor) -> dict[str, Any]:
        """What the page's macros are given. A viewer who may not see the page gets a 404."""
        if self.name in GM_PAGES and not viewer.is_gm:
            raise Http404
        if self.name not in SHEET_PAGES:
            return {"v": viewer, "table": table} | ({"search": self.search} if self.name in SEARCHED else {})
        sheet = table.sheet(viewer, self.subject)
        if not viewer.sees(sheet.audience()) or (self.name == "edit" and not sheet.is_played_by(viewer)):
            raise Http404
        return {"v": viewer, "table": table, "sheet": sheet}

    def draw(self, table: Table, viewer: Actor, topics: set[str]) -> dict[str, Markup]:
        """The regions that changes to these topics have put out of date."""
        regions = SHEET_PAGES[self.name](table, self.subject) if self.name in SHEET_PAGES else PAGES[self.name]
        due = [region for region in regions if is_due(region, topics)]
        context = self.context(table, viewer) if due else {}
        return {
            region.name: Markup('<div id="region-{}" class="region">{}</div>').format(
                region.name, macro(region.template, region.name)(**context)
            )
            for region in due
        }


def is_due(region: Region, topics: set[str]) -> bool:
    return EVERYTHING in topics or any(fnmatchcase(topic, watched) for watched in region.topics for topic in topics)
