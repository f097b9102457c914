"""Which pages someone can read: those that are open to them, and the copies that they were shown or have found."""

from itertools import islice
from typing import NamedTuple

from django.db.models import QuerySet

from campaigns.actor import Actor
from campaigns.models import Handout, JournalPage, PageCopy
from rules import markup
from rules.searching import matcher
from story.models import Finding


class Held(NamedTuple):
    """The newest copy that a player has of a page."""

    copy_id: int
    page_id: int
    name: str
    kind: str


class Opened(NamedTuple):
    page: JournalPage | None  # Someone who only holds a copy has none.
    copy: PageCopy  # What they read.


class PageListing(NamedTuple):
    """A page in the journal's list, as one viewer knows it."""

    pk: int
    name: str
    shared: bool


def open_pages(viewer: Actor) -> QuerySet[JournalPage]:
    """The pages that this viewer reads as they stand. A player must still not be given their secret blocks."""
    pages = JournalPage.objects.of(viewer)
    return pages if viewer.is_gm else pages.filter(shared=True)


def findings(viewer: Actor) -> QuerySet[Finding]:
    """The clues that a player's characters have found, and those that everyone was told."""
    return Finding.objects.of(viewer).filter(Finding.held_by(viewer.user.pk), page__removed=False)


def held(viewer: Actor) -> dict[int, Held]:
    """By page, oldest first. The GM needs no copies, and nobody needs one of a shared page."""
    if viewer.is_gm:
        return {}
    handouts = Handout.objects.of(viewer).filter(user_id=viewer.user.pk, page__removed=False)
    shown = handouts.filter(page__shared=False).values_list("copy_id", "page_id", "copy__name", "page__kind")
    found = (
        findings(viewer)
        .filter(page__shared=False)
        .values_list("page_copy_id", "page_id", "page_copy__name", "page__kind")
    )
    return {row[1]: Held(*row) for row in sorted(shown.union(found))}


def read(viewer: Actor, page_id: int) -> Opened:
    if page := open_pages(viewer).filter(pk=page_id).first():
        return Opened(page, page.current_copy(with_secrets=viewer.is_gm))
    if copy := held(viewer).get(page_id):
        return Opened(None, PageCopy.objects.get(pk=copy.copy_id))
    raise JournalPage.DoesNotExist


def text_for(viewer: Actor, text: str) -> str:
    return text if viewer.is_gm else markup.without_secrets(text)


def listing(viewer: Actor, words: str, wanted_part: slice) -> list[PageListing]:
    """The newest that hold the words."""
    pages = open_pages(viewer).order_by("-pk").values_list("pk", "name", "shared", "text" if words else "name")
    copies = PageCopy.objects.filter(pk__in=[each.copy_id for each in held(viewer).values()]).order_by("-page_id")
    own = copies.values_list("page_id", "name", "page__shared", "text" if words else "name")
    is_wanted = matcher(words)
    found = []
    for rows in (pages, own):
        matches = (row for row in rows.iterator(100) if is_wanted(f"{row[1]} {markup.bare(text_for(viewer, row[3]))}"))
        found += [PageListing(*row[:3]) for row in islice(matches, wanted_part.stop)]
    return sorted(found, reverse=True)[wanted_part]
