"""Every page and action, at a small table and a large one, turn about with the bare view."""

import asyncio
import re
from contextlib import AsyncExitStack, ExitStack
from random import Random
from statistics import median
from time import perf_counter
from typing import Any

from websockets.asyncio.client import ClientConnection

from benchmarks import cases
from benchmarks.figures import Figure
from benchmarks.servers import Bench, fsync_seconds
from benchmarks.sitting import Sitting, card_reaches
from benchmarks.world import Case, age
from campaigns.models import Campaign

WARM_UP = 2


def seat(game: str, port: int, random: Random, npcs: int, entries: int) -> Sitting:
    world = cases.table(game, random, npcs)
    age(world, entries)
    cases.GAMES[game].play(world)
    return Sitting(world, port)


async def time(case: Case, sitting: Sitting, sockets: list[ClientConnection], bench: Bench) -> tuple[float, float]:
    """Bare's seconds, and ours."""
    with sitting.world.scene():
        request, revision = case.prepare(sitting.world), sitting.world.revision
        bench.bare.send("/")  # Preparing has let both servers idle, and the first request after that is slow.
        sitting.browser(None).send("/healthz")
        bare = bench.bare.send("/").seconds
        reply = sitting.send(request, revision)
        await asyncio.wait_for(card_reaches(sockets, revision + 1), 10)
        return bare, perf_counter() - reply.started if sockets else reply.seconds


async def run_case(case: Case, sittings: list[Sitting], bench: Bench, rounds: int, fsync: float) -> dict[str, Any]:
    if case.target is None:
        sittings, rounds = sittings[:1], 1
    with ExitStack() as scenes:
        for sitting in sittings:
            scenes.enter_context(sitting.world.scene(case.foes))
        with sittings[0].world.scene():
            writes = case.prepare(sittings[0].world).data is not None
        async with AsyncExitStack() as stack:
            watched = [(sitting, await sitting.watch(stack) if case.viewers else []) for sitting in sittings]
            times = [[await time(case, *each, bench) for each in watched] for _ in range(WARM_UP + rounds)][WARM_UP:]
    bare = median(bare for each in times for bare, _ours in each)
    small = median(each[0][1] for each in times)
    return {
        "case": case.name,
        "ms": small * 1000,
        "bare_ms": bare * 1000,
        "times_bare": small / bare,
        "target": case.target and case.target + writes * fsync / bare,
        "growth": median(each[1][1] / each[0][1] for each in times) if sittings[1:] else None,
    }


def weight(sitting: Sitting) -> int:
    """The sheet and all that it loads, on the wire."""
    page = sitting.send(sitting.world.open("sheet", sitting.world.sheet.pk))
    assets = [*set(re.findall(r'"(/static/[^"#]+)', page.text)), "/static/vendor/alegreya-latin-700-normal.woff2"]
    return page.wire + sum(sitting.browser(None).send(address).wire for address in assets)


def measure(bench: Bench, seed: int, rounds: int, only: str) -> dict[str, Any]:
    random, rows, fsync = Random(seed), [], median(fsync_seconds(bench.folder))
    figures = [Figure("One fsync", fsync * 1000, "ms")]
    others = (Campaign(name=f"Another {n}", game=random.choice(list(cases.GAMES))) for n in range(1000))
    Campaign.objects.bulk_create(others)
    for game in cases.GAMES:
        if chosen := [case for case in cases.of(game) if re.search(only, f"{game} {case.name}", re.I)]:
            sittings = [seat(game, bench.port, random, 6, 0), seat(game, bench.port, random, 194, 100_000)]
            figures.append(Figure(f"A cold {game} sheet on the wire", weight(sittings[0]) / 1000, "KB", most=75))
            rows += [{"game": game} | asyncio.run(run_case(case, sittings, bench, rounds, fsync)) for case in chosen]
    return {"cases": rows, "figures": figures}
