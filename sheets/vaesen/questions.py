"""What a Vaesen card can wait for."""

from typing import ClassVar

from rules.vaesen.conditions import Kind
from rules.vaesen.pool import Setup
from rules.vaesen.skills import FEAR, Test
from rules.words import _
from sheets.prompts import Proposal
from sheets.questions import Question, Reason, WaitingTest
from sheets.vaesen.stakes import Stakes


class ThrowTest(WaitingTest, tag="vaesen.throw_test"):
    setup: Setup
    stakes: Stakes
    route: ClassVar[str] = "vaesen:answer"

    @property
    def label(self) -> str:
        if self.reason == Reason.APPROVAL:
            return _("Approve a goal and roll")
        return _("Fear") if self.setup.test.key in FEAR else str(self.setup.test)


class ThrowAttack(ThrowTest, tag="vaesen.throw_attack"):
    """An attack that waits for help."""

    route: ClassVar[str] = "vaesen:answer-attack"


class ApproveGoal(Proposal, tag="vaesen.approve_goal"):
    """The proposer's test, which is not thrown until each side has approved the other's goal."""

    setup: Setup
    stakes: Stakes

    @property
    def label(self) -> str:
        return _("Approve a goal")


class PushOrAccept(Question, tag="vaesen.push_or_accept"):
    @property
    def label(self) -> str:
        return _("Push or accept")


class ThrowInjury(Question, tag="vaesen.throw_injury"):
    harm: Kind
    treated: bool = False  # First aid came before the d66.

    @property
    def label(self) -> str:
        return _("Critical injury")


class Defend(Question, tag="vaesen.defend"):
    ways: list[Test]  # The dodge is first.

    @property
    def label(self) -> str:
        return _("Dodge or parry")


class DealDamage(Question, tag="vaesen.deal_damage"):
    @property
    def label(self) -> str:
        return _("Deal the damage")
