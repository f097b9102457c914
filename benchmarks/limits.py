"""Whether one table can hurt another: the heaviest requests, each while a second table rolls."""

import re
import sqlite3
import threading
import time
from collections.abc import Callable
from contextlib import closing, suppress
from pathlib import Path
from random import Random
from time import perf_counter
from typing import Any

from benchmarks import cases
from benchmarks.cases import heavy
from benchmarks.figures import Figure
from benchmarks.servers import Bench
from benchmarks.sitting import Sitting
from benchmarks.world import Request


def longest_lock(database: Path, done: threading.Event) -> float:
    """How long the write lock was out of reach at a stretch, in seconds."""
    longest = 0.0
    free_at = perf_counter()
    with closing(sqlite3.connect(database, timeout=0, isolation_level=None)) as probe:
        while not done.wait(0.002):
            with suppress(sqlite3.OperationalError):
                probe.execute("BEGIN IMMEDIATE")
                probe.execute("ROLLBACK")
                free_at = perf_counter()
            longest = max(longest, perf_counter() - free_at)
    return longest


def slowest_roll(neighbour: Sitting, done: threading.Event) -> float:
    world = neighbour.world
    slowest = 0.0
    while not done.wait(0.05):
        roll = world.act("vaesen:roll", world.sheet.pk, test="agility")
        slowest = max(slowest, neighbour.send(roll).seconds)
    return slowest


def peak_memory(pid: int, done: threading.Event) -> float:
    """Of the server and the picture decoder that it may have started, together, in MB. What they share counts once."""
    peak = 0
    while not done.wait(0.03):
        with suppress(OSError, IndexError):
            children = " ".join(path.read_text() for path in Path(f"/proc/{pid}/task").glob("*/children")).split()
            statuses = [Path(f"/proc/{each}/smaps_rollup").read_text() for each in (pid, *children)]
            peak = max(peak, sum(int(re.findall(r"Pss:\s+(\d+)", status)[0]) for status in statuses))
    return peak / 1024


def watch(request: Request, sitting: Sitting, neighbour: Sitting, bench: Bench, refused: bool) -> dict[str, Any]:
    found: dict[str, Any] = {}
    done = threading.Event()
    probes: dict[str, Callable[[], float]] = {
        "lock": lambda: longest_lock(bench.folder / "inkhorn.sqlite3", done),
        "roll": lambda: slowest_roll(neighbour, done),
        "memory": lambda: peak_memory(bench.pid, done),
    }
    threads = [threading.Thread(target=lambda name=name: found.update({name: probes[name]()})) for name in probes]
    body = None if request.data is None else request.body()
    browser = sitting.browser(request.who)
    headers = request.headers(sitting.world.revision)
    for thread in threads:
        thread.start()
    try:
        time.sleep(0.1)
        found["seconds"] = browser.send(request.path, body, (422,) if refused else (200, 302), **headers).seconds
    finally:
        done.set()
        for thread in threads:
            thread.join()
    return found


def figures_for(name: str, found: dict[str, Any], refused: bool) -> list[Figure]:
    return [
        Figure(
            f"{name}: {'refusal' if refused else 'reply'}", found["seconds"] * 1000, "ms", 1000 if refused else None
        ),
        Figure(f"{name}: write lock", found["lock"] * 1000, "ms", 250),
        Figure(f"{name}: another table's roll", found["roll"] * 1000, "ms", 500),
        Figure(f"{name}: memory", found["memory"], "MB", 500),
    ]


def measure(bench: Bench, seed: int, only: str) -> list[Figure]:
    random = Random(seed)
    neighbour = Sitting(cases.table("vaesen", random), bench.port)
    figures = []
    for case in (case for case in heavy.CASES if re.search(only, case.name, re.I)):
        sitting = Sitting(cases.table(case.game, random, npcs=1), bench.port)
        found = watch(case.prepare(sitting.world), sitting, neighbour, bench, case.refused)
        figures += figures_for(case.name, found, case.refused)
    return figures
