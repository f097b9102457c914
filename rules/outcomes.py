from fractions import Fraction
from typing import NamedTuple


class Outcomes(NamedTuple):
    """The chances when both sides throw."""

    win: Fraction
    tie: Fraction
    lose: Fraction
