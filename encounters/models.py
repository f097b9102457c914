"""What every game's fights have in common."""

from collections.abc import Sequence
from typing import Annotated, Any, ClassVar, Literal, Self

from django.db import models
from pydantic import Field

from campaigns.audience import GM_ONLY, TABLE, Audience
from campaigns.fields import line
from campaigns.models import Limit, Row
from campaigns.record import Change
from rules.dice import Dice
from rules.refusal import Refusal
from rules.turns import Slot, Turn
from rules.words import _
from sheets.models import Character

FIGHT = "fight"
MOST_COMBATANTS = 60
MOST_PREPARED = 200
MOST_TURNS_KEPT = 5000

Count = Annotated[int, Field(ge=1, le=10**6)]  # A round, a combatant's number or a place in the order.


class Encounter(Row):
    class Stage(models.TextChoices):
        PREPARED = "prepared"
        RUNNING = "running"
        OVER = "over"

    EDITABLE = frozenset({"name", "zones"})
    SHAPES = {"taken": Annotated[list[tuple[Count, Count, Literal[0, 1]]], Field(max_length=MOST_TURNS_KEPT)]}

    name = models.CharField(_("name"), max_length=80, help_text=_("Players see it once the fight starts."))
    zones = line(_("zones"), 300, _("Their names in order, with commas between. Neighbours are one zone apart."))
    stage = models.CharField(max_length=10, choices=Stage, default=Stage.PREPARED)
    taken = models.JSONField(_("turns taken"), default=list, blank=True)
    done = models.CharField(max_length=30, blank=True, help_text="The turn that its player has said is over.")
    rounds = models.PositiveIntegerField(default=0, help_text="The highest round reached, whose countdowns have run.")

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["campaign"], condition=models.Q(removed=False, stage="running"), name="one_fight"
            )
        ]

    def __str__(self) -> str:
        return self.name

    @property
    def topic(self) -> str:
        return FIGHT

    def audience(self, field: str = "") -> Audience:
        return GM_ONLY

    def before_removal(self) -> None:
        if self.is_running:
            raise Refusal(_("End the fight first."))

    @property
    def is_running(self) -> bool:
        return self.stage == self.Stage.RUNNING

    @property
    def turns(self) -> list[Turn]:
        return [Turn(*turn) for turn in self.taken]

    @property
    def round(self) -> int:
        return self.taken[-1][0] if self.taken else 0

    @property
    def zone_names(self) -> list[str]:
        return list(dict.fromkeys(name.strip() for name in self.zones.split(",") if name.strip()))

    def after_undo(self, change: Change) -> None:
        change.topics.add(change.campaign.topic)

    def limit(self) -> Limit | None:
        message = _("Up to {most} fights can be prepared at once. Remove one first.")
        return Limit(MOST_PREPARED, message, (Encounter,), (("stage", self.Stage.PREPARED),))


class Combatant(Row):
    """A character's place in an encounter. Harm stays on the sheet, so there is nothing to keep in step."""

    CONTROLLER = "character__player_id"
    SHAPES: ClassVar[dict[str, Any]] = {"initiative": Annotated[list[Count], Field(max_length=2)]}
    SHEET: ClassVar[Any]

    encounter = models.ForeignKey(Encounter, models.RESTRICT, related_name="%(app_label)s")
    character = models.ForeignKey(Character, models.RESTRICT, related_name="%(app_label)s")
    number = models.PositiveIntegerField(help_text="Never used again in this encounter, even after a removal.")
    initiative = models.JSONField(default=list, help_text="One number per turn in a round. The lowest goes first.")
    group = models.PositiveIntegerField(default=0, help_text="Like NPCs with the same group share an initiative.")
    is_copy = models.BooleanField(default=False, help_text="Its sheet was made for this fight.")
    lurks = models.BooleanField(default=False, help_text="Stays hidden when the fight starts.")
    out = models.BooleanField(_("out of the fight"), default=False)

    sheet: Any  # The character as its game's sheet: set by whoever loads the fight.

    class Meta:
        abstract = True
        constraints = [
            models.UniqueConstraint(
                fields=["encounter", "character"],
                condition=models.Q(removed=False),
                name="%(app_label)s_one_place_each",
            )
        ]

    def __str__(self) -> str:
        return self.character.name

    @property
    def topic(self) -> str:
        return FIGHT

    def audience(self, field: str = "") -> Audience:
        return TABLE if self.encounter.is_running and not self.character.hidden else GM_ONLY

    @property
    def slots(self) -> dict[Slot, int]:
        return {(self.number, nth): place for nth, place in enumerate(self.initiative)}

    @property
    def is_defeated(self) -> bool:
        return self.out or self.sheet.is_down

    def after_undo(self, change: Change) -> None:
        if not (self.removed or self.initiative) and self.encounter.is_running:
            raise Refusal(_("The fight has started since. Add them anew."))
        change.topics.add(change.campaign.topic)

    def check_imported(self, clock: int) -> None:
        if self.encounter.is_running and not self.initiative:
            raise Refusal(_("Someone in the running fight has no initiative."))

    def take_place(self, others: Sequence[Self], dice: Dice) -> None:
        """Get an initiative, as the fight starts or on joining it."""
        raise NotImplementedError

    @classmethod
    def begin_round(cls, change: Change, combatants: Sequence[Self]) -> list[str]:
        """Run whatever counts down by rounds, and return the news."""
        return []

    @classmethod
    def leave(cls, change: Change, combatants: Sequence[Self]) -> None:
        """Let go of whatever lasts only as long as the fight."""

    def limit(self) -> Limit | None:
        message = _("A fight holds up to {most}.")
        where = (("encounter", self.encounter_id), ("character__removed", False))
        return Limit(MOST_COMBATANTS, message, (type(self),), where)
