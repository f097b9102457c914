"""Reading one cell of a library spreadsheet into model fields."""

import re
from collections.abc import Callable, Mapping, Sequence
from typing import Any, NamedTuple

from rules.refusal import Refusal
from rules.words import _, fold, normalize
from sheets.models import Belonging

Column = Callable[[str], dict[str, Any]]


YES_OR_NO = dict.fromkeys(("yes", "y", "true", "1", "x"), True) | dict.fromkeys(("no", "n", "false", "0"), False)


class Spreadsheet(NamedTuple):
    """A game's library as a spreadsheet."""

    columns: Mapping[str, Column]
    make: Callable[..., Belonging]  # From the fields that a row's cells gave.
    examples: Sequence[Mapping[str, Any]]  # The rows of the template.


def plain(text: str) -> str:
    return fold(text.replace("_", " ").replace("\N{BYTE ORDER MARK}", ""))


def whole(cell: str) -> int:
    found = re.fullmatch(r"'?([+-]?) ?([0-9]{1,6})(?:[.,]0{1,2})?", re.sub("[−–—]", "-", plain(cell)))
    if not found:
        raise Refusal(_("is not a whole number."))
    return int(found[1] + found[2])


def number(field: str) -> Column:
    return lambda cell: {} if cell in ("-", "–", "—") else {field: whole(cell)}


def pick(options: Mapping[str, Any], cell: str) -> Any:
    if plain(cell) not in options:
        raise Refusal(_("is not one of: {options}.", options=", ".join(options)))
    return options[plain(cell)]


def one_of(field: str, options: Mapping[str, Any]) -> Column:
    return lambda cell: {field: pick(options, cell)}


def name(cell: str) -> dict[str, Any]:
    return {"name": " ".join(normalize(cell).split())}


def note(cell: str) -> dict[str, Any]:
    return {"note": normalize(cell)}
