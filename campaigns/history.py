"""Who changed what on one topic, such as a character, and from what."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime
from typing import Any, NamedTuple

from django.db.models import JSONField

from campaigns import queries
from campaigns.actor import Actor
from campaigns.audience import including
from campaigns.edits import Changed
from campaigns.fields import SeveralField, find_field, label, show
from campaigns.models import Diff, Entry, Undo
from campaigns.undo import TOO_OLD

PAGE = 25
MOST_RELOADED = 500  # For a reader who has paged back.


class FieldChange(NamedTuple):
    label: str
    before: str
    after: str


@dataclass(frozen=True)
class HistoryItem:
    """One entry, as one reader sees it."""

    entry_id: int
    text: str
    changes: list[FieldChange]
    author: str
    reason: str
    at: datetime
    undone: bool
    can_undo: bool
    asks_first: bool  # Its Undo opens a tray, which says if something is in the way.
    notice: str


def field_changes(newest_first: Iterable[Diff]) -> list[FieldChange]:
    """Each field that is worth printing, from its earliest value to its latest."""
    moves: dict[tuple[str, int, str], list[Any]] = {}
    for diff in newest_first:
        move = moves.setdefault((diff.model, diff.row, diff.field), [diff.before, diff.after])
        move[0] = diff.before
    return [
        FieldChange(label(field), show(field, before), show(field, after))
        for (model, _row, name), (before, after) in moves.items()
        if (field := printable_field(model, name))
    ]


def printable_field(model: str, name: str) -> Any:
    """The field, or None for bookkeeping and for one that this version no longer has."""
    field = find_field(model, name)
    is_data = isinstance(field, JSONField) and not isinstance(field, SeveralField)
    return None if field is None or name == "removed" or field.is_relation or is_data or not field.editable else field


def history(
    viewer: Actor, topic: str, secret: set[str], before: int | None = None, oldest: int | None = None
) -> tuple[list[HistoryItem], int | None]:
    """One page, newest first, without the `secret` fields; and where the next page starts.

    With `oldest`, the page reaches at least as far as that entry.
    """
    diffs = Diff.objects.filter(topic=f"{viewer.campaign.pk}/{topic}").exclude(field__in=secret)
    diffs = diffs.filter(including(viewer.packed_id, "entry__"))
    if before:
        diffs = diffs.filter(entry_id__lte=before)
    newest = diffs.order_by("-entry_id").values_list("entry_id", flat=True).distinct()
    size = max(PAGE, newest.filter(entry_id__gte=oldest)[:MOST_RELOADED].count()) if oldest else PAGE
    ids = list(newest[: size + 1])
    entries = Entry.objects.select_related("card").in_bulk(ids[:size])
    by_entry: dict[Entry, list[Diff]] = {}
    for diff in diffs.filter(entry_id__in=entries).order_by("-entry_id", "pk"):
        entry = entries[diff.entry_id]
        by_entry.setdefault(entry.card if entry.card and entry.quiet else entry, []).append(diff)
    overtaken = set(queries.overtaken([entry.pk for entry in by_entry if viewer.may_undo(entry)]))
    items = [as_item(viewer, entry, own, entry in overtaken) for entry, own in by_entry.items()]
    return items, ids[size] if len(ids) > size else None


def as_item(viewer: Actor, entry: Entry, diffs: list[Diff], is_overtaken: bool) -> HistoryItem:
    # The sentence for an edited number holds its before and after already.
    says_it_all = isinstance(entry.fact, Changed) and type(entry.fact.after) is int
    return HistoryItem(
        entry_id=entry.pk,
        text=viewer.read(entry.fact),
        changes=[] if says_it_all else field_changes(diffs),
        author=entry.author,
        reason=entry.reason,
        at=entry.at,
        undone=entry.undone,
        can_undo=viewer.may_undo(entry) and not is_overtaken,
        asks_first=entry.asks_before_undo,
        notice=TOO_OLD if entry.undo == Undo.EXPIRED and not entry.undone else "",
    )
