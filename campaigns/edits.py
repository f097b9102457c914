"""Editing in place: one field of one row at a time."""

import hashlib
from datetime import timedelta
from os.path import commonprefix
from typing import Any, NamedTuple

from django.db import models
from django.utils import timezone

from campaigns.actor import Actor, Person
from campaigns.fields import find_field, label, show
from campaigns.hooks import Hooks
from campaigns.models import Entry, Logged, Row, Undo
from campaigns.record import Change, record
from campaigns.undo import check_links, history_of, save_or_refuse
from rules.facts import AnyFact, Fact
from rules.refusal import Refusal
from rules.words import _, lazy

LONGEST_PAUSE = timedelta(minutes=5)  # Within one burst of typing.
A_FEW_WORDS = 15
A_PARAGRAPH = 200


class FieldName(Fact, tag="field"):
    model: str
    name: str

    @property
    def field(self) -> Any:
        return find_field(self.model, self.name)

    def sentence(self) -> str:
        return label(self.field) if self.field else self.name


class Wrote(Fact, tag="wrote"):
    name: Person
    field: FieldName
    row: AnyFact
    draft: str = ""  # With `number`, which save of which draft this was.
    number: int = 0
    wording = lazy("{name} edited {field} for {row}")


class Changed(Fact, tag="changed"):
    name: Person
    field: FieldName
    row: AnyFact
    before: Any
    after: Any

    def sentence(self) -> str:
        return _(
            "{name} changed {field} for {row} from {before} to {after}",
            name=self.name,
            field=self.field,
            row=self.row,
            before=show(self.field.field, self.before),
            after=show(self.field.field, self.after),
        )


class Corrected(Fact, tag="corrected"):
    name: Person
    fields: AnyFact
    row: AnyFact
    wording = lazy("{name} corrected {fields} for {row}")


class Added(Fact, tag="added"):
    name: Person
    row: AnyFact
    wording = lazy("{name} added {row}")


class Removed(Fact, tag="removed"):
    name: Person
    row: AnyFact
    wording = lazy("{name} removed {row}")


class Restored(Fact, tag="restored"):
    name: Person
    row: AnyFact
    wording = lazy("{name} restored {row}")


class Save(NamedTuple):
    """Where a new text comes from: the version that its writer saw, and which save of which draft it is."""

    seen: str | None = None
    draft: str = ""
    number: int = 0

    def follows(self, entry: Entry) -> bool:
        """Whether the entry is an earlier save of this draft, whose reply may have been lost."""
        fact = entry.fact
        return isinstance(fact, Wrote) and bool(self.draft) and fact.draft == self.draft and fact.number < self.number


UNCHECKED = Save()


class Conflict(Refusal):
    def __init__(self, theirs: str) -> None:
        super().__init__(_("Someone else changed this while you were typing."))
        self.theirs = theirs


def version(text: object) -> str:
    return hashlib.blake2s(str(text).encode(), digest_size=6).hexdigest()


def is_text(field: Any) -> bool:
    return isinstance(field, models.CharField | models.TextField) and not field.choices


def edit(actor: Actor, model: type[Row], pk: int, name: str, value: Any, save: Save = UNCHECKED) -> Row:
    """Set one field. Text comes with the version that the writer started from, so nobody's words are overwritten."""
    with record(actor) as change:
        row = change.own(model, pk)
        if value != getattr(row, name):
            edit_field(change, row, name, value, save)
    return row


def edit_field(change: Change, row: Row, name: str, value: Any, save: Save = UNCHECKED) -> None:
    field = FieldName(row._meta.label_lower, name)
    if is_text(field.field):
        change.log(Wrote(change.actor.named, field, row.title, save.draft, save.number), row.audience(name), quiet=True)
        save_text(change, row, name, value, save)
    else:
        fact = Changed(change.actor.named, field, row.title, getattr(row, name), value)
        change.log(fact, row.audience(name), quiet=is_quiet(change, row, name))
    set_field(change, row, name, value)


def check_edit(row: Logged, name: str, before: Any) -> None:
    """Tidy or refuse a value that someone has typed."""
    if name == "name" and isinstance(row, Row):
        row.check_name_is_free()
    row.after_edit(name, before)


def set_field(change: Change, row: Logged, name: str, value: Any) -> None:
    """The entry holds the old value and the new, so it is kept from anyone who may not see both."""
    before = getattr(row, name)
    setattr(row, name, value)
    check_edit(row, name, before)
    if isinstance(row, Hooks):
        row.on_edit(change, name, before)
    if change.entry.public and not row.audience(name).public:
        if not change.actor.sees(row.audience(name)):
            raise Refusal(
                _("Only the GM can keep something from the players, as a secret block or a link with a label does.")
            )
        change.entry.set_audience(row.audience(name))


def is_quiet(change: Change, row: Row, name: str) -> bool:
    """The table hears when someone else changes a number on a player's sheet; other edits go to History alone."""
    owner = getattr(row, "player_id", None)
    return not (isinstance(getattr(row, name), int) and owner and owner != change.actor.user.pk)


def save_text(change: Change, row: Row, name: str, text: str, save: Save) -> None:
    """Text saves itself as it grows. One burst of typing is one entry, and one undo."""
    before = getattr(row, name)
    last = own_last_edit(change, row, name)
    if save.seen not in (None, version(before)) and not (last and save.follows(last)):
        raise Conflict(before)
    if last and timezone.now() - last.at < LONGEST_PAUSE and not is_wipe(before, text):
        change.continue_entry(last)


def own_last_edit(change: Change, row: Row, name: str) -> Entry | None:
    """The last change to this field, if it was this same person's typing, for the same readers."""
    diff = history_of(row._meta.label_lower, row.pk, name).first()
    if diff is None or diff.entry.undone:
        return None
    fact = diff.entry.fact
    is_same_typing = isinstance(fact, Wrote) and fact.name == change.actor.named and fact.field.name == name
    return diff.entry if is_same_typing and diff.entry.audience() == row.audience(name) else None


def is_wipe(before: str, after: str) -> bool:
    """Whether so much was erased at once that it may be a slip, which must be undoable on its own."""
    same_start = shared_length(before, after)
    same_end = shared_length(before[same_start:][::-1], after[same_start:][::-1])
    erased = len(before) - same_start - same_end
    return erased > A_PARAGRAPH or (erased > A_FEW_WORDS and erased > len(before) / 2)


def shared_length(one: str, other: str) -> int:
    return len(commonprefix([one, other]))  # noqa: RUF071 - these are texts, not paths


def remove(actor: Actor, model: type[Row], pk: int) -> Entry:
    with record(actor) as change:
        row = change.own(model, pk)
        take_out(change, row)
        change.log(Removed(change.actor.named, row.title), row.audience())
    return change.entry


def take_out(change: Change, row: Row) -> None:
    if isinstance(row, Hooks):
        row.on_removal(change)
    row.removed = True


def restore(actor: Actor, model: type[Row], pk: int) -> Entry:
    with record(actor, undo=Undo.GM) as change:
        change.actor.require_gm()
        row = change.track(model.objects.get(campaign=change.campaign, pk=pk))
        row.removed = False
        change.log(Restored(change.actor.named, row.title), row.audience())
        save_or_refuse(change)
        check_links(change.actor, [row])
        row.check_name_is_free()
        if isinstance(row, Hooks):
            row.on_undo(change)
    return change.entry
