"""Views for tests: the tray, the roll, assistants, prompts and amending."""

from dataclasses import replace

from django.http import HttpRequest, HttpResponse

from campaigns.actor import Actor
from rules.refusal import Refusal
from rules.words import _
from sheets.knack import damage, rolls, traits
from sheets.knack.models import Sheet
from sheets.knack.stakes import TEST_PROMPTS, Stakes, unpacked
from sheets.models import Prompt
from table.knack import forms
from table.reading import cleaned
from table.state import Table
from table.web import action, seated, tray

TRAYS = "knack/trays.html"


@seated
def setup(request: HttpRequest, viewer: Actor, sheet_id: int, opponent_id: int | None = None) -> HttpResponse:
    sheet = viewer.own(Sheet, sheet_id)
    stakes = Stakes(opponent=opponent_id, combat=True) if opponent_id else forms.read_stakes(request.GET)
    if "second" not in request.GET and stakes.combat:
        stakes = replace(stakes, one_sided=sheet.fights_afar)
    chosen = forms.read_setup(sheet, request.GET)
    if "second" not in request.GET and (stakes.combat or stakes.wound):
        chosen = sheet.fighting_setup() if stakes.combat else sheet.healing_setup() or chosen
    rows = forms.read_circumstances(request.GET)
    return tray(
        request,
        viewer,
        TRAYS,
        "setup",
        table=Table(viewer.campaign),
        sheet=sheet,
        setup=chosen,
        stakes=stakes,
        rows=rows,
    )


@seated
def prompt_setup(request: HttpRequest, viewer: Actor, prompt_id: int) -> HttpResponse:
    table = Table(viewer.campaign)
    prompt = table.prompt(viewer, prompt_id)
    if prompt.kind not in TEST_PROMPTS:
        return tray(request, viewer, TRAYS, "prompt_dice", prompt=prompt)
    chosen, stakes = unpacked(prompt)
    rows = chosen.circumstances
    if "second" in request.GET:
        chosen, rows = forms.read_setup(prompt.sheet, request.GET), forms.read_circumstances(request.GET)
    return tray(
        request,
        viewer,
        TRAYS,
        "setup",
        table=table,
        sheet=prompt.sheet,
        setup=chosen,
        stakes=stakes,
        rows=rows,
        prompt=prompt,
    )


@seated
def real_dice(request: HttpRequest, viewer: Actor, row_id: int, route: str) -> HttpResponse:
    """Asks for the faces, and then posts them with whatever the button sent."""
    return tray(request, viewer, TRAYS, "real_dice", address=viewer.url(route, row_id), sent=request.GET.dict())


@action
def roll(request: HttpRequest, actor: Actor, sheet_id: int) -> None:
    chosen, stakes = forms.read_setup(actor.own(Sheet, sheet_id), request.POST), forms.read_stakes(request.POST)
    if stakes.combat and not stakes.opponent:
        raise Refusal(_("Pick an opponent to fight."))
    if "help" in request.POST:
        rolls.ask_for_help(actor, sheet_id, chosen, stakes)
    else:
        rolls.roll_test(actor, sheet_id, chosen, stakes, forms.read_dice(request.POST))


@action
def roll_health(request: HttpRequest, actor: Actor, sheet_id: int) -> None:
    damage.roll_health(actor, sheet_id, forms.read_stakes(request.POST), forms.read_dice(request.POST))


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
    rolls.assist(actor, prompt_id, sheet_id, request.POST.get("skill", ""))


@action
def add_assistant(request: HttpRequest, actor: Actor, prompt_id: int) -> None:
    rolls.add_assistant(actor, prompt_id, **cleaned(forms.AssistantForm, request.POST))


@action
def request_test(request: HttpRequest, actor: Actor) -> None:
    asked, given = cleaned(forms.RequestForm, request.POST), forms.read_stakes(request.POST)
    imposed = forms.counted(forms.read_circumstances(request.POST))
    rolls.request_test(
        actor, asked["sheets"], asked["skill"], Stakes(given.resistance, given.hidden, imposed, given.note)
    )


@action
def cement(request: HttpRequest, actor: Actor, roll_id: int) -> None:
    traits.cement(actor, roll_id)


@action
def adjust(request: HttpRequest, actor: Actor, roll_id: int) -> None:
    rolls.adjust(actor, roll_id, forms.read_modifier(request))


@action
def impose(request: HttpRequest, actor: Actor, prompt_id: int) -> None:
    rolls.impose(actor, prompt_id, forms.read_modifier(request))


@action
def set_resistance(request: HttpRequest, actor: Actor, roll_id: int) -> None:
    rolls.set_resistance(actor, roll_id, **cleaned(forms.ResistanceForm, request.POST))
