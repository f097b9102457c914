"""How views meet requests: who is asking, what they sent, and the reply with or without JavaScript."""

import hashlib
import secrets
import time
from collections.abc import Callable
from dataclasses import replace
from functools import wraps
from typing import Any
from urllib.parse import urlsplit

from django.conf import settings
from django.contrib.auth.middleware import get_user
from django.contrib.auth.views import redirect_to_login
from django.core.cache import cache
from django.core.exceptions import ObjectDoesNotExist
from django.http import Http404, HttpRequest, HttpResponse
from django.middleware.csrf import get_token
from django.shortcuts import redirect, render
from django.utils.crypto import salted_hmac
from django.utils.http import url_has_allowed_host_and_scheme
from django.views.decorators.http import require_POST
from django_htmx.http import HttpResponseClientRedirect, HttpResponseClientRefresh, trigger_client_event
from markupsafe import Markup

from campaigns import eras
from campaigns.actor import Actor
from campaigns.models import Campaign, Row
from campaigns.models.row import EVERYTHING
from campaigns.record import Resent
from rules.refusal import Refusal
from rules.words import _
from table.live import updates
from table.rendering.jinja import macro
from table.rendering.navigation import navigation
from table.rendering.pages import Page
from table.state import Table
from table.views.errors import problem

View = Callable[..., HttpResponse]


def is_htmx(request: HttpRequest) -> bool:
    return bool(request.htmx)  # type: ignore[attr-defined]


def go(request: HttpRequest, address: str) -> HttpResponse:
    return HttpResponseClientRedirect(address) if is_htmx(request) else redirect(address)


def member_required(view: View) -> View:
    """Give the view the member who is asking. To anyone else the campaign does not exist."""

    @wraps(view)
    def wrapper(request: HttpRequest, campaign_id: int, **args: Any) -> HttpResponse:
        user = get_user(request)  # `request.user` is a proxy, slow to ask for the hundredth time.
        if not user.is_authenticated:
            back = request.get_full_path() if request.method == "GET" and not is_htmx(request) else came_from(request)
            return go(request, redirect_to_login(back).url)
        try:
            actor = Actor.find(user, campaign_id)
            if request.resolver_match and request.resolver_match.namespace not in ("", actor.campaign.game):
                raise Http404
            if is_from_discarded_page(request, actor):
                return reload_page(request)
            response = view(request, actor, **args)
        except ObjectDoesNotExist as error:
            raise Http404 from error
        except Refusal as refusal:
            response = problem(request, str(refusal), 422, came_from(request))
        response.headers.setdefault("Cache-Control", "no-store")
        return response

    return wrapper


def revision_seen(request: HttpRequest) -> int | None:
    since = request.headers.get("Inkhorn-Since") or request.POST.get("since", "")
    return int(since[:10]) if since.isdecimal() else None


def is_from_discarded_page(request: HttpRequest, viewer: Actor) -> bool:
    era = request.headers.get("Inkhorn-Era") or request.POST.get("era", "")
    return eras.is_discarded(viewer.campaign, era, revision_seen(request) or 0)


def reload_page(request: HttpRequest) -> HttpResponse:
    """Its ids may have come to mean other things, so nothing that it asks for is done."""
    if is_htmx(request):
        return HttpResponseClientRefresh()
    return problem(request, _("That page is out of date. Go back, and try again."), 422, came_from(request))


def action(view: Callable[..., HttpResponse | None]) -> View:
    """Wrap a POST that changes something. The reply brings the actor's own page up to date."""

    @wraps(view)
    def wrapper(request: HttpRequest, actor: Actor, **args: Any) -> HttpResponse:
        if is_rate_limited(actor):
            text = _("That is more than {n} actions in five seconds. Wait a moment.", n=settings.MAX_ACTIONS)
            return problem(request, text, 429, came_from(request))
        try:
            response = view(request, replace(actor, key=request_key(request)), **args)
        except Resent:
            response = None
        return response or done(request, actor)

    return require_POST(member_required(wrapper))


def is_rate_limited(actor: Actor) -> bool:
    key = f"actions:{actor.user.pk}:{int(time.time()) // 5}"
    cache.add(key, 0, timeout=60)
    return cache.incr(key) > settings.MAX_ACTIONS


def request_key(request: HttpRequest) -> str:
    """A page has one key for all its forms, so what was asked for is part of it."""
    if not request.POST.get("key"):
        return ""
    fields = sorted(pair for pair in request.POST.lists() if pair[0] != "csrfmiddlewaretoken")
    files = [(file.name, file.size) for name in request.FILES for file in request.FILES.getlist(name)]
    asked = ascii((request.user.pk, request.get_full_path(), fields, files))
    return hashlib.blake2s(asked.encode(), digest_size=16).hexdigest()


def done(request: HttpRequest, actor: Actor) -> HttpResponse:
    if not is_htmx(request):
        return redirect(came_from(request, actor.url("campaign")))
    try:
        return catch_up(request, actor.afresh())
    except Http404, ObjectDoesNotExist:
        return go(request, actor.url("campaign") if Campaign.objects.filter(pk=actor.campaign.pk).exists() else "/")


def then_edit(request: HttpRequest, actor: Actor, row: Row) -> HttpResponse:
    """The usual reply, after which the script opens the new row's editor."""
    address = actor.url("editor", row._meta.label_lower, row.pk)
    return trigger_client_event(done(request, actor), "open-tray", {"address": address})


def open_page(request: HttpRequest) -> Page:
    return Page.parse(request.headers.get("Inkhorn-Page", "log:0"))


def catch_up(request: HttpRequest, viewer: Actor, page: Page | None = None) -> HttpResponse:
    since = revision_seen(request)
    if since is None:
        since = viewer.campaign.revision
    return update_response(viewer, updates.missed(Table(viewer.campaign), viewer, page or open_page(request), since))


def update_response(viewer: Actor, html: Markup) -> HttpResponse:
    return HttpResponse(
        html, headers={"Inkhorn-Revision": viewer.campaign.revision, "Inkhorn-Era": viewer.campaign.era}
    )


def came_from(request: HttpRequest, otherwise: str = "/") -> str:
    hosts = {request.get_host(), urlsplit(settings.PUBLIC_URL).netloc}
    for address in (request.POST.get("next"), request.headers.get("Referer")):
        if address and url_has_allowed_host_and_scheme(address, hosts):
            return address
    return otherwise


def with_forms(request: HttpRequest, viewer: Actor, back: str) -> Actor:
    """Whole pages carry what a form needs in order to work without JavaScript."""
    hidden = {
        "csrfmiddlewaretoken": get_token(request),
        "key": new_key(),
        "next": back,
        "era": viewer.campaign.era,
        "since": viewer.campaign.revision,
    }
    inputs = Markup().join(
        Markup('<input type="hidden" name="{}" value="{}">').format(*each) for each in hidden.items()
    )
    # Updates come without these. In a wrapper, a morph does not take one of them for a box that is being typed in.
    return replace(viewer, csrf=Markup("<span hidden>{}</span>").format(inputs))


def new_key() -> str:
    return secrets.token_hex(8)


def live_page(request: HttpRequest, viewer: Actor, page: Page, before: int | None = None, **extra: Any) -> HttpResponse:
    table = Table(viewer.campaign)
    seat = salted_hmac("drafts", f"{viewer.user.pk}:{viewer.campaign.pk}", algorithm="sha256").hexdigest()[:16]
    viewer = with_forms(request, page.onlooker(table, viewer), request.get_full_path())

    layout = page.layout(table)
    context = {
        "v": viewer,
        "view": layout.view(table, page.load(table, viewer), viewer),
        "game": table.game,
        "own": {sheet.pk: sheet.name for sheet in table.played_by(viewer)},
        "page": page,
        "navigation": [] if layout.public else navigation(table, page, viewer),
        "seat": "" if layout.public else seat,
        "regions": page.render_regions(table, viewer, {EVERYTHING}),
        "log": updates.log(table, viewer, page, before),
    }
    return render(request, layout.template, context | extra)


def tray(request: HttpRequest, viewer: Actor, template: str, name: str, view: object = None) -> HttpResponse:
    """Reply with a tray, which slides over the page. Without JavaScript it is a page of its own."""
    if is_htmx(request):
        return HttpResponse(macro(template, name)(viewer, view))
    back = came_from(request, viewer.url("campaign"))
    viewer = with_forms(request, viewer, back)
    return render(
        request, "table/tray_page.html", {"v": viewer, "back": back, "tray": macro(template, name)(viewer, view)}
    )
