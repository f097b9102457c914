"""A fight's zones, with the faces of those in them."""

from dataclasses import dataclass
from typing import Any

from campaigns.actor import Actor
from campaigns.offers import Button
from encounters.fight import Fight
from encounters.models import Combatant
from rules.words import _
from table.rendering.faces import Face, face_of
from table.state import Table


@dataclass(frozen=True)
class Token:
    pk: int
    name: str
    number: str  # Of a numbered copy. It goes on the face, where a long name cannot push it out of sight.
    face: Face
    style: str
    is_movable: bool


@dataclass(frozen=True)
class Zone:
    button: Button  # For someone who can move nobody, only its name.
    tokens: list[Token]


@dataclass(frozen=True)
class BoardView:
    id: str
    zones: list[Zone]
    move: Button | None  # Any of the zones' buttons, which all lead to one address.
    only: int | None  # The one combatant that this viewer can move, who then needs no picking.


def board_of(table: Table, fight: Fight[Any], viewer: Actor, mover: Combatant | None = None) -> BoardView | None:
    """With a `mover`, it is the board in their tray, and moves nobody else."""
    moves = table.game.fights.moves
    if not (moves and fight.encounter.zone_names):
        return None
    seen = fight.seen_by(viewer)
    on_offer = {each.pk: offers for each in ([mover] if mover else seen) if (offers := moves(each, viewer))}
    labels = [Button(name, style="zone-name") for name in fight.encounter.zone_names]
    buttons = next((offers[0].buttons for offers in on_offer.values()), labels)
    current = fight.current(viewer)
    tokens = {each: token(each, each == current, each.pk in on_offer) for each in seen}
    named = zip(fight.encounter.zone_names, buttons, strict=True)
    zones = [Zone(button, [tokens[each] for each in seen if each.zone_name == name]) for name, button in named]
    only = next(iter(on_offer)) if len(on_offer) == 1 else None
    return BoardView("tray-board" if mover else "board", zones, buttons[0] if on_offer else None, only)


def token(combatant: Combatant, is_current: bool, is_movable: bool) -> Token:
    sheet = combatant.sheet
    styles = {"current": is_current, "defeated": combatant.is_defeated, "hidden-one": sheet.hidden}
    style = " ".join(style for style, applies in styles.items() if applies)
    last_word = sheet.short_name.split()[-1]
    return Token(
        combatant.pk, sheet.short_name, last_word if last_word.isdigit() else "", face_of(sheet), style, is_movable
    )


def board(table: Table, subject: object, viewer: Actor) -> BoardView | None:
    return board_of(table, table.fight, viewer) if table.fight else None


def move_button(table: Table, combatant: Combatant, viewer: Actor) -> list[Button]:
    moves = table.game.fights.moves
    button = Button(_("Move"), args=(combatant.pk,), tray="board", icon="footprints")
    return [button] if moves and moves(combatant, viewer) else []
