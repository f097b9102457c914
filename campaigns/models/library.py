"""What the library holds in any game."""

from typing import Any

from django.db import models

from campaigns.audience import Audience, unless_hidden
from campaigns.fields import line, number, prose
from campaigns.models.row import Limit, Row
from rules import notation
from rules.facts import AnyFact, Named
from rules.words import _, lazy

LIBRARY = "library"
MOST_TABLES = 200
MOST_RESULTS = 1000


def kept_from_players() -> models.BooleanField[bool, bool]:
    return models.BooleanField(lazy("kept from players"), default=False)


class RollTable(Row):
    in_pack = True

    name = models.CharField(lazy("name"), max_length=80)
    dice = line(lazy("dice"), 40, lazy("Such as d6, 2d6+1, d66 or d100. With none, results go by their weights."))
    hidden = kept_from_players()

    def __str__(self) -> str:
        return self.name

    @property
    def topic(self) -> str:
        return LIBRARY

    def audience(self, field: str = "") -> Audience:
        return unless_hidden(self.hidden)

    def changes_links(self, field: str) -> bool:
        return field in ("name", "removed", "hidden")

    def after_read(self) -> None:
        if self.dice:
            notation.parse(self.dice)

    def after_edit(self, field: str, before: Any) -> None:
        self.after_read()

    def check_imported(self, clock: int) -> None:
        self.after_read()

    def rivals(self) -> list[models.QuerySet[Any]]:
        return [RollTable.objects.all()]

    def limit(self) -> Limit | None:
        return Limit(MOST_TABLES, _("The library holds up to {most} tables."), (RollTable,))


class TableResult(Row):
    """A table with dice goes by `low` and `high`, and one without by `weight`."""

    in_pack = True

    table = models.ForeignKey(RollTable, models.RESTRICT)
    text = prose(lazy("result"), 2000)
    low = number(lazy("from"), -9999, 9999)
    high = number(lazy("to"), -9999, 9999)
    weight = number(lazy("weight"), 0, 1000, 1)

    def __str__(self) -> str:
        return self.text[:40]

    @property
    def title(self) -> AnyFact:
        return Named(self.pk, self.text[:40])

    @property
    def topic(self) -> str:
        return LIBRARY

    def audience(self, field: str = "") -> Audience:
        return self.table.audience()

    def limit(self) -> Limit | None:
        return Limit(
            MOST_RESULTS, _("A table holds up to {most} results."), (TableResult,), (("table", self.table_id),)
        )
