"""The chance that a wound heals before it kills, with one healing test a day."""

from fractions import Fraction
from functools import lru_cache
from itertools import count

from rules.clock import DAY
from rules.knack.odds import chance
from rules.knack.wounds import Patient, Step, Wound, at_worst

NEGLIGIBLE = Fraction(1, 10**12)


def forecast(wound: Wound, now: int, health: int, healing: int) -> tuple[Fraction, ...]:
    """The chance to have recovered within one day, two days and so on. The last is the chance to recover at all."""
    wound = wound.as_of(now)
    next_try = max(0, wound.try_at - now)
    return by_day(Wound(0, wound.level, wound.rises_at - now, next_try, next_try), health, healing)


@lru_cache(maxsize=512)
def by_day(wound: Wound, health: int, healing: int) -> tuple[Fraction, ...]:
    patient = Patient((wound,))
    days = []
    recovered = Fraction(0)
    lingering = Fraction(1)
    heals = Fraction(1)
    for day in count(1):
        patient, dues = at_worst(patient, day * DAY - 1)
        for due in dues:
            if due.step == Step.DEATH_TEST:
                lingering *= chance(health, due.resistance)
            else:
                heals = chance(healing, due.resistance)
                recovered = recovered + lingering * heals
                lingering = lingering * (1 - heals)
        days.append(recovered)
        # Five days add ten levels, which cuts a chance under 1/7 to less than a fifth of itself. So all later tries
        # together are worth under seven times this one, and the sum ends even for a patient who cannot die.
        if lingering * min(Fraction(1), 7 * heals) < NEGLIGIBLE:
            break
    return tuple(days)


def fresh_forecast(level: int, health: int, healing: int) -> tuple[Fraction, ...]:
    return forecast(Wound.fresh(level, 0), 0, health, healing)
