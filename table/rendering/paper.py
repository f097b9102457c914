"""The story on paper: one page, a whole mystery, or all that someone has learned."""

from dataclasses import dataclass, field

from campaigns.actor import Actor
from campaigns.models import JournalPage, PageCopy, PageKind
from rules.words import _, dotted
from story import notes
from story.outline import Outline
from story.reading import Opened
from table.rendering import preparation, story, writing
from table.rendering.outline import Group, clue_line, part_line
from table.rendering.writing import Reading
from table.state import Table

MOST_PRINTED = 150  # Pages.


@dataclass(frozen=True)
class PrintedPage:
    reading: Reading
    about: str = ""
    groups: list[Group] = field(default_factory=list)


@dataclass(frozen=True)
class Printout:
    title: str
    back: str
    leaves: list[PrintedPage]
    left_out: int = 0


def of_page(table: Table, opened: Opened, viewer: Actor) -> Printout:
    page, copy = opened
    back = viewer.url("journal-page", copy.page_id)
    reading = writing.reading(table.linker(viewer), copy)
    if not (page and viewer.is_gm and page.kind == PageKind.MYSTERY):
        return Printout(copy.name, back, [PrintedPage(reading)])
    outline = Outline(page.pk)
    ids = [each.pk for kind in (PageKind.PAGE, PageKind.PLACE, PageKind.CLUE) for each in outline.of_kind(kind)]
    pages = JournalPage.objects.in_bulk(ids[:MOST_PRINTED])
    first = PrintedPage(reading, groups=preparation.overview(table, page, viewer).groups)
    leaves = [prepared_leaf(table, outline, pages[pk], viewer) for pk in ids[:MOST_PRINTED]]
    return Printout(copy.name, back, [first, *leaves], len(ids[MOST_PRINTED:]))


def prepared_leaf(table: Table, outline: Outline, page: JournalPage, viewer: Actor) -> PrintedPage:
    reading = writing.reading(table.linker(viewer), page.current_copy(with_secrets=True))
    if page.kind == PageKind.CLUE:
        return PrintedPage(
            reading, dotted([_("Clue"), clue_line(table, outline, page, viewer, says_where=True).detail])
        )
    clues = [clue_line(table, outline, clue, viewer) for clue in outline.clues_at(page.pk)]
    parts = [part_line(part, viewer) for part in outline.parts_of(page.pk)]
    return PrintedPage(reading, groups=[Group(_("Here"), clues + parts)])


def of_story(table: Table, viewer: Actor) -> Printout:
    """The GM gets what every player knows."""
    reader = viewer.as_onlooker() if viewer.is_gm else viewer
    held = table.linker(reader).held
    ids = [each.copy_id for each in held.values()]
    findings = story.findings_on(list(held), reader)
    own_notes = dict(notes.readable(reader).values_list("page_id", "text"))
    recap = story.previously(table, None, reader)
    leaves = [PrintedPage(Reading(recap.title, recap.html, []))] if recap else []
    for copy in PageCopy.objects.filter(pk__in=ids[-MOST_PRINTED:]).order_by("pk"):
        how = story.how_found(table, [each for each in findings if each.page_id == copy.page_id], reader)
        leaves.append(
            PrintedPage(writing.reading(table.linker(reader), copy), dotted([how, own_notes.get(copy.page_id)]))
        )
    return Printout(_("The story so far"), viewer.url("story"), leaves, len(ids[:-MOST_PRINTED]))
