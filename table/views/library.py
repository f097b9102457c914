from django.http import HttpRequest, HttpResponse

from campaigns.actor import Actor
from sheets import library
from table.forms import PickForm
from table.games import GAMES
from table.jinja import macro
from table.reading import cleaned
from table.web import action, seated

MOST_SUGGESTED = 5


@seated
def suggest(request: HttpRequest, viewer: Actor, sheet_id: int) -> HttpResponse:
    game, text = GAMES[viewer.campaign.game], request.GET.get("name", "").strip()
    sheet = viewer.own(game.sheet, sheet_id)
    found = library.matching(library.known(viewer, game.thing), text, MOST_SUGGESTED) if text else []
    return HttpResponse(macro("table/library_regions.html", "suggestions")(viewer, sheet, found))


@action
def take(request: HttpRequest, actor: Actor, sheet_id: int) -> None:
    game = GAMES[actor.campaign.game]
    library.take(actor, game.sheet, sheet_id, game.thing, cleaned(PickForm, request.POST)["pick"])


@action
def add(request: HttpRequest, actor: Actor) -> None:
    actor.require_gm()
    library.shelve(actor, GAMES[actor.campaign.game].new_thing(request.POST))


@action
def shelve(request: HttpRequest, actor: Actor, thing_id: int) -> None:
    library.shelve(actor, actor.own(GAMES[actor.campaign.game].thing, thing_id).unused_copy())


@action
def hand(request: HttpRequest, actor: Actor, thing_id: int) -> None:
    game = GAMES[actor.campaign.game]
    library.hand(actor, game.sheet, game.thing, thing_id, cleaned(PickForm, request.POST)["pick"])
