import asyncio
from concurrent.futures import ThreadPoolExecutor
from threading import Event

from table import pool


def test_work_that_overstays_does_not_hold_up_the_next(monkeypatch):
    monkeypatch.setattr(pool, "turn", asyncio.Lock())
    released = Event()

    async def both():
        return await asyncio.gather(pool.run(lambda: released.wait(10)), pool.run(released.set))

    with ThreadPoolExecutor(1) as apart:  # Playwright may hold this thread's loop.
        assert apart.submit(asyncio.run, both()).result() == [True, None]
