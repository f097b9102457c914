"""Runs Django in a thread pool, and keeps slow or broken clients out of that pool.

A request is taken in whole before a thread sees it, so one that is cut off does nothing. The reply is collected whole
before it is sent, so a client that stops reading holds no thread. Large ones wait on disk.
"""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from contextlib import AsyncExitStack, ExitStack, closing
from io import BytesIO
from tempfile import SpooledTemporaryFile
from typing import IO, Any, cast

from a2wsgi.wsgi import build_environ
from django.core.handlers.wsgi import WSGIRequest
from django.db import Error as DatabaseError

from campaigns.announcements import announcements
from inkhorn.lanes import lanes_for
from inkhorn.uploads import Message, Receive, Unwelcome, receive_body
from rules.words import _
from table.live import hub, threads
from table.views.errors import problem

PIECE = 512 * 1024

Send = Callable[[Message], Awaitable[None]]
logger = logging.getLogger(__name__)


class Gateway:
    def __init__(self, django: Callable[..., Any]) -> None:
        self.django = django

    async def __call__(self, scope: Message, receive: Receive, send: Send) -> None:
        try:
            with ExitStack() as cleanup:
                if body := await take_in(scope, receive, send, cleanup):
                    await self.serve(scope, body, cleanup.enter_context(SpooledTemporaryFile(PIECE)), send)
        except ConnectionAbortedError, asyncio.CancelledError:
            pass  # The client left, or the server is stopping and has waited long enough for it.

    async def serve(self, scope: Message, body: IO[bytes], reply: IO[bytes], send: Send) -> None:
        async with AsyncExitStack() as held:
            for lane in lanes_for(scope):
                await held.enter_async_context(lane)
            start, changed = await threads.run(lambda: self.answer(scope, body, reply))
        try:
            await send(start)
            await send_file(reply, send)
        finally:
            # After the reply, so that drawing everyone else's update does not delay the actor's own.
            for campaign_id in changed:
                hub.wake(campaign_id)

    def answer(self, scope: Message, body: IO[bytes], reply: IO[bytes]) -> tuple[Message, set[int]]:
        start: Message = {}

        def start_response(status: str, headers: list[tuple[str, str]]) -> None:
            start.update(response_start(int(status[:3]), headers))

        with announcements() as changed, closing(self.django(environ_for(scope, body), start_response)) as pieces:
            for piece in pieces:
                reply.write(piece)
        return start, changed


async def take_in(scope: Message, receive: Receive, send: Send, cleanup: ExitStack) -> IO[bytes] | None:
    """The request's body, or None once it has been refused."""

    def head() -> WSGIRequest:
        return WSGIRequest(environ_for(scope, BytesIO()))

    try:
        return await receive_body(scope, receive, head, cleanup)
    except Unwelcome as refusal:
        response = problem(head(), str(refusal), refusal.status)
    except ConnectionAbortedError:
        raise
    except (OSError, DatabaseError) as error:
        logger.error("Could not take in an upload: %s", error)
        response = problem(head(), _("That was not saved: the server’s disk is full or its database is down."), 503)
    await send(response_start(response.status_code, [*response.items(), ("X-Content-Type-Options", "nosniff")]))
    await send({"type": "http.response.body", "body": response.content})
    return None


def environ_for(scope: Any, body: IO[bytes]) -> Any:
    environ = build_environ(scope, cast(Any, body))
    environ["CONTENT_LENGTH"] = str(body.tell())  # Django reads a chunked body as empty unless told its length.
    body.seek(0)
    return environ


def response_start(status: int, headers: list[tuple[str, str]]) -> Message:
    encoded = [(name.encode("latin1"), value.strip().encode("latin1")) for name, value in headers]
    return {"type": "http.response.start", "status": status, "headers": encoded}


async def send_file(file: IO[bytes], send: Send) -> None:
    file.seek(0)
    more = True
    while more:
        piece = file.read(PIECE)
        more = len(piece) == PIECE
        await send({"type": "http.response.body", "body": piece, "more_body": more})
