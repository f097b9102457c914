"""Foundry's loose values: numbers that may be text, and text that is untrusted HTML."""

import re
from collections.abc import Mapping
from typing import Any

from lxml import etree

from campaigns.fields import label, limits_of
from rules.refusal import Refusal
from rules.words import _, normalize
from sheets.importing.parcel import Parcel

MOST_CHARACTERS = 200_000  # Past any field's own limit, where a text is cut and the cut is reported.
MOST_DEPTH = 200
MOST_TAGS = 50_000
LINK = r"@\w{1,20}\[[^\[\]]{0,300}\]\{([^{}]{0,300})\}"
BLOCKS = {"p", "div", "br", "li", "tr", "section", "blockquote", "h1", "h2", "h3", "h4", "h5", "h6"}


def dig(data: Any, path: str) -> Any:
    for step in path.split("."):
        data = data.get(step) if isinstance(data, dict) else None
    return data


def words(value: Any) -> str:
    """A plain field. A link keeps its label."""
    text = str(value) if isinstance(value, str | int | float) and not isinstance(value, bool) else ""
    return re.sub(LINK, r"\1", normalize(text[:MOST_CHARACTERS])).replace("\0", "").replace("\r\n", "\n").strip()


def integer(value: Any) -> int:
    """The leading signed integer, or 0."""
    found = re.match(r"([+-]?) ?([0-9]{1,9})", words(value).replace("−", "-").replace("–", "-"))
    return int(found[1] + found[2]) if found else 0


def says_more(value: Any) -> bool:
    return not re.fullmatch(r"([+\-−–]? ?[0-9]+(\.0)?)?", words(value))


def is_yes(value: Any) -> bool:
    return value is True or words(value).lower() in ("yes", "true")


class Prose:
    """HTML as plain text, with Foundry's secret blocks set apart. lxml calls `start`, `end`, `data` and `close`."""

    def __init__(self, html: str) -> None:
        self.parts: dict[bool, list[str]] = {False: [], True: []}
        self.secrecy = [False]  # For each element that is open, whether it lies in a secret block.
        self.unread = False
        parser = etree.HTMLParser(target=self, huge_tree=True, encoding="utf-8")
        parser.feed(b"<body>" + html.replace("\0", "").encode())
        parser.close()

    def start(self, tag: str, attributes: Mapping[str, str]) -> None:
        if len(self.secrecy) > MOST_DEPTH:
            raise Refusal(_("Its notes are nested more than {most} deep.", most=MOST_DEPTH))
        self.secrecy.append(self.in_secret or (tag == "section" and "secret" in attributes.get("class", "").split()))
        self.unread |= tag in ("script", "style")
        self.data("\n- " if tag == "li" else "\n" if tag in BLOCKS else " " if tag == "td" else "")

    def end(self, tag: str) -> None:
        self.data("\n" if tag in BLOCKS else "")
        self.unread &= tag not in ("script", "style")
        self.secrecy.pop()

    def data(self, text: str) -> None:
        if not self.unread:
            self.parts[self.in_secret].append(text)

    def close(self) -> None:
        pass

    @property
    def in_secret(self) -> bool:
        return self.secrecy[-1]

    def text(self, secret: bool) -> str:
        return re.sub(r"\n{2,}", "\n", re.sub(r"(?m)^- \n+", "- ", words("".join(self.parts[secret]))))


def keep_within_limits(parcel: Parcel) -> None:
    """Cut each value to what play allows, and say so."""
    for row in parcel.rows:
        for field in row._meta.concrete_fields:
            value = row.__dict__[field.attname]
            kept = within(value, limits_of(field))
            if kept != value:
                setattr(row, field.attname, kept)
                was_cut = isinstance(kept, str)
                how = (
                    _("cut to {n} characters", n=len(kept)) if was_cut else _("{old} became {new}", old=value, new=kept)
                )
                parcel.skipped.append(f"{str(row)[:80]}, {label(field)}: {how}")


def within(value: Any, limits: Mapping[str, int]) -> Any:
    if isinstance(value, str) and "max_length" in limits:
        return value[: limits["max_length"]]
    if isinstance(value, int) and "max_value" in limits:
        return max(limits["min_value"], min(value, limits["max_value"]))
    return value
