"""Who can be attacked, and with what."""

from dataclasses import replace

from campaigns.actor import Actor
from encounters.fight import Fight
from encounters.vaesen.models import Combatant
from rules.refusal import Refusal
from rules.terms import Term
from rules.vaesen import combat
from rules.vaesen.pool import Setup
from rules.vaesen.skills import TESTS
from rules.words import _
from sheets.vaesen.models import Item, ItemKind, Roll, Sheet


def weapon_of(sheet: Sheet, weapon_id: int | None) -> Item | None:
    weapon = next((item for item in sheet.items_of(ItemKind.WEAPON) if item.pk == weapon_id), None)
    if weapon_id and weapon is None:
        raise Item.DoesNotExist
    if weapon and weapon.dropped:
        raise Refusal(_("{thing} lies on the ground. Pick it up first.", thing=weapon.name))
    if weapon and not weapon.quantity:
        raise Refusal(_("No {thing} is left.", thing=weapon.name))
    return weapon


def armed(sheet: Sheet, weapon: Item | None, setup: Setup) -> Setup:
    """The weapon's skill with the weapon switched on, and no other weapon. Unarmed is Force."""
    others = {item.switch for item in sheet.items_of(ItemKind.WEAPON)}
    switches = setup.switches - others | ({weapon.switch} if weapon else set())
    test = sheet.test_for(TESTS[weapon.skill if weapon else "force"])
    return replace(setup, test=test, switches=switches, attacks=True)


def damage_of(sheet: Sheet, weapon: Item | None, setup: Setup) -> list[Term]:
    return combat.damage_terms(sheet.stats(), setup, Term(weapon.named, weapon.damage) if weapon else combat.UNARMED)


def weapons_behind(roll: Roll) -> list[Item | None]:
    """What a roll from the sheet can have been made with: the weapon that it had, or else any that costs no dice."""
    weapons = [weapon for weapon in (roll.sheet.weapons() if roll.sheet else []) if weapon.skill == roll.test_key]
    if used := [weapon for weapon in weapons if weapon.switch in roll.switches]:
        return [*used]
    fitting = [weapon for weapon in weapons if weapon.bonus >= 0]
    if roll.test_key == "force" or (roll.test_key == "close_combat" and not fitting):
        return [None, *fitting]
    return [*fitting]


def reaches(weapon: Item | None, attacker: Combatant | None, target: Combatant | None) -> bool:
    if not (attacker and target and attacker.encounter.zone_names):
        return True
    return combat.in_range(attacker.distance_to(target), *((weapon.nearest, weapon.farthest) if weapon else (0, 0)))


def targets(fight: Fight[Combatant], attacker: Combatant, viewer: Actor) -> list[Combatant]:
    """Everyone else in the fight: the other side first, and the nearest of those."""
    others = [each for each in fight.seen_by(viewer) if each != attacker and not each.out]
    return sorted(
        others, key=lambda each: (each.sheet.is_down, each.sheet.npc == attacker.sheet.npc, attacker.distance_to(each))
    )


def targets_after_the_roll(fight: Fight[Combatant], attacker: Combatant, viewer: Actor) -> list[Combatant]:
    """A player chooses a defence before the dice are shown, so open dice cannot be aimed at one who still could."""
    everyone = targets(fight, attacker, viewer)
    return [each for each in everyone if each.sheet.npc or each.sheet.is_down or not each.fast_left()]


def would_drop(target: Sheet) -> Item | None:
    """What they would drop: their deadliest weapon, or with none their first piece of gear."""
    gear = [item for item in target.items_of(ItemKind.GEAR) if not item.dropped]
    return max(target.weapons(), key=lambda weapon: weapon.damage, default=next(iter(gear), None))


def is_held(sheet: Sheet) -> bool:
    return bool(sheet.held_by and not (sheet.held_by.removed or sheet.held_by.is_down))
