"""What every game's characters look like to one viewer: on the sheet, in the party and in the cast."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import Any

from campaigns.actor import Actor
from campaigns.fields import label
from campaigns.offers import LINK, Button, only_if, switch
from rules.words import _, dotted
from sheets import prompts
from sheets.answers import answers
from sheets.models import Character
from table.rendering.fields import FieldView, editable
from table.state import CAST_PAGE, Table


@dataclass(frozen=True)
class Face:
    """A character's heading. Of an NPC, players get the name, the portrait and the description, and nothing else."""

    pk: int
    model: str
    name: str
    initials: str
    portrait: str | None
    description: str
    summary: str
    hidden: bool
    is_readable: bool
    is_editable: bool
    is_own: bool
    controls: list[Button]  # The GM's, for an NPC.


def face(table: Table, sheet: Character, viewer: Actor) -> Face:
    is_readable = viewer.sees(sheet.audience())
    return Face(
        pk=sheet.pk,
        model=sheet._meta.label_lower,
        name=sheet.name,
        initials=sheet.initials,
        portrait=sheet.portrait_id,
        description=sheet.description,
        summary=table.game.sheets.summary(sheet) if is_readable else "",
        hidden=sheet.hidden,
        is_readable=is_readable,
        is_editable=sheet.is_played_by(viewer),
        is_own=sheet.player_id == viewer.user.pk,
        controls=npc_controls(sheet) if sheet.npc and viewer.is_gm else [],
    )


def npc_controls(sheet: Character) -> list[Button]:
    reveal = switch(_("Revealed to players"), "reveal", (sheet.pk,), not sheet.hidden)
    return [reveal, Button(_("Duplicate"), "duplicate", (sheet.pk,), style=LINK)]


@dataclass(frozen=True)
class SheetPage:
    face: Face
    tabs: dict[str, str]


def sheet_page(table: Table, sheet: Character, viewer: Actor) -> SheetPage:
    tabs = {name: tab.label for name, tab in table.game.tabs.items()}
    return SheetPage(face(table, sheet, viewer), tabs | ({"notes": _("Notes")} if sheet.is_played_by(viewer) else {}))


@dataclass(frozen=True)
class Prose:
    """A text on the sheet. Whoever plays the character has its field too."""

    label: str
    text: str
    field: FieldView | None


def prose(sheet: Character, names: Iterable[str], viewer: Actor) -> list[Prose]:
    """Those of these texts that the viewer may read."""
    is_mine = sheet.is_played_by(viewer)
    return [
        Prose(label(sheet._meta.get_field(name)), getattr(sheet, name), editable(sheet, name) if is_mine else None)
        for name in names
        if viewer.sees(sheet.audience(name))
    ]


def notes(table: Table, sheet: Character, viewer: Actor) -> list[Prose]:
    return prose(sheet, ["notes"], viewer)


def identity(table: Table, sheet: Character, viewer: Actor) -> tuple[Face, FieldView]:
    return face(table, sheet, viewer), editable(sheet, "name")


def called(table: Table, sheet: Character, viewer: Actor) -> FieldView | None:
    return None if sheet.npc else editable(sheet, "called")


@dataclass(frozen=True)
class ThingView:
    """Something on a sheet or in the library. Its name opens its editor, for whoever may change it."""

    id: str
    name: Button
    buttons: Sequence[Button] = field(default_factory=list)
    aside: str = ""


def thing_view(row: Any, is_editable: bool, buttons: Sequence[Button] = (), aside: str = "") -> ThingView:
    args = (row._meta.label_lower, row.pk)
    name = Button(row.name, args=args, tray="editor", style="name", detail=dotted(row.effects()))
    return ThingView(f"{row._meta.model_name}-{row.pk}", only_if(is_editable, name), buttons, aside)


@dataclass(frozen=True)
class PrintView:
    face: Face
    game: str
    notes: list[Prose]
    sheet: Any  # The game's own view.


def printed(table: Table, sheet: Character, viewer: Actor) -> PrintView:
    own = table.game.sheets.printed(table, sheet, viewer)
    return PrintView(face(table, sheet, viewer), table.game.name, notes(table, sheet, viewer), own)


def party(table: Table, subject: object, viewer: Actor) -> list[tuple[Face, Any]]:
    return [(face(table, sheet, viewer), table.game.sheets.glance(table, sheet, viewer)) for sheet in table.party]


@dataclass(frozen=True)
class CastView:
    faces: list[Face]
    has_more: bool
    empty: str


def cast(table: Table, search: str, viewer: Actor) -> CastView:
    found = table.cast(viewer, search)
    if search:
        empty = _("Nobody by that name.")
    elif viewer.is_gm:
        empty = _("Add the people and creatures of your story. Players see nobody until you reveal them.")
    else:
        empty = _("You have met nobody yet.")
    return CastView([face(table, sheet, viewer) for sheet in found[:CAST_PAGE]], len(found) > CAST_PAGE, empty)


@dataclass(frozen=True)
class WaitingView:
    id: int
    text: str
    buttons: list[Button]


def waiting(table: Table, subject: object, viewer: Actor) -> list[WaitingView]:
    """Every open prompt, for the GM to answer or withdraw."""
    table.expect([prompt.card for prompt in table.prompts])
    views = []
    for prompt in table.prompts:
        offers = [*answers(table, prompt, viewer, standing_in=True), *prompts.withdrawal(table, prompt, viewer)]
        buttons = [button for offer in offers for button in offer.buttons]
        views.append(WaitingView(prompt.pk, f"{prompt.sheet.short_name}: {prompt.label}", buttons))
    return views
