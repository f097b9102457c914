"""NPCs and prompts, in any game."""

from django.http import HttpRequest, HttpResponse

from campaigns.actor import Actor
from sheets import cast, prompts
from table.forms import NameForm, SwitchForm
from table.games import GAMES
from table.reading import cleaned
from table.views.sheets import sheet_model
from table.web import action, go


@action
def create(request: HttpRequest, actor: Actor) -> HttpResponse | None:
    game = GAMES[actor.campaign.game]
    sheet = cast.create_npc(
        actor, game.sheet, **cleaned(NameForm, request.POST), **cleaned(game.npc_form, request.POST)
    )
    return None if "stay" in request.GET else go(request, actor.url("edit-sheet", sheet.pk))


@action
def reveal(request: HttpRequest, actor: Actor, sheet_id: int) -> None:
    cast.reveal(actor, sheet_model(actor), sheet_id, cleaned(SwitchForm, request.POST)["on"])


@action
def duplicate(request: HttpRequest, actor: Actor, sheet_id: int) -> None:
    cast.duplicate(actor, sheet_model(actor), sheet_id)


@action
def withdraw(request: HttpRequest, actor: Actor, prompt_id: int) -> None:
    prompts.withdraw(actor, prompt_id, GAMES[actor.campaign.game].after_withdrawal)


@action
def drop_helper(request: HttpRequest, actor: Actor, helper_id: int) -> None:
    prompts.drop_helper(actor, helper_id)
