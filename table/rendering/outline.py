"""A mystery's places, clues, people and steps, as the GM's lists show them."""

from dataclasses import dataclass, field, replace

from campaigns.actor import Actor
from campaigns.models import JournalPage
from campaigns.offers import LINK, Button, Offer, switch
from encounters.models import Encounter
from rules.words import _, dotted, listing, ngettext
from sheets.models import Character
from story import clues
from story.models import Part, Step
from story.outline import Outline
from table.rendering.faces import Face, face_of
from table.rendering.fights import ready_to_start
from table.rendering.library import quick_roll
from table.state import Table


@dataclass(frozen=True)
class Line:
    id: str
    label: str
    address: str
    detail: str = ""
    buttons: list[Button] = field(default_factory=list)
    icon: str = ""
    face: Face | None = None


@dataclass(frozen=True)
class Adder:
    address: str
    kind: str
    label: str


@dataclass(frozen=True)
class Group:
    title: str
    lines: list[Line] = field(default_factory=list)
    steps: list[tuple[Button, Button | None]] = field(default_factory=list)  # Each one's box, and what edits it.
    adders: list[Adder] = field(default_factory=list)
    offers: list[Offer] = field(default_factory=list)


def page_line(page: JournalPage, viewer: Actor, icon: str) -> Line:
    return Line(f"page-{page.pk}", page.name, viewer.url("journal-page", page.pk), icon=icon)


def place_detail(table: Table, outline: Outline, place: JournalPage) -> str:
    left = sum(not outline.is_found(clue) for clue in outline.clues_at(place.pk))
    run = table.playing.run
    return dotted(
        [
            _("the scene") if run and run.scene_id == place.pk else "",
            _("shown") if place.pk in outline.shown else "",
            ngettext("{n} clue left", "{n} clues left", left) if left else "",
        ]
    )


def clue_line(table: Table, outline: Outline, clue: JournalPage, viewer: Actor, says_where: bool = False) -> Line:
    keeper = outline.keeper_of(clue)
    where = (outline.whereabouts(clue) or _("lies nowhere")) if says_where else keeper
    skill = table.game.story.clue_skills.get(clue.skill, clue.skill)
    style = LINK if outline.is_found(clue) else "button"
    described = _("Give {clue}", clue=clue.name)
    return replace(
        page_line(clue, viewer, "check" if outline.is_found(clue) else "key-round"),
        detail=dotted([_("central") if clue.central else "", where, skill, who_has(outline, clue)]),
        buttons=[replace(give, style=style, described=described) for give in give_button(outline, clue, _("Give"))],
    )


def give_button(outline: Outline, clue: JournalPage, label: str) -> list[Button]:
    """It opens the tray that asks whom, for as long as anyone lacks the clue."""
    offers = clues.give_offers(clue, outline.findings_of(clue), None)
    return [Button(label, args=(clue.pk,), tray="give-tray") for _offer in offers]


def who_has(outline: Outline, clue: JournalPage) -> str:
    findings = outline.findings_of(clue)
    finders = [finding.character.short_name for finding in findings if finding.character]
    found = _("found by {who}", who=listing(finders)) if finders else ""
    told = _("everyone knows") if clue.shared or any(finding.told for finding in findings) else ""
    return dotted([found, told, _("shown") if clue.pk in outline.shown else ""])


def part_line(part: Part, viewer: Actor) -> Line:
    name = f"part-{part.pk}"
    if part.person:
        return Line(
            name,
            part.person.name,
            viewer.url("person", part.person_id),
            *person_parts(part.person),
            face=face_of(part.person),
        )
    if part.fight:
        is_ready = part.fight.stage == Encounter.Stage.PREPARED
        state = "" if is_ready else _("under way") if part.fight.is_running else _("over")
        buttons = [ready_to_start(part.fight)[2]] if is_ready else []
        return Line(name, part.fight.name, viewer.url("encounter", part.fight_id), state, buttons, "swords")
    return Line(name, str(part.table), viewer.url("rollable", part.table_id), "", [quick_roll(part.subject)], "dices")


def person_parts(person: Character) -> tuple[str, list[Button]]:
    stats = Button(
        _("Stats"), args=(person.pk,), tray="foe", style=LINK, described=_("Stats of {name}", name=person.name)
    )
    reveal = Button(_("Reveal"), "reveal", (person.pk,), {"on": "true"}, described=_("Reveal {name}", name=person.name))
    return (_("hidden"), [stats, reveal]) if person.hidden else ("", [stats])


def step_groups(table: Table, outline: Outline, viewer: Actor, is_editing: bool = False) -> list[Group]:
    def group(title: str, kinds: dict[str, str]) -> Group:
        steps = [
            (step_box(step), step_editor(step) if is_editing else None) for step in outline.steps if step.kind in kinds
        ]
        address = viewer.url("add-step", outline.mystery_id)
        has_ending = any(step.kind == Step.Kind.CATASTROPHE for step in outline.steps)
        wanted = [kind for kind in kinds if is_editing and not (kind == Step.Kind.CATASTROPHE and has_ending)]
        return Group(title, steps=steps, adders=[Adder(address, kind, kinds[kind]) for kind in wanted])

    countdown = group(
        _("Countdown"), {Step.Kind.COUNTDOWN: _("What happens next"), Step.Kind.CATASTROPHE: _("The catastrophe")}
    )
    ritual = [group(_("Ritual"), {Step.Kind.RITUAL: _("A step of the ritual")})] if table.game.story.has_ritual else []
    return [countdown, *ritual]


def step_box(step: Step) -> Button:
    is_last = step.kind == Step.Kind.CATASTROPHE
    label = _("Catastrophe: {what}", what=step.name) if is_last else step.name
    style = "mark last" if is_last else "mark rite" if step.kind == Step.Kind.RITUAL else "mark"
    return switch(label, "tick-step", (step.pk,), step.done, style)


def step_editor(step: Step) -> Button:
    return Button(
        "", args=step.address, tray="editor", style=LINK, icon="pencil", described=_("Edit {name}", name=step.name)
    )
