"""The live pages, and what keeps them live without a socket."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render

from campaigns import pictures
from campaigns.actor import Actor
from campaigns.history import history
from campaigns.models import JournalPage, Picture
from table import updates
from table.forms import OlderForm
from table.pages import Page
from table.reading import cleaned
from table.state import Table
from table.web import catch_up, is_htmx, live_page, open_page, seated, tray, update_response


@seated
def page(request: HttpRequest, viewer: Actor, name: str, subject: int = 0) -> HttpResponse:
    return live_page(request, viewer, Page(name, subject, request.GET.get("q", "").strip()[:60]))


@seated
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


@seated
def poll(request: HttpRequest, viewer: Actor) -> HttpResponse:
    return catch_up(request, viewer)


@seated
def sheet_history(request: HttpRequest, viewer: Actor, sheet_id: int) -> HttpResponse:
    sheet = Page("sheet", sheet_id).context(Table(viewer.campaign), viewer)["sheet"]
    secret = {field for field in sheet.SECRET if not viewer.sees(sheet.audience(field))}
    return show_history(request, viewer, "history", sheet.topic, secret)


@seated
def topic_history(request: HttpRequest, viewer: Actor, topic: str, gm_only: bool = False) -> HttpResponse:
    if gm_only and not viewer.is_gm:
        raise Http404
    return show_history(request, viewer, "history_tray", topic, set())


@seated
def leaf_history(request: HttpRequest, viewer: Actor, page_id: int) -> HttpResponse:
    return show_history(request, viewer, "history_tray", viewer.own(JournalPage, page_id).topic, set())


def show_history(request: HttpRequest, viewer: Actor, macro: str, topic: str, secret: set[str]) -> HttpResponse:
    asked = cleaned(OlderForm, request.GET)
    lines, older = history(viewer, topic, secret, **asked)
    return tray(
        request,
        viewer,
        "table/history.html",
        "history" if asked["before"] else macro,
        address=request.path,
        lines=lines,
        older=older,
    )


@seated
def picture(request: HttpRequest, viewer: Actor, token: str) -> HttpResponse:
    return picture_response(bytes(Picture.objects.get(campaign=viewer.campaign, token=token).content))


@seated
def thumbnail(request: HttpRequest, viewer: Actor, token: str, size: str) -> HttpResponse:
    if size not in pictures.THUMBNAILS:
        raise Http404
    return picture_response(pictures.thumbnail(viewer.campaign, token, size))


def picture_response(content: bytes) -> HttpResponse:
    forever = {"Cache-Control": "private, max-age=31536000, immutable"}
    return HttpResponse(content, content_type="image/webp", headers=forever)


@seated
def sheet_tray(request: HttpRequest, viewer: Actor, template: str, macro: str, sheet_id: int) -> HttpResponse:
    """A tray that needs only a sheet that the viewer plays."""
    table = Table(viewer.campaign)
    return tray(request, viewer, template, macro, table=table, sheet=viewer.own(table.game.sheet, sheet_id))


@seated
def gm_tray(
    request: HttpRequest, viewer: Actor, template: str, macro: str, sheet_id: int | None = None
) -> HttpResponse:
    if not viewer.is_gm:
        raise Http404
    table = Table(viewer.campaign)
    sheet = {} if sheet_id is None else {"sheet": table.sheet(viewer, sheet_id)}
    return tray(request, viewer, template, macro, table=table, **sheet)


@seated
def printed(request: HttpRequest, viewer: Actor, sheet_id: int) -> HttpResponse:
    context = Page("sheet", sheet_id).context(Table(viewer.campaign), viewer)
    return render(request, f"{viewer.campaign.game}/print.html", context)
