"""Reading an export in format version 1."""

from typing import Any

from rules import zones

Record = dict[str, Any]

OF_INJURIES = {"harm", "d66", "deadline", "unit", "elapsed", "treated", "used", "kept"}
OF_ITEMS = {"kind", "skill", "nearest", "farthest", "dropped", "protection", "penalty", "worn"}
OF_CONDITIONS = {"key", "sheet", "name", "bonus", "note"}


def upgrade_tables(tables: dict[str, list[Record]]) -> None:
    """Injuries and a vaesen's Conditions were kinds of item, and a combatant's zone was its name."""
    items = tables["item"]
    tables["injury"] = [without(item, OF_ITEMS) for item in items if item.get("kind") == "injury"]
    tables["vaesencondition"] = [
        without(item, item.keys() - OF_CONDITIONS) for item in items if item.get("kind") == "row"
    ]
    tables["item"] = [without(item, OF_INJURIES) for item in items if item.get("kind") not in ("injury", "row")]
    slots = {str(each.get("key")): zones.slots(str(each.get("zones", ""))[:300]) for each in tables["encounter"]}
    for combatant in tables["combatant"]:
        names = slots.get(str(combatant.get("encounter")), [])
        zone = combatant.pop("zone", "")
        combatant["position"] = names.index(zone) if zone in names else 0


def without(record: Record, names: set[str]) -> Record:
    return {name: value for name, value in record.items() if name not in names}
