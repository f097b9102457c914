from sheets.vaesen.models.group import Archetype, Headquarters, StartingThing, Threat, Upgrade
from sheets.vaesen.models.injury import Injury, VaesenCondition
from sheets.vaesen.models.item import Item, ItemKind
from sheets.vaesen.models.roll import Harm, Purpose, Roll, Tally
from sheets.vaesen.models.sheet import Sheet

__all__ = [
    "Archetype",
    "Harm",
    "Headquarters",
    "Injury",
    "Item",
    "ItemKind",
    "Purpose",
    "Roll",
    "Sheet",
    "StartingThing",
    "Tally",
    "Threat",
    "Upgrade",
    "VaesenCondition",
]
