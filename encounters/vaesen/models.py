from collections.abc import Sequence
from typing import Annotated, Self

from django.db import models
from pydantic import Field

from campaigns.fields import typed
from campaigns.record import Change
from encounters import models as encounters
from rules import zones
from rules.dice import Dice
from rules.facts import AnyFact, Fact, Named
from rules.refusal import Refusal
from rules.terms import Term, total
from rules.vaesen import combat
from rules.vaesen.combat import Draws
from rules.words import _, lazy
from sheets.models import CardRow, Prompt
from sheets.vaesen.calendar import count_down
from sheets.vaesen.models import Roll, Sheet
from sheets.vaesen.questions import Defend, ThrowAttack

Actions = Annotated[int, Field(ge=0, le=1000)]


class Calmed(Fact, tag="vaesen.calmed"):
    who: Named
    wording = lazy("{who} is no longer Terrified")


class Combatant(encounters.Combatant):
    """`initiative` is the cards that they hold."""

    SHEET = Sheet
    SHAPES = encounters.Combatant.SHAPES | {
        "spent": Annotated[dict[int, tuple[Actions, Actions]], Field(max_length=1000)]
    }

    draws = models.CharField(
        max_length=10, choices=[(draws.value, draws.value) for draws in Draws], default=Draws.ONE.value
    )
    position = models.PositiveIntegerField(default=0, editable=False, help_text="Their zone's place in the list.")
    spent = models.JSONField(lazy("actions used"), default=dict, help_text="Slow and fast actions, by round.")
    stressed_in = models.CharField(
        max_length=30, blank=True, help_text="The turn in which Agility last gave a Condition."
    )

    def take_place(self, others: Sequence[Self], dice: Dice) -> None:
        placed = [each for each in others if each.initiative and each != self]
        like = next((each for each in placed if self.group and each.group == self.group), None)
        held = [card for each in placed for card in each.initiative]
        self.initiative = list(like.initiative) if like else combat.draw_cards(held, self.draws, dice)

    @classmethod
    def begin_round(cls, change: Change, combatants: Sequence[Self]) -> list[AnyFact]:
        sheets = [each.sheet for each in combatants]
        calmed = [sheet for sheet in sheets if sheet.terrified == 1 and not sheet.hidden]
        for sheet in sheets:
            sheet.terrified = max(0, sheet.terrified - 1)
        return [*(Calmed(sheet.named) for sheet in calmed), *count_down(change, sheets, "rounds")]

    def on_undo(self, change: Change) -> None:
        """A card that went back in the deck may have been drawn since."""
        super().on_undo(change)
        others = list(Combatant.objects.filter(encounter_id=self.encounter_id, removed=False).exclude(pk=self.pk))
        for other in [] if self.removed else others:
            sharing = self.group and other.group == self.group
            if (other.initiative != self.initiative) if sharing else set(other.initiative) & set(self.initiative):
                raise Refusal(_("The initiative cards have changed since. Draw again, or add them anew."))

    @classmethod
    def leave(cls, change: Change, combatants: Sequence[Self]) -> None:
        """Grapples end, and so does an attack that has not been answered."""
        ids = [each.character_id for each in combatants]
        held = change.all(Sheet.objects.filter(held_by__in=ids))
        for sheet in (*held, *(each.sheet for each in combatants)):
            sheet.held_by_id = None
        for prompt in change.all(Prompt.objects.filter(models.Q(character__in=ids) | models.Q(about__in=ids))):
            if isinstance(prompt.question, Defend | ThrowAttack):
                prompt.close(change)

    @property
    def zone_name(self) -> str:
        return zones.name_at(self.encounter.zones, self.position)

    def follow_zones(self, before: str, after: str) -> None:
        self.position = zones.follow(self.position, before, after)

    def distance_to(self, other: Self) -> int:
        names = self.encounter.zone_names
        return abs(names.index(self.zone_name) - names.index(other.zone_name)) if names else 0

    def neighbouring_zones(self) -> list[str]:
        names = self.encounter.zone_names
        return [name for index, name in enumerate(names) if abs(index - names.index(self.zone_name)) == 1]

    def used(self) -> tuple[int, int]:
        """The slow and the fast actions of this round."""
        slow, fast = self.spent.get(str(self.encounter.round), (0, 0))
        return slow, fast

    def set_used(self, slow: int, fast: int) -> None:
        now = self.encounter.round
        recent = {key: used for key, used in self.spent.items() if int(key) >= now - 1}
        self.spent = recent | {str(now): [slow, fast]}

    def use(self, *, slow: int = 0, fast: int = 0) -> None:
        self.set_used(self.used()[0] + slow, self.used()[1] + fast)

    def fast_left(self) -> int:
        return combat.fast_left(*self.used(), len(self.initiative))

    def slow_left(self) -> int:
        return combat.slow_left(*self.used(), len(self.initiative))


class Attack(CardRow):
    """What an attack card is building up to. Its dice are the card's rolls, of which the first names the target."""

    CONTROLLER = "sheet__player_id"

    sheet = models.ForeignKey(Sheet, models.RESTRICT)
    terms: list[Term] = typed(list[Term], default=list)
    bought = models.JSONField(default=list, help_text="The effects, in the order that extra successes were spent.")
    pending = models.JSONField(default=list, help_text="Those held back while the defender could still push.")
    zone = models.PositiveIntegerField(null=True, help_text="The position to which a pending Drive back leads.")

    def __str__(self) -> str:
        return str(self.card)

    def paid_for(self, swing: Roll) -> list[str]:
        """The effects that the hit still covers. A pushed defence cancels the latest first."""
        return self.bought[: max(0, swing.successes - swing.needed)]

    def damage(self, swing: Roll) -> int:
        return total(self.terms) + self.paid_for(swing).count(combat.DAMAGE)

    def is_mental(self, swing: Roll) -> bool:
        return combat.FRIGHTEN in self.paid_for(swing)
