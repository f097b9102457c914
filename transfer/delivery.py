"""Storing what was read: into a campaign as one action, or as a campaign of its own.

Either way the rows are first written in short transactions, to a campaign that nobody can enter, so that other tables
play on. One last short transaction then makes them all real at once.
"""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from datetime import timedelta
from itertools import groupby
from typing import Any

from django.db import IntegrityError, transaction
from django.utils import timezone
from msgspec import Raw

from accounts.models import User
from campaigns import lifecycle, pictures, queries
from campaigns.actor import Actor
from campaigns.audience import GM_ONLY, TABLE
from campaigns.contents import CardLine, Recorded
from campaigns.fields import GameTimeField
from campaigns.lifecycle import batches
from campaigns.models import Campaign, Entry, JournalPage, Picture, Row, Undo
from campaigns.record import Change, Resent, record, refusing_clashes
from rules.clock import END_OF_TIME
from rules.facts import Plain, listed
from rules.refusal import Refusal
from rules.words import _, fold
from sheets import characters, library
from sheets.importing.parcel import Parcel
from sheets.models import Belonging, Character
from table.game import GAMES
from transfer.export import Progress, unreported
from transfer.limits import MB
from transfer.schema import Card

MOST_FILES = 50
MOST_ROWS = 2000  # From all the files of one import into a campaign, which is one action and one undo.
SHEET_BATCH = 20
MOST_BATCH_BYTES = 4 * MB


def fit(viewer: Actor, parcels: Sequence[Parcel]) -> None:
    """Refuse what cannot go into this campaign, and leave out what its library has already."""
    for parcel in parcels:
        check_belongs(viewer, parcel)
    shelved = [parcel for parcel in parcels if parcel.rows and isinstance(parcel.rows[0], Belonging)]
    names = library_names(viewer) if shelved else set()
    for parcel in shelved:
        known = [row for row in parcel.rows if fold(str(row)) in names]
        parcel.skipped += [_("{thing}: the library has it already", thing=row) for row in known]
        parcel.rows = [row for row in parcel.rows if fold(str(row)) not in names]
        names |= {fold(str(row)) for row in parcel.rows}


def library_names(viewer: Actor) -> set[str]:
    shelves = (library.shelf(viewer, model) for model in GAMES[viewer.campaign.game].things)
    return {fold(name) for shelf in shelves for name in shelf.values_list("name", flat=True)}


def check_count(parcels: Sequence[Parcel]) -> None:
    if sum(len(parcel.rows) for parcel in parcels) > MOST_ROWS:
        raise Refusal(_("One import takes up to {most:,} things. Import fewer files at a time.", most=MOST_ROWS))


def check_belongs(viewer: Actor, parcel: Parcel) -> None:
    if parcel.log is not None:
        raise Refusal(_("{name} is a whole campaign. Import it from the front page.", name=parcel.name))
    if parcel.game != viewer.campaign.game:
        raise Refusal(_("{name} is for {game}.", name=parcel.name, game=GAMES[parcel.game].name))
    if parcel.needs_gm and not viewer.is_gm:
        raise Refusal(_("Only the GM can import {name}.", name=parcel.name))
    for row in parcel.rows[:1]:
        row.check_place_is_free(viewer.campaign.pk)


def import_into(actor: Actor, parcels: Sequence[Parcel]) -> Entry:
    """All or nothing, and one undo. A character with a known name stands beside the original."""
    if actor.key and queries.entries_keyed(actor.campaign.pk, actor.key):
        raise Resent
    actor = actor.afresh()
    fit(actor, parcels)
    check_count(parcels)
    for parcel in parcels:
        make_ready(parcel, actor.campaign)
    with unfinished(Campaign(name=_("An import"), game=actor.campaign.game)) as staging:
        for parcel in parcels:
            fill(staging, parcel)
        with record(actor) as change:
            adopt(change, staging, parcels)
    staging.delete()
    return change.entry


def make_ready(parcel: Parcel, campaign: Campaign) -> None:
    for row in parcel.rows:
        if parcel.source:
            move_in_time(row, campaign.clock - parcel.source.clock)
        if isinstance(row, Character):
            row.hidden = row.npc


def adopt(change: Change, staging: Campaign, parcels: Sequence[Parcel]) -> None:
    rows = [row for parcel in parcels for row in parcel.rows]
    if any(parcel.needs_gm for parcel in parcels):
        change.actor.require_gm()
    things = {fold(str(row)) for row in rows if isinstance(row, Belonging) and not row.sheet_id}
    if things and things & library_names(change.actor):
        raise Refusal(_("The library has just been given some of these. Import the files again."))
    if Picture.objects.filter(campaign=staging).update(campaign=change.campaign):
        pictures.check_room(change.campaign, 0)
    change.adopt(rows)
    # A sheet comes whole, with all that its own campaign let it carry.
    change.waived = {row.limit() for row in rows if isinstance(row, Belonging) and row.sheet_id}
    sheets = [row for row in rows if isinstance(row, Character)]
    for sheet in sheets:
        characters.take_in(change, sheet)
    fact = characters.Imported(change.actor.named, listed(Plain(parcel.name) for parcel in parcels))
    change.log(fact, GM_ONLY if any(sheet.npc for sheet in sheets) else TABLE)


def move_in_time(row: Row, minutes: int) -> None:
    """A wound is as old on the new campaign's clock as it was on the last."""
    for field in row._meta.concrete_fields:
        if isinstance(field, GameTimeField) and (moment := getattr(row, field.name)) is not None:
            setattr(row, field.name, max(-END_OF_TIME, moment + minutes))


def import_campaign(user: User, parcel: Parcel, progress: Progress = unreported, key: str = "") -> Actor:
    """A request that is sent twice has the same key, and gets the campaign that it made the first time."""
    if parcel.log is None or parcel.source is None:
        raise Refusal(_("{name} is not a whole campaign. Import it from inside one.", name=parcel.name))
    campaign = parcel.source
    campaign.revision = len(parcel.log)
    campaign.key = key
    try:
        with unfinished(campaign):
            fill(campaign, parcel)
            fill_log(campaign, parcel.log, progress)
            with transaction.atomic():
                Campaign.objects.filter(pk=campaign.pk).update(sweep_after=None)
                return lifecycle.seat_founder(user, campaign)
    except IntegrityError:
        return lifecycle.made_by(user, key)


@contextmanager
def unfinished(campaign: Campaign) -> Iterator[Campaign]:
    """Saves a campaign that has no members yet. It is erased on any failure, or at a later start after a crash."""
    campaign.sweep_after = timezone.now() + timedelta(days=1)  # A server that starts meanwhile must leave it alone.
    with transaction.atomic():
        campaign.save()
    try:
        with refusing_clashes():
            yield campaign
    except BaseException:
        lifecycle.erase(campaign)
        raise


def fill(campaign: Campaign, parcel: Parcel) -> None:
    for picture, load in parcel.pictures:
        Picture.objects.create(campaign=campaign, token=picture.token, content=load())
    for row in parcel.rows:
        row.campaign = campaign
    for model, rows in groupby(parcel.rows, type):
        # A sheet spans two tables, which bulk_create cannot fill. Sheets and pages may also hold long texts.
        is_bulky = issubclass(model, Character | JournalPage)
        for batch in batches(rows, SHEET_BATCH if is_bulky else lifecycle.BATCH):
            insert(model, batch, one_by_one=is_bulky)
    for row, name, other in parcel.later:
        setattr(row, name, other)
        row.save(update_fields=[name])


@transaction.atomic
def insert(model: Any, rows: list[Row], one_by_one: bool) -> None:
    if one_by_one:
        for row in rows:
            row.save()
    else:
        model.objects.bulk_create(rows)


def fill_log(campaign: Campaign, log: list[Raw], progress: Progress) -> None:
    longest = max(map(len, log), default=1)
    size = min(lifecycle.BATCH, MOST_BATCH_BYTES // longest)
    entries = (as_entry(campaign, revision, card) for revision, card in enumerate(progress(log, len(log)), 1))
    for batch in batches(entries, size):
        Entry.objects.bulk_create(batch)


def as_entry(campaign: Campaign, revision: int, encoded: Raw) -> Entry:
    """Make a record of what happened, which cannot be undone or played on."""
    card = Card.model_validate_json(bytes(encoded))
    lines = [CardLine(line.text, "", tuple(line.faces), line.sides, line.gm_only) for line in card.lines]
    return Entry(
        campaign=campaign,
        revision=revision,
        touched=revision,
        undo=Undo.NOBODY,
        at=card.at,
        author=card.author,
        fact=Plain(card.text),
        public=not card.secret,
        undone=card.undone,
        content=Recorded(lines) if lines else None,
    )
