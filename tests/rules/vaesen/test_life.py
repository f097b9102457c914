from collections import defaultdict
from fractions import Fraction

import icepool
import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules.facts import Plain
from rules.refusal import Refusal
from rules.terms import Term
from rules.vaesen import care, creation, foes, odds, pool, skills
from rules.vaesen.conditions import Kind
from rules.vaesen.sources import Damage
from rules.words import percent

DOCTOR = creation.ARCHETYPES[1]


def test_six_dice_opposed_by_four():
    assert [percent(chance, 2) for chance in odds.opposed(6, 4)] == ["42.96%", "34.06%", "22.97%"]


@given(st.integers(1, 12), st.integers(1, 12))
def test_opposed_odds_agree_with_icepool(mine, theirs):
    lead = mine @ (icepool.d6 == 6) - theirs @ (icepool.d6 == 6)
    assert odds.opposed(mine, theirs) == tuple(Fraction(lead.probability(how, 0)) for how in (">", "==", "<"))


def test_named_and_unnamed_helpers_share_the_cap():
    assert [term.value for term in pool.help_terms(2, ["A", "B"])] == [1, 1, 1]
    assert [term.value for term in pool.help_terms(0, "ABCDE")] == [1, 1, 1, 0, 0]


def test_the_counter_skills():
    pairs = {key: skills.counter(skills.SKILLS[key]).key for key in ("stealth", "manipulation", "force")}
    assert pairs == {"stealth": "vigilance", "manipulation": "observation", "force": "force"}


def test_first_aid_lifts_broken_free_and_clears_one_per_extra():
    marks = frozenset({"physically_broken", "wounded", "battered", "angry"})
    assert care.first_aid(marks, Kind.PHYSICAL, ["wounded"], 1) == {"battered", "angry"}
    for picked in (["wounded", "battered"], ["angry"]):
        with pytest.raises(Refusal):
            care.first_aid(marks, Kind.PHYSICAL, picked, 1)


def test_an_npc_loses_a_die_per_damage_and_breaks_past_its_toughness():
    toughness = dict.fromkeys(Kind, 2)
    assert foes.of_npc({Kind.PHYSICAL: 2, Kind.MENTAL: 0}, toughness) == (
        set(),
        {Kind.PHYSICAL: Term(Damage(), -2)},
    )
    assert foes.of_npc({Kind.PHYSICAL: 0, Kind.MENTAL: 3}, toughness)[0] == {"mentally_broken"}


def test_only_a_vaesens_latest_row_counts_and_the_last_is_broken():
    rows = [Term(Plain("Creaking"), -1), Term(Plain("Overflowing"), 2), Term(Plain("Drained"), 0)]
    assert foes.of_vaesen(rows, 2) == (set(), dict.fromkeys(Kind, rows[1]))
    assert (foes.of_vaesen(rows, 0), len(foes.of_vaesen(rows, 3)[0]), foes.of_vaesen([], 2)[0]) == (
        (set(), {}),
        2,
        set(),
    )


@pytest.mark.parametrize(
    ("age", "points"), [("17", (15, 10)), ("25", (15, 10)), ("26", (14, 12)), ("about 50", (14, 12)), ("51", (13, 14))]
)
def test_points_by_age(age, points):
    assert creation.points_left(defaultdict(int), creation.age_group(age), None) == points


def test_resources_over_the_lowest_cost_skill_points():
    ratings = defaultdict(int, resources=6, medicine=3, logic=5)
    assert creation.points_left(ratings, creation.age_group("41"), DOCTOR) == (9, 7)


def test_only_the_main_ratings_go_one_higher():
    ratings = defaultdict(int, physique=5, precision=2, logic=5, empathy=2, medicine=3, stealth=3, resources=7)
    assert [warning.split()[0] for warning in creation.warnings(ratings, DOCTOR).values()] == [
        "Physique",
        "Stealth",
        "Resources",
    ]
