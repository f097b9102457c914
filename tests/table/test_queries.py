"""The benchmark's cases, run for their query counts."""

from collections import Counter
from random import Random

import pytest
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.urls import resolve

from benchmarks import cases
from benchmarks.world import age
from campaigns import journal
from campaigns.models import Member
from rules import dice
from table.game import GAMES
from tests.access.policy import routes

# It exists only while there is no account.
UNTIMED = {"first-run"}


def run(world, case, routes_met):
    world.random.seed(case.name)
    Member.objects.update(unread=[])  # Any number of them is one query more than none.
    with world.scene(case.foes):
        request, client = case.prepare(world), Client()
        if request.who:
            client.force_login(request.who)
        method, body = ("GET", (b"",)) if request.data is None else ("POST", request.body())
        headers = request.headers(world.revision)
        with CaptureQueriesContext(connection) as queries:
            reply = client.generic(method, request.path, *body, headers=headers)
    assert reply.status_code in (200, 302), (case.name, reply.text)
    routes_met[resolve(request.path.partition("?")[0]).view_name] += 1
    return len(queries)


def grow(world, game):
    cases.GAMES[game].add_npcs(world, 15)
    age(world, 300)
    for _ in range(15):
        journal.add_page(world.player, world.words())
        world.shelve()
    world.random.seed(0)
    cases.GAMES[game].play(world)


@pytest.mark.parametrize("game", GAMES)
def test_every_route_has_a_case_whose_queries_do_not_grow_with_the_campaign(db, monkeypatch, game):
    world, met = cases.table(game, Random(0), npcs=2), Counter()
    monkeypatch.setattr(dice, "SystemRandom", lambda: world.random)
    counts = []
    for _size in ("small", "larger"):
        grow(world, game)
        counts.append({case.name: run(world, case, met) for case in cases.of(game) if case.target or not counts})

    small, larger = counts
    assert {name: (small[name], count) for name, count in larger.items() if count > small[name]} == {}
    assert max(larger[name] for name in ("Open a sheet", "Open the party", "Open the GM's screen")) <= 15
    theirs = tuple(name for slug in GAMES if slug != game for name in (slug, f"odds-{slug}"))
    only_in_vaesen = {"withdraw", "drop-helper", "roll-d66"} if game == "knack" else set()
    assert {
        name for name, _pattern in routes() if not name.startswith(("admin:", *theirs))
    } - met.keys() - only_in_vaesen == UNTIMED
