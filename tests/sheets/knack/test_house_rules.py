"""A campaign's own numbers: in play, on its pages and in its files."""

import re
from html import unescape

import pytest

from campaigns import lifecycle, undo
from campaigns.models import Campaign
from encounters import lineup, rounds
from encounters.knack import exchanges
from encounters.knack.models import Combatant
from rules.clock import DAY
from rules.knack.house import USUAL, Rules
from rules.knack.modifiers import Setup
from rules.refusal import Refusal
from sheets import cast
from sheets.knack import advance, damage, healing, rolls
from sheets.knack.models import Roll, Sheet, Wound
from sheets.knack.stakes import Stakes
from table.game import GAMES
from tests.helpers import Visitor, dice, fresh, log_of, spelled, text
from tests.story.test_secrets import exported
from transfer import delivery, export
from transfer.native import house_rules

JSON = {"Accept": "application/json"}


def play_by(gm, **rules):
    return lifecycle.configure(gm, Rules, rules)


def wound(gm, sheet, level):
    """Health +2 and two ones make 4."""
    damage.deal_damage(gm, sheet.pk, level + 4, "", dice(1, 1))
    return Wound.objects.latest("pk")


def test_a_change_is_logged_by_name_and_can_be_undone(gm, player, marit):
    entry = play_by(gm, untrained=-3, ties_pass=True)
    assert "house rules. Untrained rating: −3, instead of −5 · Equalling a resistance passes: yes" in log_of(player)
    assert spelled(rolls.roll_test(player, marit.pk, Setup(task="Swim"), Stakes(), dice(1, 1)).terms) == [
        ("Untrained", -3)
    ]
    undo.undo(gm, entry.pk)
    assert Rules.of(fresh(gm.campaign).options) == USUAL


def test_an_old_card_keeps_its_result(gm, player, marit):
    def tie():
        return rolls.roll_test(player, marit.pk, Setup("Ride"), Stakes(10), dice(3, 4))

    before = tie()
    play_by(gm, ties_pass=True)
    during = tie()
    play_by(gm, ties_pass=False)
    assert [fresh(roll).passed for roll in (before, during, tie())] == [False, True, False]


@pytest.mark.parametrize(("winner", "hurt"), [("nobody", []), ("defender", ["Marit Voss"]), ("attacker", ["Rival"])])
def test_who_wins_a_tie(gm, player, marit, winner, hurt):
    play_by(gm, tie_winner=winner)
    rival = cast.create_npc(gm, Sheet, "Rival", quick=True, combat=4, hidden=False)
    rolls.roll_test(player, marit.pk, Setup("Sword"), Stakes(opponent=rival.pk, combat=True), dice(1, 1, 1, 1, 1, 1))
    assert [roll.sheet.name for roll in Roll.objects.filter(purpose="health")] == hurt


def test_an_open_wound_follows_the_new_rule_from_then_on(gm, player, marit):
    taken = wound(gm, marit, 6)
    healing.set_waiting(player, marit.pk, True)
    advance.advance_clock(gm, DAY, dice())
    play_by(gm, daily_rise=1, serious_over=7, deadly_over=9, death_resistance=3, serious_penalty=-2)
    page = text(Visitor(player).open("sheet", marit.pk))
    assert all(
        each in page for each in ("Serious Wound, level 8", "The −2 on every", "by 1 in 1 day Death test in 2 days")
    )
    advance.advance_clock(gm, 2 * DAY, dice(1, 1), throw_all=True)
    assert (fresh(taken).level, "Death test: 4 against 3, passed" in log_of(player)) == (10, True)


def test_the_waits_and_the_penalty_on_healing_oneself(gm, player, marit):
    play_by(gm, first_try=0, retry_days=3, hinders_recovery=True)
    taken = wound(gm, marit, 12)
    assert spelled(healing.try_healing(player, taken.pk, dice(1, 1)).terms) == [("Health", 2), ("Serious Wound", -5)]
    with pytest.raises(Refusal, match="in 3 days"):
        healing.try_healing(player, taken.pk, dice(1, 1))
    advance.advance_clock(gm, 3 * DAY, dice(1, 1), throw_all=True)
    assert "Healing test: -1 against 18" in log_of(player)


@pytest.mark.parametrize(
    ("sent", "refusal"),
    [
        ({"retry_days": "0"}, "Days between healing tests must be 1 or more."),
        ({"serious_penalty": "5"}, "Serious penalty can be 0 at most."),
        ({"ties_pass": "maybe"}, "Equalling a resistance passes: Give on or off."),
        ({"daily_rise": "two"}, "Daily rise of a wound: Enter a whole number."),
        ({"serious_over": "25"}, "Deadly over level: A deadly wound is Serious too, so give 25 or more."),
    ],
)
def test_bad_values_are_refused_by_name(gm, client, sent, refusal):
    assert refusal in text(Visitor(gm).post("configure", name="Road", assistant_table="4", **sent))
    assert fresh(gm.campaign).options == {}
    assert client.get("/odds/knack/duel/", sent, headers=JSON).status_code == 400


def test_a_file_keeps_every_rule_and_its_zeros():
    options = {"daily_rise": 0, "untrained": 0, "tie_winner": "defender", "ties_pass": True, "trained_only": []}
    assert house_rules(GAMES["knack"], options) == options
    with pytest.raises(Refusal, match="Daily rise"):
        house_rules(GAMES["knack"], {"daily_rise": 1000})


def test_the_rules_page_has_no_number_of_its_own(gm, player):
    numbers = [name for name, value in USUAL.stored().items() if type(value) is int]
    odd = {name: 71 if Rules.described()[name].least >= 0 else -71 for name in numbers}
    Campaign.objects.update(options=odd | {"first_try": 7, "retry_days": 7, "assistant_table": [7], "ties_pass": True})
    summary = (
        text(Visitor(player).open("own-rules")).partition("Whoever loses an exchange")[2].partition("there are")[0]
    )
    assert set(re.findall(r"\d+", summary)) == {"7", "71"}


def test_the_odds_compare_a_variant_and_give_an_address_that_brings_it_back(client):
    asked = "/odds/knack/duel/?a=5&b=3&weapon_a=2&weapon_b=0&health_a=3&health_b=2"
    usual = client.get(asked, headers=JSON).json()
    page = client.get(f"{asked}&ties_pass=on&serious_over=5&daily_rise=").text
    address = unescape(re.search(r'id="these-numbers" href="(.*?)"', page)[1])
    variant = client.get(address, headers=JSON).json()
    assert ("daily_rise" in address, variant["usual"], "usual" in usual) == (False, usual, False)
    assert variant["b"]["serious"] > usual["b"]["serious"]


def test_only_the_gm_sees_a_duels_forecast_while_pairing(gm, player, client, marit):
    play_by(gm, tie_winner="defender")
    rival = cast.create_npc(gm, Sheet, "Rival", quick=True, combat=4, health=2, hidden=False)
    fight = lineup.prepare(gm, Combatant, "Bridge")
    lineup.add(gm, Combatant, fight.pk, rival.pk, dice())
    rounds.start(gm, Combatant, fight.pk, dice())
    mine = Combatant.objects.get(character=marit)
    exchanges.pair(gm, mine.pk, rival.pk)
    tray = Visitor(gm).open("combatant", mine.pk)
    address = unescape(re.search(r'href="(/odds/.*?)"', tray.text)[1])
    assert client.get(address, headers=JSON).json()["chance"] == pytest.approx(0.5, abs=0.005)
    assert ("Rival: Marit wins 50% of duels" in text(tray), "tie_winner=defender" in address) == (True, True)
    assert "of duels" not in text(Visitor(player).open("combatant", mine.pk))


@pytest.mark.parametrize(("hinders", "chance"), [(False, "55%"), (True, "23%")])
def test_the_button_to_recover_shows_its_chance(gm, player, marit, hinders, chance):
    play_by(gm, first_try=0, hinders_recovery=hinders)
    wound(gm, marit, 12)
    assert f"Try to recover: {chance}" in text(Visitor(player).open("sheet", marit.pk))


def test_a_longer_penalty_does_not_revive_one_that_has_ended(gm, marit):
    play_by(gm, serious_days=1)
    healing.heal_outright(gm, wound(gm, marit, 12).pk)
    advance.advance_clock(gm, DAY, dice())
    play_by(gm, serious_days=14)
    assert fresh(marit).serious_wounds() == 0


def test_an_open_settings_page_follows_an_undo(gm):
    entry = play_by(gm, daily_rise=3)
    settings = Visitor(gm, "settings:0")
    undo.undo(gm, entry.pk)
    assert re.search(r'name="daily_rise" value="(\d)"', settings.poll().text)[1] == "2"


def test_players_hear_of_a_packs_house_rules(gm, player):
    play_by(gm, daily_rise=3)
    pack = exported(gm, export.PACK)
    play_by(gm, daily_rise=4)
    delivery.import_into(gm, [pack])
    assert "imported a pack with house rules. Daily rise of a wound: 3, instead of 4" in log_of(player)
