"""Every way to more rows meets the same limits: adding, restoring, undoing and importing."""

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from campaigns import edits, eras, lifecycle
from campaigns.models import Campaign, Entry
from campaigns.record import MOST_LOOKED_UP
from campaigns.undo import undo
from inkhorn.demo import ferryman, salt_road
from rules.clock import DAY
from rules.refusal import Refusal
from sheets import cast, characters
from sheets.knack import advance, damage
from sheets.knack import models as knack
from sheets.vaesen import items
from sheets.vaesen.models import Item, Sheet
from tests.factories import KnackSheetFactory, VaesenSheetFactory
from tests.helpers import Visitor, dice, fresh, last_entry


def test_a_full_party_takes_nobody_more_by_any_way(gm):
    removal = edits.remove(gm, Sheet, (gone := characters.create(gm, Sheet, "Gone")).pk)
    VaesenSheetFactory.create_batch(40, campaign=gm.campaign)
    for way in (
        lambda: characters.create(gm, Sheet, "New"),
        lambda: edits.restore(gm, Sheet, gone.pk),
        lambda: undo(gm, removal.pk),
    ):
        with pytest.raises(Refusal, match="up to 40"):
            way()


def test_a_full_sheet_takes_nothing_more_by_undo(player, signe):
    removal = edits.remove(player, Item, items.add_item(player, signe.pk, "gear", "Salt").pk)
    Item.objects.bulk_create(Item(campaign=signe.campaign, sheet=signe, kind="gear", name=n) for n in range(200))
    with pytest.raises(Refusal, match="up to 200"):
        undo(player, removal.pk)


def test_copies_are_limited_by_what_they_carry(gm):
    foe = cast.create_npc(gm, Sheet, "Pedlar")
    Item.objects.bulk_create(Item(campaign=gm.campaign, sheet=foe, kind="gear", name=n) for n in range(200))
    fight = Visitor(gm).post("prepare", name="Market")["HX-Redirect"].split("/")[-2]
    assert "2 copies can be made" in Visitor(gm).post("add-combatant", fight, pick=foe.pk, count=30).text


def spreadsheet(start, count):
    rows = "".join(f"Thing {number},gear\n" for number in range(start, start + count))
    return SimpleUploadedFile("things.csv", f"name,kind\n{rows}".encode())


def test_a_full_spreadsheet_comes_and_goes_in_few_queries(gm, django_assert_max_num_queries):
    visitor = Visitor(gm)
    visitor.post("import", files=spreadsheet(0, 2000))
    imported = last_entry()
    with django_assert_max_num_queries(20 + 2 * MOST_LOOKED_UP):
        undo(gm, imported.pk)
    assert not Item.objects.of(gm).exists()
    undo(gm, last_entry().pk)
    assert Item.objects.of(gm).count() == 2000
    assert Campaign.objects.count() == 1


def test_files_past_the_limit_together_leave_nothing(gm):
    reply = Visitor(gm).post("import", files=[spreadsheet(0, 2600), spreadsheet(2600, 2600)])
    assert "up to 5,000" in reply.text
    assert (Item.objects.count(), Campaign.objects.count()) == (0, 1)


def test_an_import_that_the_library_has_no_room_for_leaves_nothing(gm, monkeypatch):
    monkeypatch.setattr("sheets.models.belonging.MOST_IN_LIBRARY", 2)
    assert "library holds up to 2" in Visitor(gm).post("import", files=spreadsheet(0, 3)).text
    assert (Item.objects.count(), Campaign.objects.count()) == (0, 1)


@pytest.mark.parametrize("game", ["knack"])
def test_an_advance_with_wounds_that_never_end_is_refused_whole(gm):
    sheet = KnackSheetFactory(campaign=gm.campaign, health=99)
    damage.deal_damage(gm, sheet.pk, 1000, "", dice(1, 1))
    assert "shorter steps" in Visitor(gm).post("knack:advance", days=3660).text
    assert fresh(gm.campaign).clock == gm.campaign.clock
    assert Visitor(gm).post("knack:advance", days=365).status_code == 200


@pytest.mark.parametrize("game", ["knack"])
def test_a_wound_sleeps_while_its_sheet_is_removed(gm):
    sheet = KnackSheetFactory(campaign=gm.campaign)
    damage.deal_damage(gm, sheet.pk, 9, "", dice(1, 1))
    edits.remove(gm, knack.Sheet, sheet.pk)
    advance.advance_clock(gm, 3660 * DAY, dice())
    edits.restore(gm, knack.Sheet, sheet.pk)
    assert Visitor(gm).open("sheet", sheet.pk).status_code == 200
    advance.advance_clock(gm, DAY, dice(1, 1, 1, 1))
    assert knack.Wound.objects.get().level == 9


@pytest.mark.parametrize("game", ["knack"])
def test_a_stored_wound_whose_times_are_absurd_still_has_a_forecast(gm):
    sheet = KnackSheetFactory(campaign=gm.campaign)
    damage.deal_damage(gm, sheet.pk, 90, "", dice(1, 1))
    knack.Wound.objects.update(rises_at=200_000_000)
    assert "Chance to recover" in Visitor(gm).open("sheet", sheet.pk).text


def test_a_campaign_in_mid_play_is_erased_whole(db):
    ferryman.play()
    salt_road.play()
    for campaign in Campaign.objects.all():
        lifecycle.erase(campaign)
    assert (Campaign.objects.count(), Entry.objects.count(), Item.objects.count()) == (0, 0, 0)


def test_a_page_from_a_discarded_history_does_nothing_and_is_told_to_reload(gm, signe):
    visitor, era = Visitor(gm), gm.campaign.era
    eras.begin_era()  # As after restoring a backup of revision 0.
    visitor.post("say", text="The new history")
    undo_address = gm.url("undo", last_entry().pk)
    stale = {"HX-Request": "true", "Inkhorn-Era": era, "Inkhorn-Since": "1"}
    assert visitor.client.post(undo_address, headers=stale)["HX-Refresh"] == "true"
    assert visitor.client.post(undo_address, {"era": era, "since": 1}).status_code == 422
    assert not last_entry().undone
    after_a_plain_restart = stale | {"Inkhorn-Since": "0"}
    assert "The new history" in visitor.client.get(gm.url("live"), headers=after_a_plain_restart).text
