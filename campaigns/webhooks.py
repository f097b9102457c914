"""Connecting a campaign to a Discord channel."""

import re

from django.conf import settings
from django.utils import timezone

from campaigns import unread
from campaigns.actor import Actor, Person
from campaigns.audience import GM_ONLY
from campaigns.models import Entry, Member, Role, Undo
from campaigns.models.outlets import DISCORD, Webhook
from campaigns.record import record
from rules.facts import Fact
from rules.refusal import Refusal
from rules.words import _, lazy

# Only the id and the token are kept, so whatever was pasted, requests go to Discord's own host.
ADDRESS = re.compile(
    r"https://(?:(?:ptb|canary)\.)?discord(?:app)?\.com/api(?:/v\d{1,2})?/webhooks/(\d{15,22}/[\w-]{40,150})/?"
    r"(?:\?thread_id=(\d{15,22}))?",
    re.ASCII,
)


class Connected(Fact, tag="connected_discord"):
    name: Person
    wording = lazy("{name} connected a Discord channel, which gets open rolls, and what everyone is shown")


class Disconnected(Fact, tag="disconnected_discord"):
    name: Person
    wording = lazy("{name} disconnected the Discord channel")


class WebhookDied(Fact, tag="webhook_died"):
    wording = lazy("Discord refuses this campaign’s webhook. Paste a new one in Settings")


def connect(actor: Actor, address: str) -> Entry:
    actor.require_gm()
    if settings.DEMO:
        raise Refusal(_("The demo contacts nobody."))
    found = ADDRESS.fullmatch(address.strip().strip("<>"))
    if not found:
        raise Refusal(_("That is not a webhook’s address, which looks like https://discord.com/api/webhooks/123…/abc…"))
    with record(actor, undo=Undo.NOBODY) as change:
        change.actor.require_gm()
        where = {"campaign": change.campaign, "path": found[1], "thread": found[2] or ""}
        # What waited for a dead webhook goes to the one that takes its place.
        dead = Webhook.objects.filter(campaign=change.campaign, is_dead=True).first()
        start = dead.revision if dead else change.campaign.revision - 1
        Webhook.objects.filter(campaign=change.campaign).exclude(**where).delete()
        webhook, is_new = Webhook.objects.get_or_create(**where, defaults={"began": start, "revision": start})
        if is_new or webhook.is_dead:
            # The same address again goes on where it stopped.
            Webhook.objects.filter(pk=webhook.pk).update(is_dead=False, failures=0, due_at=timezone.now())
            change.log(Connected(change.actor.named))
            change.topics.add(DISCORD)
            change.save_entry()
    return change.entry


def disconnect(actor: Actor) -> Entry:
    with record(actor, undo=Undo.NOBODY, archived=True) as change:
        change.actor.require_gm()
        deleted, _counts = Webhook.objects.filter(campaign=change.campaign).delete()
        if deleted:
            change.log(Disconnected(change.actor.named))
            change.topics.add(DISCORD)
            change.save_entry()
    return change.entry


def give_up(webhook: Webhook) -> None:
    """Nobody did this, so the entry has no author, and it is news to every GM."""
    for gm in Member.objects.filter(campaign=webhook.campaign, role=Role.GM, removed=False)[:1]:
        with record(Actor.from_member(gm), undo=Undo.NOBODY, archived=True) as change:
            Webhook.objects.filter(pk=webhook.pk).update(is_dead=True)
            change.entry.user = None
            change.entry.author = ""
            change.log(WebhookDied(), GM_ONLY)
            change.topics.add(DISCORD)
            unread.tell_gms(change)
