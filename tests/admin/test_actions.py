"""Each admin action leaves the same state and the same log entry as its view."""

import pytest
from django.apps import apps
from django.core.management.color import no_style
from django.db import connection, transaction
from django.urls import reverse

from campaigns.models import Entry, Member
from sheets.knack import damage
from sheets.knack.models import Wound
from sheets.vaesen import items
from sheets.vaesen.conditions import set_condition
from sheets.vaesen.models import Sheet
from tests.factories import CampaignFactory, KnackSheetFactory, VaesenSheetFactory
from tests.helpers import Visitor, dice, fresh, last_entry, text
from tests.sheets.vaesen.steps import roll
from tests.table.test_random_play import state


def run(owner, row, action, apply=True, **values):
    address = reverse(f"admin:{row._meta.app_label}_{row._meta.model_name}_changelist")
    sent = {"action": action, "_selected_action": row.pk, "reason": "A slip"} | ({"apply": "Apply"} if apply else {})
    return owner.post(address, sent | values)


def assert_same(by_view, by_admin):
    results, before = [], state()
    for act in (by_view, by_admin):
        with connection.cursor() as cursor:  # PostgreSQL's ids do not roll back.
            for sql in connection.ops.sequence_reset_sql(no_style(), apps.get_models()):
                cursor.execute(sql)
        point = transaction.savepoint_create()
        assert act().status_code in (200, 302)
        entry = last_entry()
        diffs = list(entry.diffs.order_by("pk").values_list("model", "row", "field", "before", "after"))
        results.append(
            (state(), type(entry.fact), entry.text.replace(entry.author, "Someone"), entry.public, entry.undo, diffs)
        )
        transaction.savepoint_rollback(point)
    assert results[0] == results[1]
    assert (results[0][0] != before, entry.author, entry.reason) == (True, "Olle (admin)", "A slip")


def test_clear_conditions(owner, gm, signe):
    set_condition(gm, signe.pk, "angry", True)
    assert_same(lambda: Visitor(gm).post("vaesen:clear", signe.pk), lambda: run(owner, signe, "clear_conditions"))


def test_set_a_condition(owner, gm, signe):
    assert_same(
        lambda: Visitor(gm).post("vaesen:condition", signe.pk, "wounded", on="true"),
        lambda: run(owner, signe, "set_condition", condition="wounded", on="on"),
    )


def test_award_xp(owner, gm, signe):
    assert_same(
        lambda: Visitor(gm).post("vaesen:award-xp", **{f"{signe.pk}-xp": 3}),
        lambda: run(owner, signe, "award_xp", xp=3),
    )


def test_void_a_roll(owner, gm, player, signe):
    thrown = roll(player, signe, "agility", 1)
    for row in (thrown, thrown.card):
        assert_same(lambda: Visitor(gm).post("undo", thrown.card_id), lambda row=row: run(owner, row, "void"))


def test_give_to_another_player(owner, gm, friend, signe):
    seat = Member.objects.get(user=friend.user).pk
    assert_same(
        lambda: Visitor(gm).post("hand-over", signe.pk, member=seat),
        lambda: run(owner, signe, "hand_over", member=seat),
    )


def test_members(owner, gm, player, signe):
    seat = Member.objects.get(user=player.user)
    assert_same(lambda: Visitor(gm).post("role", seat.pk, role="gm"), lambda: run(owner, seat, "set_role", role="gm"))
    assert_same(lambda: Visitor(gm).post("remove-member", seat.pk), lambda: run(owner, seat, "unseat"))


def test_restore(owner, gm, signe):
    Visitor(gm).post("remove", "vaesen.sheet", signe.pk)
    assert_same(lambda: Visitor(gm).post("restore", signe.pk), lambda: run(owner, signe, "restore"))


@pytest.mark.parametrize(
    ("game", "route", "sent"), [("vaesen", "vaesen:next-day", {}), ("knack", "knack:advance", {"days": 1})]
)
def test_move_the_clock(owner, gm, route, sent):
    assert_same(lambda: Visitor(gm).post(route, **sent), lambda: run(owner, gm.campaign, "move_clock", days=1))


@pytest.mark.parametrize("game", ["knack"])
def test_wounds_and_the_dead(owner, gm):
    sheet = KnackSheetFactory(campaign=gm.campaign)
    damage.deal_damage(gm, sheet.pk, 20, "", dice(1, 1))
    wound = Wound.objects.get()
    assert_same(lambda: Visitor(gm).post("knack:healed", wound.pk), lambda: run(owner, wound, "heal"))
    assert_same(lambda: Visitor(gm).edit(wound, "level", 4), lambda: run(owner, wound, "set_level", level=4))
    damage.declare(gm, sheet.pk, "dead", True)
    assert_same(lambda: Visitor(gm).post("knack:dead", sheet.pk, on="false"), lambda: run(owner, sheet, "revive"))


def test_a_preview_changes_nothing_and_applying_needs_a_reason(owner, signe):
    assert "XP: 0 → 3" in text(run(owner, signe, "award_xp", apply=False, xp=3))
    assert "required" in run(owner, signe, "award_xp", xp=3, reason="").text
    assert (fresh(signe).xp, Entry.objects.count()) == (0, 0)


def test_one_refusal_stops_the_whole_action(owner, gm, signe):
    npc = VaesenSheetFactory(campaign=gm.campaign, npc=True)
    reply = run(owner, signe, "set_condition", condition="angry", on="on", _selected_action=[signe.pk, npc.pk])
    assert ("NPCs take damage" in reply.text, fresh(signe).angry) == (True, False)


def test_a_move_makes_a_copy_without_history_in_a_campaign_of_the_same_game(owner, player, signe):
    items.add_item(player, signe.pk, "gear", "Salt", bonus=1)
    assert "is for Vaesen" in run(owner, signe, "move", to=CampaignFactory(game="knack").pk).text
    other = CampaignFactory()
    run(owner, signe, "move", to=other.pk)
    twin = Sheet.objects.get(campaign=other)
    assert (twin.agility, twin.player, twin.items[0].bonus, fresh(signe).removed) == (2, signe.player, 1, True)
    assert [entry.text for entry in Entry.objects.filter(campaign=other).order_by("pk")] == [
        "Olle (admin) imported Signe Dahl",
        "Petra joined the table",
        "Signe Dahl is now played by Petra",
    ]


def test_check_against_the_rules_lists_what_is_odd_and_changes_nothing(owner, gm, signe):
    Sheet.objects.update(logic=9, physically_broken=True)
    before = state()
    found = text(run(owner, signe, "check_rules"))
    assert ("Logic is 9" in found, "fewer than three" in found, state()) == (True, True, before)


def test_apply_sent_twice_acts_once(owner, signe):
    for _tap in range(2):
        run(owner, signe, "award_xp", xp=3, key="the same")
    assert fresh(signe).xp == 3
    run(owner, signe, "award_xp", xp=3, key="a new form")
    assert fresh(signe).xp == 6


def test_a_copy_sent_twice_is_made_once(owner, signe):
    elsewhere = CampaignFactory()
    for _tap in range(2):
        run(owner, signe, "move", to=elsewhere.pk, keep="on", key="the same")
    assert Sheet.objects.filter(campaign=elsewhere).count() == 1


def test_more_rows_than_an_action_takes_are_refused_and_not_cut_short(owner, campaign):
    sheets = VaesenSheetFactory.create_batch(21, campaign=campaign)
    run(owner, sheets[0], "award_xp", xp=3, _selected_action=[sheet.pk for sheet in sheets])
    assert not Sheet.objects.filter(xp=3).exists()


def test_delete_selected_removes_none_if_one_is_refused(owner, gm, signe, nils):
    Visitor(gm).post("vaesen:request", test="force", sheets=[signe.pk])
    run(owner, signe, "delete_selected", _selected_action=[signe.pk, nils.pk], post="yes")
    assert not Sheet.objects.filter(removed=True).exists()


def test_an_amended_roll_can_be_voided(owner, player, signe):
    thrown = roll(player, signe, "agility", 0)
    Visitor(player).post("vaesen:add-dice", thrown.pk, count=1, sixes=0)
    run(owner, thrown, "void")
    assert fresh(thrown).removed
