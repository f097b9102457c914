from typing import Any

from django.db import models

from campaigns.models import Entry, Limit, Row
from rules.words import _
from sheets.models.character import Character

WAITING = "prompts"
MOST_OPEN = 100
MOST_HELPERS = 20


class Prompt(Row):
    """A card is waiting for this character. Answering or withdrawing removes the row, and undo brings it back."""

    CONTROLLER = "character__player_id"

    card = models.ForeignKey(Entry, models.CASCADE, related_name="+")
    character = models.ForeignKey(Character, models.RESTRICT)
    kind = models.CharField(max_length=20)
    label = models.CharField(max_length=200)
    data = models.JSONField(default=dict)
    seeks_help = models.BooleanField(default=False)

    sheet: Any  # The character as its game's sheet, and those who help: set by whoever loads the prompt.
    helpers: list["Helper"]

    class Meta:
        indexes = [models.Index(fields=["campaign"], condition=models.Q(removed=False), name="open_prompts")]

    def __str__(self) -> str:
        return self.label

    @property
    def topic(self) -> str:
        return WAITING

    def cards(self) -> list[int | None]:
        return [self.card_id]

    @property
    def helping(self) -> list["Helper"]:
        return [helper for helper in self.helpers if not helper.turned_down]

    def limit(self) -> Limit | None:
        return Limit(MOST_OPEN, _("Up to {most} questions can wait at once. Answer or withdraw some first."), (Prompt,))


class Helper(Row):
    """Someone who has joined a roll that is not yet thrown."""

    CONTROLLER = "character__player_id"

    prompt = models.ForeignKey(Prompt, models.CASCADE)
    character = models.ForeignKey(Character, models.RESTRICT, null=True, related_name="+")
    name = models.CharField(max_length=60)
    rating = models.IntegerField(default=0)
    turned_down = models.BooleanField(default=False)

    def __str__(self) -> str:
        return self.name

    @property
    def topic(self) -> str:
        return WAITING

    def cards(self) -> list[int | None]:
        return [self.prompt.card_id]

    def limit(self) -> Limit | None:
        return Limit(MOST_HELPERS, _("A roll takes up to {most} helpers."), (Helper,), (("prompt", self.prompt_id),))
