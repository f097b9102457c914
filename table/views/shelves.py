"""The library's own pages, and what is done in its tables."""

from functools import partial
from math import ceil

from django.http import Http404, HttpRequest, HttpResponse
from django_htmx.http import trigger_client_event

from campaigns import edits, tables
from campaigns.actor import Actor
from campaigns.models import Row
from rules.dice import RandomDice
from sheets import shelving
from sheets.shelves import RESULTS, column_cells
from table.forms.parsing import cleaned
from table.forms.shared import CellForm, EntryForm, ResultForm, SwitchForm
from table.game import GAMES
from table.rendering.library import PAGE, entries
from table.rendering.pages import Page
from table.state import Table
from table.views.pages import asked_listing
from table.views.sheets import saved
from table.views.web import action, done, go, live_page, member_required, open_page

MOST_ECHOED = 300  # Characters of a cell, in a header.


@member_required
def first_shelf(request: HttpRequest, viewer: Actor) -> HttpResponse:
    """The first that holds something."""
    listing = asked_listing(request)
    found = entries(Table(viewer.campaign), viewer, listing.search)
    shelf = next((shelf for shelf, ids in found.items() if ids), next(iter(found)))
    return live_page(request, viewer, Page(f"shelf-{shelf.key}", listing.number, listing.search))


@member_required
def shelf(request: HttpRequest, viewer: Actor, key: str) -> HttpResponse:
    listing = asked_listing(request)
    return live_page(request, viewer, Page(f"shelf-{key}", listing.number, listing.search))


@member_required
def rollable(request: HttpRequest, viewer: Actor, table_id: int) -> HttpResponse:
    return live_page(request, viewer, Page("rollable", table_id, str(asked_listing(request).number)))


def added(request: HttpRequest, actor: Actor, row: Row) -> HttpResponse:
    """The usual reply, after which the script moves the keyboard to the new row."""
    return trigger_client_event(done(request, actor), "row-added", {"id": f"entry-{row.pk}"})


@action
def add(request: HttpRequest, actor: Actor, key: str) -> HttpResponse:
    shelf = GAMES[actor.campaign.game].shelf(key, actor)
    row = shelving.add(actor, shelf, cleaned(EntryForm, request.POST))
    page = open_page(request)
    last = ceil(len(entries(Table(actor.campaign), actor, "")[shelf]) / PAGE)
    if page.name.startswith("shelf-") and not page.search and page.subject != last:
        return go(request, f"{actor.url('shelf', key)}?page={last}#entry-{row.pk}")  # Where the new row is.
    return added(request, actor, row)


@action
def add_result(request: HttpRequest, actor: Actor, table_id: int) -> HttpResponse:
    return added(request, actor, tables.add_result(actor, table_id, cleaned(ResultForm, request.POST)["name"]))


@action
def set_cell(request: HttpRequest, actor: Actor, key: str, pk: int) -> HttpResponse:
    game = GAMES[actor.campaign.game]
    shelf = RESULTS if key == RESULTS.key else game.shelf(key, actor)
    asked = cleaned(CellForm, request.POST)
    column = shelf.column(asked["field"])
    if column is None or not column.in_table:
        raise Http404
    save = partial(shelving.set_cell, actor, game.shelves, shelf, pk, column, asked["value"], asked["seen"])
    response = saved(request, actor, save, "")
    if response.status_code != 200:
        return response
    # It may be stored differently from how it was typed. An update that came while it was being saved passed it over.
    (text,) = column_cells(actor, game.shelves, column, [actor.find_row(shelf.model, pk)])
    response["Inkhorn-Version"] = edits.version(text)
    if column.style in ("prose", "switch") or len(str(text)) > MOST_ECHOED:
        return response
    return trigger_client_event(response, "cell-saved", {"id": f"entry-{pk}-{column.key}", "text": str(text)})


@action
def update_copies(request: HttpRequest, actor: Actor, label: str, pk: int) -> None:
    shelving.update_copies(actor, GAMES[actor.campaign.game].thing(label), pk)


@action
def roll(request: HttpRequest, actor: Actor, table_id: int) -> None:
    load = partial(tables.rollable, table_id=table_id)
    tables.roll(actor, load, RandomDice(), secret=cleaned(SwitchForm, request.POST)["on"])


@action
def roll_d66(request: HttpRequest, actor: Actor, key: str) -> None:
    shelf = GAMES[actor.campaign.game].shelf(key, actor)
    if not shelf.d66_title:
        raise Http404
    load = partial(shelving.d66_table, shelf=shelf)
    tables.roll(actor, load, RandomDice(), secret=cleaned(SwitchForm, request.POST)["on"])
