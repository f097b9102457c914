"""Whose turn it is and what they can do: in a player's dock, and in the middle of the GM's screen."""

from dataclasses import dataclass, replace
from typing import Any

from campaigns.actor import Actor
from campaigns.offers import LINK, Button, Offer, with_buttons
from encounters.fight import Fight
from encounters.models import Combatant
from encounters.offers import end_turn, waiting_turn
from rules.words import _, dotted, listing
from sheets.models import Character
from table.rendering.board import move_button
from table.rendering.faces import Face, face_of
from table.rendering.sheets import Heading, heading
from table.state import Table

NEXT_SHOWN = 3


@dataclass(frozen=True)
class TurnView:
    title: str
    about: str
    current: Face | None
    next: list[Face]
    next_names: str
    offers: list[Offer]  # Only on the viewer's own turn.
    more: Button | None


def turn(table: Table, subject: object, viewer: Actor) -> TurnView | None:
    """The GM has the screen for this, and gets it only on the sheet of someone in the fight."""
    sheet = subject if isinstance(subject, Character) else None
    if (viewer.is_gm and not (sheet and table.combatant(sheet.pk))) or not (fight := table.fight):
        return None
    current = fight.current(viewer)
    coming = up_next(fight, viewer)
    view = TurnView(
        title=_("{who}’s turn", who=current.sheet.short_name) if current else _("Over to the GM"),
        about=_("Round {n}", n=fight.encounter.round),
        current=face_of(current.sheet) if current else None,
        next=[face_of(each.sheet) for each in coming],
        next_names=_("Next: {who}", who=listing(each.sheet.short_name for each in coming)) if coming else "",
        offers=[],
        more=None,
    )
    is_mine = current and (current.sheet == sheet if viewer.is_gm else current.sheet.is_played_by(viewer))
    return my_turn(view, table, fight, current, viewer) if current and is_mine else view


def my_turn(view: TurnView, table: Table, fight: Fight[Any], combatant: Combatant, viewer: Actor) -> TurnView:
    actions = [] if combatant.is_defeated else table.game.fights.actions(table, fight, combatant, viewer)
    buttons = [*move_button(table, combatant, viewer), *end_turn(fight, viewer)[0].buttons]
    name = combatant.sheet.short_name if len(table.played_by(viewer)) != 1 else ""
    return replace(
        view,
        title=_("Your turn"),
        about=dotted([name, view.about, combatant.zone_name]),
        offers=with_buttons(actions, buttons),
        more=more_button(combatant),
    )


def more_button(combatant: Combatant) -> Button:
    described = _("More for {who}", who=combatant.sheet.short_name)
    return Button(_("More"), args=(combatant.pk,), tray="combatant", style=LINK, described=described)


def up_next(fight: Fight[Any], viewer: Actor) -> list[Combatant]:
    """Those who have yet to act, and then the next round."""
    places = [place for place in fight.order(viewer) if not place.combatant.is_defeated]
    waiting = [place for place in places if not (place.acted or place.current or place.waits)]
    coming = dict.fromkeys(place.combatant for place in (*waiting, *places))
    return list(coming)[:NEXT_SHOWN]


@dataclass(frozen=True)
class ActingView:
    id: str
    who: Heading
    offers: list[Offer]
    more: Button
    stat_block: Any  # The game's own view, for an NPC.


def acting(table: Table, subject: object, viewer: Actor) -> list[ActingView]:
    """For the GM: whoever's turn it is, and then any hidden foe whose turn waits."""
    if not (viewer.is_gm and table.fight):
        return []
    places = [place for place in table.fight.order(viewer) if place.current or place.waits]
    places.sort(key=lambda place: not place.current)
    return [acting_view(table, table.fight, place.combatant, place.nth, viewer) for place in places]


def acting_view(table: Table, fight: Fight[Any], combatant: Combatant, nth: int, viewer: Actor) -> ActingView:
    sheet = combatant.sheet
    actions = [] if combatant.is_defeated else table.game.fights.actions(table, fight, combatant, viewer)
    return ActingView(
        id=f"acting-{combatant.pk}-{nth}",
        who=heading(table, sheet, viewer),
        offers=[*waiting_turn(fight, combatant, nth, viewer), *actions],
        more=more_button(combatant),
        stat_block=table.game.sheets.stat_block(table, sheet, viewer) if sheet.npc else None,
    )
