"""What a card holds, beside its sentence. An entry with no content is a plain line in the log."""

from typing import ClassVar

import msgspec

from rules.facts import AnyFact, Named
from rules.notation import Thrown
from rules.payloads import Payload


class CardLine(msgspec.Struct, frozen=True, omit_defaults=True):
    """One line of a card as it is read: some text, and perhaps the dice that it explains."""

    text: str
    style: str = ""
    faces: tuple[int, ...] = ()
    sides: int = 0
    gm_only: bool = False  # In an export, and in a card that came from one.


class Content(Payload):
    """A kind of card. `table.rendering.cards.describe` has a function for each."""

    has_rows: ClassVar[bool] = False  # Whether rolls or prompts belong to it.
    answered_apart: ClassVar[bool] = False  # Whether one character's steps can be undone without the others'.


class Message(Content, tag="card.message"):
    text: str
    speaker: Named | None = None  # The character that its author spoke as.
    hearer: AnyFact | None = None  # Of a whisper.


class TypedDice(Content, tag="card.typed_dice"):
    thrown: list[Thrown]
    total: int
    note: str


class PlainDice(Content, tag="card.plain_dice"):
    """As version 1 stored a plain roll."""

    faces: tuple[int, ...]
    sides: int


class Summary(Content, tag="card.summary"):
    lines: list[AnyFact]


class Recorded(Content, tag="card.recorded"):
    """A card from an imported log, which can only be read."""

    lines: list[CardLine]
