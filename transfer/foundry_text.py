"""Foundry's loose values: numbers that may be text, and text that is untrusted HTML."""

import re
import unicodedata
from html.parser import HTMLParser
from typing import Any

BLOCKS = {"p", "div", "br", "li", "tr", "section", "blockquote", "h1", "h2", "h3", "h4", "h5", "h6"}


def dig(data: Any, path: str) -> Any:
    for step in path.split("."):
        data = data.get(step) if isinstance(data, dict) else None
    return data


def words(value: Any) -> str:
    """A plain field. A link keeps its label."""
    text = str(value) if isinstance(value, str | int | float) and not isinstance(value, bool) else ""
    return (
        re.sub(r"@\w{1,20}\[[^\]]{0,300}\]\{([^}]{0,300})\}", r"\1", unicodedata.normalize("NFC", text))
        .replace("\0", "")
        .replace("\r\n", "\n")
        .strip()
    )


def integer(value: Any) -> int:
    """The leading signed integer, or 0."""
    found = re.match(r"([+-]?) ?([0-9]{1,9})", words(value).replace("−", "-").replace("–", "-"))
    return int(found[1] + found[2]) if found else 0


def says_more(value: Any) -> bool:
    return not re.fullmatch(r"([+\-−–]? ?[0-9]+(\.0)?)?", words(value))


def is_yes(value: Any) -> bool:
    return value is True or words(value).lower() in ("yes", "true")


class Prose(HTMLParser):
    """HTML as plain text, with Foundry's secret blocks set apart."""

    def __init__(self, html: Any) -> None:
        super().__init__()
        self.parts: dict[bool, list[str]] = {False: [], True: []}
        self.sections: list[bool] = []
        self.unread = False
        self.feed(html if isinstance(html, str) else "")
        self.close()

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        if tag == "section":
            self.sections.append(self.in_secret or "secret" in (dict(attrs).get("class") or "").split())
        self.unread |= tag in ("script", "style")
        self.handle_data("\n- " if tag == "li" else "\n" if tag in BLOCKS else " " if tag == "td" else "")

    def handle_endtag(self, tag: str) -> None:
        self.handle_data("\n" if tag in BLOCKS else "")
        self.unread &= tag not in ("script", "style")
        if tag == "section" and self.sections:
            self.sections.pop()

    def handle_data(self, data: str) -> None:
        if not self.unread:
            self.parts[self.in_secret].append(data)

    @property
    def in_secret(self) -> bool:
        return bool(self.sections) and self.sections[-1]

    def text(self, secret: bool) -> str:
        return re.sub(r"\n{2,}", "\n", re.sub(r"(?m)^- \n+", "- ", words("".join(self.parts[secret]))))
