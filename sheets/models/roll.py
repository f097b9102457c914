from typing import Any

from django.db import models

from campaigns.actor import Actor
from campaigns.audience import unless_hidden
from campaigns.fields import typed
from campaigns.hooks import Hooks
from campaigns.models import Entry, Row
from campaigns.record import Change
from rules.facts import AnyFact, Fact, Named, Someone
from rules.terms import Term
from rules.words import lazy
from sheets.models.character import Character


class TermsField(models.JSONField):
    """Only the first migrations use this."""


class CardRow(Hooks, Row):
    """Part of a card."""

    UNLOGGED = frozenset({"voided"})

    card = models.ForeignKey(Entry, models.CASCADE, related_name="+")
    voided = models.BooleanField(default=False, help_text="It was removed with its whole card, which still shows it.")

    class Meta:
        abstract = True

    def cards(self) -> list[int | None]:
        return [self.card_id]

    def on_undo(self, change: Change) -> None:
        card = change.tracked.get((Entry, self.card_id))
        self.voided = self.removed and card is not None and card.saved["undone"]


class Amended(Fact, tag="amended"):
    """All that players are told of a change to an NPC's roll."""

    name: AnyFact
    wording = lazy("{name} amended a roll")


class Roll(CardRow):
    """One character's dice on a card. Each game adds a `sheet` and what its dice need."""

    CONTROLLER = "sheet__player_id"

    who = models.CharField(max_length=60, help_text="The character's name at the time.")
    who_hidden = models.BooleanField(default=False, help_text="Players could not see who it was.")
    note = models.CharField(lazy("what is being tried"), max_length=200, blank=True)
    terms: list[Term] = typed(list[Term], default=list)
    faces = models.JSONField(default=list)
    real = models.BooleanField(default=False)
    remarks: list[AnyFact] = typed(list[AnyFact], default=list)

    purpose = models.CharField(max_length=10, blank=True, help_text="What the roll is for.")
    is_reply = models.BooleanField(default=False, help_text="It answers the other side's roll.")

    veiled = models.BooleanField(default=False, help_text="An NPC's: players see the result, but no dice or terms.")
    hidden_goal = models.BooleanField(default=False, help_text="Players are not told what it had to reach.")
    goal_by_gm = models.BooleanField(default=False, help_text="The GM set what it had to reach.")

    covered = models.BooleanField(default=False, help_text="Not shown until the other side has answered.")
    closed = models.BooleanField(
        default=False, help_text="The result has been used, so it is past pushing or amending."
    )

    sheet: Any
    sheet_id: int | None

    class Meta:
        abstract = True

    @property
    def named(self) -> AnyFact:
        return Named(self.sheet_id, self.who, self.who_hidden) if self.who else Someone()

    def set_roller(self, sheet: Character) -> None:
        self.sheet = sheet
        self.who = sheet.short_name
        self.who_hidden = sheet.hidden
        self.veiled = sheet.npc

    def become_latest(self, change: Change) -> None:
        """The card of the roll before loses its offers, so it is sent again."""
        change.touched.add(self.sheet.latest_card_id)
        self.sheet.latest_roll = self.pk
        self.sheet.latest_card_id = self.card_id

    def shows_dice_to(self, viewer: Actor) -> bool:
        return viewer.is_gm or not self.veiled

    def shows_goal_to(self, viewer: Actor) -> bool:
        return viewer.sees(unless_hidden(self.hidden_goal))

    def goal_is_open_to(self, viewer: Actor) -> bool:
        """What the GM set, only the GM changes."""
        return viewer.is_gm or not (self.hidden_goal or self.goal_by_gm)

    def is_played_by(self, viewer: Actor) -> bool:
        if self.removed:
            return False
        return not self.sheet.removed and self.sheet.is_played_by(viewer) if self.sheet else viewer.is_gm

    @property
    def finds_clues(self) -> bool:
        """Whether it is a player character's success that the GM may answer with a clue."""
        return False

    @property
    def clue_skill(self) -> str:
        """Its skill, as a clue names it."""
        return ""

    def is_of_the_moment(self, scene_began: int) -> bool:
        """Whether a clue can still come of it. `scene_began` is a revision."""
        return self.card.revision > scene_began

    def can_buy_clue(self, given: int) -> bool:
        """`given` is how many it has earned already."""
        return not given

    def pay_for_clue(self, given: int) -> None:
        """Spend what one more clue costs."""

    def remark(self, fact: AnyFact) -> None:
        """Add a line to the card."""
        self.remarks = [*self.remarks, fact]

    def tell_amendment(self, change: Change, fact: AnyFact) -> None:
        self.tell(change, Amended(change.actor.named) if self.veiled else fact)

    def tell(self, change: Change, fact: AnyFact) -> None:
        """Log what this action did, and say so on the card too."""
        change.log(fact)
        self.remark(fact)
