from collections import defaultdict

import pytest

from rules.vaesen import conditions, pool
from rules.vaesen.conditions import Kind
from rules.vaesen.pool import Boost, Setup, Stats
from rules.vaesen.skills import SKILLS, TESTS
from tests.helpers import spelled


def stats(marks=(), boosts=(), cost=True, **ratings):
    return Stats(defaultdict(int, ratings), frozenset(marks), tuple(boosts), cost)


def size(character, test, **setup):
    return pool.size(pool.terms(character, Setup(TESTS[test], **setup)))


def test_all_modifiers_add_up():
    talent = Boost("t", "Nimble", 2, frozenset({"agility"}), always=True)
    character = stats(["exhausted"], [talent], physique=3, agility=2)
    assert spelled(pool.terms(character, Setup(SKILLS["agility"], modifier=2))) == [
        ("Physique", 3),
        ("Agility", 2),
        ("Exhausted", -1),
        ("Nimble", 2),
        ("Modifier", 2),
    ]
    assert size(character, "agility", modifier=2) == 8


def test_medicine_is_physical():
    assert size(stats(["battered", "angry"], precision=3, medicine=2), "medicine") == 4


def test_the_floor_applies_once_at_the_end():
    worn_out = stats(conditions.CONDITIONS[Kind.PHYSICAL], physique=2)
    assert size(worn_out, "force", helpers=1) == 1
    assert size(worn_out, "force", helpers=3) == 2


def test_five_helpers_give_three_dice():
    assert size(stats(logic=2), "learning", helpers=5) == 5


def test_a_bare_attribute_can_be_rolled():
    assert size(stats(["angry"], logic=4, learning=3), "logic") == 3


def test_broken_costs_no_fourth_die():
    assert size(stats([*conditions.CONDITIONS[Kind.PHYSICAL], "physically_broken"], physique=5), "force") == 2


def test_conditions_can_be_set_to_cost_nothing():
    assert size(stats(["angry"], cost=False, logic=4), "logic") == 4


def test_a_situational_boost_counts_only_when_switched_on_and_only_for_its_skill():
    character = stats(boosts=[Boost("lamp", "Lamp", 1, frozenset({"investigation"}))], logic=3)
    assert size(character, "investigation") == 3
    assert size(character, "investigation", switches={"lamp"}) == 4
    assert size(character, "learning", switches={"lamp"}) == 3


@pytest.mark.parametrize(("ignores", "sizes"), [("listed", [4, 2, 3]), ("mental", [4, 4, 3]), ("physical", [2, 2, 4])])
def test_a_talent_can_ignore_conditions(ignores, sizes):
    calm = Boost("calm", "Calm", tests=frozenset({"learning"}), always=True, ignores=ignores)
    character = stats(["angry", "hopeless", "wounded"], [calm, calm], logic=4, physique=4)
    assert [size(character, test) for test in ("learning", "vigilance", "force")] == sizes


def test_fourth_condition_breaks_the_character():
    marks = conditions.harm(frozenset({"exhausted", "wounded"}), Kind.PHYSICAL, 2)
    assert marks == {"exhausted", "battered", "wounded", "physically_broken"}


def test_three_conditions_do_not_break():
    assert conditions.harm(frozenset(), Kind.MENTAL, 3) == {"angry", "frightened", "hopeless"}


def test_the_physically_broken_fail_everything_and_the_mentally_broken_can_still_defend():
    assert all(pool.too_broken(frozenset({"physically_broken"}), test) for test in SKILLS.values())
    allowed = {key for key, test in SKILLS.items() if not pool.too_broken(frozenset({"mentally_broken"}), test)}
    assert allowed == {"agility", "close_combat", "force"}
