from io import BytesIO

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from PIL import Image

from campaigns.edits import version
from campaigns.models import Entry
from sheets.vaesen import items
from tests.helpers import Visitor, fresh, last_entry, text


def test_edits_to_different_fields_are_both_kept(gm, player, signe):
    Visitor(gm).edit(signe, "xp", 4)
    Visitor(player).edit(signe, "notes", "The bell", seen=version(""))
    assert (fresh(signe).xp, fresh(signe).notes) == (4, "The bell")


def test_the_second_writer_of_one_text_is_shown_both_versions(gm, player, signe):
    Visitor(gm).edit(signe, "notes", "From the GM", seen=version(""))
    reply = Visitor(player).edit(signe, "notes", "From Petra", seen=version(""))
    assert (reply.status_code, fresh(signe).notes) == (409, "From the GM")
    assert "From the GM" in reply.text


@pytest.mark.parametrize(
    ("field", "value", "message"),
    [
        ("agility", 10_000, "Agility can be 20 at most."),
        ("agility", "two", "whole number"),
        ("name", " ", "Name cannot be left empty."),
        ("notes", "x" * 50_001, "Notes can hold 50,000 characters, and that is 50,001."),
        ("notes", "a\0b", "Null"),
    ],
    ids=["large", "words", "blank", "long", "null"],
)
def test_a_bad_value_is_refused_with_its_reason(player, signe, field, value, message):
    reply = Visitor(player).edit(signe, field, value)
    assert (reply.status_code, message in reply.text, Entry.objects.count()) == (422, True, 0)


@pytest.mark.parametrize("field", ["player", "player_id", "campaign", "removed", "npc", "angry", ""])
def test_only_declared_fields_can_be_edited(gm, signe, field):
    assert Visitor(gm).edit(signe, field, "1").status_code == 404


def test_several_skills_can_be_picked_for_an_item(player, signe):
    lamp = items.add_item(player, signe.pk, "gear", "Lamp")
    Visitor(player).edit(lamp, "skills", ["investigation", "vigilance"])
    assert fresh(lamp).skills == ["investigation", "vigilance"]


def test_history_says_who_and_from_what(gm, player, signe):
    Visitor(gm).edit(signe, "agility", 3)
    assert "Agility for Signe Dahl from 2 to 3 Gunnel" in text(Visitor(player).ask("history", signe.pk))


def test_one_sitting_of_typing_is_one_line_and_one_undo(player, signe):
    visitor = Visitor(player)
    for draft in ("The", "The bell", "The bell rang"):
        visitor.edit(signe, "notes", draft)
    assert text(visitor.ask("history", signe.pk)).count("edited") == 1
    visitor.post("undo", Entry.objects.earliest("pk").pk)
    assert fresh(signe).notes == ""


def test_wiping_a_text_can_be_undone_on_its_own(player, signe):
    visitor = Visitor(player)
    visitor.edit(signe, "notes", "A long evening’s notes")
    visitor.edit(signe, "notes", "x")
    visitor.post("undo", last_entry().pk)
    assert fresh(signe).notes == "A long evening’s notes"


def test_history_pages_back_without_gaps(player, signe):
    visitor = Visitor(player)
    for xp in range(1, 46):
        visitor.edit(signe, "xp", xp)
    first = visitor.ask("history", signe.pk)
    second = visitor.ask("history", signe.pk, before=first.text.split("?before=")[1].split('"')[0])
    assert (text(first) + text(second)).count("changed XP") == 45


def picture(size=(1200, 600), kind="JPEG", mode="RGB", **options):
    content = BytesIO()
    Image.new(mode, size).save(content, kind, **options)
    return SimpleUploadedFile("me.jpg", content.getvalue())
