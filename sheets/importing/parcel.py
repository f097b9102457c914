"""A file that has been read and checked, but not yet stored."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

from msgspec import Raw

from campaigns.models import Campaign, Picture, Row
from sheets.models import Belonging, Character


@dataclass
class Parcel:
    name: str
    game: str
    what: str  # In a word or two, for the preview.
    rows: list[Row] = field(default_factory=list)  # Unsaved, each after those that it cannot do without.
    pictures: list[tuple[Picture, Callable[[], bytes]]] = field(default_factory=list)  # Each with a way to its content.
    skipped: list[str] = field(default_factory=list)
    source: Campaign | None = None  # The settings and clock that the rows came with.
    log: list[Raw] | None = None  # Cards that have been checked, as JSON. Only a whole campaign has them.
    later: list[tuple[Row, str, Row]] = field(default_factory=list)  # Links between rows of one table.
    page: str = "library"  # The route on which it is seen, unless it is a character.
    facts: dict[str, Any] = field(default_factory=dict)  # What a dry run prints, beside the name.

    @property
    def needs_gm(self) -> bool:
        """A player can bring in only a player character."""
        return not any(isinstance(row, Character) and not row.npc for row in self.rows[:1])

    @property
    def contents(self) -> list[Row]:
        """The rows beside the one that it is named after."""
        return self.rows if self.rows and isinstance(self.rows[0], Belonging) else self.rows[1:]

    def summary(self) -> dict[str, Any]:
        return {"name": self.name, "game": self.game, "type": self.what, "skipped": self.skipped} | self.facts
