"""The library: its list of shelves, and one shelf or rollable table as a grid of cells."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from campaigns import lifecycle, queries, tables
from campaigns.actor import Actor
from campaigns.edits import version
from campaigns.models import RollTable
from campaigns.offers import LINK, PILL, Button
from rules.notation import D66
from rules.searching import matcher
from rules.words import _, dotted
from sheets import library, shelves, shelving
from sheets.importing.cells import Column
from sheets.models import Character, Stock
from sheets.shelves import RESULTS, TABLES, Shelf
from table.rendering.paging import Listing, Pager
from table.state import Table

PAGE = 50
MOST_SUGGESTED = 5


class Opened(NamedTuple):
    """What a library page is about."""

    shelf: Shelf
    listing: Listing
    table: RollTable | None = None  # With the shelf of results.


def entries(table: Table, viewer: Actor, search: str) -> dict[Shelf, list[int]]:
    """The ids on each shelf whose names hold the search."""
    is_wanted = matcher(search)
    listed = table.library(viewer).items()
    return {shelf: [pk for pk, name in found if not search or is_wanted(name)] for shelf, found in listed}


class ShelfLink(NamedTuple):
    address: str
    icon: str
    label: str
    size: str
    is_current: bool


def shelf_links(table: Table, opened: Opened, viewer: Actor) -> list[ShelfLink]:
    search = "" if opened.table else opened.listing.search
    query = Listing(search).address(1) if search else ""
    current = TABLES if opened.table else opened.shelf
    return [
        ShelfLink(viewer.url("shelf", shelf.key) + query, shelf.icon, shelf.label, str(len(ids)), shelf is current)
        for shelf, ids in entries(table, viewer, search).items()
        if ids or viewer.is_gm or shelf is current
    ]


class Cell(NamedTuple):
    column: Column
    text: str
    version: str


@dataclass(frozen=True)
class Line:
    id: str
    title: str
    address: str  # Where its cells are saved. A reader's have none.
    cells: list[Cell]
    link: tuple[str, str] | None = None  # An address, and its label.
    buttons: Sequence[Button] = ()
    free_number: int = 0  # An empty row of a d66 table has only this.


@dataclass(frozen=True)
class Grid:
    shelf: Shelf
    title: str
    columns: list[Column]
    lines: list[Line]
    pager: Pager
    empty: str
    hint: str  # In the box for a new row.
    rolls: list[Button]
    adder: str = ""  # The address that adds a row. Only the GM has it.
    pastes: dict[str, object] = field(default_factory=dict)  # What pasted rows are sent with.


def grid(table: Table, opened: Opened, viewer: Actor) -> Grid:
    shelf, listing, rolled = opened
    if rolled:
        found = tables.results_of(rolled)[listing.part(PAGE)]
    else:
        ids = entries(table, viewer, listing.search)[shelf][listing.part(PAGE)]
        found = queries.belonging(shelf.model, "pk", ids)
    pager = listing.pager(found, PAGE)
    columns = [column for column in shelf.columns_for(rolled) if column in shelf.columns_seen_by(viewer)]
    lines = lines_of(table, shelf, columns, found[:PAGE], viewer)
    if shelf.d66_title:
        is_whole = viewer.is_gm and not (listing.search or pager.previous or pager.next)
        lines = in_d66_order(lines, found[:PAGE], D66 if is_whole else ())
    adder = viewer.url("add-result", rolled.pk) if rolled else viewer.url("add-entry", shelf.key)
    return Grid(
        shelf=shelf,
        title=dotted([rolled.name, rolled.dice]) if rolled else shelf.label,
        columns=columns,
        lines=lines,
        pager=pager,
        empty=_("Nothing by that name.") if listing.search else _("Nothing here yet."),
        hint=_("Type a result, or paste rows") if rolled else _("Type a name, or paste rows"),
        rolls=roll_buttons(opened, viewer),
        adder=adder if viewer.is_gm else "",
        pastes={"shelf": shelf.key, "table": rolled.pk if rolled else ""} if viewer.is_gm else {},
    )


def lines_of(table: Table, shelf: Shelf, columns: list[Column], rows: list[Any], viewer: Actor) -> list[Line]:
    by_column = [shelves.column_cells(viewer, table.game.shelves, column, rows) for column in columns]
    outdated = shelving.outdated(viewer, rows) if viewer.is_gm and issubclass(shelf.model, Stock) else {}
    return [
        Line(
            id=f"entry-{row.pk}",
            title=str(row),
            address=viewer.url("set-cell", shelf.key, row.pk) if viewer.is_gm else "",
            cells=[Cell(column, str(text), version(text)) for column, text in zip(columns, texts, strict=True)],
            link=link_to(row, viewer),
            buttons=[*shelving.update_offer(row, outdated.get(row.pk, [])), *row_buttons(row, viewer)],
        )
        for row, *texts in zip(rows, *by_column, strict=True)
    ]


def link_to(row: Any, viewer: Actor) -> tuple[str, str] | None:
    if isinstance(row, RollTable):
        return viewer.url("rollable", row.pk), _("Results")
    return (viewer.url("sheet", row.pk), _("Open")) if isinstance(row, Character) and viewer.is_gm else None


def row_buttons(row: Any, viewer: Actor) -> list[Button]:
    buttons = []
    if isinstance(row, RollTable):
        buttons.append(quick_roll(row))
    if viewer.is_gm and isinstance(row, Stock):
        described = _("More about {name}", name=row.name)
        buttons.append(Button("", args=row.address, tray="editor", style=LINK, icon="pencil", described=described))
    if viewer.is_gm:
        described = _("Remove {name}", name=row)
        buttons.append(Button("", "remove", row.address, style="text harm", icon="x", described=described))
    return buttons


def quick_roll(table: RollTable) -> Button:
    """A table that is kept from players is rolled in the open only from its own page."""
    if table.hidden:
        described = _("Roll in secret on {table}", table=table.name)
        return Button(_("Roll in secret"), "roll-table", (table.pk,), {"on": "true"}, style=PILL, described=described)
    return Button(_("Roll"), "roll-table", (table.pk,), style=PILL, described=_("Roll on {table}", table=table.name))


def in_d66_order(lines: list[Line], rows: list[Any], numbers: Sequence[int]) -> list[Line]:
    """With an empty row for each of these numbers that nothing has. Those with no number come last."""
    numbered = [(row.d66 or 100, line) for row, line in zip(rows, lines, strict=True)]
    free = set(numbers) - {row.d66 for row in rows}
    numbered += [(number, Line(f"free-{number}", "", "", [], free_number=number)) for number in free]
    return [line for _number, line in sorted(numbered, key=lambda pair: pair[0])]


def roll_buttons(opened: Opened, viewer: Actor) -> list[Button]:
    if not (opened.table or (opened.shelf.d66_title and viewer.is_gm)):
        return []
    action, args = ("roll-table", (opened.table.pk,)) if opened.table else ("roll-d66", (opened.shelf.key,))
    return [
        Button(_("Roll in the open"), action, args, style=PILL, icon="dices"),
        Button(_("Roll in secret"), action, args, {"on": "true"}, style=PILL),
    ]


class LibraryPage(NamedTuple):
    searches: bool
    tools: list[Button]
    links: list[tuple[str, str, bool]]  # Each one's address and label, and whether it is a download.


def page(table: Table, opened: Opened, viewer: Actor) -> LibraryPage:
    shelf = TABLES if opened.shelf is RESULTS else opened.shelf
    links = [(viewer.url("export-shelf", shelf.key), _("As a spreadsheet"), True)]
    if not viewer.is_gm:
        return LibraryPage(not opened.table, [], links)
    links = [(viewer.url("files"), _("Import"), False), *links, (viewer.url("export-pack"), _("As a pack"), True)]
    history = Button(_("History"), tray="library-history", style=LINK)
    return LibraryPage(not opened.table, [*copy_button(viewer), history], links)


def copy_button(viewer: Actor) -> list[Button]:
    return [Button(_("Copy from a campaign"), tray="copy-library")] if lifecycle.others_run_by(viewer) else []


def suggestions(table: Table, sheet: Character, text: str, viewer: Actor) -> list[Button]:
    known = [library.known(viewer, model) for model in table.game.things]
    return [take_button(sheet, thing) for thing in (library.matching(known, text, MOST_SUGGESTED) if text else [])]


def take_button(sheet: Character, thing: Stock) -> Button:
    return Button(
        _("Add {thing}", thing=thing.name),
        "take",
        (sheet.pk, thing._meta.label_lower),
        {"pick": thing.pk},
        style="name",
        detail=dotted(thing.effects()),
    )
