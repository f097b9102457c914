"""Translation, and the few ways that numbers are written for players.

Text is put into the reader's language when it is read. Django supplies the catalogues, through `use_translator`.
"""

import re
import unicodedata
from collections.abc import Iterable
from fractions import Fraction
from gettext import NullTranslations
from typing import Any, Literal, Protocol


class Translator(Protocol):
    def gettext(self, message: str, /) -> str: ...

    def ngettext(self, one: str, many: str, n: int, /) -> str: ...


translator: Translator = NullTranslations()
PIECE = re.compile(r".{1,200}[\u0300-\u036f]{0,8}", re.DOTALL)
# Characters that draw nothing: joiners, direction marks, fillers, variation selectors, tags and controls.
UNSEEN = re.compile(
    r"[\x80-\x84\x86-\x9f\xad\u034f\u061c\u115f\u1160\u17b4\u17b5\u180b-\u180f\u200b-\u200f\u202a-\u202e\u2060-\u206f"
    r"\u2800\u3164\ufe00-\ufe0f\ufeff\uffa0\ufff0-\ufffb\U0001bca0-\U0001bca3\U0001d173-\U0001d17a\U000e0000-\U000e0fff]"
)
LOOK_ALIKES = str.maketrans(dict.fromkeys("’‘‚‛ʼʻ´′", "'") | dict.fromkeys("“”„", '"') | dict.fromkeys("‐‑‒–—−", "-"))


def use_translator(chosen: Translator) -> None:
    global translator
    translator = chosen


def _(message: str, /, **values: object) -> str:
    """Translate now. With no values, any blanks are left for the caller to fill."""
    text = translator.gettext(message)
    return text.format(**values) if values else text


def ngettext(one: str, many: str, n: int, /, **values: object) -> str:
    return translator.ngettext(one, many, n).format(n=n, **values)


class Label(str):
    """A message that is translated each time that it is printed. As a string it is the English, which is its key."""

    def __str__(self) -> str:
        return translator.gettext(str.__str__(self))

    def __format__(self, spec: str) -> str:
        return format(str(self), spec)

    def format(self, *args: Any, **values: Any) -> str:
        return str(self).format(*args, **values)


def lazy(message: str) -> Label:
    """Mark text that is written at import, before there is a reader."""
    return Label(message)


def dice(n: int) -> str:
    return ngettext("{n} die", "{n} dice", n)


def signed(number: int) -> str:
    return f"{number:+d}".replace("-", "−")


def listing(words: Iterable[object], *, either: bool = False) -> str:
    names = [str(word) for word in words]
    if len(names) < 2:
        return "".join(names)
    parts = {"most": ", ".join(names[:-1]), "last": names[-1]}
    return _("{most} or {last}", **parts) if either else _("{most} and {last}", **parts)


def dotted(parts: Iterable[object]) -> str:
    """Join short phrases with dots, leaving out the empty ones."""
    return " · ".join(str(part) for part in parts if part)


def percent(chance: Fraction | float, places: int = 0) -> str:
    """Only the impossible is 0%, and only the certain is 100%."""
    step = 10**-places
    shown = round(float(chance) * 100, places)
    if shown == 0 and chance > 0:
        return f"<{step:.{places}f}%"
    if shown == 100 and chance < 1:
        return f">{100 - step:.{places}f}%"
    return f"{shown:.{places}f}%"


def average(number: float) -> str:
    return f"{number:,.1f}" if number < 10**6 else _("over a million")


def normalize(text: str, form: Literal["NFC", "NFKC"] = "NFC") -> str:
    """In short pieces, because Python takes quadratic time over a long run of accents."""
    return "".join(unicodedata.normalize(form, piece) for piece in PIECE.findall(text))


def fold(name: str) -> str:
    """The form in which two names count as the same: phones add capitals, spaces and curly quotes unasked."""
    if not name.isascii():
        name = normalize(UNSEEN.sub("", name).translate(LOOK_ALIKES), "NFKC")
    return " ".join(name.casefold().replace("`", "'").split())
