"""Keeps the index up with the log. It is done when someone searches, so that no tap waits for it."""

from time import monotonic
from typing import Any

from django.db import transaction

from campaigns.actor import Actor
from campaigns.models import Diff, Entry
from story.models import IndexedText, IndexProgress
from table.search import texts
from table.search.texts import VERSIONS, Sort
from table.state import Table

MOST_SECONDS = 0.5  # In one request. After an import or an upgrade, it takes several.
ENTRY_BATCH = 300
ROW_BATCH = 200
BULKY_BATCH = 10


def catch_up(viewer: Actor) -> bool:
    """Returns whether the index is complete."""
    deadline = monotonic() + MOST_SECONDS
    gm = Actor.admin(viewer.user, viewer.campaign)
    while True:
        progress, _is_new = IndexProgress.objects.get_or_create(campaign=viewer.campaign)
        if min(progress.rows_revision, progress.log_revision) >= viewer.campaign.revision and not progress.waiting:
            return True
        if monotonic() > deadline:
            return False
        take_step(gm, progress)


def take_step(gm: Actor, progress: IndexProgress) -> None:
    """The reading is done before the lock is taken. If someone else took the same step meanwhile, theirs stands."""
    before = (progress.rows_revision, progress.log_revision, progress.waiting)
    note_changed_rows(gm, progress)
    ids, fresh = next_rows(gm, progress) if progress.waiting else next_entries(gm, progress)
    with transaction.atomic():
        stored = IndexProgress.objects.select_for_update().get(campaign=gm.campaign)
        if (stored.rows_revision, stored.log_revision, stored.waiting) == before:
            IndexedText.objects.filter(id__in=ids).delete()
            IndexedText.objects.bulk_create(fresh)
            progress.save()


def note_changed_rows(gm: Actor, progress: IndexProgress) -> None:
    """The first time it is all of them, since an imported campaign's rows are in no log."""
    campaign = gm.campaign
    if progress.rows_revision >= campaign.revision:
        return
    models = {model._meta.label_lower: model for model in texts.models_of(Table(campaign).game).values()}
    if progress.rows_revision < 0:
        changed = [
            (label, pk) for label, model in models.items() for pk in model.objects.of(gm).values_list("pk", flat=True)
        ]
    else:
        since = Entry.objects.filter(campaign=campaign, revision__gt=progress.rows_revision)
        changed = [
            each for each in Diff.objects.filter(entry__in=since).values_list("model", "row") if each[0] in models
        ]
    waiting = {label: set(ids) for label, ids in progress.waiting.items()}
    for label, pk in changed:
        waiting.setdefault(label, set()).add(pk)
    progress.waiting = {label: sorted(ids) for label, ids in waiting.items()}
    progress.rows_revision = campaign.revision


def next_rows(gm: Actor, progress: IndexProgress) -> tuple[list[int], list[IndexedText]]:
    """The ids that a batch of rows may have had in the index, and what they have now."""
    label, waiting = next(iter(progress.waiting.items()))
    sort, model = next(
        each for each in texts.models_of(Table(gm.campaign).game).items() if each[1]._meta.label_lower == label
    )
    size = BULKY_BATCH if sort in (Sort.PAGE, Sort.COPY) else ROW_BATCH
    progress.waiting = {name: ids for name, ids in (progress.waiting | {label: waiting[size:]}).items() if ids}
    rows: Any = model.objects.of(gm).filter(pk__in=waiting[:size])
    fresh = [
        texts.indexed(gm.campaign.pk, sort, row.pk, version, text)
        for row in (rows.prefetch_related("sheet") if sort >= Sort.THING else rows)
        for version, text in enumerate(texts.texts_of(row))
    ]
    return [texts.text_id(sort, pk, version) for pk in waiting[:size] for version in range(VERSIONS)], fresh


def next_entries(gm: Actor, progress: IndexProgress) -> tuple[list[int], list[IndexedText]]:
    moved = Entry.objects.filter(campaign=gm.campaign, touched__gt=progress.log_revision).order_by("touched")
    ends = moved.values_list("touched", flat=True)[ENTRY_BATCH : ENTRY_BATCH + 1]
    progress.log_revision = min([gm.campaign.revision, *ends])
    entries = [entry for entry in moved.filter(touched__lte=progress.log_revision) if entry.in_log]
    table = Table(gm.campaign)
    table.expect(entries)
    fresh = [
        texts.indexed(
            gm.campaign.pk, Sort.ENTRY, entry.pk, 0, texts.entry_text(table, entry, gm), texts.entry_tags(table, entry)
        )
        for entry in entries
        if not entry.undone
    ]
    return [texts.text_id(Sort.ENTRY, entry.pk) for entry in entries], fresh
