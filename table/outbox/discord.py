"""Keeps a Discord channel up with the log. Each card has one message, which is edited when the card changes."""

import logging
from collections.abc import Iterator

import httpx
from django.db import InterfaceError, OperationalError

from campaigns import webhooks
from campaigns.actor import Actor
from campaigns.models import Entry
from campaigns.models.outlets import Post, Webhook
from table.outbox.messages import is_for_discord, message
from table.outbox.sending import Postponed, failed, seconds_in, send, store
from table.state import Table

API = "https://discord.com/api/v10/webhooks"
BATCH = 50  # Revisions.
SUPPRESS_EMBEDS = 4
# Discord's codes for a message that someone has deleted, one that is malformed, and two that a filter blocks.
ONLY_THIS_MESSAGE = {10008, 50035, 200000, 200001}

logger = logging.getLogger(__name__)


def deliver(webhook: Webhook) -> None:
    """A batch that is cut short starts again, and passes over what has been recorded."""
    until = min(webhook.campaign.revision, webhook.revision + BATCH)
    wait = 0.0
    for post, text in changes(webhook, until):
        if wait:
            store(webhook, wait, failures=0)
            return
        wait = publish(webhook, post, text)
    store(webhook, wait, revision=until, failures=0)


def changes(webhook: Webhook, until: int) -> Iterator[tuple[Post, str]]:
    """Each message that is missing or out of date, oldest first, with what it should say."""
    onlooker = Actor.onlooker(webhook.campaign)
    log = Entry.objects.visible_to(onlooker).filter(card=None, revision__gt=webhook.began)
    # A card that has moved again since must still be posted in its own place.
    made = log.filter(revision__range=(webhook.revision + 1, until))
    moved = log.filter(touched__range=(webhook.revision + 1, until))
    cards = sorted(filter(is_for_discord, {*made, *moved}), key=lambda card: card.revision)
    posts = {post.card_id: post for post in webhook.posts.filter(card__in=cards)}
    table = Table(webhook.campaign)
    table.expect(cards)
    for card in cards:
        post = posts.get(card.pk) or Post(webhook=webhook, card=card)
        # What was voided before it was posted never is, and a message that someone has deleted stays so.
        is_wanted = bool(post.message) if post.pk else not card.undone
        if is_wanted and (text := drawn(table, card, onlooker)) not in ("", post.text):
            yield post, text


def drawn(table: Table, card: Entry, onlooker: Actor) -> str:
    """One card's fault must not hold up the channel."""
    try:
        return message(table, card, onlooker)
    except OperationalError, InterfaceError:
        raise
    except Exception:
        logger.exception("Could not draw a message")
        return ""


def publish(webhook: Webhook, post: Post, text: str) -> float:
    """Returns how long Discord asks us to wait before the next."""
    body = {"content": text, "allowed_mentions": {"parse": []}}
    thread = {"thread_id": webhook.thread} if webhook.thread else {}
    if post.message:
        reply = send(webhook, "PATCH", f"{API}/{webhook.path}/messages/{post.message}", params=thread, json=body)
    else:
        options = {"params": {"wait": "true", **thread}, "json": {**body, "flags": SUPPRESS_EMBEDS}}
        reply = send(webhook, "POST", f"{API}/{webhook.path}", **options)
    if reply.is_client_error:
        check_refusal(webhook, reply)
    message_id = str(field_of(reply, "id"))
    post.message = message_id if reply.is_success and message_id.isdecimal() else ""
    post.text = text
    post.save()
    is_spent = reply.headers.get("X-RateLimit-Remaining") == "0"
    return seconds_in(reply.headers.get("X-RateLimit-Reset-After", "")) if is_spent else 0


def check_refusal(webhook: Webhook, reply: httpx.Response) -> None:
    """One with no code did not come from Discord itself, but from something in front of it."""
    code = field_of(reply, "code")
    if not isinstance(code, int):
        raise failed(webhook, f"status {reply.status_code}")
    if code not in ONLY_THIS_MESSAGE:
        webhooks.give_up(webhook)
        raise Postponed


def field_of(reply: httpx.Response, name: str) -> object:
    try:
        return reply.json()[name]
    except ValueError, LookupError, TypeError:
        return None
