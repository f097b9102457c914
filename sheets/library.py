"""The group's own things, typed once. The library is the belongings that have no sheet."""

from typing import TypeVar

from django.db.models import Q, QuerySet

from campaigns.actor import Actor
from campaigns.models import Entry, Undo
from campaigns.record import record
from rules.refusal import Refusal
from rules.words import _, fold
from sheets import cast
from sheets.characters import add_thing
from sheets.models import Belonging, Character

B = TypeVar("B", bound=Belonging)


def known(viewer: Actor, model: type[B]) -> QuerySet[B]:
    """What is in the library, or on any sheet that the viewer can read."""
    things = model.objects.of(viewer).filter(model.SHELVED)
    return things if viewer.is_gm else things.filter(Q(sheet=None) | Q(sheet__npc=False))


def matching(things: QuerySet[B], text: str, most: int) -> list[B]:
    """One of each name, the library's own first. Matched here, because SQLite folds the case of ASCII only."""
    found: dict[str, int] = {}
    for pk, name, _sheet in sorted(
        things.values_list("pk", "name", "sheet_id"), key=lambda row: (bool(row[2]), -row[0])
    ):
        if fold(text) in fold(name):
            found.setdefault(fold(name), pk)
    best = sorted(found, key=lambda name: (not name.startswith(fold(text)), name))[:most]
    rows = things.in_bulk([found[name] for name in best])
    return [rows[found[name]] for name in best]


def take(actor: Actor, sheets: type[Character], sheet_id: int, model: type[B], thing_id: int) -> B:
    return add_thing(actor, sheets, sheet_id, known(actor, model).get(pk=thing_id).unused_copy())


def shelve(actor: Actor, thing: B) -> B:
    with record(actor, "shelved", undo=Undo.GM) as change:
        thing.sheet = None
        names = type(thing).objects.of(change.actor).filter(sheet=None).values_list("name", flat=True)
        if fold(thing.name) in map(fold, names):
            raise Refusal(_("The library has {thing} already.", thing=thing.name))
        change.say(_("{name} put {thing} in the library", name=change.actor.name, thing=thing.name), quiet=True)
        return change.add(thing)


def hand(actor: Actor, sheets: type[Character], model: type[Belonging], thing_id: int, to_id: int) -> Entry:
    """It leaves one sheet and a copy joins the other, so that both Histories tell of it."""
    with record(actor, "handed_item", undo=Undo.GM) as change:
        thing, to = change.own(model, thing_id), cast.load_seen(change, sheets, to_id)
        if thing.sheet is None or thing.sheet == to:
            raise Refusal(_("Pick someone else to hand it to."))
        if not thing.can_be_handed:
            raise Refusal(_("That is not a thing to hand over."))
        change.add(cast.copy_of(thing, sheet=to))
        thing.removed = True
        text = _("{who} handed {thing} to {whom}", who=thing.sheet.known_as, thing=thing.name, whom=to.known_as)
        change.say(text, thing.sheet.audience() if to.npc else to.audience())
    return change.entry
