"""Actions on a character of any game."""

from typing import Any

from accounts.models import User
from campaigns import members, pictures
from campaigns.actor import Actor, Person, person
from campaigns.framing import WHOLE_WIDTH, Framing
from campaigns.models import Entry, Foundation, Member, Role, Undo
from campaigns.record import Change, record
from rules.facts import AnyFact, Fact, Named
from rules.refusal import Refusal
from rules.words import _, lazy
from sheets.emblems import NEUTRAL
from sheets.models import Belonging, Character


class JoinedCast(Foundation, tag="joined_cast"):
    name: Named
    wording = lazy("{name} joined the cast")


class JoinedParty(Foundation, tag="joined_party"):
    name: Named
    wording = lazy("{name} joined the party")


class TheGm(Fact, tag="the_gm"):
    wording = lazy("the GM")


class HandedOver(Fact, tag="handed_over"):
    name: Named
    player: AnyFact
    wording = lazy("{name} is now played by {player}")


class ChangedPortrait(Fact, tag="changed_portrait"):
    name: Person
    row: Named
    wording = lazy("{name} changed the portrait of {row}")


class Gained(Fact, tag="gained"):
    who: Named
    thing: AnyFact
    wording = lazy("{who} gained {thing}")


class Imported(Fact, tag="imported"):
    name: Person
    things: AnyFact
    wording = lazy("{name} imported {things}")


def create[C: Character](actor: Actor, model: type[C], name: str, **fields: Any) -> C:
    with record(actor, undo=Undo.GM) as change:
        return enlist(change, model(name=name, **{"emblem": unused_emblem(change)} | fields))


def unused_emblem(change: Change) -> str:
    """One that neither the party nor the newest of the cast have, so that faces tell people apart."""
    others = Character.objects.of(change.actor).filter(Character.seen_by(change.actor, "emblem"))
    taken = others.order_by("npc", "-pk").values_list("emblem", flat=True)[: len(NEUTRAL) - 1]
    used = set(taken)
    return next(emblem for emblem in NEUTRAL if emblem not in used)


def enlist[C: Character](change: Change, sheet: C) -> C:
    take_in(change, sheet)
    change.add(sheet)
    if sheet.npc:
        change.log(JoinedCast(sheet.title), sheet.audience(), quiet=True)
    else:
        change.log(JoinedParty(sheet.title))
    return sheet


def take_in(change: Change, sheet: Character) -> None:
    """A player's new character is theirs; the GM's has no player until it is handed to one."""
    if sheet.npc:
        change.actor.require_gm()
        return
    party = Character.objects.of(change.actor).filter(npc=False).exclude(pk=sheet.pk).only("name", "called", "npc")
    if any(other.short_name == sheet.short_name for other in party):
        sheet.called = sheet.name
    sheet.player = None if change.actor.is_gm else change.actor.user


def hand_over(actor: Actor, model: type[Character], sheet_id: int, member_id: int | None) -> Entry:
    with record(actor, undo=Undo.NOBODY) as change:
        change.actor.require_gm()
        sheet = change.load(model, sheet_id)
        if sheet.npc:
            raise Refusal(_("Only the GM plays NPCs."))
        sheet.player = change.load(Member, member_id).user if member_id else None
        change.log(HandedOver(sheet.title, person(sheet.player) if sheet.player else TheGm()))
        change.topics.add(change.campaign.topic)  # Old cards' buttons change hands too.
    return change.entry


def remove_member(actor: Actor, model: type[Character], member_id: int) -> Entry:
    """Their characters stay, in the GM's hands."""
    with record(actor, undo=Undo.NOBODY, archived=True) as change:
        member = members.unseat(change, member_id)
        # Removed characters too, which may be restored.
        for sheet in model.objects.filter(campaign=change.campaign, player_id=member.user_id):
            change.track(sheet).player = None
    return change.entry


def set_portrait(actor: Actor, model: type[Character], sheet_id: int, redrawn: pictures.Redrawn | None) -> Entry:
    with record(actor) as change:
        sheet = change.own(model, sheet_id)
        sheet.portrait = pictures.store(change.campaign, redrawn) if redrawn else None
        sheet.framing = WHOLE_WIDTH
        change.log(ChangedPortrait(change.actor.named, sheet.title), sheet.audience(), quiet=True)
    return change.entry


def frame_portrait(actor: Actor, model: type[Character], sheet_id: int, token: str, framing: Framing) -> Entry:
    with record(actor) as change:
        sheet = change.own(model, sheet_id)
        if sheet.portrait_id != token:
            raise Refusal(_("The portrait has been changed meanwhile."))
        sheet.framing = framing
        change.log(ChangedPortrait(change.actor.named, sheet.title), sheet.audience(), quiet=True)
    return change.entry


def add_thing[B: Belonging](actor: Actor, model: type[Character], sheet_id: int, thing: B) -> B:
    with record(actor) as change:
        sheet = change.own(model, sheet_id)
        thing.sheet = sheet
        change.add(thing)
        change.log(Gained(sheet.named, thing.named), sheet.audience(), quiet=True)
    return thing


def release_account(admin: User, user: User) -> None:
    """Before an account is deleted. Its characters stay, and a campaign that it alone ran passes to the admin."""
    for seat in Member.objects.filter(user=user, removed=False).select_related("campaign"):
        with record(Actor.admin(admin, seat.campaign), undo=Undo.NOBODY) as change:
            change.track(seat).removed = True
            members.replace_invites(change)
            if not change.all(Member.objects.filter(role=Role.GM)) and admin != user:
                seats = change.all(Member.objects.filter(user=admin)) or [change.add(Member(user=admin))]
                seats[0].role = Role.GM
            change.log(members.Left(person(user)))
