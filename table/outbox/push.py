"""Web Push: tells a browser of the calls that no page has shown its owner."""

import json
import time
from urllib.parse import urlsplit

import httpx
from django.conf import settings
from django.db.models import Exists, F, OuterRef
from django.utils import timezone

from campaigns import unread
from campaigns.actor import Actor
from campaigns.models import Member
from campaigns.models.outlets import Reminder, Subscription
from table.outbox.sending import Postponed, failed, send, store
from table.outbox.subscriptions import signing_key
from table.rendering.calls import Call, calls
from table.state import Table

GRACE = 4  # Seconds in which a page that someone is looking at can say that it has shown a call.
KEEP = 24 * 60 * 60  # How long the service holds a message for a phone that is off.
SIGNATURE_LIFE = 12 * 60 * 60  # RFC 8292 allows a day, and clocks differ.
LONGEST_TEXT = 300  # Characters. With its title, that stays under the 4,096 bytes that RFC 8030 guarantees.
DEAD = {httpx.codes.UNAUTHORIZED, httpx.codes.FORBIDDEN, httpx.codes.NOT_FOUND, httpx.codes.GONE}


def follow_new_seats() -> None:
    """Each subscription follows every campaign that its owner is in."""
    seats = Member.objects.filter(removed=False, user__subscriptions__isnull=False)
    pairs = seats.annotate(subscription=F("user__subscriptions"))
    followed = Reminder.objects.filter(campaign=OuterRef("campaign"), subscription=OuterRef("subscription"))
    for campaign_id, subscription_id in pairs.exclude(Exists(followed)).values_list("campaign", "subscription"):
        Reminder.objects.get_or_create(campaign_id=campaign_id, subscription_id=subscription_id)


def deliver(reminder: Reminder) -> None:
    subscription = reminder.subscription
    if not is_signed_in(subscription):
        subscription.delete()
        return
    seats = Member.objects.filter(campaign=reminder.campaign, user=subscription.user, removed=False)
    if member := seats.select_related("campaign", "user").first():
        remind(reminder, member)
    else:
        reminder.delete()


def is_signed_in(subscription: Subscription) -> bool:
    user = subscription.user
    is_current = subscription.session.expire_date > timezone.now()
    return user.is_active and is_current and subscription.signed_with == user.get_session_auth_hash()


def remind(reminder: Reminder, member: Member) -> None:
    """A call is noticed in one pass and sent in the next, if it is still open and no page has shown it."""
    viewer = Actor.from_member(member)
    current = calls(Table(viewer.campaign), viewer)
    unseen = [call for call in current if call.key not in (*reminder.told, *member.calls_seen)]
    ripe = [call for call in unseen if call.key in reminder.noticed]
    if ended := set(member.calls_seen) - {call.key for call in current}:
        unread.forget_calls(member, ended)
    if ripe:
        check_reply(reminder, push(reminder, viewer, ripe))
    noticed = [call.key for call in unseen if call not in ripe]
    told = [call.key for call in current if call.key not in noticed]
    revision = reminder.revision if noticed else viewer.campaign.revision
    store(reminder, GRACE if noticed else 0, revision=revision, noticed=noticed, told=told, failures=0)


def check_reply(reminder: Reminder, reply: httpx.Response) -> None:
    if reply.status_code in DEAD:
        reminder.subscription.delete()
        raise Postponed
    if not reply.is_success:
        raise failed(reminder, f"status {reply.status_code}")


def push(reminder: Reminder, viewer: Actor, news: list[Call]) -> httpx.Response:
    from pywebpush import WebPusher  # It brings two HTTP clients with it, which most servers need never load.

    subscription = reminder.subscription
    text = "\n".join(call.text for call in news)[:LONGEST_TEXT]
    content = {"title": viewer.campaign.name, "body": text, "address": viewer.url("campaign")}
    keys = {"p256dh": subscription.p256dh, "auth": subscription.auth}
    sealed = WebPusher({"endpoint": subscription.endpoint, "keys": keys}).encode(
        json.dumps(content, ensure_ascii=False).encode()
    )
    headers = {"Content-Encoding": "aes128gcm", "TTL": str(KEEP), "Urgency": "high", **signature(subscription.endpoint)}
    return send(reminder, "POST", subscription.endpoint, content=sealed["body"], headers=headers)


def signature(endpoint: str) -> dict[str, str]:
    """Apple refuses a sender that names neither a public host nor a mail address."""
    sender = f"https://{settings.PUBLIC_HOST}" if "." in settings.PUBLIC_HOST else "mailto:inkhorn@inkhorn.invalid"
    claims = {"aud": f"https://{urlsplit(endpoint).hostname}", "sub": sender, "exp": int(time.time()) + SIGNATURE_LIFE}
    return signing_key().sign(claims)
