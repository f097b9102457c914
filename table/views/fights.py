"""Encounters, in any game."""

from typing import Any

from django.http import Http404, HttpRequest, HttpResponse

from campaigns.actor import Actor
from encounters import lineup, rounds
from encounters.fight import Fight
from encounters.models import Combatant, Encounter
from rules.dice import RandomDice
from table.forms.parsing import cleaned
from table.forms.shared import EncounterForm, EntrantForm, SwitchForm
from table.game import GAMES
from table.rendering import fights
from table.rendering.board import board_of
from table.state import Table
from table.views.web import action, go, member_required, tray

TRAYS = "table/fight_trays.html"


def model(actor: Actor) -> type[Combatant]:
    return GAMES[actor.campaign.game].combatant


@action
def prepare(request: HttpRequest, actor: Actor) -> HttpResponse:
    encounter = lineup.prepare(actor, model(actor), **cleaned(EncounterForm, request.POST))
    return go(request, actor.url("encounter", encounter.pk))


@member_required
def add_tray(request: HttpRequest, viewer: Actor, encounter_id: int) -> HttpResponse:
    table = Table(viewer.campaign)
    fight = table.gather(viewer.own(Encounter, encounter_id))
    return tray(request, viewer, TRAYS, "add", fights.add_tray(table, fight, viewer))


def own_combatant(table: Table, viewer: Actor, combatant_id: int) -> tuple[Fight[Any], Combatant]:
    row = viewer.own(model(viewer), combatant_id)
    fight = table.gather(row.encounter)
    combatant = fight.of(row.character_id)
    if not (combatant and (viewer.is_gm or fight.encounter.is_running)):
        raise Http404
    return fight, combatant


@member_required
def combatant_tray(request: HttpRequest, viewer: Actor, combatant_id: int) -> HttpResponse:
    table = Table(viewer.campaign)
    fight, combatant = own_combatant(table, viewer, combatant_id)
    return tray(request, viewer, TRAYS, "combatant", fights.combatant_tray(table, fight, combatant, viewer))


@member_required
def board_tray(request: HttpRequest, viewer: Actor, combatant_id: int) -> HttpResponse:
    table = Table(viewer.campaign)
    fight, combatant = own_combatant(table, viewer, combatant_id)
    return tray(request, viewer, "table/board.html", "tray", (combatant.pk, board_of(table, fight, viewer, combatant)))


@action
def add(request: HttpRequest, actor: Actor, encounter_id: int) -> None:
    asked = cleaned(EntrantForm, request.POST)
    lineup.add(actor, model(actor), encounter_id, asked.pop("pick"), RandomDice(), **asked)


@action
def remove(request: HttpRequest, actor: Actor, combatant_id: int) -> None:
    lineup.remove(actor, model(actor), combatant_id)


@action
def set_out(request: HttpRequest, actor: Actor, combatant_id: int) -> None:
    lineup.set_out(actor, model(actor), combatant_id, cleaned(SwitchForm, request.POST)["on"])


@action
def start(request: HttpRequest, actor: Actor, encounter_id: int) -> HttpResponse | None:
    rounds.start(actor, model(actor), encounter_id, RandomDice())
    return None if request.headers.get("Inkhorn-Page", "").startswith("screen") else go(request, actor.url("screen"))


@action
def step(request: HttpRequest, actor: Actor, whole: bool = False) -> None:
    rounds.step(actor, model(actor), request.POST.get("seen"), new_round=whole)


@action
def step_back(request: HttpRequest, actor: Actor, whole: bool = False) -> None:
    rounds.step_back(actor, model(actor), request.POST.get("seen"), whole_round=whole)


@action
def end(request: HttpRequest, actor: Actor) -> None:
    rounds.end(actor, model(actor), clear_copies=cleaned(SwitchForm, request.POST)["on"])


@action
def finish(request: HttpRequest, actor: Actor) -> None:
    rounds.finish(actor, model(actor), request.POST.get("seen"))


@action
def settle_turn(request: HttpRequest, actor: Actor, combatant_id: int, nth: int, taken: bool) -> None:
    rounds.settle_turn(actor, model(actor), combatant_id, nth, taken)
