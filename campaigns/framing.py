"""Cutting a face out of a portrait."""

from io import BytesIO
from typing import NamedTuple

from PIL import Image

MOST_ZOOM = 400
SIDE = 192  # Pixels.


class Framing(NamedTuple):
    """In percent. `x` and `y` say how far the square has slid, from one edge of the picture to the other."""

    x: int
    y: int
    zoom: int

    def box(self, width: int, height: int) -> tuple[float, float, float, float]:
        side = min(width, height) * 100 / self.zoom
        left = (width - side) * self.x / 100
        top = (height - side) * self.y / 100
        return left, top, min(left + side, width), min(top + side, height)


WHOLE_WIDTH = Framing(50, 0, 100)


def cut_out(thumbnail: bytes, framing: Framing) -> bytes:
    """A thumbnail is small and of our own making, so it needs no decoder in a process of its own."""
    file = BytesIO()
    with Image.open(BytesIO(thumbnail), formats=["WEBP"]) as image:
        image.resize((SIDE, SIDE), box=framing.box(*image.size)).save(file, "WEBP", quality=82, method=2)
    return file.getvalue()
