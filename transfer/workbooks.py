"""Reading .xlsx and .ods, and writing .xlsx."""

import json
import re
import subprocess
import sys
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import IO

import xlsxwriter

from rules.refusal import Refusal
from rules.words import _
from transfer.csv_text import MOST_CELLS, too_many_cells
from transfer.limits import MOST_UNPACKED_BYTES
from transfer.spreadsheet import Worksheet

MOST_SECONDS = 20
TOO_MANY_CELLS = 3  # The reader's exit status.
LONGEST_TITLE = 31

Rows = Iterable[Sequence[str | int]]


def read(content: bytes) -> list[Worksheet]:
    # With -P, the modules beside the reader do not hide Python's own.
    command = [sys.executable, "-P", str(Path(__file__).with_name("workbook_reader.py")), str(MOST_CELLS)]
    try:
        result = subprocess.run(command, input=content, capture_output=True, timeout=MOST_SECONDS)
    except subprocess.TimeoutExpired as error:
        raise Refusal(too_many_cells()) from error
    if result.returncode == TOO_MANY_CELLS or len(result.stdout) > MOST_UNPACKED_BYTES:
        raise Refusal(too_many_cells())
    if result.returncode:
        raise Refusal(_("This workbook is damaged, has a password, or has a stray cell far from the rest."))
    return [Worksheet(*each) for each in json.loads(result.stdout)]


def write(file: IO[bytes], worksheets: Mapping[str, Rows]) -> None:
    """Each one's first row is its header. Text stays text, whatever it starts with."""
    with xlsxwriter.Workbook(file, {"constant_memory": True}) as workbook:
        bold = workbook.add_format({"bold": True})
        as_text = workbook.add_format({"num_format": "@"})  # So that a typed 1-3 does not become a date.
        for title, rows in worksheets.items():
            sheet = workbook.add_worksheet(re.sub(r"[][:*?/\\]", " ", title)[:LONGEST_TITLE])
            sheet.set_column(0, 30, 18, as_text)
            sheet.freeze_panes(1, 0)
            for number, row in enumerate(rows):
                for column, cell in enumerate(row):
                    if isinstance(cell, int):
                        sheet.write_number(number, column, cell)
                    elif cell:
                        sheet.write_string(number, column, cell, as_text if number else bold)
