"""The queries behind nearly every request."""

from typing import Any

from django.db.models import Q, QuerySet

from campaigns.models import Entry, Member, Row
from orm.prepared import prepared

GLANCE, LOG_PAGE = 10, 30  # Cards beside a page, and cards for someone who is reading the log.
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
def log_page(campaign_id: int, before: int, player_id: int | None, most: tuple[int]) -> QuerySet[Entry]:
    cards = Entry.objects.filter(campaign_id=campaign_id, card=None, quiet=False, revision__lt=before)
    if player_id is not None:
        cards = cards.filter(Q(public=True) | Q(confidant_id=player_id))
    return cards.order_by("-revision")[: most[0]]
