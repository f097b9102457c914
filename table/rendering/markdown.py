"""Journal text and chat as HTML, in time and space that are bounded whatever is typed."""

import re
from functools import lru_cache

import comrak
from markupsafe import Markup

MOST_CELLS = 50_000
MOST_TAGS = 40_000
# Comrak escapes all that was typed, so these match only its own tags.
HEADING = re.compile(r"<(/?)h([1-6])>")
IMAGE = re.compile(r'<img src="([^"]*)" alt="([^"]*)"[^>]*>')


@lru_cache(maxsize=32)
def markdown(text: str) -> Markup:
    """Text that would make an absurd page is shown as it was typed."""
    html = to_html(text)
    if html.count("<") > MOST_TAGS:
        return Markup('<p class="prose">{}</p>').format(text)
    # The page's own title is above its headings.
    return Markup(HEADING.sub(lambda tag: f"<{tag[1]}h{min(int(tag[2]) + 1, 6)}>", html))


def short_markdown(text: str) -> Markup:
    """For a message, which has no headings. One that Markdown would make nothing of is shown as it was typed."""
    html = Markup(HEADING.sub(r"<\1p>", to_html(text)))
    return html if html.striptags() else Markup("<p>{}</p>").format(text)


def to_html(text: str) -> str:
    extensions = comrak.ExtensionOptions()
    extensions.autolink = True
    extensions.strikethrough = True
    extensions.table = possible_cells(text) <= MOST_CELLS
    rendering = comrak.RenderOptions()
    rendering.escape = True
    rendering.hardbreaks = True
    html = comrak.render_markdown(text, extension_options=extensions, render_options=rendering)
    # Pictures are uploaded, never linked, so a text cannot make a reader's browser call another host.
    return IMAGE.sub(lambda image: f'<a href="{image[1]}">{image[2] or image[1]}</a>', html)


def possible_cells(text: str) -> int:
    """A table fills every short row out to its header's width, so a small text can ask for millions of cells."""
    blocks = [block.splitlines() for block in text.split("\n\n")]
    return sum(len(lines) * max((line.count("|") for line in lines), default=0) for lines in blocks)
