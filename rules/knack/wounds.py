"""Wounds through time. `live_through` is the one schedule: an advance, its prompts and the forecast all walk it."""

from collections.abc import Callable
from enum import IntEnum
from heapq import heappop, heappush
from typing import NamedTuple, Self

from rules.clock import DAY
from rules.knack.house import LONGEST_WAIT, USUAL, Rules

HIGHEST_LEVEL = 200_000
# How far ahead of the clock play puts a wound's times: the wait, and one more day while an advance waits for others.
FURTHEST_RISE = 2 * DAY
FURTHEST_TRY = (LONGEST_WAIT + 1) * DAY


class Wound(NamedTuple):
    key: int
    level: int
    rises_at: int
    try_at: int  # When a healing test is next allowed.
    asks_at: int  # When an advance next offers one; later than `try_at` for a patient who chose to wait.
    healed_at: int | None = None
    # As the rules stood when it healed, so that a later change never makes it weigh anew.
    serious_over: int = USUAL.serious_over
    serious_days: int = USUAL.serious_days

    @classmethod
    def fresh(cls, level: int, now: int, rules: Rules, key: int = 0) -> Self:
        return cls(key, level, now + DAY, now + rules.first_try, now + rules.first_try)

    def is_serious(self, rules: Rules) -> bool:
        return self.level > (rules.serious_over if self.healed_at is None else self.serious_over)

    def serious_until(self, rules: Rules) -> int | None:
        return None if self.healed_at is None else self.healed_at + DAY * min(self.serious_days, rules.serious_days)

    def as_of(self, now: int) -> Self:
        """With its times where play would have them. Days that it spent on a removed sheet are not played out."""
        earliest = now - DAY
        if self.healed_at is not None:
            return self
        return self._replace(
            rises_at=min(self.rises_at, now + FURTHEST_RISE) if self.rises_at >= earliest else now + DAY,
            try_at=min(self.try_at, now + FURTHEST_TRY),
            asks_at=min(self.asks_at, now + FURTHEST_TRY) if self.asks_at >= earliest else now,
        )

    def is_open(self, now: int) -> bool:
        return self.healed_at is None or now < self.healed_at

    def weighs(self, now: int, rules: Rules) -> bool:
        until = self.serious_until(rules)
        return self.is_serious(rules) and (until is None or now < until)

    def passes_level_at(self, level: int, rules: Rules) -> int | None:
        """The next of its days on which it is over this level, left unhealed. None is never."""
        if self.level > level:
            return self.rises_at
        return self.rises_at + DAY * ((level - self.level) // rules.daily_rise) if rules.daily_rise else None

    def risen(self, rules: Rules) -> Self:
        return self._replace(level=min(self.level + rules.daily_rise, HIGHEST_LEVEL), rises_at=self.rises_at + DAY)

    def tested(self, passed: bool | None, now: int, rules: Rules) -> Self:
        """None is waiting, which keeps the try."""
        if passed is None:
            return self._replace(asks_at=now + DAY)
        if passed:
            return self._replace(healed_at=now, serious_over=rules.serious_over, serious_days=rules.serious_days)
        retry = now + rules.retry_days * DAY
        return self._replace(try_at=retry, asks_at=retry)


class Patient(NamedTuple):
    wounds: tuple[Wound, ...]
    death_tested_at: int | None = None
    dead: bool = False
    scars: tuple[Wound, ...] = ()  # Healed wounds that may still weigh.


class Step(IntEnum):
    """In the order that they happen when they fall on the same minute."""

    RISE = 1
    DEATH_TEST = 2
    HEALING_TEST = 3


class Due(NamedTuple):
    at: int
    step: Step
    wound: Wound
    resistance: int
    serious_wounds: int  # That count against healing oneself.


def next_step(wound: Wound) -> tuple[int, Step, Wound]:
    return min((wound.rises_at, Step.RISE, wound), (wound.asks_at, Step.HEALING_TEST, wound))


def hindrances(wounds: list[Wound], now: int, rules: Rules) -> int:
    """How many Serious Wounds count against healing oneself."""
    return sum(wound.weighs(now, rules) for wound in wounds) if rules.hinders_recovery else 0


def healing_test(wound: Wound, at: int, all_wounds: list[Wound], rules: Rules) -> Due:
    return Due(at, Step.HEALING_TEST, wound, wound.level, hindrances(all_wounds, at, rules))


def live_through(patient: Patient, until: int, test: Callable[[Due], bool | None], rules: Rules) -> Patient:
    """Take the patient up to `until`, asking `test` how each Death and healing test goes."""
    wounds = {wound.key: wound for wound in patient.wounds}
    queue = sorted(next_step(wound) for wound in patient.wounds if wound.healed_at is None)
    while queue and queue[0][0] <= until and not patient.dead:
        at, step, wound = heappop(queue)
        if step == Step.HEALING_TEST:
            due = healing_test(wound, at, [*wounds.values(), *patient.scars], rules)
            wound = wound.tested(test(due), at, rules)
        else:
            wound = wound.risen(rules)
            patient = face_death(patient, Due(at, Step.DEATH_TEST, wound, rules.death_resistance, 0), test, rules)
        wounds[wound.key] = wound
        if wound.healed_at is None:
            heappush(queue, next_step(wound))
    return patient._replace(wounds=tuple(wounds.values()))


def face_death(patient: Patient, due: Due, test: Callable[[Due], bool | None], rules: Rules) -> Patient:
    """A deadly wound that has just risen calls for a Death test, at most once a day."""
    rested = patient.death_tested_at is None or due.at - patient.death_tested_at >= DAY
    if due.wound.level <= rules.deadly_over or not rested:
        return patient
    return patient._replace(death_tested_at=due.at, dead=test(due) is False)


def at_worst(patient: Patient, until: int, rules: Rules) -> tuple[Patient, list[Due]]:
    """The tests that fall due if the patient neither recovers nor dies."""
    dues: list[Due] = []

    def linger(due: Due) -> bool:
        dues.append(due)
        return due.step == Step.DEATH_TEST

    return live_through(patient, until, linger, rules), dues
