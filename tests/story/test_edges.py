"""Taps that come late or twice, and play that must still export."""

import pytest

from campaigns import edits, journal
from campaigns.models import JournalPage
from rules.refusal import Refusal
from sheets.models import Prompt
from sheets.vaesen.models import Roll
from story import clues, preparing, running
from story.links import Linker
from story.vaesen import ending
from tests.helpers import Visitor, fresh, text
from tests.sheets.vaesen.steps import roll
from tests.story.test_secrets import exported
from transfer import consistency, delivery, export


@pytest.mark.parametrize("kind", ["page", "clue"])
def test_a_scene_that_is_no_longer_a_place_is_no_longer_the_scene(gm, mill, kind):
    preparing.file_under(gm, mill.loft.pk, mill.mystery.pk, kind)
    assert "Pick a place" in text(Visitor(gm).open("screen"))
    assert exported(gm).rows


def test_a_place_without_a_mystery_takes_a_clue(gm, mill):
    edits.remove(gm, JournalPage, mill.mystery.pk)
    again = delivery.import_campaign(gm.user, exported(gm))
    loft = JournalPage.objects.get(campaign=again.campaign, name="The loft")
    assert preparing.add_page(again, loft.pk, "clue", "Boot").mystery_id is None


def test_one_ending_gives_its_xp_once(gm, signe):
    sent = {"seen": fresh(gm.campaign).revision, f"{signe.pk}-xp": 3}
    for _tab in range(2):
        Visitor(gm).post("vaesen:end-mystery", **sent)
    assert fresh(signe).xp == 3


def test_an_answer_that_comes_while_the_gm_confirms_is_not_lost(gm, player, signe):
    ending.ask(gm)
    seen = fresh(gm.campaign).revision
    ending.answer(player, Prompt.objects.get(removed=False).pk, [0, 1])
    with pytest.raises(Refusal, match="Signe answered"):
        ending.end(gm, {signe.pk: 0}, seen=seen)


def test_a_button_that_was_drawn_as_free_spends_no_success(gm, player, signe, mill):
    rolled = roll(player, signe, "investigation", 2)
    page = Visitor(gm).open("log")
    for clue in ("Ledger", "Flour"):
        Visitor(gm).press(page, clue)
    assert (fresh(rolled).spent, fresh(rolled).closed) == (0, False)


def test_a_roll_earns_no_clue_in_the_next_mystery(gm, player, signe, mill):
    rolled = roll(player, signe, "investigation", 1)
    ending.end(gm, {})
    running.start(gm, preparing.add_mystery(gm, "Next").pk, lambda change: None)
    with pytest.raises(Refusal, match="no longer on offer"):
        clues.give_for_roll(gm, Roll, rolled.pk, clues.NewClue("Fresh", ""))


def test_a_file_keeps_to_the_limit_on_pages(gm, mill, monkeypatch):
    monkeypatch.setattr(consistency, "MOST_PAGES", 1)
    with pytest.raises(Refusal, match="more journal pages"):
        exported(gm)


def test_a_name_that_is_used_again_links_to_its_new_owner(gm):
    old = journal.add_page(gm, "Inn")
    notes = journal.add_page(gm, "Notes", "[[Inn]]")
    edits.edit(gm, JournalPage, old.pk, "name", "Ruin")
    edits.edit(gm, JournalPage, notes.pk, "text", "")
    new = journal.add_page(gm, "Inn")
    edits.edit(gm, JournalPage, notes.pk, "text", "[[Inn]]")
    assert Linker(gm).on_page(notes.pk, "[[Inn]]")["inn"].pk == new.pk


def test_a_packs_links_go_to_its_own_people(gm, mill):
    delivery.import_into(gm, [exported(gm, export.OneMystery(mill.mystery.pk))])
    lofts = JournalPage.objects.filter(name="The loft").order_by("pk")
    old, new = (Linker(gm).find(loft.pk, "The miller").pk for loft in lofts)
    assert old == mill.miller.pk != new
