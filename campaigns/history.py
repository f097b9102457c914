"""Who changed what on one topic, such as a character, and from what."""

from dataclasses import dataclass, field
from typing import Any

from django.apps import apps
from django.core.exceptions import FieldDoesNotExist
from django.db.models import JSONField, Q

from campaigns.actor import Actor
from campaigns.edits import EDITED, label, show
from campaigns.fields import SeveralField
from campaigns.models import Diff, Entry

PAGE = 25
MOST_RELOADED = 500  # For a reader who has paged back.


@dataclass
class Line:
    entry: Entry
    moves: dict[tuple[str, int, str], list[Any]] = field(default_factory=dict)

    @property
    def says_it_all(self) -> bool:
        """The sentence for an edited number holds its before and after already."""
        return self.entry.event == EDITED and all(type(after) is int for _before, after in self.moves.values())

    def changes(self) -> list[tuple[str, str, str]]:
        """Each field's label, before and after."""
        fields = {key: printable_field(key[0], key[2]) for key in self.moves}
        return [
            (label(fields[key]), show(fields[key], before), show(fields[key], after))
            for key, (before, after) in self.moves.items()
            if fields[key]
        ]


def printable_field(model: str, name: str) -> Any:
    """None for bookkeeping, and for a field that this version no longer has."""
    try:
        found = apps.get_model(model)._meta.get_field(name)
    except (LookupError, FieldDoesNotExist):
        return None
    is_data = isinstance(found, JSONField) and not isinstance(found, SeveralField)
    return None if name == "removed" or found.is_relation or is_data else found


def history(
    viewer: Actor, topic: str, secret: set[str], before: int | None = None, oldest: int | None = None
) -> tuple[list[Line], int | None]:
    """One page, newest first, without the `secret` fields; and where the next page starts.

    With `oldest`, the page reaches at least as far as that entry.
    """
    diffs = Diff.objects.filter(topic=f"{viewer.campaign.pk}/{topic}").exclude(field__in=secret)
    if not viewer.is_gm:
        diffs = diffs.filter(Q(entry__public=True) | Q(entry__confidant_id=viewer.user.pk))
    if before:
        diffs = diffs.filter(entry_id__lte=before)
    newest = diffs.order_by("-entry_id").values_list("entry_id", flat=True).distinct()
    size = max(PAGE, newest.filter(entry_id__gte=oldest)[:MOST_RELOADED].count()) if oldest else PAGE
    ids = list(newest[: size + 1])
    lines: dict[int, Line] = {}
    entries = Entry.objects.select_related("card").in_bulk(ids[:size])
    for diff in diffs.filter(entry_id__in=entries).order_by("-entry_id", "pk"):
        entry = entries[diff.entry_id]
        entry = entry.card if entry.card and entry.quiet else entry
        moves = lines.setdefault(entry.pk, Line(entry)).moves
        moves.setdefault((diff.model, diff.row, diff.field), [None, diff.after])[0] = diff.before
    return list(lines.values()), ids[size] if len(ids) > size else None
