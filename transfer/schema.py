"""The export format. Its rows are described from the models, and docs/export.schema.json pins the result."""

from datetime import datetime
from functools import cache
from typing import Annotated, Any, Literal

from django.db import models
from pydantic import AfterValidator, AwareDatetime, Base64Bytes, BaseModel, ConfigDict, Field, TypeAdapter, create_model

from campaigns.fields import GameTimeField, SeveralField, limits_of
from campaigns.models import Illustration, JournalPage, PageCopy, Picture, RollTable, Row, TableResult
from encounters.models import Encounter
from rules.clock import END_OF_TIME
from story.models import Finding, Night, Note, Part, Run, Step
from story.models.memory import MOST_NIGHTS
from table.game import GAMES, Game

FORMAT = "inkhorn"
VERSION = 2
MOST_ROWS = 100_000
# What belongs to one server, or to play in progress.
LEFT_BEHIND = {"id", "campaign", "removed", "character_ptr", "player", "latest_roll", "latest_card", "harm_card"}
LEFT_BEHIND |= {"card", "roll_card", "voided", "began", "at"}
OF_THE_STORY = (Part, Step, Run, PageCopy, Finding, Note, Night)

NO_NUL = r"^[^\x00]*$"
NOT_BLANK = r"^[^\x00]*[^\s\x00\x1c-\x1f][^\x00]*$"
Text = Annotated[str, Field(max_length=10_000, pattern=NO_NUL)]
Key = Annotated[int, Field(ge=1)]


def check_year(moment: datetime) -> datetime:
    """Near the ends of the calendar, a change of time zone overflows."""
    if not 1900 <= moment.year <= 9000:
        raise ValueError("the year must be from 1900 to 9000")
    return moment


class Strict(BaseModel):
    model_config = ConfigDict(extra="forbid")


class ExportedLine(Strict):
    text: Text
    faces: list[Annotated[int, Field(ge=0, le=100)]] = Field([], max_length=300)
    sides: int = Field(0, ge=0, le=100)
    gm_only: bool = False


class Card(Strict):
    at: Annotated[AwareDatetime, AfterValidator(check_year)]
    author: Annotated[Text, Field(max_length=60)]
    text: Text
    secret: bool = False
    undone: bool = False
    pinned: bool = False
    night: int = Field(0, ge=0, le=MOST_NIGHTS)  # That begins with it.
    lines: list[ExportedLine] = Field([], max_length=5000)


class Settings(Strict):
    name: str = Field(max_length=80, pattern=NOT_BLANK)
    clock: int = Field(8 * 60, ge=0, le=END_OF_TIME)
    night: int = Field(0, ge=0, le=MOST_NIGHTS)
    hide_chances: bool = False
    options: dict[str, bool | int | Text | list[int] | list[Text]] = {}


def tables(game: Game) -> dict[str, type[Row]]:
    """By their names in the file, each after those that it needs."""
    rows: list[type[Row]] = [
        *game.exported,
        RollTable,
        TableResult,
        JournalPage,
        Illustration,
        Encounter,
        game.combatant,
        *OF_THE_STORY,
    ]
    return {str(model._meta.model_name): model for model in rows}


@cache
def fields_of(model: type[Row]) -> list[Any]:
    return [field for field in model._meta.concrete_fields if field.name not in LEFT_BEHIND]


def describe(model: type[Row], field: Any) -> tuple[Any, Any]:
    """A field's type and default, with the limits that play holds it to."""
    if field.is_relation:
        return (Key | None, None) if field.null else (Key, ...)
    kind = kind_of(model, field)
    required = not (field.has_default() or field.blank or field.null)
    default = (
        Field(default_factory=field.default) if field.has_default() and callable(field.default) else field.get_default()
    )
    return kind | None if field.null else kind, ... if required else default


def kind_of(model: type[Row], field: Any) -> Any:
    limits = limits_of(field)
    if isinstance(field, SeveralField):
        return Annotated[list[Literal[tuple(field.offered)]], Field(max_length=100)]  # type: ignore[misc]
    if isinstance(field, models.JSONField):
        return model.SHAPES[field.name]
    if isinstance(field, models.BooleanField):
        return bool
    if field.choices:
        return Literal[tuple(str(key) for key, _label in field.choices)]
    if isinstance(field, models.IntegerField):
        least, most = (-END_OF_TIME, 2 * END_OF_TIME) if isinstance(field, GameTimeField) else (0, 10**6)
        if limits.get("max_value", most + 1) <= most:  # Otherwise it has only the database's own limits.
            least = limits["min_value"]
            most = limits["max_value"]
        return Annotated[int, Field(ge=least, le=most)]
    return Annotated[
        str, Field(max_length=limits.get("max_length", field.max_length), pattern=NO_NUL if field.blank else NOT_BLANK)
    ]


@cache
def record(slug: str, name: str) -> type[BaseModel]:
    """One row of a table."""
    model = tables(GAMES[slug])[name]
    fields: dict[str, Any] = {field.name: describe(model, field) for field in fields_of(model)}
    return create_model(f"{slug}.{name}", __base__=Strict, key=(Key, ...), **fields)


@cache
def document(slug: str) -> type[BaseModel]:
    lists: dict[str, Any] = {
        name: (list[record(slug, name)], Field([], max_length=MOST_ROWS))  # type: ignore[misc]
        for name in tables(GAMES[slug])
    }
    head: dict[str, Any] = {
        "format": (Literal[FORMAT], ...),
        "version": (Literal[VERSION], ...),
        "game": (Literal[slug], ...),
        "holds": (Literal["campaign", "character", "pack", "mystery"], ...),
        "campaign": (Settings, ...),
    }
    return create_model(slug, __base__=Strict, **head, **lists, pictures=(list[Base64Bytes], []), log=(list[Card], []))


def json_schema() -> dict[str, Any]:
    first, *others = map(document, GAMES)
    either: Any = first
    for other in others:
        either |= other
    return {"$schema": "https://json-schema.org/draft/2020-12/schema", "title": "Inkhorn export"} | TypeAdapter(
        either
    ).json_schema()


def is_picture(field: Any) -> bool:
    return field.related_model is Picture


def is_list_of_pictures(field: Any) -> bool:
    return field.model is PageCopy and field.name == "pictures"
