from django.db import models

from campaigns.audience import Audience
from campaigns.fields import MomentField, number
from campaigns.models import Limit, Row
from rules.knack import wounds
from rules.refusal import Refusal
from rules.words import _
from sheets.models import topic_of

MOST_OPEN_WOUNDS = 100  # On the living of one campaign. The clock plays them all at once.


class Wound(Row):
    """Times are minutes on the campaign's clock. Only the GM edits a wound."""

    EDITABLE = frozenset({"level"})
    fields = ("level",)

    sheet = models.ForeignKey("knack.Sheet", models.RESTRICT)
    level = number(_("Wound Level"), 0, 200_000)
    taken_at = MomentField(_("taken"))
    rises_at = MomentField(_("worsens"))
    try_at = MomentField(_("next healing test"))
    asks_at = MomentField(_("next offer of a healing test"))
    healed_at = MomentField(_("healed"), null=True, blank=True)

    def __str__(self) -> str:
        return _("level {n} wound", n=self.level)

    @property
    def topic(self) -> str:
        return topic_of(self.sheet_id)

    @property
    def title(self) -> str:
        return _("{owner}’s {thing}", owner=self.sheet.short_name, thing=self)

    def audience(self, field: str = "") -> Audience:
        return self.sheet.audience()

    @property
    def state(self) -> wounds.Wound:
        return wounds.Wound(self.pk, self.level, self.rises_at, self.try_at, self.asks_at, self.healed_at)

    @state.setter
    def state(self, wound: wounds.Wound) -> None:
        _key, self.level, self.rises_at, self.try_at, self.asks_at, self.healed_at = wound

    def check_imported(self, clock: int) -> None:
        times = (self.taken_at, self.rises_at, self.try_at, self.asks_at, self.healed_at or 0)
        if max(times) > clock + wounds.FURTHEST_AHEAD:
            raise Refusal(_("A wound’s times lie further ahead of the campaign’s clock than play puts them."))

    def limit(self) -> Limit | None:
        message = _("The living can have up to {most} open wounds between them. Heal or remove someone first.")
        where = (("healed_at", None), ("sheet__dead", False), ("sheet__removed", False))
        return Limit(MOST_OPEN_WOUNDS, message, (Wound,), where)
