"""The step that every Knack action shares: dice and terms become a roll on the card."""

from collections.abc import Sequence
from typing import Any

from campaigns.record import Change
from rules.dice import Dice
from rules.knack import modifiers, throws
from rules.knack.modifiers import Setup
from rules.refusal import Refusal
from rules.terms import Term
from rules.words import _
from sheets.knack.models import Roll, Sheet
from sheets.knack.stakes import Stakes, all_terms
from sheets.models import Helper


def throw(change: Change, sheet: Sheet, task: str, terms: list[Term], dice: Dice, **fields: Any) -> Roll:
    roll = Roll(sheet=sheet, who=sheet.known_as, veiled=sheet.npc, task=task, terms=terms, real=dice.real, **fields)
    roll.faces, roll.card = throws.throw(dice), change.save_entry()
    return change.add(roll)


def check_able(sheet: Sheet, setup: Setup | None = None) -> None:
    if sheet.dead:
        raise Refusal(_("{who} is dead.", who=sheet.name))
    if sheet.is_down and not (setup and setup.is_health):
        raise Refusal(_("{who} is incapacitated, and can make no test but Health until healed.", who=sheet.name))


def throw_test(
    change: Change,
    sheet: Sheet,
    setup: Setup,
    stakes: Stakes,
    dice: Dice,
    helpers: Sequence[Helper] = (),
    role: str = "",
) -> Roll:
    check_able(sheet, None if role else setup)
    stats = sheet.stats()
    modifiers.check_trained(stats, setup)
    remember(change, sheet, setup, stakes)
    return throw(
        change,
        sheet,
        setup.title,
        all_terms(sheet, setup, stakes, helpers),
        dice,
        role=role,
        note=stakes.note,
        resistance=stakes.resistance,
        hidden_goal=stakes.hidden,
        weapon=modifiers.weapon(stats, setup) if stakes.combat else None,
        cement_at=modifiers.cementable(stats, setup),
    )


def remember(change: Change, sheet: Sheet, setup: Setup, stakes: Stakes) -> None:
    """Next time, one tap on the skill brings the same ability, knack and equipment."""
    trait = sheet.skill(setup.skill)
    if trait is None or setup.stands_in:
        return
    usual = {"ability": setup.ability, "second": setup.second, "gear": list(setup.gear)}
    if {name: value for name, value in usual.items() if value} != trait.usual:
        change.track(trait).usual = {name: value for name, value in usual.items() if value}
        change.topics.add(sheet.topic)
    if stakes.combat:
        sheet.fights_with = trait.name
