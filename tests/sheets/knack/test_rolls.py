import pytest

from campaigns import lifecycle
from campaigns.undo import undo
from rules.facts import Plain
from rules.knack.house import Rules
from rules.knack.modifiers import Setup
from rules.refusal import Refusal
from rules.terms import Term
from sheets import cast, helping
from sheets.knack import amending, rolls, traits
from sheets.knack.models import Roll, Sheet, Trait
from sheets.knack.stakes import Stakes
from sheets.models import Prompt
from tests.helpers import Visitor, dice, fresh, last_entry, spelled, text


def ratings(sheet):
    return {trait.name: trait.rating for trait in fresh(sheet).traits}


def test_a_name_takes_the_campaigns_spelling_and_is_one_skill(player, marit, edda):
    traits.add_ratings(player, marit.pk, "skill", "ride  5, HEALING 1, swim 2")
    traits.add_ratings(player, marit.pk, "ability", "health 4")
    assert (ratings(marit), fresh(marit).health) == ({"Sword": 4, "Ride": 5, "Healing": 1, "Swim": 2}, 4)


def test_a_skill_cannot_be_renamed_to_its_twin(player, marit):
    assert "already" in Visitor(player).edit(Trait.objects.get(name="Sword"), "name", "ride ").text


def test_an_npcs_skills_are_not_suggested_to_players(gm, player, marit):
    traits.add_ratings(gm, cast.create_npc(gm, Sheet, "Spy").pk, "skill", "Poison +4")
    assert ("Poison" in traits.known_names(gm), traits.known_names(player)) == (True, ["Ride", "Sword"])


def test_one_tap_brings_what_was_last_used_with_the_skill(player, marit):
    traits.add_ratings(player, marit.pk, "ability", "Quick +2")
    traits.add_ratings(player, marit.pk, "knack", "Horses +1")
    visitor = Visitor(player, f"sheet:{marit.pk}")
    assert (
        "Roll Ride, 2d10+6" in visitor.post("knack:roll", marit.pk, skill="Ride", ability="Quick", second="Horses").text
    )
    assert "Total 13" in text(visitor.post("knack:roll", marit.pk, skill="Ride", faces="3 4"))


def test_a_stand_in_is_cemented_once_and_the_old_skill_stays(player, marit):
    roll = rolls.roll_test(player, marit.pk, Setup("Ride", task="Drive Carriage", penalty=-2), Stakes(), dice(3, 4))
    assert roll.modifier == 1
    traits.cement(player, roll.pk)
    assert ratings(marit) == {"Sword": 4, "Ride": 3, "Drive Carriage": 1}
    with pytest.raises(Refusal):
        traits.cement(player, roll.pk)
    undo(player, last_entry().pk)
    assert "Drive Carriage" not in ratings(marit)


def test_settings_hold_the_assistant_table_and_the_trained_only_list(gm, player, friend, marit, edda):
    Visitor(gm).post("configure", name="Salt", assistant_table="+2, 2", trained_only="Flying")
    assert "cannot be tried" in Visitor(player).post("knack:roll", marit.pk, skill="flying").text
    assert Visitor(player).post("knack:roll", marit.pk, skill="Surgery").status_code == 200
    prompt = rolls.ask_for_help(player, marit.pk, Setup("Ride"), Stakes())
    rolls.assist(friend, prompt.pk, edda.pk)
    assert rolls.answer(player, prompt.pk, None, dice(1, 1)).modifier == 5
    assert 'value="2, 2"' in Visitor(gm).open("settings").text


def test_assistants_join_and_the_gm_adds_or_turns_one_down(gm, player, friend, marit, edda):
    watching = Visitor(friend)
    prompt = rolls.ask_for_help(player, marit.pk, Setup("Ride"), Stakes(18))
    assert "Help Marit: +4, 47%" in watching.poll().text
    helper = rolls.assist(friend, prompt.pk, edda.pk)
    rolls.add_assistant(gm, prompt.pk, "Groom", 9)
    assert "2d10+10" in watching.poll().text
    helping.drop_helper(gm, Sheet, helper.pk)
    with pytest.raises(Refusal, match="turned that help down"):
        rolls.assist(friend, prompt.pk, edda.pk)
    assert spelled(rolls.answer(player, prompt.pk, None, dice(1, 1)).terms) == [
        ("Ride", 3),
        ("Groom assists", 4),
    ]


def test_nobody_helps_twice_or_helps_themselves(player, friend, marit, edda):
    prompt = rolls.ask_for_help(player, marit.pk, Setup("Ride"), Stakes())
    rolls.assist(friend, prompt.pk, edda.pk)
    for actor, sheet in ((friend, edda), (player, marit)):
        with pytest.raises(Refusal):
            rolls.assist(actor, prompt.pk, sheet.pk)


def test_a_hidden_resistance_stays_hidden_and_cannot_be_dodged(gm, player, marit):
    visitor = Visitor(player)
    rolls.request_test(gm, [marit.pk], "ride", Stakes(777, True, [("Mud", -2)]))
    prompt = Prompt.objects.get()
    seen = visitor.poll().text + visitor.ask("knack:prompt", prompt.pk).text
    seen += visitor.post("knack:answer", prompt.pk, skill="Sword", second="", resistance=1, faces="9 9").text
    roll = Roll.objects.get()
    seen += visitor.ask("card", roll.card_id).text
    assert ("777" in seen, "%" in seen, "hidden resistance" in seen) == (False, False, True)
    assert (roll.total, roll.passed) == (20, False)
    assert visitor.post("knack:resistance", roll.pk, resistance=1).status_code == 422


def test_a_prompt_is_answered_once_and_only_by_its_player_or_the_gm(gm, player, friend, marit):
    rolls.request_test(gm, [marit.pk], "Ride", Stakes())
    prompt = Prompt.objects.get()
    assert Visitor(player).post("withdraw", prompt.pk).status_code == 422
    codes = [Visitor(actor).post("knack:answer", prompt.pk).status_code for actor in (friend, gm, player)]
    assert (codes, Roll.objects.count()) == ([404, 200, 404], 1)


def test_a_waiting_card_stays_on_the_first_page_of_the_log(gm, player, marit):
    rolls.request_test(gm, [marit.pk], "Ride", Stakes())
    for n in range(20):
        Visitor(gm).post("say", text=n)
    assert "The GM asks for Ride" in Visitor(player).open("log").text


def test_a_card_is_amended_on_the_record(gm, player, marit):
    roll = rolls.roll_test(player, marit.pk, Setup("Ride"), Stakes(), dice(5, 5))
    assert (roll.passed, amending.set_resistance(gm, roll.pk, 13, False).passed) == (None, False)
    assert amending.adjust(gm, roll.pk, Term(Plain("Dry road"), 1)).passed


def test_chances_can_be_hidden(gm, player, marit, edda):
    lifecycle.configure(gm, Rules, {"hide_chances": True})
    for query in ({"resistance": 10}, {"opponent": edda.pk}):
        shown = [
            "%" in Visitor(actor).ask("knack:setup", marit.pk, skill="Ride", **query).text for actor in (gm, player)
        ]
        assert shown == [True, False]


def test_a_resistance_of_a_million_is_refused(player, marit):
    assert "Resistance" in Visitor(player).post("knack:roll", marit.pk, skill="Ride", resistance=10**6).text
    assert not Roll.objects.exists()


def test_one_games_actions_do_not_exist_in_the_other(gm, marit):
    assert Visitor(gm).post("vaesen:roll", marit.pk, test="agility").status_code == 404


def test_a_request_for_health_or_an_ability_uses_that_rating(gm, player, marit):
    traits.add_ratings(player, marit.pk, "ability", "Strong +3")
    terms = []
    for name in ("health", "strong"):
        rolls.request_test(gm, [marit.pk], name, Stakes())
        terms.append(spelled(rolls.answer(player, Prompt.objects.latest("pk").pk, None, dice(1, 1)).terms))
    assert terms == [[("Health", 2)], [("Strong", 3), ("Untrained", -5)]]


def test_secret_is_never_dropped_without_a_word(player, marit, edda):
    for sent in ({"help": "true"}, {"opponent": edda.pk}):
        assert Visitor(player).post("knack:roll", marit.pk, skill="Ride", secret="true", **sent).status_code == 422


def test_a_skill_is_not_cemented_for_nothing(player, marit):
    roll = rolls.roll_test(player, marit.pk, Setup("Ride", task="Fly"), Stakes(), dice(1, 1))
    assert Visitor(player).post("knack:cement", roll.pk).status_code == 422


def test_a_first_fight_starts_from_a_skill_that_sounds_like_fighting(edda):
    assert fresh(edda).answer_to("Axe", combat=True) == Setup("Sword")
