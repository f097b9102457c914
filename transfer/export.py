"""Writing a campaign or a character, with only what the one who asks may see."""

import base64
import csv
import json
from collections.abc import Callable, Iterable, Iterator
from typing import IO, Any, Final, Literal, NamedTuple

from msgspec import structs

from campaigns.actor import Actor
from campaigns.contents import CardLine
from campaigns.models import Entry, Illustration, JournalPage, Picture, Row
from encounters.models import Combatant, Encounter
from sheets.models import Character
from story.models import Night
from table.game import GAMES
from table.rendering.cards import CardView, describe
from table.state import Table
from transfer import schema, story_rows
from transfer.mystery_pack import MysteryPack
from transfer.story_rows import StoryRows

BATCH = 500
PACK: Final = "pack"


class OneMystery(NamedTuple):
    pk: int


Part = int | OneMystery | Literal["pack"] | None  # A character by id, a mystery, the library, or the whole campaign.
Progress = Callable[[Iterable[Any], int], Iterable[Any]]


def unreported(items: Iterable[Any], total: int) -> Iterable[Any]:
    return items


def visible_rows(viewer: Actor, part: Part = None) -> dict[str, list[Any]]:
    """Live rows by table. A row goes only if all that it needs goes too."""
    chosen: dict[str, list[Any]] = {}
    kept: dict[tuple[type, int], Row] = {}
    story = MysteryPack(viewer, part.pk) if isinstance(part, OneMystery) else StoryRows(viewer)
    for name, model in schema.tables(GAMES[viewer.campaign.game]).items():
        is_of_the_story = isinstance(part, OneMystery) or (part is None and model in story_rows.MODELS)
        listed = story.of(model) if is_of_the_story else candidates(viewer, model, part)
        rows = [row for row in listed if attach(row, kept) and is_seen(viewer, row)]
        chosen[name] = [row for row in rows if row.in_pack or part != PACK]
        kept |= {(base, row.pk): row for row in chosen[name] for base in (model, *model._meta.parents)}
    return chosen


def candidates(viewer: Actor, model: type[Row], part: Part) -> Iterable[Any]:
    if part and model in (*story_rows.MODELS, *schema.OF_THE_STORY):
        return []
    rows: Any = model.objects.of(viewer).order_by("pk")
    if not isinstance(part, int):
        return rows.exclude(stage=Encounter.Stage.OVER) if model is Encounter else rows
    if issubclass(model, Character):
        return rows.filter(pk=part)
    return rows.filter(sheet_id=part) if hasattr(model, "sheet_id") else []


def attach(row: Row, kept: dict[tuple[type, int], Row]) -> bool:
    for field in schema.fields_of(row._meta.model):
        owns = field.is_relation and not schema.is_picture(field) and (field.name in row.OWNERS or not field.null)
        if owns and (pk := getattr(row, field.attname)):
            if (field.related_model, pk) not in kept:
                return False
            setattr(row, field.name, kept[field.related_model, pk])
    return True


def is_seen(viewer: Actor, row: Row) -> bool:
    return isinstance(row, JournalPage | Illustration | Combatant) or viewer.sees(row.audience("name"))


def as_records(viewer: Actor, chosen: dict[str, list[Any]], pictures: list[str]) -> dict[str, list[dict[str, Any]]]:
    """Rows are numbered afresh, so that a file says nothing of the server that wrote it."""
    keys = {
        (base, row.pk): key
        for rows in chosen.values()
        for key, row in enumerate(rows, 1)
        for base in (type(row), *row._meta.parents)
    }

    def number_of(token: str) -> int:
        pictures.extend([] if token in pictures else [token])
        return pictures.index(token) + 1

    def value(row: Row, field: Any) -> Any:
        stored = getattr(row, field.attname)
        if schema.is_picture(field) and stored:
            return number_of(stored)
        if schema.is_list_of_pictures(field):
            return list(map(number_of, stored))
        return keys.get((field.related_model, stored)) if field.is_relation else stored

    def shown(row: Row, field: Any) -> bool:
        return (
            not isinstance(row, Character)
            or field.name in ("npc", "in_bestiary")
            or viewer.sees(row.audience(field.attname))
        )

    return {
        name: [
            {"key": key}
            | {field.name: value(row, field) for field in schema.fields_of(row._meta.model) if shown(row, field)}
            for key, row in enumerate(rows, 1)
        ]
        for name, rows in chosen.items()
    }


def write(viewer: Actor, file: IO[str], part: Part = None, progress: Progress = unreported) -> None:
    """The log and the pictures are written as they are read, one to a line."""
    campaign = viewer.campaign
    pictures: list[str] = []
    settings = {name: getattr(campaign, name) for name in schema.Settings.model_fields}
    head = {"format": schema.FORMAT, "version": schema.VERSION, "game": campaign.game}
    holds = "character" if isinstance(part, int) else "mystery" if isinstance(part, OneMystery) else part or "campaign"
    head |= {"holds": holds, "campaign": settings}
    lists: dict[str, Iterable[Any]] = {**as_records(viewer, visible_rows(viewer, part), pictures)}
    lists["pictures"] = (base64.b64encode(Picture.objects.get(pk=token).content).decode() for token in pictures)
    lists["log"] = [] if part else progress(cards(viewer), log_of(viewer).count())
    file.write(json.dumps(head, ensure_ascii=False)[:-1])
    for name, records in lists.items():
        file.write(f',\n"{name}": [')
        for index, record in enumerate(records):
            file.write((",\n" if index else "\n") + json.dumps(record, ensure_ascii=False, sort_keys=True))
        file.write("]")
    file.write("}\n")


def log_of(viewer: Actor) -> Any:
    return Entry.objects.visible_to(viewer).filter(card=None, quiet=False, revision__lte=viewer.campaign.revision)


def cards(viewer: Actor) -> Iterator[dict[str, Any]]:
    nights = dict(Night.objects.of(viewer).values_list("began", "number"))
    done = -1
    while batch := list(log_of(viewer).filter(revision__gt=done).order_by("revision")[:BATCH]):
        done = batch[-1].revision
        table = Table(viewer.campaign)
        table.expect(batch)
        for card in batch:
            yield {
                "at": card.at.isoformat(),
                "author": card.author,
                "text": card.text,
                "secret": not card.public,
                "undone": card.undone,
                "pinned": card.pinned,
                "night": nights.get(card.revision, 0),
                "lines": [as_record(line) for line in lines_of(table, card, viewer)],
            }


def as_record(line: CardLine) -> dict[str, Any]:
    return {"text": line.text, "faces": line.faces, "sides": line.sides, "gm_only": line.gm_only}


def lines_of(table: Table, card: Entry, viewer: Actor) -> list[CardLine]:
    """A card as its viewer reads it. What only the GM reads on an open card is marked, for when it is imported."""
    reason = [CardLine(card.reason)] if card.reason else []
    if card.content is None:
        return reason
    lines = flattened(card, describe(card.content, table, card, viewer))
    if viewer.is_gm and card.public and card.content.has_rows:
        public = flattened(card, describe(card.content, table, card, viewer.as_onlooker()))
        lines = [*public, *(structs.replace(line, gm_only=True) for line in lines if line not in public)]
    return lines + reason


def flattened(card: Entry, view: CardView) -> list[CardLine]:
    """Everything on a card but its buttons, and whom it waits for."""
    lines = (
        [CardLine(f"{view.title}: {view.verdict.text}")]
        if view.verdict.text and card.content and card.content.has_rows
        else []
    )
    for section in view.sections:
        if section.heading:
            lines.append(CardLine(f"{section.heading}: {section.verdict.text}"))
        if not section.is_prompt:
            lines += [structs.replace(line, style="") for line in (*section.lines, *section.more)]
    return lines


def log_rows(viewer: Actor, guard: Callable[[str], str] = str) -> Iterator[list[str]]:
    """`guard` is for the cells that hold what people typed."""
    yield ["time (UTC)", "who", "what", "details", "dice", "secret", "undone"]
    for card in cards(viewer):
        details = " | ".join(line["text"] for line in card["lines"])
        dice = " | ".join(
            " ".join(str(face or "?") for face in line["faces"]) for line in card["lines"] if line["faces"]
        )
        flags = ["yes" if card[flag] else "" for flag in ("secret", "undone")]
        yield [card["at"][:19].replace("T", " "), *map(guard, (card["author"], card["text"], details)), dice, *flags]


def write_log(viewer: Actor, file: IO[str]) -> None:
    file.write("\N{BYTE ORDER MARK}")  # Without it, Excel misreads accents.
    csv.writer(file).writerows(log_rows(viewer, as_text))


def as_text(cell: str) -> str:
    """A spreadsheet would run a cell that starts like a formula."""
    return f"'{cell}" if cell.lstrip()[:1] in tuple("=+-@＝＋－＠") else cell
