"""The link by which a shared screen shows the table view, with nobody signed in."""

from django.db.models import F, QuerySet
from django.utils.crypto import constant_time_compare

from campaigns.actor import Actor, Person
from campaigns.audience import GM_ONLY
from campaigns.journal import PutAway
from campaigns.models import Entry, Handout, TelevisionLink, Undo
from campaigns.record import record
from orm.prepared import prepared
from rules.facts import Fact
from rules.words import lazy


class MadeLink(Fact, tag="made_television_link"):
    name: Person
    wording = lazy("{name} made a link to the table view")


class RevokedLink(Fact, tag="revoked_television_link"):
    name: Person
    wording = lazy("{name} revoked the link to the table view")


@prepared
def links(campaign_id: int) -> QuerySet[TelevisionLink]:
    """The campaign's link that has not been revoked, if it has one."""
    return TelevisionLink.objects.filter(campaign_id=campaign_id, removed=False).select_related("campaign")


def viewer_with(campaign_id: int, token: str) -> Actor | None:
    for link in links(campaign_id):
        if constant_time_compare(link.token, token) and not link.campaign.archived:
            return Actor.onlooker(link.campaign, token)
    return None


def make_link(actor: Actor) -> TelevisionLink:
    with record(actor, undo=Undo.NOBODY) as change:
        change.actor.require_gm()
        change.log(MadeLink(change.actor.named), GM_ONLY, quiet=True)
        return next(iter(links(change.campaign.pk)), None) or change.add(TelevisionLink())


def revoke_link(actor: Actor, link_id: int) -> Entry:
    with record(actor, undo=Undo.NOBODY, archived=True) as change:
        change.own(TelevisionLink, link_id).removed = True
        change.log(RevokedLink(change.actor.named), GM_ONLY, quiet=True)
    return change.entry


def clear(actor: Actor) -> Entry:
    """Take every handout off it. The players keep theirs."""
    with record(actor, undo=Undo.NOBODY, archived=True) as change:
        change.actor.require_gm()
        for handout in change.all(Handout.objects.filter(user=None, shown__gt=F("put_away"))):
            handout.put_away = change.campaign.revision
            change.topics.add(handout.topic)
        change.log(PutAway(change.actor.named), GM_ONLY, quiet=True)
        change.save_entry()
    return change.entry
