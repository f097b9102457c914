from django.http import HttpRequest, HttpResponse

from campaigns.actor import Actor
from sheets import library
from table.forms.parsing import cleaned
from table.forms.shared import PickForm
from table.game import GAMES
from table.rendering.jinja import macro
from table.rendering.library import suggestions
from table.state import Table
from table.views.web import action, member_required


@member_required
def suggest(request: HttpRequest, viewer: Actor, sheet_id: int) -> HttpResponse:
    table = Table(viewer.campaign)
    buttons = suggestions(table, viewer.own(table.game.sheet, sheet_id), request.GET.get("name", "").strip(), viewer)
    return HttpResponse(macro("table/library_regions.html", "suggestions")(viewer, buttons))


@action
def take(request: HttpRequest, actor: Actor, sheet_id: int, label: str) -> None:
    game = GAMES[actor.campaign.game]
    library.take(actor, game.sheet, sheet_id, game.thing(label), cleaned(PickForm, request.POST)["pick"])


@action
def add(request: HttpRequest, actor: Actor) -> None:
    actor.require_gm()
    library.shelve(actor, GAMES[actor.campaign.game].new_thing(request.POST))


@action
def shelve(request: HttpRequest, actor: Actor, label: str, pk: int) -> None:
    library.shelve(actor, actor.own(GAMES[actor.campaign.game].thing(label), pk).unused_copy())


@action
def hand(request: HttpRequest, actor: Actor, label: str, pk: int) -> None:
    game = GAMES[actor.campaign.game]
    library.hand(actor, game.sheet, game.thing(label), pk, cleaned(PickForm, request.POST)["pick"])
