"""What NPCs and vaesen have in place of Conditions."""

from collections.abc import Mapping, Sequence

from rules.terms import Term
from rules.vaesen import sources
from rules.vaesen.conditions import BROKEN, Kind, Marks

Burdens = dict[Kind, Term]


def of_npc(damage: Mapping[Kind, int], toughness: Mapping[Kind, int]) -> tuple[Marks, Burdens]:
    """Each point of damage costs a die of its kind, and damage over Toughness breaks."""
    broken = frozenset(BROKEN[kind] for kind in Kind if damage[kind] > toughness[kind])
    return broken, {kind: Term(sources.Damage(), -damage[kind]) for kind in Kind if damage[kind]}


def of_vaesen(rows: Sequence[Term], marked: int) -> tuple[Marks, Burdens]:
    """Both kinds of harm mark one list. Only the latest marked row counts, and the last row is Broken."""
    if not (reached := rows[:marked]):
        return frozenset(), {}
    return frozenset(BROKEN.values() if len(reached) == len(rows) else ()), dict.fromkeys(Kind, reached[-1])


def after_first_aid(damage: int, toughness: int, extras: int) -> int:
    """Success lifts Broken, and each extra success heals a point."""
    return max(0, min(damage, toughness) - extras)
