"""What the GM does to the library's entries: adding, correcting, and passing a correction on to the copies."""

import re
from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import Any

from campaigns import edits
from campaigns.actor import Actor, Person
from campaigns.audience import GM_ONLY
from campaigns.edits import Conflict, version
from campaigns.models import Entry, Row, Undo
from campaigns.offers import Button, Offer, require
from campaigns.record import Change, record
from campaigns.tables import Rollable, Span
from rules.facts import AnyFact, Fact
from rules.refusal import Refusal
from rules.words import _, dotted, fold, lazy, listing, ngettext
from sheets.importing import cells
from sheets.importing.cells import Column, Links
from sheets.library import Shelved, by_d66
from sheets.models import Stock
from sheets.shelves import Shelf, by_name, column_cells, linked


class EditedEntry(Fact, tag="edited_entry"):
    name: Person
    row: AnyFact
    wording = lazy("{name} edited {row} in the library")


class UpdatedCopies(Fact, tag="updated_copies"):
    name: Person
    thing: AnyFact
    wording = lazy("{name} updated the copies of {thing}")


def add(actor: Actor, shelf: Shelf, texts: Mapping[str, str]) -> Row:
    with record(actor, undo=Undo.GM) as change:
        change.actor.require_gm()
        row = shelf.build(with_numbers(shelf, texts))
        row.after_read()
        change.add(row).check_name_is_free()
        change.log(Shelved(change.actor.named, row.title), GM_ONLY, quiet=True)
    return row


def with_numbers(shelf: Shelf, texts: Mapping[str, str]) -> Mapping[str, str]:
    """A creature can be typed whole, as "Wrecker: Physique 3, Toughness 2/1"."""
    stats = shelf.column("stats")
    name, _colon, numbers = texts["name"].rpartition(":")
    if not (stats and re.search(r"[0-9]", numbers)):
        return texts
    try:
        stats.values(numbers)
    except Refusal:
        if re.search(r"[0-9] ?,", numbers):
            raise
        return texts  # Only a name with a number in it.
    if not name.strip():
        raise Refusal(_("Put its name first, as in “Wrecker: {numbers}”.", numbers=numbers[:30]))
    return {**texts, "name": name, "stats": numbers}


def set_cell(
    actor: Actor, shelves: Sequence[Shelf], shelf: Shelf, pk: int, column: Column, text: str, seen: str | None
) -> Entry:
    """`seen` is the version of the cell that the writer started from."""
    with record(actor) as change:
        change.actor.require_gm()
        row = change.load(shelf.model, pk)
        if not shelf.holds(row):
            raise shelf.model.DoesNotExist
        (before,) = column_cells(change.actor, shelves, column, [row])
        if column.links:
            relink(change, shelves, column.links, row, cells.names(text))
            change.log(EditedEntry(change.actor.named, row.title), GM_ONLY, quiet=True)
        else:
            set_values(change, row, column.values(text))
        (after,) = column_cells(change.actor, shelves, column, [row])
        if after != before and column.style != "switch" and seen not in (None, version(before)):
            raise Conflict(str(before))
    return change.entry


def set_values(change: Change, row: Row, values: Mapping[str, Any]) -> None:
    """A cell that changes one field is an edit like any other."""
    moved = {name: value for name, value in values.items() if getattr(row, name) != value}
    if len(moved) == 1:
        edits.edit_field(change, row, *moved.popitem())
        return
    change.log(EditedEntry(change.actor.named, row.title), GM_ONLY, quiet=True)
    for name, value in moved.items():
        edits.set_field(change, row, name, value)


def relink(change: Change, shelves: Sequence[Shelf], links: Links, row: Row, names: list[str]) -> None:
    allowed = [shelf for shelf in shelves if shelf.key in links.shelves]
    known = {name: pk for (_family, name), (_shelf, pk) in by_name(change.actor, allowed).items()}
    if unknown := next((name for name in names if fold(name) not in known), None):
        raise Refusal(why_not_found(unknown, allowed))
    wanted = dict.fromkeys(known[fold(name)] for name in names)
    target = f"{links.target}_id"
    present = {getattr(link, target): link for link in linked(change.actor, shelves, links, [row])[row.pk]}
    for pk in present.keys() - wanted.keys():
        change.track(present[pk]).removed = True
    change.save()
    change.add_all([links.model(**{links.owner: row, target: pk}) for pk in wanted if pk not in present])


def why_not_found(name: str, shelves: Sequence[Shelf]) -> str:
    where = listing((shelf.label for shelf in shelves), either=True)
    return _(
        "“{name}” is not under {shelves}. Add it there first. If a name holds a comma, end each with ;",
        name=name[:80],
        shelves=where,
    )


def outdated(viewer: Actor, things: Sequence[Stock]) -> dict[int, list[tuple[Stock, list[str]]]]:
    """By library thing, the copies that differ from it, and in which fields. What was edited on a copy is its own."""
    found: dict[int, list[tuple[Stock, list[str]]]] = defaultdict(list)
    if not things:
        return found
    model: Any = type(things[0])
    sources = {thing.pk: thing for thing in things}
    copies = model.objects.of(viewer).filter(source__in=things, sheet__removed=False).select_related("sheet")
    for copy in copies.order_by("pk"):
        if stale := copy.stale_fields(sources[copy.source_id]):
            found[copy.source_id].append((copy, stale))
    return found


def update_offer(thing: Stock, copies: Sequence[tuple[Stock, list[str]]]) -> list[Button]:
    if not copies:
        return []
    one = _("Update {who}’s copy", who=copies[0][0].sheet.short_name)
    label = ngettext("Update {n} copy", "Update {n} copies", len(copies)) if copies[1:] else one
    return [Button(label, "update-copies", thing.address, style="text wraps")]


def update_copies(actor: Actor, model: Any, thing_id: int) -> Entry:
    with record(actor, undo=Undo.GM) as change:
        change.actor.require_gm()
        thing = change.load(model, thing_id)
        copies = outdated(change.actor, [thing])[thing.pk]
        require([Offer(update_offer(thing, copies))], "update-copies")
        for copy, names in copies:
            for name in names:
                setattr(change.track(copy), name, getattr(thing, name))
        is_seen = thing.audience().public and any(copy.audience().public for copy, _names in copies)
        change.log(UpdatedCopies(change.actor.named, thing.named), None if is_seen else GM_ONLY)
    return change.entry


def d66_table(change: Change, shelf: Shelf) -> Rollable:
    change.actor.require_gm()
    assert shelf.d66_title
    rows = by_d66(shelf.model.objects.of(change.actor).filter(**shelf.where))
    return Rollable(shelf.d66_title, "d66", [Span(n, n, dotted([row.name, row.note])) for n, row in rows.items()])
