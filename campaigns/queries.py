"""The queries behind nearly every request."""

from typing import Any

from django.db.models import Exists, OuterRef, Q, QuerySet
from django.db.models.functions import Coalesce

from campaigns.audience import including
from campaigns.models import Diff, Entry, Member, Row
from orm.prepared import prepared

GLANCE = 10  # Cards beside a page.
LOG_PAGE = 30  # Cards for someone who is reading the log.
MOST_MISSED = 40


@prepared
def seat(campaign_id: int, user_id: int) -> QuerySet[Member]:
    return Member.objects.filter(campaign_id=campaign_id, user_id=user_id, removed=False).select_related("campaign")


@prepared
def seats(campaign_id: int) -> QuerySet[Member]:
    members = Member.objects.filter(campaign_id=campaign_id, removed=False).select_related("campaign", "user")
    return members.order_by("pk")


@prepared
def row(model: type[Row], campaign_id: int, pk: int, controller_id: int | None) -> QuerySet[Any]:
    rows = model.objects.filter(campaign_id=campaign_id, pk=pk, removed=False)
    return rows if controller_id is None else rows.filter(model.in_hands_of(controller_id))


@prepared
def rows_with(model: type[Row], field: tuple[str], values: list[int], removed_too: bool) -> QuerySet[Any]:
    rows = model.objects.filter(**{f"{field[0]}__in": values}).order_by("pk")
    return rows if removed_too else rows.filter(removed=False)


def belonging(model: type[Row], field: str, ids: list[int], *, removed_too: bool = False) -> list[Any]:
    """The rows whose `field` is one of `ids`, oldest first."""
    return rows_with(model, (field,), ids, removed_too)


@prepared
def entries(ids: list[int]) -> QuerySet[Entry]:
    return Entry.objects.filter(pk__in=ids)


@prepared
def entries_keyed(campaign_id: int, key: str) -> QuerySet[Entry]:
    return Entry.objects.filter(campaign_id=campaign_id, key=key)


@prepared
def entries_touched(campaign_id: int, since: int) -> QuerySet[Entry]:
    """New entries and cards that moved, secret ones included; cut off just past MOST_MISSED."""
    return Entry.objects.filter(campaign_id=campaign_id, touched__gt=since).order_by("touched")[: MOST_MISSED + 1]


@prepared
def log_page(campaign_id: int, before: int, packed_id: str | None, most: tuple[int]) -> QuerySet[Entry]:
    """The newest cards that one player sees, or with no id the GM."""
    cards = Entry.objects.filter(campaign_id=campaign_id, card=None, quiet=False, revision__lt=before)
    cards = cards.filter(including(packed_id))
    return cards.order_by("-revision")[: most[0]]


@prepared
def last_change(model: str, row_id: int, field: str, is_undo: bool) -> QuerySet[Diff]:
    diffs = Diff.objects.filter(model=model, row=row_id, field=field, entry__undone=False, entry__is_undo=is_undo)
    return diffs.select_related("entry").order_by("-id")[:1]


def obstacles() -> Q:
    """A filter for the diffs that a later entry stands in the way of.

    That is a change to the same field or, for a new row, to any field. A later step on the same card is undone with it.
    """
    later = Diff.objects.filter(model=OuterRef("model"), row=OuterRef("row"), id__gt=OuterRef("id"))
    later = later.filter(entry_id__gt=OuterRef("entry_id"), entry__undone=False)
    later = later.alias(its_card=Coalesce("entry__card_id", "entry_id"))
    later = later.exclude(its_card=Coalesce(OuterRef("entry__card_id"), OuterRef("entry_id")))
    same_field = later.filter(field=OuterRef("field"))
    # A later undo only brings back the value that an action left, so it is in the way of nothing but another undo.
    return (
        Q(Exists(same_field.filter(entry__is_undo=False)))
        | Q(Exists(same_field), entry__is_undo=True)
        | Q(Exists(later.filter(entry__is_undo=False)), field="removed", before=True)
    )


@prepared
def overtaken(ids: list[int]) -> QuerySet[Entry]:
    """Those of these entries that cannot be undone until something later is."""
    blocked = Diff.objects.filter(obstacles(), entry=OuterRef("pk"))
    return Entry.objects.filter(Exists(blocked), pk__in=ids)
