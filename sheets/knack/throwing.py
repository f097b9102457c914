"""The steps that every Knack action shares: dice and terms become a roll on the card."""

from collections.abc import Sequence
from typing import Any

from campaigns.record import Change
from rules.dice import Dice
from rules.knack import modifiers, throws
from rules.knack.modifiers import Setup
from rules.refusal import Refusal
from rules.terms import Term
from rules.words import _
from sheets.knack.models import Purpose, Roll, Sheet
from sheets.knack.stakes import Stakes, all_terms, with_stakes
from sheets.models import Helper


def throw(change: Change, sheet: Sheet, terms: list[Term], dice: Dice, **fields: Any) -> Roll:
    """Any roll but a plain one has its consequence at once, and is then past amending."""
    roll = Roll(card=change.save_entry(), terms=terms, faces=throws.throw(dice), real=dice.real, **fields)
    roll.set_roller(sheet)
    roll.ties_pass = sheet.rules.ties_pass
    roll.closed = roll.purpose != Purpose.PLAIN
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
    purpose: Purpose = Purpose.PLAIN,
) -> Roll:
    setup = with_stakes(setup, stakes)
    check_able(sheet, None if purpose else setup)
    stats = sheet.stats()
    modifiers.check_trained(stats, setup)
    remember(change, sheet, setup, stakes)
    roll = throw(
        change,
        sheet,
        all_terms(sheet, setup, stakes, helpers),
        dice,
        task=setup.title,
        purpose=purpose,
        is_reply=stakes.is_reply,
        note=stakes.note,
        resistance=stakes.resistance,
        hidden_goal=stakes.hidden,
        goal_by_gm=stakes.set_by_gm and stakes.resistance is not None,
        weapon=modifiers.weapon(stats, setup) if stakes.combat else None,
        cement_at=modifiers.cementable(stats, setup),
    )
    if roll.cement_at is not None:
        roll.become_latest(change)
    return roll


def remember(change: Change, sheet: Sheet, setup: Setup, stakes: Stakes) -> None:
    """Next time, one tap on the skill brings the same ability, knack and equipment."""
    trait = sheet.skill(setup.skill)
    if trait is None or setup.stands_in:
        return
    stored = sheet.by_token(setup)
    picks = {"ability": stored.ability, "second": stored.second, "gear": stored.gear}
    usual = {name: value for name, value in picks.items() if value}
    if usual != trait.usual:
        change.track(trait).usual = usual
        change.topics.add(sheet.topic)
    if stakes.combat and sheet.fights_with != trait.token:
        sheet.fights_with = trait.token
        change.topics.add(sheet.topic)
