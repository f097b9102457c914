"""What has moved in a row since an action loaded it."""

from functools import cache
from typing import Any

from django.core.exceptions import ValidationError
from django.utils.text import capfirst

from campaigns.models import Diff, Logged
from campaigns.wording import plainly
from rules.refusal import Refusal


@cache
def columns(model: type[Logged]) -> list[str]:
    return [field.attname for field in model._meta.concrete_fields if not field.primary_key]


def snapshot(row: Logged) -> dict[str, Any]:
    """Shallow, so an action must replace a list or a dict and never change one in place."""
    return {name: row.__dict__[name] for name in columns(type(row))}


class Tracked:
    """A row, with its values at the start of the action and as last saved."""

    def __init__(self, row: Logged) -> None:
        self.row = row
        self.start = self.saved = snapshot(row)

    def save(self) -> None:
        if not self.saved.items() <= self.row.__dict__.items():
            moved = [name for name, value in self.saved.items() if self.row.__dict__[name] != value]
            validate(self.row, moved)
            self.row.save(update_fields=moved)
            self.saved = snapshot(self.row)

    def diffs(self) -> list[Diff]:
        row = self.row
        return [
            Diff(model=row._meta.label_lower, row=row.pk, field=name, before=before, after=after)
            for name, before in (self.start.items() if self.start is not self.saved else ())
            if (after := self.saved[name]) != before and name not in row.UNLOGGED
        ]


def validate(row: Logged, names: list[str]) -> None:
    """Hold every action to the model's limits, whatever path led to the value."""
    for field in row._meta.concrete_fields:
        if field.attname in names and not field.is_relation:
            try:
                field.run_validators(getattr(row, field.attname))
            except ValidationError as error:
                raise Refusal(plainly(capfirst(field.verbose_name), error)) from error
