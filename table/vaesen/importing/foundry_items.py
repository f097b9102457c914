"""The fields of each type of Foundry item."""

import re
from typing import Any

from rules.vaesen.combat import likely_skill
from rules.vaesen.skills import POWERS, SKILLS
from rules.words import fold
from sheets.importing.foundry_text import integer, is_yes, words
from sheets.vaesen.models import Injury, ItemKind, VaesenCondition

MOST_LISTED = 1000
OURS = {"closeCombat": "close_combat", "rangedCombat": "ranged_combat", "bodyControl": "body_control"}
THEIRS = {ours: theirs for theirs, ours in OURS.items()}
IGNORING = {"ignoreConditionSkill": "listed", "ignoreConditionPhysical": "physical", "ignoreConditionMental": "mental"}


def listed(value: Any) -> list[Any]:
    return value[:MOST_LISTED] if isinstance(value, list) else [value] if value else []


def skills_of(data: dict[str, Any]) -> list[str]:
    named = (OURS.get(words(skill), words(skill)) for skill in listed(data.get("skill")))
    return list(dict.fromkeys(skill for skill in named if skill in SKILLS))


def weapon(data: dict[str, Any]) -> dict[str, Any]:
    zones = [int(zone) for zone in re.findall("[0-9]{1,3}", words(data.get("range")))] or [0]
    power = words(data.get("attribute")).replace("manipulation", "sway")
    skill = next(
        (key for key in skills_of(data) if key in ("close_combat", "ranged_combat", "force")), OURS.get(power, power)
    )
    known = skill in SKILLS or skill in POWERS
    numbers = {key: integer(data.get(key)) for key in ("bonus", "damage")}
    fallback = likely_skill(min(zones), max(zones))
    return (
        {
            "kind": ItemKind.WEAPON,
            "skill": skill if known else fallback,
            "nearest": min(zones),
            "farthest": max(zones),
        }
        | numbers
        | goods(data)
    )


def goods(data: dict[str, Any]) -> dict[str, Any]:
    """Foundry does not use the quantity, so it is often left at 0."""
    return {"quantity": integer(data.get("quantity")) or 1, "availability": integer(data.get("availability"))}


def gear(data: dict[str, Any]) -> dict[str, Any]:
    return {"kind": ItemKind.GEAR, "bonus": integer(data.get("bonus")), "skills": skills_of(data)} | goods(data)


def armour(data: dict[str, Any]) -> dict[str, Any]:
    """Foundry ignores an Agility modifier that is not negative."""
    numbers = {"protection": integer(data.get("protection")), "penalty": max(0, -integer(data.get("agility")))}
    return {"kind": ItemKind.ARMOUR} | numbers | goods(data)


def says_nothing(value: Any) -> bool:
    return re.sub(r"[\W_]", "", fold(words(value))) in ("", "0", "no", "na", "none", "nej", "nein", "non", "não")


def talent(data: dict[str, Any]) -> dict[str, Any]:
    effect = words(data.get("bonusType"))
    number = {"skill": "bonus", "damage": "damage", "fear": "fear"}.get(effect)
    fields = {"kind": ItemKind.TALENT, "skills": skills_of(data), "ignores": IGNORING.get(effect, "")}
    return fields | ({number: integer(data.get("bonus"))} if number else {})


def injury(data: dict[str, Any]) -> dict[str, Any]:
    fields: dict[str, Any] = {"skills": skills_of(data), "treated": is_yes(data.get("healed"))}
    fields |= {"fear" if data.get("skill") == "fear" else "bonus": integer(data.get("bonus"))}
    fields |= {"kept": is_yes(data.get("permanent")) and integer(data.get("bonus")) > 0}
    urgent = not says_nothing(data.get("timeLimit"))
    return fields | {
        "harm": "mental" if data.get("type") == "mental" else "physical",
        "unit": "other" if urgent else "",
    }


MODELS: dict[str, Any] = {"criticalInjury": Injury, "condition": VaesenCondition}  # Any other type is an item.
ITEMS = {
    "weapon": weapon,
    "attack": weapon,
    "talent": talent,
    "magic": lambda data: talent(data) | {"kind": ItemKind.POWER},
    "criticalInjury": injury,
    "armor": armour,
    "gear": gear,
    "condition": lambda data: {"bonus": integer(data.get("bonus"))},
}
