"""An attack, from the swing to the harm. It needs no encounter; in one, it also spends actions."""

from dataclasses import replace

from campaigns.actor import Actor
from campaigns.models import Entry, Undo
from campaigns.record import Change, record
from encounters.vaesen.models import Attack, Combatant
from encounters.vaesen.moves import in_fight
from rules.dice import Dice, own_dice
from rules.refusal import Refusal
from rules.terms import Term
from rules.vaesen import combat, throws
from rules.vaesen.conditions import Kind
from rules.vaesen.pool import Setup
from rules.vaesen.skills import ARMOUR, SKILLS, TESTS, Test
from rules.words import _
from sheets import cast, prompts
from sheets.vaesen import harm
from sheets.vaesen.models import Item, ItemKind, Role, Roll, Sheet
from sheets.vaesen.outcomes import await_choice, review
from sheets.vaesen.stakes import Stakes, packed
from sheets.vaesen.throwing import load_roll, rolls_on, throw_test

DEFENCE = Stakes(Role.DEFENCE)


def weapon_of(sheet: Sheet, weapon_id: int | None) -> Item | None:
    weapon = next((item for item in sheet.items_of(ItemKind.WEAPON) if item.pk == weapon_id), None)
    if weapon_id and weapon is None:
        raise Item.DoesNotExist
    if weapon and weapon.dropped:
        raise Refusal(_("{thing} lies on the ground. Pick it up first.", thing=weapon.name))
    return weapon


def armed(sheet: Sheet, weapon: Item | None, setup: Setup) -> Setup:
    """The weapon's skill with the weapon switched on, and no other weapon. Unarmed is Force."""
    others = {str(item.pk) for item in sheet.items_of(ItemKind.WEAPON)}
    switches = setup.switches - others | ({str(weapon.pk)} if weapon else set())
    return replace(
        setup, test=sheet.test_for(TESTS[weapon.skill if weapon else "force"]), switches=switches, attacks=True
    )


def damage_of(sheet: Sheet, weapon: Item | None, setup: Setup) -> list[Term]:
    return combat.damage_terms(sheet.stats(), setup, Term(weapon.name, weapon.damage) if weapon else combat.UNARMED)


def reaches(weapon: Item | None, attacker: Combatant | None, target: Combatant | None) -> bool:
    if not (attacker and target and attacker.encounter.zone_names):
        return True
    return combat.in_range(attacker.distance_to(target), *((weapon.nearest, weapon.farthest) if weapon else (0, 0)))


def attack(actor: Actor, sheet_id: int, weapon_id: int | None, target_id: int, setup: Setup, dice: Dice) -> Roll:
    """Range and spent actions only warn, on the card: the GM decides."""
    with record(actor, "attack", undo=Undo.GM) as change:
        sheet, target = change.own(Sheet, sheet_id), cast.load_seen(change, Sheet, target_id)
        weapon = weapon_of(sheet, weapon_id)
        setup = armed(sheet, weapon, setup)
        damage = damage_of(sheet, weapon, setup)
        change.say(_("{who} attacks {whom}", who=sheet.known_as, whom=target.known_as), cast.audience_of(sheet, target))
        roll = throw_test(change, sheet, setup, Stakes(Role.ATTACK), dice)
        strike(change, roll, weapon, damage, target, dice)
    return roll


def could_be_an_attack(roll: Roll) -> bool:
    """A fighting skill that has just been rolled straight from the sheet."""
    if not roll.sheet or roll.sheet.latest_roll != roll.pk or roll.sheet.mentally_broken:
        return False
    alone = roll.card.public and "title" not in roll.card.data and not roll.closed
    return alone and roll.role == Role.PLAIN and roll.test_key in combat.ATTACKING and roll.passed


def aim(actor: Actor, roll_id: int, target_id: int, dice: Dice) -> Roll:
    """Keep such a roll's dice, and make an attack of it."""
    with record(actor, "aimed", undo=Undo.GM) as change:
        roll, target = load_roll(change, roll_id), cast.load_seen(change, Sheet, target_id)
        if not (roll.sheet and could_be_an_attack(roll)):
            raise Refusal(_("This roll cannot become an attack."))
        weapon = weapon_behind(roll, roll.sheet)
        used = frozenset(str(item.pk) for item in roll.sheet.items if item.name in dict(roll.terms))
        change.say(_("{who} attacks {whom}", who=roll.who, whom=target.known_as))
        card = change.track(roll.card)
        card.event, card.text, roll.role, roll.needed = "attack", change.entry.text, Role.ATTACK, 1
        strike(change, roll, weapon, damage_of(roll.sheet, weapon, Setup(roll.test, used)), target, dice)
    return roll


def weapon_behind(roll: Roll, sheet: Sheet) -> Item | None:
    """The one whose dice it had, or else any for that skill that would have cost it none."""
    weapons = [weapon for weapon in sheet.weapons() if weapon.skill == roll.test_key]
    fitting = [each for each in weapons if each.name in dict(roll.terms)] or [
        each for each in weapons if each.bonus >= 0
    ]
    if not fitting and roll.test_key == "ranged_combat":
        raise Refusal(_("{who} has nothing to shoot with. Add it under Gear.", who=roll.who))
    return next(iter(fitting), None)


def strike(change: Change, roll: Roll, weapon: Item | None, damage: list[Term], target: Sheet, dice: Dice) -> None:
    assert roll.sheet
    if roll.sheet == target:
        raise Refusal(_("Pick someone else to go against."))
    _fight, (attacker, defender) = in_fight(change, roll.sheet, target)
    change.add(Attack(card=roll.card, sheet=roll.sheet, target=target, terms=damage))
    if attacker:
        note_stretches(roll, weapon, attacker, defender)
        attacker.use(slow=1)
    await_defence(change, roll, target, defender, own_dice(dice))
    review(change, roll, dice)


def note_stretches(roll: Roll, weapon: Item | None, attacker: Combatant, defender: Combatant | None) -> None:
    if not roll.veiled and not (defender and defender.sheet.hidden) and not reaches(weapon, attacker, defender):
        roll.remark(_("Out of range."))
    if defender and not (defender.sheet.npc or defender.sheet.is_down or defender.fast_left()):
        roll.remark(_("{who} has no action left to defend with.", who=defender.sheet.short_name))
    if not roll.veiled and not attacker.slow_left():
        roll.remark(_("{who} had no slow action left.", who=roll.who))


def await_defence(change: Change, roll: Roll, target: Sheet, defender: Combatant | None, dice: Dice) -> None:
    """The dice stay covered until a player has said how they defend."""
    if target.is_down or (defender and not defender.fast_left()) or (target.npc and not target.defends):
        return
    if target.npc and not prompts.throws_real_dice(target):
        throw_defence(change, target, Setup(SKILLS["agility"]), dice)
    else:
        roll.covered = True
        ways = [each.key for each in ways_to_defend(target, roll)]
        prompts.ask(
            change, target, "defend", _("Dodge or parry"), ways=ways, **packed(Setup(SKILLS["agility"]), DEFENCE)
        )


def ways_to_defend(target: Sheet, roll: Roll) -> list[Test]:
    """Anyone can dodge. A parry takes Close Combat with a weapon and Force without, and does not stop a shot."""
    has_blade = any(weapon.skill == "close_combat" for weapon in target.weapons())
    parry = [] if roll.test_key == "ranged_combat" else [SKILLS["close_combat" if has_blade else "force"]]
    return [SKILLS["agility"], *parry]


def throw_defence(change: Change, target: Sheet, setup: Setup, dice: Dice) -> None:
    _fight, (defender,) = in_fight(change, target)
    if defender:
        if not defender.fast_left():
            raise Refusal(_("{who} has no fast action left, and takes the hit.", who=target.short_name))
        defender.use(fast=1)
    review(change, throw_test(change, target, setup, DEFENCE, dice), dice)


def defend(actor: Actor, prompt_id: int, setup: Setup | None, dice: Dice) -> Entry:
    """With no setup, the target takes the hit."""
    with record(actor, "defended", undo=Undo.GM) as change:
        prompt = prompts.answer(change, prompt_id, "defend")
        target = change.load(Sheet, prompt.character_id)
        if setup and setup.test.key not in prompt.data["ways"]:
            raise Refusal(_("That is no way to defend against this."))
        change.say(_("{who} defends", who=target.known_as) if setup else _("{who} takes the hit", who=target.known_as))
        swing = rolls_on(change, prompt.card)[0]
        swing.covered = False
        if setup:
            throw_defence(change, target, setup, dice)
        review(change, swing, dice)
    return change.entry


def load_hit(change: Change, attack_id: int) -> tuple[Attack, list[Roll]]:
    attack = change.own_on_card(Attack, attack_id)
    attack.sheet, attack.target = change.load(Sheet, attack.sheet_id), change.load(Sheet, attack.target_id)
    rolls = rolls_on(change, attack.card)
    if attack.dealt:
        raise Refusal(_("This damage has been dealt."))
    if rolls[0].covered or not rolls[0].passed:
        raise Refusal(_("This attack has not hit."))
    return attack, rolls


def deal(actor: Actor, attack_id: int, dice: Dice) -> Entry:
    with record(actor, "dealt", undo=Undo.GM) as change:
        attack, rolls = load_hit(change, attack_id)
        attack.dealt = True
        for roll in rolls:
            roll.closed = True
        await_choice(change, rolls[0], False, "deal")
        damage = attack.damage if attack.mental else through_armour(change, attack, dice)
        change.say(_("{who} dealt the damage", who=rolls[0].who))
        if damage:
            harm.inflict(change, attack.target, Kind.MENTAL if attack.mental else Kind.PHYSICAL, damage)
        else:
            rolls[0].remark(_("No harm gets through."))
    return change.entry


def through_armour(change: Change, attack: Attack, dice: Dice) -> int:
    worn = [item for item in attack.target.items_of(ItemKind.ARMOUR) if item.worn and item.protection]
    best = max(worn, key=lambda item: item.protection, default=None)
    if best is None:
        return attack.damage
    roll = Roll(
        card=attack.card, sheet=attack.target, who=attack.target.known_as, veiled=attack.target.npc, closed=True
    )
    roll.role, roll.test_key, roll.terms = Role.ARMOUR, ARMOUR.key, [Term(best.name, best.protection)]
    roll.throw = throws.throw(best.protection, dice)
    return combat.after_armour(attack.damage, change.add(roll).successes)
