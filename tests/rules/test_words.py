from fractions import Fraction

import pytest

from rules.words import _, listing, percent


@pytest.mark.parametrize(
    ("chance", "shown"),
    [(0, "0%"), (1, "100%"), (Fraction(1, 10**400), "<1%"), (1 - Fraction(1, 10**40), ">99%"), (0.4213, "42%")],
)
def test_only_the_impossible_and_the_certain_are_shown_as_such(chance, shown):
    assert percent(chance) == shown


def test_decimals_keep_the_same_promise():
    assert percent(Fraction(1, 10**6), 2) == "<0.01%"
    assert percent(0.999999, 2) == ">99.99%"


def test_braces_in_a_name_stay_text():
    assert _("{who} rolled", who="{who.__class__}") == "{who.__class__} rolled"


def test_listing():
    assert [listing("abc"[:n]) for n in range(4)] == ["", "a", "a and b", "a, b and c"]
