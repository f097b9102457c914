"""Runs each case at a small table and a large one, turn about with the bare view."""

import asyncio
import json
import re
from contextlib import AsyncExitStack
from random import Random
from statistics import median
from time import perf_counter
from types import ModuleType
from typing import Any

from websockets.asyncio.client import ClientConnection, connect

from benchmarks import knack, shared, vaesen
from benchmarks.servers import Browser, Reply
from benchmarks.world import Case, Request, World, age, cookie, gather
from campaigns.actor import Actor
from campaigns.models import Campaign, Handout
from encounters import lineup, rounds
from encounters.models import Encounter
from sheets.models import Prompt
from table.games import GAMES as PLAYED

GAMES: dict[str, ModuleType] = {"vaesen": vaesen, "knack": knack}
WARM_UP = 5


class Sitting:
    """A generated table, with a signed-in browser for each person at it."""

    def __init__(self, game: str, port: int, random: Random, large: bool) -> None:
        self.game = GAMES[game]
        self.world: World = gather(game, random)
        self.game.populate(self.world, npcs=194 if large else 6)
        age(self.world, 100_000 if large else 0)
        actors = [self.world.gm, *self.world.players]
        self.browsers = {actor.user.pk: Browser(port, cookie(actor.user)) for actor in actors}

    def set_the_scene(self, case: Case) -> None:
        world, model = self.world, PLAYED[self.world.gm.campaign.game].combatant
        Encounter.objects.of(world.gm).update(removed=True)
        self.game.play(world)
        if case.fight:
            encounter = lineup.prepare(world.gm, model, "A fight", "Near, Far")
            world.foes = lineup.add(world.gm, model, encounter.pk, world.npcs[0].pk, world.dice, count=case.fight)
            rounds.start(world.gm, model, encounter.pk, world.dice)

    def cookie(self, actor: Actor) -> str:
        return self.browsers[actor.user.pk].cookie.partition(";")[0]

    def revision(self) -> int:
        return Campaign.objects.get(pk=self.world.gm.campaign.pk).revision

    def send(self, request: Request) -> Reply:
        headers = {"HX-Request": "true", "Inkhorn-Page": request.page, "Inkhorn-Since": str(self.revision())}
        return self.browsers[request.who.user.pk].send(request.path, request.data, **headers if request.page else {})

    async def watch(self, stack: AsyncExitStack) -> list[ClientConnection]:
        world, sockets = self.world, []
        pages = [(world.gm, "screen:0"), *zip(world.players, (f"sheet:{s.pk}" for s in world.sheets), strict=True)]
        for actor, page in pages[:1] + pages[2:]:
            browser = self.browsers[actor.user.pk]
            address = f"ws://127.0.0.1:{browser.port}{actor.url('live')}?page={page}&since={self.revision()}"
            opening = connect(address, additional_headers={"Cookie": browser.cookie}, proxy=None)
            sockets.append(await stack.enter_async_context(opening))
        return sockets

    async def time(self, case: Case, sockets: list[ClientConnection]) -> float:
        for model in (Prompt, Handout):  # What the last case left waiting is not this one's to draw.
            model.objects.of(self.world.gm).update(removed=True)
        request = case.prepare(self.world)
        card = f'id="card-{self.revision() + 1}"'
        reply = self.send(request)
        for socket in sockets:
            while card not in json.loads(await asyncio.wait_for(socket.recv(), 10))["html"]:
                pass
        return perf_counter() - reply.started if sockets else reply.seconds

    def weight(self) -> int:
        """The sheet and all that it loads, on the wire."""
        page, browser = self.send(self.world.open("sheet", self.world.sheet.pk)), self.browsers[self.world.gm.user.pk]
        assets = re.findall(r'"(/static/[^"]+)"', page.text)
        font = "/static/vendor/alegreya-latin-700-normal.woff2"
        return page.wire + sum(browser.send(address).wire for address in [*assets, font])


async def run_case(case: Case, sittings: list[Sitting], bare: Browser, repeats: int) -> dict[str, Any]:
    times: list[list[float]] = []
    async with AsyncExitStack() as stack:
        for sitting in sittings:
            sitting.set_the_scene(case)
        sockets = [await sitting.watch(stack) if case.viewers else [] for sitting in sittings]
        for _ in range(WARM_UP + repeats):
            ours = [await sitting.time(case, each) for sitting, each in zip(sittings, sockets, strict=True)]
            times.append([bare.send("/").seconds, *ours])
    yardstick, small, large = (median(column) for column in zip(*times[WARM_UP:], strict=True))
    ratios = {"small": small / yardstick, "large": large / yardstick, "target": case.target}
    return {"case": case.name, "bare_ms": yardstick * 1000, "ms": small * 1000} | ratios


def run(port: int, bare: Browser, seed: int, repeats: int, only: str) -> dict[str, Any]:
    random, rows, weights = Random(seed), [], {}
    Campaign.objects.bulk_create(Campaign(name=f"Another {n}", game=random.choice(list(GAMES))) for n in range(1000))
    for game, module in GAMES.items():
        if cases := [case for case in shared.CASES + module.CASES if re.search(only, f"{game} {case.name}", re.I)]:
            sittings = [Sitting(game, port, random, large) for large in (False, True)]
            module.play(sittings[0].world)
            weights[game] = sittings[0].weight() / 1000
            rows += [{"game": game} | asyncio.run(run_case(case, sittings, bare, repeats)) for case in cases]
    return {"seed": seed, "cases": rows, "cold_sheet_kb": weights}
