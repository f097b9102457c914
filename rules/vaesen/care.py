"""First aid and days of care."""

from collections.abc import Collection

from rules.refusal import Refusal
from rules.vaesen.conditions import BROKEN, LABELS, Kind, Marks, marked
from rules.words import _, lazy

HEALS = {"medicine": Kind.PHYSICAL, "inspiration": Kind.MENTAL}
PER_SUCCESS = 3
TAKES = {
    Kind.PHYSICAL: lazy("It takes safety, food and drink, a bed and medical supplies."),
    Kind.MENTAL: lazy("It takes safety, food and drink, and the whole day in each other’s company."),
}
WASTED = lazy("The day is wasted, and an enemy may act.")


def ailments(marks: Marks, kind: Kind) -> list[str]:
    """What care can clear, the worst first. Broken counts as one."""
    return [*([BROKEN[kind]] if BROKEN[kind] in marks else []), *reversed(marked(marks, kind))]


def clear(marks: Marks, kind: Kind, picked: Collection[str]) -> Marks:
    for key in picked:
        if key not in ailments(marks, kind):
            raise Refusal(_("{condition} cannot be healed by this roll.", condition=LABELS.get(key, key)))
    return marks.difference(picked)


def check_allowance(picked: int, allowed: int) -> None:
    if picked > allowed:
        raise Refusal(_("This roll heals {n} more, and you picked {picked}.", n=allowed, picked=picked))


def first_aid(marks: Marks, kind: Kind, picked: Collection[str], extras: int) -> Marks:
    """Success lifts Broken, and each extra success clears a Condition."""
    check_allowance(len(picked), extras)
    return clear(marks - {BROKEN[kind]}, kind, picked)


def use_memento(marks: Marks, picked: Collection[str], most: int) -> Marks:
    """Clear Conditions of either kind. A memento does not lift Broken."""
    if not picked:
        raise Refusal(_("Pick at least one."))
    if len(picked) > most:
        raise Refusal(_("A memento clears up to {most}, and you picked {n}.", most=most, n=len(picked)))
    if not marks.difference(BROKEN.values()).issuperset(picked):
        raise Refusal(_("The Conditions have changed since. Pick again."))
    return marks.difference(picked)
