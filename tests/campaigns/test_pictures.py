"""Pictures arrive as they were, whatever made them."""

from io import BytesIO
from pathlib import Path

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from PIL import Image, ImageCms, ImageDraw

from campaigns import journal, pictures
from campaigns.models import Thumbnail
from rules.refusal import Refusal
from tests.factories import CampaignFactory, seat
from tests.helpers import Visitor, fresh
from tests.table.test_editing import picture

SAMPLES = Path(__file__).parent / "samples"


def saved(image, kind, **options):
    image.save(file := BytesIO(), kind, **options)
    return file.getvalue()


def redrawn(content, size="illustration"):
    return Image.open(BytesIO(pictures.redraw(SimpleUploadedFile("a", content), [size])[size])).convert("RGB")


def is_near(colour, wanted):
    return all(abs(one - other) <= 6 for one, other in zip(colour, wanted, strict=True))


def test_a_portrait_is_redrawn_upright_without_metadata_and_for_members_only(player, friend, signe):
    exif = Image.Exif()
    exif[0x0112], exif[0x010F] = 6, "Secret camera"
    Visitor(player).post("portrait", signe.pk, picture=picture(exif=exif))
    token = fresh(signe).portrait_id
    served = Visitor(friend).open("picture", token).content
    assert Image.open(BytesIO(served)).size == (600, 1200)
    assert b"Secret" not in served
    assert Image.open(BytesIO(Visitor(friend).open("thumbnail", token, "card").content)).width <= 640
    stranger = Visitor(seat(CampaignFactory()))
    assert stranger.open("picture", token).status_code == 404
    assert stranger.open("thumbnail", token, "card").status_code == 404


def test_a_long_letter_keeps_its_width_and_pages_get_a_smaller_one(gm):
    page = journal.add_page(gm, "Letter")
    Visitor(gm).post("illustrate", page.pk, picture=picture((1240, 7000)))
    token = page.illustrations.get().picture_id
    assert Image.open(BytesIO(Visitor(gm).open("picture", token).content)).size == (1240, 7000)
    assert gm.url("thumbnail", token, "page") in Visitor(gm).open("journal-page", page.pk).text
    Thumbnail.objects.all().delete()  # As for a picture that was imported.
    assert Image.open(BytesIO(Visitor(gm).open("thumbnail", token, "page").content)).width in range(700, 760)
    assert Thumbnail.objects.count() == 1


def test_a_64_megapixel_phone_photo_is_kept_at_16():
    assert redrawn(saved(Image.new("L", (9248, 6936)), "JPEG")).size == (4618, 3464)


def test_thin_lines_in_a_palette_png_survive_shrinking():
    plan = Image.new("L", (1920, 200), 255)
    for x in range(3, 1920, 40):
        ImageDraw.Draw(plan).line([(x, 0), (x, 200)], fill=0)
    small = redrawn(saved(plan.convert("P"), "PNG"), "card").convert("L")
    assert all(small.crop((x // 3 - 1, 20, x // 3 + 2, 21)).getextrema()[0] < 230 for x in range(3, 1920, 40))


def test_sixteen_bit_grey_stays_grey():
    assert is_near(redrawn(saved(Image.new("I;16", (40, 40), 32768), "PNG")).getpixel((9, 9)), (128, 128, 128))


def test_a_colour_profile_is_converted_and_not_just_dropped():
    srgb = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()
    swapped = srgb.replace(b"rXYZ", b"_XYZ").replace(b"gXYZ", b"rXYZ").replace(b"_XYZ", b"gXYZ")
    content = saved(Image.new("RGB", (40, 40), (200, 0, 0)), "PNG", icc_profile=swapped)
    assert is_near(redrawn(content).getpixel((9, 9)), (0, 200, 0))


def test_an_iphones_heic_is_taken_upright():
    upright = redrawn((SAMPLES / "red-over-blue.heic").read_bytes())
    assert upright.size == (66, 90)
    assert is_near(upright.getpixel((30, 10)), (200, 0, 0))


@pytest.mark.parametrize(("kind", "mode"), [("JPEG", "CMYK"), ("GIF", "P"), ("WEBP", "RGBA"), ("AVIF", "RGB")])
def test_pictures_as_people_save_them_are_taken(kind, mode):
    content = saved(Image.new("RGB", (60, 40), "white").convert(mode), kind)
    assert min(redrawn(content).getpixel((9, 9))) > 245


def test_a_mistyped_exif_tag_is_passed_over():
    exif = Image.Exif()
    exif[0x0112], exif[0x010F] = 6, "Camera"
    # The maker's name, under the tag of a number.
    content = saved(Image.new("RGB", (60, 40)), "JPEG", exif=exif).replace(b"\x01\x0f\x00\x02", b"\x01\x1a\x00\x02")
    assert redrawn(content).size == (40, 60)


def damaged_avif():
    content = saved(Image.effect_noise((200, 200), 60), "AVIF")
    start = content.index(b"mdat") + 4
    return content[:start] + bytes(len(content) - start)


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (lambda: b"<svg xmlns='http://www.w3.org/2000/svg' width='9' height='9'/>", "not a picture"),
        (lambda: saved(Image.effect_noise((400, 400), 60), "JPEG")[:9000], "not a picture"),
        (damaged_avif, "not a picture"),
        (lambda: b"", "not a picture"),
        (lambda: bytes(21 * 2**20), "20 MB"),
        (lambda: saved(Image.new("1", (10_001, 10_000)), "PNG"), "100 megapixels"),
        (lambda: saved(Image.new("L", (6001, 6000)), "JPEG", progressive=True), "36 megapixels"),
    ],
    ids=["svg", "cut off", "damaged", "empty", "heavy", "huge", "progressive"],
)
def test_a_bad_picture_is_refused_with_its_cause(content, message):
    with pytest.raises(Refusal, match=message):
        redrawn(content())


def test_a_campaigns_pictures_have_a_limit(player, signe, monkeypatch):
    monkeypatch.setattr(pictures, "MOST_STORED", 10)
    assert "GB of pictures" in Visitor(player).post("portrait", signe.pk, picture=picture()).text
    assert fresh(signe).portrait_id is None
