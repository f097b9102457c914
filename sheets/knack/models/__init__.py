from sheets.knack.models.belongings import Equipment, Trait
from sheets.knack.models.cards import Advance, Purpose, Roll
from sheets.knack.models.resistance import Resistance
from sheets.knack.models.sheet import Sheet
from sheets.knack.models.wound import Wound

__all__ = ["Advance", "Equipment", "Purpose", "Resistance", "Roll", "Sheet", "Trait", "Wound"]
