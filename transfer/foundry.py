"""Foundry VTT's documents. Roll tables are the same in any game, and the rest is each game's own."""

import re
from typing import Any

from campaigns.models import RollTable, TableResult
from campaigns.models.library import MOST_RESULTS
from rules import notation
from rules.refusal import Refusal
from rules.words import _, lazy
from sheets.importing.foundry_text import MOST_TAGS, Prose, dig, integer, keep_within_limits, words
from sheets.importing.parcel import Parcel
from table.game import GAMES

# By a key that only they have.
NOT_READ = {
    "journal": lazy("{name}: Inkhorn does not import adventures"),
    "pages": lazy("{name}: Inkhorn does not import journals"),
    "walls": lazy("{name}: a scene is a map, which Inkhorn has no place for"),
}
D66_AS_A_SUM = re.compile(r"\(?1?d6\*10\)?\+\(?1?d6\)?")


def read(document: Any, game: str) -> Parcel:
    name = " ".join(words(dig(document, "name")).split())[:200]
    if words(dig(document, "_key")).startswith("!folders!"):
        return Parcel(name, game, "folder")
    if isinstance(dig(document, "results"), list):
        return read_table(document, Parcel(name or _("Unnamed"), game, "table"))
    for key, why in NOT_READ.items():
        if isinstance(dig(document, key), list):
            return Parcel(name, game, "other", skipped=[why.format(name=name)])
    # Any other is for this game if it has a reader, and otherwise for one that has.
    readers = [each.read_foreign for each in (GAMES[game], *GAMES.values()) if each.read_foreign]
    return readers[0](document)


def read_table(document: dict[str, Any], parcel: Parcel) -> Parcel:
    results = document["results"]
    if len(results) > MOST_RESULTS:
        raise Refusal(_("A table holds up to {most} results.", most=MOST_RESULTS))
    if sum(text_of(result).count("<") for result in results) > MOST_TAGS:
        raise Refusal(_("Its notes hold more than {most:,} HTML tags.", most=MOST_TAGS))
    table = RollTable(name=parcel.name, dice=dice_of(document, parcel), hidden=True)
    rows = [read_result(table, result, parcel) for result in results]
    if table.dice == "1d36" and parcel.pointers and all(1 <= row.low == row.high <= 36 for row in rows):
        as_d66(table, rows)
    parcel.rows = [table, *rows]
    keep_within_limits(parcel)
    return parcel


def dice_of(document: dict[str, Any], parcel: Parcel) -> str:
    formula = words(document.get("formula")).replace(" ", "")
    if D66_AS_A_SUM.fullmatch(formula):
        return "d66"
    try:
        notation.parse(formula if len(formula) <= 40 else "")
    except Refusal:
        if formula:
            message = _("{name}: its formula, {formula}. It goes by its weights instead")
            parcel.skipped.append(message.format(name=parcel.name, formula=formula[:40]))
        return ""
    return "" if formula in ("d66", "1d66") and starts_at_one(document) else formula


def starts_at_one(document: dict[str, Any]) -> bool:
    """Foundry throws a d66 as one die of 66 sides."""
    return any(span_of(result)[0] < notation.D66[0] for result in document["results"])


def span_of(result: Any) -> tuple[int, int]:
    ends = dig(result, "range")
    numbers = [integer(end) for end in ends[:2]] if isinstance(ends, list) and ends else [0]
    return min(numbers), max(numbers)


def text_of(result: Any) -> str:
    return "<br>".join(filter(None, (words(dig(result, key)) for key in ("name", "text", "description"))))


def read_result(table: RollTable, result: Any, parcel: Parcel) -> TableResult:
    low, high = span_of(result)
    prose = Prose(text_of(result))
    weight = integer(dig(result, "weight")) or 1
    row = TableResult(table=table, low=low, high=high, weight=weight, text=prose.text(secret=False))
    if prose.text(secret=True):
        parcel.skipped.append(_("{name}: a secret block, which the library has no place for", name=parcel.name))
    if pointer := words(dig(result, "documentUuid") or dig(result, "documentId")).rpartition(".")[2]:
        parcel.pointers.append((row, pointer))
    return row


def as_d66(table: RollTable, rows: list[TableResult]) -> None:
    """Its 36 results stand for those of a d66, in order."""
    table.dice = "d66"
    for row in rows:
        row.low = row.high = notation.D66[row.low - 1]
