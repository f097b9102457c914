"""Lets the server learn which campaigns a request changed, so that it can wake their viewers afterwards."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

from django.db import transaction

listening: ContextVar[set[int]] = ContextVar("announcements")


@contextmanager
def announcements() -> Iterator[set[int]]:
    changed: set[int] = set()
    token = listening.set(changed)
    try:
        yield changed
    finally:
        listening.reset(token)


def announce(campaign_id: int) -> None:
    """Outside a request nobody listens, and viewers find the change on their next heartbeat."""
    transaction.on_commit(lambda: listening.get(set()).add(campaign_id))


def anything_saved() -> bool:
    return bool(listening.get(None))
