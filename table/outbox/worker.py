"""Looks once a second for outlets that have fallen behind their log, and gives each a thread of its own."""

import contextlib
import logging
import time
from collections.abc import Iterator
from threading import Thread

from django.db import Error, IntegrityError, InterfaceError, OperationalError, connection
from django.db.models import F, Q
from django.utils import timezone

from campaigns.models.outlets import Outlet, Reminder, Subscription, Webhook
from table.outbox import discord, push
from table.outbox.sending import Postponed, failed

PAUSE = 1  # Seconds.
MOST_AT_ONCE = 8  # For each service, so that one that hangs holds up nothing of the other's.

logger = logging.getLogger(__name__)


def start() -> None:
    Thread(target=run, name="outbox", daemon=True).start()


def run() -> None:
    running: dict[Outlet, Thread] = {}
    while True:
        time.sleep(PAUSE)
        running = {outlet: thread for outlet, thread in running.items() if thread.is_alive()}
        try:
            for outlet in due():
                if outlet not in running and sum(type(each) is type(outlet) for each in running) < MOST_AT_ONCE:
                    running[outlet] = Thread(target=work, args=[outlet], daemon=True)
                    running[outlet].start()
        except Error:
            connection.close()  # Requests report a database that is away. This only has to outlast it.


def due() -> Iterator[Outlet]:
    if Subscription.objects.exists():
        push.follow_new_seats()
    is_due = Q(revision__lt=F("campaign__revision"), due_at__lte=timezone.now())
    for outlets in (Webhook.objects.filter(is_dead=False), Reminder.objects.all()):
        yield from outlets.filter(is_due).select_related("campaign").order_by("due_at")


def work(outlet: Outlet) -> None:
    try:
        deliver(outlet)
    except OperationalError, InterfaceError, IntegrityError, Subscription.DoesNotExist:
        pass  # The database is away, or the outlet has just been removed. If it is still due, it is tried again.
    except Exception:
        logger.exception("Could not deliver")
        with contextlib.suppress(Postponed):
            failed(outlet, "a fault in Inkhorn")
    finally:
        connection.close()


def deliver(outlet: Outlet) -> None:
    with contextlib.suppress(Postponed):
        if isinstance(outlet, Webhook):
            discord.deliver(outlet)
        elif isinstance(outlet, Reminder):
            push.deliver(outlet)
