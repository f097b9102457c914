"""Set KILLS=50 for a longer run."""

import contextlib
import itertools
import os
import resource
import signal
import sqlite3
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from random import Random
from threading import Barrier

import httpx
import pytest

from tests.server import listen, news


def revision(client, campaign):
    return int(client.get(f"/c/{campaign}/live/").headers["Inkhorn-Revision"])


def test_kill_9_during_a_burst_loses_nothing_acknowledged_and_leaves_nothing_half_done(host, enter):
    server, random, acknowledged, numbers = host(), Random(7), set(), itertools.count()

    def roll_on(client):
        with contextlib.suppress(httpx.TransportError):
            while note := f"throw {next(numbers)}":
                if client.post("/c/1/vaesen/1/roll/", data={"test": "agility", "note": note}).status_code == 200:
                    acknowledged.add(note)

    for _ in range(int(os.environ.get("KILLS", 3))):
        clients = [enter(server, name) for name in ("signe", "vaesen") * 2]
        before = len(acknowledged)
        with ThreadPoolExecutor(4) as pool:
            pool.map(roll_on, clients)
            for _ in range(200):
                if len(acknowledged) == before:
                    time.sleep(0.05)
            time.sleep(random.uniform(0, 0.3))
            server.stop(signal.SIGKILL)
        with listen(server.start(), clients[0]) as socket:
            caught_up = news(socket)
        assert (caught_up["revision"], "throw" in caught_up["html"]) == (revision(enter(server, "signe"), 1), True)

    with contextlib.closing(sqlite3.connect(server.data / "inkhorn.sqlite3")) as database:
        rolls = dict(database.execute("SELECT card_id, note FROM vaesen_roll WHERE note LIKE 'throw %'"))
        start = database.execute("SELECT min(card_id) FROM vaesen_roll WHERE note LIKE 'throw %'").fetchone()
        entries = dict(database.execute("SELECT id, revision FROM campaigns_entry WHERE id >= ?", start))
        logged = {row[0] for row in database.execute("SELECT entry_id FROM campaigns_diff WHERE entry_id >= ?", start)}
    assert acknowledged <= set(rolls.values())
    assert set(rolls) == set(entries) == logged
    assert sorted(entries.values()) == list(range(min(entries.values()), caught_up["revision"] + 1))


def test_twenty_clients_race_and_each_thing_happens_once(host, enter, played, on_either):
    server, together = host(**on_either), Barrier(20)
    clients = {game: [enter(server, game) for _ in range(20)] for game in ("vaesen", "knack")}

    def tap(client, address, data):
        together.wait(30)
        return client.post(address, data=data).status_code

    with ThreadPoolExecutor(20) as pool:
        for game, address, data in played.races:
            before = revision(clients[game][0], address.split("/")[2])
            statuses = Counter(pool.map(tap, clients[game], [address] * 20, [data] * 20))
            assert (statuses[200], statuses[404] + statuses[422]) == (1, 19), address
            assert revision(clients[game][0], address.split("/")[2]) == before + 1


@contextlib.contextmanager
def full_disk(server):
    limits = resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE)
    resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, (0, limits[1]))
    with contextlib.ExitStack() as mended:
        mended.callback(resource.prlimit, server.process.pid, resource.RLIMIT_FSIZE, limits)
        yield


@contextlib.contextmanager
def stopped(service):
    service.stop()
    with contextlib.ExitStack() as mended:
        mended.callback(service.start)
        yield


def test_a_full_disk_or_a_lost_database_says_so_and_hands_back_the_text(request, host, enter, on_either):
    server = host(**on_either)
    signe = enter(server, "signe")
    del signe.headers["HX-Request"]
    with stopped(request.getfixturevalue("postgres")) if on_either else full_disk(server):
        reply = signe.post("/c/1/say/", data={"text": "Keep these words"})
    assert (reply.status_code, "was not saved" in reply.text, "Keep these words" in reply.text) == (503, True, True)
    assert "Keep these words" not in signe.get("/c/1/log/").text
    assert "Second try" in signe.post("/c/1/say/", data={"text": "Second try"}, follow_redirects=True).text


@pytest.mark.parametrize("workers", ["1", "2"])
def test_the_server_stops_cleanly_with_sockets_open(request, host, enter, workers):
    settings = {}
    if workers == "2":
        settings = request.getfixturevalue("on_postgres") | {"REDIS_URL": request.getfixturevalue("redis").url()}
    server = host("--workers", workers, **settings)
    with listen(server, enter(server, "signe")) as socket:
        enter(server, "vaesen").post("/c/1/say/", data={"text": "Good night"})
        assert "Good night" in news(socket)["html"]
        assert server.stop() == 0
