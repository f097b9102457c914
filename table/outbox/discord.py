"""Keeps a Discord channel up with the log. Each card has one message, which is edited when the card changes."""

from collections.abc import Iterator

import httpx

from accounts.models import User
from campaigns import webhooks
from campaigns.actor import Actor
from campaigns.journal import Showed
from campaigns.models import Entry
from campaigns.models.outlets import Post, Webhook
from table.outbox.messages import is_for_discord, message
from table.outbox.sending import Postponed, seconds_in, send, store
from table.state import Table

API = "https://discord.com/api/v10/webhooks"
BATCH = 50  # Revisions.
SUPPRESS_EMBEDS = 4
# Discord's codes for a message that someone has deleted, and for text that the server's own filter blocks.
ONLY_THIS_MESSAGE = {10008, 200000, 200001}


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
    log = Entry.objects.filter(campaign=webhook.campaign, card=None, public=True, revision__gt=webhook.began)
    # A card that has moved again since must still be posted in its own place.
    made = log.filter(revision__range=(webhook.revision + 1, until))
    moved = log.filter(touched__range=(webhook.revision + 1, until))
    cards = sorted(filter(is_for_discord, {*made, *moved}), key=lambda card: card.revision)
    posts = {post.card_id: post for post in webhook.posts.filter(card__in=cards)}
    table = Table(webhook.campaign)
    table.expect(cards)
    onlooker = Actor(User(pk=0), webhook.campaign, is_gm=False)
    for card in cards:
        post = posts.get(card.pk) or Post(webhook=webhook, card=card)
        if needs_a_look(post, card) and (text := message(table, card, onlooker)) != post.text:
            yield post, text


def needs_a_look(post: Post, card: Entry) -> bool:
    """What was voided before it was posted is never posted. A scene stays as it was shown."""
    if post.pk is None:
        return not card.undone
    return bool(post.message) and (card.undone or not isinstance(card.fact, Showed))


def publish(webhook: Webhook, post: Post, text: str) -> float:
    """Returns how long Discord asks us to wait before the next."""
    body = {"content": text, "allowed_mentions": {"parse": []}}
    thread = {"thread_id": webhook.thread} if webhook.thread else {}
    if post.message:
        reply = send(webhook, "PATCH", f"{API}/{webhook.path}/messages/{post.message}", params=thread, json=body)
    else:
        options = {"params": {"wait": "true", **thread}, "json": {**body, "flags": SUPPRESS_EMBEDS}}
        reply = send(webhook, "POST", f"{API}/{webhook.path}", **options)
    if reply.is_client_error and field_of(reply, "code") not in ONLY_THIS_MESSAGE:
        store(webhook, is_dead=True)
        webhooks.report_dead(webhook)
        raise Postponed
    message_id = str(field_of(reply, "id"))
    post.message = message_id if reply.is_success and message_id.isdecimal() else ""
    post.text = text
    post.save()
    is_spent = reply.headers.get("X-RateLimit-Remaining") == "0"
    return seconds_in(reply.headers.get("X-RateLimit-Reset-After", "")) if is_spent else 0


def field_of(reply: httpx.Response, name: str) -> object:
    try:
        return reply.json()[name]
    except ValueError, LookupError, TypeError:
        return None
