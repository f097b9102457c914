"""A group's library on its way in, out and across."""

import json
import zipfile
from io import BytesIO

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from benchmarks.book import book, workbook
from campaigns import lifecycle
from campaigns.models import Campaign, RollTable, TableResult
from campaigns.undo import undo
from rules.notation import D66
from rules.refusal import Refusal
from sheets import shelves, speaking
from sheets.vaesen.models import Archetype, Injury, Item, Sheet
from table.game import GAMES
from tests.helpers import Visitor, fresh, last_entry, text
from tests.transfer.test_foundry import actor, item
from transfer import delivery, files, workbooks

ODS = """<?xml version="1.0"?>
<office:document-content xmlns:office="urn:oasis:names:tc:opendocument:xmlns:office:1.0"
 xmlns:table="urn:oasis:names:tc:opendocument:xmlns:table:1.0"
 xmlns:text="urn:oasis:names:tc:opendocument:xmlns:text:1.0"><office:body><office:spreadsheet>
<table:table table:name="Gear">{}</table:table></office:spreadsheet></office:body></office:document-content>"""


def zipped(members):
    with zipfile.ZipFile(file := BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in members.items():
            archive.writestr(name, json.dumps(content) if isinstance(content, dict) else content)
    return file.getvalue()


def ods(*rows, repeat=1):
    cell = '<table:table-cell table:number-columns-repeated="{}" office:value-type="string"><text:p>{}</text:p>'
    cells = ("".join(cell.format(repeat, each) + "</table:table-cell>" for each in row) for row in rows)
    row = '<table:table-row table:number-rows-repeated="{}">{}</table:table-row>'
    content = ODS.format("".join(row.format(repeat, each) for each in cells))
    kind = "application/vnd.oasis.opendocument.spreadsheet"
    return zipped({"mimetype": kind, "META-INF/manifest.xml": "<manifest/>", "content.xml": content})


def bring(gm, name, content):
    return delivery.import_into(gm, files.read_all(name, content, gm.campaign.game))


def preview(gm, *named):
    return text(Visitor(gm).post("import-preview", files=[SimpleUploadedFile(*each) for each in named]))


def contents(viewer):
    """Every cell of the library, and every table's results."""
    game = GAMES[viewer.campaign.game]
    found = {}
    for shelf, entries in shelves.index(viewer, game.shelves).items():
        rows = list(shelf.model.objects.filter(pk__in=dict(entries)).order_by("name"))
        for column in shelf.columns if rows else []:
            found[shelf.key, column.key] = shelves.column_cells(viewer, game.shelves, column, rows)
    results = TableResult.objects.of(viewer).values_list("table__name", "low", "high", "weight", "text")
    return found | ({"results": sorted(results)} if results else {})


def another(gm):
    gm.user.may_start_campaigns = True
    return lifecycle.start(gm.user, "The next one", gm.campaign.game)


def test_a_book_is_previewed_imported_and_undone_as_one(gm):
    said = preview(gm, ("book.xlsx", book()))
    assert all(part in said for part in ("Gear: 140", "Weapons: 60", "Bestiary: 80", "Tables: 4"))
    assert ("Skipped" in said, contents(gm)) == (False, {})
    bring(gm, "book.xlsx", book())
    found = contents(gm)
    assert (len(found["gear", "name"]), len(found["results"]), set(found["creature", "hidden"])) == (140, 144, {"yes"})
    assert set(found["archetype", "gear"]) == {"Lamp 1, Blade 2"}
    undo(gm, last_entry().pk)
    assert contents(gm) == {}


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("way", ["copy", "pack", "spreadsheets"])
def test_a_library_reaches_a_second_campaign_whole(gm, game, way):
    first, second = Visitor(gm), Visitor(another(gm))
    bring(gm, "template.xlsx", first.open("xlsx-template").content)
    if way == "copy":
        second.post("import", campaign=gm.campaign.pk)
    elif way == "pack":
        second.post("import", files=SimpleUploadedFile("pack.json", first.open("export-pack").content))
    else:
        keys = [shelf.key for shelf, entries in shelves.index(gm, GAMES[game].shelves).items() if entries]
        books = [SimpleUploadedFile(f"{key}.xlsx", first.open("export-shelf", key).content) for key in keys]
        second.post("import", files=books)
    assert contents(second.actor) == contents(gm) != {}


def test_a_copy_brings_house_rules_and_nothing_of_the_party(gm, signe):
    option = "free_conditions"
    Campaign.objects.update(options={option: True})
    second = another(gm)
    Visitor(second).post("import", campaign=gm.campaign.pk)
    assert (fresh(second.campaign).options[option], Sheet.objects.count()) == (fresh(gm.campaign).options[option], 1)


def test_nobody_copies_from_a_campaign_that_they_only_play_in(gm, player):
    bring(gm, "gear.csv", b"name,hidden\nDrowned bell,yes")
    own = another(player)
    assert Visitor(own).post("import", campaign=gm.campaign.pk).status_code in (404, 422)
    assert contents(own) == {}


def test_xlsx_and_ods_read_as_csv_does():
    rows = [["Name", "Dice"], ["Örn’s lens", "2"]]
    contents = {"Our book - Gear.csv": "Name,Dice\nÖrn’s lens,2".encode(), "a.ods": ods(*rows)}
    contents["a.xlsx"] = workbook({"Gear": [rows[0], ["Örn’s lens", 2.0]]})
    found = [files.read(name, content).facts["things"] for name, content in contents.items()]
    assert found[0] == found[1] == found[2] != {}


def test_the_log_as_a_workbook_keeps_a_formula_as_text(gm):
    speaking.say(gm, "=1+1")
    (worksheet,) = workbooks.read(Visitor(gm).open("xlsx-log").content)
    assert "=1+1" in worksheet.rows[-1]


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: zipped({"a.csv": "x" * 51_000_000 + " " * 2_000_000}), "Unpacked, it is larger than 50 MB"),
        (lambda: zipped({f"{n}.csv": "" for n in range(3001)}), "up to 3,000 files"),
        (lambda: ods(["name"], repeat=1_000_000), "workbook"),
        (lambda: book()[:5000], "damaged"),
        (lambda: zipped({"gear.csv": "name\nRope", "weapons.csv": "name,dice\nAxe,two"}), "weapons.csv: Row 2: “two”"),
        (
            lambda: workbook({"Gear": [["name"], ["Rope"]], "Weapons": [["name", "dice"], ["Axe", 0.5]]}),
            "Weapons, Row 2",
        ),
    ],
    ids=range(6),
)
def test_a_bad_archive_is_refused_with_its_cause(make, cause):
    with pytest.raises(Refusal, match=cause):
        files.read_all("books.zip", make())


def test_pasted_rows_follow_the_columns_of_the_table(gm):
    Visitor(gm).post("import", shelf="weapon", text="Rifle\t\t1\t2\t1 to 3\t4\r\nAxe\tForce\t-\t3\r\n")
    found = Item.objects.order_by("pk").values_list("name", "skill", "bonus", "damage", "farthest", "availability")
    assert list(found) == [("Rifle", "ranged_combat", 1, 2, 3, 4), ("Axe", "force", 0, 3, 0, 0)]


def test_the_preview_tells_what_the_import_will_do(gm, signe):
    bring(gm, "gear.csv", b"name\nRope")
    said = preview(gm, ("gear.csv", b"name,protection\nRope\nLamp,2"), ("talents.csv", b"name\nlamp"))
    expected = ["Gear: 1 Lamp", "Rope: the library has it", "lamp: a second one", "“2” under protection"]
    assert [part for part in expected if part not in said] == []
    assert "nothing new" in preview(gm, ("gear.csv", b"name\nRope"))
    namesake = json.dumps(actor() | {"name": signe.name}).encode()
    assert f"There is a {signe.name} already" in preview(gm, ("a.json", namesake))
    home = json.dumps(actor("headquarter")).encode()
    assert "Nothing is imported until" in preview(gm, ("a.json", home), ("b.json", home))


def test_a_zip_of_foundry_items_and_tables(gm):
    injuries = {f"i{n}.json": item(f"Hurt {n}", "criticalInjury", fatal="No", timeLimit="N/A") for n in D66}
    results = [{"range": [n, n], "text": f"Hurt {n}"} for n in D66]
    weather = [{"range": [1, 4], "description": "<p>Rain</p>"}, {"range": [5, 6], "text": "Fog"}]
    members = injuries | {
        "things/rope.json": item("Rope", "gear", quantity=3, availability=2),
        "things/coat.json": item("Coat", "armor", protection=2, agility=1),
        "injuries.json": {"name": "Injuries", "formula": "1d6*10+1d6", "results": results},
        "weather.json": {"name": "Weather", "formula": "1d6", "results": weather},
        "cover.png": "",
        "__MACOSX/._cover.png": "",
    }
    assert bring(gm, "world.zip", zipped(members)).skipped == ["cover.png: a picture that no page shows"]
    assert sorted(Injury.objects.values_list("d66", "unit")) == [(n, "") for n in D66]
    things = Item.objects.order_by("name").values_list("name", "quantity", "availability", "penalty")
    assert list(things) == [("Coat", 1, 0, 0), ("Rope", 3, 2, 0)]
    assert (RollTable.objects.get().name, [each[1:3] for each in contents(gm)["results"]]) == (
        "Weather",
        [(1, 4), (5, 6)],
    )


@pytest.mark.parametrize("order", [("results", "Tables"), ("Tables", "results")])
def test_a_table_stays_hidden_whichever_worksheet_is_first(gm, order):
    sheets = {"results": [["table", "result"], ["Omens", "Crows"]], "Tables": [["name", "hidden"], ["Omens", "yes"]]}
    planned = bring(gm, "book.xlsx", workbook({name: sheets[name] for name in order}))
    assert (list(TableResult.objects.values_list("table__hidden", "text")), planned.skipped) == ([(True, "Crows")], [])


def test_an_archetype_that_is_renamed_and_imported_again_gets_a_token_of_its_own(gm):
    bring(gm, "archetypes.csv", b"name\nPilot")
    pack = Visitor(gm).open("export-pack").content
    Archetype.objects.update(name="Sailor")
    bring(gm, "pack.json", pack)
    assert len(set(Archetype.objects.values_list("token"))) == 2


def test_a_stored_table_numbers_only_the_injuries_that_arrive_and_says_so(gm):
    bring(gm, "injuries.csv", b"name\nOld scar")
    bring(gm, "harms.csv", b"dice,roll,result\nd66,11,Old scar\nd66,12,New cut")
    planned = bring(gm, "injuries.csv", b"name\nNew cut")
    assert dict(Injury.objects.values_list("name", "d66")) == {"Old scar": 0, "New cut": 12}
    assert "harms gives 1" in planned.remarks[0]


@pytest.mark.parametrize("game", ["knack"])
def test_a_worksheet_of_another_games_kind_is_named_as_skipped(gm):
    planned = bring(gm, "a.xlsx", workbook({"Gear": [["name"], ["Rope"]], "Talents": [["name"], ["Sea legs"]]}))
    assert ([str(row) for row in planned.rows], "“Talents”" in planned.skipped[0]) == (["Rope"], True)


def test_foundrys_words_are_understood_as_headers_and_a_gap_in_a_table_is_mentioned(gm):
    bring(gm, "gear.csv", b"name,bonus,effect,description\nRope,2,Climbs,Long")
    assert Item.objects.values_list("bonus", "note").get() == (2, "Climbs\nLong")
    assert bring(gm, "Omens.csv", b"roll,result\n1-4,Crows\n6,Fog").remarks == ["Omens: a 5 gives no result."]
