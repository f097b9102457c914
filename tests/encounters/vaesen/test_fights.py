import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from campaigns import edits, journal
from campaigns.models import Member
from campaigns.undo import undo
from encounters import lineup, rounds
from encounters.vaesen import attacks, effects, footwork, moves
from encounters.vaesen.models import Attack, Combatant
from rules.dice import RandomDice
from rules.refusal import Refusal
from rules.vaesen.pool import Setup
from rules.vaesen.skills import SKILLS
from rules.vaesen.throws import CountedSixes
from sheets import cast
from sheets.vaesen import items, outcomes, pushing
from sheets.vaesen.models import Sheet
from tests.encounters.vaesen.steps import DODGE, FORCE, hit, place
from tests.helpers import Visitor, dice, fresh, last_entry, said, spelled, text
from tests.sheets.vaesen.steps import mark, prompt_for, roll, waiting


def test_four_successes_dodged_with_one_through_armour_give_three_conditions(gm, player, friend, signe, nils):
    items.add_item(gm, nils.pk, "armour", "Coat", protection=2)
    attack = hit(player, signe, nils, 4, items.add_item(gm, signe.pk, "weapon", "Axe", damage=2))
    attacks.defend(friend, prompt_for(nils), DODGE, CountedSixes(1))
    for _ in range(2):
        effects.buy(player, attack, "damage")
    with pytest.raises(Refusal, match="no extra success"):
        effects.buy(player, attack, "damage")
    effects.deal(player, attack, dice(6, 2))
    assert fresh(nils).marks == {"exhausted", "battered", "wounded"}
    with pytest.raises(Refusal, match="has been dealt"):
        effects.deal(gm, attack, dice(1, 1))


def test_two_marked_and_two_damage_break_and_ask_for_the_injury(gm, friend, signe, nils):
    mark(nils, "exhausted", "wounded")
    items.add_item(gm, signe.pk, "talent", "Heavy hands", damage=1, skills=["force"], always=True)
    attack = hit(gm, signe, nils, 1)
    attacks.defend(friend, prompt_for(nils), None, dice())
    effects.deal(gm, attack, dice())
    assert (len(fresh(nils).marks), waiting()) == (4, [("Nils", "Critical injury")])
    undo(gm, Attack.objects.get().card_id)
    assert (len(fresh(nils).marks), waiting()) == (2, [])


def test_the_dice_are_covered_until_the_defence_and_a_pushed_dodge_can_turn_it(player, friend, signe, nils):
    watching = Visitor(friend)
    attack = hit(player, signe, nils, 1)
    assert 'class="d6' not in watching.poll().text
    with pytest.raises(Refusal):
        effects.deal(player, attack, dice())
    attacks.defend(friend, prompt_for(nils), DODGE, CountedSixes(0))
    pushing.push(friend, fresh(nils).latest_roll, "wounded", CountedSixes(1))
    with pytest.raises(Refusal, match="has not hit"):
        effects.deal(player, attack, dice())


def test_a_shot_cannot_be_parried(gm, friend, signe, nils):
    hit(gm, signe, nils, 1, items.add_item(gm, signe.pk, "weapon", "Rifle", skill="ranged_combat"))
    with pytest.raises(Refusal, match="no way to defend"):
        attacks.defend(friend, prompt_for(nils), Setup(SKILLS["force"]), dice())


def test_a_player_is_asked_only_with_a_fast_action_left_and_no_card_blocks_the_turn(gm, player, fight, signe, thug):
    for _ in range(2):
        hit(gm, thug, signe, 1)
        rounds.step(gm, Combatant)
        attacks.defend(player, prompt_for(signe), DODGE, CountedSixes(0))
    hit(gm, thug, signe, 1)
    assert (waiting(), place(signe).used()) == ([("Thug", "Deal the damage")] * 3, (0, 2))
    rounds.step(gm, Combatant)
    assert place(signe).fast_left() == 2


def test_an_npc_takes_the_hit_unless_set_to_defend_and_players_get_only_words(gm, player, fight, signe, thug):
    visitor = Visitor(player, "fight:0")
    effects.deal(player, hit(player, signe, thug, 1), dice())
    seen = text(visitor.poll())
    assert (fresh(thug).physical_damage, "Shore · hurt" in seen, "Toughness" in seen) == (1, True, False)
    edits.edit(gm, Sheet, thug.pk, "defends", True)
    swing = attacks.attack(player, signe.pk, None, thug.pk, Setup(SKILLS["force"]), dice(6, 1, 1, 6))
    assert (fresh(swing).passed, place(thug).used(), said(swing.remarks)) == (
        False,
        (0, 1),
        ["Signe had no slow action left"],
    )


def test_every_effect_of_an_attack_happens_and_only_damage_repeats(gm, player, fight, signe, thug):
    club = items.add_item(gm, thug.pk, "weapon", "Club")
    attack = hit(player, signe, thug, 7)
    for effect, zone in (("swap", ""), ("drive", "Jetty"), ("disarm", ""), ("grapple", ""), ("frighten", "")):
        effects.buy(player, attack, effect, zone)
    with pytest.raises(Refusal, match="cannot buy"):
        effects.buy(player, attack, "swap")
    effects.deal(player, attack, dice())
    assert (place(signe).initiative, place(thug).initiative, place(thug).zone_name) == ([3], [1], "Jetty")
    assert (fresh(club).dropped, fresh(thug).held_by, fresh(thug).mental_damage, fresh(thug).physical_damage) == (
        True,
        signe,
        1,
        0,
    )
    with pytest.raises(Refusal, match="Pick it up"):
        hit(gm, thug, signe, 0, club)
    moves.pick_up(gm, club.pk)
    assert place(thug).used() == (0, 1)


def test_only_force_grapples_and_range_only_warns(gm, player, fight, signe, thug):
    moves.move(gm, [place(thug).pk], "Water")
    knife = items.add_item(gm, signe.pk, "weapon", "Knife")
    assert "out of range" in Visitor(player).ask("vaesen:aim", signe.pk, weapon=knife.pk).text
    attack = hit(player, signe, thug, 2, knife)
    assert "Out of range." in Visitor(player).open("log").text
    for effect, zone in (("grapple", ""), ("drive", "Shore")):
        with pytest.raises(Refusal):
            effects.buy(player, attack, effect, zone)


def test_a_grapple_holds_until_an_opposed_force_test_breaks_it(gm, player, fight, signe, thug):
    Sheet.objects.filter(pk=signe.pk).update(held_by=thug)
    for attempt in (
        lambda: moves.move(player, [place(signe).pk], "Jetty"),
        lambda: moves.flee(player, signe.pk, dice()),
    ):
        with pytest.raises(Refusal, match="grappled"):
            attempt()
    moves.break_free(player, signe.pk, dice(6, 1, 1, 6, 1))
    outcomes.stand(player, prompt_for(signe), dice())
    assert fresh(signe).held_by == thug
    moves.break_free(player, signe.pk, dice(6, 1, 1, 1, 1))
    assert fresh(signe).held_by is None


def test_agility_rattles_an_enemy_once_per_turn_and_moves_only_away(gm, player, fight, signe, thug):
    first = roll(player, signe, "agility", 4)
    footwork.footwork(player, first.pk, "stress", thug.pk)
    second = roll(player, signe, "agility", 4)
    with pytest.raises(Refusal, match="cannot buy"):
        footwork.footwork(player, first.pk, "act", thug.pk)
    with pytest.raises(Refusal, match="once per turn"):
        footwork.footwork(player, second.pk, "stress", thug.pk)
    rounds.step(gm, Combatant)
    footwork.footwork(player, second.pk, "stress", thug.pk)
    footwork.footwork(player, second.pk, "withdraw", thug.pk, "Jetty")
    with pytest.raises(Refusal, match="no farther"):
        footwork.footwork(player, second.pk, "withdraw", thug.pk, "Shore")
    assert (fresh(thug).mental_damage, place(signe).zone_name) == (2, "Jetty")


def test_the_fled_and_the_defeated_are_skipped_and_the_end_sums_up(gm, friend, fight, nils, thug):
    moves.get_away(friend, moves.flee(friend, nils.pk, CountedSixes(1)).pk)
    edits.edit(gm, Sheet, thug.pk, "physical_damage", 3)
    rounds.step(gm, Combatant)
    assert fresh(fight).taken[-1] == [2, 1, 0]
    ended = rounds.end(gm, Combatant)
    assert (ended.text, said(ended.content.lines)) == (
        "Jetty ends after 2 rounds",
        ["Down: Thug", "Out of the fight: Nils", "Unharmed: Signe"],
    )


def test_rounds_count_down_once_however_often_the_gm_steps_back(gm, fight, signe):
    edits.edit(gm, Sheet, signe.pk, "terrified", 2)
    cut = items.add_item(gm, signe.pk, "injury", "Cut", deadline=3, unit="rounds")
    rounds.step(gm, Combatant, new_round=True)
    rounds.step_back(gm, Combatant)
    rounds.step(gm, Combatant, new_round=True)
    assert (fresh(signe).terrified, fresh(cut).elapsed) == (1, 1)
    assert "Signe is no longer Terrified" in rounds.step(gm, Combatant, new_round=True).text


def test_ending_ones_own_turn_steps_the_order_and_two_taps_step_once(gm, player, friend, fight, nils):
    codes = [Visitor(actor).post("finish-turn", seen="1-1-0").status_code for actor in (friend, player, player)]
    assert (codes, fresh(fight).turns[-1].number) == ([422, 200, 422], place(nils).number)
    codes = [Visitor(actor).post("next-turn", seen="1-2-0").status_code for actor in (player, gm, gm)]
    assert (codes, len(fresh(fight).taken)) == ([422, 200, 422], 3)


def test_player_characters_trade_cards_at_the_start_of_a_round(gm, friend, fight, signe, nils, thug):
    with pytest.raises(Refusal):
        moves.trade(friend, place(nils).pk, place(thug).pk)
    moves.trade(friend, place(nils).pk, place(signe).pk)
    assert fresh(fight).taken == [[1, place(nils).number, 0]]
    rounds.step(gm, Combatant)
    with pytest.raises(Refusal, match="start of a round"):
        moves.trade(friend, place(nils).pk, place(signe).pk)


def test_three_of_these_are_numbered_copies_that_stay_unseen_until_the_start(gm, player, signe, thug):
    encounter = lineup.prepare(gm, Combatant, "Ambush")
    copies = lineup.add(gm, Combatant, encounter.pk, thug.pk, dice(), count=3)
    visitor = Visitor(player)
    assert not {"Thug", "Ambush"} & {*"".join(text(visitor.open(page)) for page in ("cast", "fight", "log")).split()}
    rounds.start(gm, Combatant, encounter.pk, dice(1, 5))
    effects.deal(player, hit(player, signe, copies[1].sheet, 1), dice())
    assert [(fresh(each.sheet).name, fresh(each.sheet).physical_damage, fresh(each).initiative) for each in copies] == [
        ("Thug 1", 0, [6]),
        ("Thug 2", 1, [6]),
        ("Thug 3", 0, [6]),
    ]
    undo(gm, Attack.objects.get().card_id)
    assert fresh(thug).hidden


def test_a_hidden_foes_turn_looks_to_players_as_if_it_were_not_there(gm, player, friend, signe, nils):
    def as_nils_sees_it(lurker):
        encounter = lineup.prepare(gm, Combatant, "Jetty")
        if lurker:
            lineup.add(gm, Combatant, encounter.pk, cast.create_npc(gm, Sheet, "Lurker").pk, dice(), lurks=True)
        rounds.start(gm, Combatant, encounter.pk, dice(1, 2, 1))
        pages = []
        for actor in (player, friend, player):
            rounds.finish(actor, Combatant)
            pages.append(text(Visitor(friend).open("fight")).split("At the table")[0])
        pages.append(said(rounds.end(gm, Combatant).content.lines))
        return pages

    assert as_nils_sees_it(lurker=True) == as_nils_sees_it(lurker=False)


def test_the_table_view_holds_no_secret_even_for_the_gm(gm, player, friend, fight, signe):
    screen = Visitor(gm, "television:0")
    lineup.add(gm, Combatant, fight.pk, cast.create_npc(gm, Sheet, "Lurker").pk, RandomDice(), lurks=True)
    roll(player, signe, "stealth", 0, secret=True)
    seats = list(Member.objects.filter(role="player").values_list("pk", flat=True))
    journal.show(gm, journal.add_page(gm, "Whisper").pk, seats[:1])
    journal.show(gm, journal.add_page(gm, "Poster").pk, seats)
    seen = screen.poll().text + screen.open("television").text
    assert [word in seen for word in ("Thug", "Poster", "Lurker", "Stealth", "Whisper", "Toughness", "Next turn")] == [
        True
    ] * 2 + [False] * 5


def test_the_screen_and_a_turn_cost_the_same_queries_with_thirty_combatants(gm, fight, thug):
    visitor = Visitor(gm, "screen:0")

    def counts():
        visitor.poll()
        with CaptureQueriesContext(connection) as queries:
            visitor.post("next-turn")
            visitor.post("undo", last_entry().pk)
            visitor.open("screen")
        return len(queries)

    few = counts()
    lineup.add(gm, Combatant, fight.pk, thug.pk, RandomDice(), count=27)
    assert counts() == few


def test_the_mentally_broken_can_parry_but_not_attack(gm, player, friend, signe, nils):
    mark(signe, "mentally_broken")
    assert attacks.attack(player, signe.pk, None, nils.pk, FORCE, CountedSixes(2)).barred
    hit(friend, nils, signe, 1)
    attacks.defend(player, prompt_for(signe), FORCE, CountedSixes(1))
    assert waiting() == [("Nils", "Dodge or parry")]


def test_a_vaesens_weapon_keeps_its_dice_and_harm_counts_without_rows(gm, signe):
    beast = cast.create_npc(gm, Sheet, "Beast", is_vaesen=True, might=6)
    claw = items.add_item(gm, beast.pk, "weapon", "Claw", bonus=2)
    assert len(attacks.attack(gm, beast.pk, claw.pk, signe.pk, Setup(SKILLS["force"]), CountedSixes(0)).faces) == 8
    effects.deal(gm, hit(gm, signe, beast, 1), dice())
    assert fresh(beast).looks == "hurt"


def test_a_removed_foe_neither_jams_its_card_nor_holds_on(gm, player, signe, thug):
    Sheet.objects.filter(pk=signe.pk).update(held_by=thug)
    hit(gm, thug, signe, 0)
    edits.remove(gm, Sheet, thug.pk)
    assert (waiting(), fresh(signe).held_by) == ([], None)


def test_nobody_comes_back_into_a_running_fight_without_a_card(gm, signe, nils):
    encounter = lineup.prepare(gm, Combatant, "Jetty")
    left = lineup.remove(gm, Combatant, place(nils).pk)
    rounds.start(gm, Combatant, encounter.pk, dice(1))
    with pytest.raises(Refusal, match="started since"):
        undo(gm, left.pk)


def test_history_shows_an_entry_of_any_size(gm, fight, thug):
    lineup.add(gm, Combatant, fight.pk, thug.pk, RandomDice(), count=25)
    assert all(line in text(Visitor(gm).ask("fight-history")) for line in ("Into the fight", "The GM prepared"))


def test_a_fighting_skill_rolled_from_the_sheet_can_become_an_attack_and_go_back(gm, player, signe, thug, fight):
    cast.reveal(gm, Sheet, thug.pk, True)
    items.add_item(player, signe.pk, "weapon", "Sabre", damage=2)
    thrown = roll(player, signe, "close_combat", 2)
    assert "Who did you hit?" in Visitor(player).open("log").text
    attacks.aim(player, thrown.pk, thug.pk, dice())
    aimed = last_entry()
    assert ("Deal 2 damage" in Visitor(player).open("log").text, place(signe).used()) == (True, (1, 0))
    with pytest.raises(Refusal, match="cannot become an attack"):
        attacks.aim(player, thrown.pk, thug.pk, dice())
    undo(gm, aimed.pk)
    assert "Who did you hit?" in Visitor(player).open("log").text


def test_a_grapple_ends_when_the_holder_moves_off_or_falls(gm, signe, nils, thug, fight):
    Sheet.objects.filter(pk__in=[signe.pk, nils.pk]).update(held_by=thug)
    moves.move(gm, [place(signe).pk], "Jetty")
    assert (fresh(signe).held_by, fresh(nils).held_by) == (None, thug)
    Sheet.objects.filter(pk=thug.pk).update(physical_damage=2)
    effects.deal(gm, hit(gm, signe, thug, 1), dice())
    assert fresh(nils).held_by is None


def test_a_dodge_answers_its_attacker_even_unseen(gm, player, signe, thug, fight):
    cast.reveal(gm, Sheet, thug.pk, False)
    hit(gm, thug, signe, 1)
    attacks.defend(player, prompt_for(signe), DODGE, CountedSixes(2))
    footwork.footwork(player, fresh(signe).latest_roll, "stress", 0)
    assert (fresh(thug).mental_damage, "Thug" in Visitor(player).open("log").text.split("attacks")[1][:900]) == (
        1,
        False,
    )


def test_ending_a_fight_can_clear_its_copies_away(gm, thug, fight):
    lineup.add(gm, Combatant, fight.pk, thug.pk, RandomDice(), count=3)
    ended = rounds.end(gm, Combatant, clear_copies=True)
    assert [sheet.name for sheet in Sheet.objects.of(gm).filter(npc=True)] == ["Thug"]
    undone = undo(gm, ended.pk)
    assert Sheet.objects.of(gm).filter(npc=True).count() == 4
    undo(gm, undone.pk)
    assert Sheet.objects.of(gm).filter(npc=True).count() == 1


def test_copies_are_not_cleared_from_under_a_waiting_card(gm, player, signe, thug, fight):
    hit(player, signe, lineup.add(gm, Combatant, fight.pk, thug.pk, RandomDice(), count=2)[0].sheet, 1)
    with pytest.raises(Refusal, match="still waiting"):
        rounds.end(gm, Combatant, clear_copies=True)


def test_only_a_fresh_roll_by_someone_fit_to_attack_becomes_an_attack(player, signe, thug, fight):
    old = roll(player, signe, "force", 1)
    with pytest.raises(Refusal, match="cannot become an attack"):
        attacks.aim(player, roll(player, signe, "ranged_combat", 1).pk, thug.pk, dice())
    mark(fresh(signe), "mentally_broken")
    for refused in (old, roll(player, signe, "force", 1)):
        with pytest.raises(Refusal, match="cannot become an attack"):
            attacks.aim(player, refused.pk, thug.pk, dice())


def test_a_roll_made_an_attack_does_the_damage_of_what_it_was_rolled_with(player, signe, thug, fight):
    items.add_item(player, signe.pk, "weapon", "Sledge", skill="force", bonus=-1, damage=3)
    talent = items.add_item(player, signe.pk, "talent", "Brawler", skills=["force"], bonus=1, damage=1)
    attacks.aim(player, roll(player, signe, "force", 1, [talent.pk]).pk, thug.pk, dice())
    assert spelled(Attack.objects.get().terms) == [("Unarmed", 1), ("Brawler", 1)]


def test_a_success_that_got_someone_away_cannot_be_given_too(player, signe, fight):
    flight = moves.flee(player, signe.pk, CountedSixes(1))
    assert "Give" in text(Visitor(player).ask("card", flight.card_id))
    moves.get_away(player, flight.pk)
    assert "Give" not in text(Visitor(player).ask("card", flight.card_id))
