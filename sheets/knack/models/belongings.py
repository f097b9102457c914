import secrets
from typing import Annotated, Any, Self, TypedDict

from django.db import models
from django.db.models.functions import Lower
from pydantic import Field

from campaigns.fields import number, prose
from rules.knack.modifiers import HEALTH, Kind, Rating
from rules.knack.ratings import MOST_RATING
from rules.refusal import Refusal
from rules.words import _, fold, lazy, signed
from sheets.models import Belonging, Character, Goods

KINDS = {Kind.SKILL.value: lazy("Skill"), Kind.ABILITY.value: lazy("Ability"), Kind.KNACK.value: lazy("Knack")}

Name = Annotated[str, Field(max_length=80, pattern=r"^[^\x00]*$")]


def modifier(label: str) -> models.IntegerField[int, int]:
    return number(label, -MOST_RATING, MOST_RATING)


def new_token() -> str:
    return secrets.token_hex(6)


class Pickable(Belonging):
    """Something that can be picked for a test. What remembers the pick points at its token, never at its name."""

    WEAR = frozenset({"token"})

    # An id would not survive an export, or a copy of the whole sheet.
    token = models.CharField(max_length=80, default=new_token, editable=False)

    class Meta:
        abstract = True

    def unused_copy(self, sheet: Character | None = None) -> Self:
        twin = super().unused_copy(sheet)
        if sheet:
            twin.token = self.token
        return twin


class Usual(TypedDict, total=False):
    ability: Name
    second: Name
    gear: Annotated[list[Name], Field(max_length=400)]


class Trait(Pickable):
    """An ability, a skill or a knack."""

    EDITABLE = frozenset({"name", "kind", "rating", "heals"})
    SHAPES = {"usual": Usual}
    UNLOGGED = frozenset({"usual"})
    fields = ("name", "rating", "kind", "heals")

    sheet = models.ForeignKey("knack.Sheet", models.RESTRICT)
    kind = models.CharField(lazy("kind"), max_length=10, choices=KINDS)
    rating = modifier(lazy("rating"))
    heals = models.BooleanField(lazy("treats wounds"), default=False)
    usual = models.JSONField(default=dict, editable=False)  # What was last used with this skill, by token.

    class Meta:
        constraints = [
            models.UniqueConstraint(
                "sheet", Lower("name"), condition=models.Q(removed=False), name="one_trait_per_name"
            )
        ]

    def after_read(self) -> None:
        self.sheet.quick = False  # A quick NPC has no ratings.

    def as_rating(self) -> Rating:
        return Rating(self.name, Kind(self.kind), self.rating, self.pk)

    def after_edit(self, field: str, before: Any) -> None:
        others = [HEALTH, *(trait.name for trait in self.sheet.traits if trait.pk != self.pk)]
        if fold(self.name) in map(fold, others):
            raise Refusal(_("{name} is on this sheet already.", name=self.name))


class Equipment(Pickable, Goods):
    fields = ("name", "bonus", "damage", "note", "quantity", "availability")
    EDITABLE = frozenset(fields)
    kind_label = lazy("Equipment")
    can_be_used = True

    sheet = models.ForeignKey("knack.Sheet", models.RESTRICT, null=True)
    bonus = modifier(lazy("bonus on tests"))
    damage = modifier(lazy("weapon modifier"))
    note = prose(lazy("note"), 2000)

    class Meta:
        verbose_name_plural = "equipment"

    def effects(self) -> list[str]:
        bonus = _("{n} on tests", n=signed(self.bonus)) if self.bonus else ""
        damage = _("{n} damage", n=signed(self.damage)) if self.damage else ""
        return [part for part in (bonus, damage, *self.amounts(), self.note) if part]
