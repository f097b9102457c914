"""Taps that come late, twice or in an odd order."""

import pytest

from campaigns import edits, journal
from campaigns.models import Member
from campaigns.undo import undo
from rules.facts import Plain
from rules.refusal import Refusal
from rules.terms import Term
from rules.vaesen.pool import Setup
from rules.vaesen.skills import SKILLS, TESTS
from rules.vaesen.throws import CountedSixes
from sheets import cast, characters
from sheets.models import Prompt
from sheets.vaesen import calendar, growth, healing, items, opposed, outcomes, pushing, rolls, spending
from sheets.vaesen.models import Injury, Item, Roll, Sheet
from sheets.vaesen.stakes import Stakes
from tests.helpers import Visitor, dice, fresh, labels, last_entry, log_of, offered, said, spelled, text
from tests.sheets.vaesen.steps import answer, mark, prompt_for, roll, waiting

SWAY = Setup(SKILLS["manipulation"])


def test_an_old_success_at_medicine_gives_no_first_aid(player, signe):
    old = roll(player, signe, "medicine", 1)
    roll(player, signe, "force", 0)
    mark(fresh(signe), "physically_broken")
    assert "Give first aid" not in offered(player)
    with pytest.raises(Refusal):
        healing.first_aid(player, old.pk, signe.pk, [])


def test_yesterdays_care_cannot_be_pushed(gm, player, signe):
    care = roll(player, signe, "medicine", 0, purpose="care")
    assert "Exhausted" in offered(player)
    calendar.next_day(gm)
    assert "Exhausted" not in offered(player)
    with pytest.raises(Refusal):
        pushing.push(player, care.pk, "exhausted", CountedSixes(1))
    assert fresh(signe).marks == set()


def test_a_success_is_given_only_to_a_roll_of_today(gm, player, friend, signe, nils):
    old = roll(friend, nils, "agility", 0)
    calendar.next_day(gm, days=2)
    spare = roll(player, signe, "agility", 2)
    assert "Nobody has yet" in text(Visitor(player).ask("vaesen:pick-give", spare.pk))
    with pytest.raises(Refusal):
        spending.give(player, spare.pk, old.pk, dice())


def test_accepting_a_stalemate_keeps_the_push_for_when_the_other_side_pulls_ahead(player, friend, signe, nils):
    opposed.propose(player, signe.pk, SWAY, Stakes("mutual", opponent=nils.pk))
    opposed.state_goal(friend, prompt_for(nils), "Stay")
    first = answer(player, signe, 0)
    second = answer(friend, nils, 0)
    outcomes.stand(player, prompt_for(signe), dice())
    pushing.push(friend, second.pk, "angry", CountedSixes(1))
    assert waiting() == [("Signe", "Push or accept")]
    assert pushing.push(player, first.pk, "angry", CountedSixes(2)).passed


def test_an_opponent_is_not_offered_to_help_against_themselves(player, friend, signe, nils):
    prompt = rolls.ask_for_help(player, signe.pk, Setup(SKILLS["stealth"]), Stakes(opponent=nils.pk))
    assert not any("Help" in label for label in offered(friend))
    with pytest.raises(Refusal):
        rolls.give_help(friend, prompt.pk, nils.pk)


def shelved(gm, sheet, kind, name, **fields):
    Visitor(gm).post("shelve", "vaesen.item", items.add_item(gm, sheet.pk, kind, name, **fields).pk)
    return Item.objects.get(sheet=None, name=name)


def test_a_known_things_whole_name_brings_its_numbers(gm, friend, signe, nils):
    shelved(gm, signe, "weapon", "Axe", damage=3)
    shelved(gm, signe, "talent", "Nimble", bonus=2)
    Visitor(friend).post("vaesen:add-item", nils.pk, kind="gear", name="axe")
    edits.edit(gm, Sheet, nils.pk, "xp", 5)
    growth.learn_talent(friend, nils.pk, "nimble")
    assert [(item.kind, item.name, item.damage, item.bonus) for item in fresh(nils).items] == [
        ("weapon", "Axe", 3, 0),
        ("talent", "Nimble", 0, 2),
    ]


def test_a_library_thing_cannot_take_anothers_name(gm, signe):
    shelved(gm, signe, "gear", "Lamp")
    rope = shelved(gm, signe, "gear", "Rope")
    assert Visitor(gm).edit(rope, "name", "lamp").status_code == 422


def test_a_removed_characters_gear_is_not_suggested(gm, friend, signe, nils):
    items.add_item(gm, signe.pk, "gear", "Lamp")
    assert "Add Lamp" in text(Visitor(friend).ask("suggest", nils.pk, name="lam"))
    edits.remove(gm, Sheet, signe.pk)
    assert "Add Lamp" not in text(Visitor(friend).ask("suggest", nils.pk, name="lam"))


def test_only_the_gm_changes_what_the_gm_set_and_the_card_keeps_the_old_number(gm, player, signe):
    rolls.request_test(gm, [signe.pk], TESTS["fear_logic"], Stakes(needed=3))
    failed = answer(player, signe, 1)
    with pytest.raises(Refusal):
        pushing.set_needed(player, failed.pk, 1, dice())
    assert pushing.set_needed(gm, failed.pk, 1, dice()).passed
    assert "from 3 to 1" in log_of(player)


def test_tapping_the_chosen_archetype_or_age_again_changes_nothing(player, signe):
    growth.choose_archetype(player, signe.pk, "doctor")
    edits.edit(player, Sheet, signe.pk, "resources", 6)
    edits.edit(player, Sheet, signe.pk, "age", "33")
    visitor = Visitor(player)
    for label in ("Doctor Medicine", "Middle-aged from 26"):
        assert visitor.press(visitor.open("guide", signe.pk), label).status_code == 200
    assert (fresh(signe).resources, fresh(signe).age) == (6, "33")


def test_a_die_that_the_floor_swallows_is_not_said_to_be_added(player, signe):
    thrown = rolls.roll_test(player, signe.pk, Setup(SKILLS["learning"], modifier=-5), Stakes(), dice(2))
    amended = pushing.add_dice(player, thrown.pk, Term(Plain("Lamp"), 1), dice())
    assert amended.faces == [2]
    assert "added 1 die" not in said(amended.remarks)[0]


def test_a_called_off_test_was_never_rolled(player, signe):
    prompt = rolls.ask_for_help(player, signe.pk, Setup(SKILLS["force"]), Stakes())
    Visitor(player).post("withdraw", prompt.pk)
    assert "Called off" in log_of(player)
    assert "rolled" not in log_of(player)


def test_a_voided_card_leaves_out_a_roll_that_was_undone_before(gm, player, signe):
    card = rolls.request_test(gm, [signe.pk], SKILLS["force"], Stakes())
    answer(player, signe, 2)
    undo(gm, last_entry().pk)
    answer(player, signe, 1)
    undo(gm, card.pk)
    assert "1 success" in log_of(gm)
    assert "2 successes" not in log_of(gm)


def test_the_gm_reads_a_hidden_name_on_their_own_card(gm, player, signe):
    lurker = cast.create_npc(gm, Sheet, "Lurker")
    roll(gm, lurker, "stealth", 1, opponent=signe.pk)
    assert "Someone" not in log_of(gm)
    assert "Lurker" not in log_of(player)


def test_an_undo_that_would_be_refused_is_not_offered(gm, player, signe):
    lamp = items.add_item(player, signe.pk, "gear", "Lamp")
    added = last_entry()
    address = player.url("undo", added.pk)
    assert address in Visitor(player).open("history", signe.pk).text
    edits.edit(gm, Item, lamp.pk, "bonus", 2)
    assert address not in Visitor(player).open("history", signe.pk).text


def test_an_undone_show_leaves_the_screen_and_an_earlier_handout_comes_back_on_top(gm, player):
    seats = [Member.objects.get(user=player.user).pk]
    first, second = (journal.add_page(gm, name) for name in ("The map", "The letter"))
    for page in (first, second, first):
        journal.show(gm, page.pk, seats)
    assert "The map Keep among my clues" in text(Visitor(player).open("party"))
    undo(gm, last_entry().pk)
    assert "The letter Keep among my clues" in text(Visitor(player).open("party"))


def test_print_has_what_weighs_on_a_character(player, signe):
    Sheet.objects.filter(pk=signe.pk).update(terrified=2, advantage="A lucky coin", advantage_used=True)
    assert "Terrified for 2 rounds · Advantage used tonight" in text(Visitor(player).open("print", signe.pk))


def test_a_failed_manipulation_offers_its_condition_once(player, signe):
    failed = roll(player, signe, "manipulation", 0)
    assert [Visitor(player).post("vaesen:rebuff", failed.pk).status_code for _tap in range(2)] == [200, 422]
    assert fresh(signe).marks == {"angry"}


def test_a_day_of_care_mends_an_npc(gm, player, signe):
    boy = cast.create_npc(gm, Sheet, "Boy", hidden=False, physical_toughness=3, physical_damage=2)
    care = roll(player, signe, "medicine", 1, purpose="care")
    assert "Boy" in text(Visitor(player).ask("vaesen:pick-care", care.pk))
    Visitor(player).post("vaesen:care", care.pk, picked=[f"{boy.pk}:0", f"{boy.pk}:1"])
    assert fresh(boy).physical_damage == 0


def test_a_player_starts_their_own_fear_test(player, signe):
    visitor = Visitor(player)
    assert "Face Fear" in labels(visitor.open("sheet", signe.pk))
    visitor.post("vaesen:roll", signe.pk, test="fear_logic", needed=2, helpers=1, sixes=0)
    assert spelled(Roll.objects.get().terms)[-1] == ("1 companion", 1)
    outcomes.stand(player, prompt_for(signe), dice(3))
    assert (len(fresh(signe).marks), fresh(signe).terrified) == (2, 3)


def test_whoever_proposed_a_goal_can_call_it_off(player, signe, nils):
    opposed.propose(player, signe.pk, SWAY, Stakes("mutual", opponent=nils.pk))
    visitor = Visitor(player)
    visitor.press(visitor.open("log"), "Call off")
    assert not Prompt.objects.filter(removed=False).exists()


def test_a_d66_can_be_thrown_with_real_dice(player, signe):
    visitor = Visitor(player)
    assert visitor.post("vaesen:roll-injury", signe.pk, kind="mental", d66="70").status_code == 422
    visitor.post("vaesen:roll-injury", signe.pk, kind="mental", d66="4 2")
    assert (Injury.objects.get().d66, Injury.objects.get().harm) == (42, "mental")


def test_a_memento_clears_the_picked_conditions_up_to_the_house_rule(gm, player, signe):
    everything = ["exhausted", "angry", "hopeless"]
    mark(signe, *everything)
    assert Visitor(player).post("vaesen:memento", signe.pk, picked=everything).status_code == 422
    Visitor(player).post("vaesen:memento", signe.pk, picked=everything[:2])
    assert fresh(signe).marks == {"hopeless"}
    mark(fresh(signe), *everything)
    Visitor(gm).post("configure", name="The Mill", memento_clears=3)
    Visitor(player).post("vaesen:memento", signe.pk, picked=everything)
    assert fresh(signe).marks == set()


def test_a_name_that_cannot_be_seen_is_refused(player):
    with pytest.raises(Refusal):
        characters.create(player, Sheet, "\N{ZERO WIDTH SPACE}")


def test_nothing_of_a_secret_roll_reaches_a_friends_card_or_the_sheet(player, friend, signe, nils):
    failed = roll(friend, nils, "agility", 0)
    spending.give(player, roll(player, signe, "agility", 2, secret=True).pk, failed.pk, dice())
    spending.save_die(player, roll(player, signe, "vigilance", 2, secret=True, note="The cellar").pk)
    assert "Signe" not in log_of(friend)
    assert [item.name for item in fresh(signe).items] == ["Something noticed"]


def test_nobody_is_told_that_their_own_goal_is_what_the_other_side_wants(player, friend, signe, nils):
    opposed.propose(player, signe.pk, SWAY, Stakes("mutual", opponent=nils.pk))
    opposed.state_goal(friend, prompt_for(nils), "Lend me money")
    assert "They want: Lend me money" in log_of(player)
    assert "They want: Lend me money" not in log_of(friend)
