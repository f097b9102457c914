"""Uploads are drawn again from their pixels, so no metadata or foreign content is ever served."""

from io import BytesIO

from django.core.files.base import File
from PIL import Image, ImageOps

from rules.refusal import Refusal
from rules.words import _

MOST_BYTES = 20 * 2**20
MOST_PIXELS = 64_000_000
TOO_LARGE = _("That picture is too large: the limit is {size} MB.", size=MOST_BYTES // 2**20)
TOO_MANY_PIXELS = _("That picture is too large: the limit is {size} megapixels.", size=MOST_PIXELS // 10**6)


def redraw(upload: File, side: int) -> bytes:
    if upload.size > MOST_BYTES:
        raise Refusal(TOO_LARGE)
    output = BytesIO()
    try:
        with Image.open(upload, formats=["JPEG", "PNG", "WEBP", "GIF", "AVIF", "BMP"]) as image:
            if image.width * image.height > MOST_PIXELS:
                raise Refusal(TOO_MANY_PIXELS)
            image.thumbnail((side, side))
            ImageOps.exif_transpose(image).convert("RGBA").save(output, "WEBP", quality=82)
    except Image.DecompressionBombError as error:
        raise Refusal(TOO_MANY_PIXELS) from error
    except (OSError, SyntaxError, ValueError) as error:
        raise Refusal(_("That file is not a picture that can be read. Use JPEG, PNG, WebP, GIF or AVIF.")) from error
    return output.getvalue()


def is_ours(content: bytes, side: int) -> bool:
    """Whether a readable picture is just what `redraw` makes: a still WebP within `side`, with nothing attached."""
    with Image.open(BytesIO(content)) as image:
        whole = int.from_bytes(content[4:8], "little") + 8 == len(content)
        bare = not {"exif", "xmp", "icc_profile"} & image.info.keys() and not getattr(image, "is_animated", False)
        return image.format == "WEBP" and max(image.size) <= side and whole and bare
