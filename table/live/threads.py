"""The threads that run Django, for requests and for the hub.

Work takes turns. Python runs one thread at a time anyway, and under load, threads that fight for it delay every
roll. Work that overstays, such as hashing a password or reading an upload, goes on while the next begins.
"""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor

THREADS = 10
TURN = 0.05  # Seconds.

door = asyncio.Lock()
turn = asyncio.Lock()
# The thread that worked last works next, as its database connection has the warm cache.
idle: asyncio.LifoQueue[ThreadPoolExecutor] = asyncio.LifoQueue()
for _thread in range(THREADS):
    idle.put_nowait(ThreadPoolExecutor(1, "django"))


async def take_turn[T](work: Callable[[], T]) -> asyncio.Future[T]:
    async with turn:
        thread = await idle.get()
        running = asyncio.get_running_loop().run_in_executor(thread, work)
        running.add_done_callback(lambda _done: idle.put_nowait(thread))
        await asyncio.wait([running], timeout=TURN)
    return asyncio.shield(running)  # If it were cancelled, a thread that is still busy would count as idle.


async def run_first[T](work: Callable[[], T]) -> T:
    """Ahead of the requests that are waiting, so that a roll which has been made is not queued twice."""
    return await (await take_turn(work))


async def run[T](work: Callable[[], T]) -> T:
    async with door:
        await asyncio.sleep(0)  # Lets in the hub, if the last request has just woken it.
        running = await take_turn(work)
    return await running
