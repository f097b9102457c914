"""What must not linger, and what must not be lost to the order in which people tap."""

import pytest

from campaigns import edits
from rules.refusal import Refusal
from rules.vaesen.conditions import Kind
from sheets import cast, characters
from sheets.vaesen import calendar, harm, healing, items, pushing, spending
from sheets.vaesen.models import Sheet
from tests.helpers import Visitor, dice, fresh, said, text
from tests.sheets.vaesen.steps import answer, mark, prompt_for, roll, waiting


def test_care_that_is_left_over_lapses_with_the_day(gm, player, signe, nils):
    care = roll(player, signe, "medicine", 1, purpose="care")
    calendar.next_day(gm)
    mark(nils, "battered")
    with pytest.raises(Refusal, match="cannot heal"):
        healing.share_care(player, care.pk, {nils.pk: ["battered"]})


def test_first_aid_before_the_d66_treats_the_injury_all_the_same(player, friend, signe, nils):
    mark(nils, "exhausted", "battered", "wounded")
    pushing.push(friend, roll(friend, nils, "force", 0).pk, "physically_broken", dice(1))
    healing.first_aid(player, roll(player, signe, "medicine", 1).pk, nils.pk, [])
    injury = fresh(harm.answer_injury(friend, prompt_for(nils), dice(1, 1)))
    assert (injury.harm, injury.treated) == (Kind.PHYSICAL, True)


def test_first_aid_gets_an_npc_back_on_their_feet(gm, player, signe):
    miller = cast.create_npc(gm, Sheet, "Miller", hidden=False, physical_toughness=2, physical_damage=5)
    aid = roll(player, signe, "medicine", 2)
    assert "Treat Miller, who is down" in text(Visitor(player).ask("vaesen:pick-first_aid", aid.pk))
    healing.first_aid(player, aid.pk, miller.pk, [])
    assert (fresh(miller).physical_damage, fresh(miller).is_down) == (1, False)


def test_agility_can_give_away_its_only_success_and_force_cannot(player, friend, signe, nils):
    theirs, own = roll(friend, nils, "agility", 0), roll(player, signe, "agility", 1)
    spending.give(player, own.pk, theirs.pk, dice())
    assert (fresh(own).passed, fresh(theirs).passed) == (False, True)
    theirs, own = roll(friend, nils, "force", 0), roll(player, signe, "force", 1)
    with pytest.raises(Refusal, match="no extra success left"):
        spending.give(player, own.pk, theirs.pk, dice())


def test_an_opposed_test_stops_waiting_for_someone_who_has_rolled_again(player, friend, signe, nils):
    roll(player, signe, "stealth", 0, opponent=nils.pk)
    answer(friend, nils, 0)
    assert (waiting(), "So far 0–0: a tie, so Signe fails." in text(Visitor(player).open("log"))) == (
        [("Signe", "Push or accept")],
        True,
    )
    roll(player, signe, "force", 0)
    assert waiting() == []


def test_a_forgotten_bonus_is_marked_on_the_sheet_and_added_in_one_tap(player, signe):
    items.add_item(player, signe.pk, "gear", "Lens", bonus=1, skills=["investigation"])
    visitor = Visitor(player)
    assert visitor.open("sheet", signe.pk).text.count("a bonus is on offer") == 1
    visitor.post("vaesen:roll", signe.pk, test="investigation")
    assert "Add Lens +1" in visitor.ask("card", fresh(signe).latest_card_id).text
    reply = visitor.press(visitor.ask("card", fresh(signe).latest_card_id), "Add Lens +1")
    assert "Lens +1" in text(reply)
    assert "Add Lens" not in visitor.ask("card", fresh(signe).latest_card_id).text


def test_no_two_in_the_party_go_by_one_name_and_nobody_by_a_title(player, signe):
    others = [characters.create(player, Sheet, name) for name in ("Signe Ek", "Father Olof")]
    assert [sheet.short_name for sheet in (signe, *others)] == ["Signe", "Signe Ek", "Father Olof"]
    assert edits.edit(player, Sheet, others[0].pk, "name", "Anna Ek").short_name == "Anna Ek"


def test_first_aid_that_heals_nothing_says_so_and_not_why(gm, player, signe):
    stranger = cast.create_npc(gm, Sheet, "Stranger", hidden=False, is_vaesen=True, rows_marked=1)
    aid = roll(player, signe, "medicine", 1)
    healing.first_aid(player, aid.pk, stranger.pk, [])
    assert (said(fresh(aid).remarks), fresh(stranger).rows_marked) == (["Signe tended Stranger, to no effect"], 1)
