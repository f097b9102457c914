"""The commands other than `serve`."""

import json
import sys
from argparse import Namespace
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from django.conf import settings
from django.db import connection
from tqdm import tqdm

from accounts import reset
from accounts.models import User
from campaigns.actor import Actor
from campaigns.models import Campaign
from inkhorn import backups, database, files, moving
from rules.refusal import Refusal
from rules.words import fold, listing
from sheets.importing.parcel import Parcel
from table.game import GAMES
from transfer import delivery, export, plan
from transfer.files import read_all
from transfer.limits import ON_COMMAND_LINE


def progress(cards: Iterable[Any], total: int) -> Iterable[Any]:
    return tqdm(cards, total=total, unit=" cards", desc="Log")


def owner() -> User:
    if user := User.objects.filter(is_superuser=True).order_by("pk").first():
        return user
    raise Refusal("This server has no owner yet. Run `inkhorn serve` and open its link first.")


def admin_of(name: str | None) -> Actor:
    campaigns = list(Campaign.objects.filter(sweep_after=None).order_by("pk"))
    found = [each for each in campaigns if str(each.pk) == name] or [
        each for each in campaigns if fold(each.name) == fold(name or "")
    ]
    if len(found) != 1:
        listed = "".join(f"\n  {each.pk}  {each.name}" for each in found or campaigns[-30:])
        raise Refusal(f"Name one campaign, by its name or number:{listed}" if listed else "There is no campaign yet.")
    return Actor.admin(owner(), found[0])


def read(path: Path, game: str) -> list[Parcel]:
    game = game or next(iter(GAMES))
    if game not in GAMES:
        raise Refusal(f"There is no game “{game}”. Give {listing(GAMES, either=True)}.")
    if path.stat().st_size > ON_COMMAND_LINE.size:
        raise Refusal(f"{path.name}: {ON_COMMAND_LINE.too_large()}")
    return read_all(path.name, path.read_bytes(), game, ON_COMMAND_LINE)


def summary(path: Path, parcels: list[Parcel]) -> dict[str, Any]:
    """What one file makes, once it has been planned with the others."""
    first = parcels[0]
    own = {"name": path.name, "type": "zip"} if parcels[1:] else {"name": first.name, "type": first.what} | first.facts
    whole = plan.Plan(GAMES[first.game], parcels)
    outcome = {"makes": plan.made(whole.game, whole.rows), "skipped": whole.skipped, "remarks": whole.remarks}
    return {"game": first.game} | own | outcome


def print_dry_run(args: Namespace) -> None:
    by_file = [(path, read(path, args.game)) for path in args.files]
    parcels = [parcel for _path, own in by_file for parcel in own if parcel.log is None]
    for game in GAMES.values():
        plan.make(game, [parcel for parcel in parcels if parcel.game == game.slug], to_bestiary=args.bestiary)
    summaries = [summary(path, own) for path, own in by_file]
    print(json.dumps(summaries if summaries[1:] else summaries[0], indent=2))


def run_import(args: Namespace) -> None:
    if args.dry_run:
        print_dry_run(args)
        return
    database.open_existing()
    actor = admin_of(args.campaign) if args.campaign else None
    by_file = [(path, read(path, actor.campaign.game if actor else args.game)) for path in args.files]
    parcels = [parcel for _path, own in by_file for parcel in own]
    if actor or any(parcel.log is None for parcel in parcels):
        delivery.import_into(actor or admin_of(None), parcels, args.bestiary)
    for parcel in parcels:
        if parcel.log is not None:
            delivery.import_campaign(owner(), parcel, progress)
    for path, own in by_file:
        done = summary(path, own)
        print(f"Imported {done['name']} ({done['type']})", *(f"\n  Skipped: {line}" for line in done["skipped"]))


def check_new(path: Path) -> None:
    if path.exists():
        raise Refusal(f"{path} exists already. Name a new file.")
    if not path.parent.is_dir():
        raise Refusal(f"There is no folder {path.parent}.")


def run_export(args: Namespace) -> None:
    check_new(args.file)
    database.open_existing()
    actor = admin_of(args.campaign)
    with files.scratch_folder(args.file.parent) as scratch:
        whole = scratch / "export"
        with whole.open("w", encoding="utf-8", newline="") as file:
            export.write(actor, file, progress=progress)
        files.move_durably(whole, args.file)
    print(f"Wrote {args.file}")


def run_backup(args: Namespace) -> None:
    if args.file:
        check_new(args.file)
    print(f"Wrote {backups.back_up(args.file and args.file.resolve())}")


def run_restore(args: Namespace) -> None:
    print(f"Restored. What was there before is in {backups.restore(args.file)}")


def run_move(args: Namespace) -> None:
    if connection.vendor != "postgresql":
        raise Refusal("Set DATABASE_URL to the PostgreSQL database to move to.")
    with database.claim():
        database.migrate()
        moving.copy_from_sqlite()
    print("Moved. Keep DATABASE_URL set from now on; the SQLite file is as it was.")


def run_reset(args: Namespace) -> None:
    database.open_existing()
    if not (user := next(iter(User.objects.called(args.name)), None)):
        raise Refusal(f"Nobody here is called {args.name}.")
    print(f"{settings.PUBLIC_URL or 'http://127.0.0.1:8000'}{reset.path(user)}")
    if not settings.PUBLIC_URL:
        print("If they reach Inkhorn at another address or port, put that before /reset/.", file=sys.stderr)
