"""Taps that come late, twice or in an odd order."""

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from campaigns import edits
from campaigns.models import Campaign, Role
from encounters import lineup, rounds
from encounters.knack import exchanges
from encounters.knack.models import Combatant
from rules.clock import DAY
from rules.knack.modifiers import Setup
from rules.refusal import Refusal
from sheets import cast
from sheets.knack import advance, amending, damage, healing, rolls, traits
from sheets.knack.models import Equipment, Resistance, Roll, Sheet, Wound
from sheets.knack.questions import PlayDay, ThrowHealth
from sheets.knack.stakes import Stakes
from sheets.models import Prompt
from tests.factories import CampaignFactory, seat
from tests.helpers import Visitor, dice, fresh, labels, log_of, offered, said, spelled, text


def waiting():
    return list(Prompt.objects.filter(removed=False).order_by("pk"))


def thrown(actor, prompt, setup=None):
    return spelled(rolls.answer(actor, prompt.pk, setup, dice(1, 1)).terms)


def wound(gm, sheet, level):
    """Health +2 and two ones make 4."""
    damage.deal_damage(gm, sheet.pk, level + 4, "", dice(1, 1))
    return Wound.objects.latest("pk")


@pytest.fixture
def helped(player, friend, marit, edda):
    prompt = rolls.ask_for_help(player, marit.pk, Setup("Ride"), Stakes())
    rolls.assist(friend, prompt.pk, edda.pk)
    return prompt


def test_help_is_for_the_skill_that_is_thrown(player, helped):
    assert thrown(player, helped, Setup("Sword")) == [("Sword", 4), ("Edda assists", 1)]


def test_a_helper_who_has_died_gives_nothing(gm, player, edda, helped):
    damage.declare(gm, edda.pk, "dead", True)
    assert thrown(player, helped) == [("Ride", 3)]


def test_a_helpers_stand_in_takes_the_penalty(player, friend, marit, edda):
    traits.add_ratings(friend, edda.pk, "skill", "Jump 3")
    traits.add_ratings(player, marit.pk, "skill", "Climb 1")
    prompt = rolls.ask_for_help(player, marit.pk, Setup("Climb"), Stakes())
    rolls.assist(friend, prompt.pk, edda.pk, fresh(edda).skill("Jump").pk)
    assert thrown(player, prompt)[-1] == ("Edda assists", 1)


def test_a_cleared_stand_in_leaves_no_penalty_in_the_tray_or_the_roll(player, marit):
    sent = {"skill": "Ride", "second": "", "task": "", "penalty": -2}
    assert "Roll 2d10+3" in text(Visitor(player).ask("knack:setup", marit.pk, **sent))
    Visitor(player).post("knack:roll", marit.pk, **sent)
    assert spelled(Roll.objects.get().terms) == [("Ride", 3)]


def test_an_opponent_is_not_offered_to_assist_against_themselves(player, friend, marit, edda):
    prompt = rolls.ask_for_help(player, marit.pk, Setup("Ride"), Stakes(opponent=edda.pk))
    assert not any("ssist" in label for label in offered(friend))
    with pytest.raises(Refusal):
        rolls.assist(friend, prompt.pk, edda.pk)


def test_a_renamed_weapon_keeps_its_damage(player, marit, edda):
    sabre = traits.add_equipment(player, marit.pk, "Sabre", damage=3)
    stakes = Stakes(opponent=edda.pk, combat=True)
    prompt = rolls.ask_for_help(player, marit.pk, Setup("Sword", gear=["Sabre"]), stakes)
    edits.edit(player, Equipment, sabre.pk, "name", "Old Sting")
    assert spelled([rolls.answer(player, prompt.pk, None, dice(1, 1)).weapon]) == [("Old Sting", 3)]
    edits.edit(player, Equipment, sabre.pk, "name", "Sting")
    assert list(fresh(marit).fighting_setup().gear) == ["Sting"]


@pytest.fixture
def brawl(gm):
    encounter = lineup.prepare(gm, Combatant, "Yard")
    for name in ("Guard", "Bandit"):
        lineup.add(gm, Combatant, encounter.pk, traits.create_npc(gm, name, True, 3, 0).pk, dice())
    rounds.start(gm, Combatant, encounter.pk, dice())
    guard, bandit = Combatant.objects.order_by("number")
    exchanges.pair(gm, guard.pk, bandit.character_id)
    return guard, bandit


def test_unpairing_one_npc_frees_the_other(gm, brawl):
    exchanges.pair(gm, brawl[0].pk, None)
    assert [fresh(each).opponent_id for each in brawl] == [None, None]


def test_no_exchange_starts_for_someone_whose_health_test_waits(gm, brawl):
    Visitor(gm).post("real-dice", on="true")
    Visitor(gm).post("knack:damage", brawl[0].character_id, rating=5)
    assert [type(prompt.question) for prompt in waiting()] == [ThrowHealth]
    with pytest.raises(Refusal):
        exchanges.resolve_npcs(gm, dice(1, 1, 1, 1))


def moved_to_a_new_campaign(gm, sheet):
    file = Visitor(gm).open("export-character", sheet.pk).content
    host = seat(CampaignFactory(game="knack"), role=Role.GM)
    Visitor(host).post("import", files=SimpleUploadedFile("marit.json", file))
    return host, Sheet.objects.of(host).get()


def test_a_wound_that_healed_long_ago_stays_so_in_a_younger_campaign(gm, marit):
    healing.heal_outright(gm, wound(gm, marit, 12).pk)
    advance.advance_clock(gm, 40 * DAY, dice())
    _host, twin = moved_to_a_new_campaign(gm, marit)
    assert twin.serious_wounds() == 0


def test_a_dying_character_keeps_the_time_to_the_next_death_test(gm, marit):
    Campaign.objects.update(clock=30 * DAY)
    hurt = wound(gm, marit, 19)
    Campaign.objects.update(clock=31 * DAY - 60)
    host, twin = moved_to_a_new_campaign(gm, marit)
    assert twin.wounds[0].rises_at - host.campaign.clock == fresh(hurt).rises_at - fresh(gm.campaign).clock == 60
    assert host.campaign.clock - twin.wounds[0].taken_at == DAY - 60


def test_a_full_sheet_keeps_the_combat_modifier(gm):
    captain = fresh(traits.create_npc(gm, "Captain", False, 6, 0))
    assert captain.skill(captain.fighting_setup().skill).rating == 6


def test_picking_health_does_not_lift_the_untrained_penalty_from_a_fight(player, marit, edda):
    stakes = Stakes(opponent=edda.pk, combat=True)
    roll = rolls.roll_test(player, marit.pk, Setup(ability="Health"), stakes, dice(1, 1))
    assert ("Untrained", -5) in spelled(roll.terms)


def test_picking_health_does_not_lift_a_serious_wound_from_a_skill(gm, player, marit):
    healing.heal_outright(gm, wound(gm, marit, 12).pk)
    roll = rolls.roll_test(player, marit.pk, Setup("Ride", ability="Health"), Stakes(), dice(1, 1))
    assert spelled(roll.terms)[-1] == ("Serious Wound", -5)


def test_a_quick_npc_who_tends_a_wound_throws_their_own_modifier(gm, marit, bandit):
    hurt = wound(gm, marit, 8)
    healing.choose_healer(gm, marit.pk, bandit.pk)
    advance.advance_clock(gm, 10, dice(1, 1), throw_all=True)
    assert fresh(hurt).healed_at is not None


def test_a_patient_who_waits_neither_pauses_the_clock_nor_is_rolled_for(gm, player, marit):
    hurt = wound(gm, marit, 2)
    healing.set_waiting(player, marit.pk, True)
    advance.advance_clock(gm, 3 * DAY, dice())
    assert (waiting(), fresh(hurt).level, Roll.objects.count()) == ([], 8, 1)


def test_a_wound_taken_during_a_paused_advance_gets_its_days(gm, marit, edda):
    wound(gm, marit, 5)
    paused = advance.advance_clock(gm, 2 * DAY, dice())
    assert [type(prompt.question) for prompt in waiting()] == [PlayDay]
    late = wound(gm, edda, 5)
    advance.throw_the_rest(gm, paused.card_id, dice(*[1] * 20))
    days = (fresh(gm.campaign).clock - late.taken_at) // DAY
    assert days >= 1
    assert fresh(late).level == 5 + 2 * days


def test_only_the_gm_changes_a_resistance_that_the_gm_set(gm, player, marit):
    rolls.request_test(gm, [marit.pk], "Ride", Stakes(20))
    roll = rolls.answer(player, waiting()[0].pk, None, dice(1, 1))
    with pytest.raises(Refusal):
        amending.set_resistance(player, roll.pk, 2, False)
    assert "which was 20" in said(amending.set_resistance(gm, roll.pk, 2, False).remarks)[0]


def test_the_dead_are_summed_up_as_dead(gm, marit):
    rounds.start(gm, Combatant, lineup.prepare(gm, Combatant, "Yard").pk, dice())
    damage.declare(gm, marit.pk, "dead", True)
    assert said(rounds.end(gm, Combatant).content.lines) == ["Dead: Marit"]


def test_print_has_a_wounds_penalty(gm, player, marit):
    wound(gm, marit, 12)
    assert "On every action: Serious Wound −5" in text(Visitor(player).open("print", marit.pk))


def test_the_gm_sets_a_stand_ins_penalty_and_cement_uses_it(gm, player, marit):
    roll = rolls.roll_test(player, marit.pk, Setup("Sword", task="Spear", penalty=-2), Stakes(), dice(1, 1))
    assert Visitor(player).post("knack:penalty", roll.pk, penalty=0).status_code in (404, 422)
    amending.set_penalty(gm, roll.pk, -1)
    traits.cement(player, roll.pk)
    assert (fresh(roll).total, fresh(marit).skill("Spear").rating) == (5, 3)


def test_a_saved_resistance_is_picked_by_name(gm, player, marit):
    wall = Resistance.objects.create(campaign=gm.campaign, name="The castle wall", value=45)
    assert "The castle wall" in text(Visitor(gm).ask("knack:request-tray"))
    assert "The castle wall" not in text(Visitor(player).open("library"))
    Visitor(gm).post("knack:request", sheets=[marit.pk], skill="Ride", saved=wall.pk)
    assert "The castle wall Marit: 2d10+3 · against 45" in log_of(player)


def test_an_exchange_lost_on_real_dice_asks_for_real_dice_for_health(player, marit, bandit):
    Visitor(player).post("knack:roll", marit.pk, skill="Sword", opponent=bandit.pk, combat="true", faces="1 2")
    assert [(type(prompt.question), prompt.question.real) for prompt in waiting()] == [(ThrowHealth, True)]


@pytest.mark.parametrize(("skills", "first"), [("Archery 5, Cooking 6", "Archery"), ("Cooking 6", "")])
def test_the_first_fighting_skill_is_one_that_sounds_like_fighting(gm, skills, first):
    npc = cast.create_npc(gm, Sheet, "Cook")
    traits.add_ratings(gm, npc.pk, "skill", skills)
    assert fresh(npc).fighting_setup().skill == first


@pytest.mark.parametrize(
    ("kind", "typed", "cause"), [("knack", "Ride +1", "already"), ("skill", "Area 51 lore +2", "Area 51 lore")]
)
def test_a_rating_that_could_be_misread_says_what_is_wrong(player, marit, kind, typed, cause):
    with pytest.raises(Refusal, match=cause):
        traits.add_ratings(player, marit.pk, kind, typed)
    assert [(trait.name, trait.rating) for trait in fresh(marit).traits] == [("Sword", 4), ("Ride", 3)]


def test_the_clock_has_no_buttons_while_an_advance_is_paused(gm, marit):
    wound(gm, marit, 5)
    screen = Visitor(gm, "screen:0")
    assert "+1 hour" in labels(screen.open("screen"))
    advance.advance_clock(gm, DAY, dice())
    update = screen.poll()
    assert "+1 hour" in update.text
    assert "+1 hour" not in labels(update)


def test_two_pieces_of_one_name_are_told_apart_by_their_numbers(player, marit):
    for bonus in (2, 0, 1, 2):
        Equipment.objects.create(campaign=marit.campaign, sheet=marit, name="Knife", bonus=bonus)
    sheet = fresh(marit)
    assert sorted(sheet.gear_names().values()) == ["Knife", "Knife", "Knife (2)", "Knife (3)"]
    for name, bonus in (("Knife", 2), ("Knife (2)", 1)):
        setup = sheet.by_name(sheet.by_token(Setup(gear=[name])))
        assert rolls.roll_test(player, marit.pk, setup, Stakes(), dice(1, 1)).terms[-1].value == bonus
