"""The six Conditions and the two kinds of Broken. A character's state is the set of those that are marked."""

from enum import StrEnum

from rules.refusal import Refusal
from rules.words import _, lazy


class Kind(StrEnum):
    PHYSICAL = "physical"
    MENTAL = "mental"


Marks = frozenset[str]

CONDITIONS = {
    Kind.PHYSICAL: ("exhausted", "battered", "wounded"),
    Kind.MENTAL: ("angry", "frightened", "hopeless"),
}
BROKEN = {Kind.PHYSICAL: "physically_broken", Kind.MENTAL: "mentally_broken"}
LABELS = {
    "exhausted": lazy("Exhausted"),
    "battered": lazy("Battered"),
    "wounded": lazy("Wounded"),
    "physically_broken": lazy("Physically Broken"),
    "angry": lazy("Angry"),
    "frightened": lazy("Frightened"),
    "hopeless": lazy("Hopeless"),
    "mentally_broken": lazy("Mentally Broken"),
}


def marked(marks: Marks, kind: Kind) -> list[str]:
    """The Conditions that cost dice. Broken is not one of them."""
    return [condition for condition in CONDITIONS[kind] if condition in marks]


def next_marks(marks: Marks, kind: Kind) -> list[str]:
    """What one more Condition can be: any free one, or Broken when it would be the fourth."""
    free = [condition for condition in CONDITIONS[kind] if condition not in marks]
    return free or ([] if BROKEN[kind] in marks else [BROKEN[kind]])


def take(marks: Marks, kind: Kind, condition: str) -> Marks:
    if condition not in next_marks(marks, kind):
        raise Refusal(_("{condition} cannot be taken now. Pick one that is offered.", condition=LABELS[condition]))
    return marks | {condition}


def harm(marks: Marks, kind: Kind, damage: int) -> Marks:
    """Each point marks the first free Condition."""
    for _point in range(min(damage, len(CONDITIONS[kind]) + 1)):
        marks = marks.union(next_marks(marks, kind)[:1])
    return marks
