"""Reading Inkhorn's own export. It is parsed one record at a time, so a large one takes little memory."""

import binascii
import time
from collections.abc import Callable
from functools import partial
from typing import Any

import msgspec
from django.core.files.base import ContentFile
from msgspec import Raw
from pydantic import BaseModel, ValidationError

from campaigns import pictures
from campaigns.models import Campaign, PageCopy, Picture, Row
from rules.refusal import Refusal
from rules.words import _
from sheets.importing.parcel import Parcel
from table.forms.house_rules import HouseRulesForm
from table.forms.parsing import cleaned
from table.game import GAMES, Game
from transfer import consistency, schema, version_1
from transfer.limits import MB, Limits

MOST_RECORD_BYTES = 2 * MB
MOST_PICTURE_BYTES = pictures.MOST_BYTES * 3 // 2  # As Base64.
MOST_REDRAWN = 10
HEAD = ("format", "version", "game", "holds", "campaign")


class FormatMark(msgspec.Struct):
    format: Raw = Raw()


class Pictures(msgspec.Struct):
    pictures: list[Raw] = []


def is_export(content: bytes) -> bool:
    try:
        return msgspec.json.decode(content, type=FormatMark).format == Raw(f'"{schema.FORMAT}"')
    except ValueError, RecursionError:
        return False


def read(content: bytes, limits: Limits) -> Parcel:
    encoded_pictures = split(content, Pictures, "pictures").pictures
    limits.check("text", len(content) - sum(map(len, encoded_pictures)))
    parts = split(content, dict[str, Raw], "")
    is_version_1 = parts.get("version") == Raw("1")
    head = read_head(parts | {"version": Raw(str(schema.VERSION))} if is_version_1 else parts)
    game = GAMES[head.game]
    if unknown := parts.keys() - {*HEAD, *schema.tables(game), "pictures", "log"}:
        raise Refusal(_("{name} is no part of an export.", name=min(unknown)[:40]))
    lists = {name: split(parts.get(name, Raw("[]")), list[Raw], name) for name in (*schema.tables(game), "log")}
    log = lists.pop("log")
    limits.check("rows", sum(map(len, lists.values())))

    if is_version_1:
        lists = version_1.upgrade(game, lists)
    settings = head.campaign.model_dump() | {"options": house_rules(game, head.campaign.options)}
    parcel = Parcel(head.campaign.name, game.slug, head.holds, source=Campaign(game=game.slug, **settings))
    used = build_rows(parcel, game, lists, len(encoded_pictures))
    limits.check("pictures", len(used))
    consistency.check(parcel)
    for number, card in enumerate(log, 1):
        parse(schema.Card, card, "log", number)
    add_pictures(parcel, used, encoded_pictures)
    if head.holds == "campaign":
        parcel.log = log
    elif head.holds == "character":
        parcel.name = str(parcel.rows[0])
    elif head.holds == "mystery":
        parcel.name = next(str(row) for row in parcel.rows if consistency.is_mystery(row))
    return parcel


def give_way(content: bytes | Raw) -> None:
    """No other thread runs during one pass over these bytes, so the tables get about as long before it."""
    time.sleep(min(len(content) / (100 * MB), 0.1))


def split(content: bytes | Raw, shape: Any, name: str) -> Any:
    """The outer layer alone. What lies inside stays as views of the file."""
    give_way(content)
    try:
        return msgspec.json.decode(content, type=shape)
    except ValueError as error:
        raise Refusal(f"{name}: {error}.".removeprefix(": ")) from error


def parse[M: BaseModel](model: type[M], record: bytes | Raw, *place: object) -> M:
    if len(record) > MOST_RECORD_BYTES:
        raise refusal_at(place, _("It is larger than anything that play can make"))
    try:
        return model.model_validate_json(bytes(record))
    except ValidationError as error:
        first = error.errors(include_input=False, include_url=False, include_context=False)[0]
        inside = [step + 1 if isinstance(step, int) else step[:40] for step in first["loc"]]
        raise refusal_at((*place, *inside), first["msg"]) from error


def refusal_at(place: tuple[object, ...], cause: str) -> Refusal:
    return Refusal(f"{' → '.join(map(str, place))}: {cause}." if place else f"{cause}.")


def read_head(parts: dict[str, Raw]) -> Any:
    """The version and the game are looked at first, as they decide what the rest must be."""
    version = bytes(parts.get("version", Raw()))[:9]
    if version.isdigit() and int(version) > schema.VERSION:
        message = _("This file is in format version {theirs}, and this Inkhorn reads up to {ours}. Upgrade it first.")
        raise Refusal(message.format(theirs=int(version), ours=schema.VERSION))
    for slug in GAMES:
        if parts.get("game") == Raw(f'"{slug}"'):
            return parse(schema.document(slug), msgspec.json.encode({key: parts[key] for key in HEAD if key in parts}))
    raise Refusal(_("This file is for a game that this Inkhorn does not have."))


def house_rules(game: Game, options: dict[str, Any]) -> dict[str, Any]:
    """Through the same form as the GM's settings."""
    form = partial(HouseRulesForm, game.rules)
    typed = {field.name: str(field.value()) for field in form(initial=options) if field.value() is not None}
    return game.rules.of(cleaned(form, typed)).unusual()


def build_rows(parcel: Parcel, game: Game, lists: dict[str, list[Raw]], picture_count: int) -> dict[int, Picture]:
    """Returns the pictures that the rows point at, by their place in the file."""
    built: dict[tuple[type, int], Any] = {}
    links = []
    for name, model in schema.tables(game).items():
        relations = [field for field in schema.fields_of(model) if field.is_relation]
        for number, record in enumerate(lists[name], 1):
            values = parse(schema.record(game.slug, name), record, name, number).model_dump(mode="json")
            key = values.pop("key")
            if (model, key) in built:
                raise Refusal(_("{table} has two rows with the key {key}.", table=name, key=key))
            targets = {field: values.pop(field.name) for field in relations}
            row = model(**values)
            parcel.rows.append(row)
            built |= {(base, key): row for base in (model, *model._meta.parents)}
            links += [(name, row, field, target) for field, target in targets.items() if target]

    used = {key: Picture() for _name, _row, field, key in links if schema.is_picture(field) and key <= picture_count}
    used |= pictures_of_copies(parcel, used, picture_count)
    built |= {(Picture, key): picture for key, picture in used.items()}
    for name, row, field, key in links:
        if (field.related_model, key) not in built:
            raise Refusal(_("{table} → {field}: nothing has the key {key}.", table=name, field=field.name, key=key))
        link(parcel, row, field.name, built[field.related_model, key])
    return used


def pictures_of_copies(parcel: Parcel, used: dict[int, Picture], picture_count: int) -> dict[int, Picture]:
    """A copy lists its pictures, which its page may have lost since."""
    found = dict(used)
    for copy in (row for row in parcel.rows if isinstance(row, PageCopy)):
        if max(copy.pictures, default=0) > picture_count:
            raise Refusal(_("{page} shows a picture that is not in the file.", page=copy.name))
        copy.pictures = [found.setdefault(key, Picture()).token for key in copy.pictures]
    return found


def link(parcel: Parcel, row: Row, name: str, other: Any) -> None:
    if type(row) is type(other):
        parcel.later.append((row, name, other))
    else:
        setattr(row, name, other)


def add_pictures(parcel: Parcel, used: dict[int, Picture], encoded: list[Raw]) -> None:
    """One that is already as we make them is kept as it is, so that copies do not fade."""
    if unused := len(encoded) - len(used):
        parcel.skipped.append(_("Pictures that nothing shows: {n}", n=unused))
    loaders: dict[int, Callable[[], bytes]] = {key: partial(decode_picture, key, encoded[key - 1]) for key in used}
    foreign = [key for key, load in loaders.items() if not pictures.is_ours(load())]
    if len(foreign) > MOST_REDRAWN:
        raise Refusal(_("More than {most} of its pictures are not as Inkhorn writes them.", most=MOST_REDRAWN))
    for key in foreign:
        redrawn = pictures.redraw(ContentFile(loaders[key]()), ["illustration"])
        loaders[key] = partial(bytes, redrawn["illustration"])
    parcel.pictures = [(used[key], load) for key, load in loaders.items()]


def decode_picture(number: int, encoded: Raw) -> bytes:
    if len(encoded) > MOST_PICTURE_BYTES:
        raise Refusal(pictures.too_large())
    give_way(encoded)
    try:
        return binascii.a2b_base64(msgspec.json.decode(encoded, type=str))
    except ValueError as error:
        raise refusal_at(("pictures", number), _("It is not Base64")) from error
