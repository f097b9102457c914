"""What is searched: each thing's texts, who may read each, and the terms that the index knows them by.

A text's id is its row's id and a slot, so a newer row has a higher id, and a text that changes keeps its place.
"""

from collections.abc import Iterable, Iterator
from enum import IntEnum
from typing import Any, NamedTuple

from django.db import models

from campaigns.actor import Actor
from campaigns.audience import GM_ONLY, TABLE, Audience
from campaigns.contents import Content, Message, Recorded
from campaigns.models import Entry, JournalPage, PageCopy, RollTable, Row
from rules import markup
from rules.facts import Named
from rules.searching import words_of
from sheets.models import Character
from story.clues import ClueCard
from story.models import IndexedText, Note
from table.game import Game
from table.rendering.cards import describe
from table.state import Table

SLOTS = 64
VERSIONS = 4  # Of one row, each for its own audience.
MOST_WORDS = 20_000


class Sort(IntEnum):
    """Each has its own slots. A game's things come after these."""

    ENTRY = 0
    PAGE = 1
    COPY = 2
    NOTE = 3
    PERSON = 4
    TABLE = 5
    THING = 6


class Text(NamedTuple):
    audience: Audience
    name: str
    body: str


def models_of(game: Game) -> dict[int, Any]:
    """By sort."""
    shared: dict[int, Any] = {
        Sort.PAGE: JournalPage,
        Sort.COPY: PageCopy,
        Sort.NOTE: Note,
        Sort.PERSON: game.sheet,
        Sort.TABLE: RollTable,
    }
    return {**shared, **dict(enumerate(game.things, Sort.THING))}


def text_id(sort: int, pk: int, version: int = 0) -> int:
    return pk * SLOTS + sort * VERSIONS + version


def sort_and_pk(found_id: int) -> tuple[int, int]:
    pk, slot = divmod(found_id, SLOTS)
    return slot // VERSIONS, pk


def texts_of(row: Row) -> list[Text]:
    if isinstance(row, JournalPage):
        shared = [Text(TABLE, row.name, markup.bare(markup.without_secrets(row.text)))] if row.shared else []
        return [Text(GM_ONLY, row.name, markup.bare(row.text)), *shared]
    if isinstance(row, PageCopy):
        return [Text(TABLE, row.name, markup.bare(row.text))]  # Who holds it is checked when it is found.
    if isinstance(row, Note):
        return [Text(TABLE, "", row.text)]  # And so is whose it is, as characters change hands.
    if isinstance(row, Character):
        return character_texts(row)
    return [Text(row.audience(), str(row), getattr(row, "note", ""))]


def character_texts(sheet: Character) -> list[Text]:
    """For each audience that it has, all that those readers may see."""
    fields = (field for field in sheet._meta.fields if isinstance(field, models.CharField | models.TextField))
    typed = [
        field.name for field in fields if field.name in sheet.EDITABLE and not field.choices and field.name != "name"
    ]
    return [
        Text(
            audience,
            sheet.name,
            "\n".join(getattr(sheet, name) for name in typed if is_within(audience, sheet.audience(name))),
        )
        for audience in dict.fromkeys(sheet.audience(name) for name in ("name", *typed))
    ]


def is_within(narrow: Audience, wide: Audience) -> bool:
    return wide.public or (not narrow.public and narrow.confidants <= wide.confidants)


def entry_text(table: Table, entry: Entry, viewer: Actor) -> Text:
    """As the least privileged of its audience reads it."""
    reader = viewer if entry.audience() == GM_ONLY else viewer.as_onlooker()
    sections = describe(entry.content, table, entry, reader).sections if entry.content else []
    lines = [
        text for each in sections if not each.is_prompt for text in (each.heading, *(line.text for line in each.lines))
    ]
    return Text(entry.audience(), reader.read(entry.fact), "\n".join(filter(None, lines)))


def kind_of(content: Content | None) -> str:
    if isinstance(content, Recorded):
        return "roll" if any(line.faces for line in content.lines) else "talk"
    if isinstance(content, Message):
        return "talk"
    if isinstance(content, ClueCard):
        return "clue"
    return "roll" if content else "change"


def entry_tags(table: Table, entry: Entry) -> Iterator[str]:
    """What the log is filtered by. Only the party is tagged, so a filter never finds out who "Someone" was."""
    content = entry.content
    kind = kind_of(content)
    yield kind
    if entry.pinned:
        yield "pinned"
    rolls = table.rows_on(entry, table.game.roll) if kind == "roll" and content and content.has_rows else []
    named = (getattr(content, "speaker", None), getattr(entry.fact, "who", None))
    ids = {*(roll.sheet_id for roll in rolls), *(each.id for each in named if isinstance(each, Named))}
    for sheet in table.party:
        is_their_word = isinstance(content, Message) and not named[0] and sheet.player_id == entry.user_id
        if sheet.pk in ids or is_their_word or any(f"{topic}:".startswith(f"{sheet.topic}:") for topic in entry.topics):
            yield f"by{sheet.pk}"


def tag(campaign_id: int, name: object) -> str:
    return f"c{campaign_id}t{name}"


def audience_tags(audience: Audience) -> list[str]:
    return ["all"] if audience.public else [f"user{user_id}" for user_id in audience.confidants]


def indexed(campaign_id: int, sort: int, pk: int, version: int, text: Text, tags: Iterable[str] = ()) -> IndexedText:
    """A word starts with w, and one of the name with n as well. So nothing that is typed can pass for a tag."""
    terms = [
        *(tag(campaign_id, each) for each in (f"sort{sort}", *audience_tags(text.audience), *tags)),
        *(f"n{word}" for word in words_of(text.name) if sort != Sort.ENTRY),
        *(f"w{word}" for word in words_of(f"{text.name} {text.body}")[:MOST_WORDS]),
    ]
    return IndexedText(id=text_id(sort, pk, version), campaign_id=campaign_id, words=" ".join(terms))
