"""Translation, and the few ways that numbers are written for players.

A server speaks one language, chosen by the LANGUAGE variable, because log entries are stored as sentences.
"""

import gettext
import unicodedata
from collections.abc import Iterable
from fractions import Fraction
from pathlib import Path

catalog = gettext.translation("inkhorn", Path(__file__).parent / "locale", fallback=True)


def _(message: str, /, **values: object) -> str:
    """With no values, any blanks are left for the caller to fill."""
    return catalog.gettext(message).format(**values) if values else catalog.gettext(message)


def ngettext(one: str, many: str, n: int, /, **values: object) -> str:
    return catalog.ngettext(one, many, n).format(n=n, **values)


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


def percent(chance: Fraction | float, places: int = 0) -> str:
    """Only the impossible is 0%, and only the certain is 100%."""
    step = 10**-places
    shown = round(float(chance) * 100, places)
    if shown == 0 and chance > 0:
        return f"<{step:.{places}f}%"
    if shown == 100 and chance < 1:
        return f">{100 - step:.{places}f}%"
    return f"{shown:.{places}f}%"


def fold(name: str) -> str:
    """The form in which two names count as the same: phones add capitals and spaces unasked."""
    return " ".join(unicodedata.normalize("NFKC", name).casefold().split())
