"""What the turn order offers now, in any game."""

from typing import Any

from campaigns.actor import Actor
from campaigns.offers import LINK, Button, Offer
from encounters.fight import Fight
from encounters.models import Combatant
from rules.words import _


def end_turn(fight: Fight[Any], viewer: Actor) -> list[Offer]:
    current = fight.current(viewer)
    if not (current and current.sheet.is_played_by(viewer)):
        return []
    return [Offer([Button(_("End my turn"), "finish-turn", sends={"seen": fight.stamp}, style="button ends-turn")])]


def waiting_turn(fight: Fight[Any], combatant: Combatant, nth: int, viewer: Actor) -> list[Offer]:
    """The order has passed a hidden combatant, whose turn the GM now takes or drops."""
    slots = [turn.slot for turn in fight.encounter.waiting_turns]
    if not viewer.is_gm or combatant.is_defeated or (combatant.number, nth) not in slots:
        return []
    args = (combatant.pk, nth)
    buttons = [Button(_("Turn taken"), "take-turn", args), Button(_("Drop this turn"), "drop-turn", args, style=LINK)]
    return [Offer(buttons, _("Its turn waits, unseen by the players."))]
