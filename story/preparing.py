"""What the GM does to prepare a mystery. None of it reaches the players."""

from collections.abc import Iterator
from contextlib import contextmanager

from campaigns.actor import Actor
from campaigns.audience import GM_ONLY
from campaigns.models import Entry, JournalPage, PageKind, Row, Undo
from campaigns.record import Change, record
from rules.facts import AnyFact, Fact
from rules.refusal import Refusal
from rules.words import _, lazy
from sheets.models import Character
from story.models import Part, Run, Step


class Prepared(Fact, tag="story.prepared"):
    what: AnyFact
    wording = lazy("The GM prepared {what}")


class Arranged(Fact, tag="story.arranged"):
    page: AnyFact
    wording = lazy("The GM arranged {page}")


@contextmanager
def preparing(actor: Actor) -> Iterator[Change]:
    with record(actor, undo=Undo.GM) as change:
        change.actor.require_gm()
        yield change


def load(change: Change, page_id: int, *kinds: PageKind) -> JournalPage:
    page = change.load(JournalPage, page_id)
    if page.kind not in kinds:
        raise JournalPage.DoesNotExist
    return page


def add_mystery(actor: Actor, name: str, text: str = "") -> JournalPage:
    with preparing(actor) as change:
        page = change.add(JournalPage(name=name, text=text, kind=PageKind.MYSTERY))
        change.log(Prepared(page.title), GM_ONLY, quiet=True)
    return page


def new_page(parent: JournalPage, kind: str, name: str, text: str) -> JournalPage:
    """A page in a mystery, or a clue at one of its places."""
    mystery_id = parent.pk if parent.kind == PageKind.MYSTERY else parent.mystery_id
    page = JournalPage(name=name, text=text, kind=kind, mystery_id=mystery_id)
    if parent.kind == PageKind.PLACE and kind == PageKind.CLUE:
        page.place = parent
    return page


def add_page(actor: Actor, parent_id: int, kind: str, name: str, text: str = "") -> JournalPage:
    with preparing(actor) as change:
        parent = load(change, parent_id, PageKind.MYSTERY, PageKind.PLACE)
        page = change.add(new_page(parent, kind, name, text))
        change.log(Prepared(page.title), GM_ONLY, quiet=True)
    return page


def file_under(actor: Actor, page_id: int, mystery_id: int | None, kind: str) -> Entry:
    """Make any page a place, a clue or a plain page of a mystery, or take it out of one."""
    with preparing(actor) as change:
        page = load(change, page_id, PageKind.PAGE, PageKind.PLACE, PageKind.CLUE)
        mystery = load(change, mystery_id, PageKind.MYSTERY) if mystery_id else None
        kind = kind if mystery else PageKind.PAGE
        if (page.mystery_id, page.kind) != (mystery_id or None, kind):
            unplace(change, page)
            page.mystery = mystery
            page.kind = kind
            change.topics.add(change.campaign.topic)
        change.log(Arranged(page.title), GM_ONLY, quiet=True)
    return change.entry


def unplace(change: Change, page: JournalPage) -> None:
    """It lies nowhere, nothing lies at it, and it is not the scene."""
    for run in change.belonging(Run, "scene_id", page.pk):
        run.scene = None
    page.place = None
    for clue in change.belonging(JournalPage, "place_id", page.pk):
        clue.place = None
    for part in change.belonging(Part, "page_id", page.pk):
        part.removed = True


def lay_clue(actor: Actor, clue_id: int, at: Row | None, skill: str = "") -> Entry:
    """`at` is a place of its mystery, or an NPC."""
    with preparing(actor) as change:
        clue = load(change, clue_id, PageKind.CLUE)
        unplace(change, clue)
        if isinstance(at, Character):
            change.add(Part(page=clue, person=load_subject(change, at)))
        elif at:
            clue.place = load(change, at.pk, PageKind.PLACE)
            if clue.place.mystery_id != clue.mystery_id:
                raise Refusal(_("That place is in another mystery."))
        clue.skill = skill
        change.log(Arranged(clue.title), GM_ONLY, quiet=True)
    return change.entry


def mark_central(actor: Actor, clue_id: int, is_central: bool) -> Entry:
    with preparing(actor) as change:
        clue = load(change, clue_id, PageKind.CLUE)
        clue.central = is_central
        change.log(Arranged(clue.title), GM_ONLY, quiet=True)
    return change.entry


def load_subject[R: Row](change: Change, row: R) -> R:
    subject = change.actor.find_row(Character if isinstance(row, Character) else row._meta.model, row.pk)
    if isinstance(subject, Character) and (subject.in_bestiary or not subject.npc):
        raise Refusal(_("Pick someone from the cast."))
    return subject  # type: ignore[return-value]


def add_part(actor: Actor, page_id: int, subject: Row) -> Entry:
    """Put a person, a fight or a table in a mystery or at a place. Once is enough."""
    with preparing(actor) as change:
        page = load(change, page_id, PageKind.MYSTERY, PageKind.PLACE)
        subject = load_subject(change, subject)
        (field,) = (name for name in Part.OWNERS if Part._meta.get_field(name).related_model is type(subject))
        if not Part.objects.of(change.actor).filter(page=page, **{field: subject}).exists():
            change.add(Part(page=page, **{field: subject}))
        change.log(Arranged(page.title), GM_ONLY, quiet=True)
    return change.entry


def remove_part(actor: Actor, part_id: int) -> Entry:
    with preparing(actor) as change:
        part = change.load(Part, part_id)
        part.removed = True
        change.log(Arranged(part.page.title), GM_ONLY, quiet=True)
    return change.entry


def add_step(actor: Actor, mystery_id: int, kind: str, name: str) -> Step:
    with preparing(actor) as change:
        mystery = load(change, mystery_id, PageKind.MYSTERY)
        if kind == Step.Kind.CATASTROPHE and change.all(Step.objects.filter(mystery=mystery, kind=kind)):
            raise Refusal(_("A countdown ends in one catastrophe. Edit the one that it has."))
        step = change.add(Step(mystery=mystery, kind=kind, name=name))
        change.log(Prepared(step.title), GM_ONLY, quiet=True)
    return step
