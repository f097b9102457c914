"""The GM's screen while a mystery is played: the scene, the countdown, and the trays that give clues."""

from dataclasses import dataclass, replace

from campaigns.actor import Actor
from campaigns.models import JournalPage, PageKind
from campaigns.offers import Button, require
from rules.words import _
from sheets.models import Roll
from story import clues, running
from story.models import Finding
from table.rendering import sheets, writing
from table.rendering.faces import Face, face_of
from table.rendering.outline import Group, clue_line, part_line, place_detail, step_groups
from table.rendering.writing import Reading
from table.state import Table


@dataclass(frozen=True)
class SceneView:
    mystery: tuple[str, str]  # Its address and title.
    place_id: int | None
    title: str
    show: Button | None
    reading: Reading | None
    groups: list[Group]


def is_on(table: Table) -> bool:
    """Whether the scene has the middle of the screen."""
    return not table.fight and table.playing.run is not None


def scene(table: Table, subject: object, viewer: Actor) -> SceneView | None:
    run = table.playing.run if is_on(table) else None
    if run is None:
        return None
    mystery = (viewer.url("journal-page", run.mystery_id), run.name)
    place = table.playing.scene
    if place is None:
        return SceneView(mystery, None, _("Pick a place"), None, None, [])
    outline = table.playing.outline
    parts = outline.parts_of(place.pk)
    groups = [
        Group(_("Clues here"), [clue_line(table, outline, clue, viewer) for clue in outline.clues_at(place.pk)]),
        Group(_("People here"), [part_line(part, viewer) for part in parts if part.person]),
        Group(_("Ready to run"), [part_line(part, viewer) for part in parts if not part.person]),
    ]
    show = Button(_("Show again") if place.pk in outline.shown else _("Show"), "show-to-all", (place.pk,))
    reading = writing.reading(table.linker(viewer), place.current_copy(with_secrets=True), ticks=True)
    return SceneView(mystery, place.pk, place.name, show, reading, groups)


def countdown(table: Table, subject: object, viewer: Actor) -> list[Group]:
    return step_groups(table, table.playing.outline, viewer) if table.playing.run else []


def party_beside(table: Table, subject: object, viewer: Actor) -> sheets.PartyView | None:
    return sheets.party(table, subject, viewer) if is_on(table) else None


def party_below(table: Table, subject: object, viewer: Actor) -> sheets.PartyView | None:
    return None if is_on(table) else sheets.party(table, subject, viewer)


def places_tray(table: Table, subject: object, viewer: Actor) -> list[Button]:
    outline = table.playing.outline
    return [
        replace(offer.buttons[0], label=place.name, detail=place_detail(table, outline, place))
        for place in outline.of_kind(PageKind.PLACE)
        for offer in running.scene_offers(table.playing, place)
    ]


@dataclass(frozen=True)
class GiveTray:
    name: str
    takers: list[tuple[Face, Button]]
    everyone: Button


def give_tray(table: Table, clue: JournalPage, viewer: Actor) -> GiveTray:
    findings = list(Finding.objects.of(viewer).filter(page=clue))
    takers = [
        (face_of(sheet), offer.buttons[0])
        for sheet in table.party
        for offer in clues.give_offers(clue, findings, sheet)
    ]
    everyone = list(clues.give_offers(clue, findings, None))
    require(everyone, "give-clue", otherwise=clues.ALL_HAVE_IT.format())
    return GiveTray(clue.name, takers, everyone[0].buttons[0])


@dataclass(frozen=True)
class CluesTray:
    roll_id: int
    given: int
    who: str
    clues: list[Button]


def clues_tray(table: Table, roll: Roll, viewer: Actor) -> CluesTray:
    """Every clue that the roller lacks, the scene's first."""
    require(clues.roll_offers(table.playing, roll, viewer), "give-for-roll")
    outline = table.playing.outline
    here = outline.clues_at(table.playing.scene.pk) if table.playing.scene else []
    given = clues.clues_given(table.playing, roll)
    buttons = [
        replace(
            clues.roll_button(roll, given, clue),
            style="name",
            detail=clue_line(table, outline, clue, viewer, says_where=True).detail,
        )
        for clue in dict.fromkeys([*here, *outline.of_kind(PageKind.CLUE)])
        if any(clues.give_offers(clue, outline.findings_of(clue), roll.sheet))
    ]
    return CluesTray(roll.pk, given, roll.who, buttons)
