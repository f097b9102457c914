from enum import StrEnum
from fractions import Fraction

from django.db import models

from campaigns.fields import typed
from campaigns.record import Change
from rules.clock import day_of
from rules.facts import AnyFact, Fact
from rules.terms import total
from rules.vaesen import care, conditions, extras, pool, throws
from rules.vaesen.conditions import Kind
from rules.vaesen.skills import RECOVERY, TESTS, Test
from rules.words import _, lazy
from sheets import models as sheets
from sheets.vaesen.models.injury import Injury
from sheets.vaesen.models.sheet import Sheet


class Purpose(StrEnum):
    PLAIN = ""
    CARE = "care"
    ENDURE = "endure"
    FEAR = "fear"
    RECOVERY = "recovery"
    FLEE = "flee"
    OPPOSED = "opposed"  # A tie goes to whoever replies.
    MUTUAL = "mutual"  # Each tries to sway the other.
    ESCAPE = "escape"  # Starts an opposed test to break a grapple.
    ATTACK = "attack"  # Its reply is a dodge or a parry.
    ARMOUR = "armour"


OPPOSED = (Purpose.OPPOSED, Purpose.MUTUAL, Purpose.ESCAPE)


class Excelled(Fact, tag="vaesen.excelled"):
    who: AnyFact
    wording = lazy("{who} does better: the GM tells how")


class BoughtClue(Fact, tag="vaesen.bought_clue"):
    wording = lazy("An extra success went to a further clue")


class Roll(sheets.Roll):
    sheet = models.ForeignKey(Sheet, models.RESTRICT, null=True, help_text="None for an improvised opponent.")
    target = models.ForeignKey(Sheet, models.RESTRICT, null=True, related_name="+", help_text="Of an attack.")
    test_key = models.CharField(max_length=20)
    switches = models.JSONField(default=list, help_text="What was switched on for it.")
    needed = models.PositiveIntegerField(default=1, help_text="In an opposed test, one more than the other side has.")
    day = models.PositiveIntegerField(default=1, help_text="The game day, with which its offers end.")
    blind = models.BooleanField(default=False, help_text="Rolled by the GM without the player's knowing.")
    barred = models.BooleanField(default=False, help_text="Rolled while too Broken to succeed.")
    despite_broken = models.BooleanField(default=False, help_text="It counts, although the roller is Broken.")

    pushed = models.BooleanField(default=False)
    gifts = models.IntegerField(default=0, help_text="Successes that friends have given, less any given away.")
    spent = models.PositiveIntegerField(default=0)
    used = models.BooleanField(default=False, help_text="Its one use, such as first aid or getting away, is made.")
    stipulation = models.CharField(max_length=200, blank=True)

    def __str__(self) -> str:
        return f"{self.named} · {self.test}"

    @property
    def test(self) -> Test:
        return TESTS[self.test_key]

    @property
    def throw(self) -> throws.Throw:
        return throws.Throw(tuple(self.faces), self.pushed)

    @throw.setter
    def throw(self, throw: throws.Throw) -> None:
        self.faces = list(throw.faces)
        self.pushed = throw.pushed

    @property
    def successes(self) -> int:
        return 0 if self.barred else self.faces.count(throws.SUCCESS) + self.gifts

    @property
    def short_by(self) -> int:
        wins_ties = self.purpose == Purpose.OPPOSED and self.is_reply
        return max(0, self.needed - self.successes - wins_ties)

    @property
    def has_difficulty(self) -> bool:
        return self.purpose not in (*OPPOSED, Purpose.ATTACK, Purpose.ARMOUR)

    @property
    def is_defence(self) -> bool:
        return self.purpose == Purpose.ATTACK and self.is_reply

    @property
    def passed(self) -> bool:
        return not self.short_by

    @property
    def extras(self) -> int:
        """Those still to spend. A secret difficulty holds them back, as their number would give it away."""
        return 0 if self.hidden_goal or self.covered else max(0, self.successes - self.needed - self.spent)

    @property
    def is_from_today(self) -> bool:
        return self.day == day_of(self.campaign.clock)

    @property
    def is_current(self) -> bool:
        """Whether it is still the moment of this roll: the same day, and no roll of theirs since."""
        return self.is_from_today and self.sheet is not None and self.sheet.latest_roll == self.pk

    @property
    def heals(self) -> Kind | None:
        return care.HEALS.get(self.test_key) if self.passed and not self.hidden_goal else None

    @property
    def finds_clues(self) -> bool:
        is_inquiry = self.test_key in extras.INQUIRIES and self.purpose in (Purpose.PLAIN, Purpose.OPPOSED)
        return is_inquiry and self.passed and not (self.veiled or self.covered)

    def is_of_the_moment(self, scene_began: int) -> bool:
        return self.is_current

    @property
    def clue_skill(self) -> str:
        return self.test_key

    @property
    def clues_paid_for(self) -> int:
        """The success itself earns one. A player who has chosen to do even better has paid for another."""
        return 1 + sum(isinstance(remark, Excelled | BoughtClue) for remark in self.remarks)

    def can_buy_clue(self, given: int) -> bool:
        return given < self.clues_paid_for or self.extras > 0

    def pay_for_clue(self, given: int) -> None:
        if given >= self.clues_paid_for:
            self.spent += 1
            self.closed = True
            self.remark(BoughtClue())

    @property
    def care_left(self) -> int:
        return care.PER_SUCCESS * (self.successes - self.needed + 1) - self.spent if self.heals else 0

    def can_tend(self, patient: Sheet) -> bool:
        """The Broken cannot heal themselves."""
        return not (patient.pk == self.sheet_id and patient.is_broken)

    def lingering(self) -> list[Injury]:
        """The injuries that this recovery roll settles."""
        kind = next(kind for kind, test in RECOVERY.items() if test is self.test)
        return self.sheet.lingering(kind) if self.sheet else []

    def why_no_push(self) -> str:
        if self.pushed:
            return _("This roll has already been pushed.")
        if self.closed:
            return _("Too late to push: the result has been used.")
        if self.sheet is None or self.sheet.npc or self.blind or self.covered or self.barred or not self.push_prices():
            return _("This roll cannot be pushed.")
        if self.purpose == Purpose.FEAR and self.passed:
            return _("This roll cannot be pushed.")
        if self.sheet.latest_roll != self.pk:
            return _("Too late to push: {who} has rolled again since.", who=self.named)
        return "" if self.is_from_today else _("Too late to push: that day is over.")

    def push_prices(self) -> list[str]:
        if not (self.sheet and self.test.kind and self.throw.misses):
            return []
        return conditions.next_marks(self.sheet.marks, self.test.kind)

    def advantage_dice(self) -> int:
        """What Advantage would add to a push. The floor may already have used some of it."""
        return max(1, total(self.terms) + pool.ADVANTAGE_DICE) - len(self.faces)

    @property
    def any_six_helps(self) -> bool:
        return self.passed or self.hidden_goal or self.is_defence

    def push_chance(self, advantage: bool = False) -> Fraction:
        short_by = 0 if self.any_six_helps else self.short_by
        return throws.push_chance(self.throw, short_by, self.advantage_dice() if advantage else 0)

    def on_undo(self, change: Change) -> None:
        """Voiding a stray roll brings back the offers of the one before."""
        super().on_undo(change)
        own = Roll.objects.filter(sheet_id=self.sheet_id or 0, removed=False, blind=False)
        latest = own.exclude(purpose=Purpose.ARMOUR).order_by("pk").last()
        if latest and latest.sheet:
            latest.sheet = change.track(latest.sheet)
            latest.become_latest(change)


class Harm(sheets.CardRow):
    """What a card did to someone. A player character can swap the Conditions that were marked for them."""

    CONTROLLER = "sheet__player_id"

    sheet = models.ForeignKey(Sheet, models.RESTRICT)
    kind = models.CharField(max_length=10)
    marks = models.JSONField(default=list)
    outcome: AnyFact = typed(AnyFact)

    def __str__(self) -> str:
        return str(self.outcome)

    def swaps(self) -> list[tuple[str, str]]:
        all_three = conditions.CONDITIONS[Kind(self.kind)] if self.card_id == self.sheet.harm_card_id else ()
        held = [key for key in self.marks if key in all_three and key in self.sheet.marks]
        return [(old, new) for old in held for new in all_three if new not in self.sheet.marks]


class Tally(sheets.CardRow):
    """One character's answers to the XP questions."""

    CONTROLLER = "sheet__player_id"

    sheet = models.ForeignKey(Sheet, models.RESTRICT)
    yeses: list[AnyFact] | None = typed(list[AnyFact] | None, null=True)  # The questions. None until they answer.
    settled = models.BooleanField(default=False, help_text="The GM has ended the mystery.")

    class Meta:
        verbose_name_plural = "tallies"

    def __str__(self) -> str:
        return str(self.sheet)
