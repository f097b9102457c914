"""Tells what kind of file this is, and reads it or says why not."""

import codecs
import re
from typing import Any

from pydantic_core import from_json

from rules.refusal import Refusal
from rules.words import _
from sheets.importing.parcel import Parcel
from table.game import GAMES
from transfer import native, spreadsheet
from transfer.limits import IN_BROWSER, MB, MOST_FOREIGN_BYTES, Limits, check_foreign_size

STARTS_LIKE_JSON = re.compile(rb"\s*[{\[]")


def read(name: str, content: bytes, game: str = "", limits: Limits = IN_BROWSER) -> Parcel:
    """Read any file. A spreadsheet does not say which game it is for, so `game` does; by default it is the first."""
    try:
        return read_content(name, content.removeprefix(codecs.BOM_UTF8), game or next(iter(GAMES)), limits)
    except Refusal as refusal:
        raise Refusal(f"{name}: {refusal}") from refusal


def read_content(name: str, content: bytes, game: str, limits: Limits) -> Parcel:
    if not (name.lower().endswith(".json") or STARTS_LIKE_JSON.match(content)):
        return spreadsheet.read(name, decode(content), game)
    # Once parsed, a value takes some thirty times the room that it has in the file.
    limits.check("values", count_values(content))
    if len(content) <= MOST_FOREIGN_BYTES:
        decode(content)
    if native.is_export(content):
        return native.read(content, limits)
    return read_foreign(parse_json(content), game)


def read_foreign(document: Any, game: str) -> Parcel:
    """Another program's file is for this game if it has a reader, and otherwise for one that has."""
    readers = [each.read_foreign for each in (GAMES[game], *GAMES.values()) if each.read_foreign]
    return readers[0](document)


def count_values(content: bytes) -> int:
    """A piece at a time, as no other thread runs during one count."""
    return sum(content.count(mark, start, start + MB) for start in range(0, len(content), MB) for mark in b",[{")


def decode(content: bytes) -> str:
    if content.startswith(b"PK"):
        raise Refusal(_("This is a zip archive or a workbook. Unpack it, or save it as CSV UTF-8."))
    check_foreign_size(content)
    try:
        text = content.decode()
    except UnicodeDecodeError as error:
        line = content.count(b"\n", 0, error.start) + 1
        raise Refusal(_("Line {n} is not UTF-8 text. Save the file as UTF-8 (in Excel: CSV UTF-8).", n=line)) from error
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
