"""What both services share: one worker at a time, one way out, and waiting longer after each failure."""

import logging
from datetime import timedelta
from email.utils import parsedate_to_datetime
from functools import cache
from typing import Any

import httpx
from django.utils import timezone

from campaigns.models.outlets import Outlet

TIMEOUT = httpx.Timeout(5, read=10)
HOLD = 30  # Seconds, which is longer than a request can take. After a crash, delivery resumes when they are up.
FIRST_WAIT = 2
LONGEST_WAIT = 600
LONGEST_ASKED_WAIT = 24 * 60 * 60

logger = logging.getLogger(__name__)


class Postponed(Exception):
    """Nothing more can be sent now. The outlet says when to try again, or another worker has it."""


@cache
def client() -> httpx.Client:
    return httpx.Client(timeout=TIMEOUT, follow_redirects=False)


def store(outlet: Outlet, wait: float = 0, **fields: Any) -> None:
    """Change the outlet, unless another worker has since it was read. Nothing is due on it for `wait` seconds."""
    fields["due_at"] = timezone.now() + timedelta(seconds=wait)
    if not type(outlet)._default_manager.filter(pk=outlet.pk, due_at=outlet.due_at).update(**fields):
        raise Postponed
    for name, value in fields.items():
        setattr(outlet, name, value)


def send(outlet: Outlet, method: str, address: str, **options: Any) -> httpx.Response:
    """The service's verdict: a success, or a refusal that trying again would not change."""
    store(outlet, HOLD)
    try:
        reply = client().request(method, address, **options)
    except httpx.HTTPError as error:
        raise failed(outlet, type(error).__name__) from None  # The error's own text may hold the secret address.
    if reply.status_code == httpx.codes.TOO_MANY_REQUESTS:
        store(outlet, max(1, seconds_in(reply.headers.get("Retry-After", ""))))
        raise Postponed
    if reply.status_code == httpx.codes.REQUEST_TIMEOUT or not (reply.is_success or reply.is_client_error):
        raise failed(outlet, f"status {reply.status_code}")
    return reply


def failed(outlet: Outlet, why: str) -> Postponed:
    if not outlet.failures:
        logger.error(
            "Could not deliver to the %s of campaign %s, and will try again: %s", outlet, outlet.campaign_id, why
        )
    store(outlet, min(FIRST_WAIT * 2 ** min(outlet.failures, 20), LONGEST_WAIT), failures=outlet.failures + 1)
    return Postponed()


def seconds_in(header: str) -> float:
    """A wait is given in seconds, or as a date."""
    try:
        seconds = (
            float(header) if header[:1].isdigit() else (parsedate_to_datetime(header) - timezone.now()).total_seconds()
        )
    except ValueError, TypeError:
        seconds = FIRST_WAIT
    return min(seconds, LONGEST_ASKED_WAIT)
