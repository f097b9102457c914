"""A CSV of things for the library, as people really save them."""

import csv
import re
from collections.abc import Callable, Iterator
from io import StringIO
from itertools import islice
from typing import Any

from campaigns.tracked import columns, validate
from rules.refusal import Refusal
from rules.words import _, fold, ngettext
from sheets.importing.cells import plain
from sheets.importing.parcel import Parcel
from sheets.models import Belonging
from table.game import GAMES

MOST_ROWS = 2000
MOST_COLUMNS = 1024
MOST_CELLS = 300_000
HEADER_WITHIN = 20
SEPARATORS = ",;\t|"


def read(name: str, text: str, game: str) -> Parcel:
    parcel = Parcel(name, game, "library")
    try:
        rows = rows_from_header(without_empty_end(text))
        headers = [plain(cell) for cell in next(rows)[1]]
        check_headers(parcel, headers)
        for number, cells in rows:
            if any(cell.strip() for cell in cells) and [plain(cell) for cell in cells] != headers:
                add(parcel, number, headers, cells)
    except csv.Error as error:
        raise Refusal(_("This is not valid CSV: {cause}.", cause=error)) from error
    if not parcel.rows:
        raise Refusal(_("There is nothing under the header row."))
    drop_repeats(parcel)
    parcel.facts = {"things": {str(row): row.effects() for row in parcel.rows}}  # type: ignore[attr-defined]
    parcel.what = ngettext("{n} thing for the library", "{n} things for the library", len(parcel.rows))
    return parcel


def without_empty_end(text: str) -> str:
    """A spreadsheet may save a million empty rows under the last. What is left must be of a sane size."""
    filled = len(text.rstrip(SEPARATORS + " \r\n"))
    text = text[:filled] + text[filled : filled + MOST_COLUMNS].partition("\n")[0]
    if sum(map(text.count, SEPARATORS + "\r\n")) > MOST_CELLS:
        raise Refusal(_("A file can hold up to {most} rows, and {cells:,} cells.", most=MOST_ROWS, cells=MOST_CELLS))
    return text


def rows_from_header(text: str) -> Iterator[tuple[int, list[str]]]:
    """Numbered as a spreadsheet shows them. The separator is whichever makes a column called name."""
    for separator in SEPARATORS:
        lines = StringIO(text.replace("\0", ""), newline="")
        top = islice(csv.reader(lines, delimiter=separator, skipinitialspace=True), HEADER_WITHIN)
        skip = next((index for index, cells in enumerate(top) if "name" in map(plain, cells)), None)
        if skip is not None:
            lines.seek(0)
            return islice(
                enumerate(csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=True), 1), skip, None
            )
    raise Refusal(_("No header row has a column called “name”. Start from the template."))


def check_headers(parcel: Parcel, headers: list[str]) -> None:
    for header in dict.fromkeys(filter(None, headers)):
        if header not in GAMES[parcel.game].spreadsheet.columns:
            parcel.skipped.append(_("The column “{name}”, which is not in the template", name=header[:40]))
        elif headers.count(header) > 1:
            raise Refusal(_("Two columns are called “{name}”.", name=header))


def add(parcel: Parcel, number: int, headers: list[str], cells: list[str]) -> None:
    if len(parcel.rows) >= MOST_ROWS:
        raise Refusal(_("A file can hold up to {most} rows.", most=MOST_ROWS))
    try:
        if any(cell.strip() for cell in cells[len(headers) :]):
            raise Refusal(_("It has more cells than the header. Put quotes around text that holds the separator."))
        parcel.rows.append(build(parcel.game, dict(zip(headers, cells, strict=False))))
    except Refusal as refusal:
        raise Refusal(_("Row {n}: {cause}", n=number, cause=refusal)) from refusal


def build(game: str, cells: dict[str, str]) -> Belonging:
    fields: dict[str, Any] = {}
    for header, parse in GAMES[game].spreadsheet.columns.items():
        if cell := cells.get(header, "").strip():
            fields |= parsed(header, parse, re.sub(r"\r\n?", "\n", cell))
    if "name" not in fields:
        raise Refusal(_("It has no name."))
    thing = GAMES[game].spreadsheet.make(**fields)
    validate(thing, columns(thing._meta.model))
    return thing


def parsed(header: str, parse: Callable[[str], dict[str, Any]], cell: str) -> dict[str, Any]:
    try:
        return parse(cell)
    except Refusal as refusal:
        raise Refusal(
            _("“{cell}” under {column} {problem}", cell=cell[:40], column=header, problem=refusal)
        ) from refusal


def drop_repeats(parcel: Parcel) -> None:
    first: dict[str, Any] = {}
    for row in parcel.rows:
        if first.setdefault(fold(str(row)), row) is not row:
            parcel.skipped.append(_("A second row called {thing}", thing=row))
    parcel.rows = list(first.values())


def template(game: str) -> str:
    file = StringIO()
    writer = csv.DictWriter(file, list(GAMES[game].spreadsheet.columns))
    writer.writeheader()
    writer.writerows(GAMES[game].spreadsheet.examples)
    return "\N{BYTE ORDER MARK}" + file.getvalue()
