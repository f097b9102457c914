from django.conf import settings
from django.db import models

from campaigns.audience import GM_ONLY, TABLE, Audience
from campaigns.fields import prose
from campaigns.models.picture import Picture
from campaigns.models.row import Row
from rules.words import _


class JournalPage(Row):
    """Everyone reads and writes a shared page. Any other is the GM's, and is read only by those it was shown to."""

    EDITABLE = frozenset({"name", "text"})

    name = models.CharField(_("title"), max_length=120)
    text = prose(_("text"), 100_000, _("Markdown works: # heading, **bold**, *italic*, - list, > quote."))
    shared = models.BooleanField(_("shared"), default=False)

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


class Illustration(Row):
    page = models.ForeignKey(JournalPage, models.RESTRICT, related_name="illustrations")
    picture = models.ForeignKey(Picture, models.RESTRICT, related_name="+")

    def __str__(self) -> str:
        return _("a picture")

    @classmethod
    def in_hands_of(cls, player_id: int) -> models.Q:
        return models.Q(page__shared=True)

    @property
    def topic(self) -> str:
        return f"page:{self.page_id}"

    def audience(self, field: str = "") -> Audience:
        return self.page.audience()


class Handout(Row):
    """A page that was shown to one player. It lies in front of them until put away, and stays among their clues."""

    CONTROLLER = "user_id"
    UNLOGGED = frozenset({"in_front"})

    page = models.ForeignKey(JournalPage, models.RESTRICT, related_name="handouts")
    user = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.CASCADE, null=True, related_name="+"
    )  # None: the television.
    in_front = models.BooleanField(default=True)

    def __str__(self) -> str:
        return self.page.name

    @property
    def topic(self) -> str:
        return f"page:{self.page_id}"
