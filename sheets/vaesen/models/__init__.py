from sheets.vaesen.models.item import Item, ItemKind
from sheets.vaesen.models.roll import Roll
from sheets.vaesen.models.sheet import Sheet

__all__ = ["Item", "ItemKind", "Roll", "Sheet"]
