"""Takes back an entry and the later steps on its card, for any game, from the logged diffs alone."""

import json
from collections import Counter, defaultdict
from collections.abc import Iterable
from typing import Any

from django.apps import apps
from django.db import IntegrityError, transaction
from django.db.models import Max, OuterRef, QuerySet, Subquery

from campaigns.actor import Actor, Person
from campaigns.fields import TypedField, find_field
from campaigns.hooks import Hooks
from campaigns.models import Diff, Entry, Logged, Row, Undo
from campaigns.record import Change, record
from campaigns.tracked import ids_by_model
from rules.facts import AnyFact, Fact
from rules.payloads import dump
from rules.refusal import Refusal
from rules.words import _, fold, lazy

TOO_OLD = lazy("That can no longer be undone: it is from before an upgrade.")
MOST_CHECKED = 30  # Diffs, by `why_not`.


class Undid(Fact, tag="undid"):
    name: Person
    what: AnyFact
    redo: bool = False

    def sentence(self) -> str:
        if self.redo:
            return _("{name} restored: {what}", name=self.name, what=self.what)
        return _("{name} undid: {what}", name=self.name, what=self.what)


def undo(actor: Actor, entry_id: int) -> Entry:
    with record(actor) as change:
        first = Entry.objects.visible_to(change.actor).get(pk=entry_id)
        entries = from_here_on(first)
        diffs = checked_diffs(change.actor, entries)
        change.entry.is_undo = True
        for entry in entries:
            change.track(entry).undone = True
        reverse(change, diffs)
        if any(entry.undo == Undo.GM for entry in entries):
            change.entry.undo = Undo.GM
        # What is unmade takes its History with it, so the way back must be in the log.
        unmakes = any(diff.field == "removed" and diff.before for diff in diffs)
        change.log(undoing(change.actor, first.fact), first.audience(), quiet=first.quiet and not unmakes)
    return change.entry


def undoing(actor: Actor, fact: AnyFact) -> Undid:
    if isinstance(fact, Undid):
        return Undid(actor.named, fact.what, redo=not fact.redo)
    return Undid(actor.named, fact)


def why_not(actor: Actor, first: Entry) -> str:
    """Why undoing this entry would be refused, as far as reading can tell. It is empty if nothing is in the way."""
    try:
        diffs = checked_diffs(actor, from_here_on(first))
        check_unmaking(actor, diffs)
    except Refusal as refusal:
        return str(refusal)
    return ""


def checked_diffs(actor: Actor, entries: list[Entry]) -> list[Diff]:
    """What these entries changed, newest first."""
    check_right(actor, entries)
    diffs = list(Diff.objects.filter(entry__in=entries).order_by("-entry_id", "-id"))
    if not all(find_field(diff.model, diff.field) for diff in diffs):
        raise Refusal(TOO_OLD)
    check_redo(actor, diffs)
    check_nothing_later(actor, entries)
    return diffs


def check_unmaking(actor: Actor, diffs: list[Diff]) -> None:
    """Refuse to unmake a row that a later entry's rows point at."""
    own = {diff.entry_id for diff in diffs}
    for diff in diffs[:MOST_CHECKED]:
        if diff.field == "removed" and diff.before:
            keys = [link.remote_field for link in links_of(apps.get_model(diff.model)) if link.one_to_many]
            for later in filter(None, (linked_since([diff.row], key, min(own)) for key in keys)):
                if later.entry_id not in own:
                    raise blocked_by(actor, later)


def from_here_on(first: Entry) -> list[Entry]:
    """The entry and the later steps on its card. On one that several answer apart, only those that build on it."""
    steps = Entry.objects.filter(card_id=first.card_id or first.pk, revision__gt=first.revision, undone=False)
    if not (first.card and first.card.content and first.card.content.answered_apart):
        return [first, *steps]
    entries = [first]
    rows = set(first.diffs.values_list("model", "row"))
    for step in steps.order_by("revision"):
        own = set(step.diffs.values_list("model", "row"))
        if rows & own:
            entries.append(step)
            rows |= own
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


def check_right(actor: Actor, entries: list[Entry]) -> None:
    first = entries[0]
    if first.undone:
        raise Refusal(_("That has already been undone."))
    if first.undo == Undo.NOBODY:
        raise Refusal(_("That cannot be undone."))
    if any(entry.undo == Undo.EXPIRED for entry in entries):
        raise Refusal(TOO_OLD)
    if not all(actor.may_undo(entry) for entry in entries):
        raise Refusal(_("Only the GM can take that back."))


def check_nothing_later(actor: Actor, entries: list[Entry]) -> None:
    """A field that was changed and changed back has still moved, so ask the log and not only the value."""
    later = Diff.objects.filter(model=OuterRef("model"), row=OuterRef("row"), entry_id__gt=OuterRef("entry_id"))
    standing = later.filter(entry__undone=False, entry__is_undo=False).exclude(entry__in=entries).order_by("-id")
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
        if not holds(row, diff):
            raise blocked_by(change.actor, history_of(diff.model, diff.row, diff.field).first())
        setattr(row, diff.field, as_loaded(diff, diff.before))
    save_or_refuse(change)
    if flips := [diff for diff in diffs if diff.field == "removed"]:
        flipped: list[Any] = [rows[diff.model, diff.row] for diff in flips]
        check_links(change.actor, flipped, since=min(diff.entry_id for diff in flips))
    check_names([rows[diff.model, diff.row] for diff in diffs if diff.field in ("name", "removed")])
    for row in rows.values():
        if isinstance(row, Hooks):
            row.on_undo(change)


def check_names(rows: list[Logged]) -> None:
    """A name may have been taken since. Each kind's names are read once, as an import may come back whole."""
    named = [row for row in rows if isinstance(row, Row) and not row.removed and row.rivals()]
    for model in {type(row) for row in named}:
        alike = [row for row in named if type(row) is model]
        names = (
            each.filter(campaign=alike[0].campaign, removed=False).values_list("name") for each in alike[0].rivals()
        )
        counts = Counter(fold(name) for each in names for (name,) in each)
        if twin := next((row for row in alike if counts[fold(str(row))] > 1), None):
            twin.check_name_is_free()


def as_loaded(diff: Diff, logged: Any) -> Any:
    field = find_field(diff.model, diff.field)
    return field.to_python(logged) if isinstance(field, TypedField) else logged


def holds(row: Logged, diff: Diff) -> bool:
    """Whether the field still has the value that this diff left. As it was logged, a tuple is a list."""
    value = getattr(row, diff.field)
    return value == diff.after or as_json(value) == as_json(as_loaded(diff, diff.after))


def as_json(value: Any) -> Any:
    return json.loads(json.dumps(dump(value)))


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
        return Refusal(_("A later change is in the way: “{what}”. Undo that first.", what=actor.read(later.entry.fact)))
    return Refusal(_("A later change is in the way. Ask the GM."))
