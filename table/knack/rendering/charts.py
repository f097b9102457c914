"""The rows of the charts on Knack's odds pages. Each row has a label, and a chance for each version of the rules."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import accumulate
from math import ceil
from typing import Any

from rules.knack.duel import Spread
from rules.words import _

MOST_BANDS = 8
BAND = 5  # Levels in one band, unless that would take too many.
TAIL = 0.005  # The chance that is left to the band at either end.


def side_by_side(versions: Iterable[Mapping[int, Any]]) -> list[tuple[int, list[Any]]]:
    first, *others = versions
    return [(label, [each[label] for each in (first, *others)]) for label in first]


def level_reaching(spread: Spread, share: float) -> int:
    return next(level for level, so_far in zip(spread, accumulate(spread.values()), strict=True) if so_far >= share)


def level_bands(spreads: Sequence[Spread]) -> list[tuple[str, list[float]]]:
    """The bands end on multiples of five, as the usual thresholds do. The two outermost take in the tails."""
    low = min(level_reaching(spread, TAIL) for spread in spreads)
    high = max(level_reaching(spread, 1 - TAIL) for spread in spreads)
    width = BAND * ceil((high - low + 1) / (BAND * MOST_BANDS))
    tops = range(width * max(1, ceil(low / width)), max(high, low + width) + 1, width)
    bands = [
        (_("up to {n}", n=tops[0]), -1, tops[0]),
        *((f"{top - width + 1}–{top}", top - width, top) for top in tops[1:]),
        (_("over {n}", n=tops[-1]), tops[-1], max(max(spread) for spread in spreads)),
    ]
    return [(label, [share_within(spread, over, top) for spread in spreads]) for label, over, top in bands]


def share_within(spread: Spread, over: int, top: int) -> float:
    return sum(chance for level, chance in spread.items() if over < level <= top)
