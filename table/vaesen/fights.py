"""Views for attacks, and for what else is done in a fight."""

from django.http import Http404, HttpRequest, HttpResponse, QueryDict

from campaigns.actor import Actor
from encounters.vaesen import attacks, effects, moves
from encounters.vaesen.models import Attack
from rules.dice import RandomDice
from rules.refusal import Refusal
from rules.vaesen.pool import Setup
from rules.words import _
from sheets.vaesen.models import Sheet
from table.forms import PickForm
from table.reading import cleaned
from table.state import Table
from table.vaesen import forms
from table.vaesen.cards import own_roll
from table.web import action, seated, tray

TRAYS = "vaesen/fight_trays.html"


def read_attack(data: QueryDict) -> Setup:
    """The weapon decides the test."""
    data = data.copy()
    data["test"] = "force"
    return forms.read_setup(data)


@seated
def attack_tray(request: HttpRequest, viewer: Actor, sheet_id: int) -> HttpResponse:
    sheet, chosen = viewer.own(Sheet, sheet_id), cleaned(forms.AttackForm, request.GET)
    weapon = attacks.weapon_of(sheet, chosen["weapon"])
    setup = attacks.armed(sheet, weapon, read_attack(request.GET))
    return tray(
        request,
        viewer,
        TRAYS,
        "attack",
        table=Table(viewer.campaign),
        sheet=sheet,
        weapon=weapon,
        setup=setup,
        target=chosen["target"],
        real=viewer.real_dice or "real" in request.GET,
    )


@action
def attack(request: HttpRequest, actor: Actor, sheet_id: int) -> None:
    chosen = cleaned(forms.AttackForm, request.POST)
    if not chosen["target"]:
        raise Refusal(_("Pick a target."))
    attacks.attack(
        actor, sheet_id, chosen["weapon"], chosen["target"], read_attack(request.POST), forms.read_dice(request.POST)
    )


@seated
def defence_tray(request: HttpRequest, viewer: Actor, prompt_id: int) -> HttpResponse:
    table = Table(viewer.campaign)
    prompt = table.prompt(viewer, prompt_id)
    if prompt.kind != "defend":
        raise Http404
    return tray(request, viewer, TRAYS, "defence", table=table, prompt=prompt, setup=forms.read_setup(request.GET))


@action
def defend(request: HttpRequest, actor: Actor, prompt_id: int) -> None:
    setup = forms.read_setup(request.POST) if "test" in request.POST else None
    attacks.defend(actor, prompt_id, setup, forms.read_dice(request.POST))


@action
def buy(request: HttpRequest, actor: Actor, attack_id: int, effect: str) -> None:
    effects.buy(actor, attack_id, effect, cleaned(forms.EffectForm, request.POST)["zone"])


@seated
def drive_tray(request: HttpRequest, viewer: Actor, attack_id: int) -> HttpResponse:
    return tray(request, viewer, TRAYS, "drive", table=Table(viewer.campaign), attack=viewer.own(Attack, attack_id))


@action
def deal(request: HttpRequest, actor: Actor, attack_id: int) -> None:
    attacks.deal(actor, attack_id, RandomDice())


@seated
def roll_tray(request: HttpRequest, viewer: Actor, roll_id: int, macro: str) -> HttpResponse:
    return tray(request, viewer, TRAYS, macro, table=Table(viewer.campaign), roll=own_roll(viewer, roll_id))


@action
def aim(request: HttpRequest, actor: Actor, roll_id: int) -> None:
    attacks.aim(actor, roll_id, cleaned(PickForm, request.POST)["pick"], RandomDice())


@action
def footwork(request: HttpRequest, actor: Actor, roll_id: int, effect: str) -> None:
    chosen = cleaned(forms.EffectForm, request.POST)
    effects.footwork(actor, roll_id, effect, chosen["enemy"] or 0, chosen["zone"])


@action
def trade(request: HttpRequest, actor: Actor, combatant_id: int) -> None:
    moves.trade(actor, combatant_id, cleaned(PickForm, request.POST)["pick"])


@action
def redraw(request: HttpRequest, actor: Actor, combatant_id: int) -> None:
    moves.redraw(actor, combatant_id, cleaned(forms.DrawsForm, request.POST)["draws"], RandomDice())


@action
def move(request: HttpRequest, actor: Actor, combatant_id: int) -> None:
    moves.move(actor, combatant_id, cleaned(forms.EffectForm, request.POST)["zone"])


@action
def tick(request: HttpRequest, actor: Actor, combatant_id: int) -> None:
    moves.tick(actor, combatant_id, **cleaned(forms.TickForm, request.GET))


@action
def pick_up(request: HttpRequest, actor: Actor, item_id: int) -> None:
    moves.pick_up(actor, item_id)


@seated
def sixes_tray(request: HttpRequest, viewer: Actor, sheet_id: int, route: str, test: str) -> HttpResponse:
    return tray(request, viewer, TRAYS, "sixes", sheet=viewer.own(Sheet, sheet_id), route=route, test=test)


@action
def break_free(request: HttpRequest, actor: Actor, sheet_id: int) -> None:
    moves.break_free(actor, sheet_id, forms.read_dice(request.POST))


@action
def let_go(request: HttpRequest, actor: Actor, sheet_id: int) -> None:
    moves.let_go(actor, sheet_id)


@action
def flee(request: HttpRequest, actor: Actor, sheet_id: int) -> None:
    moves.flee(actor, sheet_id, forms.read_dice(request.POST))


@action
def get_away(request: HttpRequest, actor: Actor, roll_id: int) -> None:
    moves.get_away(actor, roll_id)
