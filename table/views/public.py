"""Pages that need no account: each game's rules and odds."""

from collections.abc import Callable, Mapping
from typing import Any

from django import forms
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.utils.cache import patch_vary_headers

from table.game import GAMES


def rules(request: HttpRequest, game: str) -> HttpResponse:
    if game not in GAMES:
        raise Http404
    return render(request, f"{game}/rules.html", {"game": GAMES[game]})


def odds_page(
    request: HttpRequest,
    template: str,
    form_class: type[forms.Form],
    chances: Callable[..., Mapping[str, Any]],
    chart: Callable[..., object],
) -> HttpResponse:
    """A page for people and JSON for scripts, from one form. What is left out takes the form's initial value."""
    defaults = {name: field.initial for name, field in form_class.base_fields.items()}
    form = form_class(defaults | request.GET.dict())
    answer = chances(**form.cleaned_data) if form.is_valid() else None
    status = 200 if answer else 400
    if request.get_preferred_type(["text/html", "application/json"]) == "application/json":
        body = {name: float(chance) for name, chance in answer.items()} if answer else {"errors": form.errors}
        response: HttpResponse = JsonResponse(body, status=status)
    else:
        context = {"form": form, "answer": answer, "chart": chart(**form.cleaned_data) if answer else None}
        response = render(request, template, context, status=status)
    patch_vary_headers(response, ["Accept"])
    return response
