"""Views for what is done with a roll once it is on a card."""

from collections import defaultdict

from django.http import HttpRequest, HttpResponse

from campaigns.actor import Actor
from rules.dice import RandomDice
from rules.terms import Term
from rules.words import _
from sheets.vaesen import harm, healing, opposed, pushing, spending
from sheets.vaesen.models import Roll
from table.forms import MaybePickForm, PickForm
from table.reading import cleaned
from table.state import Table
from table.vaesen import forms
from table.web import action, seated, tray


def own_roll(viewer: Actor, roll_id: int) -> Roll:
    roll = viewer.own(Roll, roll_id)
    if not viewer.sees(roll.card.audience()):
        raise Roll.DoesNotExist
    return roll


@seated
def picker(request: HttpRequest, viewer: Actor, roll_id: int, macro: str) -> HttpResponse:
    return tray(
        request, viewer, "vaesen/pickers.html", macro, table=Table(viewer.campaign), roll=own_roll(viewer, roll_id)
    )


@seated
def push_sixes(request: HttpRequest, viewer: Actor, roll_id: int) -> HttpResponse:
    chosen = cleaned(forms.PushForm, request.GET)
    return tray(request, viewer, "vaesen/pickers.html", "push_sixes", roll=own_roll(viewer, roll_id), **chosen)


@action
def push(request: HttpRequest, actor: Actor, roll_id: int) -> None:
    pushing.push(actor, roll_id, dice=forms.read_dice(request.POST), **cleaned(forms.PushForm, request.POST))


@action
def add_dice(request: HttpRequest, actor: Actor, roll_id: int) -> None:
    forgotten = cleaned(forms.ForgottenForm, request.GET.dict() | request.POST.dict())
    term = Term(forgotten["reason"] or _("something forgotten"), forgotten["count"])
    pushing.add_dice(actor, roll_id, term, forms.read_dice(request.POST))


@action
def set_needed(request: HttpRequest, actor: Actor, roll_id: int) -> None:
    pushing.set_needed(actor, roll_id, cleaned(forms.NeededForm, request.POST)["needed"], RandomDice())


@action
def allow(request: HttpRequest, actor: Actor, roll_id: int) -> None:
    pushing.allow_although_broken(actor, roll_id, RandomDice())


@action
def tell_difficulty(request: HttpRequest, actor: Actor, roll_id: int) -> None:
    pushing.tell_difficulty(actor, roll_id)


@action
def excel(request: HttpRequest, actor: Actor, roll_id: int) -> None:
    spending.excel(actor, roll_id)


@action
def save_die(request: HttpRequest, actor: Actor, roll_id: int) -> None:
    spending.save_die(actor, roll_id)


@action
def shake(request: HttpRequest, actor: Actor, roll_id: int) -> None:
    spending.shake(actor, roll_id, cleaned(MaybePickForm, request.POST)["pick"])


@action
def give(request: HttpRequest, actor: Actor, roll_id: int) -> None:
    spending.give(actor, roll_id, cleaned(PickForm, request.POST)["pick"], RandomDice())


@action
def stipulate(request: HttpRequest, actor: Actor, roll_id: int) -> None:
    opposed.stipulate(actor, roll_id, cleaned(forms.StipulationForm, request.POST)["text"])


@action
def first_aid(request: HttpRequest, actor: Actor, roll_id: int, sheet_id: int) -> None:
    healing.first_aid(actor, roll_id, sheet_id, request.POST.getlist("picked"))


@action
def share_care(request: HttpRequest, actor: Actor, roll_id: int) -> None:
    picked = defaultdict(list)
    for sheet_id, _colon, condition in (each.partition(":") for each in request.POST.getlist("picked")):
        picked[int(sheet_id[:18]) if sheet_id.isdecimal() else 0].append(condition)
    healing.share_care(actor, roll_id, picked)


@action
def recover(request: HttpRequest, actor: Actor, roll_id: int) -> None:
    healing.recover(actor, roll_id, cleaned(forms.InjuriesForm, request.POST)["picked"])


@action
def swap(request: HttpRequest, actor: Actor, harm_id: int, old: str, new: str) -> None:
    harm.swap(actor, harm_id, old, new)


@action
def answer_injury(request: HttpRequest, actor: Actor, prompt_id: int) -> None:
    harm.answer_injury(actor, prompt_id, RandomDice())
