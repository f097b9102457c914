"""Tells what kind of file this is, and reads it or says why not."""

from pydantic_core import from_json

from rules.refusal import Refusal
from rules.words import _
from transfer import foundry, native, spreadsheet
from transfer.parcel import Parcel
from transfer.schema import FORMAT

MOST_BYTES = 500 * 2**20
MOST_FOREIGN_BYTES = 20 * 2**20


def read(name: str, content: bytes, game: str = "vaesen") -> Parcel:
    """A spreadsheet does not say which game it is for, so `game` does."""
    try:
        return read_text(name, decode(content), game)
    except Refusal as refusal:
        raise Refusal(f"{name}: {refusal}") from refusal


def decode(content: bytes) -> str:
    if content.startswith(b"PK"):
        raise Refusal(_("This is a zip archive or a workbook. Unpack it, or save it as CSV UTF-8."))
    try:
        return content.decode("utf-8-sig")
    except UnicodeDecodeError as error:
        line = content.count(b"\n", 0, error.start) + 1
        raise Refusal(_("Line {n} is not UTF-8 text. Save the file as UTF-8 (in Excel: CSV UTF-8).", n=line)) from error


def read_text(name: str, text: str, game: str) -> Parcel:
    if not text.strip():
        raise Refusal(_("The file is empty."))
    if not (name.lower().endswith(".json") or text.lstrip().startswith(("{", "["))):
        return spreadsheet.read(name, check_size(text), game)
    try:
        data = from_json(text, allow_inf_nan=False)  # It stops at 200 levels of nesting.
    except ValueError as error:
        raise Refusal(_("This is not valid JSON: {cause}.", cause=error)) from error
    if isinstance(data, dict) and data.get("format") == FORMAT:
        return native.read(data)
    check_size(text)
    return foundry.read(data)


def check_size(text: str) -> str:
    if len(text) > MOST_FOREIGN_BYTES:
        raise Refusal(_("That is too large: the limit is {size} MB.", size=MOST_FOREIGN_BYTES // 2**20))
    return text
