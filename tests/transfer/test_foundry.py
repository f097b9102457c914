import json
import subprocess

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from campaigns.models import Entry, JournalPage
from campaigns.undo import undo
from rules.refusal import Refusal
from sheets.vaesen.models import Headquarters, Sheet, Upgrade
from tests.helpers import Visitor, last_entry
from tests.server import INKHORN, environment
from transfer import files


def values(**numbers):
    return {key: {"value": value} for key, value in numbers.items()}


def item(name, kind, /, **system):
    return {"name": name, "type": kind, "system": system}


def actor(kind="player", items=(), effects=(), **system):
    ratings = {
        "attribute": values(physique=4, precision="3", logic=None, empathy=2),
        "skill": values(agility=2, closeCombat=1),
    }
    return {
        "name": "Märta Ek",
        "type": kind,
        "system": ratings | system,
        "items": list(items),
        "effects": list(effects),
    }


def read(data):
    return files.read("actor.json", json.dumps(data).encode())


def upload(*actors):
    return [
        SimpleUploadedFile("actor.json", each if isinstance(each, bytes) else json.dumps(each).encode())
        for each in actors
    ]


@pytest.mark.parametrize(
    "effect",
    [
        {"statuses": ["angry"]},
        {"flags": {"core": {"statusId": "angry"}}},
        {"changes": [{"key": "system.condition.mental.states.angry.isChecked"}]},
        {"system": {"changes": [{"key": "system.condition.mental.states.angry.isChecked"}]}},
    ],
)
def test_a_condition_is_found_in_every_versions_effects(effect):
    others = [{"name": "Wounded"}, {"statuses": ["hopeless"], "disabled": True}, {"statuses": ["physical", "dead"]}]
    facts = read(actor(effects=[effect, effect, *others])).facts
    assert (facts["conditions"], facts["broken"], facts["pools"]["Observation"]) == (["Angry"], ["physical"], 1)


def test_an_old_actor_has_data_and_checkboxes():
    old = actor(condition={"physical": {"isBroken": False, "states": {"battered": {"isChecked": True}}}})
    old["data"], old["items"] = old.pop("system"), [{"name": "Coat", "type": "armor", "data": {"agility": "-1"}}]
    assert read(old).facts["pools"]["Agility"] == 4


def test_only_the_worst_armour_weighs():
    assert (
        read(actor(items=[item("A", "armor", agility="-2"), item("B", "armor", agility=-1)])).facts["pools"]["Agility"]
        == 4
    )


def test_items_keep_their_numbers_and_any_text_that_says_more():
    things = [
        item("Gun", "weapon", skill="rangedCombat", bonus="+2", damage="2/1*", range="1-3"),
        item("Lens", "gear", bonus="+1", skill="investigation"),
        item("Idle", "talent", bonus="3", bonusType="none", skill=["none"]),
        item("Calm", "talent", bonusType="ignoreConditionMental"),
        item("Shakes", "criticalInjury", type="mental", skill="fear", bonus="-1", healed="No"),
        item("Spell", "add-on"),
    ]
    parcel = read(actor(items=things))
    gun, lens, idle, calm, shakes = parcel.rows[1:]
    assert (gun.skill, gun.bonus, gun.damage, gun.nearest, gun.farthest, gun.note) == (
        "ranged_combat",
        2,
        2,
        1,
        3,
        "Damage: 2/1*",
    )
    assert (lens.skills, lens.always, idle.bonus, calm.ignores) == (["investigation"], False, 0, "mental")
    assert (shakes.fear, shakes.treated, len(parcel.skipped)) == (-1, False, 1)


def test_an_npc_loses_dice_to_damage_and_a_vaesen_takes_its_last_active_row():
    assert read(actor("npc", condition={"physical": {"max": 3, "value": 1}})).facts["pools"]["Agility"] == 4
    rows = [
        item(name, "condition", bonus=bonus, active=on)
        for name, bonus, on in (("A", "-1", False), ("B", "+2", True), ("C", 0, False))
    ]
    parcel = read(actor("vaesen", rows, attribute=values(might=8), ritual={"known": "Salt"}))
    assert (parcel.facts["pools"]["Might"], parcel.rows[0].ritual) == (10, "Salt")


def test_html_becomes_text_and_secret_blocks_stay_from_the_party():
    html = (
        '<p>Owes @UUID[Actor.x]{Bo} &amp; me</p><script>x()</script><section class="secret"><p>He is dead</p></section>'
    )
    sheet, gear = read(actor(items=[item("Letter", "gear", description=html)])).rows
    assert (gear.note, sheet.notes) == ("Owes Bo & me", "He is dead")


def test_a_value_past_our_limits_is_reported():
    assert read(actor(attribute=values(physique=99))).skipped == ["Märta Ek, Physique: 99 became 20"]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "empty"),
        (b'{"name": "A",', "line 1"),
        (b"[" * 100_000, "recursion limit"),
        (b"[1]", "neither"),
        (json.dumps(actor() | {"flags": {"exportSource": {"system": "dnd5e"}}}).encode(), "dnd5e"),
        (json.dumps(actor()).encode("utf-16"), "UTF-8"),
        (json.dumps(actor(items=[{}] * 201)).encode(), "200"),
    ],
    ids=["empty", "cut off", "nested", "other", "system", "encoding", "items"],
)
def test_a_bad_file_is_refused_with_its_cause(content, cause):
    with pytest.raises(Refusal, match=f"actor.json: .*{cause}"):
        files.read("actor.json", content)


def test_several_files_are_previewed_imported_beside_namesakes_and_undone_as_one(gm):
    home = actor(
        "headquarter",
        [item("Loft", "upgrade", category="contact", cost="4")],
        bio={"point": 7},
        note='<section class="secret">Bones</section>',
    )
    actors = [actor(items=[item("Spell", "add-on")]), actor(), actor("npc"), home]
    preview = Visitor(gm).post("import-preview", files=upload(*actors)).text
    assert ("Skipped: Spell" in preview, Sheet.objects.count()) == (True, 0)
    Visitor(gm).post("import", files=upload(*actors))
    assert [(sheet.name, sheet.hidden) for sheet in Sheet.objects.order_by("pk")] == [
        ("Märta Ek", hidden) for hidden in (False, False, True)
    ]
    assert (Headquarters.objects.get().points, Upgrade.objects.get().cost, JournalPage.objects.get().shared) == (
        7,
        4,
        False,
    )
    assert not last_entry().public
    undo(gm, last_entry().pk)
    assert not Sheet.objects.filter(removed=False).exists()


def test_a_failed_import_leaves_nothing_and_a_player_brings_only_their_own(gm, player):
    for who, actors in (
        (gm, [actor(), b"{"]),
        (gm, [actor(), actor("headquarter"), actor("headquarter")]),
        (player, [actor(), actor("npc")]),
    ):
        assert Visitor(who).post("import", files=upload(*actors)).status_code == 422
    assert (Sheet.objects.count(), Entry.objects.count()) == (0, 0)
    Visitor(player).post("import", files=upload(b"\xef\xbb\xbf" + json.dumps(actor()).encode()))
    assert Sheet.objects.get().player == player.user


def test_a_dry_run_needs_no_campaign_and_stores_nothing(tmp_path):
    (tmp_path / "actor.json").write_text(json.dumps(actor(effects=[{"statuses": ["exhausted"]}])))
    command = [INKHORN, "import", tmp_path / "actor.json", "--dry-run"]
    printed = json.loads(subprocess.check_output(command, env=environment(tmp_path / "data")))
    assert (printed["name"], printed["skipped"], printed["conditions"], printed["pools"]["Agility"]) == (
        "Märta Ek",
        [],
        ["Exhausted"],
        5,
    )
    assert not (tmp_path / "data").exists()


def test_an_actor_without_a_name_is_told_so_and_accents_are_composed():
    with pytest.raises(Refusal, match="has no name"):
        files.read("actor.json", json.dumps(actor() | {"name": " "}).encode())
    assert files.read("actor.json", json.dumps(actor() | {"name": "Ma\u0308rta"}).encode()).name == "Märta"
