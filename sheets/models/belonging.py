"""What is on a sheet, or in the library."""

from functools import cache
from typing import Annotated, Any, ClassVar, Self

from django.apps import apps
from django.db import models
from pydantic import Field

from campaigns.audience import TABLE, Audience, unless_hidden
from campaigns.fields import number
from campaigns.hooks import Hooks
from campaigns.models import Limit, Row
from campaigns.models.library import LIBRARY, kept_from_players
from campaigns.record import Change
from rules.facts import AnyFact, Named, Owned
from rules.words import _, lazy
from sheets.models.character import Character, topic_of

MOST_BELONGINGS = 200
MOST_IN_LIBRARY = 5000
SHEET_IS_FULL = lazy("A sheet holds up to {most} things. Remove one first.")


class Belonging(Row):
    """Something named, on a sheet or with none in the library. Each game adds the `sheet`, and what the thing does."""

    CONTROLLER = "sheet__player_id"
    SHELVED: ClassVar[models.Q] = models.Q()  # Which of them belong in a library, as a query and for one row.
    is_shelved_kind: Any = True
    can_be_handed: Any = True
    kind_label: Any = ""
    lacks_numbers: Any = False  # Whether its editor opens as soon as it is added.
    WEAR: ClassVar[frozenset[str]] = frozenset()  # What play has done to it, which a copy starts without.

    name = models.CharField(lazy("name"), max_length=80)

    sheet: Any
    sheet_id: int | None

    class Meta:
        abstract = True

    def __str__(self) -> str:
        return self.name

    @property
    def topic(self) -> str:
        return topic_of(self.sheet_id) if self.sheet_id else LIBRARY

    @property
    def in_pack(self) -> bool:
        return self.sheet is None or self.sheet.in_bestiary

    @property
    def named(self) -> Named:
        return Named(self.pk, self.name)

    @property
    def title(self) -> AnyFact:
        return Owned(self.sheet.named, self.named) if self.sheet else self.named

    def effects(self) -> list[str]:
        """What it does, in a few words each."""
        return []

    def audience(self, field: str = "") -> Audience:
        return self.sheet.audience() if self.sheet else TABLE

    def unused_copy(self, sheet: Character | None = None) -> Self:
        own = {"id", "campaign", "removed", "sheet", *self.WEAR}
        names = [field.attname for field in self._meta.fields if field.name not in own]
        twin = type(self)(**{name: getattr(self, name) for name in names})
        twin.sheet = sheet
        return twin

    def limit(self) -> Limit | None:
        if self.sheet_id is None:
            message = _("The library holds up to {most} things. Remove one first.")
            return Limit(MOST_IN_LIBRARY, message, (type(self),), (("sheet", None),))
        return Limit(
            MOST_BELONGINGS, SHEET_IS_FULL, kinds_of_belonging(self._meta.app_label), (("sheet", self.sheet_id),)
        )


class Stock(Hooks, Belonging):
    """A belonging that the library can hold. A copy on a sheet remembers which entry it came from."""

    # The entry may be removed while its copies live on, and undoing one edit must not trip over another.
    UNLOGGED = frozenset({"source", "source_id", "customised"})
    OWN: ClassVar[frozenset[str]] = frozenset()  # What a copy starts with, but keeps when its entry is corrected.
    SHAPES = {"customised": Annotated[list[Annotated[str, Field(pattern="^[a-z0-9_]{1,40}$")]], Field(max_length=40)]}
    can_be_used: Any = False

    hidden = kept_from_players()
    source = models.ForeignKey("self", models.SET_NULL, null=True, editable=False, related_name="+")
    source_id: Any
    customised = models.JSONField(default=list, editable=False, help_text="The fields that were edited on this copy.")

    class Meta:
        abstract = True

    def audience(self, field: str = "") -> Audience:
        return self.sheet.audience() if self.sheet else unless_hidden(self.hidden)

    def changes_links(self, field: str) -> bool:
        return self.sheet_id is None and field in ("name", "removed", "hidden")

    def rivals(self) -> list[models.QuerySet[Any]]:
        kinds = [model for model in kinds_of_belonging(self._meta.app_label) if issubclass(model, Stock)]
        return [] if self.sheet_id else [model.objects.filter(models.Q(sheet=None)) for model in kinds]

    def on_edit(self, change: Change, field: str, before: Any) -> None:
        if self.source_id and field in self.shared_fields():
            self.customised = sorted({*self.customised, field})

    def on_undo(self, change: Change) -> None:
        if self.customised and self.source:
            self.customised = [
                name for name in self.customised if getattr(self, name, 0) != getattr(self.source, name, 0)
            ]

    def unused_copy(self, sheet: Character | None = None) -> Self:
        twin = super().unused_copy(sheet)
        twin.hidden = False
        twin.source_id = self.source_id if self.sheet_id else self.pk
        return twin

    def shared_fields(self) -> list[str]:
        """Those that a correction of the entry can change on its copies."""
        own = {"id", "campaign", "removed", "sheet", "hidden", "source", "customised", *self.WEAR, *self.OWN}
        return [field.name for field in self._meta.fields if field.name not in own]

    def stale_fields(self, entry: Self) -> list[str]:
        """Where this copy does not read like its entry, and was not edited."""
        names = (name for name in self.shared_fields() if name not in self.customised)
        return [name for name in names if getattr(self, name) != getattr(entry, name)]

    def use_once(self) -> None:
        """Count a use, for a thing that has only so many."""


class Goods(Stock):
    """Something that can be bought, and that one can have several of."""

    OWN = frozenset({"quantity"})

    quantity = number(lazy("quantity"), 0, 9999, 1)
    availability = number(lazy("availability"), 0, 20)

    class Meta:
        abstract = True

    def amounts(self) -> list[str]:
        count = "" if self.quantity == 1 else f"×{self.quantity}" if self.quantity else _("none left")
        return [count, _("availability {n}", n=self.availability) if self.availability else ""]


@cache
def kinds_of_belonging(game: str) -> tuple[type[Belonging], ...]:
    return tuple(model for model in apps.get_app_config(game).get_models() if issubclass(model, Belonging))
