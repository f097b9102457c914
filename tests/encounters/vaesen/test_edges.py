"""A fight in which things are renamed, removed, traded and ended at awkward moments."""

import re

import pytest

from campaigns import edits
from encounters import lineup, rounds
from encounters.models import Encounter
from encounters.vaesen import attacks, effects, moves
from encounters.vaesen.models import Attack, Combatant
from rules import zones
from rules.refusal import Refusal
from rules.vaesen.throws import CountedSixes
from sheets import cast
from sheets.models import Prompt
from sheets.vaesen import items, pushing, rolls
from sheets.vaesen.models import Roll, Sheet
from tests.encounters.vaesen.steps import DODGE, hit, place
from tests.helpers import Visitor, dice, fresh, labels, log_of, offered, text
from tests.sheets.vaesen.steps import prompt_for, roll, waiting


def whose_turn(fight):
    return Combatant.objects.get(number=fresh(fight).turns[-1].number).character.short_name


@pytest.fixture
def ambush(gm, signe, nils, thug):
    """A hidden thug holds card 1, Signe 3 and Nils 4."""
    encounter = lineup.prepare(gm, Combatant, "Ambush")
    lineup.add(gm, Combatant, encounter.pk, thug.pk, dice(), lurks=True)
    rounds.start(gm, Combatant, encounter.pk, dice(3, 3, 1))
    return encounter


def test_no_dodge_is_asked_after_the_fight(gm, signe, thug, fight):
    hit(gm, thug, signe, 1)
    rounds.end(gm, Combatant)
    assert ("Signe", "Dodge or parry") not in waiting()


def test_damage_is_not_offered_against_someone_removed(gm, player, signe, thug):
    cast.reveal(gm, Sheet, thug.pk, True)
    attack = hit(player, signe, thug, 1)
    assert any(label.startswith("Deal") for label in offered(player))
    edits.remove(gm, Sheet, thug.pk)
    assert not any(label.startswith("Deal") for label in offered(player))
    with pytest.raises(Refusal):
        effects.deal(player, attack, dice())


def test_buying_damage_leaves_the_defender_their_push(player, friend, signe, nils):
    attack = hit(player, signe, nils, 3)
    attacks.defend(friend, prompt_for(nils), DODGE, CountedSixes(0))
    effects.buy(player, attack, "damage")
    pushing.push(friend, fresh(nils).latest_roll, "exhausted", CountedSixes(2))
    effects.deal(player, attack, dice())
    assert len(fresh(nils).marks) == 2  # The push, and the fist alone: the extra success was cancelled.


def test_a_roll_that_all_have_seen_cannot_be_turned_on_someone_who_could_defend(player, signe, nils, fight):
    with pytest.raises(Refusal):
        attacks.aim(player, roll(player, signe, "force", 2).pk, nils.pk, dice())


def test_someone_whose_zone_was_removed_stays_where_they_then_stood():
    position = zones.follow(3, "Road, Shed, Shore, Jetty, Reeds", "Shed, Shore, Reeds")
    assert zones.name_at("Shed, Shore, Reeds", position) == "Shed"
    assert zones.follow(position, "Shed, Shore, Reeds", "Shed, Shore, Jetty, Reeds") == position


def test_a_renamed_zone_keeps_everyone_in_it(gm, signe, fight):
    moves.move(gm, [place(signe).pk], "Jetty")
    edits.edit(gm, Encounter, fight.pk, "zones", "Shore, Pier, Water")
    assert place(signe).zone_name == "Pier"
    edits.edit(gm, Encounter, fight.pk, "zones", "Road, Shore, Pier, Water")
    assert place(signe).zone_name == "Pier"


def test_a_roll_made_an_attack_keeps_its_own_weapon_and_talent(gm, player, signe, thug, fight):
    items.add_item(gm, signe.pk, "weapon", "Axe", damage=3, bonus=1)
    stick = items.add_item(gm, signe.pk, "weapon", "Stick", damage=1)
    brute = items.add_item(gm, signe.pk, "talent", "Brute", damage=1, skills=["close_combat"])
    swing = roll(player, signe, "close_combat", 1, [stick.switch, brute.switch])
    attacks.aim(player, swing.pk, thug.pk, dice())
    assert Attack.objects.get().damage(fresh(swing)) == 2


def test_a_trade_changes_who_goes_first_although_a_hidden_foe_is_ahead(friend, signe, nils, ambush):
    moves.trade(friend, place(nils).pk, place(signe).pk)
    assert whose_turn(ambush) == "Nils"


def test_the_last_player_acts_in_their_own_round(player, friend, signe, nils, ambush):
    rounds.finish(player, Combatant)
    moves.flee(friend, nils.pk, CountedSixes(0))
    rounds.finish(friend, Combatant)
    assert (fresh(ambush).round, place(nils).used()) == (2, (0, 0))


def test_a_hidden_foes_turn_waits_for_the_gm_until_its_round_ends(gm, player, friend, thug, ambush):
    assert whose_turn(ambush) == "Signe"
    assert "Drop this turn" in labels(Visitor(gm).open("screen"))
    assert "Thug" not in text(Visitor(player).open("fight"))
    codes = [Visitor(actor).post("take-turn", place(thug).pk, 0).status_code for actor in (player, gm, gm)]
    assert codes[1:] == [200, 422]
    assert codes[0] != 200
    rounds.finish(player, Combatant)
    rounds.finish(friend, Combatant)
    assert [turn.round for turn in fresh(ambush).waiting_turns] == [2]


def test_a_trade_with_someone_who_has_acted_gives_no_second_turn(gm, signe, thug, fight):
    rounds.step(gm, Combatant)
    moves.trade(gm, place(signe).pk, place(thug).pk)
    rounds.step(gm, Combatant)
    rounds.step(gm, Combatant)
    assert [turn.round for turn in fresh(fight).turns] == [1, 1, 1, 2]


def test_back_passes_over_the_defeated(gm, signe, nils, fight):
    rounds.step(gm, Combatant)
    rounds.step(gm, Combatant)
    lineup.set_out(gm, Combatant, place(nils).pk, True)
    rounds.step_back(gm, Combatant)
    assert whose_turn(fight) == "Signe"


def test_removing_the_current_foe_gives_nobody_a_second_turn(gm, friend, signe, nils, thug, fight):
    rounds.step(gm, Combatant)
    rounds.step(gm, Combatant)
    lineup.remove(gm, Combatant, place(thug).pk)
    assert "End my turn" not in labels(Visitor(friend).open("sheet", nils.pk))


def test_one_more_of_an_npc_is_a_copy_and_removing_the_fight_clears_them(gm, thug):
    encounter = lineup.prepare(gm, Combatant, "Jetty")
    for count in (2, 1, 1):
        lineup.add(gm, Combatant, encounter.pk, thug.pk, dice(), count=count)
    assert [each.character.name for each in Combatant.objects.order_by("pk")] == [f"Thug {n}" for n in (1, 2, 3, 4)]
    edits.remove(gm, Encounter, encounter.pk)
    assert [sheet.name for sheet in Sheet.objects.of(gm)] == ["Thug"]


def test_a_vaesens_shot_cannot_be_parried(gm, signe):
    beast = cast.create_npc(gm, Sheet, "Beast", is_vaesen=True, body_control=6, hidden=False)
    spit = items.add_item(gm, beast.pk, "weapon", "Spit", skill="ranged_combat")
    hit(gm, beast, signe, 1, spit)
    assert [way.key for way in Prompt.objects.get().question.ways] == ["agility"]


def test_nobody_drops_what_they_held_twice(gm, player, signe, thug, fight):
    items.add_item(gm, thug.pk, "weapon", "Club")
    attack = hit(player, signe, thug, 3)
    effects.buy(player, attack, "disarm")
    with pytest.raises(Refusal):
        effects.buy(player, attack, "disarm")
    with pytest.raises(Refusal):
        effects.buy(player, hit(player, signe, thug, 3), "disarm")
    assert log_of(gm).count("drops") == 1


def test_an_attack_can_wait_for_help(player, friend, signe, nils, thug, fight):
    Visitor(player).post("vaesen:attack", signe.pk, target=thug.pk, help="true")
    rolls.give_help(friend, prompt_for(signe), nils.pk)
    Visitor(player).post("vaesen:answer-attack", prompt_for(signe), sixes=1)
    swing = Roll.objects.get()
    assert (swing.terms[-1].label, swing.target, place(signe).used()) == ("Nils helps", thug, (1, 0))


def test_a_foe_who_has_left_the_fight_cannot_be_driven_back(gm, player, signe, thug, fight):
    attack = hit(player, signe, thug, 2)
    lineup.remove(gm, Combatant, place(thug).pk)
    with pytest.raises(Refusal):
        effects.buy(player, attack, "drive")


def test_the_dock_says_whose_turn_it_is_and_who_is_next_but_never_names_the_hidden(
    gm, friend, signe, nils, thug, fight
):
    page = Visitor(friend).open("party")
    assert "Signe’s turn Round 1" in text(page)
    assert thug.name in re.search('aria-label="(Next: .*?)"', page.text)[1]
    cast.reveal(gm, type(thug), thug.pk, False)
    assert thug.name not in Visitor(friend).open("party").text
