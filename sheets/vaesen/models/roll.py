from fractions import Fraction

from django.db import models

from campaigns.fields import number
from campaigns.record import Change
from rules.vaesen import conditions, throws
from rules.vaesen.pool import MOST_NEEDED
from rules.vaesen.skills import TESTS, Test
from rules.words import _
from sheets import models as sheets
from sheets.vaesen.models.sheet import Sheet


class Roll(sheets.Roll):
    sheet = models.ForeignKey(Sheet, models.RESTRICT)
    test_key = models.CharField(max_length=20)
    needed = number(_("successes needed"), 1, MOST_NEEDED, 1)
    pushed = models.BooleanField(default=False)
    barred = models.BooleanField(default=False, help_text="Rolled while too Broken to succeed.")

    def __str__(self) -> str:
        return f"{self.who} · {self.test.label}"

    @property
    def test(self) -> Test:
        return TESTS[self.test_key]

    @property
    def throw(self) -> throws.Throw:
        return throws.Throw(tuple(self.faces), self.pushed)

    @throw.setter
    def throw(self, throw: throws.Throw) -> None:
        self.faces, self.pushed = list(throw.faces), throw.pushed

    @property
    def successes(self) -> int:
        return 0 if self.barred else self.throw.sixes

    @property
    def passed(self) -> bool:
        return self.successes >= self.needed

    def why_no_push(self) -> str:
        if self.pushed:
            return _("This roll has already been pushed.")
        if self.sheet.latest_roll != self.pk:
            return _("Too late to push: {who} has rolled again since.", who=self.who)
        if self.barred or not self.push_prices():
            return _("This roll cannot be pushed.")
        return ""

    def push_prices(self) -> list[str]:
        if not (self.test.kind and self.throw.misses):
            return []
        return conditions.next_marks(self.sheet.marks, self.test.kind)

    def push_chance(self) -> Fraction:
        return throws.push_chance(self.throw, self.needed - self.successes)

    def become_latest(self, change: Change) -> None:
        change.touched.add(self.sheet.latest_card_id)
        self.sheet.latest_roll, self.sheet.latest_card_id = self.pk, self.card_id

    def after_undo(self, change: Change) -> None:
        """Voiding a stray roll brings back the offer to push the one before."""
        if latest := Roll.objects.filter(sheet_id=self.sheet_id, removed=False).order_by("pk").last():
            latest.sheet = change.track(latest.sheet)
            latest.become_latest(change)
