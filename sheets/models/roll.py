from typing import Any

from django.db import models

from campaigns.actor import Actor
from campaigns.lines import Line
from campaigns.models import Entry, Row
from rules.terms import Term, spell_out
from rules.words import _


class TermsField(models.JSONField):
    def from_db_value(self, value: Any, expression: Any, connection: Any) -> list[Term]:
        return [Term(*pair) for pair in super().from_db_value(value, expression, connection) or []]


class Roll(Row):
    """One character's dice on a card. Each game adds a `sheet` and what its dice need."""

    CONTROLLER = "sheet__player_id"

    card = models.ForeignKey(Entry, models.CASCADE, related_name="+")
    who = models.CharField(max_length=60, help_text="The name as players knew it.")
    role = models.CharField(max_length=10, blank=True, help_text="Its part on a card with several rolls.")
    note = models.CharField(_("what is being tried"), max_length=200, blank=True)
    terms = TermsField(default=list)
    faces = models.JSONField(default=list)
    real = models.BooleanField(default=False)
    veiled = models.BooleanField(default=False, help_text="An NPC's: players see the result, but no dice or terms.")
    hidden_goal = models.BooleanField(default=False, help_text="Players are not told what it had to reach.")
    remarks = models.JSONField(default=list, help_text="What has come of it, as sentences for the card.")

    sheet: Any

    class Meta:
        abstract = True

    def cards(self) -> list[int | None]:
        return [self.card_id]

    def name_for(self, viewer: Actor) -> str:
        return self.sheet.name if self.veiled and self.sheet and viewer.is_gm else self.who

    def shows_dice_to(self, viewer: Actor) -> bool:
        return viewer.is_gm or not self.veiled

    def shows_goal_to(self, viewer: Actor) -> bool:
        return viewer.is_gm or not self.hidden_goal

    def is_played_by(self, viewer: Actor) -> bool:
        return not self.removed and (self.sheet.is_played_by(viewer) if self.sheet else viewer.is_gm)

    def told(self, result: str, faces: tuple[int, ...], sides: int, goal: str) -> list[Line]:
        """The roll as lines, with what players may not see marked as the GM's."""
        lines = [
            Line(result),
            Line(self.note),
            Line(spell_out(self.terms), faces, sides, self.veiled),
            Line(goal, gm_only=self.hidden_goal or self.veiled),
            *map(Line, self.remarks),
        ]
        return [line for line in lines if line.text]

    def remark(self, text: str) -> None:
        self.remarks = [*self.remarks, text]
