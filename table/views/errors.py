"""Every refusal and error, as one sentence for the script to show or as a page."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.template.loader import render_to_string

from rules.words import _

TYPED = ("value", "text", "note", "name")
SIGNS_IN = ("join", "first-run", "sign-in", "reset")
KEEPS_TEXT = (403, 422, 429, 503)


def problem(request: HttpRequest, message: str, status: int, back: str = "/") -> HttpResponse:
    if "HX-Request" in request.headers:
        return HttpResponse(message, status=status, content_type="text/plain; charset=utf-8")
    # Without JavaScript the form is gone, so hand back what was typed.
    typed = [request.POST[name] for name in TYPED if request.POST.get(name)] if status in KEEPS_TEXT else []
    return HttpResponse(
        render_to_string("problem.html", {"message": message, "back": back, "typed": typed}), status=status
    )


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    return problem(request, _("The server cannot take that: it is too large or garbled."), 400)


def unknown_address(request: HttpRequest, status: int) -> HttpResponse:
    text = _(
        "This server does not know the address that you opened. To serve it, start Inkhorn with INKHORN_URL set to "
        "that address, or with --lan on a home network."
    )
    return problem(request, text, status)


def forbidden(request: HttpRequest, exception: Exception) -> HttpResponse:
    return problem(request, _("You may not do that."), 403)


def stale_form(request: HttpRequest, reason: str = "") -> HttpResponse:
    if reason.startswith("Origin checking failed"):
        return unknown_address(request, 403)
    # Signing in renews the token, so a second tap on the same form arrives with the old one.
    route = request.resolver_match.url_name if request.resolver_match else ""
    if route in SIGNS_IN and request.user.is_authenticated:
        return redirect(request.path if route == "join" else "home")
    return problem(request, _("This page is out of date, or cookies are blocked. Reload it and try again."), 403)


def not_found(request: HttpRequest, exception: Exception) -> HttpResponse:
    return problem(request, _("That is not yours, or it is no longer there."), 404)


def server_error(request: HttpRequest) -> HttpResponse:
    return problem(request, _("Something went wrong on the server. Check the log before you try again."), 500)
