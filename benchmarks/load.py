"""Many tables at once, and many requests at once: `python -m benchmarks.load [--postgres]`."""

import argparse
import asyncio
import json
import re
from concurrent.futures import ThreadPoolExecutor
from contextlib import AsyncExitStack, ExitStack
from pathlib import Path
from random import Random
from statistics import median, quantiles
from time import perf_counter
from typing import TYPE_CHECKING

from websockets.asyncio.client import ClientConnection

from benchmarks import servers
from benchmarks.servers import Browser
from tests.services import Postgres, Redis

if TYPE_CHECKING:
    from benchmarks.timing import Sitting

PAUSE = 5


def per_second(browser: Browser, path: str) -> float:
    """At 16 connections, for four seconds."""
    until = perf_counter() + 4

    def hammer(_number: int) -> int:
        own, count = Browser(browser.port, browser.cookie), 0
        while perf_counter() < until:
            own.send(path)
            count += 1
        return count

    with ThreadPoolExecutor(16) as pool:
        return sum(pool.map(hammer, range(16))) / 4


async def evening(sittings: list["Sitting"], rolls: int) -> list[float]:
    """Seconds from each roll to the last of its six viewers. A card that never comes is an error."""

    async def play(sitting: "Sitting", sockets: list[ClientConnection], revision: int) -> list[float]:
        world, times = sitting.world, []
        due = perf_counter() + world.random.uniform(0, PAUSE)
        browser, roll = sitting.browsers[world.player.user.pk], sitting.game.roll(world)
        for number in range(rolls):
            await asyncio.sleep(due + number * PAUSE - perf_counter())
            headers = {"HX-Request": "true", "Inkhorn-Page": roll.page, "Inkhorn-Since": str(revision + number)}
            started = perf_counter()
            await asyncio.to_thread(browser.send, roll.path, roll.data, **headers)
            for socket in sockets:
                while f'id="card-{revision + number + 1}"' not in json.loads(await socket.recv())["html"]:
                    pass
            times.append(perf_counter() - started)
        return times

    async with AsyncExitStack() as stack:
        tables = [(sitting, await sitting.watch(stack), sitting.revision()) for sitting in sittings]
        played = await asyncio.wait_for(asyncio.gather(*(play(*table) for table in tables)), rolls * PAUSE + 60)
    return [seconds for times in played for seconds in times]


def peak_megabytes(pid: int) -> float:
    """With its workers, on Linux."""
    own = int(re.findall(r"VmHWM:\s+(\d+)", Path(f"/proc/{pid}/status").read_text())[0]) / 1024
    return own + sum(map(peak_megabytes, map(int, Path(f"/proc/{pid}/task/{pid}/children").read_text().split())))


def measure(bench: servers.Bench, tables: int) -> None:
    from benchmarks.timing import Sitting

    random = Random()
    sittings = [Sitting("vaesen", bench.port, random, large=False) for _ in range(tables)]
    world = sittings[0].world
    sittings[0].game.play(world)
    sheets = per_second(sittings[0].browsers[world.player.user.pk], world.gm.url("sheet", world.sheet.pk))
    print(f"Sheets a second at 16 connections: {sheets:.0f}, {sheets / per_second(bench.bare, '/'):.0%} of bare")
    times = asyncio.run(evening(sittings, rolls=6))
    bare, p95 = median(bench.bare.send("/").seconds for _ in range(200)), quantiles(times, n=20)[-1]
    print(
        f"{tables} tables, {len(times)} rolls, all delivered: median {median(times) * 1000:.0f} ms, "
        f"p95 {p95 * 1000:.0f} ms ({p95 / bare:.0f}x bare), {peak_megabytes(bench.pid):.0f} MB"
    )


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.load")
    parser.add_argument("--postgres", action="store_true", help="two workers, on a private PostgreSQL and Redis")
    parser.add_argument("--tables", type=int, default=200)
    args = parser.parse_args()
    with ExitStack() as stack:
        settings = {}
        if args.postgres:
            settings = {
                "DATABASE_URL": stack.enter_context(Postgres()).url(),
                "REDIS_URL": stack.enter_context(Redis()).url(),
            }
        measure(stack.enter_context(servers.bench(f"--workers={1 + args.postgres}", **settings)), args.tables)


main()
