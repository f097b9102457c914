from typing import Any

from django.db import models

from campaigns.fields import typed
from campaigns.models import Entry, Limit, Row
from campaigns.record import Change
from rules.facts import Named
from rules.payloads import AnyPayload
from rules.words import _
from sheets.models.character import Character
from sheets.questions import Question

WAITING = "prompts"
MOST_OPEN = 100
MOST_HELPERS = 20


class Prompt(Row):
    """A card is waiting for this character. Answering or withdrawing removes the row, and undo brings it back."""

    CONTROLLER = "character__player_id"

    card = models.ForeignKey(Entry, models.CASCADE, related_name="+")
    character = models.ForeignKey(Character, models.RESTRICT)
    about = models.ForeignKey(
        Character, models.RESTRICT, null=True, related_name="prompts_about", help_text="Whoever is on the other side."
    )
    question: Question = typed(AnyPayload)
    seeks_help = models.BooleanField(default=False)

    sheet: Any  # The character as its game's sheet, and those who help: set by whoever loads the prompt.
    helpers: list[Helper]

    class Meta:
        indexes = [models.Index(fields=["campaign"], condition=models.Q(removed=False), name="open_prompts")]

    def __str__(self) -> str:
        return self.question.label

    @property
    def label(self) -> str:
        return self.question.label_for(self.sheet)

    @property
    def topic(self) -> str:
        return WAITING

    def cards(self) -> list[int | None]:
        return [self.card_id]

    @property
    def helping(self) -> list[Helper]:
        """Those whose help counts, as things stand now."""
        return [helper for helper in self.helpers if helper.counts]

    def close(self, change: Change) -> None:
        helpers = change.belonging(Helper, "prompt_id", self.pk) if self.seeks_help else []
        for row in (self, *helpers):
            row.removed = True

    def limit(self) -> Limit | None:
        return Limit(MOST_OPEN, _("Up to {most} questions can wait at once. Answer or withdraw some first."), (Prompt,))


class Helper(Row):
    """Someone who has joined a roll that is not yet thrown. What they give is worked out when it is."""

    CONTROLLER = "character__player_id"

    prompt = models.ForeignKey(Prompt, models.CASCADE)
    character = models.ForeignKey(Character, models.RESTRICT, null=True, related_name="+")
    name = models.CharField(max_length=60)
    rating = models.IntegerField(default=0, help_text="For someone with no sheet.")
    stand_in = models.PositiveBigIntegerField(null=True, help_text="The id of a skill that they bring instead.")
    turned_down = models.BooleanField(default=False)

    sheet: Any = None  # The character as its game's sheet: set by whoever loads the prompt.

    def __str__(self) -> str:
        return self.name

    @property
    def named(self) -> Named:
        return self.sheet.named if self.sheet else Named(None, self.name)

    @property
    def counts(self) -> bool:
        return not self.turned_down and (self.sheet is None or self.sheet.can_help)

    @property
    def topic(self) -> str:
        return WAITING

    def cards(self) -> list[int | None]:
        return [self.prompt.card_id]

    def limit(self) -> Limit | None:
        return Limit(MOST_HELPERS, _("A roll takes up to {most} helpers."), (Helper,), (("prompt", self.prompt_id),))


def helper_for(sheet: Character, stand_in: int | None = None) -> Helper:
    """An unsaved helper, to preview or to add."""
    helper = Helper(character_id=sheet.pk, name=sheet.short_name, stand_in=stand_in)
    helper.sheet = sheet
    return helper
