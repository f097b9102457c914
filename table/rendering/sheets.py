"""What every game's characters look like to one viewer: on the sheet, in the party and in the cast."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import Any

from campaigns.actor import Actor
from campaigns.fields import label
from campaigns.offers import LINK, PRIMARY, Button, switch
from rules.words import _, dotted
from sheets import prompts
from sheets.answers import answers
from sheets.models import Character
from table.rendering.faces import Face, face_of
from table.rendering.fields import FieldView, editable
from table.rendering.library import copy_button
from table.rendering.paging import Listing, Pager
from table.state import CAST_PAGE, Table


@dataclass(frozen=True)
class Heading:
    """Who a character is. Of an NPC, players get the name, the face and the description, and nothing else."""

    pk: int
    model: str
    name: str
    face: Face
    description: str
    summary: str
    hidden: bool
    is_npc: bool
    is_readable: bool
    is_editable: bool
    is_own: bool
    controls: list[Button]  # The GM's, for an NPC.


def heading(table: Table, sheet: Character, viewer: Actor) -> Heading:
    is_readable = viewer.sees(sheet.audience())
    return Heading(
        pk=sheet.pk,
        model=sheet._meta.label_lower,
        name=sheet.name,
        face=face_of(sheet),
        description=sheet.description,
        summary=table.game.sheets.summary(sheet) if is_readable else "",
        hidden=sheet.hidden,
        is_npc=sheet.npc,
        is_readable=is_readable,
        is_editable=sheet.is_played_by(viewer),
        is_own=sheet.player_id == viewer.user.pk,
        controls=npc_controls(sheet) if sheet.npc and viewer.is_gm else [],
    )


def npc_controls(sheet: Character) -> list[Button]:
    args = (sheet.pk,)
    if sheet.in_bestiary:
        shown = switch(_("Players can look it up"), "reveal", args, not sheet.hidden)
        return [shown, Button(_("Copy to the cast"), "copy-across", args, style=LINK)]
    return [
        switch(_("Revealed to players"), "reveal", args, not sheet.hidden),
        Button(_("Duplicate"), "duplicate", args, style=LINK),
        Button(_("To the bestiary"), "copy-across", args, style=LINK),
    ]


@dataclass(frozen=True)
class SheetPage:
    who: Heading
    tabs: dict[str, str]  # The label of each, by the name of its region.


def sheet_page(table: Table, sheet: Character, viewer: Actor) -> SheetPage:
    tabs = {} if sheet.npc else {name: tab.label for name, tab in table.game.tabs.items()}
    notes = {"notes": _("Notes")} if sheet.is_played_by(viewer) else {}
    return SheetPage(heading(table, sheet, viewer), tabs | notes)


def edit_page(table: Table, sheet: Character, viewer: Actor) -> SheetPage:
    tabs = {name: tab.foe_label or tab.label for name, tab in table.game.tabs.items()} if sheet.npc else {}
    return SheetPage(heading(table, sheet, viewer), tabs)


def guide_page(table: Table, sheet: Character, viewer: Actor) -> SheetPage:
    return SheetPage(heading(table, sheet, viewer), {name: step.label for name, step in table.game.guide.items()})


def foe(table: Table, sheet: Character, viewer: Actor) -> tuple[Heading, Any]:
    return heading(table, sheet, viewer), table.game.sheets.stat_block(table, sheet, viewer)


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


def identity(table: Table, sheet: Character, viewer: Actor) -> tuple[Heading, FieldView]:
    return heading(table, sheet, viewer), editable(sheet, "name")


def called(table: Table, sheet: Character, viewer: Actor) -> FieldView | None:
    return None if sheet.npc else editable(sheet, "called")


@dataclass(frozen=True)
class ThingView:
    """Something on a sheet or in the library. Its name opens a tray, in which it is read or edited."""

    id: str
    name: Button
    buttons: Sequence[Button] = field(default_factory=list)
    aside: str = ""


def thing_view(row: Any, buttons: Sequence[Button] = (), aside: str = "", tray: str = "thing") -> ThingView:
    name = Button(row.name, args=row.address, tray=tray, style="name", detail=dotted(row.effects()))
    return ThingView(f"{row._meta.model_name}-{row.pk}", name, buttons, aside)


@dataclass(frozen=True)
class PrintView:
    who: Heading
    game: str
    notes: list[Prose]
    sheet: Any  # The game's own view.


def printed(table: Table, sheet: Character, viewer: Actor) -> PrintView:
    own = (table.game.sheets.stat_block if sheet.npc else table.game.sheets.printed)(table, sheet, viewer)
    return PrintView(heading(table, sheet, viewer), table.game.name, notes(table, sheet, viewer), own)


@dataclass(frozen=True)
class PartyView:
    members: list[tuple[Heading, Any]]  # Each with the game's own view.
    first_steps: list[Button]  # For the GM of a table that is still empty.


def party(table: Table, subject: object, viewer: Actor) -> PartyView:
    members = [(heading(table, sheet, viewer), table.game.sheets.glance(table, sheet, viewer)) for sheet in table.party]
    invite = Button(_("Show the invite link"), tray="invites", style=PRIMARY)
    return PartyView(members, [invite, *copy_button(viewer)] if viewer.is_gm and not members else [])


@dataclass(frozen=True)
class CastView:
    members: list[Heading]
    pager: Pager
    empty: str


def cast(table: Table, listing: Listing, viewer: Actor) -> CastView:
    found = table.cast(viewer, listing.search, listing.part(CAST_PAGE))
    if listing.search:
        empty = _("Nobody by that name.")
    elif viewer.is_gm:
        empty = _("Name the first person or creature of your story above. Players see nobody until you reveal them.")
    else:
        empty = _("You have met nobody yet. Those that you meet will be here.")
    members = [heading(table, sheet, viewer) for sheet in found[:CAST_PAGE]]
    return CastView(members, listing.pager(found, CAST_PAGE), empty)


@dataclass(frozen=True)
class WaitingView:
    id: int
    face: Face
    text: str
    buttons: list[Button]


def waiting(table: Table, subject: object, viewer: Actor) -> list[WaitingView]:
    """Every open prompt, for the GM to answer or withdraw."""
    table.expect([prompt.card for prompt in table.prompts])
    views = []
    for prompt in table.prompts:
        offers = [*answers(table, prompt, viewer, standing_in=True), *prompts.withdrawal(table, prompt, viewer)]
        buttons = [button for offer in offers for button in offer.buttons]
        views.append(
            WaitingView(prompt.pk, face_of(prompt.sheet), f"{prompt.sheet.short_name}: {prompt.label}", buttons)
        )
    return views
