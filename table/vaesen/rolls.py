"""Views for setting up a test, rolling it, and answering a prompt for one."""

from django.http import Http404, HttpRequest, HttpResponse, QueryDict

from campaigns.actor import Actor
from rules.dice import RandomDice
from sheets.vaesen import opposed, outcomes, rolls
from sheets.vaesen.models import Item, Role, Sheet
from sheets.vaesen.stakes import TEST_PROMPTS, unpacked
from table.reading import cleaned
from table.state import Table
from table.vaesen import forms
from table.web import action, seated, tray

TRAYS = "vaesen/trays.html"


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
    data, sheet = with_weapon(viewer, request.GET), viewer.own(Sheet, sheet_id)
    chosen = {"setup": forms.read_setup(data), "stakes": forms.read_stakes(data)}
    return tray(request, viewer, TRAYS, macro, table=Table(viewer.campaign), sheet=sheet, **chosen)


@seated
def prompt_setup(request: HttpRequest, viewer: Actor, prompt_id: int, macro: str) -> HttpResponse:
    table = Table(viewer.campaign)
    prompt = table.prompt(viewer, prompt_id)
    if prompt.kind not in TEST_PROMPTS:
        raise Http404
    stored, stakes = unpacked(prompt)
    chosen = rolls.allowed(stored, forms.read_setup(request.GET) if "test" in request.GET else None)
    return tray(
        request, viewer, TRAYS, macro, table=table, sheet=prompt.sheet, setup=chosen, stakes=stakes, prompt=prompt
    )


@action
def roll(request: HttpRequest, actor: Actor, sheet_id: int) -> None:
    data = with_weapon(actor, request.POST)
    chosen, stakes = forms.read_setup(data), forms.read_stakes(data)
    if stakes.role == Role.MUTUAL and stakes.opponent:
        rolls.propose(actor, sheet_id, chosen, stakes)
    elif "help" in data:
        rolls.ask_for_help(actor, sheet_id, chosen, stakes)
    else:
        rolls.roll_test(actor, sheet_id, chosen, forms.read_dice(data), stakes)


@action
def answer(request: HttpRequest, actor: Actor, prompt_id: int) -> None:
    chosen = forms.read_setup(request.POST) if "test" in request.POST else None
    if chosen and "help" in request.POST:
        rolls.ask_for_help_on(actor, prompt_id, chosen)
    else:
        rolls.answer(actor, prompt_id, chosen, forms.read_dice(request.POST))


@action
def give_help(request: HttpRequest, actor: Actor, prompt_id: int, sheet_id: int) -> None:
    rolls.give_help(actor, prompt_id, sheet_id)


@action
def request_test(request: HttpRequest, actor: Actor) -> None:
    asked, test = cleaned(forms.RequestForm, request.POST), forms.read_setup(request.POST).test
    rolls.request_test(
        actor, asked["sheets"], test, forms.read_request(request.POST), RandomDice() if asked["blind"] else None
    )


@action
def stand(request: HttpRequest, actor: Actor, prompt_id: int) -> None:
    outcomes.stand(actor, prompt_id, RandomDice())


@action
def state_goal(request: HttpRequest, actor: Actor, prompt_id: int) -> None:
    opposed.state_goal(actor, prompt_id, cleaned(forms.GoalForm, request.POST)["text"])


@action
def refuse_goal(request: HttpRequest, actor: Actor, prompt_id: int) -> None:
    opposed.refuse_goal(actor, prompt_id)
