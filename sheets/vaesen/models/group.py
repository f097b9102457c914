"""What belongs to the whole group: its headquarters, and its own archetypes."""

from django.db import models

from campaigns.fields import line, number, prose
from campaigns.models import Limit, Row
from campaigns.models.campaign import new_token
from rules.refusal import Refusal
from rules.vaesen import creation
from rules.vaesen.skills import ATTRIBUTES, RATINGS, SKILLS
from rules.words import _, lazy
from sheets.models.character import LIBRARY

HEADQUARTERS = "headquarters"
MOST_UPGRADES = 200
MOST_ARCHETYPES = 200


class GroupOwned(Row):
    """Any member may change it."""

    class Meta:
        abstract = True

    @classmethod
    def in_hands_of(cls, player_id: int) -> models.Q:
        return models.Q()

    @property
    def topic(self) -> str:
        return HEADQUARTERS


class Headquarters(GroupOwned):
    EDITABLE = frozenset({"name", "place", "history", "points"})

    name = models.CharField(lazy("name"), max_length=80)
    place = line(lazy("place"), 200)
    history = prose(lazy("its past"), 20_000)
    points = number(lazy("development points"), 0, 999)

    class Meta:
        verbose_name_plural = "headquarters"
        constraints = [models.UniqueConstraint(fields=["campaign"], condition=models.Q(removed=False), name="one_home")]

    def __str__(self) -> str:
        return self.name

    def check_place_is_free(self, campaign_id: int) -> None:
        if Headquarters.objects.filter(campaign_id=campaign_id, removed=False).exists():
            raise Refusal(_("The group has a headquarters already."))


class Upgrade(GroupOwned):
    CATEGORIES = {"facility": lazy("Facility"), "contact": lazy("Contact"), "personnel": lazy("Personnel")}
    fields = ("name", "category", "cost", "effect", "built")
    EDITABLE = frozenset(fields)

    headquarters = models.ForeignKey(Headquarters, models.RESTRICT)
    name = models.CharField(lazy("name"), max_length=80)
    category = models.CharField(lazy("kind"), max_length=10, choices=CATEGORIES)
    cost = number(lazy("cost"), 0, 99)
    effect = prose(lazy("effect"), 2000)
    built = models.BooleanField(lazy("we have it"), default=False)

    def __str__(self) -> str:
        return self.name

    def effects(self) -> list[str]:
        return [str(part) for part in (self.CATEGORIES[self.category], self.effect) if part]

    def limit(self) -> Limit | None:
        return Limit(MOST_UPGRADES, _("A headquarters holds up to {most} upgrades."), (Upgrade,))


class Archetype(Row):
    fields = ("name", "attribute", "skill", "least", "most")
    EDITABLE = frozenset(fields)

    name = models.CharField(lazy("name"), max_length=40)
    token = models.CharField(max_length=32, default=new_token, editable=False, help_text="It survives an export.")
    attribute = models.CharField(
        lazy("main attribute"), max_length=20, choices={key: RATINGS[key] for key in ATTRIBUTES}, default="logic"
    )
    skill = models.CharField(
        lazy("main skill"), max_length=20, choices={key: RATINGS[key] for key in SKILLS}, default="learning"
    )
    least = number(lazy("Resources from"), 0, 20, 2)
    most = number(lazy("Resources to"), 0, 20, 4)

    def __str__(self) -> str:
        return self.name

    @property
    def topic(self) -> str:
        return LIBRARY

    def as_rule(self) -> creation.Archetype:
        return creation.Archetype(self.token, self.name, self.attribute, self.skill, self.least, self.most)

    def effects(self) -> list[str]:
        return [
            RATINGS[self.attribute],
            RATINGS[self.skill],
            _("Resources {least} to {most}", least=self.least, most=self.most),
        ]

    def limit(self) -> Limit | None:
        return Limit(MOST_ARCHETYPES, _("The library holds up to {most} archetypes."), (Archetype,))
