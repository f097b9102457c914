"""Every benchmark case again, with one value or id in it made awkward. Nothing may answer with a server error."""

import os
import re
from random import Random
from urllib.parse import parse_qsl, urlencode

import pytest
from django.db import transaction
from django.test import Client
from hypothesis import HealthCheck, Phase, given, settings
from hypothesis import strategies as st

from benchmarks import cases
from rules import dice
from table.game import GAMES
from tests.helpers import Visitor, taken_back
from tests.strategies import NUMBERS, TEXT

AWKWARD = NUMBERS.map(str) | TEXT.map(lambda text: text.encode(errors="replace").decode())
OFTEN_OPTIONAL = ["before", "oldest", "seen", "since", "q", "pick", "sixes", "faces", "note", "number", "opponent"]


def spoil(request, data):
    path, _mark, query = request.path.partition("?")
    fields = dict(parse_qsl(query)) if request.data is None else dict(request.data)
    name = data.draw(st.sampled_from([*fields, *fields, "the id"]) | st.sampled_from(OFTEN_OPTIONAL))
    if name == "the id":
        return request._replace(path=re.sub(r"\d+(?=\D*$)", str(abs(data.draw(NUMBERS))), path) + f"?{query}")
    fields[name] = data.draw(AWKWARD)
    return (
        request._replace(path=f"{path}?{urlencode(fields)}") if request.data is None else request._replace(data=fields)
    )


@pytest.mark.parametrize("game", GAMES)
def test_no_awkward_value_is_a_server_error(db, monkeypatch, game):
    world = cases.table(game, Random(0), npcs=2)
    monkeypatch.setattr(dice, "SystemRandom", lambda: world.random)
    cases.GAMES[game].play(world)
    quick = [case for case in cases.of(game) if case.target and case.foes < 10]

    @settings(
        max_examples=int(os.environ.get("FUZZ", 200)), suppress_health_check=list(HealthCheck), phases=[Phase.generate]
    )
    @given(st.data())
    def send_one(data):
        case = quick[data.draw(st.integers(0, len(quick) - 1))]
        world.random.seed(case.name)
        with taken_back(), world.scene(case.foes):
            request, client = spoil(case.prepare(world), data), Client()
            if request.who:
                client.force_login(request.who)
            method, body = ("GET", (b"",)) if request.data is None else ("POST", request.body())
            sending = transaction.savepoint_create()
            reply = client.generic(method, request.path, *body, headers=request.headers(world.revision))
            transaction.savepoint_rollback(sending)
        assert reply.status_code < 500, request

    send_one()


@pytest.mark.parametrize("address", ["characters/{id}/history/?before={huge}", "log/?before={huge}", "log/{huge}/"])
def test_a_thirty_digit_id_is_refused(gm, signe, address):
    reply = Visitor(gm).client.get(gm.url("campaign") + address.format(id=signe.pk, huge=10**30))
    assert reply.status_code in (404, 422)


def test_a_thirty_digit_id_restores_nobody(gm):
    assert Visitor(gm).post("restore", 10**30).status_code == 404
