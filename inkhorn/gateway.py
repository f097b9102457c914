"""Runs Django in a thread pool, and keeps slow or broken clients out of that pool.

A request is taken in whole before a thread sees it, so one that is cut off does nothing. The reply is collected whole
before it is sent, so a client that stops reading holds no thread.
"""

from collections.abc import Awaitable, Callable
from typing import Any

from django.conf import settings

from campaigns.announcements import announcements
from rules.words import _
from table import hub

Message = dict[str, Any]
Receive = Callable[[], Awaitable[Message]]
Send = Callable[[Message], Awaitable[None]]


class TooLarge(Exception):
    pass


class Gateway:
    def __init__(self, pool: Callable[..., Awaitable[None]]) -> None:
        self.pool = pool

    async def __call__(self, scope: Message, receive: Receive, send: Send) -> None:
        try:
            body = await whole_body(scope, receive)
        except ConnectionAbortedError:
            return
        except TooLarge:
            await refuse(send)
            return
        with announcements() as changed:
            start, content = await self.answer(scope, body)
        try:
            await send(start)
            await send({"type": "http.response.body", "body": content})
        finally:
            # After the reply, so that drawing everyone else's update does not delay the actor's own.
            for campaign_id in changed:
                hub.wake(campaign_id)

    async def answer(self, scope: Message, body: bytes) -> tuple[Message, bytes]:
        reply: list[Message] = []

        async def receive() -> Message:
            return {"type": "http.request", "body": body}

        async def send(message: Message) -> None:
            reply.append(message)

        # Django reads a chunked body as empty unless it is told the length.
        headers = [header for header in scope["headers"] if header[0] != b"content-length"]
        await self.pool({**scope, "headers": [*headers, (b"content-length", b"%d" % len(body))]}, receive, send)
        return reply[0], b"".join(message["body"] for message in reply[1:])


async def whole_body(scope: Message, receive: Receive) -> bytes:
    if int(dict(scope["headers"]).get(b"content-length", 0)) > settings.MAX_REQUEST_BYTES:
        raise TooLarge
    body = bytearray()
    while True:
        message = await receive()
        if message["type"] == "http.disconnect":
            raise ConnectionAbortedError
        body += message.get("body", b"")
        if len(body) > settings.MAX_REQUEST_BYTES:
            raise TooLarge
        if not message.get("more_body"):
            return bytes(body)


async def refuse(send: Send) -> None:
    text = _("That is too large: the limit is {size} MB.", size=settings.MAX_REQUEST_BYTES // 2**20 - 1)
    headers = [(b"content-type", b"text/plain; charset=utf-8")]
    await send({"type": "http.response.start", "status": 413, "headers": headers})
    await send({"type": "http.response.body", "body": text.encode()})
