"""What a hit does: the effects that its extra successes buy, and its damage."""

from campaigns.actor import Actor
from campaigns.models import Entry, Undo
from campaigns.offers import require
from campaigns.record import Change, record
from encounters.state import FightState
from encounters.vaesen import offers, targets
from encounters.vaesen.models import Attack, Combatant
from encounters.vaesen.moves import SwappedInitiative, in_fight, put_in, swap_cards
from rules import zones
from rules.dice import Dice
from rules.facts import AnyFact, Fact, Named
from rules.refusal import Refusal
from rules.terms import Term
from rules.vaesen import combat, throws
from rules.vaesen.conditions import Kind
from rules.vaesen.skills import ARMOUR
from rules.words import _, lazy
from sheets.vaesen import harm
from sheets.vaesen.models import ItemKind, Purpose, Roll, Sheet
from sheets.vaesen.outcomes import await_damage
from sheets.vaesen.stakes import Stakes
from sheets.vaesen.throwing import new_roll, rolls_on

# These change the fight at once. The others only change the damage, which is worked out when it is dealt.
IMMEDIATE = (combat.SWAP, combat.DRIVE, combat.DISARM, combat.GRAPPLE)


class Bought(Fact, tag="vaesen.bought"):
    who: AnyFact
    effect: str

    def sentence(self) -> str:
        return _("{who} chose: {effect}", who=self.who, effect=combat.EFFECTS[self.effect])


class Grappled(Fact, tag="vaesen.grappled"):
    whom: Named
    wording = lazy("{whom} is grappled")


class Driven(Fact, tag="vaesen.driven"):
    whom: Named
    zone: str = ""

    def sentence(self) -> str:
        if self.zone:
            return _("{whom} is driven to {zone}", whom=self.whom, zone=self.zone)
        return _("{whom} is driven back", whom=self.whom)


class Disarmed(Fact, tag="vaesen.disarmed"):
    whom: Named
    thing: Named | None  # None for an NPC's, which players are not told.

    def sentence(self) -> str:
        return _("{whom} drops {thing}", whom=self.whom, thing=self.thing or _("what they held"))


class Dealt(Fact, tag="vaesen.dealt"):
    who: AnyFact
    wording = lazy("{who} dealt the damage")


class NoHarm(Fact, tag="vaesen.no_harm"):
    wording = lazy("No harm gets through")


def load_hit(change: Change, attack_id: int, action: str, *args: object) -> tuple[Attack, list[Roll]]:
    attack = change.own_on_card(Attack, attack_id)
    rolls = rolls_on(change, attack.card)
    swing = rolls[0]
    hit_offers = offers.offers(FightState(change.campaign, Combatant), swing, change.actor)
    require(hit_offers, action, *args, otherwise=why_not(swing, action))
    swing.target = change.load(Sheet, swing.target_id or 0)
    return attack, rolls


def why_not(swing: Roll, action: str) -> str:
    if swing.used:
        return _("This damage has been dealt.")
    if swing.covered or not swing.passed:
        return _("This attack has not hit.")
    if action != "vaesen:effect":
        return ""
    return (
        _("This roll’s extra successes cannot buy that.")
        if swing.extras
        else _("There is no extra success left to spend.")
    )


def buy(actor: Actor, attack_id: int, effect: str, zone: str = "") -> Entry:
    """Spend an extra success. While the defender can still push, it takes effect only when the damage is dealt."""
    with record(actor) as change:
        attack, (swing, *defences) = load_hit(change, attack_id, "vaesen:effect", attack_id, effect)
        swing.spent += 1
        swing.closed = True
        attack.bought = [*attack.bought, effect]
        change.log(Bought(swing.named, effect))
        if effect == combat.DRIVE:
            attack.zone = position_next_to(change, swing, zone)
        if effect in IMMEDIATE and any(not defence.why_no_push() for defence in defences):
            attack.pending = [*attack.pending, effect]
        elif effect in IMMEDIATE:
            for defence in defences:
                defence.closed = True
            carry_out(change, attack, swing, effect)
    return change.entry


def position_next_to(change: Change, swing: Roll, zone: str) -> int | None:
    assert swing.target
    _fight, (combatant,) = in_fight(change, swing.target)
    if not (zone and combatant):
        return None
    if zone not in combatant.neighbouring_zones():
        raise Refusal(_("That zone is not next to theirs."))
    return zones.slots(combatant.encounter.zones).index(zone)


def carry_out(change: Change, attack: Attack, swing: Roll, effect: str) -> None:
    """Apply an effect, if it still can be, and say so on the card."""
    assert swing.sheet
    assert swing.target
    target = swing.target
    fight, (attacker, defender) = in_fight(change, swing.sheet, target)
    if effect == combat.SWAP and fight and attacker and defender:
        swap_cards(fight, attacker, defender)
        swing.remark(SwappedInitiative(swing.sheet.named, target.named))
    elif effect == combat.DRIVE and fight and defender and attack.zone is not None and fight.encounter.zone_names:
        put_in(fight, [defender], zones.name_at(fight.encounter.zones, attack.zone))
        swing.remark(Driven(target.named, defender.zone_name))
    elif effect == combat.DRIVE:
        swing.remark(Driven(target.named))
    elif effect == combat.DISARM and (item := targets.would_drop(target)):
        change.track(item).dropped = True
        swing.remark(Disarmed(target.named, None if target.npc else item.named))
    elif effect == combat.GRAPPLE:
        target.held_by = swing.sheet
        swing.remark(Grappled(target.named))


def deal(actor: Actor, attack_id: int, dice: Dice) -> Entry:
    with record(actor, undo=Undo.GM) as change:
        attack, rolls = load_hit(change, attack_id, "vaesen:deal")
        swing = rolls[0]
        assert swing.target
        change.log(Dealt(swing.named))
        for effect in attack.pending:
            if effect in attack.paid_for(swing):
                carry_out(change, attack, swing, effect)
        attack.pending = []
        swing.used = True
        for roll in rolls:
            roll.closed = True
        await_damage(change, swing)
        kind = Kind.MENTAL if attack.is_mental(swing) else Kind.PHYSICAL
        stopped = armour_sixes(change, swing.target, dice) if kind == Kind.PHYSICAL else 0
        if damage := combat.after_armour(attack.damage(swing), stopped):
            harm.inflict(change, swing.target, kind, damage)
        else:
            swing.remark(NoHarm())
    return change.entry


def armour_sixes(change: Change, target: Sheet, dice: Dice) -> int:
    """Throw for the best armour that the target wears."""
    worn = [item for item in target.items_of(ItemKind.ARMOUR) if item.worn and item.protection]
    best = max(worn, key=lambda item: item.protection, default=None)
    if best is None:
        return 0
    roll = new_roll(change, Stakes(Purpose.ARMOUR))
    roll.set_roller(target)
    roll.test_key = ARMOUR.key
    roll.terms = [Term(best.named, best.protection)]
    roll.throw = throws.throw(best.protection, dice)
    roll.closed = True
    return change.add(roll).successes
