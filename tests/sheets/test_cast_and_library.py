import pytest

from campaigns.undo import undo
from sheets import cast, library
from sheets.knack import traits
from sheets.vaesen import items
from sheets.vaesen.models import Sheet
from tests.factories import CampaignFactory, KnackSheetFactory, seat
from tests.helpers import Visitor, fresh, last_entry


@pytest.fixture
def widow(gm):
    fields = {"is_vaesen": True, "might": 17, "secret": "Drowned twice", "description": "Wet through", "rows_marked": 1}
    sheet = cast.create_npc(gm, Sheet, "Sluice Widow", **fields)
    items.add_item(gm, sheet.pk, "weapon", "Gate slam")
    return sheet


def test_an_npc_is_hidden_and_then_shows_only_its_face(gm, player, signe, widow):
    visitor = Visitor(player, "cast:0")
    assert "Widow" not in visitor.open("cast").text + visitor.ask("vaesen:setup", signe.pk, test="force").text
    cast.reveal(gm, Sheet, widow.pk, True)
    seen = visitor.poll().text + visitor.ask("suggest", signe.pk, name="gate").text
    assert [word in seen for word in ("Sluice Widow", "Wet through", "Drowned", "Gate slam", "Vaesen")] == [
        True,
        True,
    ] + [False] * 3
    assert {visitor.open(route, widow.pk).status_code for route in ("sheet", "edit-sheet", "history", "guide")} == {404}
    assert visitor.post("take", signe.pk, "vaesen.item", pick=fresh(widow).items[0].pk).status_code == 404


def test_a_duplicate_is_numbered_unharmed_and_has_its_own_things(gm, widow):
    twins = [cast.duplicate(gm, Sheet, widow.pk) for _ in range(2)]
    assert [(twin.name, twin.might, twin.is_vaesen, twin.rows_marked) for twin in twins] == [
        (f"Sluice Widow {n}", 17, True, 0) for n in (2, 3)
    ]
    assert fresh(twins[0]).items != fresh(widow).items
    assert fresh(twins[0]).items[0].name == "Gate slam"


def test_a_thing_typed_on_one_sheet_is_found_from_another(player, friend, signe, nils):
    lamp = items.add_item(player, signe.pk, "gear", "Örn’s lamp", bonus=2)
    assert "Add Örn’s lamp" in Visitor(friend).ask("suggest", nils.pk, name="ÖRN").text
    Visitor(friend).post("take", nils.pk, "vaesen.item", pick=lamp.pk)
    assert (fresh(nils).items[0].bonus, fresh(signe).items) == (2, [lamp])


def test_the_library_keeps_one_of_each_name_to_its_own_campaign(gm, player, signe):
    lamp = items.add_item(player, signe.pk, "gear", "Lamp", bonus=2)
    assert [Visitor(player).post("shelve", "vaesen.item", lamp.pk).status_code for _ in range(2)] == [200, 422]
    assert "Lamp" in Visitor(gm).open("library").text
    stranger = Visitor(seat(CampaignFactory()))
    assert "Lamp" not in stranger.open("library").text + stranger.ask("library-history").text


def test_a_library_thing_is_the_gms_to_edit(gm, player):
    lamp = library.shelve(gm, items.blank_item("gear", "Lamp"))
    assert [Visitor(actor).edit(lamp, "bonus", 1).status_code for actor in (player, gm)] == [404, 200]


def test_an_item_is_handed_over_and_that_can_be_undone(gm, player, friend, signe, nils):
    lamp = items.add_item(player, signe.pk, "gear", "Lamp", bonus=2)
    assert Visitor(friend).post("hand", "vaesen.item", lamp.pk, pick=nils.pk).status_code == 404
    Visitor(player).post("hand", "vaesen.item", lamp.pk, pick=nils.pk)
    assert (fresh(signe).items, fresh(nils).items[0].bonus) == ([], 2)
    undo(gm, last_entry().pk)
    assert (fresh(signe).items, fresh(nils).items) == ([lamp], [])


@pytest.mark.parametrize("game", ["knack"])
def test_knack_has_the_library_too(gm):
    sheet = KnackSheetFactory(campaign=gm.campaign)
    Visitor(gm).post("shelve", "knack.equipment", traits.add_equipment(gm, sheet.pk, "Sabre", damage=3).pk)
    assert 'value="3" aria-label="Sabre: Damage"' in Visitor(gm).open("library", q="sab").text


def test_only_gear_is_handed_over(player, signe, nils):
    assert (
        Visitor(player)
        .post("hand", "vaesen.item", items.add_item(player, signe.pk, "tag", "Cursed").pk, pick=nils.pk)
        .status_code
        == 422
    )


def test_the_cast_is_searched_in_any_letter_case(gm):
    cast.create_npc(gm, Sheet, "Älvan")
    assert "Älvan" in Visitor(gm).open("cast", q="älv").text
