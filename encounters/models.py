"""What every game's fights have in common."""

from collections.abc import Sequence
from typing import Annotated, Any, ClassVar, Literal, Self

from django.apps import apps
from django.db import models
from pydantic import Field

from campaigns.audience import GM_ONLY, Audience
from campaigns.edits import take_out
from campaigns.fields import line
from campaigns.hooks import Hooks
from campaigns.models import Limit, Row
from campaigns.record import Change
from rules import zones
from rules.dice import Dice
from rules.facts import AnyFact, Named
from rules.refusal import Refusal
from rules.turns import Slot, Turn
from rules.words import _, lazy
from sheets.models import Character

FIGHT = "fight"
MOST_COMBATANTS = 60
MOST_PREPARED = 200
MOST_TURNS_KEPT = 5000

Count = Annotated[int, Field(ge=1, le=10**6)]  # A round, a combatant's number or a place in the order.
Turns = Annotated[list[tuple[Count, Count, Literal[0, 1]]], Field(max_length=MOST_TURNS_KEPT)]


class Encounter(Hooks, Row):
    class Stage(models.TextChoices):
        PREPARED = "prepared"
        RUNNING = "running"
        OVER = "over"

    EDITABLE = frozenset({"name", "zones"})
    SHAPES = {"taken": Turns, "passed": Turns}

    name = models.CharField(lazy("name"), max_length=80, help_text=lazy("Players see it once the fight starts."))
    zones = line(lazy("zones"), 300, lazy("Their names in order, with commas between. Neighbours are one zone apart."))
    stage = models.CharField(max_length=10, choices=Stage, default=Stage.PREPARED)
    taken = models.JSONField(lazy("turns taken"), default=list, blank=True)
    passed = models.JSONField(default=list, blank=True, help_text="Hidden combatants' turns that wait for the GM.")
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

    def combatants(self, change: Change) -> list[Combatant]:
        models = [model for model in apps.get_models() if issubclass(model, Combatant)]
        return [each for model in models for each in change.belonging(model, "encounter_id", self.pk)]

    def on_removal(self, change: Change) -> None:
        if self.is_running:
            raise Refusal(_("End the fight first."))
        for combatant in self.combatants(change) if self.stage == self.Stage.PREPARED else []:
            combatant.removed = True
            combatant.discard_copy(change)

    def on_edit(self, change: Change, field: str, before: Any) -> None:
        for combatant in self.combatants(change) if field == "zones" else []:
            combatant.follow_zones(before, self.zones)
        if self.is_running and field == "zones":
            change.topics.add(change.campaign.topic)  # An attack's card offers to drive its target to another.

    @property
    def is_running(self) -> bool:
        return self.stage == self.Stage.RUNNING

    @property
    def turns(self) -> list[Turn]:
        return [Turn(*turn) for turn in self.taken]

    @turns.setter
    def turns(self, turns: Sequence[Turn]) -> None:
        self.taken = [list(turn) for turn in turns]

    @property
    def waiting_turns(self) -> list[Turn]:
        return [Turn(*turn) for turn in self.passed]

    @waiting_turns.setter
    def waiting_turns(self, turns: Sequence[Turn]) -> None:
        self.passed = [list(turn) for turn in turns]

    @property
    def round(self) -> int:
        return self.taken[-1][0] if self.taken else 0

    @property
    def zone_names(self) -> list[str]:
        return zones.names(self.zones)

    def on_undo(self, change: Change) -> None:
        change.topics.add(change.campaign.topic)

    def limit(self) -> Limit | None:
        message = _("Up to {most} fights can be prepared at once. Remove one first.")
        return Limit(MOST_PREPARED, message, (Encounter,), (("stage", self.Stage.PREPARED),))


class Combatant(Hooks, Row):
    """A character's place in an encounter. Harm stays on the sheet, so there is nothing to keep in step."""

    CONTROLLER = "character__player_id"
    UNLOGGED = frozenset({"original_id", "original"})  # The original may be removed while its copies fight on.
    SHAPES: ClassVar[dict[str, Any]] = {"initiative": Annotated[list[Count], Field(max_length=2)]}
    SHEET: ClassVar[Any]

    encounter = models.ForeignKey(Encounter, models.RESTRICT, related_name="%(app_label)s")
    character = models.ForeignKey(Character, models.RESTRICT, related_name="%(app_label)s")
    number = models.PositiveIntegerField(help_text="Never used again in this encounter, even after a removal.")
    initiative = models.JSONField(default=list, help_text="One number per turn in a round. The lowest goes first.")
    group = models.PositiveIntegerField(default=0, help_text="Like NPCs with the same group share an initiative.")
    is_copy = models.BooleanField(default=False, help_text="Its sheet was made for this fight.")
    original = models.ForeignKey(Character, models.RESTRICT, null=True, related_name="+", help_text="Of a copy.")
    lurks = models.BooleanField(default=False, help_text="Stays hidden when the fight starts.")
    out = models.BooleanField(lazy("out of the fight"), default=False)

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
        return self.character.audience("name") if self.encounter.is_running else GM_ONLY

    @property
    def title(self) -> Named:
        return self.character.title

    def discard_copy(self, change: Change) -> None:
        """Remove the sheet that was made for a fight that will not be fought, unless another has taken it on."""
        elsewhere = type(self).objects.filter(character_id=self.character_id, removed=False).exclude(pk=self.pk)
        if self.is_copy and not elsewhere.exists():
            take_out(change, change.track_all(self.SHEET, [self.character_id])[0])

    @property
    def zone_name(self) -> str:
        return ""

    def follow_zones(self, before: str, after: str) -> None:
        """Stay in place, now that the zones have been edited."""

    @property
    def slots(self) -> dict[Slot, int]:
        return {(self.number, nth): place for nth, place in enumerate(self.initiative)}

    @property
    def is_defeated(self) -> bool:
        return self.out or self.sheet.is_down

    def on_undo(self, change: Change) -> None:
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
    def begin_round(cls, change: Change, combatants: Sequence[Self]) -> list[AnyFact]:
        """Run whatever counts down by rounds, and return the news."""
        return []

    @classmethod
    def leave(cls, change: Change, combatants: Sequence[Self]) -> None:
        """Let go of whatever lasts only as long as the fight."""

    def limit(self) -> Limit | None:
        message = _("A fight holds up to {most}.")
        where = (("encounter", self.encounter_id), ("character__removed", False))
        return Limit(MOST_COMBATANTS, message, (type(self),), where)
