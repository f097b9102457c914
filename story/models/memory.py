"""What the players have found, noted and lived through."""

from django.db import models
from django.utils import timezone

from campaigns.audience import GM_ONLY, TABLE, Audience, secret_with
from campaigns.fields import number, prose
from campaigns.models import Entry, JournalPage, Limit, PageCopy, Row
from rules import markup
from rules.facts import AnyFact, Fact
from rules.refusal import Refusal
from rules.words import _, lazy
from sheets.models import CardRow, Character
from story.models.mystery import STORY, Run

NIGHTS = "nights"
MOST_NIGHTS = 2000
MOST_FINDINGS = 5000
MOST_NOTES = 1000
MOST_REDRAWN = 20
LONGEST_RECAP = 10_000


class Finding(CardRow):
    """A character holds this copy of a clue. Once it is told, everyone does."""

    CONTROLLER = "character__player_id"
    OWNERS = ("character",)

    card = models.ForeignKey(Entry, models.CASCADE, null=True, related_name="+")  # type: ignore[assignment]
    page = models.ForeignKey(JournalPage, models.RESTRICT, related_name="+")
    page_copy = models.ForeignKey(PageCopy, models.RESTRICT, related_name="+")
    character = models.ForeignKey(Character, models.RESTRICT, null=True, related_name="+", help_text="None: everyone.")
    told = models.BooleanField(default=False)
    scene = models.ForeignKey(
        JournalPage, models.RESTRICT, null=True, related_name="+", help_text="Where it was found."
    )
    night = number(lazy("game night"), 0, MOST_NIGHTS)
    roll_card = models.ForeignKey(Entry, models.SET_NULL, null=True, related_name="+", help_text="What earned it.")

    def __str__(self) -> str:
        return self.page_copy.name

    @property
    def topic(self) -> str:
        return STORY

    def changes_links(self, field: str) -> bool:
        return True

    def audience(self, field: str = "") -> Audience:
        return TABLE if self.told else secret_with(self.character.player_id if self.character else None)

    @staticmethod
    def held_by(player_id: int) -> models.Q:
        """`audience` as a filter."""
        return models.Q(told=True) | models.Q(character__player_id=player_id)

    def cards(self) -> list[int | None]:
        """Anyone's latest roll may offer this clue, and so may the others of this scene."""
        party = Character.objects.filter(campaign_id=self.campaign_id, npc=False, removed=False)
        scene = Run.objects.filter(campaign_id=self.campaign_id, removed=False).values("began")
        cards = Entry.objects.filter(campaign_id=self.campaign_id, card=None, quiet=False, revision__gt=scene[:1])
        recent = cards.filter(content__isnull=False).order_by("-revision").values_list("pk", flat=True)[:MOST_REDRAWN]
        return [self.card_id, self.roll_card_id, *party.values_list("latest_card_id", flat=True), *recent]

    def check_imported(self, clock: int) -> None:
        if self.page_copy.page is not self.page or (self.character and self.character.npc):
            raise Refusal(_("A clue is held by a player character, as a copy of its own page."))

    def limit(self) -> Limit | None:
        return Limit(MOST_FINDINGS, _("Up to {most} clues can be held in one campaign."), (Finding,))


class ANote(Fact, tag="a_note"):
    wording = lazy("a note")


class Note(Row):
    """What a character's player thinks of a page or a person. The GM can read it too."""

    CONTROLLER = "author__player_id"
    EDITABLE = frozenset({"text"})
    OWNERS = ("page", "person")

    author = models.ForeignKey(Character, models.RESTRICT, related_name="+")
    page = models.ForeignKey(JournalPage, models.RESTRICT, null=True, related_name="+")
    person = models.ForeignKey(Character, models.RESTRICT, null=True, related_name="+")
    text = prose(lazy("your note"), 5000, lazy("Only you and the GM can read this."))

    def __str__(self) -> str:
        return str(self.title)

    @property
    def title(self) -> AnyFact:
        return ANote()

    @property
    def topic(self) -> str:
        return f"note:{self.pk}"

    def audience(self, field: str = "") -> Audience:
        return secret_with(self.author.player_id)

    def limit(self) -> Limit | None:
        return Limit(MOST_NOTES, _("A character keeps up to {most} notes."), (Note,), (("author", self.author_id),))


class Night(Row):
    """One game night, which is one chapter of the log."""

    EDITABLE = frozenset({"recap"})

    number = number(lazy("number"), 1, MOST_NIGHTS, 1)
    recap = prose(
        lazy("what happened"), LONGEST_RECAP, lazy("Players read this under Previously. Empty it to get the draft.")
    )
    began = models.PositiveIntegerField(default=0, editable=False, help_text="The revision of its first entry.")
    at = models.DateTimeField(default=timezone.now, editable=False)

    def __str__(self) -> str:
        return _("Night {n}", n=self.number)

    @property
    def topic(self) -> str:
        return NIGHTS

    def audience(self, field: str = "") -> Audience:
        return GM_ONLY if field == "recap" and markup.has_secret(self.recap) else TABLE
