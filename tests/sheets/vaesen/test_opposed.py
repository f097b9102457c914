import pytest

from campaigns.undo import undo
from rules.refusal import Refusal
from rules.vaesen.pool import Setup
from rules.vaesen.skills import SKILLS
from rules.vaesen.throws import CountedSixes
from sheets import cast, prompts
from sheets.vaesen import items, opposed, outcomes, pushing, rolls, spending
from sheets.vaesen.models import Roll, Sheet
from sheets.vaesen.stakes import Stakes
from tests.helpers import Visitor, dice, fresh, text
from tests.sheets.vaesen.steps import answer, prompt_for, roll, waiting


def test_the_counter_skill_is_preselected_and_the_first_throw_stays_covered(player, friend, signe, nils):
    watching = Visitor(friend)
    thrown = roll(player, signe, "stealth", 2, opponent=nils.pk)
    card = text(watching.poll())
    assert ("Nils: Vigilance · 3 dice · win 27%" in card, "2 successes" in card) == (True, False)
    assert thrown.why_no_push()


def test_whoever_is_behind_may_push_and_the_margin_past_one_is_extra(gm, player, friend, signe, nils):
    hers = roll(player, signe, "manipulation", 1, opponent=nils.pk)
    his = answer(friend, nils, 1)
    assert (fresh(hers).passed, his.passed, waiting()) == (False, True, [("Signe", "Push or accept")])
    pushing.push(player, hers.pk, "angry", CountedSixes(2))
    assert waiting() == [("Nils", "Push or accept")]
    with pytest.raises(Refusal, match="may still push"):
        spending.shake(player, hers.pk, None)
    outcomes.stand(friend, prompt_for(nils), dice())
    assert (fresh(hers).extras, "Signe wins." in Visitor(gm).open("log").text) == (1, True)
    spending.shake(player, hers.pk, None)
    assert fresh(nils).marks == {"angry"}
    undo(gm, hers.card_id)
    assert (fresh(signe).marks, fresh(nils).marks, waiting()) == (set(), set(), [])


def test_an_improvised_opponent_is_a_name_and_dice(player, signe):
    stakes = Stakes(stranger="Guard", stranger_dice=2)
    thrown = rolls.roll_test(player, signe.pk, Setup(SKILLS["stealth"]), stakes, dice(6, 6, 1, 6, 2))
    assert (fresh(thrown).passed, fresh(thrown).extras, waiting()) == (True, 0, [])
    assert "Guard · Vigilance" in Visitor(player).open("log").text


def test_an_npc_answers_at_once_never_pushes_and_shows_no_pool(gm, player, signe):
    clerk = cast.create_npc(gm, Sheet, "Clerk", hidden=False, empathy=1, observation=1)
    visitor = Visitor(player)
    assert "%" not in visitor.ask("vaesen:setup", signe.pk, test="manipulation", opponent=clerk.pk).text
    thrown = rolls.roll_test(
        player, signe.pk, Setup(SKILLS["manipulation"]), Stakes(opponent=clerk.pk), dice(6, 6, 6, 1, 2)
    )
    for _ in range(2):
        spending.shake(player, thrown.pk, None)
    card = visitor.poll().text
    assert (waiting(), fresh(clerk).is_broken, "Clerk is down" in card, card.count('class="d6')) == ([], True, True, 3)


def test_a_vaesen_resists_with_its_own_ratings_and_marks_its_rows(gm, player, signe):
    widow = cast.create_npc(gm, Sheet, "Widow", hidden=False, is_vaesen=True, manipulation=2)
    for name, bonus in (("Creaking", 2), ("Drained", 0)):
        items.add_item(gm, widow.pk, "row", name, bonus=bonus)
    thrown = rolls.roll_test(
        player, signe.pk, Setup(SKILLS["manipulation"]), Stakes(opponent=widow.pk), dice(6, 6, 1, 1, 1)
    )
    spending.shake(player, thrown.pk, None)
    assert len(roll(gm, widow, "sway", 0).faces) == 4


def propose(player, signe, nils):
    opposed.propose(
        player, signe.pk, Setup(SKILLS["manipulation"]), Stakes("mutual", note="Row us over", opponent=nils.pk)
    )


def test_mutual_manipulation_approves_both_goals_and_the_loser_stipulates(player, friend, signe, nils):
    propose(player, signe, nils)
    assert ("They want: Row us over" in Visitor(friend).open("log").text, Roll.objects.count()) == (True, 0)
    opposed.state_goal(friend, prompt_for(nils), "Stay ashore")
    assert "They want: Stay ashore" in Visitor(player).open("log").text
    hers, his = answer(player, signe, 1), answer(friend, nils, 0)
    with pytest.raises(Refusal, match="Only the loser"):
        opposed.stipulate(player, hers.pk, "Never")
    opposed.stipulate(friend, his.pk, "you pay")
    assert (his.test_key, fresh(nils).marks, waiting()) == ("manipulation", set(), [])
    assert "Nils goes along, if: you pay" in Visitor(player).open("log").text


def test_a_tied_mutual_manipulation_is_a_stalemate(player, friend, signe, nils):
    propose(player, signe, nils)
    opposed.state_goal(friend, prompt_for(nils), "")
    answer(player, signe, 1), answer(friend, nils, 1)
    for actor, sheet in ((player, signe), (friend, nils)):
        outcomes.stand(actor, prompt_for(sheet), dice())
    page = Visitor(player).open("log").text
    assert ("1–1: a stalemate." in page, "Stipulate" in page) == (True, False)


def test_a_refused_goal_ends_it_without_dice(player, friend, signe, nils):
    propose(player, signe, nils)
    opposed.refuse_goal(friend, prompt_for(nils))
    assert (waiting(), Roll.objects.count()) == ([], 0)


def test_a_withdrawn_opponent_leaves_a_plain_roll(gm, player, signe, nils):
    thrown = roll(player, signe, "stealth", 2, opponent=nils.pk)
    prompts.withdraw(gm, Sheet, prompt_for(nils), outcomes.after_withdrawal)
    assert (fresh(thrown).passed, fresh(thrown).extras) == (True, 1)
