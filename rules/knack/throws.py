"""Two d10, each thrown again and added for as long as it shows 10."""

import re

from rules.dice import Dice, ListedDice
from rules.refusal import Refusal
from rules.words import _

Chains = list[list[int]]


def throw(dice: Dice) -> Chains:
    return [chain(dice), chain(dice)]


def chain(dice: Dice) -> list[int]:
    faces = [*dice.throw(1, 10)]
    while faces[-1] == 10:
        faces += dice.throw(1, 10)
    return faces


def pips(chains: Chains) -> int:
    return sum(map(sum, chains))


def written(chains: Chains) -> str:
    return _("{first} and {second}", first="+".join(map(str, chains[0])), second="+".join(map(str, chains[1])))


def typed(text: str) -> ListedDice:
    """Real dice as a player types them, such as "10+4 and 7". A d10 prints its ten as 0."""
    if len(text) > 200 or re.search(r"[-−]", text):
        raise Refusal(_("These dice show 1 to {sides}.", sides=10))
    faces = [int(face) or 10 for face in re.findall(r"\d+", text)]
    if any(face > 10 for face in faces):
        raise Refusal(_("Type each face on its own, with spaces between: 10 4 7."))
    if sum(face < 10 for face in faces) != 2:
        raise Refusal(_("Type two dice, and one more for each 10: for example 3 7, or 10 4 7."))
    # Any order gives the same total, so long as no chain is left ending on a 10.
    last = max(index for index, face in enumerate(faces) if face < 10)
    return ListedDice([*faces[:last], *faces[last + 1 :], faces[last]], real=True)
