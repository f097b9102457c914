"""Views for what concerns the whole group: time, XP and the headquarters."""

from django.http import HttpRequest

from campaigns import pictures
from campaigns.actor import Actor
from sheets.vaesen import calendar, headquarters
from sheets.vaesen.models import Threat, Upgrade
from table.forms.parsing import cleaned
from table.forms.shared import PickForm
from table.game import model_labelled
from table.vaesen import forms
from table.views.sheets import picture_or_none
from table.views.web import action


@action
def next_day(request: HttpRequest, actor: Actor) -> None:
    calendar.next_day(actor, request.GET.get("seen"))


@action
def award_xp(request: HttpRequest, actor: Actor) -> None:
    calendar.award_xp(actor, forms.read_awards(request.POST))


@action
def plan_from_library(request: HttpRequest, actor: Actor) -> None:
    headquarters.plan_from_library(actor, cleaned(PickForm, request.POST)["pick"])


@action
def establish(request: HttpRequest, actor: Actor) -> None:
    headquarters.establish(actor, **cleaned(forms.ThingNameForm, request.POST))


@action
def plan(request: HttpRequest, actor: Actor) -> None:
    headquarters.plan(actor, **cleaned(forms.GmUpgradeForm, request.POST))


@action
def buy(request: HttpRequest, actor: Actor, upgrade_id: int) -> None:
    headquarters.buy(actor, upgrade_id)


@action
def add_threat(request: HttpRequest, actor: Actor) -> None:
    headquarters.add_threat(actor, **cleaned(forms.ThreatForm, request.POST))


@action
def discover(request: HttpRequest, actor: Actor, label: str, pk: int) -> None:
    headquarters.reveal(actor, model_labelled([Upgrade, Threat], label), pk)


@action
def set_picture(request: HttpRequest, actor: Actor) -> None:
    headquarters.set_picture(actor, picture_or_none(request, pictures.ILLUSTRATION))
