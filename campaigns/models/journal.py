from django.conf import settings
from django.db import models

from campaigns.audience import GM_ONLY, TABLE, Audience
from campaigns.fields import prose
from campaigns.models.picture import Picture
from campaigns.models.row import Limit, Row
from rules.facts import AnyFact, Fact
from rules.words import _, lazy

MOST_PAGES = 2000
MOST_ILLUSTRATIONS = 20


class JournalPage(Row):
    """Everyone reads and writes a shared page. Any other is the GM's: players have only the copies shown to them."""

    EDITABLE = frozenset({"name", "text"})

    name = models.CharField(lazy("title"), max_length=120)
    text = prose(lazy("text"), 100_000, lazy("Markdown works: # heading, **bold**, *italic*, - list, > quote."))
    shared = models.BooleanField(lazy("shared"), default=False)

    def __str__(self) -> str:
        return self.name

    @classmethod
    def in_hands_of(cls, player_id: int) -> models.Q:
        return models.Q(shared=True)

    @property
    def topic(self) -> str:
        return f"page:{self.pk}"

    def audience(self, field: str = "") -> Audience:
        return TABLE if self.shared else GM_ONLY

    def current_copy(self) -> PageCopy:
        """The page as it stands, unsaved."""
        pictures = self.illustrations.filter(removed=False).order_by("pk").values_list("picture_id", flat=True)
        return PageCopy(page=self, name=self.name, text=self.text, pictures=list(pictures))

    def limit(self) -> Limit | None:
        return Limit(MOST_PAGES, _("A journal holds up to {most} pages. Remove one first."), (JournalPage,))


class APicture(Fact, tag="a_picture"):
    wording = lazy("a picture")


class Illustration(Row):
    page = models.ForeignKey(JournalPage, models.RESTRICT, related_name="illustrations")
    picture = models.ForeignKey(Picture, models.RESTRICT, related_name="+")

    def __str__(self) -> str:
        return str(self.title)

    @property
    def title(self) -> AnyFact:
        return APicture()

    @classmethod
    def in_hands_of(cls, player_id: int) -> models.Q:
        return models.Q(page__shared=True)

    @property
    def topic(self) -> str:
        return f"page:{self.page_id}"

    def audience(self, field: str = "") -> Audience:
        return self.page.audience()

    def limit(self) -> Limit | None:
        message = _("A page takes up to {most} pictures.")
        return Limit(MOST_ILLUSTRATIONS, message, (Illustration,), (("page_id", self.page_id),))


class PageCopy(Row):
    """A page as it stood when it was shown. It never changes, so what the GM adds later stays the GM's."""

    page = models.ForeignKey(JournalPage, models.RESTRICT, related_name="+")
    name = models.CharField(max_length=120)
    text = models.TextField(blank=True)
    pictures = models.JSONField(default=list, help_text="Their tokens, in order.")

    class Meta:
        verbose_name_plural = "page copies"

    def __str__(self) -> str:
        return self.name

    def reads_like(self, other: PageCopy) -> bool:
        return (self.name, self.text, self.pictures) == (other.name, other.text, other.pictures)


class Handout(Row):
    """A copy that one player holds. It lies in front of them until put away, and stays among their clues."""

    CONTROLLER = "user_id"
    UNLOGGED = frozenset({"put_away"})

    page = models.ForeignKey(JournalPage, models.RESTRICT, related_name="handouts")
    copy = models.ForeignKey(PageCopy, models.RESTRICT, related_name="+")
    user = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.CASCADE, null=True, related_name="+"
    )  # None: the television.
    # Revisions. Only the first is logged, so a Show can be undone after the player has put it away.
    shown = models.PositiveIntegerField(default=0, editable=False)
    put_away = models.PositiveIntegerField(default=0, editable=False)

    def __str__(self) -> str:
        return self.page.name

    @property
    def topic(self) -> str:
        return f"page:{self.page_id}"
