"""What has moved in a row since an action loaded it."""

from collections import defaultdict
from collections.abc import Iterable
from functools import cache
from typing import Any, NamedTuple

from django.core.exceptions import ValidationError

from campaigns.fields import label
from campaigns.models import Logged
from campaigns.wording import plainly
from rules.refusal import Refusal
from rules.words import _, fold


@cache
def columns(model: type[Logged]) -> list[str]:
    return [field.attname for field in model._meta.concrete_fields if not field.primary_key]


def snapshot(row: Logged) -> dict[str, Any]:
    """Shallow, so an action must replace a list or a dict and never change one in place."""
    return {name: row.__dict__[name] for name in columns(type(row))}


class Move(NamedTuple):
    """One field's change, which is logged as a `Diff`."""

    row: Logged
    field: str
    before: Any
    after: Any


class Tracked:
    """A row, with its values at the start of the action and as last saved."""

    def __init__(self, row: Logged) -> None:
        self.row = row
        self.start = snapshot(row)
        self.saved = self.start

    @property
    def has_arrived(self) -> bool:
        """Whether the row is new, or has come back."""
        return self.start["removed"] and not self.saved["removed"]

    def unsaved(self) -> list[str]:
        if self.saved.items() <= self.row.__dict__.items():
            return []
        return [name for name, value in self.saved.items() if self.row.__dict__[name] != value]

    def save(self) -> None:
        if moved := self.unsaved():
            validate(self.row, moved)
            self.row.save(update_fields=moved)
            self.saved = snapshot(self.row)

    def moves(self) -> list[Move]:
        if self.start is self.saved:
            return []
        moved = [name for name, before in self.start.items() if self.saved[name] != before]
        return [
            Move(self.row, name, self.start[name], self.saved[name]) for name in moved if name not in self.row.UNLOGGED
        ]


def save_all(tracked: Iterable[Tracked]) -> None:
    """Rows that only come or go are written together, as one undo may hold thousands."""
    moved = {each: names for each in tracked if (names := each.unsaved())}
    flipped = [each for each, names in moved.items() if names == ["removed"]]
    # Those that go are first, to make room under a unique constraint.
    set_removed([each for each in flipped if vars(each.row)["removed"]], True)
    for each, names in moved.items():
        if names != ["removed"]:
            each.save()
    set_removed([each for each in flipped if not vars(each.row)["removed"]], False)


def set_removed(tracked: list[Tracked], removed: bool) -> None:
    for model, ids in ids_by_model(each.row for each in tracked).items():
        model.objects.filter(pk__in=ids).update(removed=removed)
    for each in tracked:
        each.saved = snapshot(each.row)


def ids_by_model(rows: Iterable[Logged]) -> dict[Any, list[int]]:
    ids = defaultdict(list)
    for row in rows:
        ids[type(row)].append(row.pk)
    return ids


def validate(row: Logged, names: list[str]) -> None:
    """Hold every action to the model's limits, whatever path led to the value."""
    for field in row._meta.concrete_fields:
        if field.attname in names and not field.is_relation:
            try:
                field.run_validators(getattr(row, field.attname))
            except ValidationError as error:
                raise Refusal(plainly(label(field), error)) from error
    if "name" in names and not fold(getattr(row, "name", "")):
        raise Refusal(_("A name needs at least one character that can be seen."))
