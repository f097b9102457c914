"""A d66 table whose results are critical injuries is one of the group's own two, so it numbers those injuries."""

from collections.abc import Sequence
from typing import Any

from campaigns import tables
from campaigns.actor import Actor
from campaigns.models import RollTable, TableResult
from rules.notation import D66
from rules.words import _, fold
from sheets import library
from sheets.importing.parcel import Parcel, Update
from sheets.vaesen.models import Injury


class Numbering:
    def __init__(self, parcels: Sequence[Parcel], viewer: Actor | None) -> None:
        self.new = [row for parcel in parcels for row in parcel.rows if isinstance(row, Injury) and not row.sheet]
        self.stored = list(library.shelf(viewer, Injury)) if viewer else []
        self.by_name = {fold(injury.name): injury for injury in (*self.new, *self.stored)}
        self.names_by_id = {parcel.foreign_id: parcel.name for parcel in parcels if parcel.foreign_id}
        self.pointers = {id(row): pointer for parcel in parcels for row, pointer in parcel.pointers}
        self.updates: list[Update] = []

    def injury_of(self, result: TableResult) -> Injury | None:
        """By the id that it points at, if that came too, or else by its first line."""
        name = self.names_by_id.get(self.pointers.get(id(result), "")) or result.text.partition("\n")[0]
        return self.by_name.get(fold(name)) if result.low == result.high and result.low in D66 else None

    def number(self, results: Sequence[TableResult]) -> list[TableResult]:
        """Returns the results that are no injury. One that has a number keeps it."""
        for result in results:
            if (injury := self.injury_of(result)) and not injury.d66:
                injury.d66 = result.low
                self.updates += [Update(injury, "d66", result.low)] if injury.pk else []
        return [result for result in results if not self.injury_of(result)]


def link(parcels: Sequence[Parcel], viewer: Actor | None) -> list[Update]:
    numbering = Numbering(parcels, viewer if viewer and viewer.is_gm else None)
    for parcel in parcels:
        if parcel.what == "table" and parcel.rows:
            take_in(parcel, numbering)
    if viewer and numbering.new:
        for table in RollTable.objects.of(viewer).filter(dice="d66"):
            take_numbers_from(table, parcels[0], numbering)
    remark_on_shared_numbers(parcels, numbering)
    return numbering.updates


def take_in(parcel: Parcel, numbering: Numbering) -> None:
    rows: list[Any] = parcel.rows
    table, *results = rows
    rest = numbering.number(results) if table.dice == "d66" else results
    if len(rest) < len(results):
        parcel.remarks.append(numbered(table, len(results) - len(rest)))
    if results and not rest:
        parcel.rows = []


def take_numbers_from(table: RollTable, parcel: Parcel, numbering: Numbering) -> None:
    """A table that came first numbers only the injuries that arrive now."""
    named = ((result, numbering.injury_of(result)) for result in tables.results_of(table))
    if results := [result for result, injury in named if injury and not (injury.pk or injury.d66)]:
        numbering.number(results)
        parcel.remarks.append(numbered(table, len(results)))


def numbered(table: RollTable, count: int) -> str:
    return _("{table} gives {n} critical injuries their numbers.", table=table.name, n=count)


def remark_on_shared_numbers(parcels: Sequence[Parcel], numbering: Numbering) -> None:
    taken: dict[tuple[str, int], Injury] = {}
    for injury in (each for each in (*numbering.stored, *numbering.new) if each.d66):
        first = taken.setdefault((injury.harm, injury.d66), injury)
        if first is not injury and not injury.pk:
            message = _("{name} has the same d66 as {other}, {n}. The newer one is thrown.")
            parcels[0].remarks.append(message.format(name=injury.name, other=first.name, n=injury.d66))
