"""Carries word between server processes over Redis. Without it, or while it is away, the hub's heartbeat does."""

import asyncio
import contextvars
import logging
import secrets
from collections.abc import Callable, Coroutine
from typing import Any

from channels.layers import get_channel_layer

GROUP = "tables"

Word = dict[str, Any]
logger = logging.getLogger(__name__)


class Relay:
    def __init__(self, hear: Callable[[Word], None], resume: Callable[[], None]) -> None:
        self.hear = hear
        self.resume = resume
        self.layer = get_channel_layer()
        self.process = secrets.token_hex(8)
        self.tasks: set[asyncio.Task[None]] = set()
        self.listening = self.failing = False

    def start(self, work: Coroutine[None, None, None]) -> None:
        task = asyncio.create_task(work, context=contextvars.Context())
        self.tasks.add(task)
        task.add_done_callback(self.tasks.discard)

    def tell(self, **word: Any) -> None:
        """In the background, so that no write waits for Redis."""
        if self.layer:
            self.start(self.send(word | {"process": self.process}))

    async def send(self, word: Word) -> None:
        try:
            await asyncio.wait_for(self.layer.group_send(GROUP, word), 2)
            self.failing = False
        except Exception as error:
            self.complain(error)

    def listen(self) -> None:
        if self.layer and not self.listening:
            self.listening = True
            self.start(self.receive())

    async def receive(self) -> None:
        while not (channel := await self.subscribe()):
            await asyncio.sleep(1)
        self.resume()
        while True:  # The layer reconnects by itself.
            if (word := await self.layer.receive(channel))["process"] != self.process:
                self.hear(word)

    async def subscribe(self) -> str:
        try:
            channel = await self.layer.new_channel()
            await self.layer.group_add(GROUP, channel)
        except Exception as error:
            self.complain(error)
            await self.layer.flush()  # Or each failed try would leave its channel behind.
            return ""
        return channel

    def complain(self, error: Exception) -> None:
        if not self.failing:
            logger.error("Cannot reach REDIS_URL, so pages may lag by 15 seconds: %r", error)
        self.failing = True
