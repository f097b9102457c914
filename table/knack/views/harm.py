"""Views for damage, healing, death and the clock."""

from django.http import HttpRequest

from campaigns.actor import Actor
from rules.dice import Dice, RandomDice
from rules.knack.wounds import Due
from sheets.knack import advance, damage, healing
from table.forms.parsing import cleaned
from table.forms.shared import ClockForm, SwitchForm, span_in_minutes
from table.knack import forms
from table.knack.rendering.trays import field_for
from table.views.web import action


@action
def deal_damage(request: HttpRequest, actor: Actor, sheet_id: int) -> None:
    damage.deal_damage(actor, sheet_id, dice=RandomDice(), **cleaned(forms.DamageForm, request.POST))


@action
def call_death_test(request: HttpRequest, actor: Actor, sheet_id: int) -> None:
    damage.call_death_test(actor, sheet_id, RandomDice())


@action
def declare(request: HttpRequest, actor: Actor, sheet_id: int, state: str) -> None:
    damage.declare(actor, sheet_id, state, cleaned(SwitchForm, request.POST)["on"])


@action
def answer_health(request: HttpRequest, actor: Actor, prompt_id: int) -> None:
    damage.answer(actor, prompt_id, forms.read_dice(request.POST))


@action
def try_healing(request: HttpRequest, actor: Actor, wound_id: int) -> None:
    healing.try_healing(actor, wound_id, forms.read_dice(request.POST))


@action
def choose_healer(request: HttpRequest, actor: Actor, sheet_id: int) -> None:
    healing.choose_healer(actor, sheet_id, cleaned(forms.HealerForm, request.POST)["healer"])


@action
def set_waiting(request: HttpRequest, actor: Actor, sheet_id: int) -> None:
    healing.set_waiting(actor, sheet_id, cleaned(SwitchForm, request.POST)["on"])


@action
def advance_clock(request: HttpRequest, actor: Actor) -> None:
    span = cleaned(ClockForm, request.POST)
    throw_all = span.pop("throw_all")
    minutes = span_in_minutes(**span)
    advance.advance_clock(actor, minutes, RandomDice(), throw_all=throw_all, seen=request.GET.get("seen"))


@action
def answer_day(request: HttpRequest, actor: Actor, prompt_id: int) -> None:
    def dice_for(due: Due) -> Dice:
        return forms.read_dice(request.POST, field_for(due))

    advance.answer(actor, prompt_id, "wait" in request.POST, dice_for, RandomDice())


@action
def throw_the_rest(request: HttpRequest, actor: Actor, card_id: int) -> None:
    advance.throw_the_rest(actor, card_id, RandomDice())


@action
def heal_outright(request: HttpRequest, actor: Actor, wound_id: int) -> None:
    healing.heal_outright(actor, wound_id)
