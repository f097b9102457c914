"""The columns of each game's library spreadsheet. Each reads one cell into model fields."""

import re
from collections.abc import Callable, Mapping
from typing import Any

from rules.refusal import Refusal
from rules.vaesen.skills import SKILLS
from rules.words import _, fold, normalize
from sheets.knack.models import Equipment
from sheets.vaesen.items import blank_item
from sheets.vaesen.models import Item, ItemKind
from sheets.vaesen.models.item import WEAPON_SKILLS

Column = Callable[[str], dict[str, Any]]


def plain(text: str) -> str:
    return fold(text.replace("_", " ").replace("\N{BYTE ORDER MARK}", ""))


def whole(cell: str) -> int:
    found = re.fullmatch(r"'?([+-]?) ?([0-9]{1,6})(?:[.,]0{1,2})?", re.sub("[−–—]", "-", plain(cell)))
    if not found:
        raise Refusal(_("is not a whole number."))
    return int(found[1] + found[2])


def number(field: str) -> Column:
    return lambda cell: {} if cell in ("-", "–", "—") else {field: whole(cell)}


def pick(options: Mapping[str, Any], cell: str) -> Any:
    if plain(cell) not in options:
        raise Refusal(_("is not one of: {options}.", options=", ".join(options)))
    return options[plain(cell)]


def one_of(field: str, options: Mapping[str, Any]) -> Column:
    return lambda cell: {field: pick(options, cell)}


def name(cell: str) -> dict[str, Any]:
    return {"name": " ".join(normalize(cell).split())}


def note(cell: str) -> dict[str, Any]:
    return {"note": normalize(cell)}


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


def vaesen_item(kind: str = "", **fields: Any) -> Item:
    if not kind:
        raise Refusal(_("It has no kind. Give gear, weapon, armour, talent, injury or tag."))
    if kind == ItemKind.WEAPON and (named := fields.pop("skills", None)):
        if len(named) > 1 or named[0] not in WEAPON_SKILLS:
            raise Refusal(_("A weapon has one skill: Close Combat, Ranged Combat or Force."))
        fields["skill"] = named[0]
    return blank_item(kind, **fields)


KINDS = {kind: kind for kind in ("gear", "weapon", "armour", "talent", "injury", "tag")} | {"armor": "armour"}
YES_OR_NO = dict.fromkeys(("yes", "y", "true", "1", "x"), True) | dict.fromkeys(("no", "n", "false", "0"), False)

COLUMNS: dict[str, dict[str, Column]] = {
    "vaesen": {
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
    },
    "knack": {"name": name, "bonus": number("bonus"), "damage": number("damage"), "note": note},
}
MAKERS: dict[str, Callable[..., Any]] = {"vaesen": vaesen_item, "knack": Equipment}
EXAMPLES: dict[str, list[dict[str, Any]]] = {
    "vaesen": [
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
    ],
    "knack": [{"name": "Salt knife", "bonus": 1, "damage": 2, "note": "Never rusts."}],
}
