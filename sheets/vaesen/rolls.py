"""Tests: made at once, set up for help, or asked for by the GM."""

from collections.abc import Sequence
from dataclasses import replace

from campaigns.actor import Actor
from campaigns.audience import GM_ONLY
from campaigns.models import Entry, Undo
from campaigns.record import Change, record
from rules.dice import Dice
from rules.refusal import Refusal
from rules.vaesen import pool
from rules.vaesen.pool import Setup
from rules.vaesen.skills import FEAR, RECOVERY, Test
from rules.words import _
from sheets import prompts
from sheets.models import Helper, Prompt
from sheets.vaesen import opposed
from sheets.vaesen.models import Role, Roll, Sheet
from sheets.vaesen.outcomes import review
from sheets.vaesen.stakes import TEST_PROMPTS, Stakes, packed, unpacked
from sheets.vaesen.throwing import throw_test

PLAIN = Stakes()
MOST_BLIND = 20


def roll_test(actor: Actor, sheet_id: int, setup: Setup, dice: Dice, stakes: Stakes = PLAIN) -> Roll:
    with record(actor, "roll", undo=Undo.GM) as change:
        sheet = change.own(Sheet, sheet_id)
        open_card(change, sheet, setup, stakes)
        return resolve(change, sheet, setup, stakes, dice)


def open_card(change: Change, sheet: Sheet, setup: Setup, stakes: Stakes) -> None:
    if stakes.opposed:
        opposed.open_card(change, sheet, stakes)
    else:
        change.say(
            _("{who} rolled {test}", who=sheet.short_name, test=setup.test.label), sheet.roll_audience(stakes.secret)
        )


def resolve(
    change: Change, sheet: Sheet, setup: Setup, stakes: Stakes, dice: Dice, helpers: Sequence[Helper] = ()
) -> Roll:
    if stakes.opposed:
        return opposed.start(change, sheet, setup, stakes, dice, helpers)
    if setup.test.key in FEAR or setup.test in RECOVERY.values():
        stakes = replace(stakes, role=Role.FEAR if setup.test.key in FEAR else Role.RECOVERY)
    roll = throw_test(change, sheet, setup, stakes, dice, helpers)
    review(change, roll, dice)
    return roll


def propose(actor: Actor, sheet_id: int, setup: Setup, stakes: Stakes) -> Entry:
    with record(actor, "roll", undo=Undo.GM) as change:
        sheet = change.own(Sheet, sheet_id)
        open_card(change, sheet, setup, stakes)
        opposed.propose(change, sheet, setup, stakes)
    return change.entry


def ask_for_help(actor: Actor, sheet_id: int, setup: Setup, stakes: Stakes = PLAIN) -> Prompt:
    with record(actor, "roll", undo=Undo.GM) as change:
        sheet = change.own(Sheet, sheet_id)
        open_card(change, sheet, setup, stakes)
        return prompts.ask_for_help(change, sheet, setup.test.label, packed(setup, stakes))


def ask_for_help_on(actor: Actor, prompt_id: int, setup: Setup) -> Prompt:
    with record(actor, "sought_help") as change:
        prompt = prompts.take_up(change, change.own(Prompt, prompt_id), *TEST_PROMPTS)
        stored, stakes = unpacked(prompt)
        return prompts.seek_help(change, prompt, packed(allowed(stored, setup), stakes))


def give_help(actor: Actor, prompt_id: int, sheet_id: int) -> Helper:
    with record(actor, "helped") as change:
        sheet = change.own(Sheet, sheet_id)
        if sheet.npc or sheet.is_broken:
            raise Refusal(_("{who} is in no state to help.", who=sheet.short_name))
        return prompts.join(change, prompt_id, lambda prompt: Helper(character_id=sheet.pk, name=sheet.short_name))


def request_test(
    actor: Actor, sheet_ids: Sequence[int], test: Test, stakes: Stakes, blind: Dice | None = None
) -> Entry:
    """With `blind` dice it is rolled at once, and only the GM hears of it."""
    with record(actor, "roll", undo=Undo.GM) as change:
        title = _("Fear {n}", n=stakes.needed) if test.key in FEAR else ""
        sheets = prompts.open_request(
            change, Sheet, sheet_ids, test.label, _("Blind {test}", test=test.label) if blind else title
        )
        if stakes.hidden and (stakes.role == Role.ENDURE or test.key in FEAR):
            raise Refusal(_("A failure here has a cost that shows at once, so the difficulty cannot be secret."))
        if blind and len(sheets) > MOST_BLIND:
            raise Refusal(_("Roll blind for up to {most} at a time.", most=MOST_BLIND))
        if blind:
            change.say(change.entry.text, GM_ONLY)
        for sheet in sheets:
            if blind:
                throw_test(
                    change, sheet, Setup(test), replace(stakes, role=Role.PLAIN, hidden=False), blind, blind=True
                )
            else:
                ask(change, sheet, test, stakes, sheets)
    return change.entry


def ask(change: Change, sheet: Sheet, test: Test, stakes: Stakes, present: list[Sheet]) -> None:
    label = test.label
    if test.key in FEAR:
        steady = [other for other in present if other != sheet and not (other.is_broken or other.terrified)]
        stakes, label = replace(stakes, imposed=[*stakes.imposed, *pool.companion_terms(len(steady))]), _("Fear")
    prompts.ask(change, sheet, "request", label, **packed(Setup(test), stakes))


def allowed(stored: Setup, chosen: Setup | None) -> Setup:
    """The test is the one that was asked for, except that Fear can be met with either Logic or Empathy."""
    if chosen and stored.test.key in FEAR and chosen.test.key in FEAR:
        return replace(chosen, helpers=0)
    return replace(chosen, test=stored.test) if chosen else stored


def answer(actor: Actor, prompt_id: int, setup: Setup | None, dice: Dice) -> Roll:
    with record(actor, "answered", undo=Undo.GM) as change:
        prompt, sheet = prompts.answer_test(change, Sheet, prompt_id, *TEST_PROMPTS)
        stored, stakes = unpacked(prompt)
        return resolve(change, sheet, allowed(stored, setup), stakes, dice, prompt.helping)
