"""How every search box matches: by all of its words, whatever their case, accents and order."""

import re
from collections import defaultdict
from collections.abc import Callable
from functools import cache

from anyascii import anyascii

MOST_WORDS = 20
MOST_REMEMBERED = 10_000
LONGEST_WORD = 30
MOST_PAIRS = 6  # In one word, that may be read both ways. Each doubles the ways that its pattern can fail.
WORD = re.compile(f"[a-z0-9]{{1,{LONGEST_WORD}}}")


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


def words_of(text: str) -> list[str]:
    """What the search index knows a text by: each word once, in plain letters."""
    return list(dict.fromkeys(WORD.findall(searchable(text))))


@cache
def spellings() -> dict[str, str]:
    """By one or two plain letters, the Latin, Greek and Cyrillic letters that count as them."""
    found: dict[str, str] = defaultdict(str)
    for letter in map(chr, range(0xC0, 0x530)):
        if letter.isalpha():
            found[searchable(letter)] += letter
    return dict(found)


def pattern(word: str) -> str:
    """A regular expression for the word with any accents, for text that cannot be made plain first. Ignore case."""
    plain = searchable(word)[:LONGEST_WORD]
    parts = []
    pairs = 0
    for index, letter in enumerate(plain):
        # A letter such as æ stands for two. It is matched with the first of them, and then stands in for the second.
        pair = spellings().get(plain[index : index + 2], "") if plain[index + 1 :] else ""
        both = spellings().get(plain[index - 1 : index + 1], "") if index else ""
        pairs += bool(both)
        choices = f"[{letter}{spellings().get(letter, '')}{pair}]" if letter.isalnum() else re.escape(letter)
        last_resort = f"(?!{choices})" if pairs > MOST_PAIRS else ""
        parts.append(f"(?:{choices}|(?<=[{both}]){last_resort})" if both else choices)
    return "".join(parts)
