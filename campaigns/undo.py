"""Takes back an entry and the later steps on its card, for any game, from the logged diffs alone."""

import json
from collections import defaultdict
from collections.abc import Iterable
from typing import Any

from django.apps import apps
from django.db import IntegrityError, transaction
from django.db.models import Max, OuterRef, QuerySet, Subquery

from campaigns.actor import Actor
from campaigns.models import Diff, Entry, Logged, Row, Undo
from campaigns.record import Change, record
from campaigns.tracked import ids_by_model
from rules.refusal import Refusal
from rules.words import _

UNDID = "undid"


def undo(actor: Actor, entry_id: int) -> Entry:
    with record(actor, UNDID) as change:
        first = Entry.objects.visible_to(change.actor).get(pk=entry_id)
        entries = from_here_on(first)
        check_right(change.actor, first, entries)
        diffs = list(Diff.objects.filter(entry__in=entries).order_by("-entry_id", "-id"))
        check_redo(change.actor, diffs)
        check_nothing_later(change.actor, entries)
        for entry in entries:
            change.track(entry).undone = True
        reverse(change, diffs)
        if any(entry.undo == Undo.GM for entry in entries):
            change.entry.undo = Undo.GM
        describe(change, first)
        # What is unmade takes its History with it, so the way back must be in the log.
        change.entry.quiet &= not any(diff.field == "removed" and diff.before for diff in diffs)
    return change.entry


def from_here_on(first: Entry) -> list[Entry]:
    """Where several answer one card apart from each other, only the steps that build on this one."""
    steps = Entry.objects.filter(card_id=first.card_id or first.pk, revision__gt=first.revision, undone=False)
    if not (first.card and first.card.data.get("apart")):
        return [first, *steps]
    entries, rows = [first], set(first.diffs.values_list("model", "row"))
    for step in steps.order_by("revision"):
        if rows & (own := set(step.diffs.values_list("model", "row"))):
            entries, rows = [*entries, step], rows | own
    return entries


def check_redo(actor: Actor, diffs: list[Diff]) -> None:
    """A step comes back only to a card that stands as it was left."""
    restored = [diff.row for diff in diffs if (diff.model, diff.field) == ("campaigns.entry", "undone") and diff.after]
    first = Entry.objects.filter(pk__in=restored).order_by("revision").first()
    if first and first.card:
        if first.card.undone:
            raise Refusal(_("That card has been voided since. Restore it first."))
        if later := from_here_on(first)[1:]:
            raise blocked_by(actor, Diff(entry=later[0]))


def check_right(actor: Actor, first: Entry, entries: list[Entry]) -> None:
    if first.undone:
        raise Refusal(_("That has already been undone."))
    if first.undo == Undo.NOBODY:
        raise Refusal(_("That cannot be undone."))
    if not all(actor.may_undo(entry) for entry in entries):
        raise Refusal(_("Only the GM can take that back."))


def describe(change: Change, first: Entry) -> None:
    redo = first.event == UNDID and not first.data["redo"]
    what = first.data["what"] if first.event == UNDID else first.text
    change.entry.data = {"what": what, "redo": redo}
    text = _("{name} restored: {what}", name=change.actor.name, what=what)
    if not redo:
        text = _("{name} undid: {what}", name=change.actor.name, what=what)
    change.say(text, first.audience(), quiet=first.quiet)


def check_nothing_later(actor: Actor, entries: list[Entry]) -> None:
    """A field that was changed and changed back has still moved, so ask the log and not only the value."""
    later = Diff.objects.filter(model=OuterRef("model"), row=OuterRef("row"), entry_id__gt=OuterRef("entry_id"))
    standing = later.filter(entry__undone=False).exclude(entry__event=UNDID).exclude(entry__in=entries).order_by("-id")
    own = Diff.objects.filter(entry__in=entries)
    # A row cannot be unmade while anything has been written in it since.
    unmade = own.filter(field="removed", before=True)
    for diffs, obstacles in ((own, standing.filter(field=OuterRef("field"))), (unmade, standing)):
        found = diffs.aggregate(latest=Max(Subquery(obstacles.values("id")[:1])))["latest"]
        if found:
            raise blocked_by(actor, Diff.objects.get(pk=found))


def load_rows(change: Change, diffs: list[Diff]) -> dict[tuple[str, int], Logged]:
    ids = defaultdict(set)
    for diff in diffs:
        ids[diff.model].add(diff.row)
    return {
        (label, row.pk): change.track(row)
        for label in ids
        for row in apps.get_model(label)._default_manager.filter(pk__in=ids[label]).order_by("-pk")
    }


def check_still_theirs(actor: Actor, rows: Iterable[Logged]) -> None:
    """A character may have changed hands since."""
    if actor.is_gm:
        return
    for model, ids in ids_by_model(row for row in rows if isinstance(row, Row)).items():
        if model.objects.filter(model.in_hands_of(actor.user.pk), pk__in=ids).count() < len(ids):
            raise Refusal(_("Only the GM can take that back."))


def reverse(change: Change, diffs: list[Diff]) -> None:
    rows = load_rows(change, diffs)
    check_still_theirs(change.actor, rows.values())
    for diff in diffs:
        row = rows[diff.model, diff.row]
        value = getattr(row, diff.field)
        if value != diff.after and json.loads(json.dumps(value)) != diff.after:  # As it was logged, a tuple is a list.
            raise blocked_by(change.actor, history_of(diff.model, diff.row, diff.field).first())
        setattr(row, diff.field, diff.before)
    save_or_refuse(change)
    if flips := [diff for diff in diffs if diff.field == "removed"]:
        flipped: list[Any] = [rows[diff.model, diff.row] for diff in flips]
        check_links(change.actor, flipped, since=min(diff.entry_id for diff in flips))
    for row in rows.values():
        row.after_undo(change)


def save_or_refuse(change: Change) -> None:
    try:
        with transaction.atomic():
            change.save()
    except IntegrityError as error:
        raise Refusal(_("Something newer has taken its place. Remove that first.")) from error


def check_links(actor: Actor, rows: list[Row], since: int = 0) -> None:
    """No live row may be left pointing at a removed one, unless it did so before entry `since` brought that back."""
    for model, ids in ids_by_model(row for row in rows if row.removed).items():
        for link in links_of(model):
            if link.one_to_many and (later := linked_since(ids, link.remote_field, since)):
                raise blocked_by(actor, later)
    for model, ids in ids_by_model(row for row in rows if not row.removed).items():
        for link in links_of(model):
            if link.many_to_one and link.name not in model.UNLOGGED:
                targets = model.objects.filter(pk__in=ids).values(link.attname)
                if gone := link.related_model.objects.filter(removed=True, pk__in=targets).first():
                    raise blocked_by(actor, history_of(gone._meta.label_lower, gone.pk, "removed").first())


def links_of(model: type[Row]) -> list[Any]:
    fields = model._meta.get_fields()
    return [link for link in fields if isinstance(link.related_model, type) and issubclass(link.related_model, Row)]


def linked_since(ids: list[int], key: Any, since: int) -> Diff | None:
    others = key.model.objects.filter(removed=False, **{f"{key.attname}__in": ids}).values("pk")
    diffs = Diff.objects.filter(model=key.model._meta.label_lower, row__in=others, field__in=["removed", key.attname])
    return diffs.filter(entry_id__gte=since, entry__undone=False).select_related("entry").last()


def history_of(model: str, row: int, field: str | None) -> QuerySet[Diff]:
    diffs = Diff.objects.filter(model=model, row=row).select_related("entry").order_by("-id")
    return diffs.filter(field=field) if field else diffs


def blocked_by(actor: Actor, later: Diff | None) -> Refusal:
    if later and actor.sees(later.entry.audience()):
        return Refusal(_("A later change is in the way: “{what}”. Undo that first.", what=later.entry.text))
    return Refusal(_("A later change is in the way. Ask the GM."))
