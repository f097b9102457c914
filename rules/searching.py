"""How every search box matches: by all of its words, whatever their case, accents and order."""

from collections.abc import Callable

from anyascii import anyascii

MOST_WORDS = 20
MOST_REMEMBERED = 10_000


class PlainLetters(dict[int, str]):
    """For `str.translate`, which is many times faster over a long page than `anyascii` is."""

    def __missing__(self, code: int) -> str:
        plain = anyascii(chr(code))
        if len(self) < MOST_REMEMBERED:
            self[code] = plain
        return plain


PLAIN_LETTERS = PlainLetters()


def searchable(text: str) -> str:
    return (text if text.isascii() else text.translate(PLAIN_LETTERS)).lower()


def matcher(search: str) -> Callable[[str], bool]:
    """A test of whether a text holds every word of the search. An empty search matches everything."""
    words = searchable(search).split()[:MOST_WORDS]

    def matches(text: str) -> bool:
        plain = searchable(text) if words else ""
        return all(word in plain for word in words)

    return matches
