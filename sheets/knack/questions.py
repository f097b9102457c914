"""What a Knack card can wait for."""

from typing import ClassVar

from rules.knack.modifiers import Setup
from rules.terms import Term, total
from rules.words import Label, _, lazy
from sheets.knack.models import Sheet
from sheets.knack.stakes import Stakes
from sheets.questions import Question, Reason, WaitingTest


class ThrowTest(WaitingTest, tag="knack.throw_test"):
    setup: Setup  # By token: see `Sheet.by_name`.
    stakes: Stakes

    @property
    def label(self) -> str:
        if self.stakes.combat:
            return _("Combat")
        if self.reason == Reason.REPLY:
            return _("Active test")
        return _("A test")

    def label_for(self, sheet: Sheet) -> str:
        is_against_someone = self.stakes.combat or self.reason == Reason.REPLY
        return self.label if is_against_someone else str(sheet.by_name(self.setup).subject)


class ThrowHealth(Question, tag="knack.throw_health"):
    damage: list[Term]
    real: bool = False  # The exchange was lost on real dice.

    @property
    def label(self) -> str:
        return _("Health against {n}", n=total(self.damage))


class FaceDeath(Question, tag="knack.face_death"):
    @property
    def label(self) -> str:
        return _("Death test")


class PlayDay(Question, tag="knack.play_day"):
    """The Death and healing tests that fall due until this time."""

    until: int
    withdrawal: ClassVar[Label] = lazy("Skip the tests")

    @property
    def label(self) -> str:
        return _("The day’s tests")
