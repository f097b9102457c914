"""A file that has been read and checked, but not yet stored."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from msgspec import Raw

from campaigns.models import Campaign, JournalPage, Picture, Row
from rules.refusal import Refusal
from sheets.importing.cells import Links
from sheets.models import Character


class UnknownDocument(Refusal):
    """A file of no kind that Inkhorn knows. In a zip, that is no reason to refuse the rest."""


class Wish(NamedTuple):
    """A row wants a link to the entry of this name, which may be in another file or in the library."""

    row: Row
    links: Links
    name: str


class Update(NamedTuple):
    row: Row
    field: str
    value: Any


@dataclass
class Parcel:
    name: str
    game: str
    what: str  # In a word, such as "pack" or "npc".
    rows: list[Row] = field(default_factory=list)  # Unsaved, each after those that it cannot do without.
    pictures: list[tuple[Picture, Callable[[], bytes]]] = field(default_factory=list)  # Each with a way to its content.
    skipped: list[str] = field(default_factory=list)
    remarks: list[str] = field(default_factory=list)  # What is imported, but may surprise.
    wishes: list[Wish] = field(default_factory=list)
    foreign_id: str = ""  # What another program's files know this one by,
    pointers: list[tuple[Row, str]] = field(default_factory=list)  # and the rows that point at such an id.
    source: Campaign | None = None  # The settings and clock that the rows came with.
    log: list[Raw] | None = None  # Cards that have been checked, as JSON. Only a whole campaign has them.
    later: list[tuple[Row, str, Row]] = field(default_factory=list)  # Links between rows of one table.
    names_by_id: dict[str, str] = field(default_factory=dict)  # For links, what else it holds that has such an id.
    picture_paths: list[tuple[JournalPage, list[str]]] = field(default_factory=list)  # The files that a page shows.
    inner: list[Parcel] = field(default_factory=list)  # Whole documents that it came with.
    page: str = "library"  # The route on which it is seen, unless it is a character.
    facts: dict[str, Any] = field(default_factory=dict)  # What a dry run prints, beside the name.

    @property
    def needs_gm(self) -> bool:
        """A player can bring in only a player character."""
        return not any(isinstance(row, Character) and not row.npc for row in self.rows[:1])
