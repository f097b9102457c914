from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules.clock import DAY, HOUR
from rules.knack import harm
from rules.knack.house import USUAL, Rules
from rules.knack.wounds import Patient, Step, Wound, at_worst, live_through
from tests.rules.knack.variants import house_rules


def death_days(*wounds, days=8):
    return [due.at / DAY for due in at_worst(Patient(wounds), days * DAY, USUAL)[1] if due.step == Step.DEATH_TEST]


def test_a_total_must_be_greater():
    assert (harm.passes(45, 45, False), harm.passes(46, 45, False)) == (False, True)


@pytest.mark.parametrize(
    ("damage", "health", "serious", "level"), [(12, 9, 0, 3), (9, 9, 0, 0), (9, 10, 2, None), (9, 8, 2, 11)]
)
def test_wound_level(damage, health, serious, level):
    assert harm.wound_level(damage, health, serious, USUAL) == level


def test_level_nine_is_serious_after_one_day_and_deadly_after_six():
    wound = Wound.fresh(9, 0, USUAL)
    assert at_worst(Patient((wound,)), DAY, USUAL)[0].wounds[0].is_serious(USUAL)
    assert death_days(wound) == [6, 7, 8]
    assert (wound.passes_level_at(10, USUAL), wound.passes_level_at(20, USUAL)) == (DAY, 6 * DAY)


def test_ten_is_not_serious_and_twenty_is_first_tested_the_next_day():
    assert (Wound.fresh(10, 0, USUAL).is_serious(USUAL), Wound.fresh(20, 0, USUAL).is_serious(USUAL)) == (False, True)
    first = next(
        due for due in at_worst(Patient((Wound.fresh(20, 0, USUAL),)), DAY, USUAL)[1] if due.step == Step.DEATH_TEST
    )
    assert (first.at, first.wound.level) == (DAY, 22)


def test_the_level_rises_then_death_then_healing():
    wound = Wound.fresh(25, 0, USUAL)._replace(try_at=DAY, asks_at=DAY)
    assert [(due.step, due.resistance) for due in at_worst(Patient((wound,)), DAY, USUAL)[1]] == [
        (Step.DEATH_TEST, 20),
        (Step.HEALING_TEST, 27),
    ]


def test_one_death_test_in_any_24_hours():
    assert death_days(
        Wound.fresh(25, 0, USUAL, 1), Wound.fresh(25, 5 * HOUR, USUAL, 2), Wound.fresh(30, 0, USUAL, 3), days=3
    ) == [1, 2, 3]


def test_waiting_keeps_the_try_and_failing_spends_it():
    wound = Wound.fresh(5, 0, USUAL)
    assert (wound.tested(None, 10, USUAL).try_at, wound.tested(False, 60, USUAL).try_at) == (10, 60 + DAY)


def test_a_serious_wound_weighs_until_fourteen_days_after_healing():
    wound = Wound.fresh(11, 0, USUAL).tested(True, 10, USUAL)
    assert [wound.weighs(at, USUAL) for at in (0, 9 + 14 * DAY, 10 + 14 * DAY)] == [True, True, False]


@given(
    st.lists(st.tuples(st.integers(0, 30), st.integers(0, DAY)), max_size=3),
    st.lists(st.integers(0, 20 * DAY)),
    st.integers(),
    house_rules(),
)
def test_where_the_clock_stops_on_the_way_makes_no_difference(taken, stops, seed, rules):
    def lived(stops):
        patient, random = (
            Patient(tuple(Wound.fresh(*wound, rules, key) for key, wound in enumerate(taken))),
            Random(seed),
        )
        for until in [*sorted(stops), 20 * DAY]:
            patient = live_through(
                patient,
                until,
                lambda due: random.random() < (0.8 if due.step == Step.DEATH_TEST else 0.1 + due.serious_wounds / 10),
                rules,
            )
        return patient

    assert lived(stops) == lived([])


def test_a_wound_that_never_rises_is_tested_for_death_only_if_it_is_deadly():
    rules = Rules(daily_rise=0)
    mild, deadly = Wound.fresh(20, 0, rules), Wound.fresh(21, 0, rules)
    assert (mild.passes_level_at(20, rules), deadly.passes_level_at(20, rules)) == (None, DAY)


def test_a_healed_wound_stays_as_serious_as_it_was():
    mild, serious = (Wound.fresh(level, 0, USUAL).tested(True, 10, USUAL) for level in (8, 12))
    assert (mild.weighs(20, Rules(serious_over=5)), serious.weighs(20, Rules(serious_over=15))) == (False, True)
