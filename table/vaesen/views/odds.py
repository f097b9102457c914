"""Vaesen's public odds. No house rule bears on a pool of a given size."""

from fractions import Fraction
from typing import NamedTuple

from rules import words
from rules.vaesen.house import Rules
from rules.vaesen.odds import chance
from table.vaesen.forms import OddsForm
from table.views.public import Odds


class PoolOdds(NamedTuple):
    chance: Fraction
    pushed: Fraction
    nearby: list[tuple[str, tuple[Fraction, Fraction]]]  # A dozen pools around this one.


def chances(dice: int, needed: int) -> tuple[Fraction, Fraction]:
    return chance(dice, needed), chance(dice, needed, pushed=True)


def pool_odds(rules: Rules, dice: int, needed: int) -> PoolOdds:
    first = max(1, dice - 9)
    nearby = [(words.dice(count), chances(count, needed)) for count in range(first, first + 12)]
    return PoolOdds(*chances(dice, needed), nearby)


POOL = Odds(
    "vaesen/odds.html",
    OddsForm,
    pool_odds,
    lambda found: {"chance": float(found.chance), "pushed": float(found.pushed)},
    Rules,
)
