"""What the migrations that convert version 1's rows share."""

from collections.abc import Callable, Iterable
from itertools import islice
from typing import Any

from django.db.models import OuterRef

BATCH = 500


def convert(rows: Any, fields: list[str], change: Callable[[Any], None]) -> None:
    """Change each row, and save these of its fields."""
    ids = iter(list(rows.values_list("pk", flat=True)))
    while batch := list(islice(ids, BATCH)):
        for row in rows.filter(pk__in=batch):
            change(row)
            row.save(update_fields=fields)


def link_copies(model: Any, same: list[str], own: set[str]) -> None:
    """A thing on a sheet is a copy of the entry that has the `same` values. Where it differs, it was edited."""
    apart = {"id", "campaign", "removed", "sheet", "hidden", "source", "customised", *own}
    shared = [field.name for field in model._meta.fields if field.name not in apart]
    for entry in list(model.objects.filter(sheet=None, removed=False)):
        alike = {name: getattr(entry, name) for name in ("campaign_id", "name", *same)}
        for copy in list(model.objects.filter(sheet__isnull=False, **alike)):
            copy.source = entry
            copy.customised = sorted(name for name in shared if getattr(copy, name) != getattr(entry, name))
            copy.save(update_fields=["source", "customised"])


def expire(apps: Any, model: str, fields: Iterable[str], **only: Any) -> None:
    """An entry that changed one of these fields stays in the log, but can no longer be undone."""
    diffs = apps.get_model("campaigns", "Diff").objects.filter(model=model, field__in=fields, **only)
    entries = apps.get_model("campaigns", "Entry").objects.filter(pk__in=diffs.values("entry_id"))
    entries.exclude(undo="nobody").update(undo="expired")


def mark_voided(apps: Any, model: Any) -> None:
    """A voided card shows the rows that went with it, and not those that were undone before."""
    diffs = apps.get_model("campaigns", "Diff").objects.order_by("-pk").values("entry_id")
    removal = diffs.filter(model=model._meta.label_lower, row=OuterRef("pk"), field="removed")
    voiding = diffs.filter(model="campaigns.entry", row=OuterRef("card_id"), field="undone")
    rows = model.objects.filter(removed=True, card__undone=True)
    together = rows.annotate(removed_by=removal[:1]).filter(removed_by=voiding[:1])
    model.objects.filter(pk__in=together.values("pk")).update(voided=True)


def first_roller(rolls: Any, card_id: int) -> int | None:
    return rolls.objects.filter(card_id=card_id).order_by("pk").values_list("sheet_id", flat=True).first()
