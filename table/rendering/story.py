"""The Story page, a person's page, and the margin in which a player keeps notes."""

from dataclasses import dataclass, replace
from typing import NamedTuple

from django.db.models import QuerySet
from django.db.models.functions import Left
from django.utils.text import Truncator
from markupsafe import Markup

from campaigns.actor import Actor
from campaigns.models import JournalPage, PageCopy, PageKind
from campaigns.offers import LINK, Button
from rules import markup
from rules.words import _, dotted, listing
from sheets.models import Character
from story import clues, nights, notes, reading
from story.links import PAGE, key_of
from story.models import Finding, Night, Note
from story.reading import Held, Opened
from table.rendering import writing
from table.rendering.faces import Face, face_of
from table.rendering.fields import FieldView, editable
from table.rendering.markdown import short_markdown
from table.rendering.outline import Line
from table.state import Table

MOST_CLUES = 40
MOST_PEOPLE = 24
MOST_PLACES = 40
MOST_PINS = 10
EXCERPT = 220

Link = tuple[str, str]  # An address, and its label.


@dataclass(frozen=True)
class Recap:
    title: str
    html: Markup
    chapter: str  # The address of that night's log.
    rewrite: Button | None
    field: FieldView | None


def recap(table: Table, night: Night, viewer: Actor, title: str) -> Recap:
    text = reading.text_for(viewer, night.recap)
    if text:
        html = writing.reading(table.linker(viewer), PageCopy(text=text)).html
    else:
        html = Markup("<p>{}</p>").format(nights.draft(night, viewer) or _("Nothing that everyone saw is on record."))
    is_draft = not night.recap
    return Recap(
        title=title,
        html=html,
        chapter=f"{viewer.url('chapters')}?night={night.pk}",
        rewrite=Button(_("Rewrite"), "rewrite", (night.pk,), style=LINK) if viewer.is_gm and is_draft else None,
        field=editable(night, "recap") if viewer.is_gm and not is_draft else None,
    )


def previously(table: Table, subject: object, viewer: Actor) -> Recap | None:
    night = nights.to_recall(viewer)
    return recap(table, night, viewer, dotted([_("Previously"), night])) if night else None


class ClueView(NamedTuple):
    page_id: int
    name: str
    excerpt: Markup
    picture: str
    about: str
    note: str
    buttons: list[Button]


@dataclass(frozen=True)
class StoryView:
    mysteries: list[Line] | None  # Only the GM has this list.
    new_mystery: str
    many: str
    clues: list[ClueView]
    has_more: bool
    people: list[tuple[int, str, Face]]
    places: list[Line]
    pins: list[Link]


def heading_of_story(table: Table, subject: object, viewer: Actor) -> tuple[str, str]:
    run = table.playing.run
    night = _("night {n}", n=table.campaign.night) if table.campaign.night else ""
    return run.name if run else _("The story so far"), dotted([table.game.story.one if run else "", night])


def story(table: Table, subject: object, viewer: Actor) -> StoryView:
    held = list(table.linker(viewer).held.values())[::-1]
    own_notes = {} if viewer.is_gm else dict(notes.readable(viewer).values_list("page_id", Left("text", EXCERPT)))
    found = [each for each in held if each.kind != PageKind.PLACE]
    places = [each for each in held if each.kind == PageKind.PLACE]
    met = Character.objects.of(viewer).filter(Character.seen_by(viewer.as_onlooker(), "name"), npc=True).defer("notes")
    pins = nights.log_for(viewer).filter(pinned=True, undone=False).order_by("-revision")[:MOST_PINS]
    return StoryView(
        mysteries=mysteries(table, viewer) if viewer.is_gm else None,
        new_mystery=table.game.story.new,
        many=table.game.story.many,
        clues=clue_views(table, found[:MOST_CLUES], own_notes, viewer),
        has_more=len(found) > MOST_CLUES or len(places) > MOST_PLACES,
        people=[(each.pk, each.name, face_of(each)) for each in met.order_by("-pk")[:MOST_PEOPLE]],
        places=[place_line(each, own_notes.get(each.page_id, ""), viewer) for each in places[:MOST_PLACES]],
        pins=[(f"{viewer.url('chapters')}?until={pin.pk}", nights.recalled(pin)) for pin in pins],
    )


def mysteries(table: Table, viewer: Actor) -> list[Line]:
    pages = JournalPage.objects.of(viewer).filter(kind=PageKind.MYSTERY).order_by("-pk").values_list("pk", "name")
    run = table.playing.run
    return [
        Line(
            f"page-{pk}",
            name,
            viewer.url("journal-page", pk),
            _("under way") if run and run.mystery_id == pk else "",
            icon="book-open",
        )
        for pk, name in pages
    ]


def place_line(place: Held, note: str, viewer: Actor) -> Line:
    return Line(f"page-{place.page_id}", place.name, viewer.url("journal-page", place.page_id), note, icon="map-pin")


def clue_views(table: Table, held: list[Held], own_notes: dict[int, str], viewer: Actor) -> list[ClueView]:
    starts = PageCopy.objects.filter(pk__in=[each.copy_id for each in held]).values_list(
        "pk", Left("text", 3 * EXCERPT), "pictures"
    )
    copies = {pk: (text, pictures) for pk, text, pictures in starts}
    findings = list(findings_on([each.page_id for each in held], viewer))
    views = []
    for clue in held:
        text, pictures = copies[clue.copy_id]
        own = [finding for finding in findings if finding.page_id == clue.page_id]
        excerpt = short_markdown(Truncator(markup.bare(text)).chars(EXCERPT))
        about = how_found(table, own, viewer)
        views.append(
            ClueView(
                clue.page_id,
                clue.name,
                excerpt,
                "".join(pictures[:1]),
                about,
                own_notes.get(clue.page_id, ""),
                tell_buttons(own, viewer),
            )
        )
    return views


def findings_on(page_ids: list[int], viewer: Actor) -> list[Finding]:
    findings = reading.findings(viewer).filter(page_id__in=page_ids).select_related("character", "page_copy", "page")
    return list(findings.defer("page__text", "page_copy__text", "character__notes").order_by("pk"))


def how_found(table: Table, findings: list[Finding], viewer: Actor) -> str:
    """The place is named only to someone who has been shown it."""
    if not findings:
        return _("Shown by the GM")
    first = findings[0]
    finders = listing(each.character.short_name for each in findings if each.character)
    place = table.linker(viewer).pages.get(first.scene_id or 0)
    return dotted(
        [
            _("Found by {who}", who=finders) if finders else _("Given to everyone"),
            place.name if place else "",
            _("night {n}", n=first.night) if first.night else "",
            "" if any(each.told for each in findings) else _("you have told nobody"),
        ]
    )


def tell_buttons(findings: list[Finding], viewer: Actor) -> list[Button]:
    offers = (
        []
        if any(each.told for each in findings)
        else [offer for each in findings for offer in clues.tell_offers(each, viewer)]
    )
    return [replace(offer.buttons[0], style=LINK) for offer in offers[:1]]


@dataclass(frozen=True)
class Margin:
    about: str
    buttons: list[Button]
    notes: list[FieldView]
    players_notes: list[tuple[str, str]]  # For the GM: whose each is, and its text.
    mentions: list[Link]


def mentions(table: Table, key: str, name: str, viewer: Actor) -> list[Link]:
    return [(writing.address_of(page, viewer), page.name) for page in table.linker(viewer).mentions_of(key, name)]


def margin_of(table: Table, key: str, name: str, viewer: Actor, route: str, own: QuerySet[Note]) -> Margin:
    fields = [] if viewer.is_gm else [editable(note, "text") for note in own]
    can_begin = not (fields or viewer.is_gm) and table.played_by(viewer)
    begin = [Button(_("Add a note of my own"), route, (key.rpartition(":")[2],), style=LINK)] if can_begin else []
    written = own.exclude(text="").values_list("author__name", "text") if viewer.is_gm else []
    return Margin("", begin, fields, list(written), mentions(table, key, name, viewer))


def page_margin(table: Table, opened: Opened, viewer: Actor) -> Margin:
    copy = opened.copy
    own = notes.readable(viewer).filter(page_id=copy.page_id)
    margin = margin_of(table, f"{PAGE}:{copy.page_id}", copy.name, viewer, "note-page", own)
    if opened.page:
        return margin
    findings = findings_on([copy.page_id], viewer)
    return replace(
        margin, about=how_found(table, findings, viewer), buttons=tell_buttons(findings, viewer) + margin.buttons
    )


def person_margin(table: Table, sheet: Character, viewer: Actor) -> Margin:
    return margin_of(
        table, key_of(sheet), sheet.name, viewer, "note-person", notes.readable(viewer).filter(person_id=sheet.pk)
    )
