from typing import NamedTuple


class Line(NamedTuple):
    """Part of a card as plain text and dice, for an export."""

    text: str
    faces: tuple[int, ...] = ()
    sides: int = 0
    gm_only: bool = False
