import pytest

from campaigns import edits, tables
from campaigns.undo import undo
from rules.refusal import Refusal
from sheets import library, shelving
from sheets.vaesen import growth, headquarters
from sheets.vaesen.models import Item, Sheet
from table.vaesen.shelves import SHELVES
from tests.helpers import Visitor, dice, fresh, labels, last_entry, log_of, text

BY_KEY = {shelf.key: shelf for shelf in SHELVES}


def shelve(gm, key, name, **cells):
    return shelving.add(gm, BY_KEY[key], {"name": name, **cells})


def set_cell(gm, key, row, field, value, **data):
    return Visitor(gm).post("set-cell", key, row.pk, field=field, value=value, **data)


def take(player, sheet, entry):
    return library.take(player, Sheet, sheet.pk, Item, entry.pk)


@pytest.mark.parametrize(
    ("field", "typed", "stored"),
    [
        ("dice", "+2", {"bonus": 2}),
        ("range", "3 – 1", {"nearest": 1, "farthest": 3}),
        ("skills", "ranged combat", {"skill": "ranged_combat"}),
        ("availability", "-", {"availability": 0}),
    ],
)
def test_a_cell_is_read_as_people_type_it(gm, field, typed, stored):
    revolver = shelve(gm, "weapon", "Revolver", availability="3")
    assert set_cell(gm, "weapon", revolver, field, typed).status_code == 200
    assert {name: getattr(fresh(revolver), name) for name in stored} == stored


@pytest.mark.parametrize(
    ("key", "field", "typed", "cause"),
    [
        ("weapon", "dice", "two", "not a whole number"),
        ("weapon", "name", "rope", "The library has rope already"),
        ("physical-injury", "d66", "19", "each digit runs from 1 to 6"),
        ("creature", "stats", "Physique 3, Luck 2", "Luck"),
        ("table", "dice", "many", "dice"),
        ("archetype", "talents", "Rope", "Add it there first"),
    ],
)
def test_a_bad_cell_is_refused_with_its_cause(gm, key, field, typed, cause):
    shelve(gm, "gear", "Rope")
    row = shelve(gm, key, "Something")
    before = last_entry()
    reply = set_cell(gm, key, row, field, typed)
    assert (reply.status_code, cause in text(reply), last_entry()) == (422, True, before)


def test_an_npc_is_typed_as_a_line_and_joins_the_cast_as_a_copy(gm, player):
    wrecker = shelve(gm, "creature", "Wrecker", stats="Physique 3, Precision 2, Force 2, Toughness 2/1")
    assert "Wrecker" not in Visitor(gm).open("cast").text + Visitor(player).open("shelf", "creature").text
    Visitor(gm).post("copy-across", wrecker.pk)
    twin = Sheet.objects.get(in_bestiary=False)
    assert (twin.name, twin.force, twin.physical_toughness, twin.mental_toughness) == ("Wrecker", 2, 2, 1)


def test_an_entry_that_is_kept_from_players_reaches_them_nowhere(gm, player, signe):
    bell = shelve(gm, "gear", "Drowned bell", hidden="yes")
    omens = shelve(gm, "table", "Drowned omens", hidden="yes")
    tables.add_result(gm, omens.pk, "Drowned already")
    pilot = shelve(gm, "archetype", "Pilot")
    set_cell(gm, "archetype", pilot, "gear", "Drowned bell")
    visitor = Visitor(player)
    visitor.post("vaesen:archetype", signe.pk, archetype=pilot.token)
    replies = [visitor.open("shelf", key) for key in ("gear", "table", "archetype")]
    replies += [visitor.open(route) for route in ("library", "log", "export-campaign")]
    replies += [visitor.ask("suggest", signe.pk, name="d"), visitor.open("guide", signe.pk, step="gear")]
    assert not any("Drowned" in reply.text for reply in replies)
    refused = [
        visitor.post("take", signe.pk, "vaesen.item", pick=bell.pk),
        visitor.ask("thing", *bell.address),
        visitor.open("rollable", omens.pk),
        visitor.post("roll-table", omens.pk),
    ]
    assert all(reply.status_code in (404, 422) and "Drowned" not in reply.text for reply in refused)


def test_the_injuries_show_their_empty_rows(gm):
    shelve(gm, "physical-injury", "Wrenched knee", d66="12")
    page = Visitor(gm).open("shelf", "physical-injury").text
    assert (page.count('class="free"'), "Name for 12" in page, "Name for 66" in page) == (35, False, True)


def test_a_correction_is_offered_to_copies_and_spares_what_was_edited_on_them(gm, player, friend, signe, nils):
    revolver = shelve(gm, "weapon", "Revolver", dice="1", damage="1")
    hers, his = take(player, signe, revolver), take(friend, nils, revolver)
    Visitor(friend).edit(his, "damage", 3)
    assert not any("Update" in label for label in labels(Visitor(gm).open("shelf", "weapon")))
    set_cell(gm, "weapon", revolver, "dice", "2")
    set_cell(gm, "weapon", revolver, "damage", "2")
    visitor = Visitor(gm)
    page = visitor.open("shelf", "weapon")
    visitor.press(page, "Update 2 copies")
    assert [(fresh(each).bonus, fresh(each).damage) for each in (hers, his)] == [(2, 2), (2, 3)]
    assert visitor.press(page, "Update 2 copies").status_code == 422
    undo(gm, last_entry().pk)
    assert fresh(hers).bonus == 1


@pytest.mark.parametrize(
    ("period", "restoring", "other"),
    [
        ("night", "game-night", "vaesen:next-day"),
        ("day", "vaesen:next-day", "game-night"),
        ("mystery", "vaesen:end-mystery", "vaesen:next-day"),
    ],
)
def test_uses_run_out_and_come_back_with_their_own_button(gm, player, signe, period, restoring, other):
    talent = take(player, signe, shelve(gm, "talent", "Weather eye", uses=f"1 per {period}"))
    assert [Visitor(player).post("use", *talent.address).status_code for _tap in range(2)] == [200, 422]
    Visitor(gm).post(other)
    assert fresh(talent).spent == 1
    Visitor(gm).post(restoring)
    assert fresh(talent).spent == 0


def roll(actor, table, *faces, secret=False):
    entry = tables.roll(actor, lambda change: tables.rollable(change, table.pk), dice(*faces), secret=secret)
    return entry.content.results


def test_a_table_goes_by_ranges_of_any_dice(gm):
    omens = shelve(gm, "table", "Omens", dice="2d6+1")
    low, high = (tables.add_result(gm, omens.pk, name) for name in ("Crows", "Fog"))
    assert (low.low, high.low) == (3, 4)
    set_cell(gm, "result", high, "roll", "4-12")
    assert [roll(gm, omens, *faces) for faces in ((1, 1), (1, 2), (6, 5), (6, 6))] == [["Crows"], ["Fog"], ["Fog"], []]


def test_a_table_with_no_dice_goes_by_weights(gm):
    omens = shelve(gm, "table", "Omens")
    crows, _fog = (tables.add_result(gm, omens.pk, name) for name in ("Crows", "Fog"))
    set_cell(gm, "result", crows, "weight", "3")
    assert [roll(gm, omens, face)[0] for face in range(1, 5)] == ["Crows", "Crows", "Crows", "Fog"]


def test_a_table_is_rolled_in_the_open_or_in_secret(gm, player):
    omens = shelve(gm, "table", "Omens")
    with pytest.raises(Refusal, match="empty"):
        roll(gm, omens, 1)
    tables.add_result(gm, omens.pk, "Crows")
    Visitor(gm).post("roll-table", omens.pk, on="true")
    assert ("Crows" in log_of(gm), "Crows" in log_of(player)) == (True, False)
    Visitor(gm).post("roll-table", omens.pk)
    assert "Crows" in log_of(player)


def test_an_edit_stays_a_copys_own_when_it_is_handed_on(gm, player, signe, nils):
    revolver = shelve(gm, "weapon", "Revolver", damage="1")
    hers = take(player, signe, revolver)
    Visitor(player).edit(hers, "damage", 3)
    library.hand(player, Sheet, Item, hers.pk, nils.pk)
    set_cell(gm, "weapon", revolver, "dice", "2")
    Visitor(gm).post("update-copies", *revolver.address)
    assert Item.objects.values_list("bonus", "damage").get(sheet=nils) == (2, 3)


def test_the_list_rolls_a_table_that_is_kept_from_players_in_secret(gm, player):
    tables.add_result(gm, shelve(gm, "table", "Omens", hidden="yes").pk, "Crows")
    visitor = Visitor(gm)
    visitor.press(visitor.open("shelf", "table"), "Roll in secret")
    assert ("Crows" in log_of(gm), "Omens" in log_of(player)) == (True, False)


def test_a_creature_cannot_take_anothers_name_on_its_own_page(gm):
    shelve(gm, "creature", "Wrecker")
    assert Visitor(gm).edit(shelve(gm, "creature", "Thug"), "name", "wrecker").status_code == 422


def test_an_own_archetype_leaves_those_who_chose_the_usual_one_their_budget(gm, player, signe):
    growth.choose_archetype(player, signe.pk, "doctor")
    own = shelve(gm, "archetype", "Doctor")
    assert growth.archetypes(player)[fresh(signe).archetype_key].skill == "medicine"
    assert [each.key for each in growth.archetypes_on_offer(player) if each.name == "Doctor"] == [own.token]


def test_an_upgrade_is_offered_once_whatever_its_copy_is_called(gm):
    shed = shelve(gm, "upgrade", "Boat shed")
    headquarters.establish(gm, "The mill")
    Visitor(gm).edit(headquarters.plan_from_library(gm, shed.pk), "name", "Our shed")
    assert list(headquarters.in_library(gm)) == []


def test_a_creature_is_typed_whole_and_its_numbers_are_never_its_name(gm):
    assert (shelve(gm, "creature", "Wrecker: Physique 3, Force 2").force, shelve(gm, "creature", "Guard 2").name) == (
        2,
        "Guard 2",
    )
    for typed in ("Physique 3, Force 2", "Thug: Physique 3, Luck 2"):
        assert Visitor(gm).post("add-entry", "creature", name=typed).status_code == 422


def test_one_edit_of_a_copy_is_undone_past_another_and_then_follows_its_entry_again(gm, player, signe):
    revolver = shelve(gm, "weapon", "Revolver", damage="1")
    hers = take(player, signe, revolver)
    Visitor(player).edit(hers, "damage", 3)
    first = last_entry()
    Visitor(player).edit(hers, "bonus", 2)
    undo(player, first.pk)
    assert (fresh(hers).damage, fresh(hers).customised) == (1, ["bonus"])


@pytest.mark.parametrize("key", ["gear", "table", "creature"])
def test_undo_brings_back_no_name_that_has_been_taken(gm, key):
    rope = shelve(gm, key, "Rope")
    removal = edits.remove(gm, type(rope), rope.pk)
    shelve(gm, key, "rope")
    with pytest.raises(Refusal, match="has Rope already"):
        undo(gm, removal.pk)
