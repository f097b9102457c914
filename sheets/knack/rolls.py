"""Tests: made at once, set up for assistants, or asked for by the GM."""

from collections.abc import Sequence
from dataclasses import replace

from campaigns.actor import Actor
from campaigns.models import Entry, Undo
from campaigns.record import Change, record
from rules.dice import Dice
from rules.facts import AnyFact, Plain
from rules.knack import modifiers
from rules.knack.modifiers import Setup
from sheets import helping, prompts
from sheets.answers import check_answer
from sheets.knack import contests, healing
from sheets.knack.models import Roll, Sheet
from sheets.knack.prompt_offers import help_offers, why_stuck
from sheets.knack.questions import ThrowTest
from sheets.knack.stakes import Stakes, with_stakes
from sheets.knack.throwing import check_able, throw_test
from sheets.lifecycle import TestLifecycle
from sheets.models import Helper, Prompt
from sheets.models.prompt import helper_for
from sheets.questions import Reason
from sheets.state import SheetState


class Tests(TestLifecycle[Sheet, Roll, Setup, Stakes]):
    sheet_model = Sheet
    question = ThrowTest

    def subject(self, sheet: Sheet, setup: Setup) -> AnyFact:
        return setup.subject

    def open_shared_card(self, change: Change, sheet: Sheet, stakes: Stakes) -> int | None:
        if stakes.opponent:
            contests.open_card(change, sheet, stakes)
            return stakes.opponent
        if stakes.wound:
            _wound, patient = healing.load_wound(change, stakes.wound)
            healing.open_card(change, sheet, patient, stakes.secret)
            return patient.pk
        return None

    def resolve(
        self, change: Change, sheet: Sheet, setup: Setup, stakes: Stakes, dice: Dice, helpers: Sequence[Helper]
    ) -> Roll:
        if stakes.is_reply:
            return contests.defend(change, sheet, setup, stakes, dice, helpers)
        if stakes.opponent:
            return contests.challenge(change, sheet, setup, stakes, dice, helpers)
        if stakes.wound:
            return healing.treat(change, sheet, setup, stakes, dice, helpers)
        return throw_test(change, sheet, setup, stakes, dice, helpers)

    def to_store(self, sheet: Sheet, setup: Setup, stakes: Stakes) -> Setup:
        check_able(sheet)
        modifiers.check_trained(sheet.stats(), setup)
        return sheet.by_token(setup)

    def chosen(self, sheet: Sheet, waiting: ThrowTest, setup: Setup | None) -> Setup:
        """Any other choice of skill is allowed."""
        return with_stakes(setup or sheet.by_name(waiting.setup), waiting.stakes)

    def check_answer(self, change: Change, prompt: Prompt) -> None:
        assert isinstance(prompt.question, ThrowTest)
        check_answer(
            change, prompt, "knack:answer", why_stuck(SheetState(change.campaign, Sheet), prompt, prompt.question)
        )


TESTS = Tests()
roll_test = TESTS.roll
ask_for_help = TESTS.ask_for_help
ask_for_help_on = TESTS.ask_for_help_on
answer = TESTS.answer


def assist(actor: Actor, prompt_id: int, sheet_id: int, stand_in: int | None = None) -> Helper:
    with record(actor) as change:
        helper = helper_for(change.own(Sheet, sheet_id), stand_in)
        return helping.join(change, Sheet, prompt_id, helper, help_offers, "knack:assist")


def add_assistant(actor: Actor, prompt_id: int, name: str, rating: int) -> Helper:
    """Add an assistant who has no sheet."""
    with record(actor) as change:
        change.actor.require_gm()
        helper = Helper(name=name, rating=rating)
        return helping.join(change, Sheet, prompt_id, helper, help_offers, "knack:add-assistant")


def request_test(actor: Actor, sheet_ids: Sequence[int], skill: str, stakes: Stakes) -> Entry:
    with record(actor, undo=Undo.GM) as change:
        sheets = prompts.load_asked(change, Sheet, sheet_ids)
        prompts.open_request(change, sheets, Plain(skill))
        for sheet in sheets:
            setup = sheet.usual(skill)
            check_able(sheet, setup)
            prompts.ask(
                change, sheet, ThrowTest(Reason.REQUEST, sheet.by_token(setup), replace(stakes, set_by_gm=True))
            )
    return change.entry
