from collections import defaultdict
from typing import Any

from campaigns.models import Row
from campaigns.queries import belonging
from sheets.models.character import Character


def together[C: Character](sheets: list[C]) -> list[C]:
    """Have these sheets load what they carry in one query, and not one each."""
    for sheet in sheets:
        sheet.company = sheets
    return sheets


class Carried[R: Row]:
    """A sheet's live rows of one model, loaded on first use for the whole of its company."""

    def __init__(self, model: type[R]) -> None:
        self.model = model

    def __set_name__(self, owner: type, name: str) -> None:
        self.name = name

    def __get__(self, sheet: Any, owner: type) -> list[R]:
        if sheet is None:
            return self  # type: ignore[return-value]
        lacking = {each.pk: each for each in (*sheet.company, sheet) if self.name not in vars(each)}
        found = defaultdict(list)
        for row in belonging(self.model, "sheet_id", list(lacking)):
            found[row.sheet_id].append(row)
        for pk, each in lacking.items():
            vars(each)[self.name] = found[pk]
        return found[sheet.pk]
