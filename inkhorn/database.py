"""Getting the database ready for this version, and keeping two Inkhorns from spoiling it."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.conf import settings
from django.core.management import call_command
from django.db import connection
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.loader import MigrationLoader
from filelock import FileLock, Timeout

from rules.refusal import Refusal

FILE = "inkhorn.sqlite3"
MOVED = "moved-to-postgresql"  # While this file exists, the SQLite data beside it is out of date.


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
    if connection.vendor == "sqlite" and not (settings.DATA_DIR / FILE).exists():
        raise Refusal(f"There is no database in {settings.DATA_DIR}. Set INKHORN_DATA_DIR, or run `inkhorn serve`.")


def check_known(applied: set[tuple[str, str]]) -> None:
    known = MigrationLoader(None).disk_migrations
    apps = {app for app, _name in known}
    if newer := sorted((app, name) for app, name in applied if app in apps and (app, name) not in known):
        raise Refusal(f"That data is from a newer Inkhorn (it has {'.'.join(newer[0])}). Upgrade first.")


def migrate() -> None:
    check_not_moved()
    executor = MigrationExecutor(connection)
    check_known(set(executor.loader.applied_migrations))
    if executor.migration_plan(executor.loader.graph.leaf_nodes()):
        with claim():
            call_command("migrate", interactive=False, verbosity=0)


def open_existing() -> None:
    """For commands that would find nothing to do in a new database."""
    check_exists()
    migrate()
