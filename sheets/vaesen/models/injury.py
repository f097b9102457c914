"""What harm leaves behind: a person's critical injuries, and the list that a vaesen is worn down through."""

from typing import Any

from django.db import models

from campaigns.fields import number, prose
from rules.facts import Fact
from rules.notation import D66
from rules.refusal import Refusal
from rules.vaesen.pool import Boost
from rules.words import _, lazy, ngettext, signed
from sheets.models import Belonging
from sheets.models.belonging import MOST_BELONGINGS
from sheets.vaesen.models.item import Boosting

HARMS = {"physical": lazy("Physical"), "mental": lazy("Mental")}
UNITS = {"": lazy("No deadline"), "rounds": lazy("Rounds"), "days": lazy("Days"), "other": lazy("When the GM calls it")}
IN_THE_TABLE = ("name", "harm", "bonus", "skills", "fear", "deadline", "unit", "d66", "note")
ON_A_SHEET = ("treated", "used", "kept")


class Deadline(Fact, tag="vaesen.deadline"):
    left: int
    unit: str

    def sentence(self) -> str:
        if self.unit == "other":
            return _("must be treated in time")
        if self.left <= 0:
            return _("its deadline has passed")
        if self.unit == "days":
            return ngettext("treat within {n} day", "treat within {n} days", self.left)
        return ngettext("treat within {n} round", "treat within {n} rounds", self.left)


class InjuryTable(Fact, tag="vaesen.injury_table"):
    harm: str

    def sentence(self) -> str:
        return _("Physical injuries") if self.harm == "physical" else _("Mental injuries")


class Injury(Boosting):
    """A critical injury, with its defect or insight. Those in the library are the group's d66 table."""

    EDITABLE = frozenset({*IN_THE_TABLE, *ON_A_SHEET})
    WEAR = frozenset({*ON_A_SHEET, "elapsed"})
    kind = "injury"
    kind_label = lazy("Critical injury")
    can_be_handed = False

    harm = models.CharField(lazy("kind of injury"), max_length=10, choices=HARMS, default="physical")
    d66 = number(lazy("d66 result in the group’s table"), 0, 66)
    deadline = number(lazy("must be treated within"), 0, 99)
    unit = models.CharField(lazy("counted in"), max_length=10, choices=UNITS, blank=True)
    elapsed = number(lazy("time gone"), 0, 99)
    treated = models.BooleanField(lazy("treated"), default=False)
    used = models.BooleanField(lazy("has come up this game night"), default=False)
    kept = models.BooleanField(lazy("insight kept for good"), default=False)

    class Meta:
        verbose_name_plural = "injuries"

    @property
    def fields(self) -> tuple[str, ...]:
        return (*IN_THE_TABLE, *ON_A_SHEET) if self.sheet_id else IN_THE_TABLE

    @property
    def switch(self) -> str:
        return f"injury-{self.pk}"

    @property
    def is_insight(self) -> bool:
        return self.bonus + self.fear > 0

    @property
    def counts_down(self) -> bool:
        return not self.treated and self.elapsed < self.deadline

    def urgency(self) -> Deadline | None:
        return Deadline(self.deadline - self.elapsed, self.unit) if self.unit and not self.treated else None

    def after_edit(self, field: str, before: Any) -> None:
        if field == "d66":
            self.after_read()

    def after_read(self) -> None:
        if self.d66 not in (0, *D66):
            raise Refusal(_("A d66 is two dice, so each digit runs from 1 to 6."))

    def boost(self) -> Boost | None:
        return None if self.used else self.boost_on(frozenset(self.skills))

    def effects(self) -> list[str]:
        use = _("has come up tonight") if self.used else _("once a game night")
        parts = [
            HARMS[self.harm],
            *self.dice_effects(),
            use if self.bonus or self.fear else "",
            _("treated") if self.treated else self.urgency(),
            self.note,
        ]
        return [str(part) for part in parts if part]


class VaesenCondition(Belonging):
    """One row of a vaesen's own list of Conditions. They are marked in order."""

    fields = ("name", "bonus", "note")
    EDITABLE = frozenset(fields)
    kind = "row"
    kind_label = lazy("Vaesen’s Condition")
    can_be_handed = False
    is_shelved_kind = False

    sheet = models.ForeignKey("vaesen.Sheet", models.RESTRICT, null=True)
    bonus = number(lazy("dice"), -10, 10)
    note = prose(lazy("what it does"), 2000)
    position = models.PositiveIntegerField(default=MOST_BELONGINGS, editable=False, help_text="A new one is last.")

    class Meta:
        verbose_name = "vaesen’s Condition"

    def effects(self) -> list[str]:
        return [part for part in (signed(self.bonus), self.note) if part]
