from collections import Counter
from fractions import Fraction
from functools import cache
from itertools import cycle
from math import prod

import icepool
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rules.clock import DAY
from rules.knack import duel, odds
from rules.knack.duel import Fighter
from rules.knack.forecast import forecast, fresh_forecast
from rules.knack.house import USUAL, Rules, Side
from rules.knack.wounds import Patient, Wound
from rules.words import percent
from tests.rules.knack.variants import house_rules

PAIR = 2 @ icepool.d10.explode(depth=25)
LEAD = PAIR - PAIR


@pytest.mark.parametrize(
    ("over", "chance"),
    {2: "99/100", 10: "11/20", 11: "47/100", 15: "23/100", 20: "1/10", 30: "29/2000", 45: "13/20000"}.items(),
)
def test_dice_alone(over, chance):
    assert odds.dice_over(over) == Fraction(chance)


@pytest.mark.parametrize(("lead", "shown"), [(0, ["47.28%", "5.44%", "47.28%"]), (5, ["72.58%", "4.05%", "23.37%"])])
def test_active_tests(lead, shown):
    assert [percent(chance, 2) for chance in odds.active(lead, Side.ATTACKER, USUAL)] == shown


def passes(rules):
    return ">=" if rules.ties_pass else ">"


@given(st.integers(-30, 30), st.integers(-20, 150), house_rules())
def test_passive_odds_equal_icepool_exactly(modifier, resistance, rules):
    assert odds.chance(modifier, resistance, rules) == PAIR.probability(passes(rules), resistance - modifier)


@given(st.integers(-70, 70), st.sampled_from([Side.ATTACKER, Side.DEFENDER]), house_rules())
def test_active_odds_agree_with_icepool(lead, side, rules):
    win, tie, lose = (LEAD.probability(comparison, -lead) for comparison in (">", "==", "<"))
    by_tie_winner = {Side.NOBODY: (win, tie, lose), side: (win + tie, 0, lose)}
    expected = by_tie_winner.get(rules.tie_winner, (win, 0, lose + tie))
    found = odds.active(lead, side, rules)
    assert all(abs(ours - theirs) < Fraction(1, 10**22) for ours, theirs in zip(found, expected, strict=True))


def test_nothing_is_impossible_to_exploding_dice():
    assert percent(odds.chance(0, 1000, USUAL)) == "<1%"
    assert percent(odds.active(99, Side.ATTACKER, USUAL).win) == ">99%"
    assert percent(duel.winning_chance(Fighter(99, 99, 99), Fighter(-99, -99, -99), USUAL)) == ">99%"


@pytest.mark.parametrize(
    ("level", "health", "healing", "recovers"),
    [(12, 3, 3, "91.93%"), (22, 5, 5, "18.47%"), (22, 5, 15, "82.30%"), (30, 19, 0, "4.23%")],
)
def test_the_forecast(level, health, healing, recovers):
    assert percent(fresh_forecast(level, health, healing, USUAL)[-1], 2) == recovers


@cache
def dice_pass(comparison, number):
    return float(PAIR.probability(comparison, number))


def fate(level, health, healer, rules, earlier=0):
    """The chances to recover and to die, found by playing a wound's days one by one."""
    recovered, died, lingering = 0.0, 0.0, 1.0
    first_day = rules.first_try // DAY
    for day in range(100_000):
        now = level + rules.daily_rise * day
        if day and now > rules.deadly_over:
            fails = 1 - dice_pass(passes(rules), rules.death_resistance - health)
            died, lingering = died + lingering * fails, lingering * (1 - fails)
        if day >= first_day and (day - first_day) % rules.retry_days == 0:
            serious = earlier + (now > rules.serious_over) if rules.hinders_recovery else 0
            modifier = health + serious * rules.serious_penalty if healer is None else healer
            heals = dice_pass(passes(rules), min(now - modifier, 250))
            recovered, lingering = recovered + lingering * heals, lingering * (1 - heals)
        if lingering < 1e-14 or (now > 300 and not fails):
            break
    return recovered, died


@given(st.integers(0, 25), st.integers(0, 25), st.none() | st.integers(0, 40), house_rules())
def test_the_forecast_stops_within_its_bound_of_the_whole_sum(level, health, healer, rules):
    expected = fate(level, health, healer, rules)[0]
    assert fresh_forecast(level, health, healer, rules)[-1] == pytest.approx(expected, abs=2e-12)


def test_a_spent_try_puts_the_death_test_first():
    failed = Wound.fresh(22, 0, USUAL).tested(False, 10, USUAL)
    second_day = odds.chance(5, 20, USUAL) * odds.chance(5, 24, USUAL)
    assert forecast(Patient((failed,)), 10, 5, 5, USUAL)[:2] == (0, second_day)


@pytest.mark.parametrize("daily_rise", [0, 1])
def test_an_old_serious_wound_hinders_the_forecast_until_it_fades(daily_rise):
    rules = Rules(hinders_recovery=True, serious_days=2, daily_rise=daily_rise)
    scar = Wound.fresh(12, -DAY, rules, key=1).tested(True, -DAY + 20, rules)
    days = forecast(Patient((Wound.fresh(8, 0, rules),), scars=(scar,)), 0, 0, None, rules)
    misses = [1 - odds.chance(penalty, 8 + daily_rise * day, rules) for day, penalty in enumerate([-5, -5, 0])]
    assert 1 - days[2] == prod(misses)


SHORT_PAIR = 2 @ icepool.d10.explode(depth=15)
SHORT_LEAD = SHORT_PAIR - SHORT_PAIR


def wounds_by_icepool(striker, struck, wins_ties, rules):
    penalty = rules.serious_penalty * (striker.serious_wounds - struck.serious_wounds)
    margins = (SHORT_LEAD + striker.modifier - struck.modifier + penalty).map(
        lambda margin: margin if margin > 0 or (wins_ties and margin == 0) else -1000
    )
    shortfalls = margins + striker.weapon - SHORT_PAIR - struck.health
    added = struck.serious_wounds * rules.serious_levels
    whole = shortfalls.denominator()
    return Counter({n + added: ways / whole for n, ways in shortfalls.items() if n >= int(rules.ties_pass)})


def duel_by_icepool(a, b, rules):
    """Each fighter's chance of each wound, and the mean number of exchanges, found by playing them one by one."""
    first, second = (rules.tie_winner == side for side in (Side.ATTACKER, Side.DEFENDER))
    turns = [
        (wounds_by_icepool(b, a, second, rules), wounds_by_icepool(a, b, first, rules)),
        (wounds_by_icepool(b, a, first, rules), wounds_by_icepool(a, b, second, rules)),
    ]
    ends = [of_a.total() + of_b.total() for of_a, of_b in turns]
    reached, standing = [0.0, 0.0], 1.0
    for turn in cycle((0, 1)):
        reached[turn] += standing
        standing *= 1 - ends[turn]
        if standing < 1e-14:
            break
    wounds = [
        {level: reached[0] * one[level] + reached[1] * two[level] for level in one | two}
        for one, two in zip(*turns, strict=True)
    ]
    return wounds, sum(reached)


FIGHTERS = st.builds(Fighter, st.integers(-10, 15), st.integers(-2, 12), st.integers(-3, 10), st.integers(0, 2))


@settings(max_examples=20, deadline=None)
@given(FIGHTERS, FIGHTERS, st.integers(-5, 20), house_rules())
def test_the_duel_agrees_with_icepool(a, b, healer, rules):
    found = duel.forecast(a, b, healer, rules)
    wounds, exchanges = duel_by_icepool(a, b, rules)
    assert found.exchanges == pytest.approx(exchanges, rel=1e-9)
    for fighter, fall, chances in zip((a, b), (found.a, found.b), wounds, strict=True):
        falls = sum(chances.values())
        levels = {level: chance / falls for level, chance in chances.items() if chance / falls > 1e-11}
        assert fall.chance == pytest.approx(falls, rel=1e-9)
        assert {level: fall.levels[level] for level in levels} == pytest.approx(levels, abs=1e-9)
        assert fall.serious == pytest.approx(sum(levels[n] for n in levels if n > rules.serious_over), abs=1e-9)
        for carer, kills in ((None, fall.kills_untended), (healer, fall.kills_tended)):
            assert kills == pytest.approx(deaths(levels, fighter, carer, rules), abs=1e-9)


def deaths(levels, fighter, healer, rules):
    can_kill = {level: chance for level, chance in levels.items() if rules.daily_rise or level > rules.deadly_over}
    return sum(
        chance * fate(level, fighter.health, healer, rules, fighter.serious_wounds)[1]
        for level, chance in can_kill.items()
    )


def test_two_who_can_hardly_hurt_each_other_still_have_even_chances():
    rock = Fighter(0, -99, 99)
    found = duel.forecast(rock, rock, None, USUAL)
    assert (found.a.chance, found.a.kills_untended, found.exchanges > 1e15) == (pytest.approx(0.5), 0, True)
