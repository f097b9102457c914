import pytest

from campaigns import edits
from campaigns.undo import undo
from rules.facts import Plain
from rules.refusal import Refusal
from rules.terms import Term
from rules.vaesen.pool import Setup
from rules.vaesen.skills import SKILLS
from rules.vaesen.throws import CountedSixes
from sheets.vaesen import items, pushing, rolls
from sheets.vaesen.conditions import set_condition
from sheets.vaesen.models import Roll, Sheet
from sheets.vaesen.stakes import Stakes
from tests.helpers import dice, fresh, said, spelled

LEARNING = Setup(SKILLS["learning"])


@pytest.fixture
def roll(player, signe):
    return rolls.roll_test(player, signe.pk, LEARNING, Stakes(), dice(6, 2, 3))


def test_a_card_keeps_its_terms_when_the_sheet_changes(player, signe, roll):
    edits.edit(player, Sheet, signe.pk, "logic", 5)
    assert spelled(fresh(roll).terms) == [("Logic", 3), ("Learning", 0)]


def test_a_push_marks_the_condition_after_the_throw(player, signe, roll):
    assert roll.push_prices() == ["angry", "frightened", "hopeless"]
    pushed = pushing.push(player, roll.pk, "hopeless", dice(6, 1))
    assert (pushed.faces, pushed.successes, fresh(signe).marks) == ([6, 6, 1], 2, {"hopeless"})


@pytest.mark.parametrize("price", ["exhausted", "angry", "mentally_broken"])
def test_a_push_is_paid_with_a_free_condition_of_its_kind(player, signe, roll, price):
    set_condition(player, signe.pk, "angry", True)
    with pytest.raises(Refusal, match="cannot be taken"):
        pushing.push(player, roll.pk, price, dice(6, 6))


def test_the_player_and_the_gm_cannot_both_push(gm, player, signe, roll):
    pushing.push(player, roll.pk, "angry", dice(1, 1))
    with pytest.raises(Refusal, match="already been pushed"):
        pushing.push(gm, roll.pk, "hopeless", dice(6, 6))
    assert fresh(signe).marks == {"angry"}


def test_pushing_with_three_marked_breaks_and_the_result_counts(player, signe, roll):
    for condition in ("angry", "frightened", "hopeless"):
        set_condition(player, signe.pk, condition, True)
    assert pushing.push(player, roll.pk, "mentally_broken", dice(6, 6)).successes == 3
    assert fresh(signe).mentally_broken


def test_the_offer_lapses_on_the_next_roll_and_returns_when_that_is_voided(gm, player, signe, roll):
    strays = [rolls.roll_test(player, signe.pk, LEARNING, Stakes(), dice(1, 1, 1)) for _ in range(2)]
    undo(gm, strays[0].card_id)
    with pytest.raises(Refusal, match="rolled again"):
        pushing.push(player, roll.pk, "angry", dice(1, 1))
    undo(gm, strays[1].card_id)
    assert pushing.push(player, roll.pk, "angry", dice(1, 1)).pushed


def test_a_friend_cannot_push_for_you(friend, roll):
    with pytest.raises(Roll.DoesNotExist):
        pushing.push(friend, roll.pk, "angry", dice(1, 1))


def test_real_dice_are_counted_for_the_roll_and_the_push(player, signe):
    roll = rolls.roll_test(player, signe.pk, LEARNING, Stakes(), CountedSixes(1))
    with pytest.raises(Refusal, match="2 dice cannot show 3"):
        pushing.push(player, roll.pk, "angry", CountedSixes(3))
    assert not fresh(signe).angry
    pushed = pushing.push(player, roll.pk, "angry", CountedSixes(1))
    assert (pushed.successes, pushed.real) == (2, True)


def test_amending_keeps_the_throw_and_goes_on_the_record(player, roll):
    pushing.set_needed(player, roll.pk, 2, dice())
    assert not fresh(roll).passed
    amended = pushing.add_dice(player, roll.pk, Term(Plain("Lamp"), 1), dice(6))
    assert (amended.faces, amended.passed) == ([6, 2, 3, 6], True)
    assert said(amended.remarks) == ["Petra changed the successes needed from 1 to 2", "Petra added 1 die for Lamp"]


def test_a_forgotten_die_goes_under_the_floor_too(player, signe):
    roll = rolls.roll_test(player, signe.pk, Setup(SKILLS["learning"], modifier=-4), Stakes(), dice(2))
    assert pushing.add_dice(player, roll.pk, Term(Plain("Lamp"), 1), dice()).faces == [2]


def test_the_broken_fail_until_the_gm_allows_it(gm, player, signe):
    set_condition(gm, signe.pk, "physically_broken", True)
    roll = rolls.roll_test(player, signe.pk, LEARNING, Stakes(), dice(6, 6, 1))
    assert (roll.passed, roll.why_no_push()) == (False, "This roll cannot be pushed.")
    with pytest.raises(Refusal, match="Only the GM"):
        pushing.allow_although_broken(player, roll.pk, dice())
    assert pushing.allow_although_broken(gm, roll.pk, dice()).successes == 2


def test_armour_weighs_on_agility_alone_and_only_while_worn(player, signe):
    coat = items.add_item(player, signe.pk, "armour", "Coat", penalty=2)

    def size(skill):
        return len(rolls.roll_test(player, signe.pk, Setup(SKILLS[skill]), Stakes(), CountedSixes(0)).faces)

    assert (size("agility"), size("force")) == (3, 3)
    edits.edit(player, type(coat), coat.pk, "worn", False)
    assert size("agility") == 5
