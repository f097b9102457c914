"""Views for what is on the sheet: Conditions and items."""

from django.http import Http404, HttpRequest

from campaigns.actor import Actor
from rules.vaesen.conditions import LABELS
from sheets.vaesen import conditions, items
from table.forms import SwitchForm
from table.vaesen.forms import NewItemForm
from table.web import action, cleaned


@action
def set_condition(request: HttpRequest, actor: Actor, sheet_id: int, condition: str) -> None:
    if condition not in LABELS:
        raise Http404
    conditions.set_condition(actor, sheet_id, condition, cleaned(SwitchForm, request.POST)["on"])


@action
def clear_conditions(request: HttpRequest, actor: Actor, sheet_id: int) -> None:
    conditions.clear_conditions(actor, sheet_id)


@action
def add_item(request: HttpRequest, actor: Actor, sheet_id: int) -> None:
    items.add_item(actor, sheet_id, **cleaned(NewItemForm, request.POST))
