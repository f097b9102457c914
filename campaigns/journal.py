"""The campaign's journal, and showing its pages as handouts."""

from collections.abc import Collection
from itertools import islice

from django.db.models import F

from campaigns import edits, pictures
from campaigns.actor import Actor, Person, person
from campaigns.audience import GM_ONLY, TABLE, secret_with
from campaigns.models import Diff, Entry, Handout, Illustration, JournalPage, Member, PageCopy, Role, Undo
from campaigns.record import Change, record
from rules import markup
from rules.facts import AnyFact, Fact, listed
from rules.refusal import Refusal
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
    copy_id: int = 0
    wording = lazy("The GM showed {page} to {who}")
    in_recap = True

    def recap(self) -> str:
        return _("You saw {page}", page=self.page)


class TookBack(Fact, tag="took_back"):
    page: AnyFact
    who: AnyFact
    wording = lazy("The GM took {page} back from {who}")


class PutAway(Fact, tag="put_away"):
    name: Person
    wording = lazy("{name} put a handout away")


class Ticked(Fact, tag="ticked"):
    name: Person
    page: AnyFact
    wording = lazy("{name} ticked or unticked a box on {page}")


class Locked(Fact, tag="locked"):
    page: AnyFact
    wording = lazy("The GM changed who writes in {page}")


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


def lock(actor: Actor, page_id: int, locked: bool) -> Entry:
    with record(actor, undo=Undo.GM) as change:
        change.actor.require_gm()
        page = change.load(JournalPage, page_id)
        page.locked = locked
        change.log(Locked(page.title), GM_ONLY, quiet=True)
    return change.entry


def tick(actor: Actor, page_id: int, nth: int, seen: str, is_on: bool) -> Entry:
    """Set one box of a checklist. `seen` is the version of the words beside it, since lines come and go."""
    with record(actor) as change:
        page = change.own(JournalPage, page_id)
        box = next(islice(markup.BOX.finditer(page.text), min(nth, len(page.text)), None), None)
        if box is None or edits.version(box[3]) != seen:
            raise Refusal(_("That line has been changed meanwhile."))
        page.text = markup.ticked(page.text, box, is_on)
        change.log(Ticked(change.actor.named, page.title), page.audience("text"), quiet=True)
    return change.entry


def illustrate(actor: Actor, page_id: int, *redrawn: pictures.Redrawn) -> Entry:
    with record(actor) as change:
        page = change.own(JournalPage, page_id)
        for each in redrawn:
            change.add(Illustration(page=page, picture=pictures.store(change.campaign, each)))
        change.log(Illustrated(change.actor.named, page.title), page.audience("text"), quiet=True)
    return change.entry


def copy_to_give(change: Change, page: JournalPage) -> int:
    """The id of a copy that reads as the page does now."""
    return current_copy_id(page) or change.add(page.current_copy()).pk


def show(actor: Actor, page_id: int, member_ids: Collection[int] | None = None) -> Entry:
    """Put a copy in front of these players, or of all. The television gets it only if everyone does."""
    with record(actor, undo=Undo.GM) as change:
        change.actor.require_gm()
        page = change.load(JournalPage, page_id)
        players = change.all(Member.objects.filter(role=Role.PLAYER).select_related("user"))
        chosen = [member for member in players if member_ids is None or member.pk in member_ids]
        if players and not chosen:
            raise Refusal(_("Pick at least one."))
        held = {handout.user_id: handout for handout in change.all(Handout.objects.filter(page=page))}
        copy_id = copy_to_give(change, page)
        for user_id in [*(member.user_id for member in chosen), *([None] if chosen == players else [])]:
            handout = held.get(user_id) or change.add(Handout(page=page, user_id=user_id, copy_id=copy_id))
            handout.copy_id = copy_id
            handout.shown = change.campaign.revision
        who = listed(person(member.user) for member in chosen) if chosen else TheTable()
        audience = TABLE if chosen == players else secret_with(*(member.user_id for member in chosen))
        change.log(Showed(page.title, who, copy_id), audience)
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
        showings = Diff.objects.filter(model=Handout._meta.label_lower, row=handout.pk)
        change.touched |= set(showings.values_list("entry_id", flat=True))  # So that Discord lets go of it too.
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
