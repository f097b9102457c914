"""Views for what is on the sheet."""

from django.http import HttpRequest, HttpResponse

from campaigns.actor import Actor
from rules.knack import ratings
from sheets.knack import traits
from table.forms.parsing import cleaned
from table.knack.forms import EquipmentForm, RatingsForm
from table.views.web import action, then_edit


@action
def add_ratings(request: HttpRequest, actor: Actor, sheet_id: int) -> None:
    traits.add_ratings(actor, sheet_id, **cleaned(RatingsForm, request.POST))


@action
def add_equipment(request: HttpRequest, actor: Actor, sheet_id: int) -> HttpResponse:
    name, bonus = ratings.with_bonus(cleaned(EquipmentForm, request.POST)["name"])
    return then_edit(request, actor, traits.add_equipment(actor, sheet_id, name, bonus=bonus))


@action
def flesh_out(request: HttpRequest, actor: Actor, sheet_id: int) -> None:
    traits.flesh_out(actor, sheet_id)
