"""Wounds through time. `live_through` is the one schedule: an advance, its prompts and the forecast all walk it."""

from collections.abc import Callable
from enum import IntEnum
from heapq import heappop, heappush
from typing import NamedTuple, Self

from rules.clock import DAY
from rules.knack.harm import DEADLY_OVER, DEATH_RESISTANCE, SERIOUS_LASTS, SERIOUS_OVER

FIRST_TRY = 10
DAILY_RISE = 2
# How far ahead of the clock play puts a wound's times: a day, and one more while an advance waits for others.
FURTHEST_AHEAD = 2 * DAY


class Wound(NamedTuple):
    key: int
    level: int
    rises_at: int
    try_at: int  # When a healing test is next allowed.
    asks_at: int  # When an advance next offers one; later than `try_at` for a patient who chose to wait.
    healed_at: int | None = None

    @classmethod
    def fresh(cls, level: int, now: int, key: int = 0) -> Self:
        return cls(key, level, now + DAY, now + FIRST_TRY, now + FIRST_TRY)

    @property
    def serious(self) -> bool:
        return self.level > SERIOUS_OVER

    @property
    def serious_until(self) -> int | None:
        return None if self.healed_at is None else self.healed_at + SERIOUS_LASTS

    def as_of(self, now: int) -> Self:
        """With its times where play would have them. Days that it spent on a removed sheet are not played out."""
        earliest = now - DAY
        latest = now + FURTHEST_AHEAD
        if self.healed_at is not None:
            return self
        return self._replace(
            rises_at=min(self.rises_at, latest) if self.rises_at >= earliest else now + DAY,
            try_at=min(self.try_at, latest),
            asks_at=min(self.asks_at, latest) if self.asks_at >= earliest else now,
        )

    def is_open(self, now: int) -> bool:
        return self.healed_at is None or now < self.healed_at

    def weighs(self, now: int) -> bool:
        return self.serious and (self.serious_until is None or now < self.serious_until)

    def passes_level_at(self, level: int) -> int:
        """When it will next rise to more than this level, left unhealed."""
        return self.rises_at + DAY * max(0, (level - self.level) // DAILY_RISE)

    def tested(self, passed: bool | None, now: int) -> Self:
        """None is waiting, which keeps the try."""
        if passed:
            return self._replace(healed_at=now)
        return self._replace(asks_at=now + DAY, try_at=self.try_at if passed is None else now + DAY)


class Patient(NamedTuple):
    wounds: tuple[Wound, ...]
    death_tested_at: int | None = None
    dead: bool = False


class Step(IntEnum):
    """In the order that they happen when they fall on the same minute."""

    RISE = 1
    DEATH_TEST = 2
    HEALING_TEST = 3


class Due(NamedTuple):
    at: int
    step: Step
    wound: Wound

    @property
    def resistance(self) -> int:
        return DEATH_RESISTANCE if self.step == Step.DEATH_TEST else self.wound.level


def next_due(wound: Wound) -> Due:
    return min(Due(wound.rises_at, Step.RISE, wound), Due(wound.asks_at, Step.HEALING_TEST, wound))


def live_through(patient: Patient, until: int, test: Callable[[Due], bool | None]) -> Patient:
    """Take the patient up to `until`, asking `test` how each Death and healing test goes."""
    wounds = {wound.key: wound for wound in patient.wounds}
    queue = sorted(next_due(wound) for wound in patient.wounds if wound.healed_at is None)
    while queue and queue[0].at <= until and not patient.dead:
        due = heappop(queue)
        if due.step == Step.HEALING_TEST:
            wound = due.wound.tested(test(due), due.at)
        else:
            wound = due.wound._replace(level=due.wound.level + DAILY_RISE, rises_at=due.at + DAY)
            patient = face_death(patient, Due(due.at, Step.DEATH_TEST, wound), test)
        wounds[wound.key] = wound
        if wound.healed_at is None:
            heappush(queue, next_due(wound))
    return patient._replace(wounds=tuple(wounds.values()))


def face_death(patient: Patient, due: Due, test: Callable[[Due], bool | None]) -> Patient:
    """A deadly wound that has just risen calls for a Death test, at most once a day."""
    rested = patient.death_tested_at is None or due.at - patient.death_tested_at >= DAY
    if due.wound.level <= DEADLY_OVER or not rested:
        return patient
    return patient._replace(death_tested_at=due.at, dead=test(due) is False)


def at_worst(patient: Patient, until: int) -> tuple[Patient, list[Due]]:
    """The tests that fall due if the patient neither recovers nor dies."""
    dues: list[Due] = []

    def linger(due: Due) -> bool:
        dues.append(due)
        return due.step == Step.DEATH_TEST

    return live_through(patient, until, linger), dues
