from django.http import Http404, HttpRequest, HttpResponse

from campaigns.actor import Actor
from sheets import library
from sheets.models.belonging import kinds_of_belonging
from table.forms.parsing import cleaned
from table.forms.shared import PickForm
from table.game import GAMES, model_labelled
from table.rendering import things
from table.rendering.jinja import macro
from table.rendering.library import suggestions
from table.state import Table
from table.views.web import action, member_required, tray

TRAYS = "table/thing_trays.html"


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
def shelve(request: HttpRequest, actor: Actor, label: str, pk: int) -> None:
    library.shelve(actor, actor.own(GAMES[actor.campaign.game].thing(label), pk).unused_copy(), pk)


@action
def hand(request: HttpRequest, actor: Actor, label: str, pk: int) -> None:
    game = GAMES[actor.campaign.game]
    library.hand(actor, game.sheet, game.thing(label), pk, cleaned(PickForm, request.POST)["pick"])


@member_required
def thing_tray(request: HttpRequest, viewer: Actor, label: str, pk: int) -> HttpResponse:
    table = Table(viewer.campaign)
    thing = viewer.find_row(model_labelled(kinds_of_belonging(table.game.slug), label), pk)
    if thing.sheet_id:
        thing.sheet = table.sheet(viewer, thing.sheet_id)
    if not viewer.sees(thing.audience()):
        raise Http404
    return tray(request, viewer, TRAYS, "thing", things.thing_tray(table, thing, viewer))


@member_required
def hand_tray(request: HttpRequest, viewer: Actor, label: str, pk: int) -> HttpResponse:
    table = Table(viewer.campaign)
    thing = viewer.own(table.game.thing(label), pk)
    return tray(request, viewer, TRAYS, "hand", things.hand_tray(table, thing, viewer))


@action
def use(request: HttpRequest, actor: Actor, label: str, pk: int) -> None:
    library.use(actor, GAMES[actor.campaign.game].thing(label), pk)
