"""What the server does with text that saves itself, and with a form that was left open."""

from datetime import timedelta

import pytest
from django.db.models import F
from selectolax.lexbor import LexborHTMLParser

from campaigns import edits
from campaigns.edits import version
from campaigns.models import Diff, Entry, Role
from sheets.vaesen.models import Sheet
from tests.factories import seat
from tests.helpers import Visitor, fresh, last_entry


def save(visitor, sheet, text, number, draft="one"):
    return visitor.edit(sheet, "notes", text, seen=version(""), draft=draft, number=number).status_code


def test_a_draft_carries_on_from_its_own_save_whose_reply_was_lost(player, signe):
    visitor = Visitor(player)
    assert [save(visitor, signe, "The", 1), save(visitor, signe, "The bell", 5)] == [200, 200]
    assert fresh(signe).notes == "The bell"


def test_a_save_that_arrives_late_does_not_overwrite_a_newer_one(player, signe):
    visitor = Visitor(player)
    assert [save(visitor, signe, "The bell", 5), save(visitor, signe, "The", 1)] == [200, 409]
    assert fresh(signe).notes == "The bell"


def test_another_device_or_writer_in_between_is_still_a_conflict(gm, player, signe):
    visitor = Visitor(player)
    save(visitor, signe, "The", 1)
    assert save(visitor, signe, "From my laptop", 2, draft="two") == 409
    Visitor(gm).edit(signe, "notes", "The GM’s")
    assert save(visitor, signe, "The bell", 2) == 409


def test_a_burst_of_typing_is_stored_once_and_reaches_other_pages(gm, player, signe):
    start, watching = "A long page. " * 2000, Visitor(gm, f"sheet:{signe.pk}")
    edits.edit(gm, Sheet, signe.pk, "notes", start)
    for words in ("Th", "Teh bel", "The bel", "The bell"):
        edits.edit(player, Sheet, signe.pk, "notes", start + words)
        assert words in watching.poll().text
    assert Entry.objects.count() == 2
    assert (Diff.objects.last().before, Diff.objects.last().after) == (start, start + "The bell")
    Visitor(player).post("undo", last_entry().pk)
    assert fresh(signe).notes == start


def test_typing_after_a_long_pause_is_a_new_entry(player, signe):
    edits.edit(player, Sheet, signe.pk, "notes", "Monday")
    Entry.objects.update(at=F("at") - timedelta(minutes=6))
    edits.edit(player, Sheet, signe.pk, "notes", "Monday, Tuesday")
    assert Entry.objects.count() == 2


def test_editing_a_name_leaves_what_they_are_called(player, signe):
    edits.edit(player, Sheet, signe.pk, "called", "Doc")
    assert edits.edit(player, Sheet, signe.pk, "name", "Signe Dahl-Ek").short_name == "Doc"


def settings_form(visitor):
    form = LexborHTMLParser(visitor.open("settings").text).css_first("main form")
    inputs = [each.attributes for each in form.css("input")]
    sent = [each for each in inputs if each["type"] != "checkbox" or "checked" in each]
    texts = {each.attributes["name"]: each.text() for each in form.css("textarea")}
    return texts | {each["name"]: each.get("value", "on") or "" for each in sent}


@pytest.mark.parametrize("game", ["vaesen", "knack"])
def test_a_settings_form_left_open_changes_only_what_was_changed_in_it(gm, game):
    first, second = Visitor(gm), Visitor(seat(gm.campaign, role=Role.GM))
    stale = settings_form(first)
    rule = {"free_conditions": "on"} if game == "vaesen" else {"assistant_table": "2, 1"}
    second.post("configure", **settings_form(second) | rule | {"hide_chances": "on"})
    options = fresh(gm.campaign).options
    first.post("configure", **stale | {"name": "The Weir"})
    campaign = fresh(gm.campaign)
    assert (campaign.name, campaign.hide_chances, campaign.options) == ("The Weir", True, options)
    assert options.keys() == rule.keys()
    assert "Someone else" in second.post("configure", **stale | {"name": "The Race", "key": ""}).text
