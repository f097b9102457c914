from django.db import models

from campaigns.audience import Audience
from campaigns.fields import GameTimeField, number
from campaigns.models import Limit, Row
from rules.facts import AnyFact, Fact, Owned
from rules.knack import wounds
from rules.knack.house import HIGHEST_THRESHOLD, LONGEST_PENALTY, USUAL
from rules.refusal import Refusal
from rules.words import _, lazy
from sheets.models import topic_of

MOST_OPEN_WOUNDS = 100  # On the living of one campaign. The clock plays them all at once.


class WoundOfLevel(Fact, tag="knack.wound"):
    id: int | None
    level: int
    wording = lazy("level {level} wound")


class Wound(Row):
    """Times are minutes on the campaign's clock. Only the GM edits a wound."""

    EDITABLE = frozenset({"level"})
    fields = ("level",)

    sheet = models.ForeignKey("knack.Sheet", models.RESTRICT)
    level = number(lazy("Wound Level"), 0, wounds.HIGHEST_LEVEL)
    taken_at = GameTimeField(lazy("taken"))
    rises_at = GameTimeField(lazy("worsens"))
    try_at = GameTimeField(lazy("next healing test"))
    asks_at = GameTimeField(lazy("next offer of a healing test"))
    healed_at = GameTimeField(lazy("healed"), null=True, blank=True)
    serious_over = number(lazy("Serious threshold when it healed"), 0, HIGHEST_THRESHOLD, default=USUAL.serious_over)
    serious_days = number(lazy("days of penalty when it healed"), 0, LONGEST_PENALTY, default=USUAL.serious_days)

    def __str__(self) -> str:
        return str(WoundOfLevel(self.pk, self.level))

    @property
    def topic(self) -> str:
        return topic_of(self.sheet_id)

    @property
    def title(self) -> AnyFact:
        return Owned(self.sheet.named, WoundOfLevel(self.pk, self.level))

    def audience(self, field: str = "") -> Audience:
        return self.sheet.audience()

    @property
    def state(self) -> wounds.Wound:
        return wounds.Wound(
            self.pk,
            self.level,
            self.rises_at,
            self.try_at,
            self.asks_at,
            self.healed_at,
            self.serious_over,
            self.serious_days,
        )

    @state.setter
    def state(self, wound: wounds.Wound) -> None:
        self.level = wound.level
        self.rises_at = wound.rises_at
        self.try_at = wound.try_at
        self.asks_at = wound.asks_at
        self.healed_at = wound.healed_at
        self.serious_over = wound.serious_over
        self.serious_days = wound.serious_days

    def check_imported(self, clock: int) -> None:
        too_late = max(self.taken_at, self.rises_at, self.healed_at or 0) > clock + wounds.FURTHEST_RISE
        if too_late or max(self.try_at, self.asks_at) > clock + wounds.FURTHEST_TRY:
            raise Refusal(_("A wound’s times lie further ahead of the campaign’s clock than play puts them."))

    def limit(self) -> Limit | None:
        message = _("The living can have up to {most} open wounds between them. Heal or remove someone first.")
        where = (("healed_at", None), ("sheet__dead", False), ("sheet__removed", False))
        return Limit(MOST_OPEN_WOUNDS, message, (Wound,), where)
