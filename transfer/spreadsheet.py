"""Reading the library's entries from a spreadsheet, as people really keep them."""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cache
from typing import Any, NamedTuple

from django.utils.translation import get_language

from campaigns.models import RollTable, TableResult
from rules import notation
from rules.refusal import Refusal
from rules.words import _, fold, listing
from sheets.importing import cells
from sheets.importing.cells import is_empty, plain
from sheets.importing.parcel import Parcel, Wish
from sheets.models import Belonging, Character
from sheets.models.belonging import MOST_BELONGINGS, SHEET_IS_FULL
from sheets.shelves import RESULTS, TABLES, Shelf
from table.game import GAMES, Game

MOST_ROWS = 5000
HEADER_WITHIN = 20
KIND = "kind"
OWNER = "owner"
TABLE = "table"
KEY_HEADERS = frozenset({"name", "result"})  # The header row is the first that has one of these.
OTHER_WORDS = {"bonus": "dice", "description": "note", "effect": "note", "notes": "note", "skill": "skills"}

Cells = dict[str, str]  # By header.


class Worksheet(NamedTuple):
    name: str
    rows: Sequence[Sequence[str]]
    first_number: int = 1


def header_row(rows: Sequence[Sequence[str]]) -> int | None:
    return next((index for index, row in enumerate(rows[:HEADER_WITHIN]) if KEY_HEADERS & set(map(plain, row))), None)


def holds_results(worksheet: Worksheet) -> bool:
    start = header_row(worksheet.rows)
    return start is not None and "name" not in map(plain, worksheet.rows[start])


class Reader:
    """`usual` is the shelf for rows that nothing else gives a kind, and `table` the table for loose results."""

    def __init__(self, name: str, game: Game, usual: Shelf | None = None, table: RollTable | None = None) -> None:
        self.game = game
        self.usual = usual
        self.parcel = Parcel(name, game.slug, "library")
        self.owned: list[tuple[str, str, Belonging]] = []  # Where each stands, and its creature's name.
        self.tables: dict[str, RollTable] = {}
        self.own_table = table
        self.place = ""

    def read(self, worksheets: Sequence[Worksheet]) -> Parcel:
        headed = [each for each in worksheets if header_row(each.rows) is not None]
        if not headed:
            raise Refusal(_("No header row has a column called “name”. Start from the template."))
        for worksheet in sorted(worksheets, key=holds_results):  # Each table is then known before its results.
            if self.is_for_another_game(worksheet) and worksheets[1:]:
                self.skip(
                    _(
                        "The worksheet “{name}”, a kind that {game} does not have",
                        name=worksheet.name,
                        game=self.game.name,
                    )
                )
            elif worksheet in headed:
                self.read_worksheet(worksheet, f"{worksheet.name}, " if worksheets[1:] else "")
            elif any(map(any, worksheet.rows)):
                self.skip(_("The worksheet “{name}”, which has no column called “name”", name=worksheet.name))
        self.give_to_owners()
        self.finish_tables()
        if not self.parcel.rows:
            raise Refusal(_("There is nothing under the header row."))
        things = reversed([row for row in self.parcel.rows if isinstance(row, Belonging) and not row.sheet])
        self.parcel.facts = {"things": dict(reversed({str(row): row.effects() for row in things}.items()))}
        return self.parcel

    def is_for_another_game(self, worksheet: Worksheet) -> bool:
        games = {game.slug for game in GAMES.values() for shelf in game.shelves if plain(worksheet.name) in shelf.words}
        return bool(games) and self.game.slug not in games

    def skip(self, what: str) -> None:
        self.parcel.skipped.append(f"{self.parcel.name}: {what}")

    def read_worksheet(self, worksheet: Worksheet, prefix: str) -> None:
        start = header_row(worksheet.rows) or 0
        headers = [plain(cell) for cell in worksheet.rows[start]]
        unknown = self.check_headers(headers)
        for number, row in filled_rows(worksheet, start):
            self.place = prefix + _("Row {n}", n=number)
            try:
                self.check_size(headers, row)
                texts = {header: cell for header, cell in zip(headers, row, strict=False) if header not in unknown}
                self.add(worksheet.name, texts)
            except Refusal as refusal:
                raise Refusal(f"{self.place}: {refusal}") from refusal

    def check_headers(self, headers: list[str]) -> set[str]:
        """Returns those that no shelf has."""
        known = {KIND, OWNER, TABLE}.union(*(by_header(shelf) for shelf in self.game.shelves))
        for header, count in Counter(filter(None, headers)).items():
            if header not in known:
                self.skip(_("The column “{name}”, which is not in the template", name=header[:40]))
            elif count > 1:
                raise Refusal(_("Two columns are called “{name}”.", name=header))
        return set(filter(None, headers)) - known

    def check_size(self, headers: list[str], row: Sequence[str]) -> None:
        if len(self.parcel.rows) + len(self.owned) >= MOST_ROWS:
            raise Refusal(_("A file can hold up to {most} rows.", most=MOST_ROWS))
        if any(cell.strip() for cell in row[len(headers) :]):
            raise Refusal(_("It has more cells than the header. Put quotes around text that holds the separator."))
        if any(cell.strip() for header, cell in zip(headers, row, strict=False) if not header):
            self.skip(_("{place}: a cell under no header", place=self.place))

    def add(self, title: str, texts: Cells) -> None:
        texts.pop("", None)
        if "result" in texts and "name" not in texts:
            self.add_result(title, texts)
            return
        shelf = self.shelf_for(title, texts.pop(KIND, ""))
        owner = texts.pop(OWNER, "")
        own = self.own_cells(shelf, texts)
        row = shelf.build(own)
        if not is_empty(owner) and isinstance(row, Belonging):
            self.owned.append((self.place, cells.one_line(owner), row))
        elif not shelf.icon:
            raise Refusal(_("That kind belongs to a creature. Name the creature under “owner”."))
        else:
            self.add_entry(shelf, row, own)

    def add_entry(self, shelf: Shelf, row: Any, own: Cells) -> None:
        row.after_read()
        self.parcel.rows.append(row)
        if shelf is TABLES:
            self.tables.setdefault(fold(row.name), row)
        for column in shelf.columns:
            if column.links:
                self.parcel.wishes += [Wish(row, column.links, name) for name in cells.names(own.get(column.key, ""))]

    def shelf_for(self, title: str, kind: str) -> Shelf:
        """By the row's own cell, or else by the name of its worksheet or file, which may be "Our book - Gear"."""
        by_word = {word: shelf for shelf in self.game.shelves if shelf is not RESULTS for word in shelf.words}
        kinds = listing((shelf.key for shelf in self.game.shelves if shelf.icon), either=True)
        if not is_empty(kind):
            if plain(kind) not in by_word:
                raise Refusal(_("“{cell}” under kind is not {kinds}.", cell=kind.strip()[:40], kinds=kinds))
            return by_word[plain(kind)]
        if shelf := by_word.get(plain(title.rpartition(" - ")[2])) or self.usual:
            return shelf
        raise Refusal(_("It has no kind. Give {kinds}.", kinds=kinds))

    def own_cells(self, shelf: Shelf, texts: Cells) -> Cells:
        """The cells by their column's key. Those that say something which this kind has no place for are named."""
        columns = by_header(shelf)
        for header, cell in texts.items():
            if header not in columns and not is_empty(cell) and plain(cell) not in ("0", "no"):
                message = _("{place}: “{cell}” under {column}, which {kind} do not have")
                self.skip(message.format(place=self.place, cell=cell.strip()[:40], column=header, kind=shelf.label))
        own: Cells = {}
        for header, cell in texts.items():
            if header in columns and not is_empty(cell):
                own[columns[header]] = joined(own.get(columns[header], ""), cell, columns[header])
        return own

    def add_result(self, title: str, texts: Cells) -> None:
        name = texts.pop(TABLE, "")
        table = self.table_called(title if is_empty(name) else name)
        if not is_empty(dice := texts.pop("dice", "")) and not table.pk:
            table.dice = cells.one_line(dice)
        if not is_empty(hidden := texts.pop(cells.HIDDEN.key, "")) and not table.pk:
            table.hidden |= cells.HIDDEN.values(hidden)["hidden"]
        own = self.own_cells(RESULTS, texts)
        if "result" not in own:
            raise Refusal(_("It has no result."))
        result = RESULTS.build(own)
        result.table = table
        result.has_roll = "roll" in own
        if table.dice and not result.has_roll:
            raise Refusal(_("Its table has dice, so it needs a roll, such as “1 to 3”."))
        self.parcel.rows.append(result)

    def table_called(self, name: str) -> RollTable:
        if self.own_table:
            return self.own_table
        if fold(name) not in self.tables:
            self.add_entry(TABLES, TABLES.build({"name": name[:80]}), {})
        return self.tables[fold(name[:80])]

    def finish_tables(self) -> None:
        """A table whose results have rolls, and that names no dice, gets the usual ones for its range."""
        results: list[Any] = [row for row in self.parcel.rows if isinstance(row, TableResult)]
        for table in self.tables.values():
            own = [result for result in results if result.table is table]
            if not table.dice and any(result.has_roll for result in own):
                table.dice = notation.likely_dice(min(each.low for each in own), max(each.high for each in own))
                if not (table.dice and all(result.has_roll for result in own)):
                    raise Refusal(_("{table}: give each result a roll, and the dice under “dice”.", table=table.name))
            table.after_read()

    def give_to_owners(self) -> None:
        creatures = {fold(row.name): row for row in reversed(self.parcel.rows) if isinstance(row, Character)}
        loads: Counter[str] = Counter()
        for place, name, thing in self.owned:
            if fold(name) not in creatures:
                raise Refusal(_("{place}: no creature in this file is called “{name}”.", place=place, name=name[:60]))
            loads[fold(name)] += 1
            if loads[fold(name)] > MOST_BELONGINGS:
                raise Refusal(f"{place}: {SHEET_IS_FULL.format(most=MOST_BELONGINGS)}")
            thing.sheet = creatures[fold(name)]
            thing.after_read()
            self.parcel.rows.append(thing)


def joined(earlier: str, cell: str, key: str) -> str:
    """Two headers may mean one column, as "effect" and "description" do."""
    if earlier and key != "note":
        raise Refusal(_("Two of its cells are for “{name}”.", name=key))
    return f"{earlier}\n{cell}" if earlier else cell


def filled_rows(worksheet: Worksheet, start: int) -> Iterator[tuple[int, Sequence[str]]]:
    """Numbered as a spreadsheet shows them. The header may come again, as it does on each printed page."""
    header = list(map(plain, worksheet.rows[start]))
    for number, row in enumerate(worksheet.rows[start + 1 :], start + 1 + worksheet.first_number):
        if not all(map(is_empty, row)) and list(map(plain, row)) != header:
            yield number, row


@cache
def headers_in(shelf: Shelf, language: str | None) -> dict[str, str]:
    by_label = {plain(str(column.label)): column.key for column in shelf.columns}
    usual = {word: key for word, key in OTHER_WORDS.items() if shelf.column(key)}
    return usual | by_label | {column.key: column.key for column in shelf.columns}


def by_header(shelf: Shelf) -> dict[str, str]:
    """Each column's key, by its key and by its label."""
    return headers_in(shelf, get_language())


def read_pasted(game: Game, shelf: Shelf, worksheet: Worksheet, table: RollTable | None) -> Parcel:
    """With no header, the cells are in the order of the library's own table."""
    if header_row(worksheet.rows) is None:
        keys = [column.key for column in shelf.columns_for(table)]
        if max(map(len, worksheet.rows), default=0) == 1:
            keys = [key for key in keys if key in KEY_HEADERS]
        worksheet = Worksheet(worksheet.name, [keys, *worksheet.rows], first_number=0)
    return Reader(worksheet.name, game, shelf, table).read([worksheet])
