import re

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from campaigns import lifecycle
from campaigns.models import Entry, Member
from rules.vaesen.house import Rules
from sheets import characters, speaking
from sheets.vaesen import items
from sheets.vaesen.models import Roll
from tests.factories import VaesenSheetFactory, seat
from tests.helpers import Visitor, fresh, last_entry, text


def test_every_skill_shows_its_pool_and_chance(player, signe):
    page = Visitor(player).open("sheet", signe.pk).text
    assert 'aria-label="Roll Agility, 5 dice, 60%"' in page
    assert len(re.findall('aria-label="Roll ', page)) == 12 + 1  # And Resources.


def test_a_fellow_player_gets_no_secrets_and_no_buttons(player, friend, signe):
    watching = Visitor(friend, f"sheet:{signe.pk}")
    for field in ("dark_secret", "notes", "motivation"):
        Visitor(player).edit(signe, field, f"my {field}")
    seen = watching.poll().text + watching.open("sheet", signe.pk).text + watching.ask("history", signe.pk).text
    assert "my motivation" in seen
    assert not re.search("my dark_secret|my notes|Dark secret|Roll Agility", seen)


def test_a_secret_roll_reaches_only_the_roller_and_the_gm(gm, player, friend, signe):
    visitors = [Visitor(actor) for actor in (gm, player, friend)]
    Visitor(player).post("vaesen:roll", signe.pk, test="stealth", secret="true", note="the key", sixes=0)
    Visitor(player).post("vaesen:push", Roll.objects.get().pk, price="wounded")
    assert ["the key" in visitor.poll().text for visitor in visitors] == [True, True, False]
    assert "Stealth" not in visitors[2].open("log").text
    assert "pushed" not in visitors[2].ask("history", signe.pk).text
    assert visitors[2].ask("card", Roll.objects.get().card_id).status_code == 404


def test_chances_can_be_hidden_from_players(gm, player, signe):
    lifecycle.configure(gm, Rules, {"hide_chances": True})
    Visitor(player).post("vaesen:roll", signe.pk, test="agility", sixes=0)
    for actor, shown in ((gm, True), (player, False)):
        visitor = Visitor(actor)
        pages = visitor.open("sheet", signe.pk).text + visitor.ask("vaesen:setup", signe.pk, test="agility").text
        assert bool(re.search(r"\d%", pages)) == shown


def test_a_weapon_roll_suffers_the_same_conditions(player, signe):
    stick = items.add_item(player, signe.pk, "weapon", "Stick", bonus=2)
    Visitor(player).post("vaesen:condition", signe.pk, "wounded", on="true")
    reply = Visitor(player).post("vaesen:roll", signe.pk, use=f"{stick.pk}:close_combat")
    assert "Physique +3 · Close Combat +0 · Wounded −1 · Stick +2" in text(reply)


def test_the_push_offer_follows_the_sheet(gm, player, signe):
    visitor = Visitor(player)
    assert "Push: Angry" in visitor.post("vaesen:roll", signe.pk, test="logic", sixes=0).text
    for condition in ("angry", "frightened", "hopeless"):
        Visitor(gm).post("vaesen:condition", signe.pk, condition, on="true")
    update = visitor.poll().text
    assert ("Push: Angry" in update, "Signe will be Broken" in update) == (False, True)


@pytest.mark.parametrize(
    ("data", "message"),
    [({"modifier": 10_000}, "Other modifier"), ({"sixes": 6}, "5 dice cannot show 6 sixes"), ({"needed": 0}, "needed")],
)
def test_a_bad_roll_is_refused_and_changes_nothing(player, signe, data, message):
    reply = Visitor(player).post("vaesen:roll", signe.pk, test="agility", **data)
    assert (reply.status_code, message in reply.text, Entry.objects.count()) == (422, True, 0)


def test_a_resent_roll_happens_once(player, signe):
    visitor = Visitor(player)
    replies = [visitor.post("vaesen:roll", signe.pk, test=test, key="k") for test in ("agility", "agility", "force")]
    assert ([reply.status_code for reply in replies], Roll.objects.count()) == ([200] * 3, 2)


def test_a_roll_sends_only_its_card(player, friend, signe, nils):
    watching = Visitor(friend, f"sheet:{nils.pk}")
    Visitor(player).post("vaesen:roll", signe.pk, test="agility")
    assert re.findall(r'id="((?:card|region)-\w+)"', watching.poll().text) == ["card-1"]
    assert watching.poll().text == ""


def test_a_condition_or_a_note_redraws_only_where_it_shows(gm, player, signe):
    own, screen = Visitor(player, f"sheet:{signe.pk}"), Visitor(gm, "screen:0")

    def regions(reply):
        return set(re.findall(r'id="region-(\w+)"', reply.text))

    assert regions(own.edit(signe, "notes", "The bell")) == {"notes", "story"}
    assert screen.poll().text == ""
    reply = own.post("vaesen:condition", signe.pk, "angry", on="true")
    assert regions(reply) == {"play", "gear", "alerts", "turn"}
    assert regions(screen.poll()) == {"party", "party_beside", "order", "board", "acting", "turn", "waiting"}


def test_a_card_that_was_kept_for_watchers_follows_its_roll_and_its_sheet(gm, player, friend, signe):
    Visitor(player).post("vaesen:roll", signe.pk, test="agility", sixes=0)
    assert "Push:" not in Visitor(friend).open("log").text
    characters.hand_over(gm, type(signe), signe.pk, Member.objects.get(user=friend.user).pk)
    assert "Push: Wounded" in Visitor(friend).open("log").text
    watcher = Visitor(seat(gm.campaign, "Third"))
    assert "No success" in watcher.open("log").text
    Visitor(friend).post("vaesen:push", Roll.objects.get().pk, price="wounded", sixes=2)
    assert "2 successes" in watcher.open("log").text


def test_a_long_absence_gets_the_page_afresh(gm, player, signe):
    away = Visitor(player, f"sheet:{signe.pk}")
    for n in range(45):
        speaking.say(gm, f"line {n}")
    update = away.poll().text
    assert ('id="log"' in update, "region-play" in update, "line 44" in update) == (True, True, True)


def test_the_log_pages_back_with_nothing_missing_or_doubled(gm):
    for n in range(38):
        speaking.say(gm, f"line {n}")
    first = Visitor(gm).open("party").text
    second = Visitor(gm).ask("log", before=re.search(r"before=(\d+)", first)[1]).text
    assert re.findall(r"line (\d+)", first + second) == [str(n) for n in reversed(range(38))]


def test_a_plain_roll_and_chat_share_the_log(player):
    visitor = Visitor(player)
    visitor.post("say", text="<b>boo</b>")
    visitor.post("roll-plain", count=4, sides=6)
    assert len(last_entry().content.thrown[0].faces) == 4
    page = visitor.open("log").text
    assert ("&lt;b&gt;boo" in page, "Petra rolled 4d6" in page) == (True, True)
    assert visitor.post("roll-plain", count=10_000, sides=6).status_code == 422


def test_an_expired_sign_in_redirects_the_whole_page(player, signe):
    visitor = Visitor(player)
    visitor.client.logout()
    assert visitor.post("vaesen:roll", signe.pk, test="agility").headers["HX-Redirect"].startswith("/sign-in/")


def test_without_the_script_an_action_returns_to_its_page_and_a_refusal_keeps_the_text(player, signe):
    client, sheet = Visitor(player).client, player.url("sheet", signe.pk)
    assert client.post(player.url("vaesen:roll", signe.pk), {"test": "agility", "next": sheet}).url == sheet
    assert client.post(player.url("say"), {"text": "hi", "next": "https://example.org/"}).url == player.url("campaign")
    assert "y" * 2001 in client.post(player.url("say"), {"text": "y" * 2001}).text


def test_the_real_dice_mode_is_remembered(player, signe):
    Visitor(player).post("real-dice", on="true")
    assert player.url("vaesen:sixes", signe.pk) in Visitor(player).open("sheet", signe.pk).text


@pytest.mark.parametrize("route", ["sheet", "screen"])
def test_queries_do_not_grow_with_the_campaign(gm, signe, route):
    visitor = Visitor(gm)

    def count():
        sheet = VaesenSheetFactory(campaign=gm.campaign)
        items.add_item(gm, sheet.pk, "weapon", "Stick")
        items.add_item(gm, signe.pk, "weapon", "Stick")
        visitor.post("vaesen:roll", sheet.pk, test="agility")
        with CaptureQueriesContext(connection) as queries:
            assert visitor.open(route, *([signe.pk] if route == "sheet" else [])).status_code == 200
        return len(queries)

    counts = {count() for _ in range(8)}
    assert len(counts) == 1
    assert counts.pop() <= 15


def test_a_removed_character_sends_its_viewers_away(gm, player, signe):
    watching = Visitor(player, f"sheet:{signe.pk}")
    Visitor(gm).post("remove", "vaesen.sheet", signe.pk)
    assert (fresh(signe).removed, watching.poll().status_code) == (True, 404)
