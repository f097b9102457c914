"""Who sits at the table. None of this is undone: it is set again instead."""

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from accounts.models import User
from campaigns.actor import Actor, Person, person
from campaigns.announcements import announce
from campaigns.audience import GM_ONLY
from campaigns.models import Campaign, Entry, Invite, Member, Role, TelevisionLink, Undo
from campaigns.record import Change, record
from rules.facts import Fact
from rules.refusal import Refusal
from rules.words import _, lazy


class Invited(Fact, tag="invited"):
    name: Person
    wording = lazy("{name} made an invite link")


class Revoked(Fact, tag="revoked"):
    name: Person
    wording = lazy("{name} revoked an invite link")


class Joined(Fact, tag="joined"):
    name: Person
    wording = lazy("{name} joined the table")


class MadeGm(Fact, tag="made_gm"):
    name: Person
    wording = lazy("{name} is now a GM")


class MadePlayer(Fact, tag="made_player"):
    name: Person
    wording = lazy("{name} is now a player")


class Left(Fact, tag="left"):
    name: Person
    wording = lazy("{name} has left the table")


class ChangedDice(Fact, tag="changed_dice"):
    name: Person
    wording = lazy("{name} changed dice")


def open_invites() -> QuerySet[Invite]:
    return Invite.objects.filter(removed=False, expires__gt=timezone.now(), campaign__archived=False)


def invite(actor: Actor) -> Invite:
    with record(actor, undo=Undo.NOBODY) as change:
        change.actor.require_gm()
        change.log(Invited(change.actor.named), GM_ONLY, quiet=True)
        return change.add(Invite())


def revoke(actor: Actor, invite_id: int) -> Entry:
    with record(actor, undo=Undo.NOBODY, archived=True) as change:
        change.own(Invite, invite_id).removed = True
        change.log(Revoked(change.actor.named), GM_ONLY, quiet=True)
    return change.entry


def join(user: User, token: str) -> Actor:
    with transaction.atomic():
        campaign = Campaign.objects.select_for_update().get(pk=open_invites().get(token=token).campaign_id)
        open_invites().get(token=token)  # It may have been revoked while this waited for the lock.
        member, is_new = Member.objects.get_or_create(campaign=campaign, user=user, removed=False)
        if is_new and (limit := member.limit()):
            limit.check(campaign.pk)
    actor = Actor.from_member(member)
    if is_new:
        with record(actor, undo=Undo.NOBODY) as change:
            change.log(Joined(actor.named))
            change.topics.add(member.topic)
            change.save_entry()
    return actor


def seat_player(admin: Actor, user: User) -> Member:
    with record(admin, undo=Undo.NOBODY) as change:
        change.actor.require_gm()
        change.log(Joined(person(user)))
        return change.add(Member(user=user))


def set_role(actor: Actor, member_id: int, role: Role) -> Entry:
    with record(actor, undo=Undo.NOBODY) as change:
        member = change.own(Member, member_id)
        member.role = role
        keep_a_gm(change)
        change.log(MadeGm(person(member.user)) if role == Role.GM else MadePlayer(person(member.user)))
    return change.entry


def unseat(change: Change, member_id: int) -> Member:
    member = change.own(Member, member_id)
    member.removed = True
    keep_a_gm(change)
    replace_invites(change)
    change.log(Left(person(member.user)))
    return member


def replace_invites(change: Change) -> None:
    """Whoever leaves may know every open link, and could come back by it under any name."""
    known = change.all(Invite.objects.filter(expires__gt=timezone.now()))
    for link in (*known, *change.all(TelevisionLink.objects.all())):
        link.removed = True
    if known:
        change.add(Invite())


def keep_a_gm(change: Change) -> None:
    if not change.all(Member.objects.filter(role=Role.GM)):
        raise Refusal(_("A campaign needs a GM. Name another first."))


def use_real_dice(actor: Actor, on: bool) -> Entry:
    with record(actor, undo=Undo.NOBODY) as change:
        change.all(Member.objects.filter(user=actor.user))[0].real_dice = on
        change.log(ChangedDice(change.actor.named), quiet=True)
    return change.entry


def recheck_seats(user: User | None = None, instance: User | None = None, **signal: object) -> None:
    """On signing out or a change to an account, wake its tables, so that a socket that has lost access closes now."""
    if account := user or instance:
        for campaign_id in Member.objects.filter(user=account, removed=False).values_list("campaign_id", flat=True):
            announce(campaign_id)
