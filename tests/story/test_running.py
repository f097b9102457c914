"""Playing a mystery: scenes, clues, game nights, and how Vaesen's begin and end."""

from datetime import timedelta

import pytest
from django.db.models import F

from campaigns import edits, journal
from campaigns.models import JournalPage
from campaigns.undo import undo
from rules.knack.modifiers import Setup
from rules.refusal import Refusal
from sheets import cast, characters, speaking
from sheets.knack import rolls as knack_rolls
from sheets.knack.stakes import Stakes
from sheets.models import Prompt
from sheets.vaesen import calendar, headquarters, spending
from sheets.vaesen.models import Roll, Sheet, Upgrade
from story import clues, nights, preparing, running
from story.models import Finding, Night, Note
from story.vaesen import beginning, ending
from tests.factories import KnackSheetFactory
from tests.helpers import Visitor, dice, fresh, labels, last_entry, log_of, offered, text
from tests.sheets.vaesen.steps import roll
from tests.table.test_editing import picture
from tests.table.test_library import shelve


def story(viewer):
    return text(Visitor(viewer).open("story"))


def give(gm, rolled, clue):
    return Visitor(gm).post("give-for-roll", rolled.pk, clue=clue.pk).status_code


def test_a_group_with_no_mystery_is_offered_no_clue(gm, player, signe):
    roll(player, signe, "investigation", 2)
    assert "Give a clue" not in log_of(gm)


@pytest.mark.parametrize(
    ("skill", "sixes", "wanted"),
    [
        ("investigation", 1, ["Ledger", "Flour", "Another…"]),
        ("observation", 1, ["A lie", "Flour", "Another…"]),
        ("investigation", 0, []),
        ("agility", 1, []),
    ],
)
def test_a_success_offers_the_gm_the_scenes_clues_for_its_skill(gm, player, signe, mill, skill, sixes, wanted):
    roll(player, signe, skill, sixes)
    of_clues = {"Ledger", "Flour", "A lie", "Oar", "Another…"}
    assert [[label for label in offered(each) if label in of_clues] for each in (gm, player)] == [wanted, []]


def test_a_clue_is_its_finders_until_it_is_told_and_both_are_undone(gm, player, friend, signe, nils, mill):
    give(gm, roll(player, signe, "investigation", 1), mill.ledger)
    given = last_entry()
    assert ["About Ledger" in story(each) + log_of(each) for each in (player, friend)] == [True, False]
    assert Visitor(friend).post("tell-clue", Finding.objects.get().pk).status_code == 404
    assert [Visitor(player).post("tell-clue", Finding.objects.get().pk).status_code for _tap in range(2)] == [200, 422]
    assert "About Ledger. Found by Signe" in story(friend)
    for entry in (last_entry(), given):
        undo(gm, entry.pk)
    assert not any("About Ledger" in story(each) + log_of(each) for each in (player, friend))
    assert "Ledger" in offered(gm)


def test_a_clue_goes_with_its_character_and_names_only_a_place_that_was_shown(gm, player, friend, signe, mill):
    clues.give(gm, mill.flour.pk, signe.pk)
    assert "The loft" not in story(player)
    journal.show(gm, mill.loft.pk)
    characters.hand_over(gm, Sheet, signe.pk, friend.user.memberships.get().pk)
    assert ["Found by Signe · The loft" in story(each) for each in (player, friend)] == [False, True]


def test_each_further_clue_costs_an_extra_success_unless_the_player_has_spent_it_on_that(gm, player, signe, mill):
    signe.investigation = 3
    signe.save()
    rolled = roll(player, signe, "investigation", 3)
    spending.excel(player, rolled.pk)
    replies = [give(gm, rolled, clue) for clue in (mill.ledger, mill.ledger, mill.flour, mill.oar, mill.lie)]
    assert (replies, fresh(rolled).extras) == ([200, 422, 200, 200, 422], 0)


def test_the_offer_ends_with_the_next_roll_and_with_the_mystery(gm, player, signe, mill):
    old, new = (roll(player, signe, "investigation", 1) for _roll in range(2))
    assert give(gm, old, mill.flour) == 422
    ending.end(gm, {})
    assert give(gm, new, mill.flour) == 422


def test_a_typed_clue_joins_the_scene(gm, player, signe, mill):
    rolled = roll(player, signe, "learning", 1)
    assert Visitor(gm).post("give-for-roll", rolled.pk, name="").status_code == 422
    Visitor(gm).post("give-for-roll", rolled.pk, name="Runes", text="Old ones.")
    assert (JournalPage.objects.get(name="Runes").place, "Old ones." in story(player)) == (mill.loft, True)


@pytest.mark.parametrize("game", ["knack"])
def test_in_knack_any_passed_test_earns_one_clue(gm, player, mill):
    marit = KnackSheetFactory(campaign=gm.campaign, player=player.user)
    failed = knack_rolls.roll_test(player, marit.pk, Setup(), Stakes(15), dice(1, 1))
    assert give(gm, failed, mill.flour) == 422
    passed = knack_rolls.roll_test(player, marit.pk, Setup(), Stakes(5), dice(9, 9))
    assert [give(gm, passed, clue) for clue in (mill.flour, mill.oar)] == [200, 422]
    Visitor(gm).press(Visitor(gm).open("journal-page", mill.mystery.pk), "End the adventure")
    assert "The mill is over" in log_of(player)


def test_the_overview_counts_what_is_found_and_warns_of_a_central_clue_that_lies_nowhere(gm, signe, mill):
    clues.give(gm, mill.oar.pk, signe.pk)
    edits.remove(gm, JournalPage, mill.loft.pk)
    said = text(Visitor(gm).open("journal-page", mill.mystery.pk))
    assert ("Clues found: 1 of 4" in said, "who is at one: Ledger" in said) == (True, True)
    assert "Pick a place" in text(Visitor(gm).open("screen"))


def test_one_mystery_runs_at_a_time_unless_it_has_been_removed(gm, mill):
    other = preparing.add_mystery(gm, "The barn")
    with pytest.raises(Refusal, match="still under way"):
        running.start(gm, other.pk, lambda change: None)
    edits.remove(gm, JournalPage, mill.mystery.pk)
    running.start(gm, other.pk, lambda change: None)
    assert Visitor(gm).post("set-scene", mill.weir.pk).status_code == 422


def test_previously_tells_what_everyone_saw_of_the_last_night_until_the_gm_rewrites_it(gm, player, signe, mill):
    nights.begin(gm, calendar.refresh)
    journal.show(gm, mill.loft.pk)
    cast.reveal(gm, Sheet, mill.miller.pk, True)
    clues.give(gm, mill.flour.pk, signe.pk)
    nights.pin(player, speaking.say(gm, "Go home", mill.miller.pk).pk, True)
    assert [Visitor(gm).client.post(gm.url("game-night") + "?seen=1").status_code for _gm in range(2)] == [302, 422]
    draft = "You saw The loft. You met The miller. The miller: “Go home”"
    assert f"Previously · Night 1 {draft} That night" in story(player)
    first = Night.objects.get(number=1)
    nights.rewrite(gm, first.pk)
    assert fresh(first).recap == draft
    Visitor(gm).edit(first, "recap", "You met the miller.")
    assert "Night 1 You met the miller." in story(player)
    Night.objects.update(at=F("at") - timedelta(days=14))
    assert "Previously · Night 2" in story(player)


def test_a_note_is_its_writers_and_a_second_tap_makes_no_second_one(gm, player, friend, signe, nils, mill):
    cast.reveal(gm, Sheet, mill.miller.pk, True)
    for _tap in range(2):
        Visitor(player).post("note-person", mill.miller.pk)
    note = Note.objects.get()
    assert [Visitor(each).edit(note, "text", "A liar").status_code for each in (player, friend)] == [200, 404]
    assert "A liar" in Visitor(player).open("person", mill.miller.pk).text
    assert "A liar" not in Visitor(friend).open("person", mill.miller.pk).text
    assert Visitor(player).post("note-page", mill.oar.pk).status_code == 404


def test_a_mystery_asks_for_advantages_and_ends_with_the_groups_own_questions(gm, player, friend, signe, nils):
    home = headquarters.establish(gm, "Home")
    Visitor(gm).post("configure", name="The Mill", xp_questions="Brave?\r\n\r\nKind?\r\nWise?", home_questions="Safe?")
    running.start(gm, preparing.add_mystery(gm, "The barn").pk, beginning.ask_for_advantages)
    Visitor(player).post("vaesen:advantage", Prompt.objects.get(character=signe).pk, text="Maps")
    assert fresh(signe).has_advantage
    assert [Visitor(gm).post("vaesen:ask-xp").status_code for _tap in range(2)] == [200, 422]
    asked = Prompt.objects.of(gm).get(character=signe)
    assert "Brave? Kind? Wise?" in text(Visitor(player).ask("vaesen:xp-questions", asked.pk))
    Visitor(player).post("vaesen:answer-xp", asked.pk, yes=[0, 2, 7])
    tray = Visitor(gm).ask("vaesen:xp-tray").text
    assert (f'name="{signe.pk}-xp" value="2"' in tray, "Nils, who has not answered" in tray) == (True, True)
    sent = {f"{signe.pk}-xp": 2, "yes": 0, "seen": fresh(gm.campaign).revision}
    assert [Visitor(gm).post("vaesen:end-mystery", **sent).status_code for _gm in range(2)] == [200, 422]
    assert (fresh(signe).xp, fresh(signe).advantage, fresh(home).points) == (2, "", 1)
    assert (Prompt.objects.of(gm).count(), "Confirm, and end the mystery" in offered(gm)) == (0, False)


def test_shopping_spends_successes_and_then_capital_at_the_price_that_was_shown(gm, player, signe):
    signe.resources, signe.capital = 4, 2
    signe.save()
    lamp, bell = (
        shelve(gm, "gear", "Lamp", availability="2"),
        shelve(gm, "gear", "Bell", availability="1", hidden="yes"),
    )
    roll(player, signe, "resources", 3)
    visitor = Visitor(player)
    assert "Buy 2 successes" in labels(visitor.ask("vaesen:shop", signe.pk))
    tries = [(lamp, 0), (lamp, 0), (bell, 0), (lamp, 1), (lamp, 2)]
    replies = [visitor.post("vaesen:purchase", signe.pk, thing.pk, capital=n).status_code for thing, n in tries]
    assert (replies, fresh(signe).capital, len(fresh(signe).items)) == ([200, 422, 404, 200, 422], 1, 2)


def test_an_upgrade_offers_its_dice_once_it_is_built_and_discovered(gm, player, signe):
    headquarters.establish(gm, "Home")
    vault = headquarters.plan(gm, "Map room", "facility", 0, hidden=True)
    Upgrade.objects.update(bonus=2, skills=["learning"], built=True)

    def pool():
        Visitor(player).post("vaesen:roll", signe.pk, test="learning", switch=f"upgrade-{vault.pk}")
        return len(Roll.objects.latest("pk").faces)

    plain = pool()
    Visitor(gm).post("vaesen:discover", *vault.address)
    assert pool() == plain + 2
    Visitor(player).post("vaesen:home-picture", picture=picture())
    assert headquarters.find(gm).picture_id in Visitor(player).open("vaesen:headquarters").text
