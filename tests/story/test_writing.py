"""Links, secret blocks, checklists and pictures in a page's text."""

from io import BytesIO

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from PIL import Image
from selectolax.lexbor import LexborHTMLParser

from campaigns import edits, journal
from campaigns.models import Illustration, JournalPage
from campaigns.undo import undo
from rules import markup
from sheets import cast
from sheets.vaesen.models import Sheet
from tests.helpers import Visitor, fresh, last_entry, text
from tests.table.test_editing import picture
from tests.table.test_library import shelve


def body(viewer, page):
    return LexborHTMLParser(Visitor(viewer).open("journal-page", page.pk).text).css_first("#page-body")


def links(viewer, page):
    return {link.text(): link.attributes["href"] for link in body(viewer, page).css("a")}


def shared(gm, name, words):
    page = journal.add_page(gm, name, words)
    journal.share(gm, page.pk, True)
    return page


@pytest.mark.parametrize(
    ("typed", "left"),
    [
        ("a\n::: secret\nx\n:::\nb", "a\n\nb"),
        ("a\n:::Secret\nx", "a"),
        ("a\n> :::: SECRETS\n> x\n> ::::", "a"),
        ("a ::: secret x :::\nb", "a\n\nb"),
        ("::: secret\nx\n::: note\nx\n:::\nx\n:::\nb", "b"),
        ("a\n:::\nb", "a\n:::\nb"),
    ],
)
def test_a_secret_block_is_known_however_it_is_typed_and_the_database_agrees(gm, player, typed, left):
    page = shared(gm, "Notes", typed)
    assert markup.without_secrets(typed) == left
    assert (
        JournalPage.objects.controlled_by(player).exists()
        == page.__class__.objects.get().players_write
        == (typed == left)
    )


def test_only_the_gm_writes_a_page_with_a_secret_and_players_are_not_told_why(gm, player):
    secret, locked = shared(gm, "One", "Open\n::: secret\nShut\n:::"), shared(gm, "Two", "Open")
    journal.lock(gm, locked.pk, True)
    visitor = Visitor(player)
    said = [text(visitor.open("journal-page", page.pk)).partition(f"Print {page.name}")[2] for page in (secret, locked)]
    assert said[0] == said[1] != ""
    assert [visitor.edit(page, "text", "Mine", seen="old").status_code for page in (secret, locked)] == [404, 404]
    assert body(gm, secret).css_first(".gm-only p").text() == "Shut"


def test_a_player_cannot_hide_part_of_a_shared_page(player):
    page = journal.add_page(player, "Ours", "Open")
    assert Visitor(player).edit(page, "text", "::: secret\nOpen").status_code == 422


def test_history_keeps_a_secret_that_has_been_taken_out(gm, player):
    page = shared(gm, "Notes", "Open")
    for words in ("Open too", "Open\n::: secret\nShut\n:::", "Open again"):
        Visitor(gm).edit(page, "text", words)
    assert ["Shut" in Visitor(each).ask("page-history", page.pk).text for each in (gm, player)] == [True, False]


def test_a_link_finds_pages_people_and_things_and_survives_a_rename_and_a_namesake(gm):
    lind, rope, church = cast.create_npc(gm, Sheet, "Lind"), shelve(gm, "gear", "Rope"), journal.add_page(gm, "Church")
    page = journal.add_page(gm, "Notes", "[[lind]], [[Rope|a rope]], [[Church]], [[Nobody]]")
    before = links(gm, page)
    assert list(before) == ["lind", "a rope", "Church"]
    for row in (lind, rope, church):
        edits.edit(gm, type(row), row.pk, "name", f"Old {row.name}")
    journal.add_page(gm, "Church")
    assert links(gm, page) == dict(zip(["Old Lind", "a rope", "Old Church"], before.values(), strict=True))
    for reply in (Visitor(gm).open("person", lind.pk), Visitor(gm).ask("thing", *rope.address)):
        assert "Mentioned in Notes" in text(reply)


def test_a_link_to_something_hidden_reads_as_one_to_nothing(gm, player):
    lurker = cast.create_npc(gm, Sheet, "Lurker")
    page = shared(gm, "Notes", "[[Lurker]] [[Larker]]")
    edits.edit(gm, Sheet, lurker.pk, "name", "The drowned one")
    assert body(player, page).css_first("p").html == "<p>Lurker Larker</p>"
    cast.reveal(gm, Sheet, lurker.pk, True)
    assert list(links(player, page)) == ["The drowned one"]


def test_a_name_stays_text_in_a_link(gm):
    other = journal.add_page(gm, "Plain")
    page = journal.add_page(gm, "Notes", '[[Plain]] [x](/ "[[Plain]]") [☐](#box-5) [y](#picture-9)')
    edits.edit(gm, JournalPage, other.pk, "name", '](javascript:x) <u id=x> *"')
    assert (body(gm, page).css("u, em, button, img"), next(iter(links(gm, page)))) == ([], fresh(other).name)


def test_a_box_ticks_once_and_not_after_its_line_has_moved(player):
    page = journal.add_page(player, "To do", "- [ ] Rope\n- [ ] Salt")
    address = body(player, page).css("[role=switch]")[1].attributes["hx-post"]
    visitor = Visitor(player)
    for _tap in range(2):
        visitor.client.post(address, {"on": "true"})
    assert fresh(page).text == "- [ ] Rope\n- [x] Salt"
    undo(player, last_entry().pk)
    visitor.edit(page, "text", "- [ ] Oil\n- [ ] Rope\n- [ ] Salt")
    assert visitor.client.post(address, {"on": "true"}).status_code == 422


def test_a_picture_keeps_its_place_and_one_in_a_secret_block_is_secret(gm, player):
    page = shared(gm, "Maps", "![](2) then\n::: secret\n![](3)\n:::")
    for _picture in range(4):
        Visitor(gm).post("illustrate", page.pk, picture=picture())
    first, placed, secret, loose = Illustration.objects.order_by("pk")
    edits.remove(gm, Illustration, first.pk)

    def seen(viewer):
        return [image.attributes["src"].split("/")[-2] for image in body(viewer, page).css("img")]

    assert seen(gm) == [each.picture_id for each in (placed, secret, loose)]
    assert seen(player) == [placed.picture_id, loose.picture_id]


def pdf(pages):
    sheets = [Image.new("RGB", (60, 80), (0, 10 * page, 0)) for page in range(pages)]
    sheets[0].save(file := BytesIO(), "PDF", save_all=True, append_images=sheets[1:])
    return SimpleUploadedFile("letter.pdf", file.getvalue())


def test_a_pdf_becomes_a_picture_for_each_page(gm):
    page, visitor = journal.add_page(gm, "Letter"), Visitor(gm)
    assert "up to 20 pages" in visitor.post("illustrate", page.pk, picture=pdf(21)).text
    assert "damaged" in visitor.post("illustrate", page.pk, picture=SimpleUploadedFile("a.pdf", b"%PDF-1.7 no")).text
    visitor.post("illustrate", page.pk, picture=pdf(2))
    assert [Image.open(BytesIO(each.picture.content)).size for each in Illustration.objects.all()] == [(1500, 2000)] * 2
