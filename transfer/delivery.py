"""Storing what was read: into a campaign as one action, or as a campaign of its own."""

from collections.abc import Iterable, Iterator, Sequence
from datetime import timedelta
from itertools import groupby, islice
from typing import Any

from django.db import IntegrityError, transaction
from django.db.models import Q
from django.utils import timezone

from accounts.models import User
from campaigns import lifecycle
from campaigns.actor import Actor
from campaigns.audience import GM_ONLY, TABLE
from campaigns.fields import MomentField
from campaigns.models import Campaign, Entry, Invite, Member, Picture, Role, Row, Undo
from campaigns.record import Change, record
from rules.refusal import Refusal
from rules.words import _, fold, listing
from sheets import characters
from sheets.models import Belonging, Character
from sheets.vaesen.models import Headquarters
from table.games import GAMES
from transfer.export import Progress, unreported
from transfer.parcel import Parcel
from transfer.schema import Card

MOST_FILES = 50
CLASH = _("It holds two of something that there can be only one of.")


def fit(viewer: Actor, parcel: Parcel) -> Parcel:
    """Refuse what cannot go into this campaign, and leave out what its library has already."""
    if parcel.log is not None:
        raise Refusal(_("{name} is a whole campaign. Import it from the front page.", name=parcel.name))
    if parcel.game != viewer.campaign.game:
        raise Refusal(_("{name} is for {game}.", name=parcel.name, game=GAMES[parcel.game].name))
    if parcel.needs_gm and not viewer.is_gm:
        raise Refusal(_("Only the GM can import {name}.", name=parcel.name))
    if isinstance(parcel.rows[0], Headquarters) and Headquarters.objects.of(viewer).exists():
        raise Refusal(_("The group has a headquarters already."))
    if isinstance(parcel.rows[0], Belonging):
        shelf = set(
            map(fold, type(parcel.rows[0]).objects.of(viewer).filter(Q(sheet=None)).values_list("name", flat=True))
        )
        parcel.skipped += [
            _("{thing}: the library has it already", thing=row) for row in parcel.rows if fold(str(row)) in shelf
        ]
        parcel.rows = [row for row in parcel.rows if fold(str(row)) not in shelf]
    return parcel


def deliver(actor: Actor, parcels: Sequence[Parcel]) -> Entry:
    """All or nothing, and one undo. A character with a known name stands beside the original."""
    try:
        with record(actor, "imported") as change:
            for parcel in parcels:
                store(change, fit(change.actor, parcel))
            secret = any(isinstance(row, Character) and row.npc for parcel in parcels for row in parcel.rows)
            text = _(
                "{name} imported {things}", name=change.actor.name, things=listing(parcel.name for parcel in parcels)
            )
            change.say(text, GM_ONLY if secret else TABLE)
    except IntegrityError as error:
        raise Refusal(CLASH) from error
    return change.entry


def store(change: Change, parcel: Parcel) -> None:
    for picture in parcel.pictures:
        picture.campaign = change.campaign
        picture.save()
    for row in parcel.rows if parcel.source else []:
        move_in_time(row, change.campaign.clock - parcel.source.clock)  # type: ignore[union-attr]
    for model, rows in groupby(parcel.rows, type):
        if issubclass(model, Character):
            for sheet in rows:
                characters.enlist(change, hide_if_npc(sheet))
        else:
            change.add_all(list(rows))


def hide_if_npc(sheet: Any) -> Character:
    sheet.hidden = sheet.npc
    return sheet


def move_in_time(row: Row, minutes: int) -> None:
    """A wound is as old on the new campaign's clock as it was on the last."""
    for field in row._meta.concrete_fields:
        if isinstance(field, MomentField) and (moment := getattr(row, field.name)) is not None:
            setattr(row, field.name, max(0, moment + minutes))


def found(user: User, parcel: Parcel, progress: Progress = unreported) -> Actor:
    """In short transactions, so that other tables can play on. Nobody can enter until the last one."""
    if parcel.log is None or parcel.source is None:
        raise Refusal(_("{name} is not a whole campaign. Import it from inside one.", name=parcel.name))
    campaign = parcel.source
    campaign.revision = len(parcel.log)
    campaign.sweep_after = timezone.now() + timedelta(days=1)  # A server that starts meanwhile must leave it alone.
    campaign.save()
    try:
        fill(campaign, parcel, progress)
        with transaction.atomic():
            Campaign.objects.filter(pk=campaign.pk).update(sweep_after=None)
            Invite.objects.create(campaign=campaign)
            return Actor.seated(Member.objects.create(campaign=campaign, user=user, role=Role.GM))
    except BaseException as error:
        lifecycle.erase(campaign)
        if isinstance(error, IntegrityError):
            raise Refusal(CLASH) from error
        raise


def fill(campaign: Campaign, parcel: Parcel, progress: Progress) -> None:
    stored: list[Picture | Row] = [*parcel.pictures, *parcel.rows]
    for rows in batches(stored, 50):
        with transaction.atomic():
            for row in rows:
                row.campaign = campaign
                row.save()
    for row, name, other in parcel.later:
        setattr(row, name, other)
        row.save(update_fields=[name])
    log = parcel.log or []
    for entries in batches(
        (as_entry(campaign, *pair) for pair in enumerate(progress(log, len(log)), 1)), lifecycle.BATCH
    ):
        Entry.objects.bulk_create(entries)


def batches(items: Iterable[Any], size: int) -> Iterator[list[Any]]:
    remaining = iter(items)
    while batch := list(islice(remaining, size)):
        yield batch
        lifecycle.let_others_write()


def as_entry(campaign: Campaign, revision: int, card: Card) -> Entry:
    """A record of what happened, which cannot be undone or played on."""
    entry = Entry(campaign=campaign, revision=revision, touched=revision, event="recorded", undo=Undo.NOBODY)
    entry.at, entry.author, entry.text, entry.public, entry.undone = (
        card.at,
        card.author,
        card.text,
        not card.secret,
        card.undone,
    )
    entry.data = {"lines": [line.model_dump() for line in card.lines]}
    return entry
