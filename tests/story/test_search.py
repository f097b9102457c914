"""The one search, and the log's filters."""

import re

import pytest
from hypothesis import given
from hypothesis import strategies as st
from selectolax.lexbor import LexborHTMLParser

from campaigns import edits, journal, lifecycle
from campaigns.models import JournalPage
from campaigns.undo import undo
from rules import searching
from sheets import cast, speaking
from sheets.vaesen import calendar, conditions
from sheets.vaesen.models import Sheet
from story import clues, nights
from story.models import IndexedText, Night
from table.search import index
from tests.helpers import Visitor
from tests.sheets.vaesen.steps import roll
from tests.table.test_library import shelve


def found(viewer, words):
    page = LexborHTMLParser(Visitor(viewer).open("search", q=words).text)
    return [hit.text() for hit in page.css("main .hit b")]


@pytest.mark.parametrize("words", ["ohlen", "SOREN öhl", "öhlén, søren!", "Ohlen Sor"])
def test_case_accents_and_order_do_not_count(gm, words):
    cast.create_npc(gm, Sheet, "Søren Öhlén")
    cast.create_npc(gm, Sheet, "Søren Lind")
    assert found(gm, words) == ["Søren Öhlén"]


@pytest.mark.parametrize("words", ['"', "*", "a AND", "NEAR(", "' | !", "\x00x", "c1tall", "中"])
def test_what_is_typed_is_never_a_query(gm, words):
    journal.add_page(gm, "Bell")
    assert found(gm, words) == []


@given(st.text("aesæßøöéłşжщ-.(", min_size=1, max_size=8))
def test_a_pattern_finds_its_word_with_and_without_accents(word):
    plain = searching.searchable(word)
    assert all(
        re.fullmatch(searching.pattern(plain), each, re.IGNORECASE) for each in (plain, word.replace("щ", "shch"))
    )


def test_one_search_finds_pages_clues_people_things_and_what_was_said(gm, player, signe, mill):
    edits.edit(gm, JournalPage, mill.flour.pk, "text", "A bell, white with it.")
    clues.give(gm, mill.flour.pk, signe.pk)
    journal.add_page(player, "Bells")
    edits.edit(gm, Sheet, mill.miller.pk, "description", "Deaf from the bell.")
    cast.reveal(gm, Sheet, mill.miller.pk, True)
    shelve(gm, "gear", "Cowbell", note="A bell.")
    speaking.say(gm, "Nobody rings that bell.", mill.miller.pk)
    log = ["The miller said something", "Signe found a clue: Flour"]
    assert found(player, "bell") == ["Flour", "Bells", "The miller", "Cowbell", *log]


def test_the_index_follows_edits_removals_and_undo_and_stays_in_its_campaign(gm):
    other = lifecycle.start(type(gm.user).objects.create(username="Other", may_start_campaigns=True), "Other", "vaesen")
    journal.add_page(other, "Crow")
    page, said = journal.add_page(gm, "Crow"), speaking.say(gm, "A crow")
    assert (len(found(gm, "crow")), len(found(other, "crow"))) == (2, 1)
    edits.edit(gm, JournalPage, page.pk, "name", "Rook")
    undo(gm, said.pk)
    assert (found(gm, "crow"), found(gm, "rook")) == ([], ["Rook"])
    removal = edits.remove(gm, JournalPage, page.pk)
    assert found(gm, "rook") == ["Gunnel removed Rook"]
    undo(gm, removal.pk)
    assert "Rook" in found(gm, "rook")
    lifecycle.erase(gm.campaign)
    assert {each.campaign for each in IndexedText.objects.all()} == {other.campaign}


def test_a_long_log_is_read_in_bounded_steps_and_says_so(gm, monkeypatch):
    for n in range(5):
        speaking.say(gm, f"Crow {n}")
    monkeypatch.setattr(index, "ENTRY_BATCH", 1)
    clock = iter(range(1000))
    monkeypatch.setattr(index, "monotonic", lambda: next(clock) * 0.3)
    replies = [Visitor(gm).ask("search", q="crow").text for _request in range(4)]
    assert [("Still reading" in each, each.count("<mark>")) for each in replies[::3]] == [(True, 2), (False, 5)]


def read_back(viewer, **filters):
    page = LexborHTMLParser(Visitor(viewer).open("chapters", **filters).text)
    return [
        " ".join(each.text().split())[:12]
        for each in page.css("main .chapter, main .entry :is(h3, .line > p, .said p)")
    ]


def test_the_log_is_read_by_night_character_kind_and_pin(gm, player, friend, signe, nils):
    speaking.say(player, "Before it all")
    nights.begin(gm, calendar.refresh)
    roll(player, signe, "agility", 1)
    conditions.set_condition(friend, nils.pk, "angry", True)
    nights.begin(gm, calendar.refresh)
    nights.pin(friend, speaking.say(player, "Hello again").pk, True)
    first = Night.objects.get(number=1).pk
    assert read_back(player, night=first) == ["Night 1", "Nils is Angr", "Signe · Agil", "Night 1. Adv"]
    assert read_back(player, who=nils.pk) == ["Night 1", "Nils is Angr"]
    assert read_back(player, who=signe.pk, kind="roll") == ["Night 1", "Signe · Agil"]
    assert read_back(player, kind="talk") == ["Night 2", "Hello again", "Before the f", "Before it al"]
    assert read_back(player, kind="pinned") == ["Night 2", "Hello again"]


def test_the_admin_searches_in_the_same_way(gm, client):
    cast.create_npc(gm, Sheet, "Søren Öhlén")
    client.force_login(type(gm.user).objects.create_superuser("Owner"))
    replies = [client.get("/admin/vaesen/sheet/", {"q": words}).text for words in ("ohlen soren", "ohlen (")]
    assert ["Søren Öhlén" in each for each in replies] == [True, False]
