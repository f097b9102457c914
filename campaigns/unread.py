"""What a member has yet to read, such as a whisper, and which calls a page has shown them."""

from collections.abc import Collection

from django.db import transaction
from django.db.models import QuerySet

from campaigns.actor import Actor
from campaigns.models import Member, Role
from campaigns.models.log import UNREAD
from campaigns.record import Change

MOST_UNREAD = 20  # The newest are kept.


def tell_players(change: Change, user_ids: Collection[int | None] | None = None) -> None:
    """Make this action news for these players, or for all."""
    seats = Member.objects.filter(role=Role.PLAYER)
    tell(change, seats if user_ids is None else seats.filter(user__in=user_ids))


def tell_gms(change: Change) -> None:
    tell(change, Member.objects.filter(role=Role.GM))


def tell(change: Change, seats: QuerySet[Member]) -> None:
    change.save_entry()
    change.topics.add(UNREAD)
    others = seats.filter(campaign=change.campaign, removed=False).exclude(user_id=change.entry.user_id or 0)
    members = list(others.select_for_update().order_by("pk"))
    for member in members:
        member.unread = [*member.unread, change.entry.pk][-MOST_UNREAD:]
    Member.objects.bulk_update(members, ["unread"])


def note_seen(viewer: Actor, calls: list[str], read_to: int) -> None:
    """A page in front of them has shown these calls, and the log up to this entry."""
    with transaction.atomic():
        member = Member.objects.of(viewer).select_for_update().get(user=viewer.user)
        unread = [pk for pk in member.unread if pk > read_to]
        if (unread, calls) != (member.unread, member.calls_seen):
            Member.objects.filter(pk=member.pk).update(unread=unread, calls_seen=calls)


def forget_calls(member: Member, ended: Collection[str]) -> None:
    """If an undo brings one of these back, it is new again."""
    with transaction.atomic():
        seen = Member.objects.select_for_update().get(pk=member.pk).calls_seen
        Member.objects.filter(pk=member.pk).update(calls_seen=[key for key in seen if key not in ended])
