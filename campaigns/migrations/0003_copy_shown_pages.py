"""Gives each handout the page as it was last shown, sums the pictures, and shuts links that ex-members know."""

import zlib
from datetime import timedelta
from typing import Any

from django.db import migrations

INVITE_LIFE = timedelta(days=14)


def value_then(apps: Any, row: Any, field: str, entry_id: int | None) -> Any:
    """What a field held just after an entry, by the first change that was logged since."""
    diffs = apps.get_model("campaigns", "Diff").objects.filter(model=row._meta.label_lower, row=row.pk, field=field)
    first = diffs.filter(entry_id__gt=entry_id).order_by("pk").first() if entry_id else None
    return first.before if first else getattr(row, field)


def copy_shown_pages(apps: Any, schema_editor: Any) -> None:
    handouts = apps.get_model("campaigns", "Handout").objects
    entries = apps.get_model("campaigns", "Entry").objects.filter(event="showed", undone=False).order_by("pk")
    last_shown = {topic: pk for pk, topics in entries.values_list("pk", "topics") for topic in topics}
    for page in apps.get_model("campaigns", "JournalPage").objects.filter(pk__in=handouts.values("page_id")):
        shown = last_shown.get(f"page:{page.pk}")
        pictures = page.illustrations.order_by("pk")
        copy = apps.get_model("campaigns", "PageCopy").objects.create(
            campaign_id=page.campaign_id,
            page=page,
            name=value_then(apps, page, "name", shown),
            text=value_then(apps, page, "text", shown),
            pictures=[each.picture_id for each in pictures if not value_then(apps, each, "removed", shown)],
        )
        handouts.filter(page=page).update(copy=copy)


def sum_pictures(apps: Any, schema_editor: Any) -> None:
    pictures = apps.get_model("campaigns", "Picture").objects
    for token in list(pictures.values_list("pk", flat=True)):
        pictures.filter(pk=token).update(checksum=zlib.crc32(pictures.get(pk=token).content))


def revoke_known_invites(apps: Any, schema_editor: Any) -> None:
    for removal in apps.get_model("campaigns", "Entry").objects.filter(event="unseated"):
        invites = apps.get_model("campaigns", "Invite").objects.filter(campaign_id=removal.campaign_id)
        invites.filter(expires__lte=removal.at + INVITE_LIFE).update(removed=True)


class Migration(migrations.Migration):
    dependencies = [("campaigns", "0002_eras_copies_and_thumbnails")]

    operations = [
        migrations.RunPython(copy_shown_pages),
        migrations.RunPython(sum_pictures),
        migrations.RunPython(revoke_known_invites),
    ]
