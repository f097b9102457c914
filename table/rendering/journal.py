"""The journal's list, one page, and the handout in front of someone."""

from dataclasses import dataclass

from campaigns import journal
from campaigns.actor import Actor
from campaigns.models import Handout, JournalPage, PageCopy, Role
from campaigns.offers import LINK, PRIMARY, Button, switch
from rules.words import _, listing
from table.rendering.fields import FieldView, editables
from table.rendering.paging import Listing, Pager
from table.state import Table

MOST_LISTED = 60


@dataclass(frozen=True)
class ListView:
    pages: list[tuple[int, str, str]]  # Each one's id, title and readers.
    pager: Pager
    is_search: bool


def pages(table: Table, wanted: Listing, viewer: Actor) -> ListView:
    found = journal.search(viewer, wanted.search, wanted.part(MOST_LISTED))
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
class Reading:
    name: str
    text: str
    pictures: list[tuple[str, Button | None]]  # Each one's token, and the button that removes it.


def reading(copy: PageCopy) -> Reading:
    return Reading(copy.name, copy.text, [(token, None) for token in copy.pictures])


@dataclass(frozen=True)
class Showing:
    share: Button
    players: list[tuple[int, str]]
    television: list[Button]
    holders: list[tuple[int, str, Button]]


@dataclass(frozen=True)
class PageView:
    pk: int
    about: str
    reading: Reading
    fields: list[FieldView]  # Someone who only holds a copy has none.
    showing: Showing | None


def title(table: Table, found: tuple[JournalPage | None, PageCopy], viewer: Actor) -> str:
    return found[1].name


def page(table: Table, found: tuple[JournalPage | None, PageCopy], viewer: Actor) -> PageView:
    page, copy = found
    if page is None:
        return PageView(copy.page_id, _("The GM showed you this."), reading(copy), [], None)
    about = _("Only the GM reads this page. A player keeps it as it was when it was shown to them.")
    pictures: list[tuple[str, Button | None]] = [
        (each.picture_id, Button(_("Remove picture"), "remove", each.address, style="text soft"))
        for each in page.illustrations.filter(removed=False).order_by("pk")
    ]
    return PageView(
        pk=page.pk,
        about=_("Everyone at the table can read and write this page.") if page.shared else about,
        reading=Reading(page.name, page.text, pictures),
        fields=editables(page, "name", "text"),
        showing=showing(table, page, viewer) if viewer.is_gm else None,
    )


def showing(table: Table, page: JournalPage, viewer: Actor) -> Showing:
    handouts = journal.holders(viewer, [page.pk])[page.pk]
    current = journal.current_copy_id(page) if handouts else None
    on_television = [each for each in table.handouts if each.page_id == page.pk and not each.user_id]
    return Showing(
        share=switch(_("Shared: everyone can read and write it"), "share", (page.pk,), page.shared),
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
    return HandoutView(
        latest.pk, reading(latest.copy), Button(_("Keep among my clues"), "put-away", (latest.pk,), style=PRIMARY)
    )
