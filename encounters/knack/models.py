from collections.abc import Sequence
from typing import Self

from django.db import models

from encounters import models as encounters
from rules.dice import Dice
from sheets.knack.models import Sheet


class Combatant(encounters.Combatant):
    SHEET = Sheet

    opponent = models.ForeignKey(Sheet, models.RESTRICT, null=True, related_name="+")

    def take_place(self, others: Sequence[Self], dice: Dice) -> None:
        """The game has no initiative: a newcomer goes last, and the GM orders the list."""
        if not self.initiative:
            self.initiative = [max((place for each in others for place in each.initiative), default=0) + 1]
