"""The library is a few shelves. Each is one kind of entry, and a table of its own."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from campaigns.actor import Actor
from campaigns.audience import unless_hidden
from campaigns.models import RollTable, Row, TableResult
from campaigns.models.row import not_kept_from
from campaigns.tracked import columns, validate
from rules.facts import AnyFact
from rules.refusal import Refusal
from rules.words import _, fold, lazy
from sheets.emblems import EMBLEMS
from sheets.importing import cells
from sheets.importing.cells import HIDDEN, NAME, Column, Links, Values, plain
from sheets.models import Character


@dataclass(frozen=True, eq=False)
class Shelf:
    key: str  # In addresses, and under "kind" in a spreadsheet.
    label: str
    icon: str  # With none, it is not in the library's list: its rows belong to a creature or a table.
    model: Any
    columns: Sequence[Column]
    where: Mapping[str, Any] = field(default_factory=dict)  # The values that all of its rows have.
    make: Callable[..., Row] | None = None  # For a row that needs more than its model's defaults.
    also: Sequence[str] = ()  # Other words for its kind.
    examples: Sequence[Mapping[str, str | int]] = ()  # For the template.
    is_secret: bool = False
    d66_title: AnyFact | None = None  # If its rows have a `d66` and can be rolled on, what the card calls it.

    @property
    def words(self) -> set[str]:
        return {plain(str(word)) for word in (self.key, self.label, *self.also)}

    @cached_property
    def family(self) -> type:
        """No two entries of one family have the same name."""
        first = next(iter(self.model(**self.where).rivals()), None)
        return self.model if first is None else first.model

    def is_open_to(self, viewer: Actor) -> bool:
        return viewer.sees(unless_hidden(self.is_secret))

    def is_kind_of(self, row: Row) -> bool:
        """Whether the row is of this kind, in the library or on a sheet."""
        values = (getattr(row, name) == value for name, value in self.where.items() if name != "sheet")
        return isinstance(row, self.model) and all(values)

    def holds(self, row: Row) -> bool:
        return self.is_kind_of(row) and getattr(row, "sheet", None) is None

    def column(self, key: str) -> Column | None:
        return next((column for column in self.columns if column.key == key), None)

    def columns_seen_by(self, viewer: Actor) -> list[Column]:
        return [column for column in self.columns if viewer.sees(unless_hidden(column.is_secret))]

    def columns_for(self, table: RollTable | None) -> list[Column]:
        """Those in the library's own table. A table's results have a roll or a weight, and not both."""
        unused = (WEIGHT if table.dice else ROLL) if table else None
        return [column for column in self.columns if column.in_table and column is not unused]

    def build(self, texts: Mapping[str, str]) -> Any:
        """An unsaved row from cells by their column's key. An empty cell keeps its default."""
        values: Values = {}
        for column in self.columns:
            if not cells.is_empty(texts.get(column.key, "")):
                values |= column.values(texts[column.key])
        if self.column("name") and "name" not in values:
            raise Refusal(_("It has no name."))
        row = (self.make or self.model)(**{name: value for name, value in self.where.items() if value} | values)
        validate(row, columns(self.model))
        return row


def shelf_of(shelves: Iterable[Shelf], row: Row) -> Shelf | None:
    return next((shelf for shelf in shelves if shelf.icon and shelf.holds(row)), None)


def seen_rows(viewer: Actor, model: Any) -> Any:
    return model.objects.of(viewer).filter(not_kept_from(viewer))


def index(viewer: Actor, shelves: Iterable[Shelf]) -> dict[Shelf, list[tuple[int, str]]]:
    """The ids and names on each shelf that the viewer may see, oldest first. It takes one query for each model."""
    found: dict[Shelf, list[tuple[int, str]]] = {
        shelf: [] for shelf in shelves if shelf.icon and shelf.is_open_to(viewer)
    }
    for model in dict.fromkeys(shelf.model for shelf in found):
        alike = [shelf for shelf in found if shelf.model is model]
        shared = dict(set.intersection(*(set(shelf.where.items()) for shelf in alike)))
        telling = [name for name in alike[0].where if name not in shared]
        by_values = {tuple(shelf.where[name] for name in telling): shelf for shelf in alike}
        rows = seen_rows(viewer, model).filter(**shared).order_by("pk").values_list("pk", "name", *telling)
        for pk, name, *values in rows:
            if shelf := by_values.get(tuple(values)):
                found[shelf].append((pk, name))
    return found


def by_name(viewer: Actor, shelves: Iterable[Shelf]) -> dict[tuple[type, str], tuple[Shelf, int]]:
    """Where each entry is, by its family and its folded name."""
    listed = index(viewer, shelves).items()
    return {(shelf.family, fold(name)): (shelf, pk) for shelf, entries in listed for pk, name in entries}


def linked(viewer: Actor, shelves: Sequence[Shelf], links: Links, rows: Sequence[Row]) -> dict[int, list[Row]]:
    """By row, its links to things that the viewer may see."""
    found = links.model.objects.of(viewer).filter(**{f"{links.owner}__in": rows}).select_related(links.target)
    allowed = [shelf for shelf in shelves if shelf.key in links.shelves]
    by_owner = defaultdict(list)
    for link in found.order_by("pk"):
        target = getattr(link, links.target)
        if not target.removed and viewer.sees(target.audience()) and shelf_of(allowed, target):
            by_owner[getattr(link, f"{links.owner}_id")].append(link)
    return by_owner


def column_cells(viewer: Actor, shelves: Sequence[Shelf], column: Column, rows: Sequence[Row]) -> list[str | int]:
    if not column.links:
        return [column.write(row) for row in rows]
    by_owner = linked(viewer, shelves, column.links, rows)
    target = column.links.target
    return [cells.written_names([str(getattr(link, target)) for link in by_owner[row.pk]]) for row in rows]


def read_roll(cell: str) -> Values:
    # A d100 table ends on 00.
    low, high = cells.span(cell[:-2] + "100" if cell.endswith("00") and not cell[-3:-2].isdigit() else cell)
    return {"low": low, "high": high}


def bestiary(model: type[Character], numbers: Sequence[Column], more: Sequence[Column], **options: Any) -> Shelf:
    rest = [
        cells.prose("notes", lazy("Notes"), is_secret=True, in_table=False),
        cells.choice("emblem", lazy("Emblem"), "emblem", EMBLEMS, "hood", is_secret=True, in_table=False),
    ]
    all_columns = [NAME, *numbers, cells.DESCRIPTION, HIDDEN, *more, *rest]
    where = {"in_bestiary": True}
    return Shelf("creature", lazy("Bestiary"), "ghost", model, all_columns, where, also=("npc", "creatures"), **options)


TABLES = Shelf("table", lazy("Tables"), "dices", RollTable, [NAME, cells.line("dice", lazy("Dice")), HIDDEN])
ROLL = Column("roll", lazy("Roll"), read_roll, lambda row: cells.written_span(row.low, row.high), {"low": 0, "high": 0})
WEIGHT = cells.number("weight", lazy("Weight"), default=1)
RESULT = cells.prose("result", lazy("Result"), "text")
RESULTS = Shelf("result", lazy("Results"), "", TableResult, [ROLL, WEIGHT, RESULT])
