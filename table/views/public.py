"""Pages that need no account: each game's rules and odds."""

from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass
from functools import partial
from typing import Any

from django import forms
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.utils.cache import patch_vary_headers

from rules.house import HouseRules, differences
from table.forms.house_rules import HouseRulesForm
from table.game import GAMES
from table.rendering import house_rules


def rules(request: HttpRequest, game: str) -> HttpResponse:
    if game not in GAMES:
        raise Http404
    return render(request, "rules.html", {"game": GAMES[game], "rules": GAMES[game].rules()})


@dataclass(frozen=True)
class Odds[Answer]:
    """A public page that answers one question."""

    template: str
    form: type[forms.Form]
    answer: Callable[..., Answer]  # Takes the house rules, and the form's cleaned data.
    as_json: Callable[[Answer], Mapping[str, Any]]
    rules: type[HouseRules]
    varied: Collection[str] = ()  # The house rules that bear on it.
    chart: Callable[[list[Answer]], object] = lambda found: None


def odds_page(request: HttpRequest, odds: Odds[Any]) -> HttpResponse:
    """A page for people and JSON for scripts. What is left out takes the form's initial value."""
    form = filled(odds.form, request)
    variant = filled(partial(HouseRulesForm, odds.rules, only=odds.varied), request)
    errors = {**form.errors, **variant.errors}
    rules = odds.rules() if errors else odds.rules.of(variant.cleaned_data)
    versions = [] if errors else dict.fromkeys([rules, odds.rules()])
    found = [odds.answer(each, **form.cleaned_data) for each in versions]
    status = 400 if errors else 200
    if request.get_preferred_type(["text/html", "application/json"]) == "application/json":
        response: HttpResponse = JsonResponse({"errors": errors} if errors else as_json(odds, found), status=status)
    else:
        context = {
            "form": form,
            "variant": variant,
            "found": found,
            "chart": odds.chart(found) if found else None,
            "changed": differences(rules, odds.rules()),
            "address": partial(house_rules.address, rules=rules),
        }
        response = render(request, odds.template, context, status=status)
    patch_vary_headers(response, ["Accept"])
    return response


def filled(form_class: Callable[..., forms.Form], request: HttpRequest) -> forms.Form:
    usual = {name: field.initial for name, field in form_class().fields.items()}
    return form_class(usual | request.GET.dict())


def as_json(odds: Odds[Any], found: list[Any]) -> dict[str, Any]:
    variant, *usual = (dict(odds.as_json(each)) for each in found)
    return variant | ({"usual": usual[0]} if usual else {})
