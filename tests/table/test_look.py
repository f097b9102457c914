"""Faces, stat blocks, things, the board and long lists, as the server draws them."""

import re
from io import BytesIO

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from PIL import Image
from selectolax.lexbor import LexborHTMLParser

from campaigns import edits, journal
from campaigns.undo import undo
from encounters import lineup, rounds
from encounters.vaesen.models import Combatant
from rules.dice import RandomDice
from sheets import cast, characters, library
from sheets.vaesen import items
from sheets.vaesen.models import Sheet
from tests.helpers import Visitor, fresh, labels, last_entry, log_of, text


def parsed(response):
    return LexborHTMLParser(response.text)


def red_over_blue():
    image = Image.new("RGB", (200, 600), "blue")
    image.paste("red", (0, 0, 200, 300))
    image.save(file := BytesIO(), "PNG")
    return SimpleUploadedFile("tall.png", file.getvalue())


def test_a_portrait_keeps_its_head_until_it_is_repositioned(player, signe):
    visitor = Visitor(player)

    def is_red():
        address = parsed(visitor.open("sheet", signe.pk)).css_first(".band .face").attributes["src"]
        red, _green, blue = Image.open(BytesIO(visitor.client.get(address).content)).getpixel((96, 96))
        return red > blue

    visitor.post("portrait", signe.pk, picture=red_over_blue())
    token = fresh(signe).portrait_id
    assert is_red()
    visitor.post("frame", signe.pk, token=token, x=50, y=100, zoom=200)
    assert not is_red()
    assert visitor.open("face", token, 50, 50, 401).status_code == 404
    visitor.post("portrait", signe.pk, picture=red_over_blue())
    assert is_red()
    assert "changed meanwhile" in visitor.post("frame", signe.pk, token=token, x=0, y=100, zoom=100).text


def test_new_characters_get_emblems_of_their_own_and_copies_keep_theirs(gm):
    party = [characters.create(gm, Sheet, f"Player {n}") for n in range(12)]
    assert len({sheet.emblem for sheet in party}) == 12
    troll = cast.create_npc(gm, Sheet, "Troll", emblem="troll")
    assert cast.duplicate(gm, Sheet, troll.pk).emblem == "troll"


def test_a_hidden_attackers_face_is_not_shown_even_after_the_reveal(gm, player, signe):
    foe = cast.create_npc(gm, Sheet, "Näcken", emblem="mermaid")
    Visitor(gm).post("vaesen:attack", foe.pk, target=signe.pk)
    for _moment in ("hidden", "revealed"):
        log = parsed(Visitor(player).open("log")).css_first("#log").html
        assert "hood.svg" in log
        assert "mermaid" not in log
        cast.reveal(gm, Sheet, foe.pk, True)
    assert "mermaid" in Visitor(gm).open("log").text


@pytest.fixture
def vaesen(gm):
    sheet = cast.create_npc(gm, Sheet, "Näcken", is_vaesen=True, might=7, magic=8, ritual="Say its name")
    items.add_item(gm, sheet.pk, "weapon", "Undertow", skill="might", damage=2)
    items.add_item(gm, sheet.pk, "talent", "The fiddle", note="All must dance.")
    for name, dice in (("Wary", -1), ("Furious", 2), ("Gone", 0)):
        items.add_item(gm, sheet.pk, "row", name, bonus=dice)
    return fresh(sheet)


def test_a_stat_block_is_the_same_in_the_fight_the_cast_the_sheet_and_print(gm, vaesen):
    encounter = lineup.prepare(gm, Combatant, "The ford")
    lineup.add(gm, Combatant, encounter.pk, vaesen.pk, RandomDice())
    rounds.start(gm, Combatant, encounter.pk, RandomDice())
    visitor = Visitor(gm)
    pages = [visitor.open("screen"), *(visitor.open(route, vaesen.pk) for route in ("foe", "sheet", "print"))]
    (block,) = {" ".join(parsed(page).css_first(".stat-block").text(separator=" ").split()) for page in pages}
    for part in ("Might 7 7 72%", "Undertow", "The fiddle All must dance. 8 77%", "Furious +2", "Say its name"):
        assert part in block


def test_a_vaesens_track_marks_up_to_a_box_and_its_conditions_trade_places_once(gm, vaesen):
    visitor = Visitor(gm)
    wary, furious, gone = vaesen.condition_rows
    visitor.press(visitor.open("sheet", vaesen.pk), "Furious +2")
    assert fresh(vaesen).rows_marked == 2
    assert visitor.post("vaesen:reorder", wary.pk, gone.pk).status_code == 422
    visitor.post("vaesen:reorder", wary.pk, furious.pk)
    moved = last_entry()
    assert "Might 7 6 67%" in text(visitor.open("sheet", vaesen.pk))
    assert [row.name for row in cast.duplicate(gm, Sheet, vaesen.pk).condition_rows] == ["Furious", "Wary", "Gone"]
    undo(gm, moved.pk)
    assert fresh(vaesen).condition_rows == [wary, furious, gone]


def test_a_thing_is_read_by_the_party_and_used_by_its_owner(gm, player, friend, signe, vaesen):
    lamp = items.add_item(player, signe.pk, "gear", "Lamp", bonus=2, skills=["agility"], note="In the dark.")
    salt = items.add_item(player, signe.pk, "gear", "Salt", note="Coarse.")
    visitor = Visitor(player)
    tray = visitor.ask("thing", "vaesen.item", lamp.pk)
    assert labels(tray)[1:] == ["Hand it to", "Edit", "Save to the library", "Remove"]
    visitor.press(tray, labels(tray)[0])
    visitor.press(visitor.ask("thing", "vaesen.item", salt.pk), "Use")
    assert "Signe uses Salt" in log_of(friend)
    assert "Agility +2 · Lamp +2" in log_of(friend)

    theirs = Visitor(friend).ask("thing", "vaesen.item", lamp.pk)
    assert ("In the dark." in theirs.text, labels(theirs)) == (True, [])
    cast.reveal(gm, Sheet, vaesen.pk, True)
    assert visitor.ask("thing", "vaesen.item", vaesen.items[0].pk).status_code == 404
    edits.edit(player, type(salt), salt.pk, "dropped", True)
    assert visitor.post("use", "vaesen.item", salt.pk).status_code == 422


def test_the_gm_places_several_at_once_and_a_player_moves_only_their_own(gm, player, signe, nils, vaesen):
    encounter = lineup.prepare(gm, Combatant, "The ford", "Bank, Water")
    lineup.add(gm, Combatant, encounter.pk, vaesen.pk, RandomDice(), lurks=True)
    hers, his, lurker = Combatant.objects.order_by("number").values_list("pk", flat=True)
    assert Visitor(player).post("vaesen:move", movers=[hers], zone="Water").status_code == 404
    rounds.start(gm, Combatant, encounter.pk, RandomDice())
    Visitor(gm).post("vaesen:move", movers=[his, lurker], zone="Water")
    assert re.findall(r"\w+ moves to", log_of(player)) == ["Nils moves to"]
    assert [
        Visitor(player).post("vaesen:move", movers=[hers, other], zone="Water").status_code for other in (his, lurker)
    ] == [422, 404]
    assert "Tap whoever moves" in Visitor(gm).post("vaesen:move", zone="Water").text
    zones = parsed(Visitor(player).open("fight")).css(".zone")
    assert [zone.text(separator=" ").split() for zone in zones] == [["Bank", "Signe"], ["Water", "Nils"]]


@pytest.mark.parametrize(("route", "count"), [("cast", 45), ("journal", 61), ("library", 51)])
def test_a_list_pages_to_its_end(gm, route, count):
    names = {f"Entry{n:02}" for n in range(count)}
    for name in names:
        if route == "cast":
            cast.create_npc(gm, Sheet, name)
        elif route == "journal":
            journal.add_page(gm, name)
        else:
            library.shelve(gm, items.blank_item("gear", name))
    visitor = Visitor(gm)
    found, query = [], "?q=entry"
    while query:
        page = parsed(visitor.client.get(gm.url(route) + query))
        found += [word for word in page.css_first("main").text(separator=" ").split() if word in names]
        found += [box.attributes["value"] for box in page.css(".of-name [name=value]")]
        query = page.css_first("[rel=next]") and page.css_first("[rel=next]").attributes["href"]
    assert sorted(found) == sorted(names)
