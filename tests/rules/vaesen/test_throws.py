from fractions import Fraction
from random import Random

import icepool
import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules.dice import RandomDice
from rules.refusal import Refusal
from rules.vaesen import odds, throws
from rules.vaesen.throws import CountedSixes, Throw
from rules.words import percent
from tests.helpers import dice


def test_a_push_keeps_the_sixes_and_happens_once():
    pushed = throws.push(Throw((6, 2, 3, 5)), dice(6, 1, 4))
    assert (pushed.faces, pushed.sixes) == ((6, 6, 1, 4), 2)
    with pytest.raises(Refusal, match="already been pushed"):
        throws.push(pushed, dice(1, 1))


def test_all_sixes_leave_nothing_to_push():
    with pytest.raises(Refusal, match="nothing to push"):
        throws.push(Throw((6, 6)), dice())


def test_more_sixes_than_dice_is_refused():
    with pytest.raises(Refusal, match="3 dice cannot show 4 sixes"):
        throws.throw(3, CountedSixes(4))


def test_a_pool_of_ten_thousand_is_refused():
    with pytest.raises(Refusal, match="1 to 100 dice"):
        throws.throw(10_000, RandomDice())


def test_a_forgotten_die_keeps_the_throw_and_shares_in_the_push():
    assert throws.grow(Throw((6, 2)), 3, dice(4)).faces == (6, 2, 4)
    assert throws.grow(Throw((6, 2), pushed=True), 3, dice(4, 6)).faces == (6, 2, 6)


def test_random_dice_show_every_face_and_no_other():
    assert set(RandomDice(Random(1)).throw(200, 6)) == {1, 2, 3, 4, 5, 6}


def test_the_published_odds():
    assert [round(odds.chance(n) * 100) for n in range(1, 11)] == [17, 31, 42, 52, 60, 67, 72, 77, 81, 84]
    assert [round(odds.chance(n, pushed=True) * 100) for n in range(1, 11)] == [31, 52, 67, 77, 84, 89, 92, 95, 96, 97]


def test_five_dice_needing_two():
    assert (percent(odds.chance(5, 2), 2), percent(odds.chance(5, 2, pushed=True), 2)) == ("19.62%", "48.32%")


@given(st.integers(1, 20), st.integers(1, 6), st.booleans())
def test_odds_agree_with_icepool(count, needed, pushed):
    die = icepool.d6.reroll([1, 2, 3, 4, 5], depth=int(pushed))
    assert odds.chance(count, needed, pushed=pushed) == (count @ (die == 6)).probability(">=", needed)


def test_the_chance_of_a_push_counts_only_the_dice_thrown_again():
    assert throws.push_chance(Throw((6, 1, 1)), short_by=2) == Fraction(1, 36)
    assert throws.push_chance(Throw((6, 1, 1)), short_by=0) == Fraction(11, 36)
