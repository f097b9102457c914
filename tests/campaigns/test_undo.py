import pytest

from campaigns import edits, journal, members
from campaigns.models import Entry, Member, Role
from campaigns.undo import undo
from rules.facts import Plain
from rules.refusal import Refusal
from rules.terms import Term
from rules.vaesen.pool import Setup
from rules.vaesen.skills import SKILLS
from sheets import characters
from sheets.vaesen import items, pushing, rolls
from sheets.vaesen.conditions import set_condition
from sheets.vaesen.models import Item, Sheet
from sheets.vaesen.stakes import Stakes
from tests.helpers import dice, fresh, last_entry


def pushed_roll(player, sheet, **options):
    roll = rolls.roll_test(player, sheet.pk, Setup(SKILLS["learning"]), Stakes(**options), dice(1, 2, 3))
    return pushing.push(player, roll.pk, "angry", dice(6, 2, 2))


def test_a_player_undoes_their_own_edit_and_can_restore_it(player, signe):
    undone = undo(player, set_condition(player, signe.pk, "angry", True).pk)
    assert (undone.text, fresh(signe).angry) == ("Petra undid: Signe is Angry", False)
    assert undo(player, undone.pk).text == "Petra restored: Signe is Angry"
    assert fresh(signe).angry


def test_an_entry_is_undone_once(player, signe):
    entry = set_condition(player, signe.pk, "angry", True)
    undo(player, entry.pk)
    with pytest.raises(Refusal, match="already"):
        undo(player, entry.pk)


def test_a_player_cannot_undo_the_gm_or_dice_or_their_cost(gm, player, signe):
    roll = pushed_roll(player, signe)
    for entry in (last_entry(), roll.card, set_condition(gm, signe.pk, "wounded", True)):
        with pytest.raises(Refusal, match="Only the GM"):
            undo(player, entry.pk)


def test_voiding_a_card_takes_back_its_steps(gm, player, signe):
    roll = pushed_roll(player, signe)
    undo(gm, roll.card_id)
    assert (fresh(roll).removed, fresh(signe).angry) == (True, False)


def test_one_step_can_be_taken_back_alone(gm, player, signe):
    roll = pushed_roll(player, signe)
    undo(gm, last_entry().pk)
    roll = fresh(roll)
    assert (roll.removed, roll.faces, roll.why_no_push(), fresh(signe).angry) == (False, [1, 2, 3], "", False)


def test_undo_names_the_later_change_and_changes_nothing(gm, player, signe):
    roll = pushed_roll(player, signe)
    later = set_condition(player, signe.pk, "angry", False)
    with pytest.raises(Refusal, match="Signe is no longer Angry"):
        undo(gm, roll.card_id)
    assert fresh(roll).pushed
    undo(gm, later.pk)
    undo(gm, roll.card_id)
    assert fresh(roll).removed


def test_a_field_that_moved_and_came_back_has_still_moved(player, signe):
    first = set_condition(player, signe.pk, "angry", True)
    set_condition(player, signe.pk, "angry", False)
    pushed_roll(player, signe)
    with pytest.raises(Refusal, match="pushed"):
        undo(player, first.pk)


def test_other_fields_are_not_in_the_way(player, signe):
    first = set_condition(player, signe.pk, "angry", True)
    set_condition(player, signe.pk, "hopeless", True)
    undo(player, first.pk)
    assert fresh(signe).marks == {"hopeless"}


def test_a_row_that_others_depend_on_stays(gm, player):
    sheet = characters.create(player, Sheet, "Tuva")
    created = last_entry()
    items.add_item(player, sheet.pk, "gear", "Salt")
    with pytest.raises(Refusal, match="Tuva gained Salt"):
        undo(gm, created.pk)
    assert not fresh(sheet).removed


def test_a_removed_character_comes_back_with_its_things(player, signe):
    items.add_item(player, signe.pk, "gear", "Salt")
    undo(player, edits.remove(player, Sheet, signe.pk).pk)
    assert (fresh(signe).removed, [item.name for item in fresh(signe).items]) == (False, ["Salt"])


def test_a_thing_cannot_come_back_to_a_removed_character(gm, signe):
    gone = edits.remove(gm, Item, items.add_item(gm, signe.pk, "gear", "Salt").pk)
    edits.remove(gm, Sheet, signe.pk)
    with pytest.raises(Refusal, match="removed Signe Dahl"):
        undo(gm, gone.pk)


def test_a_former_player_cannot_undo_on_a_sheet_that_is_no_longer_theirs(gm, player, friend, signe):
    entry = set_condition(player, signe.pk, "angry", True)
    characters.hand_over(gm, Sheet, signe.pk, Member.objects.get(user=friend.user).pk)
    with pytest.raises(Refusal, match="Only the GM"):
        undo(player, entry.pk)


def test_a_secret_stays_secret_when_undone(gm, player, friend, signe):
    roll = pushed_roll(player, signe, secret=True)
    with pytest.raises(Entry.DoesNotExist):
        undo(friend, roll.card_id)
    undo(gm, roll.card_id)
    assert not Entry.objects.visible_to(friend).exists()
    assert Entry.objects.visible_to(player).count() == 3


def test_membership_is_not_undone(gm, player):
    entry = members.set_role(gm, Member.objects.get(user=player.user).pk, Role.GM)
    with pytest.raises(Refusal, match="cannot be undone"):
        undo(gm, entry.pk)


def test_an_amended_card_can_be_voided(gm, player, signe):
    roll = pushing.add_dice(player, pushed_roll(player, signe).pk, Term(Plain("Lamp"), 1), dice(6))
    undo(gm, roll.card_id)
    assert (fresh(roll).removed, len(fresh(roll).terms)) == (True, 2)


def test_a_row_that_has_been_written_in_is_not_unmade(player, friend):
    page = journal.add_page(player, "Clues")
    began = last_entry()
    edits.edit(friend, type(page), page.pk, "text", "An hour’s notes")
    with pytest.raises(Refusal, match="Folke edited Text"):
        undo(player, began.pk)


def test_unmaking_a_row_leaves_a_way_back_in_the_log(player):
    journal.add_page(player, "Clues")
    assert undo(player, last_entry().pk).in_log


def test_a_step_is_not_restored_to_a_card_that_has_moved_on(gm, player, signe):
    roll = pushed_roll(player, signe)
    taken_back = undo(gm, last_entry().pk)
    pushing.set_needed(player, roll.pk, 2, dice())
    with pytest.raises(Refusal, match="changed the successes"):
        undo(gm, taken_back.pk)
    undo(gm, roll.card_id)
    with pytest.raises(Refusal, match="voided since"):
        undo(gm, taken_back.pk)
