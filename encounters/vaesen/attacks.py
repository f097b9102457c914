"""An attack, from the swing to the defence. It needs no encounter; in one, it also spends actions."""

from collections.abc import Sequence
from dataclasses import replace

from campaigns.actor import Actor
from campaigns.models import Entry, Undo
from campaigns.offers import require
from campaigns.record import Change, record
from encounters.state import FightState
from encounters.vaesen import offers, targets
from encounters.vaesen.models import Attack, Combatant
from encounters.vaesen.moves import in_fight
from rules.dice import Dice, own_dice
from rules.facts import AnyFact, Fact, Named
from rules.refusal import Refusal
from rules.vaesen import combat
from rules.vaesen.pool import Setup
from rules.vaesen.skills import SKILLS, Test
from rules.words import _, lazy
from sheets import cast, prompts
from sheets.answers import answers
from sheets.contents import RollCard
from sheets.models import Helper
from sheets.vaesen.models import Item, Purpose, Roll, Sheet
from sheets.vaesen.outcomes import review
from sheets.vaesen.questions import Defend, ThrowAttack, ThrowTest
from sheets.vaesen.rolls import Tests
from sheets.vaesen.stakes import Stakes
from sheets.vaesen.throwing import load_roll, rolls_on, throw_test

DEFENCE = Stakes(Purpose.ATTACK, is_reply=True)


class AttackCard(RollCard, tag="card.vaesen.attack"):
    pass


class Attacked(Fact, tag="vaesen.attacked"):
    who: AnyFact
    whom: Named
    wording = lazy("{who} attacks {whom}")


class Defended(Fact, tag="vaesen.defended"):
    who: Named
    wording = lazy("{who} defends")


class TookTheHit(Fact, tag="vaesen.took_the_hit"):
    who: Named
    wording = lazy("{who} takes the hit")


class OutOfRange(Fact, tag="vaesen.out_of_range"):
    wording = lazy("Out of range")


class NoDefenceLeft(Fact, tag="vaesen.no_defence_left"):
    who: Named
    wording = lazy("{who} has no action left to defend with")


class NoSlowActionLeft(Fact, tag="vaesen.no_slow_action_left"):
    who: AnyFact
    wording = lazy("{who} had no slow action left")


class Attacks(Tests):
    """An attack is a test whose weapon decides the skill."""

    question = ThrowAttack

    def open_shared_card(self, change: Change, sheet: Sheet, stakes: Stakes) -> int | None:
        target = cast.load_seen(change, Sheet, stakes.target or 0)
        if target == sheet:
            raise Refusal(_("Pick someone else to go against."))
        change.open_card(AttackCard(), Attacked(sheet.named, target.named), cast.audience_of(sheet, target))
        return target.pk

    def to_store(self, sheet: Sheet, setup: Setup, stakes: Stakes) -> Setup:
        return targets.armed(sheet, targets.weapon_of(sheet, stakes.weapon), setup)

    def chosen(self, sheet: Sheet, waiting: ThrowTest, setup: Setup | None) -> Setup:
        """The weapon stays switched on."""
        kept = {weapon.switch for weapon in sheet.weapons() if weapon.pk == waiting.stakes.weapon}
        setup = super().chosen(sheet, waiting, setup)
        return replace(setup, switches=setup.switches | kept)

    def resolve(
        self, change: Change, sheet: Sheet, setup: Setup, stakes: Stakes, dice: Dice, helpers: Sequence[Helper]
    ) -> Roll:
        weapon = targets.weapon_of(sheet, stakes.weapon)
        roll = throw_test(change, sheet, targets.armed(sheet, weapon, setup), stakes, dice, helpers)
        strike(change, roll, weapon, change.load(Sheet, stakes.target or 0), dice)
        return roll


ATTACKS = Attacks()


def stakes_of(weapon_id: int | None, target_id: int | None) -> Stakes:
    return Stakes(Purpose.ATTACK, target=target_id, weapon=weapon_id)


def attack(actor: Actor, sheet_id: int, weapon_id: int | None, target_id: int, setup: Setup, dice: Dice) -> Roll:
    """Range and spent actions only warn, on the card: the GM decides."""
    return ATTACKS.roll(actor, sheet_id, setup, stakes_of(weapon_id, target_id), dice)


def aim(actor: Actor, roll_id: int, target_id: int, dice: Dice, weapon_id: int | None = None) -> Roll:
    """Keep the dice of a fighting skill that was rolled from the sheet, and make an attack of it."""
    with record(actor, undo=Undo.GM) as change:
        roll = load_roll(change, roll_id)
        target = cast.load_seen(change, Sheet, target_id)
        state: offers.State = FightState(change.campaign, Combatant)
        require(
            offers.offers(state, roll, change.actor), "vaesen:target", otherwise=_("This roll cannot become an attack.")
        )
        attacker = state.combatant(roll.sheet_id)
        assert state.fight
        assert attacker
        if state.combatant(target.pk) not in targets.targets_after_the_roll(state.fight, attacker, change.actor):
            raise Refusal(
                _("These dice have been seen, so they cannot be aimed at {who}. Attack afresh.", who=target.name)
            )
        weapons = targets.weapons_behind(roll)
        weapon = next((each for each in weapons if each and each.pk == weapon_id), weapons[0])
        change.log(Attacked(roll.named, target.named))
        card = change.track(roll.card)
        card.fact = change.entry.fact
        card.content = AttackCard()
        roll.purpose = Purpose.ATTACK
        roll.needed = 1
        strike(change, roll, weapon, target, dice)
    return roll


def strike(change: Change, roll: Roll, weapon: Item | None, target: Sheet, dice: Dice) -> None:
    assert roll.sheet
    _fight, (attacker, defender) = in_fight(change, roll.sheet, target)
    roll.target = target
    damage = targets.damage_of(roll.sheet, weapon, Setup(roll.test, frozenset(roll.switches)))
    change.add(Attack(card=roll.card, sheet=roll.sheet, terms=damage))
    if attacker:
        note_stretches(roll, weapon, attacker, defender)
        attacker.use(slow=1)
    distance = attacker.distance_to(defender) if attacker and defender else 0
    is_shot = weapon is not None and combat.is_shot(weapon.skill, weapon.nearest, distance)
    await_defence(change, roll, target, defender, is_shot, own_dice(dice))
    review(change, roll, dice)


def note_stretches(roll: Roll, weapon: Item | None, attacker: Combatant, defender: Combatant | None) -> None:
    if not roll.veiled and not (defender and defender.sheet.hidden) and not targets.reaches(weapon, attacker, defender):
        roll.remark(OutOfRange())
    if defender and not (defender.sheet.npc or defender.sheet.is_down or defender.fast_left()):
        roll.remark(NoDefenceLeft(defender.sheet.named))
    if not roll.veiled and not attacker.slow_left():
        roll.remark(NoSlowActionLeft(roll.named))


def await_defence(
    change: Change, roll: Roll, target: Sheet, defender: Combatant | None, is_shot: bool, dice: Dice
) -> None:
    """The dice stay covered until a player has said how they defend."""
    if target.is_down or (defender and not defender.fast_left()) or (target.npc and not target.defends):
        return
    if target.npc and not prompts.throws_real_dice(target):
        throw_defence(change, target, Setup(SKILLS["agility"]), dice)
    else:
        roll.covered = True
        prompts.ask(change, target, Defend(ways_to_defend(target, is_shot)), about=roll.sheet_id)


def ways_to_defend(target: Sheet, is_shot: bool) -> list[Test]:
    """Anyone can dodge. A parry takes Close Combat with a weapon and Force without, and does not stop a shot."""
    has_blade = any(weapon.skill == "close_combat" for weapon in target.weapons())
    parry = [] if is_shot else [SKILLS["close_combat" if has_blade else "force"]]
    return [SKILLS["agility"], *parry]


def throw_defence(change: Change, target: Sheet, setup: Setup, dice: Dice) -> None:
    _fight, (defender,) = in_fight(change, target)
    if defender:
        defender.use(fast=1)
    review(change, throw_test(change, target, setup, DEFENCE, dice), dice)


def defend(actor: Actor, prompt_id: int, setup: Setup | None, dice: Dice) -> Entry:
    """With no setup, the target takes the hit."""
    with record(actor, undo=Undo.GM) as change:
        prompt, _question = prompts.answer(change, Sheet, prompt_id, Defend)
        on_offer = answers(FightState(change.campaign, Combatant), prompt, change.actor)
        way = {"test": setup.test.key} if setup else {}
        require(on_offer, "vaesen:defend", sends=way, otherwise=_("That is no way to defend against this now."))
        change.log((Defended if setup else TookTheHit)(prompt.sheet.named))
        swing = rolls_on(change, prompt.card)[0]
        swing.covered = False
        if setup:
            throw_defence(change, prompt.sheet, setup, dice)
        review(change, swing, dice)
    return change.entry
