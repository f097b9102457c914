"""Views for tests: the tray, the roll, assistants, prompts and amending."""

from dataclasses import replace

from django.http import HttpRequest, HttpResponse

from campaigns.actor import Actor
from rules.refusal import Refusal
from rules.words import _
from sheets.knack import amending, damage, rolls, traits
from sheets.knack.forms import AssistantForm, PenaltyForm, StandInForm
from sheets.knack.models import Sheet
from sheets.knack.questions import PlayDay, ThrowTest
from sheets.knack.stakes import Stakes
from sheets.models import Prompt
from table.forms.parsing import cleaned
from table.knack import forms
from table.knack.rendering import trays
from table.state import Table
from table.views.web import action, member_required, tray

TRAYS = "knack/trays.html"


@member_required
def setup(request: HttpRequest, viewer: Actor, sheet_id: int, opponent_id: int | None = None) -> HttpResponse:
    sheet = viewer.own(Sheet, sheet_id)
    table = Table(viewer.campaign)
    stakes = Stakes(opponent=opponent_id, combat=True) if opponent_id else forms.read_stakes(viewer, request.GET)
    chosen = forms.read_setup(sheet, request.GET)
    if "second" not in request.GET:
        thing_id = cleaned(forms.UseForm, request.GET)["use"]
        chosen, stakes = trays.first_choices(table, sheet, chosen, stakes, thing_id, viewer)
    view = trays.setup_tray(table, sheet, chosen, stakes, forms.read_circumstances(request.GET), None, viewer)
    return tray(request, viewer, TRAYS, "setup", view)


@member_required
def prompt_setup(request: HttpRequest, viewer: Actor, prompt_id: int) -> HttpResponse:
    table = Table(viewer.campaign)
    prompt = table.own_prompt(viewer, prompt_id)
    question = prompt.question
    if isinstance(question, PlayDay):
        return tray(request, viewer, TRAYS, "day", trays.day_tray(prompt, question.until))
    if not isinstance(question, ThrowTest):
        return tray(
            request, viewer, TRAYS, "real_dice", trays.RealDiceTray(viewer.url("knack:answer-health", prompt.pk))
        )
    chosen = prompt.sheet.by_name(question.setup)
    rows = [(term.label, term.value) for term in chosen.circumstances]
    if "second" in request.GET:
        chosen = forms.read_setup(prompt.sheet, request.GET)
        rows = forms.read_circumstances(request.GET)
    view = trays.setup_tray(table, prompt.sheet, chosen, question.stakes, rows, prompt, viewer)
    return tray(request, viewer, TRAYS, "setup", view)


@member_required
def real_dice(request: HttpRequest, viewer: Actor, row_id: int, route: str) -> HttpResponse:
    """Ask for the faces, and then post them with whatever the button sent."""
    view = trays.RealDiceTray(viewer.url(route, row_id), request.GET.get("skill", ""))
    return tray(request, viewer, TRAYS, "real_dice", view)


@action
def roll(request: HttpRequest, actor: Actor, sheet_id: int) -> None:
    chosen = forms.read_setup(actor.own(Sheet, sheet_id), request.POST)
    stakes = forms.read_stakes(actor, request.POST)
    if stakes.combat and not stakes.opponent:
        raise Refusal(_("Pick an opponent to fight."))
    if "help" in request.POST:
        rolls.ask_for_help(actor, sheet_id, chosen, stakes)
    else:
        rolls.roll_test(actor, sheet_id, chosen, stakes, forms.read_dice(request.POST))


@action
def roll_health(request: HttpRequest, actor: Actor, sheet_id: int) -> None:
    damage.roll_health(actor, sheet_id, forms.read_stakes(actor, request.POST), forms.read_dice(request.POST))


@action
def answer(request: HttpRequest, actor: Actor, prompt_id: int) -> None:
    sheet = actor.own(Sheet, actor.own(Prompt, prompt_id).character_id)
    chosen = forms.read_setup(sheet, request.POST) if "second" in request.POST else None
    if chosen and "help" in request.POST:
        rolls.ask_for_help_on(actor, prompt_id, chosen)
    else:
        rolls.answer(actor, prompt_id, chosen, forms.read_dice(request.POST))


@action
def assist(request: HttpRequest, actor: Actor, prompt_id: int, sheet_id: int) -> None:
    rolls.assist(actor, prompt_id, sheet_id, cleaned(StandInForm, request.POST)["stand_in"])


@action
def add_assistant(request: HttpRequest, actor: Actor, prompt_id: int) -> None:
    rolls.add_assistant(actor, prompt_id, **cleaned(AssistantForm, request.POST))


@action
def request_test(request: HttpRequest, actor: Actor) -> None:
    asked = cleaned(forms.RequestForm, request.POST)
    stakes = forms.read_resistance(actor, request.POST)
    imposed = forms.counted(forms.read_circumstances(request.POST))
    rolls.request_test(
        actor, asked["sheets"], asked["skill"], replace(stakes, imposed=imposed, note=asked["note"] or stakes.note)
    )


@action
def cement(request: HttpRequest, actor: Actor, roll_id: int) -> None:
    traits.cement(actor, roll_id)


@action
def adjust(request: HttpRequest, actor: Actor, roll_id: int) -> None:
    amending.adjust(actor, roll_id, forms.read_modifier(actor, request.POST))


@action
def impose(request: HttpRequest, actor: Actor, prompt_id: int) -> None:
    amending.impose(actor, prompt_id, forms.read_modifier(actor, request.POST))


@action
def set_resistance(request: HttpRequest, actor: Actor, roll_id: int) -> None:
    stakes = forms.read_resistance(actor, request.POST)
    amending.set_resistance(actor, roll_id, stakes.resistance, stakes.hidden)


@action
def set_penalty(request: HttpRequest, actor: Actor, roll_id: int) -> None:
    amending.set_penalty(actor, roll_id, -abs(cleaned(PenaltyForm, request.POST)["penalty"]))


@action
def impose_penalty(request: HttpRequest, actor: Actor, prompt_id: int) -> None:
    amending.impose_penalty(actor, prompt_id, -abs(cleaned(PenaltyForm, request.POST)["penalty"]))
