"""The campaign's journal, and showing its pages as handouts."""

from collections.abc import Collection
from itertools import islice
from typing import NamedTuple

from django.db.models import F, QuerySet

from campaigns import pictures
from campaigns.actor import Actor, Person, person
from campaigns.audience import GM_ONLY, TABLE, secret_with
from campaigns.models import Entry, Handout, Illustration, JournalPage, Member, PageCopy, Role, Undo
from campaigns.record import record
from rules.facts import AnyFact, Fact, listed
from rules.refusal import Refusal
from rules.searching import matcher
from rules.words import _, lazy


class BeganPage(Fact, tag="began_page"):
    name: Person
    page: AnyFact
    wording = lazy("{name} began the page {page}")


class Shared(Fact, tag="shared"):
    page: AnyFact
    wording = lazy("{page} is now shared")


class Unshared(Fact, tag="unshared"):
    page: AnyFact
    wording = lazy("{page} is now the GM’s alone")


class Illustrated(Fact, tag="illustrated"):
    name: Person
    page: AnyFact
    wording = lazy("{name} added a picture to {page}")


class TheTable(Fact, tag="the_table"):
    wording = lazy("the table")


class Showed(Fact, tag="showed"):
    page: AnyFact
    who: AnyFact
    wording = lazy("The GM showed {page} to {who}")


class TookBack(Fact, tag="took_back"):
    page: AnyFact
    who: AnyFact
    wording = lazy("The GM took {page} back from {who}")


class PutAway(Fact, tag="put_away"):
    name: Person
    wording = lazy("{name} put a handout away")


class PageListing(NamedTuple):
    """A page in the journal's list, as one viewer knows it."""

    pk: int
    name: str
    shared: bool


def open_pages(viewer: Actor) -> QuerySet[JournalPage]:
    """The pages that this viewer reads as they stand, and may write in."""
    return JournalPage.objects.controlled_by(viewer)


def clues(viewer: Actor) -> QuerySet[Handout]:
    """The copies that this viewer holds of other pages."""
    handouts = Handout.objects.of(viewer).filter(user_id=viewer.user.pk, page__removed=False, page__shared=False)
    return handouts.none() if viewer.is_gm else handouts


def read(viewer: Actor, page_id: int) -> tuple[JournalPage | None, PageCopy]:
    """What this viewer reads of a page; and the page itself, if it is open to them."""
    if page := open_pages(viewer).filter(pk=page_id).first():
        return page, page.current_copy()
    return None, clues(viewer).select_related("copy").get(page_id=page_id).copy


def search(viewer: Actor, words: str, wanted_part: slice) -> list[PageListing]:
    """The newest that hold the words."""
    pages = open_pages(viewer).order_by("-pk").values_list("pk", "name", "shared", "text" if words else "name")
    copies = clues(viewer).order_by("-page_id")
    held = copies.values_list("page_id", "copy__name", "page__shared", "copy__text" if words else "copy__name")
    is_wanted = matcher(words)
    found = []
    for rows in (pages, held):
        matches = (row for row in rows.iterator(100) if is_wanted(f"{row[1]} {row[3]}"))
        found += [PageListing(*row[:3]) for row in islice(matches, wanted_part.stop)]
    return sorted(found, reverse=True)[wanted_part]


def holders(viewer: Actor, page_ids: list[int]) -> dict[int, list[Handout]]:
    """For the GM: by page, the copies that members hold."""
    seated = Member.objects.of(viewer).values("user_id")
    handouts = Handout.objects.of(viewer).filter(page_id__in=page_ids, user__in=seated).select_related("user")
    found: dict[int, list[Handout]] = {page_id: [] for page_id in page_ids}
    for handout in handouts.order_by("pk") if viewer.is_gm else []:
        found[handout.page_id].append(handout)
    return found


def current_copy_id(page: JournalPage) -> int | None:
    """The last copy that was shown, unless the page has changed since."""
    last = PageCopy.objects.filter(page=page, removed=False).last()
    return last.pk if last and last.reads_like(page.current_copy()) else None


def add_page(actor: Actor, name: str, text: str = "") -> JournalPage:
    """The GM's pages start as the GM's alone."""
    with record(actor) as change:
        page = change.add(JournalPage(name=name, text=text, shared=not change.actor.is_gm))
        change.log(BeganPage(change.actor.named, page.title), page.audience(), quiet=True)
    return page


def share(actor: Actor, page_id: int, shared: bool) -> Entry:
    with record(actor, undo=Undo.GM) as change:
        change.actor.require_gm()
        page = change.load(JournalPage, page_id)
        page.shared = shared
        change.log(Shared(page.title) if shared else Unshared(page.title), page.audience())
    return change.entry


def illustrate(actor: Actor, page_id: int, redrawn: pictures.Redrawn) -> Entry:
    with record(actor) as change:
        page = change.own(JournalPage, page_id)
        change.add(Illustration(page=page, picture=pictures.store(change.campaign, redrawn)))
        change.log(Illustrated(change.actor.named, page.title), page.audience(), quiet=True)
    return change.entry


def show(actor: Actor, page_id: int, member_ids: Collection[int]) -> Entry:
    """Put a copy in front of these players. The television gets it only if everyone does."""
    with record(actor, undo=Undo.GM) as change:
        change.actor.require_gm()
        page = change.load(JournalPage, page_id)
        players = change.all(Member.objects.filter(role=Role.PLAYER).select_related("user"))
        chosen = [member for member in players if member.pk in member_ids]
        if players and not chosen:
            raise Refusal(_("Pick at least one."))
        held = {handout.user_id: handout for handout in change.all(Handout.objects.filter(page=page))}
        copy_id = current_copy_id(page) or change.add(page.current_copy()).pk
        for user_id in [*(member.user_id for member in chosen), *([None] if chosen == players else [])]:
            handout = held.get(user_id) or change.add(Handout(page=page, user_id=user_id, copy_id=copy_id))
            handout.copy_id = copy_id
            handout.shown = change.campaign.revision
        who = listed(person(member.user) for member in chosen) if chosen else TheTable()
        audience = TABLE if chosen == players else secret_with(*(member.user_id for member in chosen))
        change.log(Showed(page.title, who), audience)
        change.topics.add(page.topic)
        change.save_entry()
    return change.entry


def take_back(actor: Actor, handout_id: int) -> Entry:
    """The television shows only what everyone holds, so it loses its copy too."""
    with record(actor, undo=Undo.GM) as change:
        change.actor.require_gm()
        handout = change.load(Handout, handout_id)
        for each in (handout, *change.all(Handout.objects.filter(page_id=handout.page_id, user=None))):
            each.removed = True
        who = person(handout.user) if handout.user else TheTable()
        change.log(TookBack(handout.page.title, who), GM_ONLY)
    return change.entry


def put_away(actor: Actor, handout_id: int) -> Entry:
    with record(actor, undo=Undo.NOBODY, archived=True) as change:
        handout = change.own(Handout, handout_id)
        handout.put_away = change.campaign.revision
        others = change.all(Handout.objects.filter(page_id=handout.page_id, shown__gt=F("put_away")))
        if [other.user_id for other in others] == [None]:  # The television follows the last player.
            others[0].put_away = change.campaign.revision
        change.log(PutAway(change.actor.named), GM_ONLY, quiet=True)
        change.topics.add(handout.topic)
        change.save_entry()
    return change.entry
