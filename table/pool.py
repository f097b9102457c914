"""The threads that run Django, for requests and for the hub.

Work takes turns. Python runs one thread at a time anyway, and under load, threads that fight for it delay every
roll. Work that overstays, such as hashing a password or reading an upload, goes on while the next begins.
"""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

THREADS = 10
TURN = 0.05  # Seconds.

T = TypeVar("T")
threads = ThreadPoolExecutor(THREADS, "django")
turn = asyncio.Lock()


async def run(work: Callable[[], T]) -> T:
    async with turn:
        running = asyncio.get_running_loop().run_in_executor(threads, work)
        await asyncio.wait([running], timeout=TURN)
    return await running
