import re

import pytest

from campaigns import members
from campaigns.undo import undo
from rules.knack.modifiers import Setup
from rules.refusal import Refusal
from sheets import cast
from sheets.knack import damage, rolls, traits
from sheets.knack.models import Roll, Sheet
from sheets.knack.stakes import Stakes
from sheets.models import Prompt
from tests.helpers import Visitor, dice, fresh, said, text


def levels(sheet):
    return [wound.level for wound in fresh(sheet).open_wounds]


def exchange(player, marit, edda, friend, attack, rest, **stakes):
    setup = Setup("Sword", gear=["Sabre"])
    rolls.roll_test(player, marit.pk, setup, Stakes(**{"opponent": edda.pk, "combat": True} | stakes), dice(*attack))
    return rolls.answer(friend, Prompt.objects.get(removed=False).pk, None, dice(*rest))


def test_one_card_runs_from_margin_to_wound_and_is_undone_as_one(gm, player, friend, marit, edda):
    traits.add_equipment(player, marit.pk, "Sabre", damage=3)
    defence = exchange(player, marit, edda, friend, (10, 3, 7), (7, 7, 3, 4))
    attack, _, health = Roll.objects.filter(card=defence.card).order_by("pk")
    assert (attack.total, defence.total, health.resistance, health.total, levels(edda)) == (24, 15, 12, 9, [3])
    undo(gm, defence.card_id)
    assert levels(edda) == []


def test_a_tie_does_no_damage(player, friend, marit, edda):
    assert said(exchange(player, marit, edda, friend, (1, 1), (2, 3)).remarks) == ["A tie: nobody wins"]


@pytest.mark.parametrize(("stakes", "wounds"), [({}, [9]), ({"one_sided": True}, []), ({"combat": False}, [])])
def test_a_losing_attacker_is_hurt_only_in_two_sided_combat(player, friend, marit, edda, stakes, wounds):
    exchange(player, marit, edda, friend, (1, 1), (9, 9, 1, 1), **stakes)
    assert levels(marit) == wounds


def test_the_first_throw_is_covered_until_the_opponent_has_chosen(player, friend, marit, edda):
    defender = Visitor(friend)
    rolls.roll_test(player, marit.pk, Setup("Sword"), Stakes(opponent=edda.pk), dice(9, 8))
    card = defender.poll().text
    assert ("Total" in card, 'class="d10' in card, "win 32%" in card) == (False, False, True)
    defender.post("knack:answer", Prompt.objects.get().pk, skill="Ride", second="", faces="9 9")
    assert "Edda wins by 3" in said(Roll.objects.get(is_reply=True).remarks)


def test_a_quick_npc_answers_at_once_is_simply_down_and_shows_no_numbers(player, marit, bandit):
    visitor = Visitor(player)
    tray = visitor.ask("knack:setup", marit.pk, skill="Sword", opponent=bandit.pk).text
    fight = Stakes(opponent=bandit.pk, combat=True)
    rolls.roll_test(player, marit.pk, Setup("Sword"), fight, dice(10, 10, 10, 10, 5, 5, 1, 1, 1, 1))
    card = text(visitor.poll())
    assert (fresh(bandit).down, fresh(bandit).wounds, "Toll bandit is down" in card) == (True, [], True)
    assert not re.search(r"\+37|Health \+1|%", card + tray)


def test_a_hidden_npc_cannot_be_picked_and_attacks_as_someone(gm, player, marit):
    spy = cast.create_npc(gm, Sheet, "Grey Spy", quick=True, combat=6)
    visitor = Visitor(player, "cast:0")
    assert visitor.post("knack:roll", marit.pk, skill="Sword", opponent=spy.pk).status_code == 404
    traits.add_equipment(gm, spy.pk, "Stiletto", damage=2)
    rolls.roll_test(gm, spy.pk, fresh(spy).usual(""), Stakes(opponent=marit.pk, combat=True), dice(9, 9))
    seen = visitor.poll().text + visitor.post("knack:answer", Prompt.objects.get().pk, faces="1 1").text
    seen += visitor.ask("knack:setup", marit.pk).text + visitor.ask("history", marit.pk).text
    assert ("Someone fights Marit" in seen, "Grey" in seen, "Stiletto" in seen, "tie " in seen) == (
        True,
        False,
        False,
        False,
    )


def test_direct_damage_and_a_tie_at_level_zero(gm, marit):
    damage.deal_damage(gm, marit.pk, 9, "Fall", dice(3, 4))
    assert (levels(marit), fresh(marit).is_down) == ([0], True)


def test_someone_with_real_dice_throws_their_own_health_test(gm, player, marit):
    members.use_real_dice(player, True)
    damage.deal_damage(gm, marit.pk, 12, "", dice())
    assert "Health against 12" in Visitor(player).open("log").text
    Visitor(player).post("knack:answer-health", Prompt.objects.get().pk, faces="3 4")
    assert levels(marit) == [3]


def test_the_incapacitated_make_no_test_but_health_and_do_not_assist(gm, player, friend, marit, edda):
    damage.deal_damage(gm, marit.pk, 12, "", dice(1, 1))
    with pytest.raises(Refusal, match="incapacitated"):
        rolls.roll_test(player, marit.pk, Setup("Ride"), Stakes(), dice(1, 1))
    with pytest.raises(Refusal, match="no state to help"):
        rolls.assist(player, rolls.ask_for_help(friend, edda.pk, Setup("Ride"), Stakes()).pk, marit.pk)
    assert damage.roll_health(player, marit.pk, Stakes(), dice(1, 1)).total == 4


def test_the_gm_can_call_a_death_test_or_a_death(gm, player, marit, edda):
    damage.call_death_test(gm, marit.pk, dice())
    damage.answer(player, Prompt.objects.get().pk, dice(9, 9))
    damage.declare(gm, edda.pk, "dead", True)
    assert (fresh(marit).dead, fresh(edda).dead) == (True, True)
    assert "Marit Voss is dead" in Visitor(player).open("sheet", marit.pk).text
    assert Visitor(player).post("knack:dead", marit.pk, on="false").status_code == 422
