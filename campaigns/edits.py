"""Editing in place: one field of one row at a time."""

import hashlib
from datetime import timedelta
from os.path import commonprefix
from typing import Any, NamedTuple

from django.db import models
from django.utils import timezone
from django.utils.text import capfirst

from campaigns.actor import Actor
from campaigns.fields import MomentField
from campaigns.models import Entry, Logged, Row, Undo
from campaigns.record import Change, record
from campaigns.undo import check_links, history_of, save_or_refuse
from rules.clock import moment
from rules.refusal import Refusal
from rules.words import _, listing

EDITED = "edited"
LONGEST_PAUSE = timedelta(minutes=5)  # Within one burst of typing.
A_FEW_WORDS = 15
A_PARAGRAPH = 200
MOST_SHOWN = 300  # Characters of a text, in History.


class Save(NamedTuple):
    """Where a new text comes from: the version that its writer saw, and which save of which draft it is."""

    seen: str | None = None
    draft: str = ""
    number: int = 0

    def follows(self, entry: Entry) -> bool:
        """Whether the entry is an earlier save of this draft, whose reply may have been lost."""
        return bool(self.draft) and entry.data["draft"] == self.draft and entry.data["number"] < self.number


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
    with record(actor, EDITED) as change:
        row = change.own(model, pk)
        before = getattr(row, name)
        if value == before:
            return row
        quiet = is_quiet(change, row, name)
        change.say(describe(change.actor, row, name, before, value), row.audience(name), quiet=quiet)
        if is_text(model._meta.get_field(name)):
            save_text(change, row, name, value, save)
        setattr(row, name, value)
        row.after_edit(name, before)
    return row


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
    change.entry.data = {"field": name, "draft": save.draft, "number": save.number}
    if last and timezone.now() - last.at < LONGEST_PAUSE and not is_wipe(before, text):
        change.continue_entry(last)


def own_last_edit(change: Change, row: Row, name: str) -> Entry | None:
    """The last change to this field, if it was this same person's typing, for the same readers."""
    diff = history_of(row._meta.label_lower, row.pk, name).first()
    if diff is None or diff.entry.undone or diff.entry.event != EDITED:
        return None
    last = diff.entry
    is_same_writer = last.user_id == change.actor.user.pk and last.author == change.actor.name
    return last if is_same_writer and last.data.get("field") == name and last.audience() == row.audience(name) else None


def is_wipe(before: str, after: str) -> bool:
    """Whether so much was erased at once that it may be a slip, which must be undoable on its own."""
    same_start = shared_length(before, after)
    same_end = shared_length(before[same_start:][::-1], after[same_start:][::-1])
    erased = len(before) - same_start - same_end
    return erased > A_PARAGRAPH or (erased > A_FEW_WORDS and erased > len(before) / 2)


def shared_length(one: str, other: str) -> int:
    return len(commonprefix([one, other]))  # noqa: RUF071 - these are texts, not paths


def describe(actor: Actor, row: Logged, name: str, before: Any, after: Any) -> str:
    field = row._meta.get_field(name)
    names = {"name": actor.name, "field": label(field), "row": row.title}
    if is_text(field):
        return _("{name} edited {field} for {row}", **names)
    return _(
        "{name} changed {field} for {row} from {before} to {after}",
        before=show(field, before),
        after=show(field, after),
        **names,
    )


def label(field: Any) -> str:
    return str(capfirst(field.verbose_name))


def show(field: Any, value: Any) -> str:
    """A stored value as History prints it."""
    choices = dict(getattr(field, "offered", None) or field.flatchoices)
    if isinstance(value, bool):
        return _("yes") if value else _("no")
    if isinstance(value, list):
        return listing(choices.get(each, each) for each in value) or _("nothing")
    if value in ("", None):
        return _("nothing")
    if isinstance(field, MomentField):
        return moment(value)
    text = str(choices.get(value, value))
    return text if len(text) <= MOST_SHOWN else f"{text[:MOST_SHOWN]}…"


def remove(actor: Actor, model: type[Row], pk: int) -> Entry:
    with record(actor, "removed") as change:
        row = change.own(model, pk)
        row.before_removal()
        row.removed = True
        change.say(_("{name} removed {row}", name=change.actor.name, row=row.title), row.audience())
    return change.entry


def restore(actor: Actor, model: type[Row], pk: int) -> Entry:
    with record(actor, "restored", undo=Undo.GM) as change:
        change.actor.require_gm()
        row = change.track(model.objects.get(campaign=change.campaign, pk=pk))
        row.removed = False
        change.say(_("{name} restored {row}", name=change.actor.name, row=row.title), row.audience())
        save_or_refuse(change)
        check_links(change.actor, [row])
        row.after_undo(change)
    return change.entry
