"""What the write path and undo need to know about a row."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any, ClassVar, Protocol, Self

from django.db import models

from campaigns.audience import TABLE, Audience
from rules.facts import AnyFact, Named
from rules.refusal import Refusal
from rules.words import _, fold

EVERYTHING = "campaign"  # The topic of a change after which every page is drawn afresh.
NAMES = "names"  # The topic of what a link in a page finds.


class Viewer(Protocol):
    """What a query needs of an `Actor`."""

    @property
    def campaign(self) -> Any: ...

    @property
    def user(self) -> Any: ...

    @property
    def packed_id(self) -> str | None: ...

    @property
    def is_gm(self) -> bool: ...


def not_kept_from(viewer: Viewer) -> models.Q:
    """A filter on the library's entries."""
    return models.Q() if viewer.is_gm else models.Q(hidden=False)


@dataclass(frozen=True)
class Limit:
    """How many live rows of these models a campaign may have. `record` holds every action to it, undo included."""

    most: int
    message: str  # With a blank for `most`.
    models: tuple[type[Row], ...]
    where: tuple[tuple[str, Any], ...] = ()

    def check(self, campaign_id: int | None, more: int = 0) -> None:
        """With no campaign, only those that are to come are counted."""
        if more + (self.count(campaign_id) if campaign_id else 0) > self.most:
            raise Refusal(self.message.format(most=f"{self.most:,}"))

    def count(self, campaign_id: int) -> int:
        rows = (model.objects.filter(*self.where, campaign_id=campaign_id, removed=False) for model in self.models)
        return sum(each.count() for each in rows)


class Logged(models.Model):
    """A row whose changes are logged field by field."""

    UNLOGGED: ClassVar[frozenset[str]] = frozenset()  # Bookkeeping, which History and undo pass over.
    EDITABLE: ClassVar[frozenset[str]] = frozenset()  # What whoever controls the row may edit in place.
    SHAPES: ClassVar[dict[str, Any]] = {}  # The type of each JSON field, for checking an import.

    class Meta:
        abstract = True

    @property
    def topic(self) -> str:
        """Whose History a change to this row joins, and which regions of open pages it redraws."""
        return ""

    def redraws(self, field: str) -> str:
        """A narrower topic, for a field that changes often and shows in few regions."""
        return self.topic

    def changes_links(self, field: str) -> bool:
        """Whether a link to this row may read differently, or come or go, when this field changes."""
        return False

    @property
    def address(self) -> tuple[str, int]:
        """The model's label and the id, as the routes that take any row want them."""
        return self._meta.label_lower, self.pk

    @property
    def title(self) -> AnyFact:
        """What the log calls this row."""
        return Named(self.pk, str(self))

    def audience(self, field: str = "") -> Audience:
        return TABLE

    def cards(self) -> list[int | None]:
        """The cards that show this row, and are sent again when it changes."""
        return []

    def allows(self, field: str, choice: str) -> bool:
        """Whether the editor lists this choice."""
        return True

    def after_edit(self, field: str, before: Any) -> None:
        """Tidy or refuse what was just typed."""


class RowQuerySet[M: models.Model](models.QuerySet[M]):
    def of(self, actor: Viewer) -> Self:
        return self.filter(campaign_id=actor.campaign.pk, removed=False)

    def controlled_by(self, actor: Viewer) -> Self:
        rows = self.of(actor)
        return rows if actor.is_gm else rows.filter(self.model.in_hands_of(actor.user.pk))  # type: ignore[attr-defined]


class Row(Logged):
    """Part of a campaign. Play never deletes one: it is marked removed, so that undo can bring it back."""

    CONTROLLER: ClassVar[str] = ""  # The lookup that leads to the player who controls it, beside the GM.
    OWNERS: ClassVar[tuple[str, ...]] = ("sheet",)  # Links that may be empty, but that the row goes along with if not.
    in_pack: Any = False  # Whether it is part of the library, which a pack holds.

    campaign = models.ForeignKey("campaigns.Campaign", models.CASCADE, related_name="+")
    removed = models.BooleanField(default=False)

    objects = RowQuerySet.as_manager()

    class Meta:
        abstract = True

    @classmethod
    def in_hands_of(cls, player_id: int) -> models.Q:
        return models.Q(**{cls.CONTROLLER: player_id}) if cls.CONTROLLER else models.Q(pk=0)

    def check_imported(self, clock: int) -> None:
        """Refuse a row from a file whose values are each allowed, but which play could not have made."""

    def after_read(self) -> None:
        """Tidy or refuse a row that was made from a spreadsheet's cells."""

    def rivals(self) -> list[models.QuerySet[Any]]:
        """The kinds of row that may not have this one's name, for an entry in the library."""
        return []

    def name_is_taken(self, viewer: Viewer | None = None) -> bool:
        """A player must not learn of an entry that is kept from them, so for them it does not count."""
        seen = not_kept_from(viewer) if viewer else models.Q()
        return any(fold(str(self)) in map(fold, self.other_names(rows.filter(seen))) for rows in self.rivals())

    def other_names(self, rows: models.QuerySet[Any]) -> Iterable[str]:
        others = rows.filter(campaign_id=self.campaign_id, removed=False)
        return (others.exclude(pk=self.pk) if isinstance(self, rows.model) else others).values_list("name", flat=True)

    def check_name_is_free(self, viewer: Viewer | None = None) -> None:
        if self.name_is_taken(viewer):
            raise Refusal(_("The library has {thing} already.", thing=self))

    def limit(self) -> Limit | None:
        """The limit that this row counts towards."""
        return None
