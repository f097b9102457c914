"""Views for how a mystery begins and ends."""

from django.http import HttpRequest, HttpResponse

from campaigns.actor import Actor
from sheets.vaesen import shopping
from sheets.vaesen.models import Sheet
from story.vaesen import beginning, ending
from table.forms.parsing import cleaned
from table.state import Table
from table.vaesen import forms
from table.vaesen.rendering import mystery
from table.views.pages import asked_listing
from table.views.web import action, member_required, tray

TRAYS = "vaesen/mystery_trays.html"


@action
def take_advantage(request: HttpRequest, actor: Actor, prompt_id: int) -> None:
    beginning.take_advantage(actor, prompt_id, **cleaned(beginning.NewAdvantageForm, request.POST))


@member_required
def shop(request: HttpRequest, viewer: Actor, sheet_id: int) -> HttpResponse:
    view = mystery.shop_tray(Table(viewer.campaign), viewer.own(Sheet, sheet_id), asked_listing(request).search, viewer)
    return tray(request, viewer, TRAYS, "shop", view)


@action
def purchase(request: HttpRequest, actor: Actor, sheet_id: int, thing_id: int) -> None:
    shopping.buy(actor, sheet_id, thing_id, **cleaned(forms.PriceForm, request.POST))


@action
def ask_xp(request: HttpRequest, actor: Actor) -> None:
    ending.ask(actor)


@member_required
def questions(request: HttpRequest, viewer: Actor, prompt_id: int) -> HttpResponse:
    view = mystery.questions_tray(Table(viewer.campaign).own_prompt(viewer, prompt_id))
    return tray(request, viewer, TRAYS, "questions", view)


@action
def answer_xp(request: HttpRequest, actor: Actor, prompt_id: int) -> None:
    ending.answer(actor, prompt_id, cleaned(forms.YesesForm, request.POST)["yes"])


@action
def end(request: HttpRequest, actor: Actor) -> None:
    asked = cleaned(forms.YesesForm, request.POST)
    ending.end(actor, forms.read_awards(request.POST), len(set(asked["yes"])), asked["seen"])
