"""The campaign's journal, and showing its pages as handouts."""

from collections.abc import Collection
from itertools import islice

from django.db.models import Q, QuerySet

from campaigns.actor import Actor
from campaigns.audience import GM_ONLY, TABLE
from campaigns.models import Entry, Handout, Illustration, JournalPage, Member, Picture, Role, Undo
from campaigns.record import record
from rules.refusal import Refusal
from rules.words import _, fold, listing

PICTURE_SIDE = 1600
MOST_PICTURES = 20


def readable(viewer: Actor) -> QuerySet[JournalPage]:
    pages = JournalPage.objects.of(viewer)
    clues = Handout.objects.of(viewer).filter(user=viewer.user).values("page_id")
    return pages if viewer.is_gm else pages.filter(Q(shared=True) | Q(pk__in=clues))


def search(viewer: Actor, text: str, most: int) -> list[JournalPage]:
    """The newest that hold the text. Matched here, because SQLite folds the case of ASCII only."""
    pages = readable(viewer).order_by("-pk")
    if not text:
        return list(pages.defer("text")[:most])
    return list(islice((page for page in pages.iterator() if fold(text) in fold(f"{page.name} {page.text}")), most))


def add_page(actor: Actor, name: str, text: str = "") -> JournalPage:
    """The GM's pages start as the GM's alone."""
    with record(actor, "page") as change:
        page = change.add(JournalPage(name=name, text=text, shared=not change.actor.is_gm))
        change.say(_("{name} began the page {page}", name=change.actor.name, page=name), page.audience(), quiet=True)
    return page


def share(actor: Actor, page_id: int, shared: bool) -> Entry:
    with record(actor, "shared", undo=Undo.GM) as change:
        change.actor.require_gm()
        page = change.load(JournalPage, page_id)
        page.shared = shared
        text = _("{page} is now shared", page=page) if shared else _("{page} is now the GM’s alone", page=page)
        change.say(text, page.audience())
    return change.entry


def illustrate(actor: Actor, page_id: int, content: bytes) -> Entry:
    with record(actor, "illustrated") as change:
        page = change.own(JournalPage, page_id)
        if page.illustrations.filter(removed=False).count() >= MOST_PICTURES:
            raise Refusal(_("A page takes up to {most} pictures.", most=MOST_PICTURES))
        change.add(Illustration(page=page, picture=Picture.objects.create(campaign=change.campaign, content=content)))
        change.say(
            _("{name} added a picture to {page}", name=change.actor.name, page=page), page.audience(), quiet=True
        )
    return change.entry


def show(actor: Actor, page_id: int, member_ids: Collection[int]) -> Entry:
    """Only a page that everyone is shown goes in the table's log, and on the television."""
    with record(actor, "showed", undo=Undo.GM) as change:
        change.actor.require_gm()
        page = change.load(JournalPage, page_id)
        players = change.all(Member.objects.filter(role=Role.PLAYER).select_related("user"))
        chosen = [member for member in players if member.pk in member_ids]
        if players and not chosen:
            raise Refusal(_("Pick at least one."))
        held = {handout.user_id: handout for handout in change.all(Handout.objects.filter(page=page))}
        for user_id in [*(member.user_id for member in chosen), *([None] if chosen == players else [])]:
            (held.get(user_id) or change.add(Handout(page=page, user_id=user_id))).in_front = True
        change.say(
            _("The GM showed {page} to {who}", page=page, who=listing(chosen) or _("the table")),
            TABLE if chosen == players else GM_ONLY,
        )
        change.topics.add(page.topic)
        change.save_entry()
    return change.entry


def put_away(actor: Actor, handout_id: int) -> Entry:
    with record(actor, "put_away", undo=Undo.NOBODY, archived=True) as change:
        handout = change.own(Handout, handout_id)
        handout.in_front = False
        others = change.all(Handout.objects.filter(page_id=handout.page_id, in_front=True))
        if [other.user_id for other in others] == [None]:  # The television follows the last player.
            others[0].in_front = False
        change.say(_("{name} put a handout away", name=change.actor.name), GM_ONLY, quiet=True)
        change.topics.add(handout.topic)
        change.save_entry()
    return change.entry
