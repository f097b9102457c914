"""Nothing that is hidden reaches a player, by any page, tray, update, search or file."""

from campaigns import edits, journal, tables
from campaigns.models import JournalPage
from sheets import cast, speaking
from sheets.vaesen import calendar, headquarters
from sheets.vaesen.models import Sheet
from story import clues, nights, notes, preparing, running
from story.models import Night, Note
from tests.access.policy import MEMBER, PLAYER, POLICY, routes
from tests.helpers import Visitor, text
from tests.sheets.vaesen.steps import roll
from tests.table.test_library import shelve

MARK = "Zyxwv"


def hide_things(gm, friend, nils, mill):
    """Every way that there is to keep something from a player, each marked."""
    secret = f"\n::: secret\n{MARK} [[The miller]] [[Flour]] [[{MARK} person]]\n:::\n"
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
