"""Foundry VTT's journals, as pages that are the GM's alone."""

import re
from collections.abc import Sequence
from typing import Any
from urllib.parse import unquote

from bs4 import BeautifulSoup, Tag
from markdownify import MarkdownConverter

from campaigns.models import JournalPage
from campaigns.models.journal import MOST_CHARACTERS, MOST_PAGES
from rules import markup
from rules.refusal import Refusal
from rules.words import _
from sheets.importing.foundry_text import MOST_TAGS, Prose, dig, integer, words
from sheets.importing.parcel import Parcel

LINK = re.compile(r"@\w{1,20}\[([^\[\]]{0,300})\](?:\{([^{}]{0,300})\})?")
INLINE_ROLL = re.compile(r"\[\[/\w{1,12} ([^\[\]]{1,60})\]\](?:\{([^{}]{0,100})\})?")
LONGEST_HTML = 10 * MOST_CHARACTERS


class Converter(MarkdownConverter):
    """It numbers the pictures, as a page does."""

    def __init__(self, paths: list[str]) -> None:
        super().__init__(heading_style="atx", bullets="-", table_infer_header=True)
        self.paths = paths

    def convert_img(self, el: Tag, text: str, parent_tags: set[str]) -> str:
        self.paths.append(unquote(str(el.get("src", ""))))
        return f"![]({len(self.paths)})"

    def convert_secret(self, el: Tag, text: str, parent_tags: set[str]) -> str:
        return text if "secret" in parent_tags else f"\n\n{markup.as_secret(text)}\n\n"


def as_markdown(html: str, paths: list[str]) -> str:
    if len(html) > LONGEST_HTML:
        raise Refusal(_("One of its pages is far longer than the {most:,} characters that fit.", most=MOST_CHARACTERS))
    Prose(html)  # It refuses HTML that is nested too deep.
    soup = BeautifulSoup("<body>" + html.replace("\0", ""), "lxml")
    for block in soup.find_all(class_="secret"):
        block.wrap(soup.new_tag("secret"))
    text = Converter(paths).convert_soup(soup).strip()
    return INLINE_ROLL.sub(lambda roll: roll[2] or roll[1], text)


def documents(value: Any) -> list[Any]:
    return value if isinstance(value, list) else []


def title_of(document: Any) -> str:
    return " ".join(words(dig(document, "name")).split())[:120] or _("Unnamed")


def html_of(page: Any) -> str:
    content = dig(page, "text.content")
    return content if isinstance(content, str) else ""


def check_size(journals: Sequence[Any]) -> None:
    pages = [page for journal in journals for page in documents(dig(journal, "pages"))]
    if len(pages) > MOST_PAGES:
        raise Refusal(_("A journal holds up to {most} pages.", most=MOST_PAGES))
    if sum(html_of(page).count("<") for page in pages) > MOST_TAGS:
        raise Refusal(_("Its notes hold more than {most:,} HTML tags.", most=MOST_TAGS))


def read_journal(journal: Any, parcel: Parcel) -> list[JournalPage]:
    """A page for each text, with the pictures that follow it. A journal of one text goes by its own name."""
    sources = sorted(documents(dig(journal, "pages")), key=lambda page: integer(dig(page, "sort")))
    texts = [page for page in sources if dig(page, "type") == "text"]
    pages = [JournalPage(name=title_of(each if texts[1:] else journal)) for each in texts or [journal]]
    paths: list[list[str]] = [[] for _page in pages]
    nth = 0
    for source in sources:
        if dig(source, "type") == "text":
            nth = next(place for place, each in enumerate(texts) if each is source)
            pages[nth].text = as_markdown(html_of(source), paths[nth])
        elif dig(source, "type") == "image":
            paths[nth].append(unquote(words(dig(source, "src"))))
        else:
            why = _("{thing}: Inkhorn has no place for its type, {kind}")
            parcel.skipped.append(why.format(thing=title_of(source), kind=words(dig(source, "type"))[:40] or "?"))
        parcel.names_by_id[words(dig(source, "_id"))] = pages[nth].name
    parcel.names_by_id[words(dig(journal, "_id"))] = pages[0].name
    parcel.picture_paths += zip(pages, paths, strict=True)
    parcel.rows += pages
    return pages


def link(parcels: Sequence[Parcel]) -> None:
    """Turn Foundry's links into ours. One whose target did not come along keeps its label."""
    names = {parcel.foreign_id: parcel.name for parcel in parcels if parcel.rows}
    for parcel in parcels:
        names |= parcel.names_by_id

    def ours(found: re.Match[str]) -> str:
        target = found[1].partition("#")[0].rpartition(".")[2]
        label = (found[2] or "").replace("\\", "")
        return markup.as_link(names[target], label) if target and target in names else label

    for page, _paths in (each for parcel in parcels for each in parcel.picture_paths):
        page.text = LINK.sub(ours, page.text)[:MOST_CHARACTERS]
