"""What a page's text can hold beside Markdown: secret blocks, links by name, checklists and its own pictures."""

import re
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from rules.words import fold

# It counts anywhere in a line, and with or without the space, since a near miss would show a secret to the players.
# Both databases read this pattern too.
SECRET = ":::[ \t\xa0]*secret"
FENCE = re.compile(r":{3,}[ \t\xa0]*(\w*)")
LINK = re.compile(r"\[\[([^\[\]|\n]{1,120})(?:\|([^\[\]\n]{1,300}))?\]\]")
BOX = re.compile(r"^([ \t>]{0,20}(?:[-*+]|[0-9]{1,3}[.)]) )\[([ xX])\] (.*)", re.MULTILINE)
PICTURE = re.compile(r"!\[([^\[\]\n]{0,300})\]\(([0-9]{1,4})\)")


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
    return any(block.is_secret for block in blocks(text))


def without_secrets(text: str) -> str:
    """Not even a gap shows where one was."""
    if not has_secret(text):
        return text
    return "\n\n".join(block.text.strip() for block in blocks(text) if block.text.strip() and not block.is_secret)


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
    """Markdown alone, for a place that has neither links nor the page's pictures."""
    return PICTURE.sub("", replace_links(text, lambda name, label: label or name)).strip()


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
