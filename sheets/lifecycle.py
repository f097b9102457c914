"""The life of a test, in any game: it is thrown at once, or it waits for help or for an answer and is thrown then."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from msgspec import structs

from campaigns.actor import Actor
from campaigns.models import Undo
from campaigns.record import Change, record
from rules.dice import Dice
from rules.facts import AnyFact, Fact, Named
from rules.refusal import Refusal
from rules.words import _, lazy
from sheets import prompts
from sheets.contents import SingleTest
from sheets.models import Character, Helper, Prompt, Roll
from sheets.questions import Reason, WaitingTest


class Rolled(Fact, tag="rolled"):
    who: Named
    test: AnyFact
    wording = lazy("{who} rolled {test}")


class SetUp(Fact, tag="set_up"):
    who: Named
    test: AnyFact
    wording = lazy("{who} set up {test}")


class Answered(Fact, tag="answered"):
    who: Named
    wording = lazy("{who} rolled")


class Against(Fact, tag="against"):
    who: Named
    whom: AnyFact
    wording = lazy("{who} against {whom}")


class SoughtHelp(Fact, tag="sought_help"):
    who: Named
    wording = lazy("{who} asked for help")


class TestLifecycle[S: Character, R: Roll, Setup, Stakes](ABC):
    """Each game fills in the abstract steps."""

    __test__ = False

    sheet_model: type[S]
    question: type[WaitingTest]

    @abstractmethod
    def subject(self, sheet: S, setup: Setup) -> AnyFact:
        """What the log calls the test."""

    @abstractmethod
    def open_shared_card(self, change: Change, sheet: S, stakes: Stakes) -> int | None:
        """Start the card, if the test involves someone else, and return their id if they have one."""

    @abstractmethod
    def resolve(
        self, change: Change, sheet: S, setup: Setup, stakes: Stakes, dice: Dice, helpers: Sequence[Helper]
    ) -> R:
        """Throw the dice, and do what follows from them."""

    @abstractmethod
    def chosen(self, sheet: S, waiting: Any, setup: Setup | None) -> Setup:
        """The setup with which a waiting test is thrown: as it was stored, with what may be changed of it."""

    @abstractmethod
    def check_answer(self, change: Change, prompt: Prompt) -> None:
        """Refuse, unless the prompt offers to be thrown."""

    def to_store(self, sheet: S, setup: Setup, stakes: Stakes) -> Setup:
        """The setup as a prompt keeps it. Refuse one that could never be thrown."""
        return setup

    def open_card(
        self, change: Change, sheet: S, setup: Setup, stakes: Any, verb: type[Rolled | SetUp] = Rolled
    ) -> int | None:
        other_id = self.open_shared_card(change, sheet, stakes)
        if change.entry.content is None:
            fact = verb(sheet.named, self.subject(sheet, setup))
            change.open_card(SingleTest(), fact, sheet.roll_audience(stakes.secret))
        return other_id

    def roll(self, actor: Actor, sheet_id: int, setup: Setup, stakes: Stakes, dice: Dice) -> R:
        with record(actor, undo=Undo.GM) as change:
            sheet = change.own(self.sheet_model, sheet_id)
            self.open_card(change, sheet, setup, stakes)
            return self.resolve(change, sheet, setup, as_set_by(change.actor, stakes), dice, ())

    def ask_for_help(self, actor: Actor, sheet_id: int, setup: Setup, stakes: Any) -> Prompt:
        with record(actor, undo=Undo.GM) as change:
            sheet = change.own(self.sheet_model, sheet_id)
            if stakes.secret:
                raise Refusal(_("Asking for help shows the roll to the table. Switch Secret off first."))
            question = self.question(Reason.OWN, self.to_store(sheet, setup, stakes), as_set_by(change.actor, stakes))
            other_id = self.open_card(change, sheet, setup, stakes, SetUp)
            return prompts.ask(change, sheet, question, about=other_id, seeks_help=True)

    def ask_for_help_on(self, actor: Actor, prompt_id: int, setup: Setup) -> Prompt:
        """Keep a waiting test waiting, as it is now set up, and let friends join it."""
        with record(actor) as change:
            prompt = change.own(Prompt, prompt_id)
            waiting = prompts.take_up(change, self.sheet_model, prompt, self.question)
            self.check_answer(change, prompt)
            stored = self.to_store(prompt.sheet, self.chosen(prompt.sheet, waiting, setup), waiting.stakes)
            prompt.question = structs.replace(waiting, setup=stored)
            prompt.seeks_help = True
            change.log(SoughtHelp(prompt.sheet.named))
        return prompt

    def answer(self, actor: Actor, prompt_id: int, setup: Setup | None, dice: Dice) -> R:
        """Throw a waiting test. The stakes stay as they were set."""
        with record(actor, undo=Undo.GM) as change:
            prompt, waiting = prompts.answer(change, self.sheet_model, prompt_id, self.question)
            self.check_answer(change, prompt)
            setup = self.chosen(prompt.sheet, waiting, setup)
            change.log(Answered(prompt.sheet.named))
            return self.resolve(change, prompt.sheet, setup, waiting.stakes, dice, prompt.helping)


def as_set_by(actor: Actor, stakes: Any) -> Any:
    """Note whether it is the GM who sets these stakes. Nobody else can hide them."""
    return replace(stakes, set_by_gm=actor.is_gm, hidden=stakes.hidden and actor.is_gm)
