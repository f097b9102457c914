from collections.abc import Iterable
from typing import NamedTuple

from rules.words import signed


class Term(NamedTuple):
    """One labelled number in a roll. Terms are stored with the roll, so a card never changes when the sheet does."""

    label: str
    value: int


def total(terms: Iterable[Term]) -> int:
    return sum(term.value for term in terms)


def spell_out(terms: Iterable[Term]) -> str:
    return " · ".join(f"{term.label}\N{NO-BREAK SPACE}{signed(term.value)}" for term in terms)
