"""Journal text as HTML, in time and space that are bounded whatever is typed."""

import re
from functools import lru_cache

import comrak
from markupsafe import Markup

MOST_CELLS = 50_000
MOST_TAGS = 40_000
# Comrak escapes all that was typed, so these match only its own tags.
HEADING = re.compile(r"<(/?)h([1-5])>")
IMAGE = re.compile(r'<img src="([^"]*)" alt="([^"]*)"[^>]*>')


@lru_cache(maxsize=32)
def markdown(text: str) -> Markup:
    """Text that would make an absurd page is shown as it was typed."""
    html = to_html(text)
    if html.count("<") > MOST_TAGS:
        return Markup('<p class="prose">{}</p>').format(text)
    # The page's own title is above its headings.
    html = HEADING.sub(lambda tag: f"<{tag[1]}h{int(tag[2]) + 1}>", html)
    # Pictures are uploaded, never linked, so a page cannot make a reader's browser call another host.
    return Markup(IMAGE.sub(lambda image: f'<a href="{image[1]}">{image[2] or image[1]}</a>', html))


def to_html(text: str) -> str:
    extensions = comrak.ExtensionOptions()
    extensions.strikethrough = True
    extensions.table = possible_cells(text) <= MOST_CELLS
    rendering = comrak.RenderOptions()
    rendering.escape = True
    rendering.hardbreaks = True
    return comrak.render_markdown(text, extension_options=extensions, render_options=rendering)


def possible_cells(text: str) -> int:
    """A table fills every short row out to its header's width, so a small text can ask for millions of cells."""
    blocks = [block.splitlines() for block in text.split("\n\n")]
    return sum(len(lines) * max((line.count("|") for line in lines), default=0) for lines in blocks)
