"""Getting the database ready for this version, and keeping two Inkhorns from spoiling it."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.conf import settings
from django.core.management import call_command
from django.db import connection
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.loader import MigrationLoader
from filelock import FileLock, Timeout

from inkhorn import assets
from rules.refusal import Refusal

FILE = "inkhorn.sqlite3"
MOVED = "moved-to-postgresql"  # While this file exists, the SQLite data beside it is out of date.

opened: list[tuple[int, int]] = []  # The files that the running server has open.


@contextmanager
def claim() -> Iterator[None]:
    """Held by a running server, so that nothing is restored or migrated under it."""
    lock = FileLock(settings.DATA_DIR / "lock", timeout=0, is_singleton=True)
    try:
        lock.acquire()
    except Timeout as error:
        raise Refusal(f"Another Inkhorn is using {settings.DATA_DIR}. Stop it first.") from error
    try:
        yield
    finally:
        lock.release()


def check_not_moved() -> None:
    if connection.vendor == "sqlite" and (marker := settings.DATA_DIR / MOVED).exists():
        raise Refusal(f"This data has moved to PostgreSQL, so set DATABASE_URL. To use the old copy, delete {marker}")


def check_exists() -> None:
    check_not_moved()
    check_not_lost()
    if connection.vendor == "sqlite" and not (settings.DATA_DIR / FILE).exists():
        raise Refusal(f"There is no database in {settings.DATA_DIR}. Set INKHORN_DATA_DIR, or run `inkhorn serve`.")


def check_not_lost() -> None:
    """Before SQLite opens the file, as it would take an empty one for a new database and drop its log."""
    file = settings.DATA_DIR / FILE
    if connection.vendor != "sqlite" or (file.exists() and file.stat().st_size):
        return
    # Static files are collected only after a start has got past migrating.
    was_used = any(settings.DATA_DIR.glob("backups/*.zip")) or (settings.STATIC_ROOT / assets.STAMP).exists()
    if file.exists() or was_used:
        raise Refusal(
            f"{file} is empty or missing, but this folder has been used before. Bring back one of its backups with "
            "`inkhorn restore`, or set DATABASE_URL if the data is in PostgreSQL. To start afresh, use a new folder."
        )


def file_identities() -> list[tuple[int, int]]:
    """Of the database and its write-ahead log."""
    found = [(settings.DATA_DIR / name).stat() for name in (FILE, f"{FILE}-wal")]
    return [(each.st_dev, each.st_ino) for each in found] if found[0].st_size else []


def watch_files() -> None:
    """While the caller's connection stays open, SQLite keeps both files."""
    if connection.vendor == "sqlite":
        opened[:] = file_identities()


def is_in_place() -> bool:
    """SQLite goes on writing to a file that has been deleted, and all of it is lost when the server stops."""
    try:
        return not opened or file_identities() == opened
    except OSError:
        return False


def check_known(applied: set[tuple[str, str]]) -> None:
    known = MigrationLoader(None).disk_migrations
    apps = {app for app, _name in known}
    if newer := sorted((app, name) for app, name in applied if app in apps and (app, name) not in known):
        raise Refusal(f"That data is from a newer Inkhorn (it has {'.'.join(newer[0])}). Upgrade first.")


def migrate() -> None:
    check_not_moved()
    check_not_lost()
    executor = MigrationExecutor(connection)
    check_known(set(executor.loader.applied_migrations))
    if executor.migration_plan(executor.loader.graph.leaf_nodes()):
        with claim():
            call_command("migrate", interactive=False, verbosity=0)


def open_existing() -> None:
    """For commands that would find nothing to do in a new database."""
    check_exists()
    migrate()
