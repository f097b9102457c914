"""Tests: made at once, set up for help, or asked for by the GM."""

from collections.abc import Sequence
from dataclasses import replace

from campaigns.actor import Actor
from campaigns.audience import GM_ONLY
from campaigns.models import Entry, Undo
from campaigns.record import Change, record
from rules.dice import Dice
from rules.facts import AnyFact, Fact
from rules.refusal import Refusal
from rules.vaesen import pool
from rules.vaesen.pool import Setup
from rules.vaesen.skills import FEAR, RECOVERY, Test
from rules.words import _, lazy
from sheets import helping, prompts
from sheets.answers import check_answer
from sheets.lifecycle import TestLifecycle
from sheets.models import Helper, Prompt
from sheets.models.prompt import helper_for
from sheets.questions import Reason
from sheets.vaesen import opposed
from sheets.vaesen.models import Purpose, Roll, Sheet
from sheets.vaesen.outcomes import review
from sheets.vaesen.prompt_offers import help_offers
from sheets.vaesen.questions import ThrowTest
from sheets.vaesen.stakes import Stakes
from sheets.vaesen.throwing import throw_test

MOST_BLIND = 20


class TestName(Fact, tag="vaesen.test"):
    __test__ = False
    test: Test

    def sentence(self) -> str:
        return str(self.test)


class FearOf(Fact, tag="vaesen.fear"):
    value: int
    wording = lazy("Fear {value}")


class Blind(Fact, tag="vaesen.blind"):
    test: Test
    wording = lazy("Blind {test}")


class Tests(TestLifecycle[Sheet, Roll, Setup, Stakes]):
    sheet_model = Sheet
    question: type[ThrowTest] = ThrowTest

    def subject(self, sheet: Sheet, setup: Setup) -> AnyFact:
        return TestName(setup.test)

    def open_shared_card(self, change: Change, sheet: Sheet, stakes: Stakes) -> int | None:
        if stakes.opposed:
            opposed.open_card(change, sheet, stakes)
        return stakes.opponent

    def resolve(
        self, change: Change, sheet: Sheet, setup: Setup, stakes: Stakes, dice: Dice, helpers: Sequence[Helper]
    ) -> Roll:
        if stakes.opposed:
            return opposed.start(change, sheet, setup, stakes, dice, helpers)
        if setup.test.key in FEAR:
            stakes = replace(stakes, purpose=Purpose.FEAR)
        elif setup.test in RECOVERY.values():
            stakes = replace(stakes, purpose=Purpose.RECOVERY)
        roll = throw_test(change, sheet, setup, stakes, dice, helpers)
        review(change, roll, dice)
        return roll

    def chosen(self, sheet: Sheet, waiting: ThrowTest, setup: Setup | None) -> Setup:
        """The test is the one that was asked for, except that Fear can be met with either Logic or Empathy."""
        stored = waiting.setup
        if setup and stored.test.key in FEAR and setup.test.key in FEAR:
            return replace(setup, helpers=stored.helpers)
        return replace(setup, test=stored.test, attacks=stored.attacks) if setup else stored

    def check_answer(self, change: Change, prompt: Prompt) -> None:
        check_answer(change, prompt, self.question.route)


TESTS = Tests()
roll_test = TESTS.roll
ask_for_help = TESTS.ask_for_help
ask_for_help_on = TESTS.ask_for_help_on
answer = TESTS.answer


def give_help(actor: Actor, prompt_id: int, sheet_id: int) -> Helper:
    with record(actor) as change:
        helper = helper_for(change.own(Sheet, sheet_id))
        return helping.join(change, Sheet, prompt_id, helper, help_offers, "vaesen:help")


def request_test(actor: Actor, sheet_ids: Sequence[int], test: Test, stakes: Stakes) -> Entry:
    with record(actor, undo=Undo.GM) as change:
        sheets = prompts.load_asked(change, Sheet, sheet_ids)
        if stakes.hidden and (stakes.purpose == Purpose.ENDURE or test.key in FEAR):
            raise Refusal(_("A failure here has a cost that shows at once, so the difficulty cannot be secret."))
        prompts.open_request(change, sheets, TestName(test), FearOf(stakes.needed) if test.key in FEAR else None)
        for sheet in sheets:
            steady = [other for other in sheets if other != sheet and not (other.is_broken or other.terrified)]
            companions = pool.companion_terms(len(steady)) if test.key in FEAR else []
            own_stakes = replace(stakes, imposed=[*stakes.imposed, *companions], set_by_gm=True)
            prompts.ask(change, sheet, ThrowTest(Reason.REQUEST, Setup(test), own_stakes))
    return change.entry


def roll_blind(actor: Actor, sheet_ids: Sequence[int], test: Test, stakes: Stakes, dice: Dice) -> Entry:
    """Roll for them at once. Only the GM hears of it."""
    with record(actor, undo=Undo.GM) as change:
        sheets = prompts.load_asked(change, Sheet, sheet_ids)
        if len(sheets) > MOST_BLIND:
            raise Refusal(_("Roll blind for up to {most} at a time.", most=MOST_BLIND))
        prompts.open_request(change, sheets, TestName(test), Blind(test), GM_ONLY)
        stakes = replace(stakes, purpose=Purpose.PLAIN, hidden=False, set_by_gm=True)
        for sheet in sheets:
            throw_test(change, sheet, Setup(test), stakes, dice, blind=True)
    return change.entry
