from typing import Annotated, Any

from django.conf import settings
from django.db import models
from pydantic import Field

from campaigns.audience import GM_ONLY, TABLE, Audience
from campaigns.fields import line, prose
from campaigns.models.picture import Picture
from campaigns.models.row import EVERYTHING, Limit, Row
from rules import markup
from rules.facts import AnyFact, Fact
from rules.refusal import Refusal
from rules.words import _, lazy

MOST_PAGES = 2000
MOST_CHARACTERS = 100_000
MOST_ILLUSTRATIONS = 20
PREPARATION = frozenset({"locked", "kind", "mystery", "mystery_id", "place", "place_id", "skill", "central"})


class PageKind(models.TextChoices):
    PAGE = "page", lazy("Page")
    MYSTERY = "mystery", lazy("Mystery")
    PLACE = "place", lazy("Place")
    CLUE = "clue", lazy("Clue")


class JournalPage(Row):
    """Everyone reads a shared page, but for its secret blocks. Of any other, players have only their copies."""

    EDITABLE = frozenset({"name", "text"})

    name = models.CharField(lazy("title"), max_length=120)
    text = prose(lazy("text"), MOST_CHARACTERS, lazy("Markdown works. Type [[ to link to a page, a person or a thing."))
    shared = models.BooleanField(lazy("shared"), default=False)
    locked = models.BooleanField(lazy("only the GM writes in it"), default=False)
    kind = models.CharField(lazy("kind"), max_length=10, choices=PageKind, default=PageKind.PAGE)
    mystery = models.ForeignKey("self", models.SET_NULL, null=True, blank=True, related_name="+")
    place = models.ForeignKey("self", models.SET_NULL, null=True, blank=True, related_name="+", help_text="Of a clue.")
    skill = line(lazy("found with"), 80)
    central = models.BooleanField(lazy("central"), default=False)

    class Meta:
        # The text comes before most columns, and SQLite would read through it to get at them.
        indexes = [
            models.Index(fields=["campaign", "removed", "kind", "shared", "mystery", "name"], name="pages_by_kind")
        ]

    def __str__(self) -> str:
        return self.name

    @classmethod
    def in_hands_of(cls, player_id: int) -> models.Q:
        return open_to_players()

    @property
    def players_write(self) -> bool:
        return self.shared and not (self.locked or markup.has_secret(self.text))

    @property
    def topic(self) -> str:
        return f"page:{self.pk}"

    def redraws(self, field: str) -> str:
        """Cards offer clues."""
        return EVERYTHING if self.kind == PageKind.CLUE and field != "text" else self.topic

    def changes_links(self, field: str) -> bool:
        return field != "text"

    def audience(self, field: str = "") -> Audience:
        is_kept_back = field in PREPARATION or (field == "text" and markup.has_secret(self.text))
        return TABLE if self.shared and not is_kept_back else GM_ONLY

    def numbered_pictures(self) -> dict[int, Illustration]:
        """The text places a picture by its number, which stays the same when an earlier one is removed."""
        everything = enumerate(self.illustrations.order_by("pk"), 1)
        return {number: picture for number, picture in everything if not picture.removed}

    def current_copy(self, with_secrets: bool = False) -> PageCopy:
        """The page as it stands, unsaved. A picture that stands only in a secret block is a secret too."""
        text = self.text if with_secrets else markup.without_secrets(self.text)
        secret = markup.placed_pictures(self.text) - markup.placed_pictures(text)
        kept = {number: each.picture_id for number, each in self.numbered_pictures().items() if number not in secret}
        text = markup.renumber_pictures(text, list(kept))
        return PageCopy(page=self, name=self.name, text=text, pictures=list(kept.values()))

    def can_be_in(self, field: str, other: JournalPage) -> bool:
        """Whether `mystery` or `place` may point at that page."""
        if field == "place":
            return (self.kind, other.kind) == (PageKind.CLUE, PageKind.PLACE)
        return other.kind == PageKind.MYSTERY != self.kind

    def after_edit(self, field: str, before: Any) -> None:
        for name in ("mystery", "place"):
            if field in (name, f"{name}_id") and (other := getattr(self, name)) and not self.can_be_in(name, other):
                raise Refusal(misplaced(self))

    def limit(self) -> Limit | None:
        return Limit(MOST_PAGES, _("A journal holds up to {most} pages. Remove one first."), (JournalPage,))


def misplaced(page: JournalPage) -> str:
    return _("{page}: a page can only be in a mystery, and only a clue can lie at a place.", page=page.name)


def open_to_players(prefix: str = "") -> models.Q:
    """`JournalPage.players_write` as a filter."""
    has_secret = models.Q(**{f"{prefix}text__iregex": markup.SECRET})
    return models.Q(**{f"{prefix}shared": True, f"{prefix}locked": False}) & ~has_secret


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
        return open_to_players("page__")

    @property
    def topic(self) -> str:
        return f"page:{self.page_id}"

    def audience(self, field: str = "") -> Audience:
        return self.page.audience("text")

    def limit(self) -> Limit | None:
        message = _("A page takes up to {most} pictures.")
        return Limit(MOST_ILLUSTRATIONS, message, (Illustration,), (("page_id", self.page_id),))


class PageCopy(Row):
    """A page as it stood when it was shown. It never changes, so what the GM adds later stays the GM's."""

    SHAPES = {"pictures": Annotated[list[Annotated[int, Field(ge=1)]], Field(max_length=2 * MOST_ILLUSTRATIONS)]}

    page = models.ForeignKey(JournalPage, models.RESTRICT, related_name="+")
    name = models.CharField(max_length=120)
    text = models.TextField(blank=True)
    pictures = models.JSONField(default=list, help_text="Their tokens, in order.")

    class Meta:
        verbose_name_plural = "page copies"

    def __str__(self) -> str:
        return self.name

    def check_imported(self, clock: int) -> None:
        if len(self.text) > 2 * MOST_CHARACTERS:
            raise Refusal(_("{page} is longer than a page can be.", page=self.name))
        self.text = markup.without_secrets(self.text)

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

    def changes_links(self, field: str) -> bool:
        return field in ("removed", "copy_id")

    @property
    def topic(self) -> str:
        return f"page:{self.page_id}"
