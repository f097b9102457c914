from collections.abc import Sequence
from typing import Annotated, Self

from django.db import models
from pydantic import Field

from campaigns.models import Entry, Row
from campaigns.record import Change
from encounters import models as encounters
from rules.dice import Dice
from rules.refusal import Refusal
from rules.terms import total
from rules.vaesen import combat
from rules.vaesen.combat import Draws
from rules.words import _
from sheets.models.roll import TermsField
from sheets.vaesen.calendar import count_down
from sheets.vaesen.models import Sheet

Actions = Annotated[int, Field(ge=0, le=1000)]


class Combatant(encounters.Combatant):
    """`initiative` is the cards that they hold."""

    SHEET = Sheet
    SHAPES = encounters.Combatant.SHAPES | {
        "spent": Annotated[dict[int, tuple[Actions, Actions]], Field(max_length=1000)]
    }

    draws = models.CharField(
        max_length=10, choices=[(draws.value, draws.value) for draws in Draws], default=Draws.ONE.value
    )
    zone = models.CharField(_("zone"), max_length=300, blank=True)
    spent = models.JSONField(_("actions used"), default=dict, help_text="Slow and fast actions, by round.")
    stressed_in = models.CharField(
        max_length=30, blank=True, help_text="The turn in which Agility last gave a Condition."
    )

    def take_place(self, others: Sequence[Self], dice: Dice) -> None:
        placed = [each for each in others if each.initiative and each != self]
        like = next((each for each in placed if self.group and each.group == self.group), None)
        held = [card for each in placed for card in each.initiative]
        self.initiative = list(like.initiative) if like else combat.draw(held, self.draws, dice)

    @classmethod
    def begin_round(cls, change: Change, combatants: Sequence[Self]) -> list[str]:
        sheets = [each.sheet for each in combatants]
        calmed = [sheet for sheet in sheets if sheet.terrified == 1 and not sheet.hidden]
        for sheet in sheets:
            sheet.terrified = max(0, sheet.terrified - 1)
        news = [_("{who} is no longer Terrified", who=sheet.short_name) for sheet in calmed]
        return news + count_down(change, sheets, "rounds")

    def after_undo(self, change: Change) -> None:
        """A card that went back in the deck may have been drawn since."""
        super().after_undo(change)
        others = list(Combatant.objects.filter(encounter_id=self.encounter_id, removed=False).exclude(pk=self.pk))
        for other in [] if self.removed else others:
            sharing = self.group and other.group == self.group
            if (other.initiative != self.initiative) if sharing else set(other.initiative) & set(self.initiative):
                raise Refusal(_("The initiative cards have changed since. Draw again, or add them anew."))

    @classmethod
    def leave(cls, change: Change, combatants: Sequence[Self]) -> None:
        held = change.all(Sheet.objects.filter(held_by__in=[each.character_id for each in combatants]))
        for sheet in (*held, *(each.sheet for each in combatants)):
            sheet.held_by_id = None

    @property
    def zone_name(self) -> str:
        """Those who have not been placed stand in the first zone."""
        zones = self.encounter.zone_names
        return self.zone if self.zone in zones else zones[0] if zones else ""

    def distance_to(self, other: Self) -> int:
        zones = self.encounter.zone_names
        return abs(zones.index(self.zone_name) - zones.index(other.zone_name)) if zones else 0

    def used(self, round: int | None = None) -> tuple[int, int]:
        slow, fast = self.spent.get(str(round or self.encounter.round), (0, 0))
        return slow, fast

    def set_used(self, slow: int, fast: int) -> None:
        now = self.encounter.round
        recent = {key: used for key, used in self.spent.items() if int(key) >= now - 1}
        self.spent = recent | {str(now): [slow, fast]}

    def use(self, *, slow: int = 0, fast: int = 0) -> None:
        self.set_used(self.used()[0] + slow, self.used()[1] + fast)

    def fast_left(self, round: int | None = None) -> int:
        return combat.fast_left(*self.used(round), len(self.initiative))

    def slow_left(self, round: int | None = None) -> int:
        return combat.slow_left(*self.used(round), len(self.initiative))


class Attack(Row):
    """What an attack card is building up to. Its dice are the card's rolls."""

    CONTROLLER = "sheet__player_id"

    card = models.ForeignKey(Entry, models.CASCADE, related_name="+")
    sheet = models.ForeignKey(Sheet, models.RESTRICT)
    target = models.ForeignKey(Sheet, models.RESTRICT, related_name="+")
    terms = TermsField(default=list)
    bought = models.JSONField(default=list)
    dealt = models.BooleanField(default=False)

    def __str__(self) -> str:
        return self.card.text

    def cards(self) -> list[int | None]:
        return [self.card_id]

    @property
    def damage(self) -> int:
        return total(self.terms) + self.bought.count(combat.DAMAGE)

    @property
    def mental(self) -> bool:
        return combat.FRIGHTEN in self.bought
