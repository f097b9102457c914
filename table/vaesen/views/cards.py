"""Views for what is done with a roll once it is on a card."""

from collections import defaultdict

from django.http import HttpRequest, HttpResponse

from campaigns.actor import Actor
from rules.dice import RandomDice
from rules.facts import Plain
from rules.terms import Term
from rules.vaesen import sources
from rules.words import _, dice
from sheets.vaesen import harm, healing, opposed, outcomes, pushing, spending
from sheets.vaesen.forms import ForgottenForm, StipulationForm
from sheets.vaesen.models import Roll
from table.forms.parsing import cleaned
from table.forms.shared import MaybePickForm, PickForm, in_tray
from table.rendering.layout import View
from table.state import Table
from table.vaesen import forms
from table.vaesen.rendering.trays import SixesTray
from table.views.web import action, member_required, tray


def own_roll(viewer: Actor, roll_id: int) -> Roll:
    roll = viewer.own(Roll, roll_id)
    if not viewer.sees(roll.card.audience()):
        raise Roll.DoesNotExist
    return roll


@member_required
def roll_tray(request: HttpRequest, viewer: Actor, template: str, macro: str, view: View, roll_id: int) -> HttpResponse:
    """Open a tray that needs only a roll of the viewer's."""
    return tray(request, viewer, template, macro, view(Table(viewer.campaign), own_roll(viewer, roll_id), viewer))


@member_required
def push_sixes(request: HttpRequest, viewer: Actor, roll_id: int) -> HttpResponse:
    chosen = cleaned(forms.PushForm, request.GET)
    roll = own_roll(viewer, roll_id)
    count = roll.throw.misses + (roll.advantage_dice() if chosen["advantage"] else 0)
    about = _("Keep your sixes and throw {dice}. Count only the new ones.", dice=dice(count))
    view = SixesTray(about, viewer.url("vaesen:push", roll.pk), count, list(chosen.items()))
    return tray(request, viewer, "vaesen/trays.html", "sixes", view)


@member_required
def d66_tray(request: HttpRequest, viewer: Actor, row_id: int, route: str) -> HttpResponse:
    """Ask for real dice, and then post them with whatever the button sent."""
    view = (viewer.url(route, row_id), request.GET.get("kind", ""), in_tray(forms.D66Form))
    return tray(request, viewer, "vaesen/trays.html", "d66", view)


@action
def push(request: HttpRequest, actor: Actor, roll_id: int) -> None:
    pushing.push(actor, roll_id, dice=forms.read_dice(request.POST), **cleaned(forms.PushForm, request.POST))


@action
def add_dice(request: HttpRequest, actor: Actor, roll_id: int) -> None:
    forgotten = cleaned(ForgottenForm, request.POST)
    term = Term(Plain(forgotten["reason"]) if forgotten["reason"] else sources.Forgotten(), forgotten["count"])
    pushing.add_dice(actor, roll_id, term, forms.read_dice(request.POST))


@action
def add_thing(request: HttpRequest, actor: Actor, roll_id: int, item_id: int) -> None:
    pushing.add_thing(actor, roll_id, item_id, RandomDice())


@action
def take_rebuff(request: HttpRequest, actor: Actor, roll_id: int) -> None:
    outcomes.take_rebuff(actor, roll_id)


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
    opposed.stipulate(actor, roll_id, cleaned(StipulationForm, request.POST)["text"])


@action
def first_aid(request: HttpRequest, actor: Actor, roll_id: int, sheet_id: int) -> None:
    healing.first_aid(actor, roll_id, sheet_id, cleaned(forms.PickedForm, request.POST)["picked"])


@action
def share_care(request: HttpRequest, actor: Actor, roll_id: int) -> None:
    picked = defaultdict(list)
    for sheet_id, _colon, condition in (
        each.partition(":") for each in cleaned(forms.PickedForm, request.POST)["picked"]
    ):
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
    harm.answer_injury(actor, prompt_id, forms.read_d66(request.POST))
