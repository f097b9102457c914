"""A character's face: part of their portrait, or else an emblem."""

from typing import NamedTuple

from campaigns.actor import Actor
from campaigns.audience import unless_hidden
from campaigns.framing import Framing
from sheets.emblems import EMBLEMS
from sheets.models import Character, Roll

INKS = 7  # The colours that an emblem's disc can have.
INK_OF = {emblem: index % INKS for index, emblem in enumerate(EMBLEMS)}


class Face(NamedTuple):
    emblem: str
    portrait: str | None = None  # Its token.
    framing: Framing | None = None

    @property
    def ink(self) -> int:
        return INK_OF[self.emblem]


SOMEONE = Face("hood")


def face_of(sheet: Character) -> Face:
    return Face(sheet.emblem, sheet.portrait_id, sheet.framing)


def face_on_card(roll: Roll, viewer: Actor) -> Face:
    """Whoever was "Someone" when they rolled stays so, and so does an NPC who has been hidden since."""
    is_known = roll.sheet and viewer.sees(roll.sheet.audience("emblem")) and viewer.sees(unless_hidden(roll.who_hidden))
    return face_of(roll.sheet) if is_known else SOMEONE
