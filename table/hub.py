"""Tells open pages what they have missed. A campaign is loaded once per change, and drawn once per viewer."""

import asyncio
import contextlib
import contextvars
import json
import logging
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field

from django.contrib.sessions.models import Session
from django.db import close_old_connections
from django.db.models import QuerySet
from django.http import Http404

from campaigns.actor import Actor
from campaigns.prepared import prepared
from campaigns.queries import seats
from table.pages import Page
from table.state import Table
from table.updates import missed

HEARTBEAT = 15  # Seconds. It shows browsers that the line is alive, and finds changes made by other processes.
BACKLOG = 32  # Past this many unread messages a viewer is cut off, to catch up when they reconnect.
GONE = json.dumps({"gone": True})

logger = logging.getLogger(__name__)
drawing = ThreadPoolExecutor(2, "hub")


@dataclass(eq=False)
class Watcher:
    user_id: int
    session_key: str
    page: Page
    since: int
    present: int = 0
    outbox: asyncio.Queue[str | None] = field(default_factory=asyncio.Queue)


class Room:
    def __init__(self, campaign_id: int) -> None:
        self.campaign_id = campaign_id
        self.watchers: set[Watcher] = set()
        self.woken = asyncio.Event()
        self.task = asyncio.create_task(self.run(), context=contextvars.Context())

    async def run(self) -> None:
        loop = asyncio.get_running_loop()
        beat_at = loop.time() + HEARTBEAT
        while self.watchers:
            with contextlib.suppress(TimeoutError):
                async with asyncio.timeout_at(beat_at):
                    await self.woken.wait()
            self.woken.clear()
            if beat := loop.time() >= beat_at:
                beat_at = loop.time() + HEARTBEAT
            await self.deliver(beat)
        del rooms[self.campaign_id]

    async def deliver(self, beat: bool) -> None:
        watchers = list(self.watchers)
        try:
            messages = await asyncio.get_running_loop().run_in_executor(drawing, draw, self.campaign_id, watchers, beat)
        except Exception:
            logger.exception("Could not draw an update")
            messages = dict.fromkeys(watchers)
        for watcher, message in messages.items():
            watcher.outbox.put_nowait(message)
            if message in (None, GONE) or watcher.outbox.qsize() > BACKLOG:
                watcher.outbox.put_nowait(None)
                self.watchers.discard(watcher)


rooms: dict[int, Room] = {}


def enter(campaign_id: int, watcher: Watcher) -> None:
    if campaign_id not in rooms:
        rooms[campaign_id] = Room(campaign_id)
    rooms[campaign_id].watchers.add(watcher)
    wake(campaign_id)


def leave(campaign_id: int, watcher: Watcher) -> None:
    if room := rooms.get(campaign_id):
        room.watchers.discard(watcher)
        room.woken.set()


def wake(campaign_id: int) -> None:
    if room := rooms.get(campaign_id):
        room.woken.set()


@prepared
def open_sessions(keys: list[str]) -> QuerySet[Session, str]:
    return Session.objects.filter(pk__in=keys).values_list("pk", flat=True)


def draw(campaign_id: int, watchers: list[Watcher], beat: bool) -> dict[Watcher, str | None]:
    """Access is checked afresh each time, so nothing reaches someone who has been removed or has signed out."""
    close_old_connections()
    viewers = {member.user_id: Actor.seated(member) for member in seats(campaign_id) if member.user.is_active}
    if not viewers:
        return dict.fromkeys(watchers, GONE)
    table = Table(next(iter(viewers.values())).campaign)
    signed_in = set(open_sessions([each.session_key for each in watchers]))
    admitted = [each for each in watchers if each.user_id in viewers and each.session_key in signed_in]
    present = len({each.user_id for each in admitted})
    messages: dict[Watcher, str | None] = {each: GONE for each in watchers if each not in admitted}
    for watcher in admitted:
        if message := catch_up(table, viewers[watcher.user_id], watcher, present, beat):
            messages[watcher] = message
    return messages


def catch_up(table: Table, viewer: Actor, watcher: Watcher, present: int, beat: bool) -> str | None:
    try:
        html = missed(table, viewer, watcher.page, watcher.since)
    except Http404:
        return GONE
    news = html or beat or present != watcher.present
    watcher.since, watcher.present = table.campaign.revision, present
    return json.dumps({"revision": watcher.since, "html": html, "present": present}) if news else None
