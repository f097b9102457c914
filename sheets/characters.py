"""Actions on a character of any game."""

from typing import Any, TypeVar

from accounts.models import User
from campaigns import members, pictures
from campaigns.actor import Actor
from campaigns.models import Entry, Member, Role, Undo
from campaigns.record import Change, record
from rules.refusal import Refusal
from rules.words import _
from sheets.models import Belonging, Character

C = TypeVar("C", bound=Character)
B = TypeVar("B", bound=Belonging)


def create(actor: Actor, model: type[C], name: str, **fields: Any) -> C:
    with record(actor, "created", undo=Undo.GM) as change:
        return enlist(change, model(name=name, **fields))


def enlist(change: Change, sheet: C) -> C:
    introduce(change, sheet)
    return change.add(sheet)


def introduce(change: Change, sheet: Character) -> None:
    """A player's new character is theirs; the GM's has no player until it is handed to one."""
    if sheet.npc:
        change.actor.require_gm()
        change.say(_("{name} joined the cast", name=sheet.name), sheet.audience(), quiet=True)
        return
    party = Character.objects.of(change.actor).filter(npc=False).exclude(pk=sheet.pk).only("name", "called", "npc")
    if any(other.short_name == sheet.short_name for other in party):
        sheet.called = sheet.name
    sheet.player = None if change.actor.is_gm else change.actor.user
    change.say(_("{name} joined the party", name=sheet.name))


def hand_over(actor: Actor, model: type[Character], sheet_id: int, member_id: int | None) -> Entry:
    with record(actor, "handed", undo=Undo.NOBODY) as change:
        change.actor.require_gm()
        sheet = change.load(model, sheet_id)
        if sheet.npc:
            raise Refusal(_("Only the GM plays NPCs."))
        sheet.player = change.load(Member, member_id).user if member_id else None
        change.say(_("{name} is now played by {player}", name=sheet.name, player=sheet.player or _("the GM")))
        change.topics.add(change.campaign.topic)  # Old cards' buttons change hands too.
    return change.entry


def remove_member(actor: Actor, model: type[Character], member_id: int) -> Entry:
    """Their characters stay, in the GM's hands."""
    with record(actor, "unseated", undo=Undo.NOBODY, archived=True) as change:
        member = members.unseat(change, member_id)
        # Removed characters too, which may be restored.
        for sheet in model.objects.filter(campaign=change.campaign, player_id=member.user_id):
            change.track(sheet).player = None
    return change.entry


def set_portrait(actor: Actor, model: type[Character], sheet_id: int, redrawn: pictures.Redrawn | None) -> Entry:
    with record(actor, "portrait") as change:
        sheet = change.own(model, sheet_id)
        sheet.portrait = pictures.store(change.campaign, redrawn) if redrawn else None
        text = _("{name} changed the portrait of {row}", name=change.actor.name, row=sheet.name)
        change.say(text, sheet.audience(), quiet=True)
    return change.entry


def add_thing(actor: Actor, model: type[Character], sheet_id: int, thing: B) -> B:
    with record(actor, "item") as change:
        thing.sheet = sheet = change.own(model, sheet_id)
        change.say(_("{who} gained {thing}", who=sheet.short_name, thing=thing.name), sheet.audience(), quiet=True)
        return change.add(thing)


def release_account(admin: User, user: User) -> None:
    """Before an account is deleted. Its characters stay, and a campaign that it alone ran passes to the admin."""
    for seat in Member.objects.filter(user=user, removed=False).select_related("campaign"):
        with record(Actor.admin(admin, seat.campaign), "unseated", undo=Undo.NOBODY) as change:
            change.track(seat).removed = True
            members.replace_invites(change)
            if not change.all(Member.objects.filter(role=Role.GM)) and admin != user:
                (change.all(Member.objects.filter(user=admin)) or [change.add(Member(user=admin))])[0].role = Role.GM
            change.say(_("{name} has left the table", name=user))
