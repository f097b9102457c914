"""Help, the GM's requests, and extra successes."""

import pytest

from campaigns.models import Entry
from campaigns.undo import undo
from rules.refusal import Refusal
from rules.vaesen.pool import Setup
from rules.vaesen.skills import SKILLS
from rules.vaesen.throws import CountedSixes
from sheets import helping
from sheets.vaesen import pushing, rolls, spending
from sheets.vaesen.conditions import set_condition
from sheets.vaesen.models import Roll, Sheet
from sheets.vaesen.stakes import Stakes
from tests.factories import VaesenSheetFactory
from tests.helpers import Visitor, dice, fresh, last_entry, spelled, text
from tests.sheets.vaesen.steps import answer, mark, prompt_for, roll


def test_friends_see_what_their_die_adds_and_the_pool_is_taken_at_the_throw(gm, player, friend, signe, nils):
    watching = Visitor(friend)
    prompt = rolls.ask_for_help(player, signe.pk, Setup(SKILLS["agility"]), Stakes())
    assert "Help Signe: +1 die, 67%" in watching.poll().text
    set_condition(gm, signe.pk, "wounded", True)
    assert "Help Signe: +1 die, 60%" in watching.poll().text
    rolls.give_help(friend, prompt.pk, nils.pk)
    assert spelled(answer(player, signe, 0).terms)[2:] == [("Wounded", -1), ("Nils helps", 1)]


def test_five_friends_give_three_dice_and_a_turned_down_one_gives_none(gm, player, signe):
    prompt = rolls.ask_for_help(player, signe.pk, Setup(SKILLS["agility"]), Stakes())
    helpers = [rolls.give_help(gm, prompt.pk, VaesenSheetFactory(campaign=gm.campaign).pk) for _ in range(5)]
    helping.drop_helper(gm, Sheet, helpers[0].pk)
    thrown = answer(player, signe, 0)
    assert (len(thrown.faces), len(thrown.terms)) == (8, 6)


def test_the_broken_cannot_help(player, friend, signe, nils):
    mark(nils, "mentally_broken")
    with pytest.raises(Refusal, match="no state"):
        rolls.give_help(friend, rolls.ask_for_help(player, signe.pk, Setup(SKILLS["force"]), Stakes()).pk, nils.pk)


def test_a_request_keeps_its_test_and_modifier_and_gathers_the_answers(gm, player, signe, nils):
    Visitor(gm).post("vaesen:request", sheets=[signe.pk, nils.pk], test="vigilance", modifier=-1, needed=2)
    hers, his = answer(player, signe, 2, test="agility"), answer(gm, nils, 1)
    assert (hers.card, hers.test_key, len(hers.faces), hers.passed, his.passed) == (
        his.card,
        "vigilance",
        2,
        True,
        False,
    )


def test_a_secret_difficulty_shows_nowhere_until_the_gm_tells_it(gm, player, signe):
    seen = {}
    for needed in (1, 3):
        visitor = Visitor(player)
        rolls.request_test(gm, [signe.pk], SKILLS["vigilance"], Stakes(needed=needed, hidden=True))
        seen[needed] = text(visitor.poll()).split("The GM asks")[-1] + text(
            visitor.ask("vaesen:prompt", prompt_for(signe))
        )
        thrown = answer(player, signe, 2)
        seen[needed] += text(visitor.poll()).split("The GM asks")[1].strip() + text(visitor.ask("card", thrown.card_id))
    assert seen[1] == seen[3]
    pushing.tell_difficulty(gm, thrown.pk)
    assert "Fails: 2 of 3" in visitor.poll().text


def test_a_blind_roll_never_reaches_the_player_and_leaves_their_push_alone(gm, player, signe):
    own = roll(player, signe, "agility", 0)
    visitor = Visitor(player, f"sheet:{signe.pk}")
    rolls.roll_blind(gm, [signe.pk], SKILLS["vigilance"], Stakes(), dice(1, 2, 3))
    assert (visitor.poll().text, fresh(own).why_no_push()) == ("", "")
    assert visitor.post("vaesen:push", Roll.objects.latest("pk").pk, price="angry").status_code == 404


@pytest.mark.parametrize(
    ("skill", "offer"),
    [
        ("agility", "Give to a friend"),
        ("observation", "Save +1 die"),
        ("manipulation", "Give a mental"),
        ("learning", "Do even better"),
    ],
)
def test_the_card_offers_exactly_this_skills_option(player, signe, skill, offer):
    card = Visitor(player).post("vaesen:roll", signe.pk, test=skill, sixes=3).text
    offers = [each for each in ("Give to a friend", "Save +1 die", "Give a mental", "Do even better") if each in card]
    assert (offers, "2 extra successes" in card) == ([offer], True)


def test_each_extra_is_spent_once_and_ends_pushing_and_amending(player, signe):
    thrown = roll(player, signe, "learning", 2)
    with pytest.raises(Refusal, match="cannot buy"):
        spending.save_die(player, thrown.pk)
    spending.excel(player, thrown.pk)
    for again in (
        lambda: spending.excel(player, thrown.pk),
        lambda: pushing.push(player, thrown.pk, "angry", dice(6)),
        lambda: pushing.set_needed(player, thrown.pk, 2, dice()),
    ):
        with pytest.raises(Refusal):
            again()


def test_a_given_success_changes_the_friends_result_and_can_be_undone(gm, player, friend, signe, nils):
    his, hers = roll(friend, nils, "agility", 0), roll(player, signe, "agility", 2)
    spending.give(player, hers.pk, his.pk, dice())
    assert (fresh(his).passed, fresh(hers).extras) == (True, 0)
    undo(gm, last_entry().pk)
    assert (fresh(his).passed, fresh(hers).extras) == (False, 1)


@pytest.mark.parametrize("theirs", [{"test": "force"}, {"test": "agility", "secret": True}])
def test_a_success_goes_only_to_the_same_action_in_plain_sight(player, friend, signe, nils, theirs):
    his, hers = roll(friend, nils, sixes=0, **theirs), roll(player, signe, "agility", 2)
    with pytest.raises(Refusal):
        spending.give(player, hers.pk, his.pk, dice())


def test_saved_dice_stack_and_are_offered_until_used(player, signe):
    thrown = roll(player, signe, "vigilance", 3, note="The leader limps")
    saved = [spending.save_die(player, thrown.pk).pk for _ in range(2)]
    assert len(roll(player, signe, "force", 0).faces) == 3
    assert spelled(roll(player, signe, "force", 0, saved).terms)[2:] == [("Saved: The leader limps", 1)] * 2
    assert len(roll(player, signe, "force", 0, saved).faces) == 3


def test_advantage_comes_once_a_night_before_the_roll_or_with_the_push(gm, player, signe):
    Visitor(player).edit(signe, "advantage", "the clerk")
    thrown = roll(player, signe, "force", 0)
    assert pushing.push(player, thrown.pk, "wounded", CountedSixes(5), advantage=True).successes == 5
    assert len(roll(player, signe, "logic", 0, ["advantage"]).faces) == 3
    Visitor(gm).post("game-night")
    assert len(roll(player, signe, "logic", 0, ["advantage"]).faces) == 5
    with pytest.raises(Refusal, match="no Advantage"):
        pushing.push(player, Roll.objects.latest("pk").pk, "angry", dice(), advantage=True)


def test_a_tag_can_weigh_on_every_test(player, signe):
    visitor = Visitor(player)
    visitor.post("vaesen:add-item", signe.pk, kind="tag", name="Soaked")
    visitor.edit(fresh(signe).items[0], "bonus", -1)
    assert spelled(roll(player, signe, "learning", 0).terms)[-1] == ("Soaked", -1)
    assert Entry.objects.filter(quiet=False).count() == 1


def test_secret_is_never_dropped_without_a_word(player, signe, nils):
    for sent in ({"help": "true"}, {"opponent": nils.pk}):
        reply = Visitor(player).post(
            "vaesen:roll", signe.pk, test="stealth", secret="true", note="Pick his pocket", **sent
        )
        assert (reply.status_code, Entry.objects.count()) == (422, 0)


def test_a_hardship_cannot_have_a_secret_difficulty(gm, signe):
    reply = Visitor(gm).post(
        "vaesen:request", sheets=[signe.pk], test="force", hardship="true", needed=3, hidden="true"
    )
    assert "cannot be secret" in reply.text


def test_one_answer_to_a_request_is_undone_without_the_others(gm, player, friend, signe, nils):
    rolls.request_test(gm, [signe.pk, nils.pk], SKILLS["vigilance"], Stakes())
    hers, step = answer(player, signe, 0), last_entry()
    his = answer(friend, nils, 1)
    pushing.push(player, hers.pk, "angry", CountedSixes(1))
    undo(gm, step.pk)
    assert (fresh(hers).removed, fresh(signe).angry, fresh(his).removed) == (True, False, False)


def test_only_the_gm_overrules_broken(gm, player, signe):
    mark(signe, "physically_broken")
    for actor in (player, gm):
        Visitor(actor).post("vaesen:roll", signe.pk, test="logic", despite_broken="true")
    assert [each.barred for each in Roll.objects.order_by("pk")] == [True, False]
