"""The story on its way in, out and across."""

import json

import pytest

from campaigns import edits, journal
from campaigns.actor import Actor
from campaigns.models import Illustration, JournalPage, Member
from campaigns.undo import undo
from encounters.models import Encounter
from encounters.vaesen.models import Combatant
from inkhorn.demo import ferryman
from rules.refusal import Refusal
from sheets import characters
from sheets.vaesen.models import Item, Sheet
from story import preparing
from story.models import Finding, Part, Step
from tests.factories import seat
from tests.helpers import Visitor, last_entry, text
from tests.story.test_writing import links
from tests.table.test_editing import picture
from tests.transfer.test_books import bring, zipped
from tests.transfer.test_foundry import actor, item
from transfer import delivery, files


@pytest.fixture
def author(db):
    ferryman.play()
    return Actor.from_member(Member.objects.get(user__username="The GM"))


def page(viewer, name):
    return JournalPage.objects.of(viewer).get(name=name)


def test_a_campaigns_export_keeps_who_holds_which_clue_its_pictures_nights_and_pins(author):
    letter = page(author, "The pastor’s letter")
    Visitor(author).post("illustrate", letter.pk, picture=picture())
    journal.show(author, letter.pk)
    edits.remove(author, Illustration, Illustration.objects.get().pk)
    edits.edit(author, Sheet, Sheet.objects.get(name="Pastor Lind").pk, "name", "Bishop Lind")
    gm = delivery.import_campaign(author.user, files.read("a.json", Visitor(author).open("export-campaign").content))
    said = {}
    for name in ("Signe Dahl", "Nils Öberg"):
        player = seat(gm.campaign)
        characters.hand_over(gm, Sheet, Sheet.objects.of(gm).get(name=name).pk, player.user.memberships.get().pk)
        said[name] = text(Visitor(player).open("story"))
    assert ["The empty coffin" in each for each in said.values()] == [True, False]
    for words in ("Found by Tuva", "Places seen The toll house", "Night 1", "Pinned", "Nobody has rung"):
        assert words in said["Nils Öberg"]
    assert list(links(player, page(gm, "The pastor’s letter"))) == ["Bishop Lind", ""]


def test_a_mystery_reaches_another_gm_unplayed_and_is_undone_as_one(author, gm, signe):
    pack = Visitor(author).open("export-mystery", page(author, ferryman.TITLE).pk).content
    assert not any(words in pack for words in (b"Signe", b"To do", b"Wrecker"))
    bring(gm, "debt.pack.json", pack)
    imported = last_entry()
    assert (Step.objects.of(gm).filter(done=False).count(), Finding.objects.of(gm).count()) == (7, 0)
    assert list(Sheet.objects.of(gm).filter(hidden=False)) == [signe]
    assert [Part.objects.of(each).count() for each in (gm, author)] == [10, 10]
    assert "Mentioned in" in text(Visitor(gm).open("person", Sheet.objects.of(gm).get(name="Pastor Lind").pk))
    fight = Encounter.objects.of(gm).get()
    assert (fight.stage, Combatant.objects.filter(encounter=fight).count()) == ("prepared", 4)
    undo(gm, imported.pk)
    assert JournalPage.objects.of(gm).count() == 0


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda pack: pack["journalpage"][2].update(mystery=2), "only be in a mystery"),
        (lambda pack: pack["journalpage"][1].update(shared=True), "only what is prepared"),
        (lambda pack: pack["journalpage"][0].update(kind="page"), "only be in a mystery"),
        (lambda pack: pack["part"][0].update(person=None), "one person, one fight or one table"),
        (lambda pack: pack["step"].extend(pack["step"][0] | {"key": n} for n in range(9, 99)), "more on one mystery"),
    ],
)
def test_a_pack_is_held_to_what_play_allows(gm, mill, spoil, cause):
    preparing.add_step(gm, mill.mystery.pk, "ritual", "Salt")
    pack = json.loads(Visitor(gm).open("export-mystery", mill.mystery.pk).content)
    spoil(pack)
    with pytest.raises(Refusal, match=cause):
        bring(gm, "a.json", json.dumps(pack).encode())


def written(name, html, key, sort=0):
    return {"_id": key, "name": name, "type": "text", "sort": sort, "text": {"content": html}}


ADVENTURE = {
    "name": "The weir",
    "description": "<p>A short one.</p>",
    "journal": [
        {
            "_id": "j1",
            "name": "Book",
            "pages": [
                written("End", '<p>Over.</p><section class="secret"><p>He ::: lied.</p></section><p>Go.</p>', "p2", 2),
                written(
                    "Start",
                    "<h2>Hook</h2><p><b>See</b> @UUID[Actor.a1]{him}, @UUID[.p2#top], @JournalEntry[j2], "
                    '@UUID[Item.i1], @Scene[s1]{the map}. [[/r 1d6]] <img src="modules/x/gone.png"></p>',
                    "p1",
                ),
            ],
        },
        {
            "_id": "j2",
            "name": "Letter",
            "pages": [
                written("Text", "<p>Come.</p>", "p3"),
                {"type": "image", "src": "modules/x/art/a%20b.png", "sort": 1},
            ],
        },
    ],
    "actors": [actor("npc") | {"_id": "a1", "name": "Miller"}],
    "items": [item("Oar", "gear") | {"_id": "i1"}],
    "scenes": [{"name": "Map"}],
}


def test_a_foundry_adventure_becomes_a_mystery_with_its_cast_links_secrets_and_pictures(gm):
    planned = bring(gm, "a.zip", zipped({"packs/a.json": ADVENTURE, "art/a b.png": picture().read(), "b.png": b""}))
    mystery = page(gm, "The weir")
    assert {each.name: (each.kind, each.text) for each in JournalPage.objects.filter(mystery=mystery)} == {
        "Start": ("page", "## Hook\n\n**See** [[Miller|him]], [[End]], [[Letter]], [[Oar]], the map. 1d6 "),
        "End": ("page", "Over.\n\n::: secret\nHe lied.\n:::\n\nGo."),
        "Letter": ("clue", "Come."),
    }
    assert (Part.objects.get().person.hidden, Illustration.objects.get().page.name) == (True, "Letter")
    assert list(links(gm, page(gm, "Start"))) == ["him", "End", "Letter", "Oar"]
    assert [line.partition(":")[0] for line in planned.skipped] == ["Map", "modules/x/gone.png", "b.png"]
    assert Item.objects.get().sheet is None


@pytest.mark.parametrize("game", ["knack"])
def test_in_knack_an_adventure_brings_its_pages_and_names_the_actors_that_it_cannot(gm, player):
    content = json.dumps(ADVENTURE).encode()
    assert "Miller is for Vaesen." in bring(gm, "a.json", content).skipped
    assert JournalPage.objects.filter(shared=False).count() == 4
    with pytest.raises(Refusal, match="Only the GM"):
        bring(player, "a.json", content)


def test_journals_in_separate_files_link_to_each_other(gm):
    bring(gm, "a.zip", zipped({f"{n}.json": each for n, each in enumerate(ADVENTURE["journal"])}))
    assert list(links(gm, page(gm, "Start"))) == ["End", "Letter"]
