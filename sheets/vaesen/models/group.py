"""What belongs to the whole group: its headquarters, and its own archetypes."""

from typing import Any

from django.db import models

from campaigns.audience import Audience, unless_hidden
from campaigns.fields import SeveralField, line, number, prose
from campaigns.models import Limit, Picture, Row
from campaigns.models.campaign import new_token
from campaigns.models.library import LIBRARY, kept_from_players
from orm.prepared import prepared
from rules.refusal import Refusal
from rules.vaesen import creation
from rules.vaesen.pool import Boost
from rules.vaesen.skills import ATTRIBUTES, RATINGS, SKILLS
from rules.words import _, lazy, listing, signed

HEADQUARTERS = "headquarters"
MOST_UPGRADES = 200
MOST_THREATS = 50
MOST_ARCHETYPES = 200
MOST_STARTING = 60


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
    picture = models.ForeignKey(Picture, models.RESTRICT, null=True, editable=False, related_name="+")

    class Meta:
        verbose_name_plural = "headquarters"
        constraints = [models.UniqueConstraint(fields=["campaign"], condition=models.Q(removed=False), name="one_home")]

    def __str__(self) -> str:
        return self.name

    def limit(self) -> Limit:
        return Limit(1, _("The group has a headquarters already."), (Headquarters,))


class Upgrade(GroupOwned):
    CATEGORIES = {"facility": lazy("Facility"), "contact": lazy("Contact"), "personnel": lazy("Personnel")}
    fields = ("name", "category", "cost", "effect", "bonus", "skills", "built")
    EDITABLE = frozenset(fields)

    UNLOGGED = frozenset({"source", "source_id"})  # The entry may be removed while its copy lives on.
    OWNERS = ("headquarters",)

    headquarters = models.ForeignKey(Headquarters, models.RESTRICT, null=True, help_text="None: in the library.")
    source = models.ForeignKey("self", models.SET_NULL, null=True, editable=False, related_name="+")
    hidden = kept_from_players()
    name = models.CharField(lazy("name"), max_length=80)
    category = models.CharField(lazy("kind"), max_length=10, choices=CATEGORIES, default="facility")
    cost = number(lazy("cost"), 0, 99)
    effect = prose(lazy("effect"), 2000)
    bonus = number(lazy("dice that it offers"), 0, 10)
    skills = SeveralField(
        lazy("on these skills"), offered={key: RATINGS[key] for key in SKILLS}, default=list, blank=True
    )
    built = models.BooleanField(lazy("we have it"), default=False)

    def __str__(self) -> str:
        return self.name

    def effects(self) -> list[str]:
        dice = f"{listing(RATINGS[key] for key in self.skills)} {signed(self.bonus)}" if self.bonus else ""
        return [str(part).strip() for part in (self.CATEGORIES[self.category], dice, self.effect) if part]

    def boost(self) -> Boost:
        return Boost(f"upgrade-{self.pk}", self.title, self.bonus, frozenset(self.skills))

    @classmethod
    def in_hands_of(cls, player_id: int) -> models.Q:
        return models.Q(headquarters__isnull=False, hidden=False)

    @property
    def in_pack(self) -> bool:
        return self.headquarters is None

    @property
    def topic(self) -> str:
        return HEADQUARTERS if self.headquarters_id else LIBRARY

    def audience(self, field: str = "") -> Audience:
        return unless_hidden(self.hidden)

    def rivals(self) -> list[models.QuerySet[Any]]:
        return [] if self.headquarters_id else [Upgrade.objects.filter(headquarters=None)]

    def limit(self) -> Limit | None:
        message = _("The headquarters and the library each hold up to {most} upgrades.")
        return Limit(MOST_UPGRADES, message, (Upgrade,), (("headquarters", self.headquarters_id),))


@prepared
def upgrades_with_dice(campaign_id: int) -> models.QuerySet[Upgrade]:
    built = Upgrade.objects.filter(campaign_id=campaign_id, removed=False, built=True, hidden=False, bonus__gt=0)
    return built.filter(headquarters__removed=False).order_by("pk")


class Threat(Row):
    """Something that endangers the headquarters. Only the GM writes it, and players know of it once it is revealed."""

    fields = ("name", "note")
    EDITABLE = frozenset(fields)

    headquarters = models.ForeignKey(Headquarters, models.RESTRICT)
    name = models.CharField(lazy("name"), max_length=80)
    note = prose(lazy("what it does"), 2000, lazy("Players read this once it is revealed."))
    hidden = models.BooleanField(lazy("kept from players"), default=True)

    def __str__(self) -> str:
        return self.name

    @property
    def topic(self) -> str:
        return HEADQUARTERS

    def audience(self, field: str = "") -> Audience:
        return unless_hidden(self.hidden)

    def effects(self) -> list[str]:
        return [self.note]

    def limit(self) -> Limit | None:
        return Limit(MOST_THREATS, _("A headquarters has up to {most} threats."), (Threat,))


class Archetype(Row):
    in_pack = True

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
    hidden = kept_from_players()

    def __str__(self) -> str:
        return self.name

    @property
    def topic(self) -> str:
        return LIBRARY

    def audience(self, field: str = "") -> Audience:
        return unless_hidden(self.hidden)

    def as_rule(self) -> creation.Archetype:
        return creation.Archetype(self.token, self.name, self.attribute, self.skill, self.least, self.most)

    def rivals(self) -> list[models.QuerySet[Any]]:
        return [Archetype.objects.all()]

    def limit(self) -> Limit | None:
        return Limit(MOST_ARCHETYPES, _("The library holds up to {most} archetypes."), (Archetype,))


class StartingThing(Row):
    """A talent or a piece of gear from the library, which the guide offers to a new character of this archetype."""

    in_pack = True

    archetype = models.ForeignKey(Archetype, models.RESTRICT)
    item = models.ForeignKey("vaesen.Item", models.RESTRICT, related_name="+")

    def __str__(self) -> str:
        return f"{self.archetype}: {self.item}"

    @property
    def topic(self) -> str:
        return LIBRARY

    def check_imported(self, clock: int) -> None:
        if self.item.sheet:
            raise Refusal(_("An archetype can offer only what is in the library."))

    def limit(self) -> Limit | None:
        message = _("An archetype offers up to {most} things.")
        return Limit(MOST_STARTING, message, (StartingThing,), (("archetype", self.archetype_id),))
