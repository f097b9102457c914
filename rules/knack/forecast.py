"""The chance that a wound heals before it kills, when every healing test is taken."""

from collections.abc import Iterator
from fractions import Fraction
from functools import lru_cache
from itertools import count, islice
from typing import NamedTuple

from rules.clock import DAY
from rules.knack.house import Rules
from rules.knack.odds import chance
from rules.knack.wounds import Patient, Step, Wound, at_worst

NEGLIGIBLE = Fraction(1, 10**12)
HOPELESS = 300  # Dice pass this once in 1e28 throws. Anything harder counts as this, to keep the fractions short.
DAYS_SHOWN = 10  # On a chart. The first healing test falls within them.


class Case(NamedTuple):
    """A wound whose times count from now. With no `healer`, the patient's Health is tested."""

    wound: Wound
    health: int
    healer: int | None
    scars: tuple[Wound, ...] = ()


class Day(NamedTuple):
    recovered: Fraction
    lingering: Fraction  # Alive, and still down.
    at_best: Fraction  # The chance of the latest healing test, with no Serious penalty.


def forecast(patient: Patient, now: int, health: int, healer: int | None, rules: Rules) -> tuple[Fraction, ...]:
    """The chance to have recovered within one day, two days and so on. The last is the chance to recover at all.

    It is for the patient's first wound, alone.
    """
    wound = patient.wounds[0].as_of(now)
    next_try = max(0, wound.try_at - now)
    scars = [scar for scar in patient.scars if rules.hinders_recovery and healer is None and scar.weighs(now, rules)]
    from_now = tuple(scar._replace(healed_at=(scar.healed_at or 0) - now) for scar in scars)
    return by_day(
        Case(Wound(0, wound.level, wound.rises_at - now, next_try, next_try), health, healer, from_now), rules
    )


def fresh_forecast(level: int, health: int, healer: int | None, rules: Rules) -> tuple[Fraction, ...]:
    return forecast(Patient((Wound.fresh(level, 0, rules),)), 0, health, healer, rules)


@lru_cache(maxsize=512)
def by_day(case: Case, rules: Rules) -> tuple[Fraction, ...]:
    return while_worsening(case, rules) if rules.daily_rise else at_one_level(case, rules)


def passing(modifier: int, resistance: int, rules: Rules) -> Fraction:
    return chance(modifier, min(resistance, modifier + HOPELESS), rules)


def days(case: Case, rules: Rules) -> Iterator[Day]:
    patient = Patient((case.wound,), scars=case.scars)
    modifier = case.health if case.healer is None else case.healer
    penalty = rules.serious_penalty if case.healer is None else 0
    recovered = Fraction(0)
    lingering = Fraction(1)
    at_best = Fraction(1)
    for day in count(1):
        patient, dues = at_worst(patient, day * DAY - 1, rules)
        for due in dues:
            if due.step == Step.DEATH_TEST:
                lingering *= passing(case.health, due.resistance, rules)
            else:
                heals = passing(modifier + penalty * due.serious_wounds, due.resistance, rules)
                at_best = passing(modifier, due.resistance, rules)
                recovered += lingering * heals
                lingering *= 1 - heals
        yield Day(recovered, lingering, at_best)


def while_worsening(case: Case, rules: Rules) -> tuple[Fraction, ...]:
    found = []
    for day in days(case, rules):
        found.append(day.recovered)
        # Ten levels cut a chance under 1/7 to less than a fifth of itself, and ten tries add ten levels at least. So
        # all later tries together are worth under 13 times this one, and the sum ends even if the patient cannot die.
        if day.lingering * min(Fraction(1), 13 * day.at_best) < NEGLIGIBLE:
            break
    return tuple(found)


def at_one_level(case: Case, rules: Rules) -> tuple[Fraction, ...]:
    """Once the scars have faded, every wait between two tests is like the last. The rest is a geometric series."""
    fading = max((scar.serious_until(rules) or 0 for scar in case.scars), default=0) // DAY
    settled = list(islice(days(case, rules), max(DAYS_SHOWN, fading + 1) + rules.retry_days))
    before = settled[-1 - rules.retry_days]
    after = settled[-1]
    gone = before.lingering - after.lingering
    still_to_recover = before.lingering * (after.recovered - before.recovered) / gone if gone else 0
    return (*(day.recovered for day in settled[:DAYS_SHOWN]), before.recovered + still_to_recover)
