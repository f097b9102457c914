"""A roll before it is made, for pills and the tray."""

from fractions import Fraction
from typing import NamedTuple

from rules.terms import Term
from rules.vaesen import odds, pool
from rules.vaesen.conditions import next_marks
from rules.vaesen.pool import Setup, Stats
from rules.vaesen.skills import Test


class Preview(NamedTuple):
    terms: list[Term]
    dice: int
    chance: Fraction
    pushed: Fraction | None
    barred: bool


def preview(stats: Stats, setup: Setup) -> Preview:
    terms = pool.terms(stats, setup)
    dice = pool.size(terms)
    if pool.is_barred(stats, setup):
        return Preview(terms, dice, Fraction(0), None, barred=True)
    can_push = setup.test.kind and next_marks(stats.marks, setup.test.kind)
    pushed = odds.chance(dice, setup.needed, pushed=True) if can_push else None
    return Preview(terms, dice, odds.chance(dice, setup.needed), pushed, barred=False)


def pill(stats: Stats, test: Test, *switches: int) -> Preview:
    return preview(stats, Setup(test, frozenset(map(str, switches))))
