from enum import StrEnum
from fractions import Fraction

from django.db import models

from campaigns.models import Entry, Row
from campaigns.record import Change
from rules.clock import day_of
from rules.vaesen import care, conditions, extras, pool, throws
from rules.vaesen.conditions import Kind
from rules.vaesen.skills import TESTS, Test
from rules.words import _
from sheets import models as sheets
from sheets.vaesen.models.sheet import Sheet


class Role(StrEnum):
    """What a roll is for."""

    PLAIN = ""
    CARE = "care"
    FIRST_AID = "first_aid"  # A plain roll, once it has been used for that.
    ENDURE = "endure"
    FEAR = "fear"
    RECOVERY = "recovery"
    STARTS = "starts"  # An opposed test, in which a tie goes to whoever resists.
    RESISTS = "resists"
    MUTUAL = "mutual"  # Either side of a mutual Manipulation.
    ESCAPES = "escapes"  # Starts an opposed test to break a grapple.
    FLEES = "flees"
    FLED = "fled"  # A roll to flee, once it has been used for that.
    ATTACK = "attack"
    DEFENCE = "defence"
    ARMOUR = "armour"


OPPOSED = (Role.STARTS, Role.RESISTS, Role.MUTUAL, Role.ESCAPES)
FIGHTING = (Role.ATTACK, Role.DEFENCE, Role.ARMOUR)


class Roll(sheets.Roll):
    sheet = models.ForeignKey(Sheet, models.RESTRICT, null=True, help_text="None for an improvised opponent.")
    test_key = models.CharField(max_length=20)
    needed = models.PositiveIntegerField(default=1, help_text="In an opposed test, one more than the other side has.")
    pushed = models.BooleanField(default=False)
    barred = models.BooleanField(default=False, help_text="Rolled while too Broken to succeed.")
    blind = models.BooleanField(default=False, help_text="Rolled by the GM without the player's knowing.")
    covered = models.BooleanField(default=False, help_text="Not shown until the other side has answered.")
    gifts = models.IntegerField(default=0, help_text="Successes that friends have given, less any given away.")
    day = models.PositiveIntegerField(default=1, help_text="The game day, after which it heals nobody.")
    spent = models.PositiveIntegerField(default=0)
    closed = models.BooleanField(
        default=False, help_text="The result has been used, so it is past pushing or amending."
    )
    stipulation = models.CharField(max_length=200, blank=True)

    def __str__(self) -> str:
        return f"{self.who} · {self.test.label}"

    @property
    def test(self) -> Test:
        return TESTS[self.test_key]

    @property
    def throw(self) -> throws.Throw:
        return throws.Throw(tuple(self.faces), self.pushed)

    @throw.setter
    def throw(self, throw: throws.Throw) -> None:
        self.faces, self.pushed = list(throw.faces), throw.pushed

    @property
    def successes(self) -> int:
        return 0 if self.barred else self.faces.count(throws.SUCCESS) + self.gifts

    @property
    def short_by(self) -> int:
        return max(0, self.needed - self.successes - (self.role == Role.RESISTS))

    @property
    def has_difficulty(self) -> bool:
        return self.role not in (*OPPOSED, *FIGHTING)

    @property
    def passed(self) -> bool:
        return not self.short_by

    @property
    def extras(self) -> int:
        """Those still to spend. A secret difficulty holds them back, as their number would give it away."""
        return 0 if self.hidden_goal or self.covered else max(0, self.successes - self.needed - self.spent)

    @property
    def option(self) -> str | None:
        """What an extra success buys here."""
        option = extras.OPTIONS.get(self.test_key) if self.sheet_id and not self.blind else None
        return option if self.role in (Role.PLAIN, Role.ENDURE, Role.FLEES, Role.FLED, *OPPOSED) else None

    @property
    def heals(self) -> Kind | None:
        usable = self.passed and not self.hidden_goal and self.day == day_of(self.campaign.clock)
        return care.HEALS.get(self.test_key) if usable else None

    @property
    def can_give_all(self) -> bool:
        """Agility alone can pass on even the successes that it needed."""
        untouched = self.successes and not (self.extras or self.spent or self.hidden_goal or self.blind)
        return bool(untouched) and self.test_key == "agility" and self.role in (Role.PLAIN, Role.FLEES)

    @property
    def care_left(self) -> int:
        return care.PER_SUCCESS * (self.successes - self.needed + 1) - self.spent if self.heals else 0

    def why_no_push(self) -> str:
        if self.pushed:
            return _("This roll has already been pushed.")
        if self.closed:
            return _("Too late to push: the result has been used.")
        if self.sheet is None or self.sheet.npc or self.blind or self.covered or self.barred or not self.push_prices():
            return _("This roll cannot be pushed.")
        if self.role == Role.FEAR and self.passed:
            return _("This roll cannot be pushed.")
        if self.sheet.latest_roll != self.pk:
            return _("Too late to push: {who} has rolled again since.", who=self.who)
        return ""

    def push_prices(self) -> list[str]:
        if not (self.sheet and self.test.kind and self.throw.misses):
            return []
        return conditions.next_marks(self.sheet.marks, self.test.kind)

    def advantage_dice(self) -> int:
        """What Advantage would add to a push. The floor may already have used some of it."""
        return max(1, sum(term.value for term in self.terms) + pool.ADVANTAGE_DICE) - len(self.faces)

    @property
    def any_six_helps(self) -> bool:
        return self.passed or self.hidden_goal or self.role == Role.DEFENCE

    def push_chance(self, advantage: bool = False) -> Fraction:
        short_by = 0 if self.any_six_helps else self.short_by
        return throws.push_chance(self.throw, short_by, self.advantage_dice() if advantage else 0)

    def become_latest(self, change: Change) -> None:
        assert self.sheet
        change.touched.add(self.sheet.latest_card_id)
        self.sheet.latest_roll, self.sheet.latest_card_id = self.pk, self.card_id

    def after_undo(self, change: Change) -> None:
        """Voiding a stray roll brings back the offer to push the one before."""
        own = Roll.objects.filter(sheet_id=self.sheet_id or 0, removed=False, blind=False).exclude(test_key="armour")
        if (latest := own.order_by("pk").last()) and latest.sheet:
            latest.sheet = change.track(latest.sheet)
            latest.become_latest(change)


class Harm(Row):
    """What a card did to someone. A player character can swap the Conditions that were marked for them."""

    CONTROLLER = "sheet__player_id"

    card = models.ForeignKey(Entry, models.CASCADE, related_name="+")
    sheet = models.ForeignKey(Sheet, models.RESTRICT)
    kind = models.CharField(max_length=10)
    marks = models.JSONField(default=list)
    text = models.CharField(max_length=300)

    def __str__(self) -> str:
        return self.text

    def cards(self) -> list[int | None]:
        return [self.card_id]

    def swaps(self) -> list[tuple[str, str]]:
        all_three = conditions.CONDITIONS[Kind(self.kind)] if self.card_id == self.sheet.harm_card_id else ()
        held = [key for key in self.marks if key in all_three and key in self.sheet.marks]
        return [(old, new) for old in held for new in all_three if new not in self.sheet.marks]
