from sheets.vaesen.models.group import Archetype, Headquarters, Upgrade
from sheets.vaesen.models.item import Item, ItemKind
from sheets.vaesen.models.roll import Harm, Role, Roll
from sheets.vaesen.models.sheet import Sheet

__all__ = ["Archetype", "Harm", "Headquarters", "Item", "ItemKind", "Role", "Roll", "Sheet", "Upgrade"]
