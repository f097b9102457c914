"""Editing in place: one field of one row at a time."""

import hashlib
from datetime import timedelta
from typing import Any

from django.db import models
from django.utils import timezone
from django.utils.text import Truncator, capfirst

from campaigns.actor import Actor
from campaigns.fields import MomentField
from campaigns.models import Entry, Logged, Row, Undo
from campaigns.record import Change, record
from campaigns.undo import check_links, history_of, save_or_refuse
from rules.clock import moment
from rules.refusal import Refusal
from rules.words import _, listing

EDITED = "edited"
ONE_SITTING = timedelta(minutes=5)


class Conflict(Refusal):
    def __init__(self, theirs: str) -> None:
        super().__init__(_("Someone else changed this while you were typing."))
        self.theirs = theirs


def version(text: object) -> str:
    return hashlib.blake2s(str(text).encode(), digest_size=6).hexdigest()


def is_text(field: Any) -> bool:
    return isinstance(field, models.CharField | models.TextField) and not field.choices


def edit(actor: Actor, model: type[Row], pk: int, name: str, value: Any, seen: str | None = None) -> Row:
    """Set one field. Text comes with the version that the writer started from, so nobody's words are overwritten."""
    with record(actor, EDITED) as change:
        row = change.own(model, pk)
        field, before = model._meta.get_field(name), getattr(row, name)
        if is_text(field) and seen is not None and before != value and version(before) != seen:
            raise Conflict(before)
        change.say(
            describe(change.actor, row, name, before, value), row.audience(name), quiet=is_quiet(change, row, name)
        )
        if is_text(field) and len(value) > len(before):
            join_sitting(change, row, name)
        setattr(row, name, value)
        row.after_edit(name)
    return row


def is_quiet(change: Change, row: Row, name: str) -> bool:
    """The table hears when someone else changes a number on a player's sheet; other edits go to History alone."""
    owner = getattr(row, "player_id", None)
    return not (isinstance(getattr(row, name), int) and owner and owner != change.actor.user.pk)


def join_sitting(change: Change, row: Row, name: str) -> None:
    """Text saves itself as it grows. One sitting is one line in History, and one undo."""
    last = history_of(row._meta.label_lower, row.pk, name).first()
    if last is None:
        return
    entry = last.entry
    recent = entry.event == EDITED and not entry.undone and timezone.now() - entry.at < ONE_SITTING
    if recent and entry.user_id == change.actor.user.pk and entry.audience() == change.entry.audience():
        change.step_on(entry.card or entry)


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
    return text if len(text) <= 300 else Truncator(text).chars(300)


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
        check_links(change.actor, row)
        row.after_undo(change)
    return change.entry
