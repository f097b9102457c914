"""Whether a SQLite file is sound. It may be from any version, so this asks the file what it holds."""

import sqlite3
import zlib
from contextlib import closing
from pathlib import Path

from inkhorn.database import check_known


def check(file: Path) -> None:
    """Raises sqlite3.DatabaseError with the first fault."""
    with closing(sqlite3.connect(file)) as database:
        if (verdict := database.execute("PRAGMA integrity_check(1)").fetchone()[0]) != "ok":
            raise sqlite3.DatabaseError(" ".join(verdict.split()))
        if orphan := database.execute("PRAGMA foreign_key_check").fetchone():
            raise sqlite3.DatabaseError(f"a row of {orphan[0]} points at nothing")
        check_known(set(database.execute("SELECT app, name FROM django_migrations")))
        check_values(database)


def check_values(database: sqlite3.Connection) -> None:
    """SQLite checks its own structure, but not a sector that lies wholly inside a long text or a picture."""
    database.create_function("crc32", 1, zlib.crc32)
    columns = database.execute(
        "SELECT t.name, c.name, c.type FROM sqlite_master t, pragma_table_info(t.name) c WHERE t.type = 'table'"
    )
    for table, column, kind in columns.fetchall():
        if kind.lower() == "text":
            is_damaged = f'instr(CAST("{column}" AS BLOB), zeroblob(32))'
        elif column == "checksum":
            is_damaged = "checksum != crc32(content)"
        else:
            continue
        if database.execute(f'SELECT 1 FROM "{table}" WHERE {is_damaged} LIMIT 1').fetchone():
            raise sqlite3.DatabaseError(f"a value in {table} is damaged")
