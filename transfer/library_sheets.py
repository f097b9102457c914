"""The library as spreadsheets, which `spreadsheet.py` reads back: a shelf's entries, and the template."""

import csv
from collections.abc import Sequence
from typing import IO, Any

from campaigns import queries, tables
from campaigns.actor import Actor
from sheets import shelves
from sheets.importing.cells import HIDDEN
from sheets.models import together
from sheets.shelves import RESULT, ROLL, TABLES, WEIGHT, Shelf
from table.game import Game
from transfer.spreadsheet import KIND, OWNER, TABLE

Rows = list[list[str | int]]
EXAMPLE_RESULTS: Rows = [["Weather", "d6", "1 to 4", "", "Drizzle", ""], ["Weather", "d6", "5 to 6", "", "A gale", ""]]
RESULT_HEADERS: list[str | int] = [TABLE, "dice", ROLL.key, WEIGHT.key, RESULT.key, HIDDEN.key]


def worksheets(viewer: Actor, game: Game, shelf: Shelf) -> dict[str, Rows]:
    """A creature's things and a table's results are on a second worksheet."""
    ids = [pk for pk, _name in shelves.index(viewer, game.shelves)[shelf]]
    rows = queries.belonging(shelf.model, "pk", ids)
    columns = shelf.columns_seen_by(viewer)
    by_column = [shelves.column_cells(viewer, game.shelves, column, rows) for column in columns]
    found: dict[str, Rows] = {shelf.key: [[column.key for column in columns], *map(list, zip(*by_column, strict=True))]}
    if shelf is TABLES:
        found["results"] = [RESULT_HEADERS, *(line for table in rows for line in results(table))]
    elif shelf.model is game.sheet and viewer.is_gm:
        found["their things"] = owned(game, together(rows))
    return found


def results(table: Any) -> Rows:
    return [
        [table.name, table.dice, *chance_of(table, each), each.text, HIDDEN.write(table)]
        for each in tables.results_of(table)
    ]


def chance_of(table: Any, result: Any) -> list[str | int]:
    return [ROLL.write(result), ""] if table.dice else ["", result.weight]


def owned(game: Game, creatures: Sequence[Any]) -> Rows:
    records = []
    for creature in creatures:
        for thing in creature.belongings():
            for shelf in (shelf for shelf in game.shelves if shelf.is_kind_of(thing)):
                own = {column.key: column.write(thing) for column in shelf.columns if column.key != "hidden"}
                records.append({OWNER: creature.name, KIND: shelf.key} | own)
    return tabulated([OWNER, KIND, "name"], records)


def tabulated(first: list[str], records: Sequence[dict[str, Any]]) -> Rows:
    headers = list(dict.fromkeys([*first, *(header for record in records for header in record)]))
    return [[*headers], *([record.get(header, "") for header in headers] for record in records)]


def template(game: Game) -> dict[str, Rows]:
    """A worksheet for each kind."""
    found = {
        shelf.key: tabulated([column.key for column in shelf.columns], [dict(each) for each in shelf.examples])
        for shelf in game.shelves
        if shelf.icon and shelf is not TABLES
    }
    return found | {"results": [RESULT_HEADERS, *EXAMPLE_RESULTS]}


def write_csv_template(game: Game, file: IO[str]) -> None:
    """A CSV has one worksheet, so it holds only things."""
    kinds = [shelf for shelf in game.shelves if shelf.model in game.things]
    headers = [column.key for shelf in kinds for column in shelf.columns]
    records = [{KIND: shelf.key, **example} for shelf in kinds for example in shelf.examples]
    file.write("\N{BYTE ORDER MARK}")
    csv.writer(file).writerows(tabulated(["name", KIND, *headers], records))
