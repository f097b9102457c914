from fractions import Fraction

import icepool
import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules.knack import odds
from rules.knack.forecast import forecast
from rules.knack.wounds import Wound
from rules.words import percent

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
    assert [percent(chance, 2) for chance in odds.active(lead)] == shown


@given(st.integers(-30, 30), st.integers(-20, 150))
def test_passive_odds_equal_icepool_exactly(modifier, resistance):
    assert odds.chance(modifier, resistance) == PAIR.probability(">", resistance - modifier)


@given(st.integers(-70, 70))
def test_active_odds_agree_with_icepool(lead):
    expected = [LEAD.probability(comparison, -lead) for comparison in (">", "==", "<")]
    assert all(
        abs(ours - theirs) < Fraction(1, 10**22) for ours, theirs in zip(odds.active(lead), expected, strict=True)
    )


def test_nothing_is_impossible_to_exploding_dice():
    assert (percent(odds.chance(0, 1000)), percent(odds.active(99).win)) == ("<1%", ">99%")


@pytest.mark.parametrize(
    ("level", "health", "healing", "recovers"),
    [(12, 3, 3, "91.93%"), (22, 5, 5, "18.47%"), (22, 5, 15, "82.30%"), (30, 19, 0, "4.23%")],
)
def test_the_forecast(level, health, healing, recovers):
    assert percent(forecast(Wound.fresh(level, 0), 0, health, healing)[-1], 2) == recovers


@given(st.integers(0, 60), st.integers(-5, 25), st.integers(-10, 40))
def test_the_forecast_stops_within_its_bound_of_the_whole_sum(level, health, healing):
    recovered, lingering = 0.0, 1.0
    for day in range(200):
        if day and level + 2 * day > 20:
            lingering *= float(odds.chance(health, 20))
        heals = float(odds.chance(healing, level + 2 * day))
        recovered, lingering = recovered + lingering * heals, lingering * (1 - heals)
    assert forecast(Wound.fresh(level, 0), 0, health, healing)[-1] == pytest.approx(recovered, abs=1.1e-12)


def test_a_spent_try_puts_the_death_test_first():
    failed = Wound.fresh(22, 0).tested(False, 10)
    assert forecast(failed, 10, 5, 5)[:2] == (0, odds.chance(5, 20) * odds.chance(5, 24))
