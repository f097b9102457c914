from typing import Any

from django.db import models

from campaigns.audience import GM_ONLY, Audience
from campaigns.fields import number
from campaigns.models import Limit, Row
from campaigns.models.library import LIBRARY
from rules.words import _, lazy

MOST_RESISTANCE = 1000
MOST_SAVED = 200


class Resistance(Row):
    """A resistance that the GM has named, to ask for it again. Players see only the tests that it is used in."""

    in_pack = True

    name = models.CharField(lazy("name"), max_length=80)
    value = number(lazy("resistance"), -MOST_RESISTANCE, MOST_RESISTANCE)

    def __str__(self) -> str:
        return self.name

    @property
    def topic(self) -> str:
        return LIBRARY

    def audience(self, field: str = "") -> Audience:
        return GM_ONLY

    def rivals(self) -> list[models.QuerySet[Any]]:
        return [Resistance.objects.all()]

    def limit(self) -> Limit | None:
        return Limit(MOST_SAVED, _("The library holds up to {most} resistances."), (Resistance,))
