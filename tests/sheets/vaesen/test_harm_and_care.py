import pytest

from campaigns.undo import undo
from rules.refusal import Refusal
from rules.vaesen.conditions import Kind
from rules.vaesen.skills import FEAR
from rules.vaesen.throws import CountedSixes
from sheets import library
from sheets.vaesen import calendar, harm, healing, items, outcomes, pushing, rolls, spending
from sheets.vaesen.models import Harm
from sheets.vaesen.stakes import Stakes
from story import nights
from tests.factories import VaesenSheetFactory
from tests.helpers import Visitor, dice, fresh, last_entry, spelled
from tests.sheets.vaesen.steps import answer, mark, prompt_for, roll, waiting

BODY = ("exhausted", "battered", "wounded")


def test_a_day_of_medicine_shares_six_and_the_seventh_stays(gm, player, signe, nils):
    tuva = VaesenSheetFactory(campaign=gm.campaign)
    mark(nils, *BODY, "physically_broken", "angry"), mark(tuva, *BODY)
    thrown = roll(player, signe, "medicine", 2, purpose="care")
    for picked in ({nils.pk: [*BODY, "physically_broken"], tuva.pk: BODY}, {nils.pk: ["angry"]}):
        with pytest.raises(Refusal):
            healing.share_care(player, thrown.pk, picked)
    healing.share_care(player, thrown.pk, {nils.pk: [*BODY, "physically_broken"]})
    healing.share_care(player, thrown.pk, {tuva.pk: BODY[:2]})
    assert (fresh(nils).marks, fresh(tuva).marks, fresh(thrown).care_left) == ({"angry"}, {"wounded"}, 0)
    undo(gm, thrown.card_id)
    assert (len(fresh(nils).marks), fresh(signe).cared_on) == (5, None)


def test_one_test_of_care_per_carer_per_day_and_a_failure_wastes_it(gm, player, signe):
    card = Visitor(player).post("vaesen:roll", signe.pk, test="inspiration", purpose="care", sixes=0).text
    assert ("each other’s company" in card, "an enemy may act" in card, "Share out" in card) == (True, True, False)
    with pytest.raises(Refusal, match="today already"):
        roll(player, signe, "medicine", 1, purpose="care")
    calendar.next_day(gm)
    assert roll(player, signe, "medicine", 1, purpose="care").care_left == 3


def test_first_aid_lifts_broken_stops_the_deadline_and_works_once(gm, player, signe, nils):
    mark(nils, *BODY, "physically_broken")
    cut = items.add_item(gm, nils.pk, "injury", "Deep cut", deadline=2, unit="days")
    assert "Nils’s Deep cut: treat within 1 day" in calendar.next_day(gm).text
    thrown = roll(player, signe, "medicine", 2)
    healing.first_aid(player, thrown.pk, nils.pk, ["wounded"])
    assert (fresh(nils).marks, fresh(cut).treated) == ({"exhausted", "battered"}, True)
    assert "Deep cut" not in calendar.next_day(gm).text
    with pytest.raises(Refusal):
        healing.first_aid(player, thrown.pk, nils.pk, ["battered"])


def test_a_failed_roll_gives_no_first_aid_and_a_deadline_runs_out(gm, player, signe, nils):
    items.add_item(gm, nils.pk, "injury", "Deep cut", deadline=1, unit="days")
    with pytest.raises(Refusal):
        healing.first_aid(player, roll(player, signe, "medicine", 0).pk, nils.pk, [])
    assert "deadline has passed" in calendar.next_day(gm).text


def test_a_hardship_costs_a_condition_that_can_be_swapped(player, signe):
    roll(player, signe, "force", 0, purpose="endure")
    outcomes.stand(player, prompt_for(signe), dice())
    assert fresh(signe).marks == {"exhausted"}
    harm.swap(player, Harm.objects.get().pk, "exhausted", "wounded")
    assert (fresh(signe).marks, str(Harm.objects.get().outcome)) == ({"wounded"}, "Signe is Wounded")
    with pytest.raises(Refusal):
        harm.swap(player, Harm.objects.get().pk, "wounded", "angry")


def test_a_friends_success_spares_the_hardship(player, friend, signe, nils):
    hers, his = roll(player, signe, "force", 0, purpose="endure"), roll(friend, nils, "force", 2, purpose="endure")
    spending.give(friend, his.pk, hers.pk, dice())
    assert (waiting(), fresh(signe).marks) == ([], set())


def test_fear_counts_steady_companions_and_costs_the_shortfall(gm, player, signe, nils):
    others = [
        VaesenSheetFactory(campaign=gm.campaign, **state) for state in ({"terrified": 1}, {"mentally_broken": True})
    ]
    mark(signe, "angry", "wounded")
    items.add_item(gm, signe.pk, "talent", "Iron nerve", fear=2, always=True)
    rolls.request_test(gm, [sheet.pk for sheet in (signe, nils, *others)], FEAR["fear_logic"], Stakes(needed=3))
    thrown = answer(player, signe, 1, test="fear_empathy")
    assert spelled(thrown.terms) == [("Empathy", 3), ("Angry", -1), ("Iron nerve", 2), ("1 companion", 1)]
    outcomes.stand(player, prompt_for(signe), dice(4))
    assert (fresh(signe).marks, fresh(signe).terrified) == ({"wounded", "angry", "frightened", "hopeless"}, 4)


@pytest.mark.parametrize(("sixes", "marks"), [(1, {"hopeless"}), (0, {"hopeless", "angry"})])
def test_a_pushed_fear_test_settles_itself(player, signe, sixes, marks):
    pushing.push(player, roll(player, signe, "fear_logic", 0).pk, "hopeless", CountedSixes(sixes))
    assert (fresh(signe).marks, bool(fresh(signe).terrified), waiting()) == (marks, not sixes, [])


def test_broken_asks_for_an_injury_from_the_groups_table(gm, player, signe):
    library.shelve(
        gm, items.blank_item("injury", "Night terrors", harm="mental", d66=43, bonus=-1, skills=["learning"])
    )
    mark(signe, "angry", "frightened", "hopeless")
    pushing.push(player, roll(player, signe, "logic", 0).pk, "mentally_broken", CountedSixes(0))
    assert harm.answer_injury(player, prompt_for(signe), dice(4, 3)).name == "Night terrors"
    assert harm.roll_injury(player, signe.pk, Kind.PHYSICAL, dice(4, 3)).name == "Injury 43"


def test_a_defect_is_offered_once_a_game_night_and_outlives_treatment(gm, player, signe):
    limp = items.add_item(gm, signe.pk, "injury", "Limp", bonus=-2, skills=["agility"], treated=True)
    assert [len(roll(player, signe, "agility", 0, on).faces) for on in ([], [limp.switch], [limp.switch])] == [5, 3, 5]
    nights.begin(gm, calendar.refresh)
    assert len(roll(player, signe, "agility", 0, [limp.switch]).faces) == 3


def test_the_end_of_a_mystery_gives_xp_lapses_advantage_and_calls_for_recovery(gm, player, signe, nils):
    limp, scar, grit, sight = (
        items.add_item(gm, signe.pk, "injury", name, bonus=n) for name, n in zip("ABCD", (-1, -1, 1, 1), strict=True)
    )
    items.add_item(gm, signe.pk, "saved", "A hunch")
    Visitor(player).edit(signe, "advantage", "the clerk")
    mark(fresh(signe), *BODY, "physically_broken")
    Visitor(gm).post("vaesen:end-mystery", **{f"{signe.pk}-xp": 4})
    card = last_entry()
    assert (fresh(signe).xp, fresh(signe).advantage, waiting()) == (4, "", [("Signe", "Physical recovery")])
    thrown = answer(player, signe, 2)
    assert (len(thrown.faces), thrown.successes, bool(thrown.why_no_push())) == (6, 2, True)
    with pytest.raises(Refusal):
        healing.recover(player, thrown.pk, [limp.pk, scar.pk, grit.pk])
    healing.recover(player, thrown.pk, [limp.pk, grit.pk])
    assert (fresh(signe).injuries, fresh(grit).kept, fresh(sight).removed) == ([scar, grit], True, True)
    undo(gm, card.pk)
    assert (fresh(signe).xp, len(fresh(signe).items), len(fresh(signe).injuries)) == (0, 1, 4)
