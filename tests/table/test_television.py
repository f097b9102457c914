"""The table view's link gives that view and the pictures on it, and nothing else."""

import re

import httpx
import pytest
from django.test import Client

from campaigns import journal, lifecycle, pictures, television
from campaigns.actor import url
from campaigns.models import Diff, Entry, Member
from sheets import cast, characters, speaking
from sheets.vaesen.models import Sheet
from tests.helpers import Visitor, fresh, text
from tests.server import connect, news
from tests.table.test_editing import picture


@pytest.fixture
def link(gm):
    return television.make_link(gm)


@pytest.fixture(scope="module")
def redrawn():
    return pictures.redraw(picture(), (*pictures.PORTRAIT, "page"))


def fetch(link, route, *args, **headers):
    return Client().get(url(f"tv:{route}", link.campaign_id, link.token, *args), headers=headers)


def test_it_shows_what_every_player_sees_whichever_page_is_asked_for(gm, player, signe, link):
    since = str(fresh(gm.campaign).revision)
    speaking.say(player, "In the open")
    speaking.say(player, "/w GM A whisper")
    Visitor(player).edit(signe, "dark_secret", "Arson")
    update = fetch(link, "live", **{"HX-Request": "true", "Inkhorn-Page": f"sheet:{signe.pk}", "Inkhorn-Since": since})
    for reply in (fetch(link, "television"), update):
        assert [words in reply.text for words in ("In the open", "A whisper", "Arson")] == [True, False, False]


def test_it_gives_only_the_pictures_that_are_on_it_now(gm, player, signe, link, redrawn):
    foe = cast.create_npc(gm, Sheet, "Lurker")
    for sheet in (signe, foe):
        characters.set_portrait(gm, Sheet, sheet.pk, redrawn)
    page = journal.add_page(gm, "A map")
    journal.illustrate(gm, page.pk, redrawn)
    tokens = [fresh(signe).portrait_id, fresh(foe).portrait_id, page.illustrations.get().picture_id]

    def statuses():
        return [fetch(link, "thumbnail", token, "card").status_code for token in tokens]

    assert statuses() == [200, 404, 404]
    journal.show(gm, page.pk, list(Member.objects.values_list("pk", flat=True)))
    assert statuses() == [200, 404, 200]
    screen = Visitor(gm).open("screen")
    assert "On the table view A map" in text(screen)
    Visitor(gm).press(screen, "Clear")
    assert statuses() == [200, 404, 404]
    assert "A map" in text(Visitor(player).open("party"))  # A player keeps theirs.


@pytest.mark.parametrize("how", ["revoked", "archived", "a member is removed"])
def test_it_stops_working(gm, player, link, how):
    assert fetch(link, "television").status_code == 200
    if how == "revoked":
        television.revoke_link(gm, link.pk)
    elif how == "archived":
        lifecycle.archive(gm, True)
    else:
        characters.remove_member(gm, Sheet, Member.objects.get(user=player.user).pk)
    assert [fetch(link, route).status_code for route in ("television", "live")] == [404, 404]


def test_a_second_tap_makes_no_second_link_and_the_token_is_kept_nowhere_else(gm, player, link):
    assert television.make_link(gm) == link
    logged = str([*Entry.objects.values(), *Diff.objects.values()])
    pages = Visitor(gm).open("export-campaign").text + Visitor(player).open("television").text
    assert link.token not in logged + pages


def test_its_socket_is_live_until_it_is_revoked(demo):
    gm = demo.visit("Run The Ferryman")
    gm.post("/c/1/television/link/new/")
    path = re.search(r"/c/1/tv/[\w-]+/", gm.get("/c/1/television/link/").text)[0]
    since = re.search(r'data-revision="(\d+)"', httpx.get(demo.url + path).text)[1]
    with connect(f"ws://127.0.0.1:{demo.port}/c/1/tv/wrong/live/?since=0", proxy=None) as socket:
        assert news(socket) == {"gone": True}
    with connect(f"ws://127.0.0.1:{demo.port}{path}live/?since={since}&page=screen:0", proxy=None) as socket:
        gm.post("/c/1/fight/next/")
        update = news(socket)["html"]
        assert "region-roster" in update
        assert "Bell" not in update
        gm.post("/c/1/television/link/1/revoke/")
        assert news(socket) == {"gone": True}
