"""Where faces come from: the system's generator, or a list that a player typed or a test wrote."""

from collections import deque
from collections.abc import Iterable
from random import Random, SystemRandom
from typing import Protocol

from rules.refusal import Refusal
from rules.words import _

MOST_DICE = 100


class Dice(Protocol):
    real: bool

    def throw(self, count: int, sides: int) -> tuple[int, ...]: ...


class RandomDice:
    real = False

    def __init__(self, generator: Random | None = None) -> None:
        self.generator = generator or SystemRandom()

    def throw(self, count: int, sides: int) -> tuple[int, ...]:
        return tuple(self.generator.randint(1, sides) for _die in range(count))


class ListedDice:
    def __init__(self, faces: Iterable[int], *, real: bool = False) -> None:
        self.faces = deque(faces)
        self.real = real

    def throw(self, count: int, sides: int) -> tuple[int, ...]:
        if count > len(self.faces):
            raise Refusal(_("That is too few dice for this roll."))
        faces = tuple(self.faces.popleft() for _die in range(count))
        if not all(1 <= face <= sides for face in faces):
            raise Refusal(_("These dice show 1 to {sides}.", sides=sides))
        return faces


def check_count(count: int) -> int:
    if not 1 <= count <= MOST_DICE:
        raise Refusal(_("A roll takes 1 to {most} dice, and this is {count}.", most=MOST_DICE, count=count))
    return count


def own_dice(dice: Dice) -> Dice:
    """For what throws itself after a player's roll: the faces that they typed were for their roll alone."""
    return RandomDice() if dice.real else dice
