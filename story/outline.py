"""A mystery as the GM has prepared it, and how much of it is found. Each part is loaded when it is first wanted."""

from functools import cached_property
from typing import Any

from django.db.models import Q, QuerySet

from campaigns.models import Campaign, Handout, JournalPage, PageKind
from orm.prepared import prepared
from sheets.models import Character
from story.models import Finding, Part, Run, Step


@prepared
def runs(campaign_id: int) -> QuerySet[Run]:
    return Run.objects.filter(campaign_id=campaign_id, removed=False, mystery__removed=False)


class Outline:
    """What has been removed may still be pointed at. It counts as missing."""

    def __init__(self, mystery_id: int) -> None:
        self.mystery_id = mystery_id

    @cached_property
    def pages(self) -> dict[int, JournalPage]:
        pages = JournalPage.objects.filter(mystery_id=self.mystery_id, removed=False)
        return {page.pk: page for page in pages.defer("text").order_by("pk")}

    def of_kind(self, kind: PageKind) -> list[JournalPage]:
        return [page for page in self.pages.values() if page.kind == kind]

    @cached_property
    def parts(self) -> list[Part]:
        parts = Part.objects.filter(page_id__in=[self.mystery_id, *self.pages], removed=False)
        live = parts.filter(Q(person__removed=False) | Q(fight__removed=False) | Q(table__removed=False))
        return list(live.select_related("person", "fight", "table").defer("person__notes").order_by("pk"))

    def parts_of(self, page_id: int) -> list[Part]:
        return [part for part in self.parts if part.page_id == page_id]

    @cached_property
    def steps(self) -> list[Step]:
        """The catastrophe ends the countdown, whenever it was written."""
        steps = Step.objects.filter(mystery_id=self.mystery_id, removed=False).order_by("pk")
        return sorted(steps, key=lambda step: step.kind == Step.Kind.CATASTROPHE)

    @cached_property
    def findings(self) -> list[Finding]:
        findings = Finding.objects.filter(page_id__in=self.pages, removed=False)
        return list(findings.select_related("character").defer("character__notes").order_by("pk"))

    @cached_property
    def shown(self) -> set[int]:
        """The pages that any player has been shown."""
        return set(Handout.objects.filter(page_id__in=self.pages, removed=False).values_list("page_id", flat=True))

    def findings_of(self, clue: JournalPage) -> list[Finding]:
        return [finding for finding in self.findings if finding.page_id == clue.pk]

    def is_found(self, clue: JournalPage) -> bool:
        return clue.shared or bool(self.findings_of(clue)) or clue.pk in self.shown

    def keeper_of(self, clue: JournalPage) -> Character | None:
        return next((part.person for part in self.parts_of(clue.pk)), None)

    def whereabouts(self, clue: JournalPage) -> Any:
        """The place where it lies, or the person who has it."""
        return self.pages.get(clue.place_id or 0) or self.keeper_of(clue)

    def clues_at(self, place_id: int) -> list[JournalPage]:
        """Those that lie there, and those that the people there have."""
        here = [self.pages.get(place_id), *(part.person for part in self.parts_of(place_id))]
        return [clue for clue in self.of_kind(PageKind.CLUE) if (at := self.whereabouts(clue)) and at in here]


class Playing:
    """The mystery that is under way, if there is one."""

    def __init__(self, campaign: Campaign) -> None:
        self.campaign = campaign

    @cached_property
    def run(self) -> Run | None:
        return next(iter(runs(self.campaign.pk)), None)

    @cached_property
    def outline(self) -> Outline:
        return Outline(self.run.mystery_id if self.run else 0)

    @property
    def scene(self) -> JournalPage | None:
        return self.outline.pages.get(self.run.scene_id) if self.run and self.run.scene_id else None
