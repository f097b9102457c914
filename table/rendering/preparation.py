"""What only the GM sees of a mystery: its overview, a place with what is there, and how a clue is found."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace

from django import forms

from campaigns.actor import Actor
from campaigns.models import JournalPage, PageKind, RollTable, Row
from campaigns.offers import LINK, Button, Offer, switch
from rules.words import _, listing
from sheets.models import Character
from story import running
from story.links import key_of
from story.models import Finding, Part
from story.outline import Outline
from story.reading import Opened
from table.forms.shared import chooser
from table.forms.story import ClueForm, FilingForm
from table.rendering.fights import in_preparation
from table.rendering.outline import (
    Adder,
    Group,
    Line,
    clue_line,
    give_button,
    page_line,
    part_line,
    place_detail,
    step_groups,
)
from table.state import Table

MOST_CHOICES = 300


@dataclass(frozen=True)
class PreparationView:
    groups: list[Group]
    buttons: list[Button] = field(default_factory=list)
    summary: str = ""
    warning: str = ""
    pack: str = ""  # The address of its export.


def preparation(table: Table, opened: Opened, viewer: Actor) -> PreparationView | None:
    page = opened.page
    if not (page and viewer.is_gm):
        return None
    if page.kind == PageKind.MYSTERY:
        return overview(table, page, viewer)
    outline = Outline(page.mystery_id or 0)
    if page.kind == PageKind.PLACE:
        return of_place(table, outline, page, viewer)
    groups = of_clue(table, outline, page, viewer) if page.kind == PageKind.CLUE else []
    return PreparationView([*groups, *filing(page, viewer)])


def overview(table: Table, mystery: JournalPage, viewer: Actor) -> PreparationView:
    outline = Outline(mystery.pk)
    clues = outline.of_kind(PageKind.CLUE)
    lost = [clue for clue in clues if clue.central and not (outline.is_found(clue) or is_reachable(outline, clue))]
    address = viewer.url("add-to-mystery", mystery.pk)
    groups = [
        Group(_("Places"), places(table, outline, viewer), adders=[Adder(address, PageKind.PLACE, _("New place"))]),
        Group(
            _("Clues"),
            [clue_line(table, outline, clue, viewer, says_where=True) for clue in clues],
            adders=[Adder(address, PageKind.CLUE, _("New clue"))],
        ),
        *part_groups(outline, mystery, viewer),
        *step_groups(table, outline, viewer, is_editing=True),
        Group(
            _("Other pages"),
            [page_line(page, viewer, "book-open") for page in outline.of_kind(PageKind.PAGE)],
            adders=[Adder(address, PageKind.PAGE, _("New page"))],
        ),
    ]
    return PreparationView(
        groups=groups,
        buttons=start_or_end(table, mystery),
        summary=_("Clues found: {n} of {all}", n=sum(map(outline.is_found, clues)), all=len(clues)) if clues else "",
        warning=_("Central, but at no place and with nobody who is at one: {clues}", clues=listing(lost))
        if lost
        else "",
        pack=viewer.url("export-mystery", mystery.pk),
    )


def is_reachable(outline: Outline, clue: JournalPage) -> bool:
    at = outline.whereabouts(clue)
    places = {place.pk for place in outline.of_kind(PageKind.PLACE)}
    return isinstance(at, JournalPage) or any(
        at and part.person == at and part.page_id in places for part in outline.parts
    )


def start_or_end(table: Table, mystery: JournalPage) -> list[Button]:
    run = table.playing.run
    if run and run.mystery_id == mystery.pk:
        return [table.game.story.end(run.pk)]
    offers = running.start_offers(table.playing, mystery)
    return [replace(offer.buttons[0], label=table.game.story.start) for offer in offers]


def places(table: Table, outline: Outline, viewer: Actor) -> list[Line]:
    return [
        replace(page_line(place, viewer, "map-pin"), detail=place_detail(table, outline, place))
        for place in outline.of_kind(PageKind.PLACE)
    ]


def part_groups(outline: Outline, page: JournalPage, viewer: Actor) -> list[Group]:
    """A mystery also lists the people and fights of its places."""
    own = outline.parts_of(page.pk)
    others = outline.parts if page.kind == PageKind.MYSTERY else []
    parts = {key_of(part.subject): part for part in (*others, *own)}
    lines = {
        key: removable(part_line(part, viewer), part) if part in own else part_line(part, viewer)
        for key, part in parts.items()
    }
    ready = [*in_preparation(viewer.campaign.pk), *RollTable.objects.of(viewer).order_by("name")]
    taken = {key_of(part.subject) for part in own}

    def group(title: str, label: str, rows: Iterable[Row], of_people: bool) -> Group:
        choices = [(key_of(row), str(row)) for row in rows if key_of(row) not in taken]
        add = chooser(Button(_("Add"), "add-part", (page.pk,)), label, choices, id="people" if of_people else "ready")
        listed = [lines[key] for key, part in parts.items() if bool(part.person) == of_people]
        return Group(title, listed, offers=[add] if choices else [])

    people = group(_("People"), _("Someone from the cast"), cast(viewer), True)
    fights = group(_("Ready to run"), _("A prepared fight, or a table"), ready, False)
    return [people, fights]


def cast(viewer: Actor) -> Iterable[Character]:
    return Character.objects.of(viewer).filter(npc=True, in_bestiary=False).only("name").order_by("-pk")[:MOST_CHOICES]


def removable(line: Line, part: Part) -> Line:
    described = _("Take {name} out", name=line.label)
    remove = Button("", "remove-part", (part.pk,), style="text soft", icon="x", described=described)
    return replace(line, buttons=[*line.buttons, remove])


def of_place(table: Table, outline: Outline, place: JournalPage, viewer: Actor) -> PreparationView:
    clues = [clue_line(table, outline, clue, viewer) for clue in outline.clues_at(place.pk)]
    adder = Adder(viewer.url("add-to-mystery", place.pk), PageKind.CLUE, _("New clue here"))
    groups = [
        Group(_("Clues here"), clues, adders=[adder]),
        *part_groups(outline, place, viewer),
        *filing(place, viewer),
    ]
    buttons = [offer.buttons[0] for offer in running.scene_offers(table.playing, place)]
    return PreparationView(groups, [button for button in buttons if not button.pressed])


def of_clue(table: Table, outline: Outline, clue: JournalPage, viewer: Actor) -> list[Group]:
    at = outline.whereabouts(clue)
    shown = {"at": key_of(at) if at else "", "skill": clue.skill}
    form = ClueForm(initial=shown, auto_id="clue-%s")
    choices = {key_of(row): str(row) for row in (*outline.of_kind(PageKind.PLACE), *cast(viewer), *filter(None, [at]))}
    form.fields["at"].widget.choices = [("", _("Nowhere")), *choices.items()]
    if skills := table.game.story.clue_skills:
        form.fields["skill"].widget = forms.Select(choices=[("", _("Any")), *skills.items()])
    holders = [holder_line(finding) for finding in outline.findings_of(clue)]
    central = switch(_("Central: the story needs it found"), "mark-central", (clue.pk,), clue.central)
    found = [Offer([central], style="plain"), Offer([Button(_("Set"), "lay-clue", (clue.pk,))], form=form)]
    give = [Offer([button]) for button in give_button(outline, clue, _("Give it"))]
    return [Group(_("How it is found"), offers=found), Group(_("Who has it"), holders, offers=give)]


def holder_line(finding: Finding) -> Line:
    name = finding.character.name if finding.character else _("Everyone")
    take_back = Button(
        _("Take back"), "take-clue", (finding.pk,), style=LINK, described=_("Take back from {name}", name=name)
    )
    detail = _("has told the others") if finding.told and finding.character else ""
    return Line(f"finding-{finding.pk}", name, "", detail, [take_back], "check")


def filing(page: JournalPage, viewer: Actor) -> list[Group]:
    """A campaign with no mystery never meets this."""
    mysteries = list(JournalPage.objects.of(viewer).filter(kind=PageKind.MYSTERY).values_list("pk", "name"))
    if not mysteries:
        return []
    form = FilingForm(initial={"kind": page.kind, "mystery": page.mystery_id}, auto_id="filing-%s")
    form.fields["mystery"].widget.choices = [("", _("Only the journal")), *mysteries]
    offer = Offer(
        [Button(_("Move"), "file-page", (page.pk,))], form=form, folded_under=_("Move it, or change its kind")
    )
    return [Group("", offers=[offer])]
