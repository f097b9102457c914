"""An invented Vaesen book, as a workbook: 300 things, 80 creatures and four tables."""

from io import BytesIO

from xlsxwriter import Workbook

from rules.notation import D66

Rows = list[list[object]]
NOTE = "It smells of tar and lamp oil, and is of most use after dark."


def numbered(count: int, name: str, *cells: object) -> Rows:
    return [[f"{name} {number}", *cells] for number in range(1, count + 1)]


def worksheets() -> dict[str, Rows]:
    omens: Rows = [[f"Omens {table}", roll, f"Omen {roll}. {NOTE}"] for table in range(1, 5) for roll in D66]
    archetypes = numbered(10, "Calling", "Logic", "Learning", "2-4", "Gift 1, Gift 2, Gift 3", "Lamp 1, Blade 2")
    return {
        "Gear": [["Name", "Dice", "Skills", "Availability", "Note"], *numbered(140, "Lamp", 1, "Vigilance", 2, NOTE)],
        "Weapons": [["Name", "Dice", "Damage", "Range"], *numbered(60, "Blade", 2, 2, 0)],
        "Talents": [["Name", "Dice", "Skills", "Uses"], *numbered(90, "Gift", 2, "Learning", "1 per day")],
        "Archetypes": [["Name", "Main attribute", "Main skill", "Resources", "Talents", "Starting gear"], *archetypes],
        "Bestiary": [["Name", "Numbers"], *numbered(80, "Wight", "Physique 3, Precision 2, Force 2, Toughness 2/1")],
        "Tables": [["Name", "Dice"], *numbered(4, "Omens", "d66")],
        "Results": [["Table", "Roll", "Result"], *omens],
    }


def workbook(named: dict[str, Rows]) -> bytes:
    with Workbook(file := BytesIO(), {"in_memory": True}) as book:
        for title, rows in named.items():
            worksheet = book.add_worksheet(title)
            for number, row in enumerate(rows):
                worksheet.write_row(number, 0, row)
    return file.getvalue()


def book() -> bytes:
    return workbook(worksheets())
