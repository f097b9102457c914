"""Exact chances, as fractions."""

from fractions import Fraction
from functools import lru_cache
from math import comb

from rules.outcomes import Outcomes

SIX = Fraction(1, 6)
SIX_IN_TWO_THROWS = Fraction(11, 36)


def exactly(dice: int, successes: int, each: Fraction = SIX) -> Fraction:
    return comb(dice, successes) * each**successes * (1 - each) ** (dice - successes)


@lru_cache(maxsize=4096)
def chance(dice: int, needed: int = 1, *, pushed: bool = False) -> Fraction:
    """The chance of at least `needed` sixes; with `pushed`, for a player who will push if they fall short."""
    if needed > dice:
        return Fraction(0)
    each = SIX_IN_TWO_THROWS if pushed else SIX
    return Fraction(1) - sum(exactly(dice, fewer, each) for fewer in range(needed))


@lru_cache(maxsize=1024)
def opposed(mine: int, theirs: int) -> Outcomes:
    """Before anyone pushes."""
    win = sum((exactly(theirs, n) * chance(mine, n + 1) for n in range(theirs + 1)), Fraction(0))
    tie = sum((exactly(theirs, n) * exactly(mine, n) for n in range(min(mine, theirs) + 1)), Fraction(0))
    return Outcomes(win, tie, 1 - win - tie)
