"""Runs Django in a thread pool, and keeps slow or broken clients out of that pool.

A request is taken in whole before a thread sees it, so one that is cut off does nothing. The reply is collected whole
before it is sent, so a client that stops reading holds no thread.
"""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import closing
from io import BytesIO
from typing import Any, cast

from a2wsgi.wsgi import build_environ
from django.conf import settings

from campaigns.announcements import announcements
from rules.words import _
from table import hub, pool

Message = dict[str, Any]
Receive = Callable[[], Awaitable[Message]]
Send = Callable[[Message], Awaitable[None]]


class TooLarge(Exception):
    pass


class Gateway:
    def __init__(self, django: Callable[..., Any]) -> None:
        self.django = django

    async def __call__(self, scope: Message, receive: Receive, send: Send) -> None:
        try:
            await self.serve(scope, await whole_body(scope, receive), send)
        except TooLarge:
            await refuse(send)
        except (ConnectionAbortedError, asyncio.CancelledError):
            pass  # The client left, or the server is stopping and has waited long enough for it.

    async def serve(self, scope: Message, body: bytes, send: Send) -> None:
        start, content, changed = await pool.run(lambda: self.answer(scope, body))
        try:
            await send(start)
            await send({"type": "http.response.body", "body": content})
        finally:
            # After the reply, so that drawing everyone else's update does not delay the actor's own.
            for campaign_id in changed:
                hub.wake(campaign_id)

    def answer(self, scope: Any, body: bytes) -> tuple[Message, bytes, set[int]]:
        start: Message = {"type": "http.response.start"}

        def start_response(status: str, headers: list[tuple[str, str]]) -> None:
            start["status"] = int(status[:3])
            start["headers"] = [(name.encode("latin1"), value.strip().encode("latin1")) for name, value in headers]

        environ = build_environ(scope, cast(Any, BytesIO(body)))
        environ["CONTENT_LENGTH"] = str(len(body))  # Django reads a chunked body as empty unless told its length.
        with announcements() as changed, closing(self.django(environ, start_response)) as reply:
            return start, b"".join(reply), changed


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
