import pytest

from rules.facts import Named, Plain
from rules.knack import modifiers, ratings, throws
from rules.knack.house import USUAL
from rules.knack.modifiers import Gear, Kind, Rating, Setup, Stats
from rules.refusal import Refusal
from rules.terms import Term, total
from tests.helpers import dice

RATINGS = [
    Rating("Quick", Kind.ABILITY, 2),
    Rating("Clumsy", Kind.ABILITY, -1),
    Rating("Ride", Kind.SKILL, 3),
    Rating("Climb", Kind.SKILL, 4),
    Rating("Horses", Kind.KNACK, 1),
]
MARIT = Stats(
    {rating.name.lower(): rating for rating in RATINGS}, [Gear("Rope", 2, 0), Gear("Axe", 0, 3), Gear("Pin", 0, 1)]
)


def modifier(*choices, **named):
    return total(modifiers.terms(MARIT, Setup(*choices, **named)))


def test_each_die_explodes_on_its_own():
    chains = throws.throw(dice(10, 10, 3, 7))
    assert chains == [[10, 10, 3], [7]]
    assert throws.pips(chains) + modifier("Climb", "Quick", "Horses") == 37


def test_a_second_skill_takes_the_knacks_place_but_never_counts_twice():
    assert (modifier("Climb", second="Ride"), modifier("Climb", second="climb")) == (7, 4)


def test_a_rating_counts_only_in_its_own_place():
    assert modifier("Horses", "Ride", "Quick") == -5


def test_negative_abilities_do_not_use_up_the_ability_and_count_once():
    assert modifier("Ride", "Quick", negatives=["Clumsy", "Quick"]) == 4
    assert modifier("Ride", "Clumsy", negatives=["Clumsy"]) == 2


def test_untrained_is_minus_five_and_some_tasks_need_training():
    assert modifier(ability="Quick", task="Swim") == -3
    with pytest.raises(Refusal, match="surgery cannot be tried"):
        modifiers.check_trained(MARIT, Setup(task="surgery"))


def test_a_stand_in_takes_its_penalty_and_can_be_cemented():
    driving = Setup("Ride", task="Drive Carriage", penalty=-2)
    assert (total(modifiers.terms(MARIT, driving)), modifiers.cementable(MARIT, driving)) == (1, 1)
    assert modifiers.cementable(MARIT, Setup("Ride", task="climb", penalty=-2)) is None


def test_equipment_and_circumstances_add_and_one_weapon_strikes():
    setup = Setup("Climb", gear=["Rope", "Axe", "Pin"], circumstances=[Term(Plain("Rain"), -3)])
    assert (total(modifiers.terms(MARIT, setup)), modifiers.weapon(MARIT, setup)) == (3, Term(Named(None, "Axe"), 3))


@pytest.mark.parametrize(("rated", "gives"), [([1, 6, 2], [4, 2, 1]), ([9] * 5, [4, 3, 2, 1, 0]), ([0, -2], [0, 0])])
def test_assistants(rated, gives):
    assistants = [Term(Plain("A"), rating) for rating in rated]
    assert [term.value for term in modifiers.assistance(assistants, USUAL)] == gives


@pytest.mark.parametrize(("text", "pips"), [("3 7", 10), ("10+4, 7", 21), ("7 4 10", 21), ("0 0 2 and 1", 23)])
def test_real_dice_as_typed(text, pips):
    assert throws.pips(throws.throw(throws.typed(text))) == pips


@pytest.mark.parametrize("text", ["", "7", "10 7", "3 4 5", "14 7", "-3 4"])
def test_real_dice_that_cannot_be(text):
    with pytest.raises(Refusal):
        throws.typed(text)


@pytest.mark.parametrize(
    "text",
    [
        "Ride +3, Swim 2, Clumsy -1",
        "Ride+3;Swim: 2;Clumsy −1;",
        "Ride (+3)\r\nSwim\t2\n\nClumsy (–1)",
        "Ride +3 Swim 2 Clumsy -1.",
        "+3 Ride, 2 Swim, -1 Clumsy",
        "- Ride +3\n- Swim +2\n- Clumsy -1",
    ],
)
def test_ratings_as_people_type_and_paste_them(text):
    assert ratings.parse(text) == [("Ride", 3), ("Swim", 2), ("Clumsy", -1)]


def test_a_hyphen_in_a_name_is_no_minus():
    assert ratings.parse("Sleight-of-hand 2, Lore (birds) +1") == [("Sleight-of-hand", 2), ("Lore (birds)", 1)]


@pytest.mark.parametrize("text", ["Ride", "+3", "Ride - 3", "Ride 2.5", "Ride 1000", " , ", "Ride 2,5"])
def test_unclear_ratings_are_refused(text):
    with pytest.raises(Refusal):
        ratings.parse(text)
