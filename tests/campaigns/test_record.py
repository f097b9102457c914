from dataclasses import replace

import pytest

from campaigns import lifecycle
from campaigns.announcements import announcements
from campaigns.models import Diff, Entry, Member
from campaigns.record import Resent, record
from rules.refusal import Refusal
from sheets import speaking
from sheets.vaesen.conditions import set_condition
from sheets.vaesen.models import Sheet
from tests.factories import CampaignFactory, VaesenSheetFactory
from tests.helpers import fresh


def test_an_action_raises_the_revision_and_logs_each_field(player, signe):
    entry = set_condition(player, signe.pk, "angry", True)
    assert (entry.text, entry.revision, fresh(player.campaign).revision) == ("Signe is Angry", 1, 1)
    assert list(Diff.objects.values_list("field", "before", "after")) == [("angry", False, True)]


def test_an_action_that_changes_nothing_leaves_no_trace(player, signe):
    set_condition(player, signe.pk, "angry", False)
    assert (Entry.objects.count(), fresh(player.campaign).revision) == (0, 0)


def test_a_value_past_its_limit_undoes_the_whole_action(gm, signe, nils):
    def overdo():
        with record(gm) as change:
            change.load(Sheet, signe.pk).xp = 5
            change.load(Sheet, nils.pk).xp = -1

    with pytest.raises(Refusal, match="XP"):
        overdo()
    assert fresh(signe).xp == 0


def test_a_key_works_once(player):
    keyed = replace(player, key="once")
    speaking.say(keyed, "Hello")
    with pytest.raises(Resent):
        speaking.say(keyed, "Hello")
    assert Entry.objects.count() == 1


def test_the_actor_is_checked_again_under_the_lock(gm, signe):
    Member.objects.filter(user=gm.user).update(role="player")
    with pytest.raises(Sheet.DoesNotExist):
        set_condition(gm, signe.pk, "angry", True)


def test_rows_of_another_campaign_are_out_of_reach(gm):
    with pytest.raises(Sheet.DoesNotExist):
        set_condition(gm, VaesenSheetFactory(campaign=CampaignFactory()).pk, "angry", True)


def test_record_never_nests(gm):
    with pytest.raises(RuntimeError), record(gm):
        speaking.say(gm, "inner")


def test_an_archived_campaign_is_read_only_until_reopened(gm, signe):
    lifecycle.archive(gm, True)
    with pytest.raises(Refusal, match="archived"):
        set_condition(gm, signe.pk, "angry", True)
    lifecycle.archive(gm, False)
    assert set_condition(gm, signe.pk, "angry", True).pk


def test_a_change_is_announced_on_commit(gm, django_capture_on_commit_callbacks):
    with announcements() as changed, django_capture_on_commit_callbacks(execute=True):
        speaking.say(gm, "Hello")
        assert not changed
    assert changed == {gm.campaign.pk}
