"""Files that no play made: each is refused with a cause, or makes a campaign whose pages all open."""

import base64
import json
from io import BytesIO
from pathlib import Path

import pytest
from django.db import transaction
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from PIL import Image

from campaigns.models import Picture
from rules.refusal import Refusal
from tests.helpers import Visitor, last_entry
from tests.strategies import JSON, TEXT, spoiled
from tests.transfer.test_export import exported, imported, opens_whole
from tests.transfer.test_foundry import actor, item, read
from transfer import delivery, files
from transfer.limits import IN_BROWSER

STORED = Path(__file__).parents[1] / "stored" / "version-1-in-play"
WITH_FIXTURES = settings(suppress_health_check=[HealthCheck.function_scoped_fixture])


def stored(game):
    data = json.loads((STORED / f"{game}.json").read_text())
    return data | {"log": data["log"][-3:]}


@pytest.mark.parametrize(
    ("game", "table", "values", "cause"),
    [
        ("knack", "wound", {"rises_at": 200_000_000}, "further ahead"),
        ("knack", "sheet", {"death_tested_at": 200_000_000}, "Death test"),
        ("knack", "sheet", {"healer": 1}, "themselves"),
        ("knack", "trait", {"usual": {"gear": ["x"] * 401}}, "usual"),
        ("vaesen", "combatant", {"spent": {"1": [-100_000_000, 0]}}, "spent"),
        ("vaesen", "combatant", {"initiative": [1, 2, 3]}, "initiative"),
        ("vaesen", "combatant", {"number": 2}, "number of its own"),
        ("vaesen", "encounter", {"taken": [[1, 1, 7]]}, "taken"),
        ("vaesen", "log", {"at": "0001-01-01T00:00:00+14:00"}, "year"),
        ("vaesen", "log", {"text": "x" * 3_000_000}, "larger than"),
    ],
    ids=range(10),
)
def test_values_that_play_cannot_make_are_refused(db, game, table, values, cause):
    data = stored(game)
    data[table][0] |= values
    with pytest.raises(Refusal, match=cause):
        imported(json.dumps(data))


def test_pictures_that_nothing_shows_are_left_out(db):
    data = stored("vaesen")
    used = len(data["pictures"])
    imported(json.dumps(data | {"pictures": data["pictures"] + ["not even Base64"] * 5000}))
    assert Picture.objects.count() == used


def test_a_picture_that_we_did_not_write_is_drawn_again(db):
    data = stored("vaesen")
    Image.new("RGB", (9, 9)).save(file := BytesIO(), "PNG")
    data["pictures"][0] = base64.b64encode(file.getvalue()).decode()
    assert base64.b64decode(json.loads(exported(imported(json.dumps(data))))["pictures"][0])[8:12] == b"WEBP"


@pytest.mark.parametrize("limit", ["text", "values", "rows", "pictures"])
def test_past_one_of_the_browsers_limits_the_refusal_names_the_command(limit):
    with pytest.raises(Refusal, match="inkhorn import"):
        files.read("a.json", json.dumps(stored("vaesen")).encode(), limits=IN_BROWSER._replace(**{limit: 1}))


@pytest.mark.parametrize(
    ("note", "text"),
    [("a <![ y ]> b", "a  b"), ("Start" + "<a " * 20_000, "Start"), ("@a[" * 100_000, "@a[" * 16_666 + "@a")],
    ids=["marked section", "open tags", "open links"],
)
def test_broken_html_in_a_foundry_note_is_read(note, text):
    assert read(actor(note=note)).rows[0].notes == text


@pytest.mark.parametrize(("note", "cause"), [("<div>" * 300, "nested"), ("<br>" * 60_000, "tags")], ids=range(2))
def test_absurd_html_in_a_foundry_note_is_refused(note, cause):
    with pytest.raises(Refusal, match=cause):
        read(actor(note=note))


def test_a_million_empty_rows_under_a_spreadsheet_are_passed_over():
    assert len(files.read("a.csv", b"name,kind,note\nRope,gear,Long\n" + b",,\n" * 10**6).rows) == 1
    with pytest.raises(Refusal, match="cells"):
        files.read("a.csv", b"name,kind\n" + b",\n" * 10**6 + b"Rope,gear")


@pytest.mark.parametrize("game", ["vaesen", "knack"])
@settings(WITH_FIXTURES, max_examples=40)
@given(data=st.data())
def test_any_spoiled_export_is_refused_or_opens(db, game, data):
    content = json.dumps(data.draw(spoiled(stored(game))))
    point = transaction.savepoint_create()
    try:
        gm = imported(content)
    except Refusal:
        return
    assert opens_whole(gm)
    assert Visitor(gm).post("next-turn").status_code in (200, 422)
    transaction.savepoint_rollback(point)


ITEMS = [
    item("Rifle", "weapon", range="1-3", bonus=1, damage=2, skill="rangedCombat", description="<p>Old</p>"),
    item("Rib", "criticalInjury", bonus=-1, skill=["force"], timeLimit="D6 days"),
    item("Anna", "relationship", description="Sister"),
    item("Vault", "upgrade", category="facility", cost=3),
]


@pytest.mark.parametrize("kind", ["player", "npc", "vaesen", "headquarter"])
@WITH_FIXTURES
@given(data=st.data())
def test_any_spoiled_actor_is_refused_or_imported(gm, kind, data):
    whole = actor(kind, ITEMS, [{"statuses": ["angry"], "changes": [{"key": "a.b"}]}], note="<p>A note</p>")
    content = data.draw(spoiled(whole) | JSON)
    point = transaction.savepoint_create()
    try:
        planned = delivery.import_into(gm, [read(content)])
    except Refusal:
        return
    assert planned.skipped or last_entry().diffs.exists()
    transaction.savepoint_rollback(point)


@given(rows=st.lists(st.lists(TEXT | st.sampled_from(["gear", "weapon", "1 to 3", "-2", '"']), max_size=7), max_size=4))
@settings(max_examples=300)
def test_any_spreadsheet_is_refused_or_read(rows):
    lines = ["name,kind,dice,range,deadline,skills", *map(",".join, rows)]
    try:
        parcel = files.read("a.csv", "\n".join(lines).encode(errors="replace"))
    except Refusal:
        return
    assert all(row.name for row in parcel.rows)
