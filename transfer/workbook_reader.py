"""Prints the cells of one .xlsx or .ods as JSON. `workbooks.py` runs this file as a process of its own.

The library makes room for every cell up to the farthest, so one stray cell can ask for more memory than there is.
"""

import json
import sys
from contextlib import suppress
from io import BytesIO

from python_calamine import CalamineWorkbook, CellError, SheetTypeEnum

MOST_MEMORY = 2**30
TOO_MANY_CELLS = 3  # The exit status.


def as_text(cell: object) -> str:
    if isinstance(cell, bool):
        return "yes" if cell else "no"
    if isinstance(cell, float) and cell.is_integer():
        return str(int(cell))
    return cell.value if isinstance(cell, CellError) else str(cell)


def without_empty_end(cells: list[str]) -> list[str]:
    while cells and not cells[-1]:
        cells.pop()
    return cells


def main() -> None:
    with suppress(ImportError, ValueError):  # Windows has no such limit, and macOS refuses it.
        import resource

        resource.setrlimit(resource.RLIMIT_AS, (MOST_MEMORY, MOST_MEMORY))
    workbook = CalamineWorkbook.from_filelike(BytesIO(sys.stdin.buffer.read()))
    cells_left = int(sys.argv[1])
    worksheets = []
    for about in workbook.sheets_metadata:
        if about.typ == SheetTypeEnum.WorkSheet:
            sheet = workbook.get_sheet_by_name(about.name)
            cells_left -= (sheet.end[0] + 1) * (sheet.end[1] + 1) if sheet.end else 0
            if cells_left < 0:
                sys.exit(TOO_MANY_CELLS)
            rows = sheet.to_python(skip_empty_area=False, preserve_errors=True)
            worksheets.append((about.name, [without_empty_end(list(map(as_text, row))) for row in rows]))
    json.dump(worksheets, sys.stdout)


if __name__ == "__main__":
    main()
