"""Backups of a SQLite data folder: one zip with the database, pictures and all, and the secret key."""

import logging
import shutil
import sqlite3
import tempfile
import threading
import time
import zipfile
import zlib
from contextlib import closing, suppress
from pathlib import Path
from typing import Any

from django.conf import settings
from django.db import connection
from django.db.migrations.recorder import MigrationRecorder

from campaigns.models import Post, Reminder, Subscription, Webhook
from inkhorn import files, integrity
from inkhorn.data import private_folder
from inkhorn.database import FILE, check_exists, check_not_moved, claim
from rules.refusal import Refusal

DATABASE = FILE
KEY = "secret-key"
KEPT = {"daily": 14, "before-migration": 5}
DAY = 24 * 60 * 60
CLOCK_SLACK = 60  # Seconds by which a file's time may be ahead of the clock.
DAMAGE = (zipfile.BadZipFile, zlib.error, EOFError, KeyError, sqlite3.DatabaseError, UnicodeDecodeError)
DAMAGED = (
    "The database is damaged ({cause}), so no backup was made. The earlier ones in {data}/backups are all kept. "
    "Export each campaign, stop the server, and bring back the newest with `inkhorn restore`."
)

logger = logging.getLogger(__name__)


def folder() -> Path:
    return private_folder(settings.DATA_DIR / "backups")


def now() -> str:
    return time.strftime("%Y-%m-%d-%H%M%S", time.gmtime())


def check_sqlite() -> None:
    if connection.vendor != "sqlite":
        raise Refusal("This data is in PostgreSQL. Use pg_dump and pg_restore, as docs/hosting.md shows.")


def back_up(archive: Path | None = None, kind: str = "manual") -> Path:
    """Only an archive that has been read back and found sound counts, and only then are older ones pruned."""
    check_sqlite()
    check_exists()
    archive = archive or folder() / f"{kind}-{now()}.zip"
    with files.scratch_folder(archive.parent) as scratch:
        try:
            packed = pack(scratch)
            unpack(packed, scratch)
        except sqlite3.OperationalError:  # Such as a full disk, which says nothing of the data.
            raise
        except DAMAGE as error:
            raise Refusal(report_failure(DAMAGED.format(cause=error, data=settings.DATA_DIR))) from error
        files.move_durably(packed, archive)
    settings.BACKUP_FAILURE_FILE.unlink(missing_ok=True)
    if kind in KEPT:
        prune(kind)
    return archive


def pack(scratch: Path) -> Path:
    """SQLite copies one moment's state, while people play on."""
    copy = scratch / DATABASE
    with closing(sqlite3.connect(settings.DATA_DIR / DATABASE)) as live, closing(sqlite3.connect(copy)) as still:
        live.backup(still)
    packed = scratch / "backup.zip"
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED, strict_timestamps=False) as file:
        file.write(copy, DATABASE)
        file.writestr(KEY, settings.SECRET_KEY)
    copy.unlink()
    return packed


def unpack(source: Path, scratch: Path) -> None:
    """Put the database and the key of an archive, or of a `replaced-…` folder, in `scratch`, and check them."""
    if source.is_dir():
        for path in [source / DATABASE, source / KEY, *source.glob(f"{DATABASE}-wal")]:
            shutil.copyfile(path, scratch / path.name)
    else:
        with zipfile.ZipFile(source) as file:
            file.extractall(scratch, [DATABASE, KEY])
    integrity.check(scratch / DATABASE)  # Closing it folds in any write-ahead log.


def end_deliveries(database: Path) -> None:
    """A channel or a browser may have been turned off since the backup, and must not be sent anything again."""
    with closing(sqlite3.connect(database)) as restored, restored:
        tables = {name for (name,) in restored.execute("SELECT name FROM sqlite_master")}
        for table in tables & {model._meta.db_table for model in (Post, Webhook, Reminder, Subscription)}:
            restored.execute(f"DELETE FROM {table}")


def report_failure(message: str) -> str:
    """The owner sees it on the front page, until a backup succeeds."""
    with suppress(OSError):
        settings.BACKUP_FAILURE_FILE.write_text(message, encoding="utf-8")
    return message


def age(archive: Path) -> float:
    """In seconds. It is negative for one that was made while the clock was wrong."""
    return time.time() - archive.stat().st_mtime


def prune(kind: str) -> None:
    """Never a recent one: an upgrade that fails and is restarted must not push out the backup from before it."""
    past = [archive for archive in sorted(folder().glob(f"{kind}-*.zip")) if age(archive) > -CLOCK_SLACK]
    for archive in past[: -KEPT[kind]]:
        if age(archive) > 7 * DAY:
            archive.unlink()


def restore(source: Path) -> Path:
    """Check first, and keep what is replaced. Returns where that went."""
    check_sqlite()
    check_not_moved()
    with claim(), files.scratch_folder(folder()) as scratch:
        try:
            unpack(source, scratch)
            end_deliveries(scratch / DATABASE)
        except DAMAGE as error:
            raise Refusal(f"{source} is not a whole Inkhorn backup ({error}). Nothing was changed.") from error
        kept = Path(tempfile.mkdtemp(prefix=f"replaced-{now()}-", dir=folder()))
        for path in [*settings.DATA_DIR.glob(f"{DATABASE}*"), settings.DATA_DIR / KEY]:
            shutil.move(path, kept / path.name)
        with files.scratch_folder(settings.DATA_DIR) as beside:  # The backups may be on another disk.
            for name in (KEY, DATABASE):
                files.move_durably(Path(shutil.move(scratch / name, beside)), settings.DATA_DIR / name)
    settings.BACKUP_FAILURE_FILE.unlink(missing_ok=True)
    return kept


def before_migrating(sender: Any, plan: list[Any], **signal: Any) -> None:
    """Runs on `pre_migrate`, so `manage.py migrate` is covered too."""
    if (
        plan
        and connection.vendor == "sqlite"
        and not settings.DEMO
        and MigrationRecorder(connection).applied_migrations()
    ):
        back_up(kind="before-migration")


def back_up_if_due() -> bool:
    """False if a backup was due, and failed."""
    try:
        if not any(-CLOCK_SLACK < age(archive) < DAY for archive in folder().glob("daily-*.zip")):
            back_up(kind="daily")
    except (Refusal, OSError, sqlite3.Error) as error:
        logger.error(report_failure(f"The daily backup failed. {error}"))
        return False
    return True


def keep_daily() -> None:
    def watch() -> None:
        while True:
            time.sleep(60)  # Soon enough for a server that runs only on game night, and out of start-up's way.
            if not back_up_if_due():
                time.sleep(3600)

    if connection.vendor == "sqlite" and not settings.DEMO:
        files.clear_abandoned(folder())
        threading.Thread(target=watch, name="backups", daemon=True).start()
