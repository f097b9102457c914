"""Who changed what on one topic, such as a character, and from what."""

from dataclasses import dataclass, field
from typing import Any

from django.apps import apps
from django.db.models import JSONField, Q

from campaigns.actor import Actor
from campaigns.edits import EDITED, label, show
from campaigns.models import Diff, Entry

PAGE = 25


@dataclass
class Line:
    entry: Entry
    moves: dict[tuple[str, int, str], list[Any]] = field(default_factory=dict)

    @property
    def says_it_all(self) -> bool:
        """The sentence for an edited number holds its before and after already."""
        return self.entry.event == EDITED and all(type(after) is int for _before, after in self.moves.values())

    def changes(self) -> list[tuple[str, str, str]]:
        fields = {key: apps.get_model(key[0])._meta.get_field(key[2]) for key in self.moves}
        return [
            (label(fields[key]), show(fields[key], before), show(fields[key], after))
            for key, (before, after) in self.moves.items()
            if key[2] != "removed" and not fields[key].is_relation and type(fields[key]) is not JSONField
        ]


def history(viewer: Actor, topic: str, secret: set[str], before: int | None = None) -> tuple[list[Line], int | None]:
    """One page, newest first, without the `secret` fields; and where the next page starts."""
    diffs = Diff.objects.filter(topic=f"{viewer.campaign.pk}/{topic}").exclude(field__in=secret)
    if not viewer.is_gm:
        diffs = diffs.filter(Q(entry__public=True) | Q(entry__confidant_id=viewer.user.pk))
    if before:
        diffs = diffs.filter(entry_id__lte=before)
    ids = list(diffs.order_by("-entry_id").values_list("entry_id", flat=True).distinct()[: PAGE + 1])
    lines: dict[int, Line] = {}
    entries = Entry.objects.select_related("card").in_bulk(ids[:PAGE])
    for diff in diffs.filter(entry_id__in=entries).order_by("-entry_id", "pk"):
        entry = entries[diff.entry_id]
        entry = entry.card if entry.card and entry.quiet else entry
        moves = lines.setdefault(entry.pk, Line(entry)).moves
        moves.setdefault((diff.model, diff.row, diff.field), [None, diff.after])[0] = diff.before
    return list(lines.values()), ids[PAGE] if len(ids) > PAGE else None
