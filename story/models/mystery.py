"""What the GM prepares beside a mystery's pages, and how far it has been played."""

from typing import Any

from django.db import models

from campaigns.audience import GM_ONLY, Audience
from campaigns.models import JournalPage, Limit, PageKind, RollTable, Row
from campaigns.models.row import EVERYTHING
from encounters.models import Encounter
from rules.refusal import Refusal
from rules.words import _, lazy
from sheets.models import Character

STORY = "story"
MOST_PARTS = 100
MOST_STEPS = 40


class Preparation(Row):
    """Only the GM knows of it."""

    class Meta:
        abstract = True

    @property
    def topic(self) -> str:
        return STORY

    def audience(self, field: str = "") -> Audience:
        return GM_ONLY


class Part(Preparation):
    """A person, a fight or a table that has a part in a mystery or at a place. On a clue, it is who knows it."""

    OWNERS = ("person", "fight", "table")

    page = models.ForeignKey(JournalPage, models.RESTRICT, related_name="+")
    person = models.ForeignKey(Character, models.RESTRICT, null=True, blank=True, related_name="+")
    fight = models.ForeignKey(Encounter, models.RESTRICT, null=True, blank=True, related_name="+")
    table = models.ForeignKey(RollTable, models.RESTRICT, null=True, blank=True, related_name="+")

    def __str__(self) -> str:
        return f"{self.page}: {self.subject}"

    @property
    def subject(self) -> Any:
        return self.person or self.fight or self.table

    def redraws(self, field: str) -> str:
        """A person brings their clues to a scene, and cards offer those."""
        return EVERYTHING if self.person_id else STORY

    def check_imported(self, clock: int) -> None:
        if sum(each is not None for each in (self.person, self.fight, self.table)) != 1:
            raise Refusal(_("A part must be one person, one fight or one table."))
        if self.person and not self.person.npc:
            raise Refusal(_("The people of a mystery must be NPCs."))

    def limit(self) -> Limit | None:
        message = _("A mystery or a place holds up to {most} people, fights and tables.")
        return Limit(MOST_PARTS, message, (Part,), (("page", self.page_id),))


class Step(Preparation):
    """One step of a mystery's countdown, or of its ritual."""

    class Kind(models.TextChoices):
        COUNTDOWN = "countdown", lazy("Countdown")
        CATASTROPHE = "catastrophe", lazy("Catastrophe")
        RITUAL = "ritual", lazy("Ritual")

    fields = ("name",)
    EDITABLE = frozenset(fields)

    mystery = models.ForeignKey(JournalPage, models.RESTRICT, related_name="+")
    kind = models.CharField(max_length=12, choices=Kind)
    name = models.CharField(lazy("what happens"), max_length=200)
    done = models.BooleanField(lazy("done"), default=False)

    def __str__(self) -> str:
        return self.name

    def limit(self) -> Limit | None:
        message = _("A mystery holds up to {most} steps.")
        return Limit(MOST_STEPS, message, (Step,), (("mystery", self.mystery_id),))


class Run(Row):
    """The mystery that is being played, and its scene. Ending the mystery removes the row."""

    mystery = models.ForeignKey(JournalPage, models.RESTRICT, related_name="+")
    scene = models.ForeignKey(JournalPage, models.RESTRICT, null=True, blank=True, related_name="+")
    name = models.CharField(max_length=120, help_text="The mystery's, as the players were told it.")
    started = models.PositiveIntegerField(default=0, editable=False, help_text="The revision of its start.")
    began = models.PositiveIntegerField(default=0, editable=False, help_text="The revision at which the scene did.")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["campaign"], condition=models.Q(removed=False), name="one_run")]

    def __str__(self) -> str:
        return self.name

    @property
    def topic(self) -> str:
        return EVERYTHING

    def audience(self, field: str = "") -> Audience:
        return GM_ONLY

    def check_imported(self, clock: int) -> None:
        if self.mystery.kind != PageKind.MYSTERY or (self.scene and self.scene.kind != PageKind.PLACE):
            raise Refusal(_("Only a mystery can be under way, and only a place can be its scene."))
