"""An advance's summary: per character, what came of it, and the tests that led there."""

from msgspec import structs

from rules import clock
from rules.facts import AnyFact, Fact, Named
from rules.knack import harm, throws
from rules.knack.house import Rules
from rules.knack.wounds import Due, Patient, Step
from rules.terms import Term, spell_out, total
from rules.words import _, dotted, lazy
from sheets.knack.models import Sheet
from sheets.knack.models.cards import Happening, PatientReport, ReportedTest

TESTS = {Step.DEATH_TEST: lazy("Death test"), Step.HEALING_TEST: lazy("Healing test")}
MOST_TESTS = 30  # The latest are kept, so a year in bed is still one short card.


class Timed(Fact):
    """Something that happened at a time on the clock. Its `wording` has a blank for `when`."""

    at: int

    def sentence(self) -> str:
        return self.wording.format(when=clock.moment(self.at), **structs.asdict(self))


class Waited(Timed, tag="knack.waited"):
    wording = lazy("{when}: waits, so no healing test is thrown")


class TurnedSerious(Timed, tag="knack.turned_serious"):
    wording = lazy("{when}: a wound turns Serious")


class WoundHealed(Timed, tag="knack.wound_healed"):
    level: int
    wording = lazy("{when}: a level {level} wound heals")


class Died(Timed, tag="knack.died"):
    wording = lazy("{when}: dies")


class PenaltyEnded(Timed, tag="knack.penalty_ended"):
    wording = lazy("{when}: a Serious Wound’s penalty ends")


class TestsSkipped(Timed, tag="knack.tests_skipped"):
    wording = lazy("{when}: the GM skips the tests")


class DayTest(Fact, tag="knack.day_test"):
    at: int
    step: Step
    healer: Named | None
    total: int
    resistance: int

    def sentence(self) -> str:
        test = _("{who} treats", who=self.healer) if self.healer else TESTS[self.step]
        when = clock.moment(self.at)
        return _("{when}. {test}: {total} against {n}", when=when, test=test, total=self.total, n=self.resistance)


class Working(Fact, tag="knack.working"):
    chains: list[list[int]]
    terms: list[Term]
    real: bool

    def sentence(self) -> str:
        return dotted([throws.written(self.chains), spell_out(self.terms), _("real dice") if self.real else ""])


class Standing(Fact, tag="knack.standing"):
    levels: list[int]
    dead: bool

    def sentence(self) -> str:
        if self.dead:
            return _("dead")
        return _("Wound Level {n}", n=", ".join(map(str, self.levels))) if self.levels else _("up again")


class Report:
    """Builds a new list from the stored one, as a logged field must never be changed in place."""

    def __init__(self, stored: list[PatientReport], rules: Rules) -> None:
        self.rules = rules
        self.parts = {part.who.id: structs.replace(part) for part in stored}

    def stored(self) -> list[PatientReport]:
        return list(self.parts.values())

    def part(self, sheet: Sheet) -> PatientReport:
        return self.parts.setdefault(sheet.pk, PatientReport(sheet.named, public=not sheet.npc))

    def test(self, sheet: Sheet, due: Due, by: Sheet, chains: throws.Chains, terms: list[Term], real: bool) -> None:
        part = self.part(sheet)
        result = throws.pips(chains) + total(terms)
        fact = DayTest(due.at, due.step, None if by == sheet else by.named, result, due.resistance)
        working: AnyFact | None = None if by.npc and not sheet.npc else Working(chains, terms, real)
        passed = harm.passes(result, due.resistance, self.rules.ties_pass)
        tests = [*part.tests, ReportedTest(fact, passed, working)]
        part.earlier_tests += len(tests[:-MOST_TESTS])
        part.tests = tests[-MOST_TESTS:]

    def note(self, sheet: Sheet, fact: Timed) -> None:
        part = self.part(sheet)
        part.happenings = sorted([*part.happenings, Happening(fact.at, fact)], key=lambda happening: happening.at)

    def waited(self, sheet: Sheet, at: int) -> None:
        if not any(isinstance(happening.fact, Waited) for happening in self.part(sheet).happenings):
            self.note(sheet, Waited(at))

    def compare(self, sheet: Sheet, before: Patient, after: Patient) -> None:
        for old, new in zip(before.wounds, after.wounds, strict=True):
            turns_at = old.passes_level_at(self.rules.serious_over, self.rules)
            if turns_at is not None and new.is_serious(self.rules) and not old.is_serious(self.rules):
                self.note(sheet, TurnedSerious(turns_at))
            if new.healed_at is not None:
                self.note(sheet, WoundHealed(new.healed_at, new.level))
        if after.dead and after.death_tested_at is not None:
            self.note(sheet, Died(after.death_tested_at))
        if before != after:
            levels = [wound.level for wound in after.wounds if wound.healed_at is None]
            self.part(sheet).standing = Standing(levels, after.dead)
