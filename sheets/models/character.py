from collections.abc import Sequence
from typing import Any, ClassVar

from django.conf import settings
from django.db import models

from campaigns.actor import Actor
from campaigns.audience import GM_ONLY, TABLE, Audience, secret_with
from campaigns.fields import ProseField, line, number, prose
from campaigns.framing import MOST_ZOOM, WHOLE_WIDTH, Framing
from campaigns.hooks import Hooks
from campaigns.models import Entry, Limit, Picture, Row
from campaigns.models.row import EVERYTHING
from campaigns.record import Change
from rules.facts import Named
from rules.refusal import Refusal
from rules.words import _, lazy
from sheets.emblems import EMBLEMS, any_emblem

TITLES = [
    "The",
    "Old",
    "Father",
    "Mother",
    "Brother",
    "Sister",
    "Sir",
    "Lady",
    "Lord",
    "Miss",
    "Mrs",
    "Madam",
    "Doctor",
    "Captain",
    "Professor",
]
LIKENESS = frozenset({"emblem", "portrait_id", "portrait_x", "portrait_y", "portrait_zoom"})
MOST_IN_PARTY = 40
MOST_IN_CAST = 2000


def topic_of(character_id: int | None) -> str:
    return f"character:{character_id}"


class Character(Hooks, Row):
    """Each game's sheet extends this table."""

    CONTROLLER = "player_id"
    EDITABLE = frozenset({"name", "called", "description", "notes", "emblem"})
    UNLOGGED = frozenset({"latest_card_id", "latest_roll"})
    SECRET: ClassVar[frozenset[str]] = frozenset({"notes"})  # For the character's player and the GM.
    FACE: ClassVar[frozenset[str]] = LIKENESS | {"name", "description"}  # All that players see of an NPC.
    HARM: ClassVar[frozenset[str]] = frozenset()  # What a copy starts without.

    name = models.CharField(lazy("name"), max_length=60)
    called = line(lazy("called on cards"), 60, lazy("Left empty, it is the first name."))
    player = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, blank=True, related_name="+")
    npc = models.BooleanField(lazy("NPC"), default=False)
    hidden = models.BooleanField(lazy("hidden from players"), default=False)
    in_bestiary = models.BooleanField(default=False, help_text="An NPC that is only copied, and is not in the cast.")
    portrait = models.ForeignKey(Picture, models.RESTRICT, null=True, editable=False, related_name="+")
    # Which square of the portrait is the face, in percent. In a full-length portrait, the head is at the top.
    portrait_x = number(lazy("left to right"), 0, 100, WHOLE_WIDTH.x)
    portrait_y = number(lazy("top to bottom"), 0, 100, WHOLE_WIDTH.y)
    portrait_zoom = number(lazy("zoom"), 100, MOST_ZOOM, WHOLE_WIDTH.zoom)
    emblem = models.CharField(lazy("emblem"), max_length=20, choices=EMBLEMS, default=any_emblem)
    description = prose(lazy("description"), help_text=lazy("What anyone at the table can see."))
    notes = prose(lazy("notes"), 50_000, help_text=lazy("Only this character’s player and the GM can read these."))
    # The character's latest roll is the only one that can still be pushed, so its card follows the sheet.
    latest_roll = models.PositiveBigIntegerField(null=True, editable=False)
    latest_card = models.ForeignKey(Entry, models.SET_NULL, null=True, editable=False, related_name="+")

    company: Sequence[Character] = ()  # See `Carried`.

    class Meta:
        indexes = [models.Index(fields=["campaign", "npc"])]

    def __str__(self) -> str:
        return self.name

    @property
    def topic(self) -> str:
        return topic_of(self.pk)

    def redraws(self, field: str) -> str:
        if field == "hidden" or (field in LIKENESS and not self.hidden):
            return EVERYTHING  # Any card may show their face, and what cards offer depends on who can be seen.
        is_prose = isinstance(self._meta.get_field(field), ProseField)
        is_in_stat_block = self.npc and field != "notes"
        return f"prose:{self.pk}" if is_prose and not is_in_stat_block else self.topic

    def changes_links(self, field: str) -> bool:
        return field in ("name", "called", "removed", "hidden", *LIKENESS)

    @property
    def in_pack(self) -> bool:
        return self.in_bestiary

    @property
    def short_name(self) -> str:
        """A player character goes by their first name; "The Bell-ringer" cannot."""
        first = self.given_names[0]
        return self.name if self.npc else self.called or (self.name if len(first) < 3 or first in TITLES else first)

    @property
    def given_names(self) -> list[str]:
        return [word for word in self.name.split() if not word.endswith(".")] or self.name.split()

    @property
    def named(self) -> Named:
        """What cards call the character."""
        return Named(self.pk, self.short_name, self.hidden)

    @property
    def title(self) -> Named:
        return Named(self.pk, self.name, self.hidden)

    @property
    def is_dead(self) -> bool:
        return False

    @property
    def can_help(self) -> bool:
        return not (self.removed or self.is_down)

    @property
    def is_down(self) -> bool:
        """Defeated, so that a fight passes over their turn."""
        raise NotImplementedError

    @property
    def is_hurt(self) -> bool:
        raise NotImplementedError

    @property
    def looks(self) -> str:
        """All that players are told of an NPC's state."""
        if self.is_dead:
            return _("dead")
        return _("down") if self.is_down else _("hurt") if self.is_hurt else ""

    @property
    def framing(self) -> Framing:
        return Framing(self.portrait_x, self.portrait_y, self.portrait_zoom)

    @framing.setter
    def framing(self, framing: Framing) -> None:
        self.portrait_x, self.portrait_y, self.portrait_zoom = framing

    @staticmethod
    def hiding_flags(field: str) -> tuple[str, ...]:
        """The columns of which any, if it is set, keeps this field from players."""
        return ("hidden",) if field in Character.FACE else ("hidden", "npc")

    def audience(self, field: str = "") -> Audience:
        if any(getattr(self, flag) for flag in self.hiding_flags(field)):
            return GM_ONLY
        return secret_with(self.player_id) if field in self.SECRET else TABLE

    @staticmethod
    def seen_by(viewer: Actor, field: str = "", prefix: str = "") -> models.Q:
        """`audience` as a filter, for any field but a secret one."""
        flags = () if viewer.is_gm else Character.hiding_flags(field)
        return models.Q(*((prefix + flag, False) for flag in flags))

    def cards(self) -> list[int | None]:
        return [self.latest_card_id]

    def is_played_by(self, actor: Actor) -> bool:
        return actor.is_gm or self.player_id == actor.user.pk

    def waits_on(self, actor: Actor) -> bool:
        """Whether it is this person who should answer for the character, and not only may."""
        return self.player_id == actor.user.pk or (actor.is_gm and self.player_id is None)

    def after_edit(self, field: str, before: Any) -> None:
        """Someone who goes by their whole name keeps doing so. Any other choice stays as it was typed."""
        if field == "name" and self.called == before:
            self.called = self.name

    def on_removal(self, change: Change) -> None:
        """Whatever was waiting to be done to this character lapses."""
        if self.prompt_set.filter(removed=False).exists():
            raise Refusal(_("A card is waiting for {name}. Answer or withdraw that first.", name=self.name))
        for prompt in change.all(self.prompts_about.all()):
            prompt.close(change)
        change.topics.add(change.campaign.topic)  # Any card may offer something that concerns them.

    def on_undo(self, change: Change) -> None:
        if change.tracked[type(self), self.pk].start["removed"] != self.removed:
            change.topics.add(change.campaign.topic)

    def copied_fields(self) -> set[str]:
        return {*LIKENESS, *(self.EDITABLE - self.HARM)}

    def belongings(self) -> list[Any]:
        """What a copy of this character gets copies of."""
        return []

    def roll_audience(self, secret: bool) -> Audience:
        return secret_with(self.player_id) if secret and not self.npc else self.audience()

    def rivals(self) -> list[models.QuerySet[Any]]:
        return [Character.objects.filter(in_bestiary=True)] if self.in_bestiary else []

    def limit(self) -> Limit | None:
        if self.npc:
            message = _("The cast holds up to {most} characters. Remove one first.")
        else:
            message = _("A party holds up to {most} characters. Remove one first.")
        return Limit(MOST_IN_CAST if self.npc else MOST_IN_PARTY, message, (Character,), (("npc", self.npc),))
