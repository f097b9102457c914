"""The columns of Vaesen's library spreadsheet."""

import re
from typing import Any

from rules.refusal import Refusal
from rules.vaesen.skills import SKILLS
from rules.words import _
from sheets.importing.cells import YES_OR_NO, Column, Spreadsheet, name, note, number, one_of, pick, plain, whole
from sheets.models import Belonging
from sheets.vaesen.items import blank_item
from sheets.vaesen.models import Injury, Item, ItemKind
from sheets.vaesen.models.item import WEAPON_SKILLS


def skills(cell: str) -> dict[str, Any]:
    known = {plain(key): key for key in SKILLS}
    return {
        "skills": list(dict.fromkeys(pick(known, each) for each in re.split(r"[,;/\n]| and ", cell) if each.strip()))
    }


def reach(cell: str) -> dict[str, Any]:
    found = re.fullmatch(r"'?([0-9]{1,2})(?: ?(?:to|[-–—]) ?([0-9]{1,2}))?", plain(cell))
    if not found:
        raise Refusal(_("is not a range of zones. Write it as “1 to 3”, which no spreadsheet turns into a date."))
    return {"nearest": int(found[1]), "farthest": int(found[2] or found[1])}


def deadline(cell: str) -> dict[str, Any]:
    found = re.fullmatch(r"([0-9]{1,2}) ?(round|day)s?", plain(cell))
    if not (found or plain(cell) == "other"):
        raise Refusal(_("is not a number of rounds or days, or “other”."))
    return {"deadline": int(found[1]), "unit": f"{found[2]}s"} if found else {"unit": "other"}


def vaesen_item(kind: str = "", **fields: Any) -> Belonging:
    if not kind:
        raise Refusal(_("It has no kind. Give gear, weapon, armour, talent, injury or tag."))
    if kind == ItemKind.WEAPON and (named := fields.pop("skills", None)):
        if len(named) > 1 or named[0] not in WEAPON_SKILLS:
            raise Refusal(_("A weapon has one skill: Close Combat, Ranged Combat or Force."))
        fields["skill"] = named[0]
    # A sheet may fill in columns that mean nothing for this kind.
    own = {field.name for field in (Injury if kind == Injury.kind else Item)._meta.fields}
    return blank_item(kind, **{name: value for name, value in fields.items() if name in own})


KINDS = {kind: kind for kind in ("gear", "weapon", "armour", "talent", "injury", "tag")} | {"armor": "armour"}
COLUMNS: dict[str, Column] = {
    "name": name,
    "kind": one_of("kind", KINDS),
    "dice": number("bonus"),
    "skills": skills,
    "always": one_of("always", YES_OR_NO),
    "damage": number("damage"),
    "range": reach,
    "protection": number("protection"),
    "penalty": lambda cell: {"penalty": abs(whole(cell))},
    "fear": number("fear"),
    "harm": one_of("harm", {"physical": "physical", "mental": "mental"}),
    "d66": number("d66"),
    "deadline": deadline,
    "note": note,
}
EXAMPLES: list[dict[str, Any]] = [
    {"name": "Tide tables", "kind": "gear", "dice": 1, "skills": "Learning, Vigilance", "note": "Near the sea."},
    {"name": "Eel spear", "kind": "weapon", "dice": 2, "skills": "Close Combat", "damage": 2, "range": "0 to 1"},
    {"name": "Oilskins", "kind": "armour", "protection": 1, "penalty": 1},
    {"name": "Sea legs", "kind": "talent", "dice": 1, "skills": "Agility", "always": "yes"},
    {
        "name": "Lungful of mud",
        "kind": "injury",
        "dice": -1,
        "skills": "Force",
        "harm": "physical",
        "d66": 42,
        "deadline": "2 days",
    },
]
SPREADSHEET = Spreadsheet(COLUMNS, vaesen_item, EXAMPLES)
