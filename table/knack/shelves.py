"""The shelves of Knack's library, and their columns."""

from functools import partial

from rules.words import lazy
from sheets.importing import cells
from sheets.importing.cells import AVAILABILITY, HIDDEN, NAME, NOTE, QUANTITY
from sheets.knack.models import Equipment, Resistance, Sheet, Trait
from sheets.knack.models.belongings import KINDS
from sheets.shelves import RESULTS, TABLES, Shelf, bestiary

BONUS = cells.number("bonus", lazy("Bonus"))
OF_EQUIPMENT = [NAME, BONUS, cells.number("damage", lazy("Damage")), AVAILABILITY, QUANTITY, NOTE, HIDDEN]
OF_A_TRAIT = [NAME, cells.number("bonus", lazy("Rating"), "rating"), cells.yes_or_no("heals", lazy("Treats wounds"))]
NUMBERS = [
    cells.number("combat", lazy("Combat"), is_secret=True),
    cells.number("health", lazy("Health"), is_secret=True),
]
MORE_OF_A_FOE = [
    cells.yes_or_no("quick", lazy("Quick NPC"), is_secret=True, in_table=False),
    cells.line("concept", lazy("Concept"), is_secret=True, in_table=False),
    cells.prose("background", lazy("Background"), is_secret=True, in_table=False),
]

SHELVES = (
    Shelf(
        "equipment",
        lazy("Equipment"),
        "backpack",
        Equipment,
        OF_EQUIPMENT,
        {"sheet": None},
        also=("gear", "weapon"),
        examples=[{"name": "Salt knife", "bonus": 1, "damage": 2, "note": "Never rusts."}],
    ),
    Shelf(
        "resistance",
        lazy("Resistances"),
        "mountain",
        Resistance,
        [NAME, cells.number("resistance", lazy("Resistance"), "value", default=15)],
        make=partial(Resistance, value=15),
        examples=[{"name": "The castle wall", "resistance": 18}],
        is_secret=True,
    ),
    bestiary(
        Sheet,
        NUMBERS,
        MORE_OF_A_FOE,
        make=partial(Sheet, npc=True, hidden=True, quick=True),
        examples=[{"name": "Marsh hound", "combat": 3, "health": 1}],
    ),
    TABLES,
    RESULTS,
    *(Shelf(kind, label, "", Trait, OF_A_TRAIT, {"kind": kind}) for kind, label in KINDS.items()),
)
