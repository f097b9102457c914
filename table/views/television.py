"""The table view by its own link, and the GM's control of it."""

from functools import wraps
from typing import Any, NamedTuple

from django.http import Http404, HttpRequest, HttpResponse

from campaigns import television
from campaigns.actor import Actor, url
from campaigns.offers import PRIMARY, Button
from rules.words import _
from table.rendering.pages import Page
from table.rendering.television import pictures_on
from table.state import Table
from table.views import web
from table.views.addresses import is_local, to_share
from table.views.errors import problem
from table.views.web import View, action, member_required, tray

PAGE = Page("television")


def link_required(view: View) -> View:
    @wraps(view)
    def wrapper(request: HttpRequest, campaign_id: int, link: str, **args: Any) -> HttpResponse:
        viewer = television.viewer_with(campaign_id, link)
        if viewer is None:
            return problem(request, _("This link has been revoked. Ask the GM for a new one."), 404)
        if "token" in args and args["token"] not in pictures_on(Table(viewer.campaign), viewer):
            raise Http404
        response = view(request, viewer, **args)
        response.headers.setdefault("Cache-Control", "no-store")
        return response

    return wrapper


@link_required
def page(request: HttpRequest, viewer: Actor) -> HttpResponse:
    return web.live_page(request, viewer, PAGE)


@link_required
def poll(request: HttpRequest, viewer: Actor) -> HttpResponse:
    if web.is_from_discarded_page(request, viewer):
        return web.reload_page(request)
    return web.catch_up(request, viewer, PAGE)


class LinkTray(NamedTuple):
    address: str
    is_local: bool
    button: Button


@member_required
def link_tray(request: HttpRequest, viewer: Actor) -> HttpResponse:
    if not viewer.is_gm:
        raise Http404
    view = LinkTray("", False, Button(_("Make a link"), "make-television-link", style=PRIMARY))
    for link in television.links(viewer.campaign.pk):
        address = to_share(request, url("tv:television", viewer.campaign.pk, link.token))
        revoke = Button(_("Revoke"), "revoke-television-link", (link.pk,), style="text harm")
        view = LinkTray(address, is_local(address), revoke)
    return tray(request, viewer, "table/television_regions.html", "link", view)


@action
def make_link(request: HttpRequest, actor: Actor) -> None:
    television.make_link(actor)


@action
def revoke_link(request: HttpRequest, actor: Actor, link_id: int) -> None:
    television.revoke_link(actor, link_id)


@action
def clear(request: HttpRequest, actor: Actor) -> None:
    television.clear(actor)
