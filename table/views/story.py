"""Preparing and running a mystery, and what players do with its clues."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from campaigns import journal
from campaigns.actor import Actor
from campaigns.models import JournalPage, RollTable, Row
from encounters.models import Encounter
from sheets.models import Character
from story import clues, nights, notes, preparing, reading, running
from table.forms import story as forms
from table.forms.parsing import cleaned
from table.forms.shared import MaybePickForm, SwitchForm, TitleForm
from table.game import GAMES, model_labelled
from table.rendering import paper, scene
from table.state import Table
from table.views.web import action, go, member_required, open_page, tray

TRAYS = "table/story_trays.html"


def picked(actor: Actor, key: str, *models: type[Row]) -> Row:
    actor.require_gm()
    label, pk = key.split(":")
    return actor.find_row(model_labelled(models, label), int(pk))


@action
def add_mystery(request: HttpRequest, actor: Actor) -> HttpResponse:
    mystery = preparing.add_mystery(actor, cleaned(TitleForm, request.POST)["name"])
    return go(request, actor.url("journal-page", mystery.pk))


@action
def add_page(request: HttpRequest, actor: Actor, page_id: int) -> None:
    preparing.add_page(actor, page_id, **cleaned(forms.NewPageForm, request.POST))


@action
def file_page(request: HttpRequest, actor: Actor, page_id: int) -> HttpResponse:
    asked = cleaned(forms.FilingForm, request.POST)
    preparing.file_under(actor, page_id, asked["mystery"], asked["kind"])
    return go(request, actor.url("journal-page", page_id))


@action
def lay_clue(request: HttpRequest, actor: Actor, page_id: int) -> None:
    asked = cleaned(forms.ClueForm, request.POST)
    at = picked(actor, asked["at"], JournalPage, Character) if asked["at"] else None
    preparing.lay_clue(actor, page_id, at, asked["skill"])


@action
def mark_central(request: HttpRequest, actor: Actor, page_id: int) -> None:
    preparing.mark_central(actor, page_id, cleaned(SwitchForm, request.POST)["on"])


@action
def add_part(request: HttpRequest, actor: Actor, page_id: int) -> None:
    subject = picked(actor, cleaned(forms.PartForm, request.POST)["pick"], Character, Encounter, RollTable)
    preparing.add_part(actor, page_id, subject)


@action
def remove_part(request: HttpRequest, actor: Actor, part_id: int) -> None:
    preparing.remove_part(actor, part_id)


@action
def add_step(request: HttpRequest, actor: Actor, page_id: int) -> None:
    preparing.add_step(actor, page_id, **cleaned(forms.StepForm, request.POST))


@action
def tick_step(request: HttpRequest, actor: Actor, step_id: int) -> None:
    running.tick(actor, step_id, cleaned(SwitchForm, request.POST)["on"])


@action
def start(request: HttpRequest, actor: Actor, page_id: int) -> HttpResponse:
    running.start(actor, page_id, GAMES[actor.campaign.game].story.prepare_party)
    return go(request, actor.url("screen"))


@action
def end(request: HttpRequest, actor: Actor, run_id: int) -> None:
    running.end(actor, run_id)


@action
def set_scene(request: HttpRequest, actor: Actor, page_id: int) -> HttpResponse | None:
    running.set_scene(actor, page_id)
    return None if open_page(request).name == "screen" else go(request, actor.url("screen"))


@action
def show_to_all(request: HttpRequest, actor: Actor, page_id: int) -> None:
    journal.show(actor, page_id)


@member_required
def give_tray(request: HttpRequest, viewer: Actor, page_id: int) -> HttpResponse:
    viewer.require_gm()
    clue = viewer.find_row(JournalPage, page_id)
    return tray(request, viewer, TRAYS, "give", scene.give_tray(Table(viewer.campaign), clue, viewer))


@action
def give(request: HttpRequest, actor: Actor, page_id: int) -> None:
    clues.give(actor, page_id, cleaned(MaybePickForm, request.POST)["pick"])


@member_required
def clues_tray(request: HttpRequest, viewer: Actor, roll_id: int) -> HttpResponse:
    viewer.require_gm()
    table = Table(viewer.campaign)
    roll = viewer.find_row(table.game.roll, roll_id)
    return tray(request, viewer, TRAYS, "clues", scene.clues_tray(table, roll, viewer))


@action
def give_for_roll(request: HttpRequest, actor: Actor, roll_id: int) -> None:
    asked = cleaned(forms.GiveForm, request.POST)
    clue = asked["clue"] or clues.NewClue(asked["name"], asked["text"])
    clues.give_for_roll(actor, GAMES[actor.campaign.game].roll, roll_id, clue, request.GET.get("given"))


@action
def tell(request: HttpRequest, actor: Actor, finding_id: int) -> None:
    clues.tell(actor, finding_id)


@action
def take_back(request: HttpRequest, actor: Actor, finding_id: int) -> None:
    clues.take_back(actor, finding_id)


@action
def begin_note(request: HttpRequest, actor: Actor, page_id: int | None = None, sheet_id: int | None = None) -> None:
    notes.begin(actor, page_id, sheet_id)


@action
def begin_night(request: HttpRequest, actor: Actor) -> None:
    nights.begin(actor, GAMES[actor.campaign.game].story.refresh, request.GET.get("seen"))


@action
def rewrite(request: HttpRequest, actor: Actor, night_id: int) -> None:
    nights.rewrite(actor, night_id)


@action
def pin(request: HttpRequest, actor: Actor, entry_id: int) -> None:
    nights.pin(actor, entry_id, cleaned(SwitchForm, request.POST)["on"])


@member_required
def print_page(request: HttpRequest, viewer: Actor, page_id: int) -> HttpResponse:
    view = paper.of_page(Table(viewer.campaign), reading.read(viewer, page_id), viewer)
    return render(request, "print_story.html", {"v": viewer, "view": view})


@member_required
def print_story(request: HttpRequest, viewer: Actor) -> HttpResponse:
    return render(request, "print_story.html", {"v": viewer, "view": paper.of_story(Table(viewer.campaign), viewer)})
