from enum import StrEnum
from typing import NamedTuple

import msgspec
from django.db import models

from campaigns.fields import typed
from campaigns.record import Change
from campaigns.undo import blocked_by, history_of
from rules.facts import AnyFact, Named
from rules.knack import harm, sources, throws
from rules.terms import Term, total
from rules.words import _, lazy
from sheets import models as sheets
from sheets.knack.models.sheet import Sheet
from sheets.knack.models.wound import Wound


class Purpose(StrEnum):
    PLAIN = ""
    CONTEST = "contest"  # An active test, or an exchange of combat.
    HEALTH = "health"  # Against damage.
    DEATH = "death"
    HEALING = "healing"


UNNAMED = {Purpose.HEALTH: lazy("Health"), Purpose.DEATH: lazy("Death test"), Purpose.HEALING: lazy("Healing")}


class Roll(sheets.Roll):
    """`faces` is one chain per die."""

    sheet = models.ForeignKey(Sheet, models.RESTRICT)
    task = models.CharField(max_length=80, blank=True, help_text="The name of what was tested, if it has one.")
    resistance = models.IntegerField(null=True)
    ties_pass = models.BooleanField(default=False, help_text="The house rule, as it stood at the throw.")
    weapon: Term | None = typed(Term | None, null=True)
    cement_at = models.IntegerField(null=True, help_text="The rating at which the task can still become a skill.")

    def __str__(self) -> str:
        return f"{self.named} · {self.subject}"

    @property
    def subject(self) -> str:
        return self.task or str(UNNAMED.get(Purpose(self.purpose), _("Untrained")))

    @property
    def modifier(self) -> int:
        return total(self.terms)

    @property
    def total(self) -> int:
        return throws.pips(self.faces) + self.modifier

    @property
    def passed(self) -> bool | None:
        return None if self.resistance is None else harm.passes(self.total, self.resistance, self.ties_pass)

    @property
    def finds_clues(self) -> bool:
        """Any skill may. A test with no resistance is for the GM to judge."""
        return self.purpose == Purpose.PLAIN and self.passed is not False and not self.veiled

    @property
    def clue_skill(self) -> str:
        return self.task

    @property
    def stand_in_penalty(self) -> int | None:
        return next((term.value for term in self.terms if isinstance(term.source, sources.StandingIn)), None)

    def weapon_term(self) -> Term | None:
        """Its weapon, for a card that everyone reads. So an NPC's goes unnamed."""
        return Term(sources.Weapon(), self.weapon.value) if self.weapon and self.veiled else self.weapon


class Happening(NamedTuple):
    at: int
    fact: AnyFact


class ReportedTest(NamedTuple):
    fact: AnyFact
    passed: bool
    working: AnyFact | None


class PatientReport(msgspec.Struct):
    """What an advance did to one character."""

    who: Named
    public: bool
    standing: AnyFact | None = None
    happenings: list[Happening] = []
    tests: list[ReportedTest] = []
    earlier_tests: int = 0  # How many are no longer listed.


class Advance(sheets.CardRow):
    """The clock on its way to `until`. It has paused for as long as its card has prompts."""

    until = models.PositiveIntegerField()
    day_ends = models.PositiveIntegerField(help_text="The end of the stretch that is being played.")
    throw_all = models.BooleanField(default=False)
    waiting = models.JSONField(default=list, help_text="The sheets whose players have answered Wait.")
    report: list[PatientReport] = typed(list[PatientReport], default=list)

    def __str__(self) -> str:
        return str(self.card)

    def on_undo(self, change: Change) -> None:
        """The clock cannot go back to before something that has happened since."""
        super().on_undo(change)
        now = max(change.campaign.clock, 0 if self.removed else self.day_ends)
        for field in ("taken_at", "healed_at"):
            if wound := Wound.objects.of(change.actor).filter(**{f"{field}__gt": now}).first():
                logged = "removed" if field == "taken_at" else field
                raise blocked_by(change.actor, history_of("knack.wound", wound.pk, logged).first())
