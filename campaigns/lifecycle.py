"""Starting, setting up, archiving and deleting a campaign."""

import time
from typing import Any

from django.db import transaction
from django.utils import timezone

from accounts.models import User
from campaigns.actor import Actor
from campaigns.announcements import announce
from campaigns.models import Campaign, Entry, Invite, Member, Role, Undo
from campaigns.record import record
from rules.refusal import Refusal
from rules.words import _, fold

BATCH = 500


@transaction.atomic
def start(user: User, name: str, game: str) -> Actor:
    if not user.may_start_campaigns:
        raise Refusal(_("The owner of this server decides who may start campaigns."))
    campaign = Campaign.objects.create(name=name, game=game)
    Invite.objects.create(campaign=campaign)
    return Actor.seated(Member.objects.create(campaign=campaign, user=user, role=Role.GM))


def configure(actor: Actor, name: str, hide_chances: bool, options: dict[str, Any]) -> Entry:
    with record(actor, "configured", undo=Undo.GM) as change:
        change.actor.require_gm()
        campaign = change.campaign
        campaign.name, campaign.hide_chances, campaign.options = name, hide_chances, options
        change.say(_("{name} changed the campaign’s settings", name=change.actor.name))
    return change.entry


def archive(actor: Actor, archived: bool) -> Entry:
    with record(actor, "archived", undo=Undo.NOBODY, archived=True) as change:
        change.actor.require_gm()
        change.campaign.archived = archived
        name = change.actor.name
        change.say(
            _("{name} archived the campaign", name=name) if archived else _("{name} reopened the campaign", name=name)
        )
    return change.entry


def delete(actor: Actor, typed_name: str) -> None:
    """The only thing that erases."""
    actor = actor.afresh()
    actor.require_gm()
    # Phones type a curly apostrophe where keyboards type a straight one.
    if fold(typed_name).replace("’", "'") != fold(actor.campaign.name).replace("’", "'"):
        raise Refusal(_("To delete it, type the campaign’s name: {name}", name=actor.campaign.name))
    erase(actor.campaign)


def erase(campaign: Campaign) -> None:
    """Shut everyone out first, then work in batches, so that a long log does not hold up other tables."""
    with transaction.atomic():
        Campaign.objects.filter(pk=campaign.pk).update(sweep_after=timezone.now(), archived=True)
        Member.objects.filter(campaign=campaign).delete()
        announce(campaign.pk)

    entries = Entry.objects.filter(campaign=campaign).order_by("-revision").values_list("pk", flat=True)
    while batch := list(entries[:BATCH]):
        Entry.objects.filter(pk__in=batch).delete()
        let_others_write()
    campaign.delete()


def let_others_write() -> None:
    """SQLite's waiting writers only retry now and then, so batches that follow each other closely would starve them."""
    time.sleep(0.03)


def sweep() -> None:
    """Clear away what an import or a deletion left when it was cut short."""
    for campaign in Campaign.objects.filter(sweep_after__lte=timezone.now()):
        erase(campaign)
