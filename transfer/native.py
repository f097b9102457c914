"""Reading Inkhorn's own export."""

from collections import Counter
from typing import Any

from django.core.files.base import ContentFile
from django.http import QueryDict
from pydantic import ValidationError

from campaigns import journal, pictures
from campaigns.models import Campaign, Picture, Row
from encounters.models import Combatant
from rules.refusal import Refusal
from rules.words import _
from sheets.characters import MOST_BELONGINGS, MOST_IN_PARTY
from sheets.models import Character
from table.game import Game
from table.games import GAMES
from table.reading import cleaned
from transfer import schema
from transfer.parcel import Parcel


def read(data: dict[str, Any]) -> Parcel:
    version = data.get("version")
    if isinstance(version, int) and version > schema.VERSION:
        raise Refusal(
            _(
                "This file is in format version {theirs}, and this Inkhorn reads up to {ours}. Upgrade it first.",
                theirs=version,
                ours=schema.VERSION,
            )
        )
    if not isinstance(data.get("game"), str) or data["game"] not in GAMES:
        raise Refusal(_("This file is for a game that this Inkhorn does not have."))
    game = GAMES[data["game"]]
    try:
        document: Any = schema.document(game.slug).model_validate(data)
    except ValidationError as error:
        raise refusal_for(error) from error
    source = Campaign(
        game=game.slug, **document.campaign.model_dump() | {"options": house_rules(game, document.campaign.options)}
    )
    parcel = Parcel(source.name, game.slug, document.holds, source=source)
    parcel.pictures = [Picture(content=checked(content)) for content in document.pictures]
    build_rows(parcel, game, document)
    check_sense(parcel)
    if document.holds == "campaign":
        parcel.log = document.log
    elif len(document.sheet) == 1 and all(getattr(row, "sheet", None) is parcel.rows[0] for row in parcel.rows[1:]):
        parcel.name = str(parcel.rows[0])
    else:
        raise Refusal(_("A character’s file must hold one sheet, and only what is on it."))
    return parcel


def refusal_for(error: ValidationError) -> Refusal:
    first = error.errors(include_input=False)[0]
    place = " → ".join(str(step + 1 if isinstance(step, int) else step) for step in first["loc"])
    return Refusal(f"{place}: {first['msg']}." if place else f"{first['msg']}.")


def house_rules(game: Game, options: dict[str, Any]) -> dict[str, Any]:
    """Through the same form as the GM's settings."""
    form, typed = game.house_rules(initial=options), QueryDict(mutable=True)
    typed.update({field.name: str(field.value()) for field in form if field.value()})
    return cleaned(game.house_rules, typed) if options else {}


def checked(content: bytes) -> bytes:
    """One that is already as small and as bare as we make them is kept as it is, so that copies do not fade."""
    redrawn = pictures.redraw(ContentFile(content), journal.PICTURE_SIDE)
    return content if pictures.is_ours(content, journal.PICTURE_SIDE) else redrawn


def build_rows(parcel: Parcel, game: Game, document: Any) -> None:
    built: dict[tuple[type, int], Any] = {(Picture, key): each for key, each in enumerate(parcel.pictures, 1)}
    links = []
    for name, model in schema.tables(game).items():
        for record in getattr(document, name):
            values = record.model_dump(mode="json")
            key = values.pop("key")
            refs = [(field, values.pop(field.name)) for field in schema.fields_of(model) if field.is_relation]
            if (model, key) in built:
                raise Refusal(_("{table} has two rows with the key {key}.", table=name, key=key))
            parcel.rows.append(row := model(**values))
            built |= {(base, key): row for base in (model, *model._meta.parents)}
            links += [(name, row, field, ref) for field, ref in refs if ref]
    for name, row, field, ref in links:
        if (field.related_model, ref) not in built:
            raise Refusal(_("{table} → {field}: nothing has the key {key}.", table=name, field=field.name, key=ref))
        link(parcel, row, field.name, built[field.related_model, ref])


def link(parcel: Parcel, row: Row, name: str, other: Any) -> None:
    if type(row) is type(other):
        parcel.later.append((row, name, other))
    else:
        setattr(row, name, other)


def check_sense(parcel: Parcel) -> None:
    """What play would never have allowed."""
    party = [row for row in parcel.rows if isinstance(row, Character) and not row.npc]
    loads = Counter(id(sheet) for row in parcel.rows if (sheet := getattr(row, "sheet", None)))
    if len(party) > MOST_IN_PARTY or max(loads.values(), default=0) > 2 * MOST_BELONGINGS:
        raise Refusal(_("It holds more player characters, or more on one sheet, than a campaign can."))
    if any(sheet.hidden for sheet in party):
        raise Refusal(_("Only NPCs can be hidden."))
    if any(isinstance(row, Combatant) and row.encounter.is_running and not row.initiative for row in parcel.rows):
        raise Refusal(_("Someone in the running fight has no initiative."))
