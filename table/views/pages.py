"""The live pages, and what keeps them live without a socket."""

from typing import Any, NamedTuple

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import URLPattern, path

from campaigns.actor import Actor
from campaigns.history import HistoryItem, history
from campaigns.models import JournalPage
from table.forms.parsing import cleaned
from table.forms.shared import ListingForm, OlderForm
from table.live import updates
from table.rendering import sheets
from table.rendering.layout import View
from table.rendering.pages import Page
from table.rendering.paging import Listing
from table.state import Table
from table.views.web import catch_up, is_htmx, live_page, member_required, open_page, tray, update_response


class HistoryPage(NamedTuple):
    address: str
    entries: list[HistoryItem]
    older: int | None


@member_required
def page(request: HttpRequest, viewer: Actor, name: str, subject: int = 0) -> HttpResponse:
    return live_page(request, viewer, Page(name, subject))


def asked_listing(request: HttpRequest) -> Listing:
    return Listing(request.GET.get("q", "").strip()[:60], cleaned(ListingForm, request.GET)["page"] or 1)


@member_required
def listing(request: HttpRequest, viewer: Actor, name: str) -> HttpResponse:
    asked = asked_listing(request)
    return live_page(request, viewer, Page(name, asked.number, asked.search))


@member_required
def log(request: HttpRequest, viewer: Actor) -> HttpResponse:
    asked = cleaned(OlderForm, request.GET)
    if not is_htmx(request):
        return live_page(request, viewer, Page("log"), asked["before"])
    table = Table(viewer.campaign)
    page = open_page(request)
    viewer = page.onlooker(table, viewer)
    if asked["oldest"] is None:
        return HttpResponse(updates.earlier_cards(table, viewer, asked["before"]))
    return update_response(viewer, updates.log_down_to(table, viewer, page, asked["oldest"]))


@member_required
def poll(request: HttpRequest, viewer: Actor) -> HttpResponse:
    return catch_up(request, viewer)


@member_required
def sheet_history(request: HttpRequest, viewer: Actor, sheet_id: int) -> HttpResponse:
    sheet = Page("sheet", sheet_id).load(Table(viewer.campaign), viewer)
    secret = {field for field in sheet.SECRET if not viewer.sees(sheet.audience(field))}
    return show_history(request, viewer, "history", sheet.topic, secret)


@member_required
def topic_history(request: HttpRequest, viewer: Actor, topic: str, gm_only: bool = False) -> HttpResponse:
    if gm_only and not viewer.is_gm:
        raise Http404
    return show_history(request, viewer, "history_tray", topic, set())


@member_required
def page_history(request: HttpRequest, viewer: Actor, page_id: int) -> HttpResponse:
    return show_history(request, viewer, "history_tray", viewer.own(JournalPage, page_id).topic, set())


def show_history(request: HttpRequest, viewer: Actor, macro: str, topic: str, secret: set[str]) -> HttpResponse:
    asked = cleaned(OlderForm, request.GET)
    view = HistoryPage(request.path, *history(viewer, topic, secret, **asked))
    return tray(request, viewer, "table/history.html", "history" if asked["before"] else macro, view)


@member_required
def sheet_tray(
    request: HttpRequest, viewer: Actor, template: str, macro: str, view: View, sheet_id: int
) -> HttpResponse:
    """Open a tray that needs only a sheet that the viewer plays."""
    table = Table(viewer.campaign)
    return tray(request, viewer, template, macro, view(table, viewer.own(table.game.sheet, sheet_id), viewer))


@member_required
def gm_tray(
    request: HttpRequest, viewer: Actor, template: str, macro: str, view: View, sheet_id: int | None = None
) -> HttpResponse:
    if not viewer.is_gm:
        raise Http404
    table = Table(viewer.campaign)
    sheet = None if sheet_id is None else table.sheet(viewer, sheet_id)
    return tray(request, viewer, template, macro, view(table, sheet, viewer))


@member_required
def printed(request: HttpRequest, viewer: Actor, sheet_id: int) -> HttpResponse:
    table = Table(viewer.campaign)
    view = sheets.printed(table, Page("sheet", sheet_id).load(table, viewer), viewer)
    template = "print_foe.html" if view.who.is_npc else f"{viewer.campaign.game}/print.html"
    return render(request, template, {"v": viewer, "view": view})


def tray_route(route: str, name: str, opener: Any, template: str, macro: str, view: View) -> URLPattern:
    """A route for a tray that needs no view function of its own. `opener` says who may open it, and about what."""
    return path(route, opener, {"template": template, "macro": macro, "view": view}, name=name)
