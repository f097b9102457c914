"""The group's own things, typed once. The library is the belongings that have no sheet."""

from collections.abc import Iterable, Sequence
from typing import Any

from django.db.models import Q, QuerySet

from campaigns.actor import Actor, Person
from campaigns.models import Entry, Undo
from campaigns.models.row import not_kept_from
from campaigns.offers import PRIMARY, Button, Offer, require
from campaigns.record import record
from rules.facts import AnyFact, Fact, Named
from rules.refusal import Refusal
from rules.searching import matcher
from rules.words import _, fold, lazy
from sheets import cast
from sheets.characters import add_thing
from sheets.models import Belonging, Character, Stock


class Shelved(Fact, tag="shelved"):
    name: Person
    thing: AnyFact
    wording = lazy("{name} put {thing} in the library")


class Handed(Fact, tag="handed"):
    who: Named
    thing: Named
    whom: Named
    wording = lazy("{who} handed {thing} to {whom}")


class Used(Fact, tag="used"):
    who: Named
    thing: Named
    wording = lazy("{who} uses {thing}")


def shelf[B: Stock](viewer: Actor, model: type[B]) -> QuerySet[B]:
    """What is in the library, whoever may see it."""
    return model.objects.of(viewer).filter(Q(sheet=None))


def known[B: Stock](viewer: Actor, model: type[B]) -> QuerySet[B]:
    """What is in the library, or on any live sheet that the viewer can read."""
    on_a_sheet = Q(sheet__removed=False) & Character.seen_by(viewer, prefix="sheet__")
    on_the_shelf = Q(sheet=None) & not_kept_from(viewer)
    return model.objects.of(viewer).filter(model.SHELVED, on_the_shelf | on_a_sheet)


def by_d66(entries: QuerySet[Any]) -> dict[int, Any]:
    """Of two entries with one number, the newer counts."""
    return {entry.d66: entry for entry in entries.filter(d66__gt=0).order_by("pk")}


def matching(querysets: Sequence[QuerySet[Any]], text: str, most: int) -> list[Any]:
    """One of each name, the library's own first."""
    wanted = fold(text)
    is_wanted = matcher(text)
    found: dict[str, tuple[int, int]] = {}
    for _is_carried, minus_pk, index, name in sorted(candidates(querysets)):
        if is_wanted(name):
            found.setdefault(fold(name), (index, -minus_pk))
    best = [found[name] for name in sorted(found, key=lambda name: (not name.startswith(wanted), name))[:most]]
    loaded = [things.in_bulk([pk for place, pk in best if place == index]) for index, things in enumerate(querysets)]
    return [loaded[index][pk] for index, pk in best]


def candidates(querysets: Sequence[QuerySet[Any]]) -> Iterable[tuple[bool, int, int, str]]:
    """Each thing's name, behind what sorts the library's first and then the newest."""
    for index, things in enumerate(querysets):
        for pk, name, sheet_id in things.values_list("pk", "name", "sheet_id"):
            yield bool(sheet_id), -pk, index, name


def copy_named[B: Stock](things: QuerySet[B], name: str) -> B | None:
    """A fresh copy of the thing that has this whole name, so that typing a known name brings its numbers along."""
    found = [thing for thing in matching([things], name, 1) if fold(thing.name) == fold(name)]
    return found[0].unused_copy() if found else None


def take[B: Stock](actor: Actor, sheets: type[Character], sheet_id: int, model: type[B], thing_id: int) -> B:
    return add_thing(actor, sheets, sheet_id, known(actor, model).get(pk=thing_id).unused_copy())


def shelve[B: Stock](actor: Actor, thing: B, original_id: int | None = None) -> B:
    """Put a new thing in the library. The one on a sheet that it was made from is then its copy, unless it is one."""
    with record(actor, undo=Undo.GM) as change:
        if not thing.is_shelved_kind:
            raise Refusal(_("That is not a thing for the library."))
        thing.sheet = None
        thing.source = None
        thing.customised = []
        thing.campaign = change.campaign
        thing.check_name_is_free(change.actor)
        change.add(thing)
        original = change.own(type(thing), original_id) if original_id else None
        if original and not original.source_id:
            original.source_id = thing.pk
        change.log(Shelved(change.actor.named, thing.named), quiet=True)
    return thing


def hand(actor: Actor, sheets: type[Character], model: type[Belonging], thing_id: int, to_id: int) -> Entry:
    """It leaves one sheet and a copy joins the other, so that both Histories tell of it."""
    with record(actor, undo=Undo.GM) as change:
        thing = change.own(model, thing_id)
        receiver = cast.load_seen(change, sheets, to_id)
        if thing.sheet is None or thing.sheet == receiver:
            raise Refusal(_("Pick someone else to hand it to."))
        if not thing.can_be_handed:
            raise Refusal(_("That is not a thing to hand over."))
        copy = thing.unused_copy()
        copy.sheet = receiver
        change.add(copy)
        thing.removed = True
        audience = thing.sheet.audience() if receiver.npc else receiver.audience()
        change.log(Handed(thing.sheet.named, thing.named, receiver.named), audience)
    return change.entry


def use(actor: Actor, model: type[Stock], thing_id: int) -> Entry:
    """Tell the table that a thing with no dice is put to use."""
    with record(actor) as change:
        thing = change.own(model, thing_id)
        require(use_offers(thing, change.actor), "use")
        thing.use_once()
        change.log(Used(thing.sheet.named, thing.named), thing.audience())
        change.save_entry()
    return change.entry


def use_offers(thing: Stock, viewer: Actor) -> list[Offer]:
    if not (thing.sheet and not thing.sheet.removed and thing.sheet.is_played_by(viewer) and thing.can_be_used):
        return []
    return [Offer([Button(_("Use"), "use", thing.address, style=PRIMARY)])]
