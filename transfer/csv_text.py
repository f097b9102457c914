"""CSV, and text pasted from a spreadsheet, as rows of cells."""

import csv
from io import StringIO
from itertools import islice

from rules.refusal import Refusal
from rules.words import _
from transfer.spreadsheet import HEADER_WITHIN, MOST_ROWS, header_row

MOST_COLUMNS = 1024
MOST_CELLS = 300_000
SEPARATORS = ",;\t|"


def rows_of(text: str, separators: str = SEPARATORS) -> list[list[str]]:
    """The separator is whichever makes a column called name. If none does, it is the first."""
    text = without_empty_end(text).replace("\0", "")
    try:
        separator = next((each for each in separators if header_row(top(text, each)) is not None), separators[0])
        return list(csv.reader(StringIO(text, newline=""), delimiter=separator, skipinitialspace=True, strict=True))
    except csv.Error as error:
        raise Refusal(_("This is not valid CSV: {cause}.", cause=error)) from error


def top(text: str, separator: str) -> list[list[str]]:
    return list(
        islice(csv.reader(StringIO(text, newline=""), delimiter=separator, skipinitialspace=True), HEADER_WITHIN)
    )


def without_empty_end(text: str) -> str:
    """A spreadsheet may save a million empty rows under the last. What is left must be of a sane size."""
    filled = len(text.rstrip(SEPARATORS + " \r\n"))
    text = text[:filled] + text[filled : filled + MOST_COLUMNS].partition("\n")[0]
    if sum(map(text.count, SEPARATORS + "\r\n")) > MOST_CELLS:
        raise Refusal(too_many_cells())
    return text


def too_many_cells() -> str:
    return _("A file can hold up to {most} rows, and {cells:,} cells.", most=MOST_ROWS, cells=MOST_CELLS)
