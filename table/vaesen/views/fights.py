"""Views for attacks, and for what else is done in a fight."""

from django.http import Http404, HttpRequest, HttpResponse, QueryDict

from campaigns.actor import Actor
from encounters.vaesen import attacks, effects, footwork, moves, targets
from encounters.vaesen.models import Attack
from rules.dice import RandomDice
from rules.refusal import Refusal
from rules.vaesen.pool import Setup
from rules.vaesen.skills import SKILLS
from rules.words import _, dice
from sheets.vaesen import preview
from sheets.vaesen.models import Sheet
from sheets.vaesen.questions import Defend
from table.forms.parsing import cleaned
from table.forms.shared import PickForm
from table.state import Table
from table.vaesen import forms
from table.vaesen.rendering import fight_trays
from table.vaesen.rendering.trays import SixesTray
from table.vaesen.views.rolls import answer_with
from table.views.web import action, member_required, tray

TRAYS = "vaesen/fight_trays.html"


def read_attack(data: QueryDict) -> Setup:
    """The weapon decides the test."""
    data = data.copy()
    data["test"] = "force"
    return forms.read_setup(data)


@member_required
def attack_tray(request: HttpRequest, viewer: Actor, sheet_id: int) -> HttpResponse:
    sheet = viewer.own(Sheet, sheet_id)
    asked = cleaned(forms.AttackForm, request.GET)
    weapon = targets.weapon_of(sheet, asked["weapon"])
    setup = targets.armed(sheet, weapon, read_attack(request.GET))
    view = fight_trays.attack_tray(Table(viewer.campaign), sheet, weapon, setup, asked, viewer)
    return tray(request, viewer, TRAYS, "attack", view)


@action
def attack(request: HttpRequest, actor: Actor, sheet_id: int) -> None:
    asked = cleaned(forms.AttackForm, request.POST)
    if not asked["target"]:
        raise Refusal(_("Pick a target."))
    setup = read_attack(request.POST)
    if asked["help"]:
        attacks.ATTACKS.ask_for_help(actor, sheet_id, setup, attacks.stakes_of(asked["weapon"], asked["target"]))
    else:
        attacks.attack(actor, sheet_id, asked["weapon"], asked["target"], setup, forms.read_dice(request.POST))


@action
def answer_attack(request: HttpRequest, actor: Actor, prompt_id: int) -> None:
    answer_with(attacks.ATTACKS, request, actor, prompt_id)


@member_required
def defence_tray(request: HttpRequest, viewer: Actor, prompt_id: int) -> HttpResponse:
    table = Table(viewer.campaign)
    prompt = table.own_prompt(viewer, prompt_id)
    if not isinstance(prompt.question, Defend):
        raise Http404
    view = fight_trays.defence_tray(table, prompt, prompt.question, forms.read_setup(request.GET), viewer)
    return tray(request, viewer, TRAYS, "defence", view)


@action
def defend(request: HttpRequest, actor: Actor, prompt_id: int) -> None:
    setup = forms.read_setup(request.POST) if "test" in request.POST else None
    attacks.defend(actor, prompt_id, setup, forms.read_dice(request.POST))


@action
def buy(request: HttpRequest, actor: Actor, attack_id: int, effect: str) -> None:
    effects.buy(actor, attack_id, effect, cleaned(forms.EffectForm, request.POST)["zone"])


@member_required
def drive_tray(request: HttpRequest, viewer: Actor, attack_id: int, effect: str) -> HttpResponse:
    view = fight_trays.drive_tray(Table(viewer.campaign), viewer.own(Attack, attack_id), viewer)
    return tray(request, viewer, TRAYS, "drive", view)


@action
def deal(request: HttpRequest, actor: Actor, attack_id: int) -> None:
    effects.deal(actor, attack_id, RandomDice())


@action
def aim(request: HttpRequest, actor: Actor, roll_id: int) -> None:
    weapon_id = cleaned(forms.AttackForm, request.POST)["weapon"]
    attacks.aim(actor, roll_id, cleaned(PickForm, request.POST)["pick"], RandomDice(), weapon_id)


@action
def outmanoeuvre(request: HttpRequest, actor: Actor, roll_id: int, effect: str) -> None:
    chosen = cleaned(forms.EffectForm, request.POST)
    footwork.footwork(actor, roll_id, effect, chosen["enemy"] or 0, chosen["zone"])


@action
def trade(request: HttpRequest, actor: Actor, combatant_id: int) -> None:
    moves.trade(actor, combatant_id, cleaned(PickForm, request.POST)["pick"])


@action
def redraw(request: HttpRequest, actor: Actor, combatant_id: int) -> None:
    moves.redraw(actor, combatant_id, cleaned(forms.DrawsForm, request.POST)["draws"], RandomDice())


@action
def move(request: HttpRequest, actor: Actor) -> None:
    asked = cleaned(forms.MoveForm, request.POST)
    if not asked["movers"]:
        raise Refusal(_("Tap whoever moves, and then the zone."))
    moves.move(actor, asked["movers"], asked["zone"])


@action
def tick(request: HttpRequest, actor: Actor, combatant_id: int) -> None:
    moves.tick(actor, combatant_id, **cleaned(forms.TickForm, request.GET))


@action
def pick_up(request: HttpRequest, actor: Actor, item_id: int) -> None:
    moves.pick_up(actor, item_id)


@member_required
def sixes_tray(request: HttpRequest, viewer: Actor, sheet_id: int, route: str, test: str) -> HttpResponse:
    sheet = viewer.own(Sheet, sheet_id)
    count = preview.of_skill(sheet.stats(), sheet.test_for(SKILLS[test])).dice
    about = _("{test}: throw {dice}.", test=SKILLS[test], dice=dice(count))
    return tray(request, viewer, "vaesen/trays.html", "sixes", SixesTray(about, viewer.url(route, sheet.pk), count))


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
