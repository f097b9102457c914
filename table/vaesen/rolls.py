"""Views for setting up, rolling, pushing and amending a test."""

from django.http import HttpRequest, HttpResponse, QueryDict

from campaigns.actor import Actor
from rules.terms import Term
from rules.words import _
from sheets.vaesen import rolls
from sheets.vaesen.models import Item, Roll, Sheet
from table.vaesen.forms import ForgottenForm, NeededForm, PushForm, read_dice, read_setup
from table.web import action, cleaned, seated, tray

TRAYS = "vaesen/trays.html"


def own_roll(viewer: Actor, roll_id: int) -> Roll:
    roll = viewer.own(Roll, roll_id)
    if not viewer.sees(roll.card.audience()):
        raise Roll.DoesNotExist
    return roll


def with_weapon(viewer: Actor, data: QueryDict) -> QueryDict:
    """A weapon's pill is its skill's roll with the weapon switched on, so the same Conditions apply."""
    weapon_id = data.get("weapon", "")[:18]
    if not weapon_id.isdecimal():
        return data
    weapon = viewer.own(Item, int(weapon_id))
    data = data.copy()
    data.update({"test": weapon.skill, "switch": str(weapon.pk), "note": weapon.name})
    return data


@seated
def setup(request: HttpRequest, viewer: Actor, sheet_id: int, macro: str) -> HttpResponse:
    chosen, options = read_setup(with_weapon(viewer, request.GET))
    return tray(request, viewer, TRAYS, macro, sheet=viewer.own(Sheet, sheet_id), setup=chosen, **options)


@action
def roll(request: HttpRequest, actor: Actor, sheet_id: int) -> None:
    chosen, options = read_setup(with_weapon(actor, request.POST))
    rolls.roll_test(actor, sheet_id, chosen, read_dice(request.POST), **options)


@seated
def push_sixes(request: HttpRequest, viewer: Actor, roll_id: int) -> HttpResponse:
    price = cleaned(PushForm, request.GET)["price"]
    return tray(request, viewer, TRAYS, "push_sixes", roll=own_roll(viewer, roll_id), price=price)


@action
def push(request: HttpRequest, actor: Actor, roll_id: int) -> None:
    rolls.push(actor, roll_id, cleaned(PushForm, request.POST)["price"], read_dice(request.POST))


@action
def add_dice(request: HttpRequest, actor: Actor, roll_id: int) -> None:
    forgotten = cleaned(ForgottenForm, request.POST)
    term = Term(forgotten["reason"] or _("something forgotten"), forgotten["count"])
    rolls.add_dice(actor, roll_id, term, read_dice(request.POST))


@action
def set_needed(request: HttpRequest, actor: Actor, roll_id: int) -> None:
    rolls.set_needed(actor, roll_id, cleaned(NeededForm, request.POST)["needed"])


@action
def allow(request: HttpRequest, actor: Actor, roll_id: int) -> None:
    rolls.allow_although_broken(actor, roll_id)
