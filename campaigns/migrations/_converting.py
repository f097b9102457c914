"""What the migrations that convert version 1's rows share."""

from collections.abc import Callable, Iterable
from itertools import islice
from typing import Any

BATCH = 500


def convert(rows: Any, fields: list[str], change: Callable[[Any], None]) -> None:
    """Change each row, and save these of its fields."""
    ids = iter(list(rows.values_list("pk", flat=True)))
    while batch := list(islice(ids, BATCH)):
        for row in rows.filter(pk__in=batch):
            change(row)
            row.save(update_fields=fields)


def expire(apps: Any, model: str, fields: Iterable[str], **only: Any) -> None:
    """An entry that changed one of these fields stays in the log, but can no longer be undone."""
    diffs = apps.get_model("campaigns", "Diff").objects.filter(model=model, field__in=fields, **only)
    entries = apps.get_model("campaigns", "Entry").objects.filter(pk__in=diffs.values("entry_id"))
    entries.exclude(undo="nobody").update(undo="expired")


def mark_voided(model: Any) -> None:
    model.objects.filter(removed=True, card__undone=True).update(voided=True)


def first_roller(rolls: Any, card_id: int) -> int | None:
    return rolls.objects.filter(card_id=card_id).order_by("pk").values_list("sheet_id", flat=True).first()
