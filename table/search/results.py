"""What a search finds. The index only proposes: each find is loaded afresh, and read as this viewer may."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Any, NamedTuple
from urllib.parse import urlencode

from markupsafe import Markup, escape

from campaigns import queries
from campaigns.actor import Actor
from campaigns.models import PageCopy, PageKind
from rules import searching
from rules.words import _
from story import full_text, links, notes
from story.links import Target
from table.rendering.writing import address_of
from table.search import index, texts
from table.search.texts import Sort, Text
from table.state import Table

MOST_SHOWN = 8  # Of each sort.
MOST_ENTRIES = 12
MOST_CHECKED = 5000  # Copies and notes, most of which may be someone else's.
BEFORE = 50  # Characters around the match.
AFTER = 130
MARKS = re.compile(r":{3,} ?\w*|[*_#>`]+")


class Hit(NamedTuple):
    address: str
    title: Markup
    about: str
    snippet: Markup
    at: datetime | None = None


@dataclass(frozen=True)
class Results:
    search: str
    groups: list[tuple[str, list[Hit]]]
    more: str  # The address of the rest of the log's finds.
    is_complete: bool


def wanted(viewer: Actor, sort: int, words: Sequence[str], part: str = "w") -> list[list[str]]:
    campaign_id = viewer.campaign.pk
    readers = [] if viewer.is_gm else [[texts.tag(campaign_id, each) for each in ("all", f"user{viewer.user.pk}")]]
    return [[texts.tag(campaign_id, f"sort{sort}")], *readers, *([f"{part}{word}*"] for word in words)]


def words_in(search: str) -> list[str]:
    return searching.words_of(search)[: searching.MOST_WORDS]


class Search:
    def __init__(self, table: Table, viewer: Actor, search: str) -> None:
        self.table = table
        self.viewer = viewer
        self.search = search
        self.words = words_in(search)
        self.marked = re.compile("|".join(rf"(?<!\w){searching.pattern(word)}" for word in self.words), re.IGNORECASE)

    def results(self) -> Results:
        if not self.words:
            return Results(self.search, [], "", is_complete=True)
        is_complete = index.catch_up(self.viewer)
        things = [hit for sort in texts.models_of(self.table.game) if sort >= Sort.TABLE for hit in self.things(sort)]
        said = list(self.entries())
        groups = [
            (_("Clues and pages"), [*self.copies(), *self.pages(), *self.notes()]),
            (_("People"), list(self.people())),
            (_("Things"), things),
            (_("The log"), said),
        ]
        more = f"{self.viewer.url('chapters')}?{urlencode({'q': self.search})}" if len(said) == MOST_ENTRIES else ""
        return Results(self.search, [group for group in groups if group[1]], more, is_complete)

    def ids(self, sort: int, most: int) -> list[int]:
        """Those with the words in their name come first."""
        parts = "w" if sort in (Sort.ENTRY, Sort.NOTE) else "nw"
        found = (each for part in parts for each in full_text.find(wanted(self.viewer, sort, self.words, part), most))
        return list(dict.fromkeys(texts.sort_and_pk(each)[1] for each in found))

    def load(self, rows: Any, ids: list[int]) -> list[Any]:
        found = rows.in_bulk(ids[:MOST_SHOWN]) if ids else {}
        return [found[pk] for pk in ids if pk in found]

    def readable(self, sort: int) -> Iterator[tuple[Any, Text]]:
        """Each row, with the fullest of its texts that the viewer may read."""
        rows = texts.models_of(self.table.game)[sort].objects.of(self.viewer)
        rows = rows.select_related("sheet") if sort >= Sort.THING else rows
        for row in self.load(rows, self.ids(sort, texts.VERSIONS * MOST_SHOWN)):
            if seen := [text for text in texts.texts_of(row) if self.viewer.sees(text.audience)]:
                yield row, max(seen, key=lambda text: len(text.body))

    def pages(self) -> Iterator[Hit]:
        for page, text in self.readable(Sort.PAGE):
            about = self.kind_of(page.kind) if self.viewer.is_gm else ""
            yield self.hit(self.viewer.url("journal-page", page.pk), text, about)

    def kind_of(self, kind: str) -> str:
        return str(self.table.game.story.one if kind == PageKind.MYSTERY else PageKind(kind).label)

    def copies(self) -> Iterator[Hit]:
        found = [] if self.viewer.is_gm else self.ids(Sort.COPY, MOST_CHECKED)
        held = {each.copy_id: each for each in self.table.linker(self.viewer).held.values()} if found else {}
        for copy in self.load(PageCopy.objects, [pk for pk in found if pk in held]):
            about = self.kind_of(PageKind.PLACE if held[copy.pk].kind == PageKind.PLACE else PageKind.CLUE)
            yield self.hit(self.viewer.url("journal-page", copy.page_id), texts.texts_of(copy)[0], about)

    def notes(self) -> Iterator[Hit]:
        found = [] if self.viewer.is_gm else self.ids(Sort.NOTE, MOST_CHECKED)
        for note in notes.readable(self.viewer).filter(pk__in=found)[:MOST_SHOWN]:
            key = f"{links.PAGE}:{note.page_id}" if note.page_id else f"{links.PERSON}:{note.person_id}"
            if target := self.table.linker(self.viewer).targets.get(key):
                text = Text(note.audience(), target.name, note.text)
                yield self.hit(address_of(target, self.viewer), text, _("your note"))

    def people(self) -> Iterator[Hit]:
        for sheet, text in self.readable(Sort.PERSON):
            yield self.hit(self.viewer.url("person", sheet.pk), text, _("in the bestiary") if sheet.in_bestiary else "")

    def things(self, sort: int) -> Iterator[Hit]:
        for thing, text in self.readable(sort):
            sheet = getattr(thing, "sheet", None)
            if not (sheet and sheet.removed):
                address = address_of(Target(thing._meta.label_lower, thing.pk, thing.name), self.viewer)
                yield self.hit(address, text, sheet.short_name if sheet else _("in the library"))

    def entries(self) -> Iterator[Hit]:
        ids = self.ids(Sort.ENTRY, MOST_ENTRIES)
        entries = [
            entry
            for entry in sorted(queries.entries(ids), key=lambda entry: -entry.pk)
            if self.viewer.sees(entry.audience())
        ]
        self.table.expect(entries)
        for entry in (entry for entry in entries if not entry.undone):
            text = texts.entry_text(self.table, entry, self.viewer)._replace(name=self.viewer.read(entry.fact))
            yield self.hit(f"{self.viewer.url('chapters')}?until={entry.pk}", text, "")._replace(at=entry.at)

    def hit(self, address: str, text: Text, about: str) -> Hit:
        first = self.marked.search(text.body)
        start = max(0, first.start() - BEFORE) if first else 0
        end = start + BEFORE + AFTER
        excerpt = " ".join(MARKS.sub("", text.body[start:end]).split())
        snippet = ("…" if start else "") + excerpt + ("…" if len(text.body) > end else "")
        return Hit(address, self.highlighted(text.name), about, self.highlighted(snippet))

    def highlighted(self, text: str) -> Markup:
        html = Markup()
        done = 0
        for found in self.marked.finditer(text):
            html += escape(text[done : found.start()]) + Markup("<mark>{}</mark>").format(found[0])
            done = found.end()
        return html + text[done:]
