"""What Agility's extra successes do in a fight."""

from campaigns.actor import Actor
from campaigns.models import Entry, Undo
from campaigns.offers import require
from campaigns.record import Change, record
from encounters.fight import Fight
from encounters.state import FightState
from encounters.vaesen import offers
from encounters.vaesen.models import Combatant
from encounters.vaesen.moves import SwappedInitiative, in_fight, put_in, swap_cards
from rules.facts import AnyFact, Fact, Named
from rules.refusal import Refusal
from rules.vaesen import combat
from rules.vaesen.conditions import Kind
from rules.words import _, lazy
from sheets.vaesen import harm
from sheets.vaesen.models import Roll, Sheet
from sheets.vaesen.throwing import load_roll, rolls_on


class Rattled(Fact, tag="vaesen.rattled"):
    who: Named
    whom: Named
    wording = lazy("{who} rattles {whom}")


class SlippedAway(Fact, tag="vaesen.slipped_away"):
    who: Named
    zone: str
    wording = lazy("{who} slips away to {zone}")


class Lured(Fact, tag="vaesen.lured"):
    who: Named
    whom: Named
    wording = lazy("{who} lures {whom} into place")


class ActedWhileEvading(Fact, tag="vaesen.acted_while_evading"):
    who: Named
    whom: Named
    wording = lazy("{who} acts while evading {whom}")


def footwork(actor: Actor, roll_id: int, effect: str, enemy_id: int, zone: str = "") -> Entry:
    with record(actor, undo=Undo.GM) as change:
        roll = load_roll(change, roll_id)
        enemy_sheet = checked_enemy(change, roll, effect, enemy_id)
        assert roll.sheet
        fight, (mover, enemy) = in_fight(change, roll.sheet, enemy_sheet)
        assert fight
        assert mover
        assert enemy
        roll.spent += 1
        for each in rolls_on(change, roll.card) if roll.is_defence else [roll]:
            each.closed = True
        roll.tell(change, outmanoeuvre(change, fight, mover, enemy, effect, zone))
    return change.entry


def checked_enemy(change: Change, roll: Roll, effect: str, enemy_id: int) -> Sheet:
    state: offers.State = FightState(change.campaign, Combatant)
    refusal = _("This roll’s extra successes cannot buy that.")
    require(offers.offers(state, roll, change.actor), "vaesen:footwork", otherwise=refusal)
    mover = state.combatant(roll.sheet_id)
    assert mover
    if effect not in offers.footwork_effects(state, mover):
        raise Refusal(_("That can be chosen once per turn.") if effect == combat.STRESS else refusal)
    for enemy in offers.enemies_to_outmanoeuvre(state, roll, change.actor):
        if roll.is_defence or enemy.character_id == enemy_id:
            return change.load(Sheet, enemy.character_id)
    raise Refusal(_("Pick an enemy in the fight whom everyone can see."))


def outmanoeuvre(
    change: Change, fight: Fight[Combatant], mover: Combatant, enemy: Combatant, effect: str, zone: str
) -> AnyFact:
    who = mover.sheet.named
    whom = enemy.sheet.named
    if effect == combat.SWAP:
        swap_cards(fight, mover, enemy)
        return SwappedInitiative(who, whom)
    if effect == combat.STRESS:
        mover.stressed_in = fight.stamp
        harm.inflict(change, enemy.sheet, Kind.MENTAL, 1)
        return Rattled(who, whom)
    if effect == combat.WITHDRAW:
        withdraw(fight, mover, enemy, zone)
        return SlippedAway(who, zone)
    return Lured(who, whom) if effect == combat.PLACE else ActedWhileEvading(who, whom)


def withdraw(fight: Fight[Combatant], mover: Combatant, enemy: Combatant, zone: str) -> None:
    if zone not in mover.neighbouring_zones():
        raise Refusal(_("That zone is not next to theirs."))
    before = mover.distance_to(enemy)
    put_in(fight, [mover], zone)
    if mover.distance_to(enemy) <= before and not enemy.sheet.hidden:  # A refusal would tell where they are.
        raise Refusal(_("That zone is no farther from {whom}.", whom=enemy.sheet.named))
