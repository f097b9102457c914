"""Views for what is on the sheet, and for a character's growth."""

from django.http import Http404, HttpRequest, HttpResponse

from campaigns.actor import Actor
from rules.vaesen.conditions import LABELS
from sheets.vaesen import conditions, growth, harm, items
from table.forms.parsing import cleaned
from table.forms.shared import SwitchForm
from table.vaesen import forms
from table.views.web import action, then_edit


@action
def set_condition(request: HttpRequest, actor: Actor, sheet_id: int, condition: str) -> None:
    if condition not in LABELS:
        raise Http404
    conditions.set_condition(actor, sheet_id, condition, cleaned(SwitchForm, request.POST)["on"])


@action
def clear_conditions(request: HttpRequest, actor: Actor, sheet_id: int) -> None:
    conditions.clear_conditions(actor, sheet_id)


@action
def use_memento(request: HttpRequest, actor: Actor, sheet_id: int) -> None:
    conditions.use_memento(actor, sheet_id, cleaned(forms.PickedForm, request.POST)["picked"])


@action
def add_item(request: HttpRequest, actor: Actor, sheet_id: int) -> HttpResponse | None:
    item = items.add_item(actor, sheet_id, **cleaned(forms.NewItemForm, request.POST))
    return then_edit(request, actor, item) if item.lacks_numbers else None


@action
def roll_injury(request: HttpRequest, actor: Actor, sheet_id: int) -> None:
    harm.roll_injury(actor, sheet_id, cleaned(forms.KindForm, request.POST)["kind"], forms.read_d66(request.POST))


@action
def choose_archetype(request: HttpRequest, actor: Actor, sheet_id: int) -> None:
    growth.choose_archetype(actor, sheet_id, cleaned(forms.ArchetypeForm, request.POST)["archetype"])


@action
def raise_skill(request: HttpRequest, actor: Actor, sheet_id: int) -> None:
    growth.raise_skill(actor, sheet_id, cleaned(forms.SkillForm, request.POST)["skill"])


@action
def learn_talent(request: HttpRequest, actor: Actor, sheet_id: int) -> None:
    growth.learn_talent(actor, sheet_id, cleaned(forms.ThingNameForm, request.POST)["name"])


@action
def reorder(request: HttpRequest, actor: Actor, row_id: int, other_id: int) -> None:
    conditions.reorder(actor, row_id, other_id)
