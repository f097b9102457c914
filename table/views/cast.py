"""NPCs and prompts, in any game."""

from django.http import HttpRequest, HttpResponse

from campaigns.actor import Actor
from sheets import cast, helping, prompts
from table.forms.parsing import cleaned
from table.forms.shared import SwitchForm
from table.game import GAMES
from table.views.sheets import sheet_model
from table.views.web import action, go


@action
def create(request: HttpRequest, actor: Actor) -> HttpResponse | None:
    game = GAMES[actor.campaign.game]
    sheet = game.create_npc(actor, **cleaned(game.npc_form, request.POST))
    return None if "stay" in request.GET else go(request, actor.url("edit-sheet", sheet.pk))


@action
def reveal(request: HttpRequest, actor: Actor, sheet_id: int) -> None:
    cast.reveal(actor, sheet_model(actor), sheet_id, cleaned(SwitchForm, request.POST)["on"])


@action
def duplicate(request: HttpRequest, actor: Actor, sheet_id: int) -> None:
    cast.duplicate(actor, sheet_model(actor), sheet_id)


@action
def withdraw(request: HttpRequest, actor: Actor, prompt_id: int) -> None:
    prompts.withdraw(actor, sheet_model(actor), prompt_id, GAMES[actor.campaign.game].after_withdrawal)


@action
def drop_helper(request: HttpRequest, actor: Actor, helper_id: int) -> None:
    helping.drop_helper(actor, sheet_model(actor), helper_id)


@action
def copy_across(request: HttpRequest, actor: Actor, sheet_id: int) -> HttpResponse:
    twin = cast.copy_across(actor, sheet_model(actor), sheet_id)
    return go(request, actor.url("sheet", twin.pk))
