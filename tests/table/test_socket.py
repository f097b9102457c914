import contextlib
import re

import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus

from tests.server import listen, news


def test_a_socket_catches_up_and_then_follows(demo):
    signe, gm = demo.visit("Play as Signe"), demo.visit("Run The Ferryman")
    gm.post("/c/1/say/", data={"text": "while away"})
    with listen(demo, signe) as socket:
        assert "while away" in news(socket)["html"]
        gm.post("/c/1/say/", data={"text": "and now"})
        assert re.findall("while away|and now", news(socket)["html"]) == ["and now"]


def test_a_burst_of_actions_loses_nothing(demo):
    signe, gm = demo.visit("Play as Signe"), demo.visit("Run The Ferryman")
    with listen(demo, signe, max_queue=None) as socket:
        socket.recv(10)
        for n in range(120):
            gm.post("/c/1/say/", data={"text": f"line {n}."}, headers={"HX-Request": "true"})
        heard = ""
        while "line 119." not in heard:
            heard += news(socket)["html"]
    assert re.findall(r"line (\d+)\.", heard) == [str(n) for n in range(120)]


def test_another_site_or_a_stranger_gets_no_socket(demo):
    signe = demo.visit("Play as Signe")
    with pytest.raises(InvalidStatus):
        listen(demo, signe, origin="http://127.0.0.1:1")
    with listen(demo, signe, campaign=99) as socket:
        assert news(socket) == {"gone": True}
    signe.cookies.clear()
    with pytest.raises(InvalidStatus):
        listen(demo, signe)


@pytest.mark.parametrize("how", ["removed", "signed out"])
def test_nothing_reaches_someone_who_has_left(demo, how):
    signe, gm = demo.visit("Play as Signe"), demo.visit("Run The Ferryman")
    with listen(demo, signe) as socket:
        socket.recv(10)
        gm.post("/c/1/members/2/remove/") if how == "removed" else signe.post("/sign-out/")

        assert news(socket, within=5) == {"gone": True}  # Sooner than the heartbeat.
        with pytest.raises(ConnectionClosed):
            socket.recv(10)


def test_an_account_keeps_twenty_pages_live_and_others_are_not_affected(demo):
    signe, gm = demo.visit("Play as Signe"), demo.visit("Run The Ferryman")
    with contextlib.ExitStack() as sockets:
        for _ in range(20):
            sockets.enter_context(listen(demo, signe)).recv(10)
        with pytest.raises(ConnectionClosed, match="may keep 20 pages live"):
            sockets.enter_context(listen(demo, signe)).recv(10)
        assert "revision" in sockets.enter_context(listen(demo, gm)).recv(10)


def test_a_viewer_who_stops_reading_holds_up_nobody(demo):
    signe, gm = demo.visit("Play as Signe"), demo.visit("Run The Ferryman")
    with listen(demo, signe, page="sheet:1", max_queue=1, close_timeout=0), listen(demo, gm, page="sheet:1") as socket:
        for n in range(80):  # 16 MB once escaped, which is more than the buffers on the way can hold.
            notes = {"field": "notes", "value": f"draft {n}." + "<" * 49_000}
            gm.post("/c/1/rows/vaesen.sheet/1/", data=notes, headers={"HX-Request": "true"})
            assert f"draft {n}." in news(socket)["html"]
