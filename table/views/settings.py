"""The GM's settings: the campaign, its invites and its members."""

import json

from django.http import Http404, HttpRequest, HttpResponse

from campaigns import edits, lifecycle, members
from campaigns.actor import Actor, url
from sheets import characters
from table.addresses import to_share
from table.forms import RoleForm, SeenForm, SettingsForm, SwitchForm
from table.games import GAMES
from table.pages import Page
from table.reading import cleaned
from table.views.sheets import sheet_model
from table.web import action, go, live_page, seated, tray


@seated
def page(request: HttpRequest, viewer: Actor) -> HttpResponse:
    house_rules = GAMES[viewer.campaign.game].house_rules
    defaults = {name: field.initial or False for name, field in house_rules().fields.items()}
    settings = defaults | lifecycle.settings_of(viewer.campaign)
    forms = [SettingsForm(initial=settings), house_rules(initial=settings)]
    return live_page(request, viewer, Page("settings"), forms=forms, seen=json.dumps(settings))


@action
def configure(request: HttpRequest, actor: Actor) -> HttpResponse:
    chosen = cleaned(SettingsForm, request.POST) | cleaned(GAMES[actor.campaign.game].house_rules, request.POST)
    lifecycle.configure(actor, chosen, cleaned(SeenForm, request.POST)["seen"])
    return go(request, actor.url("screen"))


@action
def archive(request: HttpRequest, actor: Actor) -> HttpResponse:
    lifecycle.archive(actor, cleaned(SwitchForm, request.POST)["on"])
    return go(request, actor.url("settings"))


@action
def delete(request: HttpRequest, actor: Actor) -> HttpResponse:
    lifecycle.delete(actor, request.POST.get("name", ""))
    return go(request, "/")


@seated
def invite_tray(request: HttpRequest, viewer: Actor) -> HttpResponse:
    if not viewer.is_gm:
        raise Http404
    invite = members.open_invites().filter(campaign=viewer.campaign).order_by("pk").last()
    link = invite and to_share(request, url("join", invite.token))
    return tray(request, viewer, "table/trays.html", "invite", invite=invite, link=link)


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
