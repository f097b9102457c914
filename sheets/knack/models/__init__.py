from sheets.knack.models.belongings import Equipment, Trait
from sheets.knack.models.cards import Advance, Roll
from sheets.knack.models.sheet import Sheet
from sheets.knack.models.wound import Wound

__all__ = ["Advance", "Equipment", "Roll", "Sheet", "Trait", "Wound"]
