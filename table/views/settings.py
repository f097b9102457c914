"""The GM's settings: the campaign, its invites and its members."""

from functools import partial
from typing import NamedTuple

from django.http import Http404, HttpRequest, HttpResponse

from campaigns import edits, lifecycle, members
from campaigns.actor import Actor, url
from campaigns.models import Invite
from sheets import characters
from table.forms.house_rules import HouseRulesForm
from table.forms.parsing import cleaned
from table.forms.shared import RoleForm, SeenForm, SettingsForm, SwitchForm
from table.game import GAMES
from table.views.addresses import is_local, to_share
from table.views.sheets import sheet_model
from table.views.web import action, go, member_required, tray


class InviteTray(NamedTuple):
    invite: Invite | None
    link: str
    is_local: bool


@action
def configure(request: HttpRequest, actor: Actor) -> HttpResponse:
    rules = GAMES[actor.campaign.game].rules
    chosen = cleaned(SettingsForm, request.POST) | cleaned(partial(HouseRulesForm, rules), request.POST)
    lifecycle.configure(actor, rules, chosen, cleaned(SeenForm, request.POST)["seen"])
    return go(request, actor.url("screen"))


@action
def archive(request: HttpRequest, actor: Actor) -> HttpResponse:
    lifecycle.archive(actor, cleaned(SwitchForm, request.POST)["on"])
    return go(request, actor.url("settings"))


@action
def delete(request: HttpRequest, actor: Actor) -> HttpResponse:
    lifecycle.delete(actor, request.POST.get("name", ""))
    return go(request, "/")


@member_required
def invite_tray(request: HttpRequest, viewer: Actor) -> HttpResponse:
    if not viewer.is_gm:
        raise Http404
    invite = members.open_invites().filter(campaign=viewer.campaign).order_by("pk").last()
    link = to_share(request, url("join", invite.token)) if invite else ""
    return tray(request, viewer, "table/trays.html", "invite", InviteTray(invite, link, is_local(link)))


@action
def invite(request: HttpRequest, actor: Actor) -> None:
    members.invite(actor)


@action
def revoke(request: HttpRequest, actor: Actor, invite_id: int) -> None:
    members.revoke(actor, invite_id)


@action
def set_role(request: HttpRequest, actor: Actor, member_id: int) -> None:
    members.set_role(actor, member_id, cleaned(RoleForm, request.POST)["role"])


@action
def remove_member(request: HttpRequest, actor: Actor, member_id: int) -> None:
    characters.remove_member(actor, sheet_model(actor), member_id)


@action
def restore_character(request: HttpRequest, actor: Actor, sheet_id: int) -> None:
    edits.restore(actor, sheet_model(actor), sheet_id)
