"""The journal's list, one page, and the handout in front of someone."""

from dataclasses import dataclass
from typing import NamedTuple

from campaigns import journal
from campaigns.actor import Actor
from campaigns.models import Handout, JournalPage, PageKind, Role
from campaigns.offers import LINK, PRIMARY, Button, switch
from rules.words import _, listing
from story import reading
from story.reading import Opened
from table.rendering import writing
from table.rendering.fields import FieldView, editables
from table.rendering.paging import Listing, Pager
from table.rendering.writing import Reading
from table.state import Table

MOST_LISTED = 60


@dataclass(frozen=True)
class ListView:
    pages: list[tuple[int, str, str]]  # Each one's id, title and readers.
    pager: Pager
    is_search: bool


def pages(table: Table, wanted: Listing, viewer: Actor) -> ListView:
    found = reading.listing(viewer, wanted.search, wanted.part(MOST_LISTED))
    holders = journal.holders(viewer, [page.pk for page in found])
    listed = [(page.pk, page.name, readers(page.shared, holders[page.pk], viewer)) for page in found[:MOST_LISTED]]
    return ListView(listed, wanted.pager(found, MOST_LISTED), bool(wanted.search))


def who_reads_a_new_page(table: Table, wanted: Listing, viewer: Actor) -> str:
    if viewer.is_gm:
        return _("A new page is yours alone until you share or show it.")
    return _("Everyone at the table can read a page that you add. Private notes go on your sheet.")


def readers(is_shared: bool, handouts: list[Handout], viewer: Actor) -> str:
    if is_shared:
        return _("shared")
    if handouts:
        return _("shown to {who}", who=listing(handout.user for handout in handouts))
    return _("the GM’s") if viewer.is_gm else _("a clue")


@dataclass(frozen=True)
class Showing:
    page_id: int
    switches: list[Button]
    players: list[tuple[int, str]]
    television: list[Button]
    holders: list[tuple[int, str, Button]]


@dataclass(frozen=True)
class Writing:
    fields: list[FieldView]
    pictures: list[tuple[str, int, Button]]  # Each one's token and number, and the button that removes it.
    has_secrets: bool  # Whether the toolbar offers them.
    is_open: bool


@dataclass(frozen=True)
class PageView:
    pk: int
    about: str
    reading: Reading
    writing: Writing | None


class PageFrame(NamedTuple):
    title: str
    back: tuple[str, str]  # An address, and its label.


def frame(table: Table, opened: Opened, viewer: Actor) -> PageFrame:
    page = opened.page
    mystery = table.linker(viewer).pages.get(page.mystery_id or 0) if page and viewer.is_gm else None
    if mystery:
        return PageFrame(opened.copy.name, (viewer.url("journal-page", mystery.pk), mystery.name))
    is_of_the_story = page is None or (viewer.is_gm and page.kind == PageKind.MYSTERY)
    back = (viewer.url("story"), _("Story")) if is_of_the_story else (viewer.url("journal"), _("All pages"))
    return PageFrame(opened.copy.name, back)


def page(table: Table, opened: Opened, viewer: Actor) -> PageView:
    page, copy = opened
    writes = page is not None and (viewer.is_gm or page.players_write)
    return PageView(
        pk=copy.page_id,
        about=who_reads(page) if page else _("You keep this as it was given to you."),
        reading=writing.reading(table.linker(viewer), copy, ticks=writes),
        writing=writing_view(page, viewer) if page and writes else None,
    )


def who_reads(page: JournalPage) -> str:
    """Players read this too, so it does not say why they cannot write."""
    if page.players_write:
        return _("Everyone at the table can read and write this page.")
    if page.shared:
        return _("Everyone at the table can read this page, and the GM writes it.")
    return _("Only the GM reads this page. A player keeps it as it was when it was shown to them.")


def writing_view(page: JournalPage, viewer: Actor) -> Writing:
    pictures = [
        (each.picture_id, number, Button(_("Remove picture"), "remove", each.address, style="text soft"))
        for number, each in page.numbered_pictures().items()
    ]
    is_open = not page.text and page.kind != PageKind.MYSTERY
    return Writing(editables(page, "name", "text"), pictures, viewer.is_gm, is_open)


def switches(page: JournalPage) -> list[Button]:
    share = switch(_("Shared: everyone reads it as it stands"), "share", (page.pk,), page.shared)
    lock = switch(_("Only the GM writes in it"), "lock", (page.pk,), page.locked)
    return [share, lock] if page.shared else [share]


def showing(table: Table, opened: Opened, viewer: Actor) -> Showing | None:
    page = opened.page
    if not (page and viewer.is_gm):
        return None
    handouts = journal.holders(viewer, [page.pk])[page.pk]
    current = journal.current_copy_id(page) if handouts else None
    on_television = [each for each in table.handouts if each.page_id == page.pk and not each.user_id]
    return Showing(
        page_id=page.pk,
        switches=switches(page),
        players=[(member.pk, str(member)) for member in table.members if member.role == Role.PLAYER],
        television=[Button(_("Clear the table view"), "clear-television")] if on_television else [],
        holders=[holder(handout, handout.copy_id == current) for handout in handouts],
    )


def holder(handout: Handout, is_current: bool) -> tuple[int, str, Button]:
    name = handout.user
    text = _("{name} holds it", name=name) if is_current else _("{name} holds an earlier version", name=name)
    described = _("Take back from {name}", name=name)
    return handout.pk, text, Button(_("Take back"), "take-back", (handout.pk,), style=LINK, described=described)


@dataclass(frozen=True)
class HandoutView:
    pk: int
    reading: Reading
    put_away: Button


def handout(table: Table, subject: object, viewer: Actor) -> HandoutView | None:
    held = [each for each in table.handouts if each.user_id == viewer.user.pk]
    if not held:
        return None
    latest = held[-1]
    keep = Button(_("Keep among my clues"), "put-away", (latest.pk,), style=PRIMARY)
    return HandoutView(latest.pk, writing.reading(table.linker(viewer), latest.copy), keep)
