"""Storing what was read: into a campaign as one action, or as a campaign of its own.

Either way the rows are first written in short transactions, to a campaign that nobody can enter, so that other tables
play on. One last short transaction then makes them all real at once.
"""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from datetime import timedelta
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
from encounters import fight as fights
from encounters import lineup
from encounters.models import Encounter
from rules.clock import END_OF_TIME
from rules.facts import Fact, Plain, listed
from rules.refusal import Refusal
from rules.words import _, lazy
from sheets import characters, shelves
from sheets.importing.parcel import Parcel
from sheets.models import Belonging, Character
from story.models import Night
from table.game import GAMES
from transfer import plan, schema
from transfer.export import Progress, unreported
from transfer.limits import MB
from transfer.plan import Plan
from transfer.schema import Card

MOST_NAMED = 5  # Files, in the log.
SHEET_BATCH = 20
MOST_BATCH_BYTES = 4 * MB


class SeveralFiles(Fact, tag="several_files"):
    count: int
    wording = lazy("{count} files")


def check_not_resent(actor: Actor) -> None:
    """Before the work of reading, whose result the first sending has changed."""
    if actor.key and queries.entries_keyed(actor.campaign.pk, actor.key):
        raise Resent


def import_into(actor: Actor, parcels: Sequence[Parcel], to_bestiary: bool = False) -> Plan:
    planned = plan.make(GAMES[actor.campaign.game], parcels, actor.afresh(), to_bestiary)
    carry_out(actor, planned)
    return planned


def carry_out(actor: Actor, planned: Plan) -> Entry:
    """All or nothing, and one undo."""
    for parcel in planned.parcels:
        if parcel.source:
            for row in parcel.rows:
                move_in_time(row, actor.campaign.clock - parcel.source.clock)
    with unfinished(Campaign(name=_("An import"), game=actor.campaign.game)) as staging:
        fill(staging, planned.parcels)
        with record(actor) as change:
            adopt(change, staging, planned)
    staging.delete()
    return change.entry


def adopt(change: Change, staging: Campaign, planned: Plan) -> None:
    rows = planned.rows
    if any(parcel.needs_gm for parcel in planned.parcels):
        change.actor.require_gm()
        if shelves.by_name(change.actor, planned.game.shelves) != planned.in_library:
            raise Refusal(_("The library has just been changed. Import the files again."))
    if Picture.objects.filter(campaign=staging).update(campaign=change.campaign):
        pictures.check_room(change.campaign, 0)
    change.adopt(rows)
    for row, name, value in planned.updates:
        setattr(change.load(type(row), row.pk), name, value)
    # A sheet comes whole, with all that its own campaign let it carry.
    change.waived = {row.limit() for row in rows if isinstance(row, Belonging) and row.sheet_id}
    for sheet in (row for row in rows if isinstance(row, Character)):
        characters.take_in(change, sheet)
    for encounter in (row for row in rows if isinstance(row, Encounter)):
        lineup.bring_party(change, fights.load(change, planned.game.combatant, encounter), planned.game.combatant)
    names = [Plain(parcel.name) for parcel in planned.parcels if parcel.rows or len(planned.parcels) == 1]
    what = listed(names) if 0 < len(names) <= MOST_NAMED else SeveralFiles(len(planned.parcels))
    is_open = not any(parcel.needs_gm for parcel in planned.parcels)
    change.log(characters.Imported(change.actor.named, what), TABLE if is_open else GM_ONLY)
    if planned.house_rules is not None:
        # The players must hear of their rules, though not of what else came.
        changes = lifecycle.set_rules(change.campaign, planned.game.rules.of(planned.house_rules))
        change.log(lifecycle.ImportedRules(change.actor.named, changes), TABLE)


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
            fill(campaign, [parcel])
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


def fill(campaign: Campaign, parcels: Sequence[Parcel]) -> None:
    """A table at a time, however many files the rows came in."""
    for picture, load in (each for parcel in parcels for each in parcel.pictures):
        Picture.objects.create(campaign=campaign, token=picture.token, content=load())
    by_model: dict[type, list[Row]] = {model: [] for model in schema.tables(GAMES[campaign.game]).values()}
    for row in (row for parcel in parcels for row in parcel.rows):
        row.campaign = campaign
        by_model[type(row)].append(row)
    for model, rows in by_model.items():
        # A sheet spans two tables, which bulk_create cannot fill. Sheets and pages may also hold long texts.
        is_bulky = issubclass(model, Character | JournalPage)
        for batch in batches(rows, SHEET_BATCH if is_bulky else lifecycle.BATCH):
            insert(model, batch, one_by_one=is_bulky)
    for links in batches((link for parcel in parcels for link in parcel.later), lifecycle.BATCH):
        link_up(links)


@transaction.atomic
def link_up(links: list[tuple[Row, str, Row]]) -> None:
    for row, name, other in links:
        if type(other) is type(row):  # A namesake that took a source's place may be of another kind.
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
    cards = enumerate((Card.model_validate_json(bytes(each)) for each in progress(log, len(log))), 1)
    nights = Night.objects.filter(campaign=campaign)
    for batch in batches(cards, size):
        with transaction.atomic():
            Entry.objects.bulk_create(as_entry(campaign, revision, card) for revision, card in batch)
            for revision, card in (each for each in batch if each[1].night):
                nights.filter(number=card.night).update(began=revision, at=card.at)


def as_entry(campaign: Campaign, revision: int, card: Card) -> Entry:
    """Make a record of what happened, which cannot be undone or played on."""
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
        pinned=card.pinned,
        content=Recorded(lines) if lines else None,
    )
