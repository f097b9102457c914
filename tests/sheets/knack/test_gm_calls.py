"""What the GM may rule, and what the sheet remembers or offers so that nobody has to."""

import pytest

from campaigns.undo import undo
from rules.facts import Plain
from rules.knack.modifiers import Setup
from rules.knack.ratings import with_bonus
from rules.terms import Term
from sheets.knack import advance, amending, damage, healing, rolls, traits
from sheets.knack.models import Roll
from sheets.knack.stakes import Stakes
from sheets.models import Prompt
from tests.helpers import Visitor, dice, fresh, said, spelled, text


def waiting():
    return Prompt.objects.get(removed=False)


def test_the_gm_modifies_both_sides_of_an_active_test_before_it_is_settled(gm, player, friend, marit, edda):
    traits.add_ratings(friend, edda.pk, "ability", "Clumsy -2")
    attack = rolls.roll_test(player, marit.pk, Setup("Ride"), Stakes(opponent=edda.pk), dice(5, 5))
    assert "Clumsy −2" in text(Visitor(gm).ask("card", attack.card_id))
    amending.adjust(gm, attack.pk, Term(Plain("Fresh horse"), 3))
    amending.impose(gm, waiting().pk, Term(Plain("Clumsy"), -2))
    assert said(rolls.answer(friend, waiting().pk, None, dice(5, 5)).remarks) == ["Marit wins by 2"]


def test_the_gms_modifier_stays_on_an_attack_that_waited_for_help(gm, player, marit, edda):
    prompt = rolls.ask_for_help(player, marit.pk, Setup("Ride"), Stakes(opponent=edda.pk))
    amending.impose(gm, prompt.pk, Term(Plain("Mud"), -5))
    assert rolls.answer(player, prompt.pk, None, dice(5, 5)).total == 8


def test_an_npcs_assistants_are_the_gms_secret(gm, player, marit, bandit):
    prompt = rolls.ask_for_help(gm, bandit.pk, Setup("Combat"), Stakes(opponent=marit.pk, combat=True))
    rolls.add_assistant(gm, prompt.pk, "The butler", 3)
    visitor = Visitor(player)
    assert "butler" not in visitor.ask("card", prompt.card_id).text + visitor.open("log").text
    assert "The butler assists" in Visitor(gm).open("log").text


def test_outside_combat_a_quick_npc_waits_for_the_gm(player, marit, bandit):
    rolls.roll_test(player, marit.pk, Setup("Ride"), Stakes(opponent=bandit.pk), dice(5, 5))
    assert waiting().character_id == bandit.pk


def test_a_fallen_quick_npc_with_a_full_sheet_has_the_wound_that_felled_it(gm, bandit):
    damage.deal_damage(gm, bandit.pk, 12, "", dice(1, 1))
    damage.call_death_test(gm, bandit.pk, dice(10, 9, 9))
    entry = traits.flesh_out(gm, bandit.pk)
    assert ([wound.level for wound in fresh(bandit).open_wounds], fresh(bandit).skill("Combat").rating) == ([9], 37)
    undo(gm, entry.pk)
    assert (fresh(bandit).down, fresh(bandit).wounds) == (True, [])


def test_an_assistant_can_bring_a_stand_in(player, friend, marit, edda):
    traits.add_ratings(player, marit.pk, "skill", "Climb 1")
    prompt = rolls.ask_for_help(player, marit.pk, Setup("Climb"), Stakes())
    assert "With Ride, as +4" in text(Visitor(friend).open("log"))
    rolls.assist(friend, prompt.pk, edda.pk, fresh(edda).skill("Ride").pk)
    assert spelled(rolls.answer(player, prompt.pk, None, dice(1, 1)).terms)[-1] == ("Edda assists", 4)


def test_one_tap_brings_a_sole_weapon_and_an_archer_stays_afar(player, marit, bandit):
    traits.add_equipment(player, marit.pk, "Bow", damage=2)
    assert fresh(marit).fighting_setup().gear == ["Bow"]
    rolls.roll_test(
        player, marit.pk, Setup("Sword"), Stakes(opponent=bandit.pk, combat=True, one_sided=True), dice(1, 1, 5, 5)
    )
    Visitor(player).post("knack:strike", marit.pk, bandit.pk, faces="1 1")
    assert (fresh(marit).is_down, str(Roll.objects.latest("pk").remarks[-1])) == (
        False,
        "Marit is out of reach, and takes nothing",
    )


def test_the_patient_is_offered_the_healer_and_the_healer_the_patient(gm, player, friend, marit, edda):
    damage.deal_damage(gm, marit.pk, 14, "", dice(1, 1))
    advance.advance_clock(gm, 10, dice())
    assert "Let Edda treat: 97%" in text(Visitor(player).open("log"))
    Visitor(player).post("knack:answer-day", waiting().pk, wait="true")
    assert "Treat Marit’s level 10 wound" in text(Visitor(friend).open("sheet", edda.pk))


def test_skipping_a_death_test_is_named_and_on_the_record(gm, marit):
    damage.deal_damage(gm, marit.pk, 40, "", dice(1, 1))
    advance.advance_clock(gm, 24 * 60, dice())
    assert "The day’s tests Roll for Marit Skip the tests" in text(Visitor(gm).open("screen"))
    assert "the GM skips the tests" in text(Visitor(gm).post("withdraw", waiting().pk))


def test_a_patient_healed_while_the_clock_waits_has_only_to_let_it_go_on(gm, player, marit):
    damage.deal_damage(gm, marit.pk, 14, "", dice(1, 1))
    advance.advance_clock(gm, 10, dice())
    healing.heal_outright(gm, fresh(marit).wounds[0].pk)
    assert "Nothing to throw" in text(Visitor(player).open("log"))


@pytest.mark.parametrize(
    ("typed", "read"),
    [("Silk rope +2", ("Silk rope", 2)), ("Rusty key −1", ("Rusty key", -1)), ("Colt 45", ("Colt 45", 0))],
)
def test_equipment_takes_a_signed_number_as_its_bonus(typed, read):
    assert with_bonus(typed) == read
