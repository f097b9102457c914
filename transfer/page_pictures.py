"""The pictures that imported pages name. They are taken from the same zip, and never fetched."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from pathlib import PurePosixPath

from django.core.files.base import ContentFile

from campaigns import pictures
from campaigns.models import Illustration, Picture
from campaigns.models.journal import MOST_ILLUSTRATIONS
from rules import markup
from rules.refusal import Refusal
from rules.words import _, fold
from sheets.importing.parcel import Parcel

ENDINGS = (".jpg", ".jpeg", ".png", ".webp", ".gif", ".avif", ".heic")
MOST_PICTURES = 40  # In one zip. Each takes a moment to draw again.


class Album:
    def __init__(self, files: Mapping[str, Callable[[], bytes]]) -> None:
        """`files` has a way to read each picture in the zip, by its path."""
        self.files = files
        self.by_name: dict[str, list[str]] = {}
        for path in files:
            self.by_name.setdefault(fold(PurePosixPath(path).name), []).append(path)
        self.drawn: dict[str, Picture | None] = {}

    def fill(self, parcels: Sequence[Parcel]) -> None:
        for parcel in parcels:
            for page, paths in parcel.picture_paths:
                found = {number: self.picture(parcel, path, number) for number, path in enumerate(paths, 1)}
                kept = {number: picture for number, picture in found.items() if picture}
                page.text = markup.renumber_pictures(page.text, list(kept))
                parcel.rows += [Illustration(page=page, picture=picture) for picture in kept.values()]

    def unused(self) -> list[str]:
        return [path for path in self.files if path not in self.drawn]

    def picture(self, parcel: Parcel, path: str, number: int) -> Picture | None:
        own = self.closest(path)
        if own is None:
            parcel.skipped.append(_("{name}: this picture did not come along in a zip", name=path[-100:]))
        elif number > MOST_ILLUSTRATIONS or (own not in self.drawn and len(self.drawn) == MOST_PICTURES):
            why = _("{name}: a page takes {n} pictures, and a zip {most}")
            parcel.skipped.append(why.format(name=path[-100:], n=MOST_ILLUSTRATIONS, most=MOST_PICTURES))
        else:
            if own not in self.drawn:
                self.drawn[own] = self.draw(parcel, own)
            return self.drawn[own]
        return None

    def closest(self, path: str) -> str | None:
        """Of the files with that name, the one in the most folders of the same names."""
        wanted = PurePosixPath(path)
        namesakes = self.by_name.get(fold(wanted.name), [])
        return max(namesakes, key=lambda own: len(set(wanted.parts) & set(PurePosixPath(own).parts)), default=None)

    def draw(self, parcel: Parcel, path: str) -> Picture | None:
        try:
            redrawn = pictures.redraw(ContentFile(self.files[path]()), ["illustration"])
        except Refusal as refusal:
            parcel.skipped.append(f"{path[-100:]}: {refusal}")
            return None
        picture = Picture()
        parcel.pictures.append((picture, partial(bytes, redrawn["illustration"])))
        return picture
