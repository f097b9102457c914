"""Views for setting up a test, rolling it, and answering a prompt for one."""

from django.http import Http404, HttpRequest, HttpResponse, QueryDict

from campaigns.actor import Actor
from encounters.vaesen.attacks import ATTACKS
from rules.dice import RandomDice
from sheets.vaesen import opposed, outcomes, rolls
from sheets.vaesen.forms import GoalForm
from sheets.vaesen.models import Item, Purpose, Sheet
from sheets.vaesen.questions import ThrowAttack, ThrowTest
from table.forms.parsing import cleaned
from table.state import Table
from table.vaesen import forms
from table.vaesen.rendering import trays
from table.views.web import action, member_required, tray

TRAYS = "vaesen/trays.html"
VIEWS = {"setup": trays.setup_tray, "sixes": trays.sixes_tray}


def with_thing(viewer: Actor, data: QueryDict) -> QueryDict:
    """A thing's pill is a skill's roll with the thing switched on, so the same Conditions apply."""
    thing_id, _colon, test = data.get("use", "").partition(":")
    if not thing_id.isdecimal():
        return data
    thing = viewer.own(Item, int(thing_id[:18]))
    data = data.copy()
    data.update({"test": test, "switch": thing.switch, "note": thing.name})
    return data


@member_required
def setup(request: HttpRequest, viewer: Actor, sheet_id: int, macro: str) -> HttpResponse:
    data = with_thing(viewer, request.GET)
    sheet = viewer.own(Sheet, sheet_id)
    view = VIEWS[macro](Table(viewer.campaign), sheet, forms.read_setup(data), forms.read_stakes(data), None, viewer)
    return tray(request, viewer, TRAYS, macro, view)


@member_required
def prompt_setup(request: HttpRequest, viewer: Actor, prompt_id: int, macro: str) -> HttpResponse:
    table = Table(viewer.campaign)
    prompt = table.own_prompt(viewer, prompt_id)
    waiting = prompt.question
    if not isinstance(waiting, ThrowTest):
        raise Http404
    tests = ATTACKS if isinstance(waiting, ThrowAttack) else rolls.TESTS
    chosen = tests.chosen(prompt.sheet, waiting, forms.read_setup(request.GET) if "test" in request.GET else None)
    return tray(
        request, viewer, TRAYS, macro, VIEWS[macro](table, prompt.sheet, chosen, waiting.stakes, prompt, viewer)
    )


@action
def roll(request: HttpRequest, actor: Actor, sheet_id: int) -> None:
    data = with_thing(actor, request.POST)
    chosen = forms.read_setup(data)
    stakes = forms.read_stakes(data)
    if stakes.purpose == Purpose.MUTUAL and stakes.opponent:
        opposed.propose(actor, sheet_id, chosen, stakes)
    elif "help" in data:
        rolls.ask_for_help(actor, sheet_id, chosen, stakes)
    else:
        rolls.roll_test(actor, sheet_id, chosen, stakes, forms.read_dice(data))


def answer_with(tests: rolls.Tests, request: HttpRequest, actor: Actor, prompt_id: int) -> None:
    chosen = forms.read_setup(request.POST) if "test" in request.POST else None
    if chosen and "help" in request.POST:
        tests.ask_for_help_on(actor, prompt_id, chosen)
    else:
        tests.answer(actor, prompt_id, chosen, forms.read_dice(request.POST))


@action
def answer(request: HttpRequest, actor: Actor, prompt_id: int) -> None:
    answer_with(rolls.TESTS, request, actor, prompt_id)


@action
def give_help(request: HttpRequest, actor: Actor, prompt_id: int, sheet_id: int) -> None:
    rolls.give_help(actor, prompt_id, sheet_id)


@action
def request_test(request: HttpRequest, actor: Actor) -> None:
    asked = cleaned(forms.RequestForm, request.POST)
    if asked["blind"]:
        rolls.roll_blind(actor, asked["sheets"], asked["test"], forms.requested_stakes(asked), RandomDice())
    else:
        rolls.request_test(actor, asked["sheets"], asked["test"], forms.requested_stakes(asked))


@action
def stand(request: HttpRequest, actor: Actor, prompt_id: int) -> None:
    outcomes.stand(actor, prompt_id, RandomDice())


@action
def state_goal(request: HttpRequest, actor: Actor, prompt_id: int) -> None:
    opposed.state_goal(actor, prompt_id, cleaned(GoalForm, request.POST)["text"])


@action
def refuse_goal(request: HttpRequest, actor: Actor, prompt_id: int) -> None:
    opposed.refuse_goal(actor, prompt_id)
