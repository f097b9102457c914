from random import Random

import pytest
from django.db import connection, transaction
from django.test.utils import CaptureQueriesContext

from campaigns import lifecycle
from campaigns.undo import undo
from rules.clock import DAY
from rules.dice import RandomDice
from rules.knack.house import Rules
from rules.knack.modifiers import Setup
from rules.refusal import Refusal
from sheets import cast, prompts
from sheets.knack import advance, damage, healing, rolls
from sheets.knack.models import Advance, Sheet, Wound
from sheets.knack.stakes import Stakes
from sheets.models import Prompt
from tests.helpers import Visitor, dice, fresh, last_entry, spelled, text

START = 8 * 60


def wound(gm, sheet, level):
    damage.deal_damage(gm, sheet.pk, level + sheet.health + 2, "", dice(1, 1))
    return Wound.objects.latest("pk")


def answer(actor, *faces, wait=False):
    thrown = dice(*faces)
    prompt = Prompt.objects.get(removed=False, character__player=actor.user)
    advance.answer(actor, prompt.pk, wait, lambda due: thrown, dice())
    assert not thrown.faces


def elapsed(gm):
    return fresh(gm.campaign).clock - START


def test_healing_waits_ten_minutes_and_then_a_day_after_a_failure(gm, player, marit):
    hurt = wound(gm, marit, 8)
    with pytest.raises(Refusal, match="in 10 minutes"):
        healing.try_healing(player, hurt.pk, dice(9, 9))
    advance.advance_clock(gm, 10, dice())
    answer(player, wait=True)
    assert not healing.try_healing(player, hurt.pk, dice(3, 3)).passed
    with pytest.raises(Refusal, match="in 1 day"):
        healing.try_healing(player, hurt.pk, dice(9, 9))


def test_a_healer_makes_an_ordinary_test_with_assistants(gm, player, friend, marit, edda):
    hurt = wound(gm, marit, 12)
    healing.set_waiting(player, marit.pk, True)
    healing.choose_healer(player, marit.pk, edda.pk)
    advance.advance_clock(gm, 10, dice(), throw_all=True)
    prompt = rolls.ask_for_help(friend, edda.pk, Setup("Healing"), Stakes(wound=hurt.pk, resistance=0))
    rolls.add_assistant(gm, prompt.pk, "Nurse", 5)
    roll = rolls.answer(friend, prompt.pk, None, dice(1, 1))
    assert (roll.total, roll.resistance, fresh(marit).is_down) == (13, 12, False)


def test_the_chosen_healer_is_used_unless_they_are_down(gm, player, marit, edda):
    wound(gm, marit, 15)
    healing.choose_healer(player, marit.pk, edda.pk)
    assert spelled(healing.carer(fresh(marit), fresh(edda))[1]) == [("Healing", 7)]
    wound(gm, edda, 1)
    assert spelled(healing.carer(fresh(marit), fresh(edda))[1]) == [("Health", 2)]


def test_serious_wounds_stack_spare_health_tests_and_end_after_two_weeks(gm, player, marit):
    wound(gm, marit, 11)
    assert wound(gm, marit, 6).level == 11
    advance.advance_clock(gm, 10, dice(9, 9, 9, 9), throw_all=True)
    roll = rolls.roll_test(player, marit.pk, Setup("Ride"), Stakes(), dice(1, 1))
    assert spelled(roll.terms)[-1] == ("2 Serious Wounds", -10)
    assert damage.roll_health(player, marit.pk, Stakes(), dice(1, 1)).modifier == 2
    assert "until Day 15, 08:10" in Visitor(player).open("sheet", marit.pk).text
    assert wound(gm, marit, 1).level == 11
    undo(gm, last_entry().pk)
    advance.advance_clock(gm, 14 * DAY - 1, dice())
    assert fresh(marit).serious_wounds() == 2
    assert "penalty ends" in str(advance.advance_clock(gm, 1, dice()).report[0].happenings[0].fact)
    assert fresh(marit).serious_wounds() == 0


def test_a_character_is_up_only_when_every_wound_is_healed(gm, marit):
    wound(gm, marit, 2), wound(gm, marit, 9)
    advance.advance_clock(gm, 10, dice(2, 2, 2, 2), throw_all=True)
    assert [each.level for each in fresh(marit).open_wounds] == [9]


def test_a_death_ends_the_day_and_the_whole_advance_is_undone_as_one(gm, player, marit):
    marit.health = 4
    marit.save()
    hurt = wound(gm, marit, 25)
    card = advance.advance_clock(gm, 3 * DAY, dice()).card
    answer(player, 9, 7, wait=True)
    assert (fresh(marit).dead, fresh(hurt).level, elapsed(gm)) == (True, 27, 3 * DAY)
    assert "Day 2, 08:00: dies." in text(Visitor(player).open("log"))
    undo(gm, card.pk)
    assert (fresh(marit).dead, fresh(hurt).level, elapsed(gm)) == (False, 25, 0)


def test_an_advance_pauses_with_one_prompt_per_player_per_day(gm, player, friend, marit, edda):
    wound(gm, marit, 9), wound(gm, marit, 8), wound(gm, edda, 9)
    advance.advance_clock(gm, 2 * DAY, dice())
    assert Prompt.objects.filter(removed=False).count() == 2
    with pytest.raises(Refusal, match="still waiting"):
        advance.advance_clock(gm, 10, dice())
    answer(player, 1, 1, 1, 1)
    assert elapsed(gm) == 0
    answer(friend, 9, 9)
    assert (elapsed(gm), Prompt.objects.filter(removed=False).count()) == (DAY, 1)
    answer(player, wait=True)
    assert (elapsed(gm), [each.level for each in fresh(marit).open_wounds]) == (2 * DAY, [13, 12])


def test_the_gm_can_have_the_rest_thrown_but_not_for_a_patient_who_waits(gm, player, marit, edda):
    wound(gm, marit, 1), wound(gm, edda, 1)
    card = advance.advance_clock(gm, 3 * DAY, dice()).card
    answer(player, wait=True)
    advance.throw_the_rest(gm, card.pk, dice(9, 9))
    assert (elapsed(gm), fresh(edda).is_down, fresh(marit).open_wounds[0].level) == (3 * DAY, False, 7)


def test_a_withdrawn_day_spares_the_tests_and_moves_on(gm, marit):
    hurt = wound(gm, marit, 30)
    advance.advance_clock(gm, DAY, dice())
    prompts.withdraw(gm, Sheet, Prompt.objects.get().pk, advance.after_withdrawal)
    assert (elapsed(gm), fresh(hurt).level, fresh(marit).dead) == (DAY, 32, False)


def test_npcs_never_pause_an_advance_and_stay_out_of_players_summaries(gm, player):
    spy = cast.create_npc(gm, Sheet, "Grey Spy")
    wound(gm, spy, 30)
    advance.advance_clock(gm, 5 * DAY, dice(1, 1, 1, 1))
    assert (elapsed(gm), fresh(spy).dead) == (5 * DAY, True)
    assert ["Grey Spy" in Visitor(actor).open("log").text for actor in (gm, player)] == [True, False]


def test_the_clock_does_not_go_back_past_a_later_wound(gm, marit):
    card = advance.advance_clock(gm, DAY, dice()).card
    wound(gm, marit, 3)
    with pytest.raises(Refusal, match="Marit takes damage"):
        undo(gm, card.pk)


def test_ten_thousand_years_are_refused(gm):
    assert "ten years" in Visitor(gm).post("knack:advance", days=3_650_000).text
    assert elapsed(gm) == 0


def test_a_year_costs_no_more_queries_than_a_week_and_stays_one_short_card(gm, marit):
    marit.health = 19
    marit.save()
    wound(gm, marit, 200)
    counts = []
    for days in (7, 365):
        with CaptureQueriesContext(connection) as queries:
            advance.advance_clock(gm, days * DAY, RandomDice(Random(1)), throw_all=True)
        counts.append(len(queries))
    assert counts[0] == counts[1]
    assert len(Advance.objects.latest("pk").report[0].tests) == 30


def random_rules(random):
    numbers = {"daily_rise": 4, "serious_over": 12, "serious_days": 9, "first_try": 2 * DAY, "death_resistance": 15}
    switches = {name: random.random() < 0.7 for name in ("ties_pass", "hinders_recovery")}
    return (
        {name: random.randint(0, most) for name, most in numbers.items()}
        | switches
        | {"retry_days": random.randint(1, 3)}
    )


@pytest.mark.parametrize("seed", range(16))
def test_single_days_equal_one_advance_on_the_same_dice(gm, player, marit, edda, seed):
    random = Random(seed)
    if seed % 2:
        lifecycle.configure(gm, Rules, random_rules(random))
    healing.choose_healer(player, marit.pk, edda.pk)
    for sheet in random.choices([marit, marit, edda], k=4):
        wound(gm, sheet, random.randint(0, 16))
        advance.advance_clock(gm, random.randint(1, 9), RandomDice(random), throw_all=True)

    def outcome(spans):
        thrown, point = RandomDice(Random(seed)), transaction.savepoint_create()
        for days in spans:
            advance.advance_clock(gm, days * DAY, thrown, throw_all=True)
        rows = [list(model.objects.order_by("pk").values()) for model in (Wound, Sheet)]
        state = rows, elapsed(gm), thrown.throw(3, 10)
        transaction.savepoint_rollback(point)
        return state

    assert outcome([1] * 18) == outcome([18])


def test_a_wound_shows_what_comes_next_and_its_forecast_with_each_healer(gm, player, marit, edda):
    marit.health = 3
    marit.save()
    wound(gm, marit, 12)
    page = text(Visitor(player).open("sheet", marit.pk))
    assert "Healing test in 10 minutes Worsens by 2 in 1 day Death test in 5 days" in page
    assert "Alone +3 92% chosen With Edda +7 >99%" in page


def test_one_wait_does_not_last_into_the_next_advance(gm, player, marit):
    wound(gm, marit, 5)
    advance.advance_clock(gm, 10, dice())
    answer(player, wait=True)
    advance.advance_clock(gm, 30 * DAY, dice(9, 9), throw_all=True)
    assert not fresh(marit).is_down


def test_nobody_burns_the_try_of_a_patient_who_waits_for_another(gm, player, friend, marit, edda):
    hurt = wound(gm, marit, 12)
    healing.set_waiting(player, marit.pk, True)
    assert "no healing test" in str(advance.advance_clock(gm, 10, dice(), throw_all=True).report[0].happenings[0].fact)
    with pytest.raises(Refusal, match="another healer"):
        rolls.roll_test(friend, edda.pk, Setup(), Stakes(wound=hurt.pk), dice(1, 1))


def test_a_wound_that_has_killed_is_not_voided_from_under_the_death(gm, marit):
    wound(gm, marit, 30)
    card = last_entry()
    advance.advance_clock(gm, DAY, dice(1, 1, 1, 1), throw_all=True)
    with pytest.raises(Refusal, match="Time passes"):
        undo(gm, card.pk)
