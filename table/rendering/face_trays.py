"""The trays in which a face is chosen."""

from dataclasses import dataclass

from django.forms import Form

from campaigns.actor import Actor
from campaigns.offers import Button
from sheets.emblems import EMBLEMS
from sheets.models import Character
from table.forms.shared import FramingForm, in_tray
from table.rendering.faces import Face


def emblem_tray(table: object, sheet: Character, viewer: Actor) -> list[tuple[Face, Button]]:
    return [(Face(emblem), emblem_button(sheet, emblem)) for emblem in EMBLEMS]


def emblem_button(sheet: Character, emblem: str) -> Button:
    is_chosen = emblem == sheet.emblem
    query = {"field": "emblem"}
    return Button(
        "",
        "edit",
        sheet.address,
        {"value": emblem},
        style="emblem",
        described=EMBLEMS[emblem],
        query=query,
        pressed=is_chosen,
    )


@dataclass(frozen=True)
class FramingTray:
    sheet_id: int
    portrait: str | None
    form: Form


def framing_tray(table: object, sheet: Character, viewer: Actor) -> FramingTray:
    form = in_tray(FramingForm, token=sheet.portrait_id, **sheet.framing._asdict())
    return FramingTray(sheet.pk, sheet.portrait_id, form)
