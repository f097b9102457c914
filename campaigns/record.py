"""The one way to write. Views, admin actions and the demo all change a campaign inside `record`."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from itertools import groupby
from typing import Any, cast

from django.db import IntegrityError, transaction
from django.db.models import F, QuerySet

from campaigns import queries
from campaigns.actor import Actor
from campaigns.announcements import announce
from campaigns.audience import Audience
from campaigns.contents import Content
from campaigns.models import Campaign, Diff, Entry, Limit, Logged, Row, Undo
from campaigns.models.row import NAMES
from campaigns.tracked import Move, Tracked, columns, ids_by_model, save_all, validate
from rules.facts import AnyFact, Plain
from rules.payloads import dump
from rules.refusal import Refusal
from rules.words import _

MOST_LOOKED_UP = 60  # Changed fields, in one action.


class Resent(Exception):
    """This very request has been carried out already."""


@contextmanager
def refusing_clashes() -> Iterator[None]:
    try:
        yield
    except IntegrityError as error:
        raise Refusal(_("That would make two of something that there can be only one of.")) from error


@contextmanager
def record(actor: Actor, *, undo: Undo = Undo.AUTHOR, archived: bool = False) -> Iterator[Change]:
    """Lock the campaign, let the block change rows, then save, log and announce what changed.

    A block that changes nothing and calls no `Change.save_entry` leaves no trace.
    """
    with refusing_clashes(), transaction.atomic(durable=not actor.is_admin):  # The admin brings its own transaction.
        Campaign.objects.filter(pk=actor.campaign.pk).update(revision=F("revision") + 1)
        actor = actor.afresh()
        if actor.key and queries.entries_keyed(actor.campaign.pk, actor.key):
            raise Resent
        if actor.campaign.archived and not (archived or actor.is_admin):
            raise Refusal(_("This campaign is archived. The GM can reopen it in Settings."))
        change = Change(actor, undo)
        yield change
        if change.finish():
            announce(actor.campaign.pk)
        else:
            transaction.set_rollback(True)


class Change:
    """One action in the making. Rows that it loads or adds are saved and logged when it ends."""

    def __init__(self, actor: Actor, undo: Undo) -> None:
        self.actor = actor
        self.campaign = actor.campaign
        self.tracked: dict[tuple[type, int], Tracked] = {}
        self.touched: set[int | None] = set()  # Cards and topics to redraw, beyond those of the rows that change.
        self.topics: set[str] = set()
        self.waived: set[Limit | None] = set()  # Limits that this action may pass.
        self.saved_entry: Tracked | None = None
        self.earlier_diffs: dict[tuple[str, int, str], Diff] = {}  # Those of an entry that this action continues.
        self.entry = Entry(
            campaign=self.campaign,
            revision=self.campaign.revision,
            touched=self.campaign.revision,
            fact=Plain(""),
            user=actor.user,
            author=str(actor.named),
            reason=actor.reason,
            undo=undo,
            key=actor.key,
        )
        self.track(self.campaign)

    def track[L: Logged](self, row: L) -> L:
        """Each row has one instance per action, however often it is loaded."""
        if (type(row), row.pk) not in self.tracked:
            self.tracked[type(row), row.pk] = Tracked(row)
            if isinstance(row, Row):
                row.campaign = self.campaign
        return cast(L, self.tracked[type(row), row.pk].row)

    def track_all[R: Row](self, model: type[R], ids: list[int]) -> list[R]:
        """Rows that others point at, removed or not. Only those that this action does not hold yet are fetched."""
        for row in queries.belonging(
            model, "pk", [pk for pk in ids if (model, pk) not in self.tracked], removed_too=True
        ):
            self.track(row)
        return [cast(R, self.tracked[model, pk].row) for pk in ids]

    def all[R: Row](self, rows: QuerySet[R]) -> list[R]:
        self.save()
        return [self.track(row) for row in rows.filter(campaign_id=self.campaign.pk, removed=False)]

    def belonging[R: Row](self, model: type[R], field: str, pk: int) -> list[R]:
        """The live rows whose `field` is the id of something in this campaign."""
        self.save()
        return [self.track(row) for row in queries.belonging(model, field, [pk])]

    def load[R: Row](self, model: type[R], pk: int) -> R:
        self.save()
        return self.track(self.actor.find_row(model, pk))

    def own[R: Row](self, model: type[R], pk: int) -> R:
        """Load a row that the actor controls."""
        self.save()
        return self.track(self.actor.own(model, pk))

    def own_on_card[R: Row](self, model: type[R], pk: int) -> R:
        """Load a row that the actor controls on a card that they can see, and make this action a step on that card."""
        row = self.own(model, pk)
        self.step_on_card_of(row)
        return row

    def step_on_card_of(self, row: Any) -> None:
        row.card = queries.entries([row.card_id])[0]
        if not self.actor.sees(row.card.audience()):
            raise row.DoesNotExist
        self.step_on(row.card)

    def add[R: Row](self, row: R) -> R:
        row.campaign = self.campaign
        validate(row, columns(type(row)))
        row.save(force_insert=True)
        return self.track_new(row)

    def add_all[R: Row](self, rows: Sequence[R]) -> None:
        """Rows that have been validated, in one query for each run of one model."""
        for row in rows:
            row.campaign = self.campaign
        for model, alike in groupby(rows, lambda row: row._meta.model):
            for row in model.objects.bulk_create(alike):
                self.track_new(row)

    def adopt(self, rows: Sequence[Row]) -> None:
        """Take over rows that were stored elsewhere before the lock was taken, as if they had been added now."""
        for model, ids in ids_by_model(rows).items():
            model.objects.filter(pk__in=ids).update(campaign=self.campaign)
        for row in rows:
            row.campaign = self.campaign
            self.track_new(row)

    def track_new[R: Row](self, row: R) -> R:
        self.track(row)
        tracked = self.tracked[type(row), row.pk]
        tracked.start = tracked.start | {"removed": True}
        return row

    def check_clock(self, seen: str | None) -> None:
        """Two GMs who tap the same button mean one step of time."""
        if seen not in (None, str(self.campaign.clock)):
            raise Refusal(_("Time has just moved on. Look at the clock first."))

    def log(self, fact: AnyFact, audience: Audience | None = None, *, quiet: bool = False) -> None:
        """Say what this action is. A quiet entry is in History, but not in the table's log."""
        self.entry.fact = fact
        self.entry.quiet = quiet
        if audience:
            self.entry.set_audience(audience)

    def open_card(self, content: Content, fact: AnyFact, audience: Audience | None = None) -> Entry:
        """Make this action the start of a card, and store it for rows to point at."""
        self.entry.content = content
        self.log(fact, audience)
        return self.save_entry()

    def step_on(self, card: Entry) -> None:
        """Make this action a later step on a card, with that card's audience."""
        self.entry.card = card
        self.entry.set_audience(card.audience())

    def continue_entry(self, earlier: Entry) -> None:
        """Make this action a part of an earlier entry, which moves up to this revision."""
        self.saved_entry = Tracked(earlier)
        for name in ("revision", "touched", "at", "key", "fact"):
            setattr(earlier, name, getattr(self.entry, name))
        self.entry = earlier
        self.earlier_diffs = {(diff.model, diff.row, diff.field): diff for diff in earlier.diffs.all()}

    def save_entry(self) -> Entry:
        """Store the entry now, and return its card for rows to point at."""
        if not self.saved_entry:
            self.entry.save()
            self.saved_entry = Tracked(self.entry)
        return self.entry.card or self.entry

    def save(self) -> None:
        save_all(self.tracked.values())

    def finish(self) -> bool:
        """Save and log what has changed, and say whether anything has."""
        self.save()
        moves = [move for tracked in self.tracked.values() for move in tracked.moves()]
        if not (moves or self.saved_entry):
            return False
        self.check_limits()
        redrawn = {move.row.redraws(move.field) for move in moves}
        redrawn |= {NAMES for move in moves if move.row.changes_links(move.field)}
        self.entry.topics = sorted({*self.entry.topics, *self.topics, *redrawn} - {""})
        self.save_entry()
        assert self.saved_entry
        self.saved_entry.save()
        self.touch_overtaken(moves)
        self.save_diffs(moves)
        self.touch_cards()
        return True

    def check_limits(self) -> None:
        arrivals = [each.row for each in self.tracked.values() if isinstance(each.row, Row) and each.has_arrived]
        for limit in {row.limit() for row in arrivals} - self.waived:
            if limit:
                limit.check(self.campaign.pk)

    def touch_overtaken(self, moves: list[Move]) -> None:
        """A line loses its Undo when a later change is in its way, and gets it back when that is undone."""
        changed = [move for move in moves if not self.is_new(move.row)]
        fields = {(move.row._meta.label_lower, move.row.pk, move.field) for move in changed[:MOST_LOOKED_UP]}
        fields |= {(model, pk, "removed") for model, pk, _field in fields}
        for model, pk, field in fields:
            diffs = queries.last_change(model, pk, field, False) + queries.last_change(model, pk, field, True)
            self.touched |= {diff.entry_id for diff in diffs if diff.entry.has_undo_button}

    def is_new(self, row: Logged) -> bool:
        return not self.entry.is_undo and self.tracked[type(row), row.pk].start.get("removed", False)

    def save_diffs(self, moves: list[Move]) -> None:
        new = []
        for row, field, before, after in moves:
            label = row._meta.label_lower
            if earlier := self.earlier_diffs.get((label, row.pk, field)):
                earlier.after = dump(after)
                earlier.save(update_fields=["after"])
            else:
                topic = row.topic and f"{self.campaign.pk}/{row.topic}"
                values = {"before": dump(before), "after": dump(after)}
                new.append(Diff(entry_id=self.entry.pk, model=label, row=row.pk, field=field, topic=topic, **values))
        Diff.objects.bulk_create(new)

    def touch_cards(self) -> None:
        moved = [tracked.row for tracked in self.tracked.values() if tracked.start != tracked.saved]
        cards = {self.entry.card_id, *self.touched, *(card for row in moved for card in row.cards())}
        if others := [card for card in cards if card and card != self.entry.pk]:
            Entry.objects.filter(pk__in=others).update(touched=self.campaign.revision)
