"""Nothing that is hidden reaches a player, by any page, tray, update, search or file."""

import io

import pytest

from campaigns import edits, journal, tables
from campaigns.models import JournalPage
from campaigns.undo import undo
from rules import markup, searching
from rules.refusal import Refusal
from sheets import cast, speaking
from sheets.vaesen import calendar, headquarters
from sheets.vaesen.models import Sheet
from story import clues, nights, notes, preparing, reading, running
from story.models import Finding, Night, Note
from tests.access.policy import MEMBER, PLAYER, POLICY, routes
from tests.factories import seat
from tests.helpers import Visitor, log_of, text
from tests.sheets.vaesen.steps import roll
from tests.table.test_library import shelve
from transfer import delivery, export, limits, native

MARK = "Zyxwv"


def hide_things(gm, friend, nils, mill):
    """Every way that there is to keep something from a player, each marked."""
    secret = f"\n[[{MARK} person|Somebody]]\n::: secret\n{MARK} [[The miller]] [[Flour]] [[{MARK} person]]\n:::\n"
    hidden = [
        preparing.add_page(gm, mill.mystery.pk, kind, f"{MARK} {kind}", f"{MARK} [[The miller]] [[Flour]]")
        for kind in ("place", "clue", "page")
    ]
    lurker = cast.create_npc(gm, Sheet, f"{MARK} person", description=MARK)
    shelve(gm, "gear", f"{MARK} thing", hidden="yes", availability="1")
    tables.add_result(gm, shelve(gm, "table", f"{MARK} table", hidden="yes").pk, MARK)
    preparing.add_part(gm, mill.loft.pk, lurker)
    running.tick(gm, preparing.add_step(gm, mill.mystery.pk, "countdown", MARK).pk, True)
    running.set_scene(gm, hidden[0].pk)
    headquarters.plan(gm, f"{MARK} upgrade", "facility", 0, hidden=True)
    headquarters.add_threat(gm, f"{MARK} threat")
    edits.edit(gm, Sheet, mill.miller.pk, "notes", MARK)
    edits.edit(gm, Sheet, nils.pk, "dark_secret", MARK)
    for page in JournalPage.objects.exclude(pk__in=[each.pk for each in hidden]):
        edits.edit(gm, JournalPage, page.pk, "text", page.text + secret)
    edits.edit(gm, Night, Night.objects.get().pk, "recap", f"We met.{secret}")
    nights.pin(gm, clues.give(gm, hidden[1].pk, nils.pk).card_id, True)
    edits.edit(friend, Note, notes.begin(friend, person_id=mill.miller.pk).pk, "text", MARK)
    speaking.say(friend, f"/w GM {MARK}")
    speaking.say(gm, "Boo", lurker.pk)


def everything_read(visitor, ids):
    """Every route that a player may ask, with every id."""
    for name, pattern in routes():
        blanks = pattern.count("<") - 1
        if POLICY.get(name) in (MEMBER, PLAYER) and blanks < 2 and not name.startswith(("knack", "xlsx")):
            for args in [(pk,) for pk in ids] if blanks else [()]:
                for words in ("", MARK[:3].lower(), "miller") if not blanks else ("",):
                    reply = visitor.open(name, *args, q=words)
                    if reply.status_code == 405:
                        break
                    yield name, reply.text


def test_no_marker_reaches_a_player(gm, player, friend, signe, nils, mill):
    nights.begin(gm, calendar.refresh)
    headquarters.establish(gm, "Home")
    cast.reveal(gm, Sheet, mill.miller.pk, True)
    ours = journal.add_page(player, "Ours", "[[Flour]]")
    live = [Visitor(player, page) for page in ("story:0", f"journal-page:{ours.pk}", f"person:{mill.miller.pk}")]
    hide_things(gm, friend, nils, mill)
    journal.show(gm, mill.loft.pk)
    clues.give_for_roll(gm, type(rolled := roll(player, signe, "investigation", 1)), rolled.pk, mill.flour.pk)
    ids = {*JournalPage.objects.values_list("pk", flat=True), *Sheet.objects.values_list("pk", flat=True)}
    read = [*everything_read(Visitor(player), ids), *(("live", each.poll().text) for each in live)]
    assert {name for name, said in read if MARK in said or "::: secret" in said or "gm-only" in said} == set()
    assert {"story", "journal-page", "search", "print-story", "export-campaign"} <= {
        name for name, said in read if "Flour" in said or "miller" in said
    }
    assert "Mentioned in" not in text(Visitor(player).open("person", mill.miller.pk))
    assert "Mentioned in Ours" in text(Visitor(player).open("journal-page", mill.flour.pk))
    assert "Nothing found" in Visitor(player).ask("search", q=MARK).text
    assert Visitor(gm).ask("search", q=MARK).text.count('class="hit"') > 15


def exported(actor, part=None):
    file = io.StringIO()
    export.write(actor.afresh(), file, part)
    return native.read(file.getvalue().encode(), limits.IN_BROWSER)


def test_an_export_does_not_put_a_hidden_new_name_into_a_clue(gm, mill):
    stranger = cast.create_npc(gm, Sheet, "The stranger")
    edits.edit(gm, JournalPage, mill.flour.pk, "text", "Left by [[The stranger]].")
    clues.give(gm, mill.flour.pk, None)
    edits.edit(gm, Sheet, stranger.pk, "name", f"{MARK} the murderer")
    reader = Visitor(seat(delivery.import_campaign(gm.user, exported(gm)).campaign, "Pia"))
    assert "Left by The stranger" in text(reader.open("story"))
    assert MARK not in reader.open("export-campaign").text + reader.ask("search", q="stranger").text


def test_a_labelled_link_keeps_players_from_a_shared_pages_source(gm, player):
    page = journal.add_page(gm, "Rumours", f"[[{MARK}|Somebody]] rings the bell.")
    journal.share(gm, page.pk, True)
    assert MARK not in Visitor(player).open("journal-page", page.pk).text
    assert "Nothing found" in Visitor(player).ask("search", q=MARK).text
    assert reading.listing(player, MARK, slice(0, 9)) == []


def test_a_clue_that_is_taken_back_leaves_the_log_and_can_return(gm, player, friend, signe, mill):
    finding = clues.give(gm, mill.oar.pk, signe.pk)
    clues.tell(player, finding.pk)
    taking = clues.take_back(gm, finding.pk)
    everything = log_of(friend) + log_of(player) + Visitor(player).open("export-campaign").text
    assert "About Oar" not in everything + Visitor(player).ask("search", q="oar").text
    undo(gm, taking.pk)
    assert "About Oar" in log_of(friend)


def test_a_findings_filter_agrees_with_its_audience(gm, player, friend, signe, nils, mill):
    for clue, finder in ((mill.oar, None), (mill.flour, signe.pk), (mill.ledger, nils.pk)):
        clues.give(gm, clue.pk, finder)
    edits.remove(gm, Sheet, nils.pk)
    for viewer in (player, friend):
        assert set(reading.findings(viewer)) == {each for each in Finding.objects.all() if viewer.sees(each.audience())}


@pytest.mark.parametrize("typed", [f"::: secret\n{MARK}\n:::", f"Go [[{MARK}|down there]]"])
def test_the_chat_refuses_what_only_a_page_hides(gm, typed):
    with pytest.raises(Refusal, match="Nothing was sent"):
        speaking.say(gm, typed)


@pytest.mark.parametrize("typed", [f"a\n:: secret\n{MARK}\n:::", f"a\n> ::: secret\n> {MARK}\n> :::\n"])
def test_a_slip_in_a_secret_block_shows_nothing_of_it(typed):
    assert markup.without_secrets(typed) == "a"


def test_the_start_of_a_page_shows_nothing_of_a_link_that_it_cuts():
    assert {markup.bare(f"See [[{MARK}|him]]"[:end]) for end in range(6, 17)} == {"See"}


def test_a_search_pattern_has_few_ways_to_fail():
    pattern = searching.pattern("s" * 30)
    assert pattern.count("|") - pattern.count("(?!") == searching.MOST_PAIRS


def test_the_gm_reads_a_players_note_beside_its_page(gm, player, friend, signe, nils, mill):
    journal.show(gm, mill.loft.pk)
    edits.edit(player, Note, notes.begin(player, mill.loft.pk).pk, "text", MARK)
    assert [MARK in Visitor(each).open("journal-page", mill.loft.pk).text for each in (gm, friend)] == [True, False]
