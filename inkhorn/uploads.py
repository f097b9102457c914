"""Takes in a request's body before any thread sees it: on disk, and a large one only from someone who may send it."""

import asyncio
from collections import Counter
from collections.abc import Awaitable, Callable
from contextlib import ExitStack
from tempfile import SpooledTemporaryFile
from typing import IO, Any, NamedTuple

from django.conf import settings
from django.contrib import auth
from django.db import close_old_connections
from django.http import HttpRequest
from django.urls import reverse

from accounts.sessions import SessionStore
from rules.words import _
from table.live import threads
from transfer.limits import IN_BROWSER, MB

IN_MEMORY = 64 * 1024
FROM_ANYONE = MB
FROM_AN_ACCOUNT = 20 * MB
ENVELOPE = MB  # For the rest of the form around a file.
MOST_AT_ONCE = 4  # Large bodies from one account.
MOST_SILENCE = 60  # Seconds.

Message = dict[str, Any]
Receive = Callable[[], Awaitable[Message]]

arriving: Counter[int] = Counter()


class Unwelcome(Exception):
    def __init__(self, message: str, status: int) -> None:
        super().__init__(message)
        self.status = status


class Allowance(NamedTuple):
    user_id: int
    most: int
    too_large: str


def allowance(request: HttpRequest) -> Allowance:
    close_old_connections()
    request.session = SessionStore(request.COOKIES.get(settings.SESSION_COOKIE_NAME))
    user: Any = auth.get_user(request)
    if not user.is_authenticated:
        raise Unwelcome(_("Sign in before you send anything that large."), 403)
    if request.path == reverse("import-campaign") and user.may_start_campaigns:
        return Allowance(user.pk, IN_BROWSER.size + ENVELOPE, IN_BROWSER.too_large())
    too_large = _("That is too large: the limit is {size} MB.", size=FROM_AN_ACCOUNT // MB)
    return Allowance(user.pk, FROM_AN_ACCOUNT + ENVELOPE, too_large)


async def admit(request: HttpRequest, cleanup: ExitStack) -> Allowance:
    allowed = await threads.run(lambda: allowance(request))
    if arriving[allowed.user_id] >= MOST_AT_ONCE:
        raise Unwelcome(_("Wait until your other files have been sent."), 429)
    arriving[allowed.user_id] += 1
    cleanup.callback(arriving.subtract, [allowed.user_id])
    return allowed


async def receive_body(
    scope: Message, receive: Receive, head: Callable[[], HttpRequest], cleanup: ExitStack
) -> IO[bytes]:
    """`head` gives the request without its body. The file lasts until `cleanup` closes."""
    body = cleanup.enter_context(SpooledTemporaryFile(IN_MEMORY))  # noqa: SIM115 - `cleanup` closes it
    declared = int(dict(scope["headers"]).get(b"content-length", 0))
    allowed = None
    message: Message = {"more_body": True}
    while True:
        size = max(declared, body.tell())
        if size > FROM_ANYONE:
            allowed = allowed or await admit(head(), cleanup)
            if size > allowed.most:
                raise Unwelcome(allowed.too_large, 413)
        if not message.get("more_body"):
            return body
        message = await next_piece(receive)
        body.write(message.get("body", b""))


async def next_piece(receive: Receive) -> Message:
    try:
        async with asyncio.timeout(MOST_SILENCE):
            message = await receive()
    except TimeoutError as error:
        raise Unwelcome(_("That stopped arriving, and was not saved. Try again."), 408) from error
    if message["type"] == "http.disconnect":
        raise ConnectionAbortedError
    return message
