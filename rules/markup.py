"""What a page's text can hold beside Markdown: secret blocks, links by name, checklists and its own pictures."""

import re
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from rules.words import fold

# A secret block, or a link whose label hides its target. Both databases read this pattern too.
SECRET = r"::[ \t\xa0]*secret|\[\[[^][|]*\|"
# It counts anywhere in a line, without the space and with a colon short, since a near miss would show a secret.
FENCE = re.compile(r"(?::{3,}|::(?=[ \t\xa0]*secret))[ \t\xa0]*(\w*)", re.IGNORECASE)
CUT_LINK = re.compile(r"\[\[[^][]*\]?\Z")
LINK = re.compile(r"\[\[([^\[\]|\n]{1,120})(?:\|([^\[\]\n]{1,300}))?\]\]")
BOX = re.compile(r"^([ \t>]{0,20}(?:[-*+]|[0-9]{1,3}[.)]) )\[([ xX])\] (.*)", re.MULTILINE)
PICTURE = re.compile(r"!\[([^\[\]\n]{0,300})\]\(([0-9]{1,4})\)")
PUNCTUATION = re.compile(r"[!-/:-@\[-`{-~]")


class Block(NamedTuple):
    text: str
    is_secret: bool


def blocks(text: str) -> Iterator[Block]:
    """The open and the secret stretches, in turn. A secret block that is never closed runs to the end."""
    start = 0
    depth = 0
    for fence in FENCE.finditer(text):
        was_secret = depth > 0
        if was_secret:
            depth += 1 if fence[1] else -1
        elif fence[1].lower().startswith("secret"):
            depth = 1
        if was_secret != (depth > 0):
            yield Block(text[start : fence.start()], was_secret)
            start = fence.end()
    yield Block(text[start:], depth > 0)


def has_secret(text: str) -> bool:
    """Whether a player must not see the text as it was typed."""
    return bool(re.search(SECRET, text, re.IGNORECASE))


def without_secrets(text: str) -> str:
    """Without its secret blocks. Not even a gap shows where one was."""
    found = list(blocks(text))
    if len(found) == 1:
        return text
    return "\n\n".join(filter(None, (trimmed(block.text) for block in found if not block.is_secret)))


def trimmed(text: str) -> str:
    """A block inside a quotation leaves the quotation's marks at the ends of its neighbours."""
    lines = text.split("\n")
    filled = [number for number, line in enumerate(lines) if line.strip("> \t\r")]
    return "\n".join(lines[filled[0] : filled[-1] + 1]).strip() if filled else ""


def as_secret(text: str) -> str:
    return f"::: secret\n{FENCE.sub(r'\1', text).strip()}\n:::"


def linked_names(text: str) -> set[str]:
    return {fold(link[1]) for link in LINK.finditer(text)}


def as_link(name: str, label: str = "") -> str:
    """A name that cannot stand in a link is left as text."""
    link = f"[[{name}|{label}]]" if label and label != name else f"[[{name}]]"
    found = LINK.fullmatch(link)
    return link if found and found[1] == name else label or name


def replace_links(text: str, write: Callable[[str, str], str]) -> str:
    """`write` takes a link's name, and its label if it has one."""
    return LINK.sub(lambda link: write(link[1].strip(), (link[2] or "").strip()), text)


def bare(text: str) -> str:
    """Markdown alone, for a place that has no links, boxes or pictures. The text may be only the start of a page."""
    unlinked = CUT_LINK.sub("", replace_links(text, lambda name, label: label or name))
    return PICTURE.sub("", BOX.sub(lambda box: f"{box[1]}{box_mark(box)} {box[3]}", unlinked)).strip()


def escaped(text: str) -> str:
    """With a backslash before it, no mark makes a link, a style, or in Discord a mention."""
    return PUNCTUATION.sub(r"\\\g<0>", text)


def box_mark(box: re.Match[str]) -> str:
    return "☐" if box[2] == " " else "☑"


def placed_pictures(text: str) -> set[int]:
    return {int(picture[2]) for picture in PICTURE.finditer(text)}


def renumber_pictures(text: str, kept: Sequence[int]) -> str:
    """For a copy that has only the pictures with these numbers, which then count from 1."""
    places = {number: place for place, number in enumerate(kept, 1)}

    def renumbered(picture: re.Match[str]) -> str:
        place = places.get(int(picture[2]))
        return f"![{picture[1]}]({place})" if place else ""

    return PICTURE.sub(renumbered, text)


def ticked(text: str, box: re.Match[str], is_on: bool) -> str:
    return text[: box.start(2)] + ("x" if is_on else " ") + text[box.end(2) :]
