"""Tells what kind of file this is, and reads it or says why not."""

import codecs
import re
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from io import BytesIO
from pathlib import PurePosixPath
from typing import Any

from pydantic_core import from_json

from rules.refusal import Refusal
from rules.words import _
from sheets.importing.parcel import Parcel, UnknownDocument
from table.game import GAMES
from transfer import csv_text, foundry, native, plan, spreadsheet, workbooks
from transfer.limits import IN_BROWSER, MB, MOST_FOREIGN_BYTES, MOST_UNPACKED_BYTES, Limits, check_foreign_size
from transfer.page_pictures import ENDINGS, Album
from transfer.spreadsheet import Worksheet

STARTS_LIKE_JSON = re.compile(rb"\s*[{\[]")
IN_A_WORKBOOK = {"xl/workbook.xml", "content.xml"}  # Of .xlsx, and of .ods.
READ_IN_A_ZIP = (".json", ".csv", ".tsv", ".xlsx", ".ods")
MOST_IN_A_ZIP = 3000
MOST_WORKBOOKS_IN_A_ZIP = 20
OLD_EXCEL = b"\xd0\xcf\x11\xe0"


def read_all(name: str, content: bytes, game: str = "", limits: Limits = IN_BROWSER) -> list[Parcel]:
    """Read any file. A zip gives a parcel for each that it holds."""
    with naming(name):
        archive = open_archive(content)
        if archive and not is_workbook(archive):
            return read_zip(archive, game or next(iter(GAMES)), limits)
    parcel = read(name, content, game, limits)
    Album({}).fill([parcel])
    return [parcel, *parcel.inner]


def read(name: str, content: bytes, game: str = "", limits: Limits = IN_BROWSER) -> Parcel:
    """Read one file. A spreadsheet does not say which game it is for, so `game` does; by default it is the first."""
    with naming(name):
        return read_content(name, content.removeprefix(codecs.BOM_UTF8), game or next(iter(GAMES)), limits)


@contextmanager
def naming(name: str) -> Iterator[None]:
    try:
        yield
    except Refusal as refusal:
        raise Refusal(f"{name}: {refusal}") from refusal


def read_content(name: str, content: bytes, game: str, limits: Limits) -> Parcel:
    if content.startswith(OLD_EXCEL):
        raise Refusal(_("This workbook has a password, or is in Excel’s old format. Save it as .xlsx, without one."))
    if open_archive(content):
        return read_worksheets(name, workbooks.read(content), game)
    if not (name.lower().endswith(".json") or STARTS_LIKE_JSON.match(content)):
        return read_worksheets(name, [Worksheet(PurePosixPath(name).stem, csv_text.rows_of(decode(content)))], game)
    # Once parsed, a value takes some thirty times the room that it has in the file.
    limits.check("values", count_values(content))
    if len(content) <= MOST_FOREIGN_BYTES:
        decode(content)
    if native.is_export(content):
        return native.read(content, limits)
    return foundry.read(parse_json(content), game)


def read_worksheets(name: str, worksheets: list[Worksheet], game: str) -> Parcel:
    return spreadsheet.Reader(name, GAMES[game], GAMES[game].usual_shelf).read(worksheets)


def open_archive(content: bytes) -> zipfile.ZipFile | None:
    """A zip or a workbook, once it is known to be of a sane size. zipfile unpacks no more than a file says it is."""
    if not content.startswith(b"PK\x03\x04"):
        return None
    check_foreign_size(content)
    try:
        archive = zipfile.ZipFile(BytesIO(content))
    except (zipfile.BadZipFile, ValueError, NotImplementedError) as error:
        raise Refusal(_("This zip or workbook is damaged, or was cut short.")) from error
    if len(archive.infolist()) > MOST_IN_A_ZIP:
        raise Refusal(_("A zip can hold up to {most:,} files.", most=MOST_IN_A_ZIP))
    if sum(member.file_size for member in archive.infolist()) > MOST_UNPACKED_BYTES:
        raise Refusal(_("Unpacked, it is larger than {size} MB.", size=MOST_UNPACKED_BYTES // MB))
    return archive


def is_workbook(archive: zipfile.ZipFile) -> bool:
    return not IN_A_WORKBOOK.isdisjoint(archive.namelist())


def read_zip(archive: zipfile.ZipFile, game: str, limits: Limits) -> list[Parcel]:
    members = [member for member in archive.infolist() if not (member.is_dir() or is_clutter(member.filename))]
    if not members:
        raise Refusal(_("The zip is empty."))
    if sum(member.filename.lower().endswith((".xlsx", ".ods")) for member in members) > MOST_WORKBOOKS_IN_A_ZIP:
        raise Refusal(_("A zip can hold up to {most} workbooks.", most=MOST_WORKBOOKS_IN_A_ZIP))
    pictures = [member for member in members if member.filename.lower().endswith(ENDINGS)]
    parcels = []
    for member in sorted(set(members) - set(pictures), key=lambda member: member.filename):
        parcel = read_member(archive, member, game, limits)
        parcels += [parcel, *parcel.inner]
        plan.check_count(parcels)
    album = Album({member.filename: partial(unpack, archive, member) for member in pictures})
    album.fill(parcels)
    unused = [_("{name}: a picture that no page shows", name=path[-200:]) for path in album.unused()]
    return [*parcels, Parcel(_("Pictures"), game, "other", skipped=unused)] if unused else parcels


def is_clutter(path: str) -> bool:
    """What macOS and Windows add to a folder unasked."""
    return any(part.startswith((".", "__MACOSX", "Thumbs.db", "desktop.ini")) for part in PurePosixPath(path).parts)


def read_member(archive: zipfile.ZipFile, member: zipfile.ZipInfo, game: str, limits: Limits) -> Parcel:
    name = member.filename[-200:]
    if not name.lower().endswith(READ_IN_A_ZIP):
        return Parcel(name, game, "other", skipped=[_("{name}: not a kind of file that Inkhorn reads", name=name)])
    content = unpack(archive, member)
    try:
        return read(name, content, game, limits)
    except Refusal as refusal:
        if isinstance(refusal.__cause__, UnknownDocument):
            return Parcel(name, game, "other", skipped=[str(refusal)])
        raise


def unpack(archive: zipfile.ZipFile, member: zipfile.ZipInfo) -> bytes:
    name = member.filename[-200:]
    if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise Refusal(_("{name} is packed in an unusual way. Make an ordinary zip.", name=name))
    try:
        with archive.open(member) as file:
            return file.read(member.file_size + 1)
    except (zipfile.BadZipFile, zlib.error, RuntimeError, EOFError) as error:
        raise Refusal(_("{name} is damaged, or has a password.", name=name)) from error


def count_values(content: bytes) -> int:
    """A piece at a time, as no other thread runs during one count."""
    return sum(content.count(mark, start, start + MB) for start in range(0, len(content), MB) for mark in b",[{")


def decode(content: bytes) -> str:
    check_foreign_size(content)
    try:
        text = content.decode()
    except UnicodeDecodeError as error:
        line = content.count(b"\n", 0, error.start) + 1
        raise Refusal(_("Line {n} is not UTF-8 text. Save the file as UTF-8 (in Excel: .xlsx).", n=line)) from error
    if not text or text.isspace():
        raise Refusal(_("The file is empty."))
    return text


def parse_json(content: bytes) -> Any:
    if len(content) > MOST_FOREIGN_BYTES:
        raise Refusal(_("This is not a whole Inkhorn export, and any other file can be 20 MB at most."))
    try:
        return from_json(content, allow_inf_nan=False)  # It stops at 200 levels of nesting.
    except ValueError as error:
        raise Refusal(_("This is not valid JSON: {cause}.", cause=error)) from error
