"""Backups of a SQLite data folder: one zip with the database, pictures and all, and the secret key."""

import logging
import os
import sqlite3
import tempfile
import threading
import time
import zipfile
import zlib
from contextlib import closing
from pathlib import Path
from typing import Any

from django.conf import settings
from django.db import connection
from django.db.migrations.recorder import MigrationRecorder

from inkhorn.data import private_folder
from inkhorn.database import FILE, check_exists, check_known, check_not_moved, claim
from rules.refusal import Refusal

DATABASE, KEY = FILE, "secret-key"
KEPT = {"daily": 14, "before-migration": 5}
DAY = 24 * 60 * 60

logger = logging.getLogger(__name__)


def folder() -> Path:
    return private_folder(settings.DATA_DIR / "backups")


def now() -> str:
    return time.strftime("%Y-%m-%d-%H%M%S", time.gmtime())


def check_sqlite() -> None:
    if connection.vendor != "sqlite":
        raise Refusal("This data is in PostgreSQL. Use pg_dump and pg_restore, as docs/hosting.md shows.")


def back_up(archive: Path | None = None, kind: str = "manual") -> Path:
    """SQLite copies one moment's state, while people play on."""
    check_sqlite()
    archive = archive or folder() / f"{kind}-{now()}.zip"
    check_exists()
    with tempfile.TemporaryDirectory(dir=archive.parent, prefix=".unfinished-") as scratch:
        copy, packed = Path(scratch, DATABASE), Path(scratch, "backup.zip")
        with closing(sqlite3.connect(settings.DATA_DIR / DATABASE)) as live, closing(sqlite3.connect(copy)) as still:
            live.backup(still)
        with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as file:
            file.write(copy, DATABASE)
            file.write(settings.DATA_DIR / KEY, KEY)
        with packed.open("r+b") as written:
            os.fsync(written.fileno())
        packed.replace(archive)
    if kind in KEPT:
        prune(kind)
    return archive


def prune(kind: str) -> None:
    """Never a recent one: an upgrade that fails and is restarted must not push out the backup from before it."""
    for old in sorted(folder().glob(f"{kind}-*.zip"))[: -KEPT[kind]]:
        if time.time() - old.stat().st_mtime > 7 * DAY:
            old.unlink()


def restore(archive: Path) -> Path:
    """Check first, and keep what is replaced. Returns where that went."""
    check_sqlite()
    check_not_moved()
    with claim(), tempfile.TemporaryDirectory(dir=settings.DATA_DIR) as scratch:
        try:
            with zipfile.ZipFile(archive) as file:
                file.extractall(scratch, [DATABASE, KEY])
            check(Path(scratch, DATABASE))
        except (zipfile.BadZipFile, zlib.error, KeyError, sqlite3.DatabaseError) as error:
            raise Refusal(f"{archive} is not a whole Inkhorn backup ({error}). Nothing was changed.") from error
        kept = Path(tempfile.mkdtemp(prefix=f"replaced-{now()}-", dir=folder()))
        for path in [*settings.DATA_DIR.glob(f"{DATABASE}*"), settings.DATA_DIR / KEY]:
            path.replace(kept / path.name)
        for name in (DATABASE, KEY):
            Path(scratch, name).replace(settings.DATA_DIR / name)
    return kept


def check(database: Path) -> None:
    with closing(sqlite3.connect(database)) as copy:
        if (verdict := copy.execute("PRAGMA integrity_check").fetchone()[0]) != "ok":
            raise sqlite3.DatabaseError(verdict)
        check_known(set(copy.execute("SELECT app, name FROM django_migrations")))


def before_migrating(sender: Any, plan: list[Any], **signal: Any) -> None:
    """Runs on `pre_migrate`, so `manage.py migrate` is covered too."""
    if (
        plan
        and connection.vendor == "sqlite"
        and not settings.DEMO
        and MigrationRecorder(connection).applied_migrations()
    ):
        back_up(kind="before-migration")


def back_up_if_due() -> None:
    if not any(time.time() - path.stat().st_mtime < DAY for path in folder().glob("daily-*.zip")):
        back_up(kind="daily")


def keep_daily() -> None:
    def watch() -> None:
        while True:
            time.sleep(60)  # Soon enough for a server that runs only on game night, and out of start-up's way.
            try:
                back_up_if_due()
            except (OSError, sqlite3.Error):
                logger.exception("The daily backup failed")
                time.sleep(3600)

    if connection.vendor == "sqlite" and not settings.DEMO:
        threading.Thread(target=watch, name="backups", daemon=True).start()
