"""The GM's settings, and lists of members, characters and invites."""

import json
from dataclasses import dataclass

from campaigns import lifecycle
from campaigns.actor import Actor
from campaigns.members import open_invites
from campaigns.models import Invite, Member, Role
from campaigns.models.outlets import Webhook
from campaigns.offers import LINK, Button, Offer
from rules.words import _
from sheets.models import Character
from sheets.state import MOST_NAMED
from table.forms.house_rules import HouseRulesForm
from table.forms.shared import SettingsForm, chooser
from table.state import Table


@dataclass(frozen=True)
class Configuration:
    form: SettingsForm
    house_rules: HouseRulesForm
    seen: str  # What they show, as JSON.


def configuration(table: Table, subject: object, viewer: Actor) -> Configuration:
    shown = lifecycle.settings_of(table.campaign, table.game.rules)
    return Configuration(
        SettingsForm(initial=shown), HouseRulesForm(table.game.rules, initial=shown), json.dumps(shown)
    )


@dataclass(frozen=True)
class MemberView:
    pk: int
    name: str
    role: str
    buttons: list[Button]


@dataclass(frozen=True)
class MembersView:
    members: list[MemberView]
    hand_overs: list[Offer]
    removed: list[tuple[int, str, Button]]


def members(table: Table, subject: object, viewer: Actor) -> MembersView:
    removed = Character.objects.filter(campaign=table.campaign, removed=True).order_by("npc", "-pk")[:MOST_NAMED]
    return MembersView(
        [member_view(table, member) for member in table.members],
        [hand_over(table, sheet) for sheet in table.party],
        [(sheet.pk, sheet.name, restore_button(sheet)) for sheet in removed],
    )


def member_view(table: Table, member: Member) -> MemberView:
    """The last GM can neither step down nor leave."""
    is_last_gm = [each for each in table.members if each.role == Role.GM] == [member]
    remove = Button(
        _("Remove"),
        "remove-member",
        (member.pk,),
        style="text harm",
        described=_("Remove {name}", name=member),
        confirm=_("Remove {name}? Their characters stay, and invite links are replaced.", name=member),
    )
    return MemberView(
        member.pk, str(member), member.get_role_display(), [] if is_last_gm else [role_button(member), remove]
    )


def role_button(member: Member) -> Button:
    if member.role == Role.GM:
        described = _("Make player: {name}", name=member)
        return Button(_("Make player"), "role", (member.pk,), {"role": "player"}, style=LINK, described=described)
    return Button(
        _("Make co-GM"),
        "role",
        (member.pk,),
        {"role": "gm"},
        style=LINK,
        described=_("Make co-GM: {name}", name=member),
        confirm=_("Make {name} a GM? They will see every secret.", name=member),
    )


def hand_over(table: Table, sheet: Character) -> Offer:
    return chooser(
        Button(_("Hand over"), "hand-over", (sheet.pk,)),
        sheet.name,
        [(member.pk, str(member)) for member in table.members],
        name="member",
        chosen=next((member.pk for member in table.members if member.user_id == sheet.player_id), None),
        blank=_("No player: the GM runs it"),
        id=f"player-{sheet.pk}-{sheet.player_id}",
    )


def restore_button(sheet: Character) -> Button:
    return Button(_("Restore"), "restore", (sheet.pk,), style=LINK, described=_("Restore {name}", name=sheet.name))


def invites(table: Table, subject: object, viewer: Actor) -> list[Invite]:
    return list(open_invites().filter(campaign=table.campaign).order_by("-pk"))


@dataclass(frozen=True)
class DiscordView:
    state: str
    is_failing: bool = False


def discord(table: Table, subject: object, viewer: Actor) -> DiscordView:
    """The address is never shown again."""
    webhook = Webhook.objects.filter(campaign=table.campaign).only("is_dead", "failures").first()
    if webhook is None:
        return DiscordView("")
    if webhook.is_dead:
        return DiscordView(_("Discord refuses this webhook. It may have been deleted. Paste a new one."), True)
    if webhook.failures:
        return DiscordView(_("Discord cannot be reached. Inkhorn keeps trying, and will catch up."), True)
    return DiscordView(_("A channel is connected."))
