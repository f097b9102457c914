"""Foundry VTT's documents. Tables, journals and adventures are alike in any game. The rest is each game's own."""

import re
from typing import Any

from campaigns.models import JournalPage, PageKind, RollTable, TableResult
from campaigns.models.library import MOST_RESULTS
from rules import notation
from rules.refusal import Refusal
from rules.words import _
from sheets.importing.foundry_text import MOST_TAGS, Prose, dig, integer, keep_within_limits, words
from sheets.importing.parcel import Parcel, UnknownDocument
from sheets.models import Character
from story.models import Part
from table.game import GAMES
from transfer import foundry_journals
from transfer.foundry_journals import documents, title_of

MOST_IN_AN_ADVENTURE = 1000
D66_AS_A_SUM = re.compile(r"\(?1?d6\*10\)?\+\(?1?d6\)?")


def read(document: Any, game: str) -> Parcel:
    parcel = read_document(document, game)
    parcel.foreign_id = words(dig(document, "_id"))
    return parcel


def read_document(document: Any, game: str) -> Parcel:
    """Each kind has a key that no other has."""
    name = " ".join(words(dig(document, "name")).split())[:200]
    if words(dig(document, "_key")).startswith("!folders!"):
        return Parcel(name, game, "folder")
    if isinstance(dig(document, "results"), list):
        return read_table(document, Parcel(name or _("Unnamed"), game, "table"))
    if isinstance(dig(document, "walls"), list):
        return Parcel(name, game, "other", skipped=[no_maps(document)])
    if isinstance(dig(document, "journal"), list):
        return read_adventure(document, Parcel(title_of(document), game, "mystery"))
    if isinstance(dig(document, "pages"), list):
        return read_journal(document, Parcel(title_of(document), game, "journal", page="journal"))
    # Any other is for this game if it has a reader, and otherwise for one that has.
    readers = [each.read_foreign for each in (GAMES[game], *GAMES.values()) if each.read_foreign]
    return readers[0](document)


def no_maps(scene: Any) -> str:
    return _("{name}: a scene is a map, which Inkhorn has no place for", name=title_of(scene))


def read_journal(document: Any, parcel: Parcel) -> Parcel:
    foundry_journals.check_size([document])
    foundry_journals.read_journal(document, parcel)
    keep_within_limits(parcel)
    return parcel


def read_adventure(document: dict[str, Any], parcel: Parcel) -> Parcel:
    """A journal of one text is a handout, and becomes a clue. Its people are the mystery's cast."""
    description = document.get("description")
    own_page = {"type": "text", "text": {"content": description}}
    foundry_journals.check_size([{"pages": [own_page]}, *document["journal"]])
    (mystery,) = foundry_journals.read_journal({"name": parcel.name, "pages": [own_page]}, parcel)
    mystery.kind = PageKind.MYSTERY
    for journal in document["journal"]:
        pages = foundry_journals.read_journal(journal, parcel)
        pages[0].kind = PageKind.PAGE if pages[1:] else PageKind.CLUE
        parcel.later += [(page, "mystery", mystery) for page in pages]
    keep_within_limits(parcel)
    others = [each for key in ("actors", "items", "tables") for each in documents(document.get(key))]
    if len(others) > MOST_IN_AN_ADVENTURE:
        raise Refusal(_("An adventure can hold up to {most} actors, items and tables.", most=MOST_IN_AN_ADVENTURE))
    for other in others:
        take_along(other, parcel, mystery)
    parcel.skipped += map(no_maps, documents(document.get("scenes"))[:MOST_IN_AN_ADVENTURE])
    return parcel


def take_along(document: Any, parcel: Parcel, mystery: JournalPage) -> None:
    try:
        if dig(document, "journal") is not None:
            raise UnknownDocument(_("An adventure cannot hold another."))
        inner = read(document, parcel.game)
    except Refusal as refusal:
        parcel.skipped.append(f"{title_of(document)}: {refusal}")
        return
    first = next(iter(inner.rows), None)
    if inner.game != parcel.game:
        parcel.skipped.append(_("{name} is for {game}.", name=inner.name, game=GAMES[inner.game].name))
    elif isinstance(first, Character) and first.npc:
        parcel.rows += [*inner.rows, Part(page=mystery, person=first)]
        parcel.skipped += inner.skipped
        parcel.names_by_id[inner.foreign_id] = first.name
    else:
        parcel.inner.append(inner)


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
