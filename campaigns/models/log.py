from typing import ClassVar, Self

from django.conf import settings
from django.db import models
from django.utils import timezone

from campaigns.audience import GM_ONLY, Audience, including, pack, unpack
from campaigns.contents import Content
from campaigns.fields import typed
from campaigns.models.campaign import Campaign
from campaigns.models.row import Logged, Viewer
from rules.facts import AnyFact, Fact, in_words
from rules.payloads import AnyPayload

UNREAD = "unread"


class Undo(models.TextChoices):
    """Who may take an entry back."""

    AUTHOR = "author"  # The GM may too.
    GM = "gm"
    NOBODY = "nobody"
    EXPIRED = "expired"  # What it changed is stored differently since an upgrade.


class Foundation(Fact):
    """The making of something that later play builds on, such as a character."""


class EntryQuerySet(models.QuerySet["Entry"]):
    def visible_to(self, viewer: Viewer) -> Self:
        entries = self.filter(campaign_id=viewer.campaign.pk)
        return entries.filter(including(viewer.packed_id))


class Entry(Logged):
    """One action. An entry either starts a card in the log, or is a later step on one."""

    UNLOGGED = frozenset({"touched", "topics"})

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="+", db_index=False)
    revision = models.PositiveIntegerField()
    card = models.ForeignKey("self", models.CASCADE, null=True, blank=True, related_name="steps")
    fact: AnyFact = typed(AnyFact)
    content: Content | None = typed(AnyPayload | None, null=True, blank=True)
    reason = models.CharField(max_length=200, blank=True, help_text="Why an admin did it.")
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+")
    author = models.CharField(max_length=60)
    at = models.DateTimeField(default=timezone.now)
    public = models.BooleanField(default=True)
    confidants = models.TextField(blank=True, help_text="The ids of the players who are in on a secret.")
    quiet = models.BooleanField(default=False, help_text="Shown in History, but not in the table's log.")
    undo = models.CharField(max_length=10, choices=Undo, default=Undo.AUTHOR)
    is_undo = models.BooleanField(default=False, help_text="It takes another entry back.")
    undone = models.BooleanField(default=False)
    pinned = models.BooleanField(default=False)
    key = models.CharField(max_length=32, blank=True, help_text="Lets a request that is sent twice act once.")
    touched = models.PositiveIntegerField(help_text="The revision at which this card last changed.")
    topics = models.JSONField(default=list, blank=True)

    objects: ClassVar = EntryQuerySet.as_manager()

    class Meta:
        verbose_name_plural = "entries"
        constraints = [
            models.UniqueConstraint(fields=["campaign", "revision"], name="one_entry_per_revision"),
        ]
        indexes = [
            models.Index(fields=["campaign", "touched"]),
            models.Index(fields=["campaign", "key"]),
            models.Index(
                fields=["campaign", "revision"], condition=models.Q(card=None, quiet=False), name="entries_in_the_log"
            ),
            models.Index(fields=["campaign", "revision"], condition=models.Q(pinned=True), name="pinned_entries"),
        ]

    def __str__(self) -> str:
        return in_words(self.fact, for_gm=True)

    @property
    def text(self) -> str:
        """The sentence, as all of its audience may read it."""
        return in_words(self.fact, for_gm=self.audience() == GM_ONLY)

    @property
    def in_log(self) -> bool:
        return self.card_id is None and not self.quiet

    @property
    def asks_before_undo(self) -> bool:
        """Whether it is undone from a tray, which takes the time to check all that may be in the way."""
        return (
            bool(self.card_id)
            or (self.content is not None and self.content.has_rows)
            or isinstance(self.fact, Foundation)
        )

    @property
    def has_undo_button(self) -> bool:
        """Whether it is a line in the log that one tap undoes."""
        return self.in_log and self.content is None and not self.asks_before_undo

    def audience(self, field: str = "") -> Audience:
        return Audience(self.public, unpack(self.confidants))

    def set_audience(self, audience: Audience) -> None:
        self.public = audience.public
        self.confidants = "" if audience.public else pack(audience.confidants)

    def redraws(self, field: str) -> str:
        return UNREAD if field == "undone" else ""

    def cards(self) -> list[int | None]:
        return [self.card_id or self.pk]


class Diff(models.Model):
    """One field's value before and after an entry. A new row is logged as `removed` going from true to false."""

    entry = models.ForeignKey(Entry, models.CASCADE, related_name="diffs")
    model = models.CharField(max_length=40)
    row = models.PositiveBigIntegerField()
    field = models.CharField(max_length=40)
    before = models.JSONField(null=True)
    after = models.JSONField(null=True)
    topic = models.CharField(max_length=60, blank=True, help_text="The campaign's id, a slash, and the row's topic.")

    class Meta:
        indexes = [
            models.Index(fields=["model", "row", "field"]),
            models.Index(fields=["topic", "entry"]),
        ]

    def __str__(self) -> str:
        return f"{self.model} {self.row} {self.field}"
