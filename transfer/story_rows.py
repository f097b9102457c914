"""The journal and the story, as an export holds them for whoever asks."""

from functools import cached_property
from typing import Any

from campaigns.actor import Actor
from campaigns.models import Handout, Illustration, JournalPage, PageCopy, Row
from campaigns.models.journal import MOST_CHARACTERS
from rules import markup
from sheets.models import Character
from story import reading
from story.links import Linker
from story.models import Finding, Night

MODELS = (JournalPage, Illustration, PageCopy, Finding, Night)


class StoryRows:
    def __init__(self, viewer: Actor) -> None:
        self.viewer = viewer
        self.linker = Linker(viewer)
        self.players = Linker(viewer.as_onlooker())

    def of(self, model: type[Row]) -> list[Any]:
        if model is JournalPage:
            return self.whole_pages(JournalPage.objects.of(self.viewer)) if self.viewer.is_gm else self.pages_as_read()
        if model is Illustration:
            return list(model.objects.of(self.viewer).order_by("pk")) if self.viewer.is_gm else self.pictures_as_read()
        if model is Night:
            return self.nights()
        return self.findings if model is Finding else self.copies()

    def whole_pages(self, rows: Any) -> list[JournalPage]:
        """In a file a link has only a name to go by, and pictures are numbered without gaps."""
        pages = list(rows.order_by("pk"))
        for page in pages:
            text = page.current_copy(with_secrets=True).text if markup.placed_pictures(page.text) else page.text
            page.text = self.linked_anew(page.pk, text, for_players=page.shared)
        return pages

    def linked_anew(self, page_id: int | None, text: str, for_players: bool = True) -> str:
        fresh = self.linker.with_current_names(
            page_id, text, self.players if for_players and self.viewer.is_gm else None
        )
        if len(fresh) <= MOST_CHARACTERS:
            return fresh
        return text if self.viewer.is_gm else markup.bare(text)

    @cached_property
    def as_read(self) -> list[tuple[PageCopy, bool]]:
        """What a player reads of each page, and whether the page is shared."""
        shared = [(page.current_copy(), True) for page in reading.open_pages(self.viewer).order_by("pk")]
        held = PageCopy.objects.filter(pk__in=[each.copy_id for each in self.linker.held.values()])
        return [*shared, *((copy, False) for copy in held.order_by("page_id"))]

    def pages_as_read(self) -> list[JournalPage]:
        return [
            JournalPage(pk=copy.page_id, name=copy.name, text=self.linked_anew(copy.page_id, copy.text), shared=shared)
            for copy, shared in self.as_read
        ]

    def pictures_as_read(self) -> list[Illustration]:
        shown = [(copy.page_id, token) for copy, _shared in self.as_read for token in copy.pictures]
        return [Illustration(pk=n, page_id=page_id, picture_id=token) for n, (page_id, token) in enumerate(shown, 1)]

    def nights(self) -> list[Night]:
        nights = list(Night.objects.of(self.viewer).order_by("pk"))
        for night in nights:
            night.recap = self.linked_anew(None, reading.text_for(self.viewer, night.recap))
        return nights

    @cached_property
    def findings(self) -> list[Finding]:
        """Accounts stay behind, so what a player was shown goes with their character."""
        if not self.viewer.is_gm:
            return []
        party = list(Character.objects.of(self.viewer).filter(npc=False).order_by("-pk").values_list("player_id", "pk"))
        first_of = dict(party)
        found: dict[tuple[int, int | None], Finding] = {}
        for finding in Finding.objects.of(self.viewer).order_by("pk"):
            if finding.told and finding.character_id not in {pk for _player, pk in party}:
                finding.character = None
            found[finding.page_id, finding.character_id] = finding
        for handout in Handout.objects.of(self.viewer).order_by("pk"):
            holder = first_of.get(handout.user_id) if handout.user_id else None
            if holder or not handout.user_id:
                shown = Finding(
                    pk=-handout.pk, page_id=handout.page_id, character_id=holder, told=not holder, page_copy_id=0
                )
                finding = found.setdefault((handout.page_id, holder), shown)
                finding.page_copy_id = max(finding.page_copy_id, handout.copy_id)
        return list(found.values())

    def copies(self) -> list[PageCopy]:
        copies = list(
            PageCopy.objects.filter(pk__in={finding.page_copy_id for finding in self.findings}).order_by("pk")
        )
        for copy in copies:
            copy.text = self.linked_anew(copy.page_id, copy.text)
        return copies
