from collections.abc import Sequence
from functools import cached_property
from typing import Self

from django.db import models

from campaigns.fields import line, number, prose
from campaigns.queries import belonging
from rules.vaesen.conditions import LABELS, Marks
from rules.vaesen.pool import Stats
from rules.vaesen.skills import RATINGS
from rules.words import _
from sheets.models import Belonging, Character
from sheets.vaesen.models.item import Item

MOST_RATING = 20  # Well past the rules, which only advise.


def rating(key: str, default: int = 0) -> "models.IntegerField[int, int]":
    return number(RATINGS[key], 0, MOST_RATING, default)


def box(key: str) -> "models.BooleanField[bool, bool]":
    return models.BooleanField(LABELS[key], default=False)


class Sheet(Character):
    STORY = ("motivation", "trauma", "dark_secret", "memento", "relationships", "description")
    EDITABLE = Character.EDITABLE | {*RATINGS, *STORY, "archetype", "age", "xp", "resources", "capital"}
    SECRET = Character.SECRET | {"dark_secret"}

    character_ptr = models.OneToOneField(Character, models.CASCADE, parent_link=True, related_name="vaesen")

    physique = rating("physique", 2)
    precision = rating("precision", 2)
    logic = rating("logic", 2)
    empathy = rating("empathy", 2)

    agility = rating("agility")
    close_combat = rating("close_combat")
    force = rating("force")
    medicine = rating("medicine")
    ranged_combat = rating("ranged_combat")
    stealth = rating("stealth")
    investigation = rating("investigation")
    learning = rating("learning")
    vigilance = rating("vigilance")
    inspiration = rating("inspiration")
    manipulation = rating("manipulation")
    observation = rating("observation")

    # A column each, so that undoing one Condition never trips over another.
    exhausted = box("exhausted")
    battered = box("battered")
    wounded = box("wounded")
    physically_broken = box("physically_broken")
    angry = box("angry")
    frightened = box("frightened")
    hopeless = box("hopeless")
    mentally_broken = box("mentally_broken")

    archetype = line(_("archetype"), 40)
    age = line(_("age"), 20)
    xp = number(_("XP"), 0, 999)
    resources = number(_("Resources"), 0, MOST_RATING)
    capital = number(_("Capital"), 0, 9999)
    motivation = prose(_("motivation"))
    trauma = prose(_("trauma"))
    dark_secret = prose(_("dark secret"), help_text=_("Only this character’s player and the GM can read this."))
    memento = prose(_("memento"))
    relationships = prose(_("relationships"))

    @classmethod
    def unpack(cls, sheets: Sequence[Self]) -> None:
        items = belonging(Item, "sheet_id", [sheet.pk for sheet in sheets])
        for sheet in sheets:
            sheet.items = [item for item in items if item.sheet_id == sheet.pk]

    @cached_property
    def items(self) -> list[Item]:
        return belonging(Item, "sheet_id", [self.pk])

    def belongings(self) -> list[Belonging]:
        return [*self.items]

    @property
    def marks(self) -> Marks:
        return frozenset(key for key in LABELS if getattr(self, key))

    @marks.setter
    def marks(self, marks: Marks) -> None:
        for key in LABELS:
            setattr(self, key, key in marks)

    def stats(self) -> Stats:
        return Stats(
            ratings={key: getattr(self, key) for key in RATINGS},
            marks=self.marks,
            boosts=tuple(item.boost() for item in self.items),
            conditions_cost_dice=not self.campaign.options.get("free_conditions"),
        )
