"""Reads ratings as people type and paste them: "Ride +3, Swim 2, Clumsy -1"."""

import re
import unicodedata
from itertools import pairwise

from rules.refusal import Refusal
from rules.words import _

MOST_RATING = 99
NUMBER = r"(?:[+-] ?)?\d+"
LEADING = re.compile(rf"({NUMBER}) (\D+)")
TRAILING = re.compile(rf"(\D{{1,80}}?)[ :=(]*({NUMBER})\)?(?: |\.?$)")
DASHES = str.maketrans("−–—‑", "----")


def parse(text: str) -> list[tuple[str, int]]:
    chunks = re.split(r"[,;\n]", unicodedata.normalize("NFKC", text).translate(DASHES))
    found = [pair for chunk in chunks if chunk.strip() for pair in parse_chunk(" ".join(chunk.split()))]
    if not found:
        raise Refusal(_("Type a name and a rating, such as Ride +3."))
    for name, value in found:
        if abs(value) > MOST_RATING:
            raise Refusal(_("{name}: a rating lies between −{most} and +{most}.", name=name, most=MOST_RATING))
    return found


def parse_chunk(chunk: str) -> list[tuple[str, int]]:
    """A one-line box turns a pasted list's line ends into spaces, so a chunk may hold several."""
    if re.search(r" - \d", chunk):
        raise Refusal(_("“{text}” could be plus or minus. Put the sign against the number.", text=chunk))
    if leading := LEADING.fullmatch(chunk):
        return [(leading[2], number(leading[1]))]
    matches = list(TRAILING.finditer(chunk))
    if "".join(match[0] for match in matches) != chunk or not all(re.search(r"\w", match[1]) for match in matches):
        raise Refusal(_("“{text}” needs a name and a whole number, such as Ride +3.", text=chunk))
    if any(runs_on(match, following) for match, following in pairwise(matches)):
        message = _(
            "“{text}” could be one name or several. Put commas between them. "
            "For a name with a number in it, add it without, and then rename it."
        )
        raise Refusal(message.format(text=chunk))
    return [(match[1].lstrip("-•* "), number(match[2])) for match in matches]


def runs_on(match: re.Match[str], following: re.Match[str]) -> bool:
    """Whether a number may be part of a name, as in "Area 51 lore +2": what follows it is written differently."""
    drops_capital = match[1][0].isupper() and following[1][0].islower()
    return match[2].isdigit() and (following[2].startswith("+") or drops_capital)


def with_bonus(name: str) -> tuple[str, int]:
    """Split "Silk rope +2" into a name and a bonus. It takes a sign, or "Colt 45" would be a marvel."""
    found = re.fullmatch(r"(.*\S) +([+-][0-9]{1,2})", name.translate(DASHES))
    return (name[: found.end(1)], int(found[2])) if found else (name, 0)


def number(text: str) -> int:
    return int(text.replace(" ", "")[:9])
