"""Columns: how a cell of text becomes model fields, and back. The library's table and spreadsheets share them."""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from operator import attrgetter
from typing import Any, NamedTuple

from campaigns.models import Row
from rules.refusal import Refusal
from rules.words import _, fold, lazy, normalize

Values = dict[str, Any]
YES_OR_NO = dict.fromkeys(("yes", "y", "true", "1", "x"), True) | dict.fromkeys(("no", "n", "false", "0"), False)
DASHES = ("-", "'-")  # What people write in a cell that has nothing. `plain` makes every dash the same.
SHORTEST_START = 3


class Links(NamedTuple):
    """A cell that names other things in the library. Each is stored as a row of `model`."""

    model: type[Row]
    owner: str  # The names of its two foreign keys.
    target: str
    shelves: tuple[str, ...]  # Where the things may be.


@dataclass(frozen=True)
class Column:
    key: str  # Its header in a spreadsheet.
    label: str
    read: Callable[[str], Values]
    write: Callable[[Any], str | int]
    blank: Values = field(default_factory=dict)  # What emptying the cell sets.
    style: str = "text"  # Or "number", "switch" or "prose".
    suggestions: Sequence[str] = ()
    links: Links | None = None
    is_secret: bool = False  # Only the GM's table has it.
    in_table: bool = True  # Otherwise only a spreadsheet has it.

    def values(self, cell: str) -> Values:
        if is_empty(cell):
            return self.blank
        try:
            return self.read(re.sub(r"\r\n?", "\n", cell.strip()))
        except Refusal as refusal:
            message = _("“{cell}” under {column} {problem}", cell=cell.strip()[:40], column=self.key, problem=refusal)
            raise Refusal(message) from refusal


def plain(text: str) -> str:
    return fold(text.replace("_", " ").replace("\N{BYTE ORDER MARK}", ""))


def is_empty(cell: str) -> bool:
    return not cell or (len(cell) < 200 and plain(cell) in ("", *DASHES))


def one_line(cell: str) -> str:
    return " ".join(normalize(cell).split())


def whole(cell: str) -> int:
    found = re.fullmatch(r"'?([+-]?) ?([0-9]{1,6})(?:[.,]0{1,2})?", plain(cell))
    if not found:
        raise Refusal(_("is not a whole number."))
    return int(found[1] + found[2])


def span(cell: str) -> tuple[int, int]:
    found = re.fullmatch(r"'?(-?[0-9]{1,4})(?:\.0)?(?: ?(?:to|-) ?(-?[0-9]{1,4}))?", plain(cell))
    if not found:
        raise Refusal(_("is not a range. Write it as “1 to 3”, which no spreadsheet turns into a date."))
    low, high = sorted((int(found[1]), int(found[2] or found[1])))
    return low, high


def written_span(low: int, high: int) -> str | int:
    return low if low == high else f"{low} to {high}"


def pick(options: Mapping[str, Any], cell: str) -> Any:
    """The start of an option is enough, if no other starts so."""
    text = plain(cell)
    begun = {options[option] for option in options if len(text) >= SHORTEST_START and option.startswith(text)}
    if text not in options and len(begun) != 1:
        raise Refusal(_("is not one of: {options}.", options=", ".join(options)))
    return options[text] if text in options else begun.pop()


def by_word(labels: Mapping[str, str]) -> dict[str, str]:
    """Choices by their keys and by their labels."""
    return {plain(str(word)): key for key, label in labels.items() if key for word in (label, key)}


def number(key: str, label: str, name: str = "", default: int = 0, **options: Any) -> Column:
    name = name or key

    def write(row: Any) -> str | int:
        return getattr(row, name) or (0 if default else "")

    return Column(key, label, lambda cell: {name: whole(cell)}, write, {name: default}, "number", **options)


def choice(key: str, label: str, name: str, labels: Mapping[str, str], default: str = "", **options: Any) -> Column:
    def write(row: Any) -> str:
        return str(labels[getattr(row, name)]) if getattr(row, name) else ""

    def read(cell: str) -> Values:
        return {name: pick(by_word(labels), cell)}

    suggestions = [label for key, label in labels.items() if key]
    return Column(key, label, read, write, {name: default}, suggestions=suggestions, **options)


def yes_or_no(key: str, label: str, name: str = "", **options: Any) -> Column:
    name = name or key

    def write(row: Any) -> str:
        return "yes" if getattr(row, name) else "no"

    return Column(key, label, lambda cell: {name: pick(YES_OR_NO, cell)}, write, {name: False}, "switch", **options)


def line(key: str, label: str, name: str = "", **options: Any) -> Column:
    name = name or key
    return Column(key, label, lambda cell: {name: one_line(cell)}, attrgetter(name), {name: ""}, **options)


def prose(key: str, label: str, name: str = "", **options: Any) -> Column:
    name = name or key
    return Column(key, label, lambda cell: {name: normalize(cell)}, attrgetter(name), {name: ""}, "prose", **options)


def linking(key: str, label: str, links: Links) -> Column:
    """It sets no field. Whoever stores the row reads its `names`."""
    return Column(key, label, lambda cell: {}, lambda row: "", links=links)


def names(cell: str) -> list[str]:
    """With commas between, or with semicolons where a name holds a comma."""
    parts = re.split(r"[;\n]" if ";" in cell else r"[,\n]", cell)
    return list(dict.fromkeys(one_line(part) for part in parts if not is_empty(part)))


def written_names(found: Sequence[str]) -> str:
    return "; ".join(found) + ";" if any("," in name for name in found) else ", ".join(found)


NAME = line("name", lazy("Name"))
NOTE = prose("note", lazy("Note"))
HIDDEN = yes_or_no("hidden", lazy("Kept from players"), is_secret=True)
QUANTITY = number("quantity", lazy("Quantity"), default=1)
AVAILABILITY = number("availability", lazy("Availability"))
DESCRIPTION = prose("description", lazy("Description"))
