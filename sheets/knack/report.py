"""An advance's summary: per character, what came of it, and the tests that led there."""

from typing import Any

from rules import clock
from rules.knack import harm, throws
from rules.knack.wounds import Due, Patient, Step
from rules.terms import Term, spell_out, total
from rules.words import _
from sheets.knack.models import Sheet

TESTS = {Step.DEATH_TEST: _("Death test"), Step.HEALING_TEST: _("Healing test")}
MOST_TESTS = 30  # The latest are kept, so a year in bed is still one short card.


class Report:
    """Builds a new list from the stored one, as a logged field must never be changed in place."""

    def __init__(self, stored: list[dict[str, Any]]) -> None:
        self.parts = {part["key"]: part | {"tests": [*part["tests"]], "turns": [*part["turns"]]} for part in stored}

    def stored(self) -> list[dict[str, Any]]:
        return list(self.parts.values())

    def part(self, sheet: Sheet) -> dict[str, Any]:
        blank = {"key": sheet.pk, "who": sheet.short_name, "public": not sheet.npc, "tests": [], "turns": [], "more": 0}
        return self.parts.setdefault(sheet.pk, blank | {"now": ""})

    def test(self, sheet: Sheet, due: Due, by: Sheet, chains: throws.Chains, terms: list[Term], real: bool) -> None:
        part, result = self.part(sheet), throws.pips(chains) + total(terms)
        name = TESTS[due.step]
        working = f"{throws.written(chains)} · {spell_out(terms)}" + (" · " + _("real dice") if real else "")
        if by != sheet:
            name = _("{who} treats", who=by.known_as)
            working = "" if by.npc and not sheet.npc else working
        line = _(
            "{when}. {test}: {total} against {n}", when=clock.moment(due.at), test=name, total=result, n=due.resistance
        )
        part["tests"].append([line, harm.passes(result, due.resistance), working])
        if len(part["tests"]) > MOST_TESTS:
            del part["tests"][0]
            part["more"] += 1

    def turn(self, sheet: Sheet, at: int, text: str) -> None:
        turns = self.part(sheet)["turns"]
        turns.append([at, f"{clock.moment(at)}: {text}"])
        turns.sort()

    def waited(self, sheet: Sheet, at: int) -> None:
        text = _("waits, so no healing test is thrown.")
        if not any(line.endswith(text) for _at, line in self.part(sheet)["turns"]):
            self.turn(sheet, at, text)

    def compare(self, sheet: Sheet, before: Patient, after: Patient) -> None:
        for old, new in zip(before.wounds, after.wounds, strict=True):
            if new.serious and not old.serious:
                self.turn(sheet, old.passes_level_at(harm.SERIOUS_OVER), _("a wound turns Serious."))
            if new.healed_at is not None:
                self.turn(sheet, new.healed_at, _("a level {n} wound heals.", n=new.level))
        if after.dead and after.death_tested_at:
            self.turn(sheet, after.death_tested_at, _("dies."))
        if before != after:
            self.part(sheet)["now"] = standing(after)


def standing(patient: Patient) -> str:
    levels = [str(wound.level) for wound in patient.wounds if wound.healed_at is None]
    if patient.dead:
        return _("dead")
    if not levels:
        return _("up again")
    return _("Wound Level {n}", n=", ".join(levels))
