"""A page's text as HTML, with its links, secret blocks, checklists and pictures.

Each is first put as plain Markdown, and the HTML of that is then swapped for the real thing. Comrak escapes all that
was typed, so what is swapped is always its own markup.
"""

import re
from dataclasses import replace
from itertools import count
from typing import NamedTuple

from markupsafe import Markup

from campaigns.actor import Actor
from campaigns.edits import version
from campaigns.models import PageCopy
from campaigns.offers import switch
from rules import markup
from rules.words import _, fold
from story import links
from story.links import Linker, Target
from table.rendering.jinja import macro
from table.rendering.markdown import markdown

MOST_BOXES = 300
OPENS = "\ue000"  # Two private characters stand for a secret block's ends.
CLOSES = "\ue001"
SECRET = re.compile(f"<p>{OPENS}</p>([^{OPENS}]*?)<p>{CLOSES}</p>")
BOX = re.compile(r'<a href="#box-([0-9]{1,3})">[☐☑]</a>')
PICTURE = re.compile(r'<a href="#picture-([0-9]{1,4})">([^<]*)</a>')
PARTS = "table/page_parts.html"


class Reading(NamedTuple):
    name: str
    html: Markup
    pictures: list[str]  # The tokens of those that do not stand in the text.


def address_of(target: Target, viewer: Actor) -> str:
    routes = {links.PAGE: "journal-page", links.PERSON: "person", links.TABLE: "rollable"}
    if target.label in routes:
        return viewer.url(routes[target.label], target.pk)
    return viewer.url("thing", target.label, target.pk)


def reading(linker: Linker, copy: PageCopy, ticks: bool = False) -> Reading:
    """With `ticks`, the viewer can tick the page's own checklists."""
    viewer = linker.viewer
    boxes = [box for box, _nth in zip(markup.BOX.finditer(copy.text), range(MOST_BOXES), strict=False)] if ticks else []
    text = with_links(linker, copy.page_id, with_boxes(copy.text, len(boxes)))
    text = markup.PICTURE.sub(r"[\1](#picture-\2)", with_secret_marks(text))
    html = BOX.sub(lambda found: tick_box(viewer, copy.page_id, boxes, int(found[1])), markdown(text))
    html = PICTURE.sub(lambda found: placed(viewer, copy, int(found[1]), found[2]), html, count=MOST_BOXES)
    html = SECRET.sub(lambda found: macro(PARTS, "secret")(Markup(found[1])), html)
    placed_ones = markup.placed_pictures(copy.text)
    loose = [token for number, token in enumerate(copy.pictures, 1) if number not in placed_ones]
    return Reading(copy.name, Markup(without_marks(html)), loose)


def unlinked(copy: PageCopy) -> Markup:
    """For a television, on which nothing is tapped and the pictures have their own place."""
    return markdown(markup.bare(copy.text))


def with_boxes(text: str, live: int) -> str:
    places = count()

    def as_box(box: re.Match[str]) -> str:
        mark = markup.box_mark(box)
        nth = next(places)
        return f"{box[1]}[{mark}](#box-{nth}) {box[3]}" if nth < live else f"{box[1]}{mark} {box[3]}"

    return markup.BOX.sub(as_box, text)


def tick_box(viewer: Actor, page_id: int, boxes: list[re.Match[str]], nth: int) -> str:
    if nth >= len(boxes):
        return ""
    is_on = boxes[nth][2] != " "
    words = boxes[nth][3]
    described = markup.bare(words)[:80] or _("Done")
    button = switch("", "tick-box", (page_id, nth), is_on, style="mark box", described=described)
    return macro("offers.html", "button")(viewer, replace(button, query={"seen": version(words)}))


def with_links(linker: Linker, page_id: int | None, text: str) -> str:
    """A link to what the reader may not see is plain text, just like one to nothing."""
    targets = linker.on_page(page_id, text)

    def as_markdown(name: str, label: str) -> str:
        target = targets.get(fold(name))
        words = label or (target.name if target and fold(target.name) != fold(name) else name)
        literal = markup.escaped(words)
        return f"[{literal}]({address_of(target, linker.viewer)})" if target else literal

    return markup.replace_links(text, as_markdown)


def with_secret_marks(text: str) -> str:
    blocks = markup.blocks(without_marks(text))
    return "".join(f"\n\n{OPENS}\n\n{each.text}\n\n{CLOSES}\n\n" if each.is_secret else each.text for each in blocks)


def without_marks(text: str) -> str:
    return text.replace(OPENS, "").replace(CLOSES, "")


def placed(viewer: Actor, copy: PageCopy, number: int, caption: str) -> str:
    if not 0 < number <= len(copy.pictures):
        return caption
    words = Markup(caption) or _("Picture {n} of {page}. Open it at full size.", n=number, page=copy.name)
    return macro(PARTS, "picture")(viewer, copy.pictures[number - 1], words)
