"""Many requests at once, and many tables at once."""

import asyncio
import re
from concurrent.futures import ThreadPoolExecutor
from contextlib import AsyncExitStack
from pathlib import Path
from random import Random
from statistics import median, quantiles
from time import perf_counter

from websockets.asyncio.client import ClientConnection

from benchmarks import cases
from benchmarks.figures import Figure
from benchmarks.servers import Bench, Browser
from benchmarks.sitting import Sitting, card_reaches

PAUSE, ROLLS = 5, 6


def per_second(browser: Browser, path: str) -> float:
    """At 16 connections, for two seconds."""
    started = perf_counter()

    def hammer(_number: int) -> int:
        own, count = Browser(browser.port, browser.cookie), 0
        while perf_counter() < started + 2:
            own.send(path)
            count += 1
        return count

    with ThreadPoolExecutor(16) as pool:
        return sum(pool.map(hammer, range(16))) / (perf_counter() - started)


def throughput(sitting: Sitting, bare: Browser) -> list[Figure]:
    world = sitting.world
    cases.vaesen.play(world)
    browser, sheet = sitting.browser(world.player.user), world.gm.url("sheet", world.sheet.pk)
    pairs = [(per_second(browser, sheet), per_second(bare, "/")) for _ in range(5)]
    return [
        Figure("Sheets at 16 connections", median(ours for ours, _bare in pairs), "a second"),
        Figure("The same, as a share of bare's", median(100 * ours / bare for ours, bare in pairs), "%", least=25),
    ]


async def play(sitting: Sitting, sockets: list[ClientConnection], revision: int) -> list[float]:
    """Seconds from each roll to the last of its six viewers."""
    due, times = perf_counter() + sitting.world.random.uniform(0, PAUSE), []
    for number in range(ROLLS):
        await asyncio.sleep(due + number * PAUSE - perf_counter())
        started = perf_counter()
        await asyncio.to_thread(sitting.send, cases.vaesen.roll(sitting.world), revision + number)
        await card_reaches(sockets, revision + number + 1)
        times.append(perf_counter() - started)
    return times


async def evening(sittings: list[Sitting]) -> list[float]:
    """A card that never comes is an error."""
    async with AsyncExitStack() as stack:
        for sitting in sittings:
            sitting.browser(sitting.world.player.user)
        tables = [(sitting, await sitting.watch(stack), sitting.world.revision) for sitting in sittings]
        played = await asyncio.wait_for(asyncio.gather(*(play(*table) for table in tables)), ROLLS * PAUSE + 60)
    return [seconds for times in played for seconds in times]


def peak_megabytes(pid: int) -> float:
    """With its workers, on Linux."""
    own = int(re.findall(r"VmHWM:\s+(\d+)", Path(f"/proc/{pid}/status").read_text())[0]) / 1024
    return own + sum(map(peak_megabytes, map(int, Path(f"/proc/{pid}/task/{pid}/children").read_text().split())))


def measure(bench: Bench, seed: int, tables: int) -> list[Figure]:
    random = Random(seed)
    sittings = [Sitting(cases.table("vaesen", random), bench.port) for _ in range(tables)]
    sheets = throughput(sittings[0], bench.bare)
    times = asyncio.run(evening(sittings))
    bare, p95 = median(bench.bare.send("/").seconds for _ in range(200)), quantiles(times, n=20)[-1]
    return [
        *sheets,
        Figure(f"{tables} tables: a roll to its last viewer, median", median(times) * 1000, "ms"),
        Figure("The same, 95th percentile", p95 * 1000, "ms"),
        Figure("The same, against bare", p95 / bare, "times", most=25),
        Figure("Peak memory", peak_megabytes(bench.pid), "MB", most=200),
    ]
