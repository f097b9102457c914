import json
from datetime import timedelta
from io import StringIO
from pathlib import Path
from random import Random

import jsonschema
import pytest
from django.apps import apps
from django.core.files.uploadedfile import SimpleUploadedFile
from django.utils import timezone

from accounts.models import User
from campaigns import edits, journal, lifecycle
from campaigns.actor import Actor
from campaigns.models import Campaign, Member
from inkhorn.demo import ferryman, salt_road
from rules import dice
from rules.clock import DAY
from rules.refusal import Refusal
from sheets import cast
from sheets.knack import advance, damage
from sheets.knack import models as knack
from sheets.models import Character
from sheets.vaesen.models import Sheet
from tests.factories import CampaignFactory, KnackSheetFactory, seat
from tests.helpers import Visitor
from tests.helpers import dice as listed
from tests.sheets.vaesen.steps import roll
from tests.table.test_editing import picture
from tests.table.test_random_play import seat_monkeys
from transfer import delivery, export, files, schema

SCHEMA = json.loads((Path(__file__).parents[2] / "docs" / "export.schema.json").read_text())


def exported(actor, sheet_id=None):
    export.write(actor.afresh(), file := StringIO(), sheet_id)
    return file.getvalue()


def imported(text):
    user = User.objects.create_user(f"Newcomer {User.objects.count()}")
    return delivery.import_campaign(user, files.read("campaign.json", text.encode()))


def opens_whole(actor):
    visitor = Visitor(actor)
    pages = [visitor.open(route) for route in ("screen", "cast", "library", "journal", "television", "settings")]
    pages += [visitor.open(route, sheet.pk) for sheet in Character.objects.of(actor) for route in ("sheet", "print")]
    return {page.status_code for page in pages} == {200}


def test_the_published_schema_is_the_format():
    """A change here is a new format version. See docs/files.md."""
    assert schema.json_schema() == SCHEMA


@pytest.mark.parametrize("seed", range(2))
@pytest.mark.parametrize("story", [ferryman, salt_road], ids=["vaesen", "knack"])
def test_export_import_export_gives_the_same_after_any_evening(db, monkeypatch, story, seed):
    random = Random(seed + 100)
    monkeypatch.setattr(dice, "SystemRandom", lambda: random)
    story.play()
    gm = Actor.from_member(Member.objects.get(role="gm"))
    Visitor(gm).post("portrait", Character.objects.earliest("pk").pk, picture=picture())
    Visitor(gm).post("illustrate", journal.add_page(gm, "Map").pk, picture=picture((900, 900)))
    monkeys = seat_monkeys(gm, random)
    for monkey in random.choices(monkeys, k=70):
        monkey.catch_up(), monkey.act()
    first = exported(gm)
    jsonschema.validate(json.loads(first), SCHEMA)
    copy = imported(first)
    assert (json.loads(exported(copy)), len(json.loads(first)["pictures"])) == (json.loads(first), 2)
    assert opens_whole(copy)
    assert opens_whole(imported(exported(monkeys[3].actor)))


def test_a_players_export_holds_only_what_they_may_see(gm, player, friend, signe, nils):
    for sheet, field, secret in (
        (signe, "dark_secret", "Mine"),
        (nils, "dark_secret", "His"),
        (nils, "notes", "Jottings"),
    ):
        edits.edit(gm, Sheet, sheet.pk, field, secret)
    cast.create_npc(gm, Sheet, "Lurker")
    clerk = cast.create_npc(gm, Sheet, "Clerk", hidden=False, logic=17, motivation="Greed", description="Inky")
    Visitor(gm).post("vaesen:add-item", clerk.pk, kind="gear", name="Ledger")
    Visitor(gm).post("prepare", name="Ambush")
    journal.add_page(gm, "Plot")
    roll(friend, nils, "stealth", 0, secret=True, note="Sneaking")
    roll(player, signe, "stealth", 0, opponent=clerk.pk)
    words = [
        "Mine",
        "Clerk",
        "Inky",
        "His",
        "Jottings",
        "Lurker",
        "Greed",
        "Ledger",
        "Ambush",
        "Plot",
        "Sneaking",
        "+17",
        ": 17,",
    ]
    assert [word for word in words if word in exported(player)] == words[:3]
    assert [word for word in words if word in exported(gm)] == words
    assert (
        "His"
        not in Visitor(player).open("export-character", nils.pk).text + Visitor(player).open("print", nils.pk).text
    )
    assert Visitor(player).open("export-character", clerk.pk).status_code == 404

    newcomer = seat(imported(exported(gm)).campaign)
    assert [word for word in ("Sneaking", "+17", "Lurker") if word in Visitor(newcomer).open("log").text] == []


@pytest.mark.parametrize("game", ["knack"])
def test_a_characters_wound_is_as_old_in_the_new_campaign(gm):
    sheet = KnackSheetFactory(campaign=gm.campaign)
    advance.advance_clock(gm, 9 * DAY, listed())
    damage.deal_damage(gm, sheet.pk, 9, "", listed(1, 1))
    other = seat(CampaignFactory(game="knack"))
    Visitor(other).post("import", files=SimpleUploadedFile("a.json", exported(gm, sheet.pk).encode()))
    wound = knack.Sheet.objects.get(campaign=other.campaign).open_wounds[0]
    assert (wound.level, wound.try_at - other.campaign.clock) == (7, 10)


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda data: data.update(version=3, novelty=1), "format version 3"),
        (lambda data: data["sheet"][0].update(logic=999), "sheet → 1 → logic"),
        (lambda data: data["sheet"][0].update(name=" "), "name"),
        (lambda data: data["sheet"][0].update(held_by=7), "nothing has the key 7"),
        (lambda data: data.update(pictures=["AAAA"]) or data["sheet"][0].update(portrait=1), "not a picture"),
        (lambda data: data.update(headquarters=[{"key": 1, "name": "A"}, {"key": 2, "name": "B"}]), "only one of"),
    ],
    ids=range(6),
)
def test_a_spoiled_file_is_refused_by_name_and_leaves_nothing(gm, signe, spoil, cause):
    data = json.loads(exported(gm))
    spoil(data)
    before = {model: model._default_manager.count() for model in apps.get_models() if model is not User}
    with pytest.raises(Refusal, match=cause):
        imported(json.dumps(data))
    assert {model: model._default_manager.count() for model in before} == before


def test_an_import_that_was_cut_short_is_swept_away_but_not_one_that_may_be_running(campaign):
    _cut_short, running = (CampaignFactory(sweep_after=timezone.now() + timedelta(hours=h)) for h in (-1, 1))
    lifecycle.sweep()
    assert set(Campaign.objects.all()) == {campaign, running}
