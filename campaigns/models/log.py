from typing import TYPE_CHECKING, ClassVar, Self

from django.conf import settings
from django.db import models
from django.utils import timezone

from campaigns.audience import Audience
from campaigns.models.campaign import Campaign
from campaigns.models.row import Logged

if TYPE_CHECKING:
    from campaigns.actor import Actor


class Undo(models.TextChoices):
    """Who may take an entry back."""

    AUTHOR = "author"  # The GM may too.
    GM = "gm"
    NOBODY = "nobody"


class EntryQuerySet(models.QuerySet["Entry"]):
    def visible_to(self, viewer: "Actor") -> Self:
        """`Actor.sees`, as a query."""
        entries = self.filter(campaign_id=viewer.campaign.pk)
        return (
            entries if viewer.is_gm else entries.filter(models.Q(public=True) | models.Q(confidant_id=viewer.user.pk))
        )


class Entry(Logged):
    """One action. An entry either starts a card in the log, or is a later step on one."""

    UNLOGGED = frozenset({"touched", "topics"})

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="+", db_index=False)
    revision = models.PositiveIntegerField()
    card = models.ForeignKey("self", models.CASCADE, null=True, blank=True, related_name="steps")
    event = models.CharField(max_length=30)
    text = models.TextField()
    reason = models.CharField(max_length=200, blank=True, help_text="Why an admin did it.")
    data = models.JSONField(default=dict, blank=True)
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+")
    author = models.CharField(max_length=60)
    at = models.DateTimeField(default=timezone.now)
    public = models.BooleanField(default=True)
    confidant = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, blank=True, related_name="+")
    quiet = models.BooleanField(default=False, help_text="Shown in History, but not in the table's log.")
    undo = models.CharField(max_length=10, choices=Undo, default=Undo.AUTHOR)
    undone = models.BooleanField(default=False)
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
        ]

    def __str__(self) -> str:
        return self.text

    @property
    def in_log(self) -> bool:
        return self.card_id is None and not self.quiet

    def audience(self, field: str = "") -> Audience:
        return Audience(self.public, self.confidant_id)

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
