"""Dice as people write them: 2d6+3, d100, d66."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from rules.dice import Dice, check_count
from rules.refusal import Refusal
from rules.words import _, fold

MOST_SIDES = 1000
TERM = re.compile(r"([+-])(?:([0-9]{0,4})[dtw]([0-9]{1,4})|([0-9]{1,4}))")  # A die is T in Swedish, and W in German.
ONE_TERM = r"(?:[0-9]*[dtw](?:[0-9]+|%)|[0-9]+)"
AT_THE_START = re.compile(rf"\+?{ONE_TERM}(?:\s*[-+−–]\s*{ONE_TERM})*(?=[\s,:]|$)", re.IGNORECASE)
D66 = tuple(10 * tens + ones for tens in range(1, 7) for ones in range(1, 7))


class Handful(NamedTuple):
    sign: int
    dice: int
    sides: int


TWO_AS_DIGITS = Handful(1, 1, 66)


class Thrown(NamedTuple):
    sides: int
    faces: tuple[int, ...]


class Formula(NamedTuple):
    handfuls: Sequence[Handful]
    modifier: int = 0

    def throw(self, dice: Dice) -> tuple[list[Thrown], int]:
        """The faces, and their total."""
        thrown = []
        total = self.modifier
        for sign, count, sides in self.handfuls:
            is_d66 = (count, sides) == (1, 66)
            faces = dice.throw(2, 6) if is_d66 else dice.throw(count, sides)
            thrown.append(Thrown(6 if is_d66 else sides, faces))
            total += sign * (10 * faces[0] + faces[1] if is_d66 else sum(faces))
        return thrown, total


def parse(text: str) -> Formula:
    unspaced = re.sub(r"(?<![0-9]) | (?![0-9])", "", fold(text))  # So that "d6 3" is not read as d63.
    signed = "+" + unspaced.replace("d%", "d100").removeprefix("+")
    terms = list(TERM.finditer(signed))
    handfuls = [Handful(int(f"{term[1]}1"), int(term[2] or 1), int(term[3])) for term in terms if term[3]]
    if "".join(term[0] for term in terms) != signed or not handfuls:
        raise Refusal(_("“{text}” is not dice. Write them as d6, 2d6+3, d66 or d100.", text=text[:40]))
    if not all(1 <= handful.sides <= MOST_SIDES for handful in handfuls):
        raise Refusal(_("A die has 1 to {most} sides.", most=MOST_SIDES))
    check_count(sum(handful.dice for handful in handfuls))
    return Formula(handfuls, sum(int(term[1] + term[4]) for term in terms if term[4]))


def split_off(text: str) -> tuple[str, str]:
    """The dice that a text starts with, and the note after them. Arithmetic that it cannot do is never a note."""
    found = AT_THE_START.match(text)
    note = text[found.end() :].strip().lstrip(",:#").strip() if found else ""
    if not found or re.match(r"[-+−–*/×<>=!(]|[xdtw]\s*[0-9]", note, re.IGNORECASE):
        return text, ""
    return found[0], note


def likely_dice(least: int, most: int) -> str:
    """The usual dice for a table that runs from one number to another, or nothing if there are none."""
    if (least, most) == (D66[0], D66[-1]):
        return "d66"
    if not 1 <= least <= most or most % least or most // least > MOST_SIDES:
        return ""
    return f"d{most}" if least == 1 else f"{least}d{most // least}"
