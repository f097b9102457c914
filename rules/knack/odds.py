"""Exact chances in closed form, so explosions need no cap.

A die is ten times its number of explosions plus a last face from 1 to 9, and the two parts are independent.
"""

from collections import Counter
from fractions import Fraction
from functools import lru_cache
from itertools import product

from rules.knack.house import Rules, Side
from rules.outcomes import Outcomes

Q = Fraction(1, 10)
FACES = range(1, 10)
LAST_FACES = Counter(a + b for a, b in product(FACES, repeat=2))
LAST_FACES_LEAD = Counter(a + b - c - d for a, b, c, d in product(FACES, repeat=4))


def explosions(least: int) -> Fraction:
    """The chance that two dice explode at least this often between them."""
    return Q**least * (1 + (1 - Q) * least) if least > 0 else Fraction(1)


def more_explosions(least: int) -> Fraction:
    """The chance that my two dice explode at least this much more often than yours."""
    if least < 0:
        return 1 - more_explosions(1 - least)
    # A lead of exactly d has the chance (1-Q)^4 Q^d (a + d b); this is the sum of that from `least` up.
    a = (1 + Q**2) / (1 - Q**2) ** 3
    b = 1 / (1 - Q**2) ** 2
    return (1 - Q) ** 4 * Q**least * ((a + least * b) / (1 - Q) + b * Q / (1 - Q) ** 2)


@lru_cache(maxsize=4096)
def dice_over(number: int) -> Fraction:
    return Fraction(sum(ways * explosions((number - last) // 10 + 1) for last, ways in LAST_FACES.items()), 9**2)


def chance(modifier: int, resistance: int, rules: Rules) -> Fraction:
    return dice_over(resistance - modifier - (1 if rules.ties_pass else 0))


def win_chance(lead: int) -> Fraction:
    return Fraction(
        sum(ways * more_explosions((-lead - last) // 10 + 1) for last, ways in LAST_FACES_LEAD.items()), 9**4
    )


@lru_cache(maxsize=1024)
def active(lead: int, side: Side, rules: Rules) -> Outcomes:
    """Both sides throw, and the modifiers of this one exceed the other's by `lead`."""
    wins_ties = rules.tie_winner == side
    loses_ties = rules.tie_winner not in (side, Side.NOBODY)
    win = win_chance(lead + 1 if wins_ties else lead)
    lose = win_chance(1 - lead if loses_ties else -lead)
    return Outcomes(win, 1 - win - lose, lose)
