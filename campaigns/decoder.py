"""Decodes a picture or a PDF, and writes it afresh at several sizes. `pictures.py` runs it as a process of its own.

So a file that crashes a decoder cannot take the server down, and the memory for a large one is given back at once.
"""

import json
import math
import sys
from collections.abc import Iterator
from pathlib import Path

import pi_heif
import pyvips

LONGEST_SIDE = 16_383  # That WebP can hold.
# By how much memory each decoder needs for a pixel. None then takes over 400 MB.
MOST_MEGAPIXELS = {"jpeg": 200, "png": 100, "webp": 64, "gif": 64, "heic": 65, "heif": 24, "interlaced": 36}


PDF_SIDE = 2000  # Pixels along a page's longer side: about 170 to the inch on A4.


class Refused(Exception):
    """Its cause is the limit in megapixels that the picture is past, "pages" or "pdf"."""


def check_pixels(kind: str, width: int, height: int) -> None:
    if width * height > MOST_MEGAPIXELS[kind] * 10**6:
        raise Refused(MOST_MEGAPIXELS[kind])


def fitted_side(width: int, height: int, most_pixels: int) -> int:
    """The longer side of a picture that has been shrunk to this area."""
    scale = min(1, math.sqrt(most_pixels / (width * height)))
    return max(1, min(int(max(width, height) * scale), LONGEST_SIDE))


def open_heic(content: bytes, most_pixels: int) -> pyvips.Image:
    """libvips is built without this codec."""
    heic = pi_heif.open_heif(content)
    check_pixels("heic", *heic.size)
    width, height = heic.size
    bands = len(heic.mode)
    padded = pyvips.Image.new_from_memory(heic.data, heic.stride // bands, height, bands, "uchar")
    image = padded.crop(0, 0, width, height).copy(interpretation="srgb" if bands > 2 else "b-w")
    if profile := heic.info.get("icc_profile"):
        image.set_type(pyvips.GValue.blob_type, "icc-profile-data", profile)
    # libvips reads lazily, and these pixels are freed with `heic`. So they are copied now.
    return image.thumbnail_image(fitted_side(width, height, most_pixels), size="down").copy_memory()


def open_picture(content: bytes, most_pixels: int) -> pyvips.Image:
    """Upright, and no larger than this area."""
    if pi_heif.get_file_mimetype(content).startswith("image/hei"):
        return open_heic(content, most_pixels)
    header = pyvips.Image.new_from_buffer(content, "")
    kind = header.get("vips-loader").removesuffix("load_buffer")
    is_interlaced = kind in ("jpeg", "png") and "interlaced" in header.get_fields()
    check_pixels("interlaced" if is_interlaced else kind, header.width, header.height)
    side = fitted_side(header.width, header.height, most_pixels)
    return pyvips.Image.thumbnail_buffer(content, side, size="down", option_string="fail_on=truncated")


def in_srgb(image: pyvips.Image) -> pyvips.Image:
    if "icc-profile-data" in image.get_fields():
        return image.icc_transform("srgb", embedded=True, depth=8)
    return image.colourspace("srgb")


def open_pdf(content: bytes, most_pages: int) -> Iterator[pyvips.Image]:
    import pypdfium2  # Only a PDF waits for it to load.

    try:
        document = pypdfium2.PdfDocument(content)
    except pypdfium2.PdfiumError as error:
        raise Refused("pdf") from error
    if len(document) > most_pages:
        raise Refused("pages")
    for page in document:
        drawn = page.render(scale=PDF_SIDE / max(page.get_size())).to_pil().convert("RGB")
        yield pyvips.Image.new_from_memory(drawn.tobytes(), *drawn.size, 3, "uchar").copy(interpretation="srgb")


def write_sizes(image: pyvips.Image, folder: Path, sizes: dict[str, tuple[int, int]]) -> None:
    """Each size is a width and an area, and its file has its name."""
    folder.mkdir()
    for name, (most_width, most_pixels) in sizes.items():
        side = fitted_side(image.width, image.height, most_pixels)
        fits = image.width <= most_width and side == max(image.width, image.height)
        fitted = image if fits else image.thumbnail_image(min(side, most_width), height=side, size="down")
        (folder / name).write_bytes(fitted.webpsave_buffer(Q=82, effort=2, keep="none"))


def decode(source: Path, sizes: dict[str, tuple[int, int]], most_pages: int) -> None:
    """Each page gets a folder beside the source. A picture is one page."""
    content = source.read_bytes()
    largest = max(most_pixels for _width, most_pixels in sizes.values())
    is_pdf = most_pages and content.startswith(b"%PDF-")
    pages = open_pdf(content, most_pages) if is_pdf else [in_srgb(open_picture(content, largest))]
    for number, image in enumerate(pages):
        write_sizes(image.copy_memory(), source.with_name(f"{number:04}"), sizes)


def main() -> None:
    pyvips.cache_set_max(0)
    pyvips.concurrency_set(1)  # The tables keep the other cores.
    pyvips.block_untrusted_set(True)
    try:
        decode(Path(sys.argv[1]), json.loads(sys.argv[2]), int(sys.argv[3]))
    except Refused as error:
        print(error)
        sys.exit(1)


if __name__ == "__main__":
    main()
