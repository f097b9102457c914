"""Lists that are searched, and read a page at a time."""

from collections.abc import Sequence
from typing import NamedTuple
from urllib.parse import urlencode


class Pager(NamedTuple):
    number: int
    previous: str  # Each is an address, or empty.
    next: str


class Listing(NamedTuple):
    search: str = ""
    number: int = 1

    def part(self, size: int) -> slice:
        """This page and one more, which tells whether the list goes on."""
        return slice((self.number - 1) * size, self.number * size + 1)

    def pager(self, found: Sequence[object], size: int) -> Pager:
        previous = self.address(self.number - 1) if self.number > 1 else ""
        return Pager(self.number, previous, self.address(self.number + 1) if len(found) > size else "")

    def address(self, number: int) -> str:
        return "?" + urlencode(({"q": self.search} if self.search else {}) | {"page": number})
