"""What every game's characters and rolls have in common."""

from sheets.models.belonging import Belonging, Goods, Stock
from sheets.models.carried import Carried, together
from sheets.models.character import Character, topic_of
from sheets.models.prompt import Helper, Prompt
from sheets.models.roll import CardRow, Roll

__all__ = [
    "Belonging",
    "CardRow",
    "Carried",
    "Character",
    "Goods",
    "Helper",
    "Prompt",
    "Roll",
    "Stock",
    "together",
    "topic_of",
]
