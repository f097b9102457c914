import asyncio
from concurrent.futures import ThreadPoolExecutor
from threading import Event

import pytest

from table.live import threads


@pytest.fixture(autouse=True)
def own_locks(monkeypatch):
    for name in ("door", "turn"):
        monkeypatch.setattr(threads, name, asyncio.Lock())


def run(work):
    with ThreadPoolExecutor(1) as apart:  # Playwright may hold this thread's loop.
        return apart.submit(asyncio.run, work).result()


def test_work_that_overstays_does_not_hold_up_the_next():
    released = Event()

    async def both():
        return await asyncio.gather(threads.run(lambda: released.wait(10)), threads.run(released.set))

    assert run(both()) == [True, None]


def test_a_table_hears_of_a_roll_before_the_next_request_runs(monkeypatch):
    monkeypatch.setattr(threads, "TURN", 10)
    order = []

    async def evening():
        woken = asyncio.Event()

        async def roll():
            await threads.run(lambda: order.append("roll"))
            woken.set()

        async def hub():
            await woken.wait()
            await threads.run_first(lambda: order.append("hub"))

        await asyncio.gather(roll(), threads.run(lambda: order.append("next")), hub())

    run(evening())
    assert order == ["roll", "hub", "next"]
