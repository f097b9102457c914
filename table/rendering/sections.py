"""The parts that a card is made of."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from campaigns.actor import Actor
from campaigns.contents import CardLine
from campaigns.offers import Offer
from rules.facts import AnyFact, Plain
from rules.terms import Term, spell_out
from rules.words import _, dotted
from sheets.models import Roll
from table.rendering.faces import Face


class Verdict(NamedTuple):
    text: str = ""
    tone: str = ""


@dataclass
class Section:
    """One roll, one prompt or one patient. It holds only what its viewer may see."""

    lines: list[CardLine] = field(default_factory=list)
    offers: list[Offer] = field(default_factory=list)
    heading: str = ""
    verdict: Verdict = field(default_factory=Verdict)
    face: Face | None = None
    is_own: bool = False  # It is this viewer's part of the card.
    id: str = ""
    is_prompt: bool = False
    style: str = ""  # "side" rules it off, and "asks" says that it waits for this viewer.
    offers_id: str = ""
    offers_style: str = ""  # "asks" again, or "yours" for what this viewer may do but need not.
    offers_under: str = ""  # The label that they are folded under, for a GM who may choose for a player.
    more: list[CardLine] = field(default_factory=list)  # Lines that are folded away,
    more_under: str = ""  # and their label.
    link: tuple[str, str] | None = None  # An address, and its label.


def sentence(fact: AnyFact, viewer: Actor) -> str:
    text = viewer.read(fact)
    return text if text.endswith((".", "!", "?")) else f"{text}."


def remark_lines(remarks: Iterable[AnyFact], viewer: Actor) -> list[CardLine]:
    """What has come of a roll. The same thing twice is said once, and counted."""
    said = [sentence(fact, viewer) for fact in remarks]
    return [CardLine(f"{text} ×{said.count(text)}" if said.count(text) > 1 else text) for text in dict.fromkeys(said)]


def terms_for(terms: Sequence[Term], viewer: Actor) -> str:
    return spell_out(Term(Plain(viewer.read(term.source)), term.value) for term in terms)


def dice_line(roll: Roll, faces: Iterable[int], sides: int, goal: str, viewer: Actor) -> CardLine:
    text = dotted([terms_for(roll.terms, viewer), goal, _("real dice") if roll.real else ""])
    return CardLine(text, "soft terms", tuple(faces), sides)


def note_lines(note: str) -> list[CardLine]:
    return [CardLine(note, "note")] if note else []
