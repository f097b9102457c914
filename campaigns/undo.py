"""Takes back an entry and the later steps on its card, for any game, from the logged diffs alone."""

import json
from typing import Any

from django.apps import apps
from django.db import IntegrityError, transaction
from django.db.models import Q, QuerySet

from campaigns.actor import Actor
from campaigns.models import Diff, Entry, Logged, Row, Undo
from campaigns.record import Change, record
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
        check_nothing_later(change, diffs, entries)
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


def check_nothing_later(change: Change, diffs: list[Diff], entries: list[Entry]) -> None:
    """A field that was changed and changed back has still moved, so ask the log and not only the value."""
    for diff in {(diff.model, diff.row, diff.field): diff for diff in diffs}.values():
        standing = Q(entry__undone=False, entry_id__gt=diff.entry_id) & ~Q(entry__event=UNDID) & ~Q(entry__in=entries)
        # A row cannot be unmade while anything has been written in it since.
        unmakes = diff.field == "removed" and diff.before
        if later := history_of(diff.model, diff.row, None if unmakes else diff.field).filter(standing).first():
            raise blocked_by(change.actor, later)


def reverse(change: Change, diffs: list[Diff]) -> None:
    rows: dict[tuple[str, int], Logged] = {}
    for diff in diffs:
        if (diff.model, diff.row) not in rows:
            rows[diff.model, diff.row] = change.track(apps.get_model(diff.model)._default_manager.get(pk=diff.row))
        row = rows[diff.model, diff.row]
        if not row.is_open_to(change.actor):
            raise Refusal(_("Only the GM can take that back."))
        if json.loads(json.dumps(getattr(row, diff.field))) != diff.after:  # As it was logged: a tuple is a list.
            raise blocked_by(change.actor, history_of(diff.model, diff.row, diff.field).first())
        setattr(row, diff.field, diff.before)
    save_or_refuse(change)
    for diff in diffs:
        if diff.field == "removed" and isinstance(row := rows[diff.model, diff.row], Row):
            check_links(change.actor, row, diff.entry_id)
    for row in rows.values():
        row.after_undo(change)


def save_or_refuse(change: Change) -> None:
    try:
        with transaction.atomic():
            change.save()
    except IntegrityError as error:
        raise Refusal(_("Something newer has taken its place. Remove that first.")) from error


def check_links(actor: Actor, row: Row, since: int = 0) -> None:
    """No live row may be left pointing at a removed one, unless it did so before entry `since` brought that back."""
    for link in row._meta.get_fields():
        if not (link.related_model and isinstance(link.related_model, type) and issubclass(link.related_model, Row)):
            continue
        if row.removed and link.one_to_many:
            if later := linked_since(row, link.remote_field, since):
                raise blocked_by(actor, later)
        elif not row.removed and link.many_to_one and link.name not in row.UNLOGGED:
            other = link.related_model.objects.filter(removed=True, pk=getattr(row, link.attname)).first()  # type: ignore[union-attr]
            if other:
                raise blocked_by(actor, history_of(other._meta.label_lower, other.pk, "removed").first())


def linked_since(row: Row, key: Any, since: int) -> Diff | None:
    others = key.model.objects.filter(removed=False, **{key.name: row}).values("pk")
    diffs = Diff.objects.filter(model=key.model._meta.label_lower, row__in=others, field__in=["removed", key.attname])
    return diffs.filter(entry_id__gte=since, entry__undone=False).select_related("entry").last()


def history_of(model: str, row: int, field: str | None) -> QuerySet[Diff]:
    diffs = Diff.objects.filter(model=model, row=row).select_related("entry").order_by("-id")
    return diffs.filter(field=field) if field else diffs


def blocked_by(actor: Actor, later: Diff | None) -> Refusal:
    if later and actor.sees(later.entry.audience()):
        return Refusal(_("A later change is in the way: “{what}”. Undo that first.", what=later.entry.text))
    return Refusal(_("A later change is in the way. Ask the GM."))
