"""Throwing a pool, pushing it, and adding a die that was forgotten."""

from dataclasses import dataclass
from fractions import Fraction

from rules.dice import Dice, check_count
from rules.refusal import Refusal
from rules.vaesen import odds
from rules.words import _, ngettext

SUCCESS = 6
UNTOLD = 0  # A real die, of which we know only that it was not a six.


class CountedSixes:
    """Real dice, where the player says only how many sixes came up."""

    real = True

    def __init__(self, sixes: int) -> None:
        self.sixes = sixes

    def throw(self, count: int, sides: int) -> tuple[int, ...]:
        if not 0 <= self.sixes <= count:
            raise Refusal(
                ngettext(
                    "{n} die cannot show {sixes} sixes.", "{n} dice cannot show {sixes} sixes.", count, sixes=self.sixes
                )
            )
        return (SUCCESS,) * self.sixes + (UNTOLD,) * (count - self.sixes)


@dataclass(frozen=True)
class Throw:
    faces: tuple[int, ...]
    pushed: bool = False

    @property
    def sixes(self) -> int:
        return self.faces.count(SUCCESS)

    @property
    def misses(self) -> int:
        return len(self.faces) - self.sixes


def throw(count: int, dice: Dice) -> Throw:
    return Throw(dice.throw(check_count(count), 6))


def push(first: Throw, dice: Dice, more: int = 0) -> Throw:
    """Keep the sixes and throw the rest again, with any `more` that Advantage brings."""
    if first.pushed:
        raise Refusal(_("This roll has already been pushed."))
    if not first.misses:
        raise Refusal(_("Every die shows a six, so there is nothing to push."))
    again = iter(dice.throw(first.misses + more, 6))
    return Throw((*[face if face == SUCCESS else next(again) for face in first.faces], *again), pushed=True)


def push_chance(first: Throw, short_by: int, more: int = 0) -> Fraction:
    """The chance that a push makes up the shortfall or, after a success, adds to it."""
    return odds.chance(first.misses + more, max(1, short_by))


def grow(first: Throw, size: int, dice: Dice) -> Throw:
    """Keep what was thrown and add dice up to `size`. After a push, the new dice get their second throw too."""
    more = Throw(dice.throw(check_count(size) - len(first.faces), 6))
    if first.pushed and more.misses and not dice.real:
        more = push(more, dice)
    return Throw(first.faces + more.faces, first.pushed)


def d66(dice: Dice) -> int:
    tens, ones = dice.throw(2, 6)
    return 10 * tens + ones
