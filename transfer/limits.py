"""How much one file may hold. The server's are tighter than the command's, as it has tables to serve meanwhile."""

from typing import NamedTuple

from rules.refusal import Refusal
from rules.words import _, lazy

MB = 2**20
MOST_FOREIGN_BYTES = 20 * MB  # Of any file that is not an Inkhorn export.
MOST_UNPACKED_BYTES = 50 * MB  # Of a zip or a workbook.
MOST_FILES = 500


class Limits(NamedTuple):
    size: int
    text: int  # Bytes, beside those of pictures.
    values: int  # Counted by their commas and brackets, before anything is parsed.
    rows: int
    pictures: int
    advice: str = ""

    def too_large(self) -> str:
        return f"{_('That is too large: the limit is {size} MB.', size=self.size // MB)} {self.advice}".strip()

    def check(self, name: str, found: int) -> None:
        if found > getattr(self, name):
            raise Refusal(
                f"{TOO_MUCH[name].format(most=getattr(self, name), mb=self.text // MB)} {self.advice}".strip()
            )


TOO_MUCH = {
    "text": lazy("It holds more than {mb} MB of text."),
    "values": lazy("It holds more than {most:,} values."),
    "rows": lazy("It holds more than {most:,} characters, things and pages."),
    "pictures": lazy("It holds more than {most:,} pictures."),
}
ON_COMMAND_LINE = Limits(500 * MB, text=500 * MB, values=50_000_000, rows=500_000, pictures=100_000)
IN_BROWSER = Limits(
    200 * MB,
    text=40 * MB,
    values=2_000_000,
    rows=10_000,
    pictures=2000,
    advice=lazy("The server’s owner can import a larger campaign with the command: inkhorn import FILE"),
)


def check_foreign_size(content: bytes) -> None:
    if len(content) > MOST_FOREIGN_BYTES:
        raise Refusal(_("That is too large: the limit is {size} MB.", size=MOST_FOREIGN_BYTES // MB))
