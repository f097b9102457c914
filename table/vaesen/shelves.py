"""The shelves of Vaesen's library, and their columns."""

import re
from dataclasses import replace
from functools import partial
from typing import Any

from rules.refusal import Refusal
from rules.vaesen import creation, stat_line
from rules.vaesen.skills import ATTRIBUTES, RATINGS, SKILLS
from rules.words import _, fold, lazy
from sheets.importing import cells
from sheets.importing.cells import AVAILABILITY, HIDDEN, NAME, NOTE, QUANTITY, Column, Links, Values, plain
from sheets.shelves import RESULTS, TABLES, Shelf, bestiary
from sheets.vaesen.items import blank_item
from sheets.vaesen.models import Archetype, Injury, Item, Sheet, StartingThing, Upgrade, VaesenCondition
from sheets.vaesen.models.injury import HARMS, InjuryTable
from sheets.vaesen.models.item import CARRIED, IGNORES, PERIODS, WEAPON_SKILLS

SKILL_LABELS = {key: RATINGS[key] for key in SKILLS}


def read_skills(cell: str) -> Values:
    named = (each for each in re.split(r"[,;/\n]| and ", cell) if each.strip())
    return {"skills": list(dict.fromkeys(cells.pick(cells.by_word(SKILL_LABELS), each) for each in named))}


def write_skills(row: Any) -> str:
    return ", ".join(str(SKILL_LABELS[key]) for key in row.skills)


def read_deadline(cell: str) -> Values:
    found = re.fullmatch(r"([0-9]{1,2}) ?(round|day)s?", plain(cell))
    if not (found or plain(cell) == "other"):
        raise Refusal(_("is not a number of rounds or days, or “other”."))
    return {"deadline": int(found[1]), "unit": f"{found[2]}s"} if found else {"deadline": 0, "unit": "other"}


def write_deadline(injury: Injury) -> str:
    if injury.unit in ("", "other"):
        return injury.unit
    return f"{injury.deadline} {injury.unit.removesuffix('s') if injury.deadline == 1 else injury.unit}"


def read_uses(cell: str) -> Values:
    counted = plain(cell).replace("once", "1").replace("twice", "2")
    found = re.fullmatch(r"([0-9]{1,2}) ?(?:per |a |/ ?)?(?:game )?(night|session|day|mystery)", counted)
    if not found:
        raise Refusal(_("is not so many per night, day or mystery, such as “1 per night”."))
    return {"uses": int(found[1]), "period": found[2].replace("session", "night")}


def ranged(key: str, label: str, low: str, high: str) -> Column:
    def read(cell: str) -> Values:
        return dict(zip((low, high), cells.span(cell), strict=True))

    def write(row: Any) -> str | int:
        return cells.written_span(*sorted((getattr(row, low), getattr(row, high))))

    return Column(key, label, read, write, {low: 0, high: 0})


def read_stats(cell: str) -> Values:
    try:
        return stat_line.parse(cell)
    except Refusal as refusal:
        raise Refusal(_("cannot be read. {why}", why=refusal)) from refusal


def make_archetype(name: str, **fields: Any) -> Archetype:
    """One of the usual ten starts with its usual numbers."""
    usual = next((each._asdict() for each in creation.ARCHETYPES if fold(str(each.name)) == fold(name)), {})
    numbers = {key: value for key, value in usual.items() if key not in ("key", "name")}
    return Archetype(name=name, **numbers | fields)


DICE = cells.number("dice", lazy("Dice"), "bonus")
SKILLS_COLUMN = Column(
    "skills", lazy("Skills"), read_skills, write_skills, {"skills": []}, suggestions=list(SKILL_LABELS.values())
)
ALWAYS = cells.yes_or_no("always", lazy("Always on"))
FEAR = cells.number("fear", lazy("Fear"))
DAMAGE = cells.number("damage", lazy("Damage"))
IGNORING = cells.choice("ignores", lazy("Ignores Conditions"), "ignores", IGNORES)
USES = Column(
    "uses",
    lazy("Uses"),
    read_uses,
    lambda item: f"{item.uses} per {item.period}" if item.uses else "",
    {"uses": 0},
    suggestions=[f"1 per {period}" for period in PERIODS],
)
STATS = Column(
    "stats",
    lazy("Numbers"),
    read_stats,
    lambda sheet: stat_line.write(vars(sheet), sheet.is_vaesen),
    stat_line.parse(""),
    "prose",
    is_secret=True,
)
OF_A_TALENT = [NAME, DICE, SKILLS_COLUMN, ALWAYS, USES, NOTE, DAMAGE, FEAR, IGNORING, HIDDEN]
OF_GEAR = [NAME, DICE, SKILLS_COLUMN, ALWAYS, AVAILABILITY, QUANTITY, NOTE, HIDDEN]
OF_GEAR += [replace(column, in_table=False) for column in (USES, DAMAGE, FEAR, IGNORING)]
OF_A_WEAPON = [
    NAME,
    cells.choice("skills", lazy("Skill"), "skill", WEAPON_SKILLS, "close_combat"),
    DICE,
    cells.number("damage", lazy("Damage"), default=1),
    ranged("range", lazy("Range"), "nearest", "farthest"),
    AVAILABILITY,
    NOTE,
    HIDDEN,
    replace(QUANTITY, in_table=False),
]
OF_ARMOUR = [
    NAME,
    cells.number("protection", lazy("Protection")),
    replace(cells.number("penalty", lazy("Agility penalty")), read=lambda cell: {"penalty": abs(cells.whole(cell))}),
    AVAILABILITY,
    NOTE,
    HIDDEN,
    replace(QUANTITY, in_table=False),
]
OF_AN_INJURY = [
    cells.number("d66", lazy("d66")),
    NAME,
    DICE,
    SKILLS_COLUMN,
    FEAR,
    Column("deadline", lazy("Deadline"), read_deadline, write_deadline, {"deadline": 0, "unit": ""}),
    NOTE,
    HIDDEN,
    cells.choice("harm", lazy("Harm"), "harm", HARMS, "physical", in_table=False),
    *(replace(column, in_table=False) for column in (ALWAYS, DAMAGE, IGNORING)),
]
OF_AN_ARCHETYPE = [
    NAME,
    cells.choice("attribute", lazy("Main attribute"), "attribute", {key: RATINGS[key] for key in ATTRIBUTES}, "logic"),
    cells.choice("skills", lazy("Main skill"), "skill", SKILL_LABELS, "learning"),
    ranged("resources", lazy("Resources"), "least", "most"),
    cells.linking("talents", lazy("Talents"), Links(StartingThing, "archetype", "item", ("talent",))),
    cells.linking("gear", lazy("Starting gear"), Links(StartingThing, "archetype", "item", CARRIED)),
    HIDDEN,
]
OF_AN_UPGRADE = [
    NAME,
    cells.choice("category", lazy("Category"), "category", Upgrade.CATEGORIES, "facility"),
    cells.number("cost", lazy("Cost")),
    cells.prose("note", lazy("Effect"), "effect"),
    DICE,
    SKILLS_COLUMN,
    HIDDEN,
]
MORE_OF_A_FOE = [
    cells.line("who", lazy("Who they are"), "archetype", is_secret=True, in_table=False),
    cells.yes_or_no("dodges", lazy("Dodges attacks"), "defends", is_secret=True, in_table=False),
    *(
        cells.prose(name.replace("_", " "), label, name, is_secret=True, in_table=False)
        for name, label in {
            "ritual": lazy("Ritual"),
            "secret": lazy("Secret"),
            "motivation": lazy("Motivation"),
            "dark_secret": lazy("Dark secret"),
        }.items()
    ),
]


def of_items(
    kind: str, label: str, icon: str, columns: list[Column], example: dict[str, str | int], *also: str
) -> Shelf:
    return Shelf(kind, label, icon, Item, columns, {"sheet": None, "kind": kind}, blank_item, also, [example])


def of_injuries(harm: str, label: str, icon: str, **options: Any) -> Shelf:
    where = {"sheet": None, "harm": harm}
    return Shelf(f"{harm}-injury", label, icon, Injury, OF_AN_INJURY, where, d66_title=InjuryTable(harm), **options)


TIDE_TABLES: dict[str, str | int] = {"name": "Tide tables", "dice": 1, "skills": "Learning, Vigilance"}
EEL_SPEAR: dict[str, str | int] = {"name": "Eel spear", "dice": 2, "skills": "Close Combat", "damage": 2}
SEA_LEGS: dict[str, str | int] = {"name": "Sea legs", "dice": 1, "skills": "Agility", "always": "yes"}
MUD: dict[str, str | int] = {"name": "Lungful of mud", "dice": -1, "skills": "Force", "d66": 42, "deadline": "2 days"}
PILOT: dict[str, str | int] = {
    "name": "Harbour pilot",
    "skills": "Vigilance",
    "resources": "2 to 4",
    "talents": "Sea legs",
}

SHELVES = (
    of_items("gear", lazy("Gear"), "backpack", OF_GEAR, TIDE_TABLES | {"note": "Near the sea."}, "equipment"),
    of_items("weapon", lazy("Weapons"), "sword", OF_A_WEAPON, EEL_SPEAR | {"range": "0 to 1"}),
    of_items("armour", lazy("Armour"), "shield", OF_ARMOUR, {"name": "Oilskins", "protection": 1}, "armor"),
    of_items("talent", lazy("Talents"), "sparkles", OF_A_TALENT, SEA_LEGS),
    of_items("power", lazy("Powers"), "flame", OF_A_TALENT, {"name": "Raise fog", "uses": "1 per day"}, "magic"),
    of_injuries("physical", lazy("Physical injuries"), "bandage", also=("injury", "injuries"), examples=[MUD]),
    of_injuries("mental", lazy("Mental injuries"), "brain"),
    of_items("tag", lazy("Tags"), "tag", [NAME, DICE, SKILLS_COLUMN, ALWAYS, NOTE, HIDDEN], {"name": "Soaked"}),
    Shelf(
        "archetype",
        lazy("Archetypes"),
        "drama",
        Archetype,
        OF_AN_ARCHETYPE,
        make=make_archetype,
        examples=[PILOT | {"gear": "Tide tables, Oilskins"}],
    ),
    Shelf(
        "upgrade",
        lazy("Upgrades"),
        "house",
        Upgrade,
        OF_AN_UPGRADE,
        {"headquarters": None},
        examples=[{"name": "Boat shed", "category": "Facility", "cost": 3}],
    ),
    bestiary(
        Sheet,
        [STATS],
        MORE_OF_A_FOE,
        make=partial(Sheet, npc=True, hidden=True),
        examples=[{"name": "Wrecker", "stats": "Physique 3, Precision 2, Force 2, Toughness 2/1"}],
    ),
    TABLES,
    RESULTS,
    Shelf("condition", lazy("Conditions"), "", VaesenCondition, [NAME, DICE, NOTE], {"sheet": None}),
)
