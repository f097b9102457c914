"""Who may see something: the one test for a row in memory, and the same test as a query."""

from collections.abc import Iterable
from typing import Any, NamedTuple

from django.db.models import Q


class Audience(NamedTuple):
    """The GM always may. Otherwise it is the whole table, or the players who are in on a secret."""

    public: bool
    confidants: frozenset[int] = frozenset()  # User ids.

    def includes(self, user_id: int) -> bool:
        return self.public or user_id in self.confidants


TABLE = Audience(public=True)
GM_ONLY = Audience(public=False)


def unless_hidden(is_hidden: bool) -> Audience:
    return GM_ONLY if is_hidden else TABLE


def secret_with(*user_ids: int | None) -> Audience:
    return Audience(False, frozenset(filter(None, user_ids)))


def including(packed_id: Any, prefix: str = "") -> Q:
    """`Audience.includes` as a filter on entries. It takes the user's id as `pack` writes it, or None for the GM."""
    if packed_id is None:
        return Q()
    return Q(**{f"{prefix}public": True}) | Q(**{f"{prefix}confidants__contains": packed_id})


def pack(user_ids: Iterable[int]) -> str:
    """Write ids as "(3)(7)", in which both databases can find one without a join."""
    return "".join(f"({user_id})" for user_id in sorted(user_ids))


def unpack(packed: str) -> frozenset[int]:
    return frozenset(map(int, packed.strip("()").split(")("))) if packed else frozenset()
