"""Who one can speak as in the chat."""

from typing import NamedTuple

from campaigns.actor import Actor
from rules.searching import matcher
from rules.words import _
from sheets.models import Character
from table.rendering.faces import Face, face_of
from table.state import Table

MOST_NPCS = 12


class Voice(NamedTuple):
    pk: int
    name: str
    face: Face
    aside: str


class VoicesTray(NamedTuple):
    search: str | None  # Only the GM has enough to search.
    voices: list[Voice]


def voice(sheet: Character) -> Voice:
    return Voice(sheet.pk, sheet.name, face_of(sheet), _("as “Someone”") if sheet.hidden else "")


def tray(table: Table, search: str, viewer: Actor) -> VoicesTray:
    is_wanted = matcher(search)
    npcs = table.cast(viewer, search, slice(MOST_NPCS)) if viewer.is_gm else []
    own = [sheet for sheet in table.party if sheet.is_played_by(viewer) and is_wanted(sheet.name)]
    return VoicesTray(search if viewer.is_gm else None, [voice(sheet) for sheet in (*npcs, *own)])
