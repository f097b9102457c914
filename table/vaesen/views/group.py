"""Views for what concerns the whole group: time, XP and the headquarters."""

from django.http import HttpRequest

from campaigns.actor import Actor
from sheets.vaesen import calendar, headquarters
from table.forms.parsing import cleaned
from table.forms.shared import PickForm
from table.vaesen import forms
from table.views.web import action


@action
def start_game_night(request: HttpRequest, actor: Actor) -> None:
    calendar.start_game_night(actor)


@action
def next_day(request: HttpRequest, actor: Actor) -> None:
    calendar.next_day(actor, request.GET.get("seen"))


@action
def award_xp(request: HttpRequest, actor: Actor) -> None:
    calendar.award_xp(actor, forms.read_awards(request.POST))


@action
def end_mystery(request: HttpRequest, actor: Actor) -> None:
    calendar.end_mystery(actor, forms.read_awards(request.POST))


@action
def plan_from_library(request: HttpRequest, actor: Actor) -> None:
    headquarters.plan_from_library(actor, cleaned(PickForm, request.POST)["pick"])


@action
def establish(request: HttpRequest, actor: Actor) -> None:
    headquarters.establish(actor, **cleaned(forms.ThingNameForm, request.POST))


@action
def plan(request: HttpRequest, actor: Actor) -> None:
    headquarters.plan(actor, **cleaned(forms.UpgradeForm, request.POST))


@action
def buy(request: HttpRequest, actor: Actor, upgrade_id: int) -> None:
    headquarters.buy(actor, upgrade_id)
