from collections.abc import Iterable
from typing import NamedTuple

from rules.facts import AnyFact
from rules.words import signed


class Term(NamedTuple):
    """One number in a roll, and where it came from. Terms are stored with the roll, so its card never changes."""

    source: AnyFact
    value: int

    @property
    def label(self) -> str:
        return str(self.source)


def total(terms: Iterable[Term]) -> int:
    return sum(term.value for term in terms)


def spell_out(terms: Iterable[Term]) -> str:
    return " · ".join(f"{term.label}\N{NO-BREAK SPACE}{signed(term.value)}" for term in terms)
