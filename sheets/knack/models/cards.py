from django.db import models

from campaigns.models import Entry, Row
from campaigns.record import Change
from campaigns.undo import blocked_by, history_of
from rules.knack import harm, throws
from rules.terms import Term, total
from rules.words import _
from sheets import models as sheets
from sheets.knack.models.sheet import Sheet
from sheets.knack.models.wound import Wound


class Roll(sheets.Roll):
    """`faces` is one chain per die. A roll with a role has had its consequence, and is no longer amended."""

    sheet = models.ForeignKey(Sheet, models.RESTRICT)
    task = models.CharField(max_length=80)
    resistance = models.IntegerField(null=True)
    weapon = models.JSONField(null=True)
    cement_at = models.IntegerField(null=True, help_text="The rating at which the task can still become a skill.")

    def __str__(self) -> str:
        return f"{self.who} · {self.task}"

    @property
    def modifier(self) -> int:
        return total(self.terms)

    @property
    def total(self) -> int:
        return throws.pips(self.faces) + self.modifier

    @property
    def passed(self) -> bool | None:
        return None if self.resistance is None else harm.passes(self.total, self.resistance)

    def weapon_term(self) -> Term | None:
        """For a card that everyone reads, so an NPC's weapon goes unnamed."""
        return Term(_("Weapon") if self.veiled else self.weapon[0], self.weapon[1]) if self.weapon else None


class Advance(Row):
    """The clock on its way to `until`. It has paused for as long as its card has prompts."""

    card = models.ForeignKey(Entry, models.CASCADE, related_name="+")
    until = models.PositiveIntegerField()
    day_ends = models.PositiveIntegerField(help_text="The end of the stretch that is being played.")
    throw_all = models.BooleanField(default=False)
    waiting = models.JSONField(default=list, help_text="The sheets whose players have answered Wait.")
    report = models.JSONField(default=list)

    def __str__(self) -> str:
        return self.card.text

    def cards(self) -> list[int | None]:
        return [self.card_id]

    def after_undo(self, change: Change) -> None:
        """The clock cannot go back to before something that has happened since."""
        now = max(change.campaign.clock, 0 if self.removed else self.day_ends)
        for field in ("taken_at", "healed_at"):
            if wound := Wound.objects.of(change.actor).filter(**{f"{field}__gt": now}).first():
                logged = "removed" if field == "taken_at" else field
                raise blocked_by(change.actor, history_of("knack.wound", wound.pk, logged).first())
