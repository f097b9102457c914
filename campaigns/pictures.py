"""Uploads are drawn again from their pixels, so no metadata or foreign content is ever served."""

import json
import subprocess
import sys
import tempfile
from collections.abc import Sequence
from contextlib import suppress
from io import BytesIO
from pathlib import Path

from django.core.files.base import ContentFile, File
from django.db import OperationalError
from django.db.models import Sum
from django.db.models.functions import Length
from PIL import Image

from campaigns.models import Campaign, Picture, Thumbnail
from campaigns.models.journal import MOST_ILLUSTRATIONS
from rules.refusal import Refusal
from rules.words import _

MOST_BYTES = 20 * 2**20
MOST_STORED = 2 * 2**30  # Bytes, in one campaign.
MOST_PIXELS = 16_000_000  # That are kept.
MOST_SECONDS = 60


# Each size is the most that a picture keeps of its width and its area. By area, a long letter stays legible.
THUMBNAILS = {"card": (640, 600_000), "page": (1200, 3_000_000)}
SIZES = THUMBNAILS | {"portrait": (2000, 2_000_000), "illustration": (16_000, MOST_PIXELS)}
# The size that is kept, and then the thumbnails that will be wanted.
PORTRAIT = ("portrait", "card")
ILLUSTRATION = ("illustration", "page")

Redrawn = dict[str, bytes]  # By size.


def redraw(upload: File, sizes: Sequence[str]) -> Redrawn:
    return decode(upload, sizes, most_pages=0)[0]


def redraw_pages(upload: File) -> list[Redrawn]:
    """One illustration, or one for each page of a PDF."""
    return decode(upload, ILLUSTRATION, MOST_ILLUSTRATIONS)


def decode(upload: File, sizes: Sequence[str], most_pages: int) -> list[Redrawn]:
    if upload.size > MOST_BYTES:
        raise Refusal(too_large())
    with tempfile.TemporaryDirectory(prefix="inkhorn-") as folder:
        source = Path(folder, "upload")
        source.write_bytes(upload.read())
        run_decoder(source, {name: SIZES[name] for name in sizes}, most_pages)
        pages = sorted(path for path in Path(folder).iterdir() if path.is_dir())
        return [{name: (page / name).read_bytes() for name in sizes} for page in pages]


def run_decoder(source: Path, sizes: dict[str, tuple[int, int]], most_pages: int) -> None:
    # With -P, the modules beside the decoder do not hide Python's own.
    decoder = Path(__file__).with_name("decoder.py")
    command = [sys.executable, "-P", str(decoder), str(source), json.dumps(sizes), str(most_pages)]
    try:
        result = subprocess.run(command, capture_output=True, timeout=MOST_SECONDS)
    except subprocess.TimeoutExpired as error:
        raise Refusal(_("That picture takes too long to open. Make it smaller.")) from error
    if result.returncode:
        raise Refusal(why_refused(result.stdout.strip().decode(errors="replace"), most_pages))


def why_refused(cause: str, most_pages: int) -> str:
    if cause.isdecimal():
        return _("That picture is too large: the limit for its format is {size} megapixels.", size=int(cause))
    if cause == "pages":
        return _("A PDF can have up to {most} pages. Print those that you want to a new one.", most=most_pages)
    if cause == "pdf":
        return _("That PDF is damaged, or has a password.")
    return _("That file is not a picture that can be read. Use JPEG, PNG, HEIC, WebP, GIF or AVIF.")


def store(campaign: Campaign, redrawn: Redrawn) -> Picture:
    content, *_thumbnails = redrawn.values()
    check_room(campaign, len(content))
    picture = Picture.objects.create(campaign=campaign, content=content)
    sizes = redrawn.keys() & THUMBNAILS.keys()
    Thumbnail.objects.bulk_create(Thumbnail(picture=picture, size=size, content=redrawn[size]) for size in sizes)
    return picture


def check_room(campaign: Campaign, wanted: int) -> None:
    stored = Picture.objects.filter(campaign=campaign).aggregate(total=Sum(Length("content")))["total"] or 0
    if stored + wanted > MOST_STORED:
        raise Refusal(_("A campaign holds up to {size} GB of pictures.", size=MOST_STORED // 2**30))


def thumbnail(campaign: Campaign, token: str, size: str) -> bytes:
    """A picture that was imported has none until it is first wanted."""
    if found := Thumbnail.objects.filter(picture__campaign=campaign, picture_id=token, size=size).first():
        return bytes(found.content)
    picture = Picture.objects.get(campaign=campaign, token=token)
    content = redraw(ContentFile(bytes(picture.content)), [size])[size]
    with suppress(OperationalError):  # On a full disk it can still be shown.
        Thumbnail.objects.bulk_create([Thumbnail(picture=picture, size=size, content=content)], ignore_conflicts=True)
    return content


def is_ours(content: bytes) -> bool:
    """Whether this is what `redraw` makes: a still WebP, small enough, with nothing attached. It decodes nothing."""
    is_whole = int.from_bytes(content[4:8], "little") + 8 == len(content) <= MOST_BYTES
    try:
        with Image.open(BytesIO(content), formats=["WEBP"]) as image:
            is_bare = not {"exif", "xmp", "icc_profile"} & image.info.keys() and not getattr(
                image, "is_animated", False
            )
            return is_whole and is_bare and image.width * image.height <= MOST_PIXELS
    except OSError, Image.DecompressionBombError:
        return False


def too_large() -> str:
    return _("That picture is too large: the limit is {size} MB.", size=MOST_BYTES // 2**20)
