"""Tells what kind of file this is, and reads it or says why not."""

import codecs
import re
from typing import Any

from pydantic_core import from_json

from rules.refusal import Refusal
from rules.words import _
from transfer import foundry, native, spreadsheet
from transfer.limits import IN_BROWSER, MB, MOST_FOREIGN_BYTES, Limits, check_foreign_size
from transfer.parcel import Parcel

STARTS_LIKE_JSON = re.compile(rb"\s*[{\[]")


def read(name: str, content: bytes, game: str = "vaesen", limits: Limits = IN_BROWSER) -> Parcel:
    """A spreadsheet does not say which game it is for, so `game` does."""
    try:
        return read_content(name, content.removeprefix(codecs.BOM_UTF8), game, limits)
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
    return foundry.read(parse_json(content))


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
