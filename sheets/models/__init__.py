"""What every game's characters and rolls have in common."""

from sheets.models.character import Belonging, Character, topic_of
from sheets.models.prompt import Helper, Prompt
from sheets.models.roll import Roll

__all__ = ["Belonging", "Character", "Helper", "Prompt", "Roll", "topic_of"]
