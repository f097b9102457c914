"""Tells open pages what they have missed. A campaign is loaded once per change, and drawn once per viewer."""

import asyncio
import contextlib
import contextvars
import json
import logging
import time
from dataclasses import dataclass, field
from functools import partial
from typing import NamedTuple

from django.db import InterfaceError, OperationalError, close_old_connections
from django.http import Http404

from accounts.sessions import unexpired
from campaigns.actor import Actor
from campaigns.eras import is_discarded
from campaigns.queries import seats
from campaigns.television import viewer_with
from table.live import threads
from table.live.relay import Relay, Word
from table.live.updates import missed
from table.rendering.calls import attendance
from table.rendering.pages import Page
from table.state import Table

HEARTBEAT = 15  # Seconds. It shows browsers that the line is alive, and finds changes made by other processes.
BACKLOG = 32  # Past this many unread messages a viewer is cut off, to catch up when they reconnect.
MOST_SOCKETS = 20  # For one account, in one process. Further pages poll.
GONE = json.dumps({"gone": True})
RELOAD = json.dumps({"reload": True})

logger = logging.getLogger(__name__)


@dataclass(eq=False)
class Watcher:
    user_id: int
    session_key: str
    password: str  # Its hash when the socket opened. Changing it signs out everywhere.
    page: Page
    since: int
    era: str = ""
    link: str = ""  # A television has this token, and no account.
    is_away: bool = False  # Its page is open, but out of view.
    presence: dict[str, object] = field(default_factory=dict)  # As it was last sent.
    outbox: asyncio.Queue[str | None] = field(default_factory=asyncio.Queue)


class Company(NamedTuple):
    members: dict[int, Actor]  # By user.
    present: frozenset[int]


class Room:
    def __init__(self, campaign_id: int) -> None:
        self.campaign_id = campaign_id
        self.watchers: set[Watcher] = set()
        self.elsewhere: dict[str, tuple[list[int], float]] = {}  # Who is watching in other processes, and as of when.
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
                self.tell_who_is_here()
            await self.deliver(beat)
        del rooms[self.campaign_id]

    def tell_who_is_here(self, ask: bool = False) -> None:
        relay.tell(
            campaign=self.campaign_id, users=[each.user_id for each in self.watchers if not each.is_away], ask=ask
        )

    def catch_up(self) -> None:
        """Find out who is watching in other processes, and what has changed."""
        self.tell_who_is_here(ask=True)
        self.woken.set()

    def users_elsewhere(self) -> set[int]:
        lately = time.monotonic() - 2.5 * HEARTBEAT
        return {user for users, heard in self.elsewhere.values() if heard > lately for user in users}

    async def deliver(self, beat: bool) -> None:
        watchers = list(self.watchers)
        work = partial(messages_for, self.campaign_id, watchers, self.users_elsewhere(), beat)
        try:
            messages = await threads.run_first(work)
        except Exception as error:
            is_ours = not isinstance(error, OperationalError | InterfaceError)
            logger.error("Could not draw an update: %s", error, exc_info=is_ours)
            messages = dict.fromkeys(watchers)
        for watcher, message in messages.items():
            watcher.outbox.put_nowait(message)
            if message in (None, GONE, RELOAD) or watcher.outbox.qsize() > BACKLOG:
                watcher.outbox.put_nowait(None)
                self.watchers.discard(watcher)


rooms: dict[int, Room] = {}


def has_room_for(watcher: Watcher) -> bool:
    others = (each for room in rooms.values() for each in room.watchers)
    return sum((each.user_id, each.link) == (watcher.user_id, watcher.link) for each in others) < MOST_SOCKETS


def enter(campaign_id: int, watcher: Watcher) -> None:
    relay.listen()
    if campaign_id not in rooms:
        rooms[campaign_id] = Room(campaign_id)
    rooms[campaign_id].watchers.add(watcher)
    rooms[campaign_id].catch_up()


def leave(campaign_id: int, watcher: Watcher) -> None:
    if room := rooms.get(campaign_id):
        room.watchers.discard(watcher)
        note_company(campaign_id)


def note_company(campaign_id: int) -> None:
    if room := rooms.get(campaign_id):
        room.tell_who_is_here()
        room.woken.set()


def wake(campaign_id: int) -> None:
    relay.tell(campaign=campaign_id)
    if room := rooms.get(campaign_id):
        room.woken.set()


def hear(word: Word) -> None:
    if room := rooms.get(word["campaign"]):
        before = room.users_elsewhere()
        if "users" in word:
            room.elsewhere[word["process"]] = word["users"], time.monotonic()
        if word.get("ask"):
            room.tell_who_is_here()
        if "users" not in word or room.users_elsewhere() != before:
            room.woken.set()


def resume() -> None:
    """Whatever was said before this process began to listen, it missed."""
    for room in rooms.values():
        room.catch_up()


relay = Relay(hear, resume)


def messages_for(
    campaign_id: int, watchers: list[Watcher], elsewhere: set[int], beat: bool
) -> dict[Watcher, str | None]:
    """Access is checked afresh each time, so nothing reaches someone who has been removed or has signed out."""
    close_old_connections()
    members = {member.user_id: Actor.from_member(member) for member in seats(campaign_id) if member.user.is_active}
    if not members:
        return dict.fromkeys(watchers, GONE)
    table = Table(next(iter(members.values())).campaign)
    viewers = admitted(campaign_id, watchers, members)
    present = frozenset(({each.user_id for each in viewers if not each.is_away} | elsewhere) & members.keys())
    messages: dict[Watcher, str | None] = {each: GONE for each in watchers if each not in viewers}
    for watcher, viewer in viewers.items():
        try:
            if message := catch_up(table, viewer, watcher, Company(members, present), beat):
                messages[watcher] = message
        except OperationalError, InterfaceError:
            raise
        except Exception:  # One page's fault must not cut off the rest of the table.
            logger.exception("Could not draw an update")
            messages[watcher] = None
    return messages


def admitted(campaign_id: int, watchers: list[Watcher], members: dict[int, Actor]) -> dict[Watcher, Actor]:
    signed_in = {session.pk for session in unexpired([each.session_key for each in watchers])}
    viewers = {}
    for watcher in watchers:
        member = members.get(watcher.user_id)
        if watcher.link and (television := viewer_with(campaign_id, watcher.link)):
            viewers[watcher] = television
        elif member and watcher.session_key in signed_in and member.user.password == watcher.password:
            viewers[watcher] = member
    return viewers


def catch_up(table: Table, viewer: Actor, watcher: Watcher, company: Company, beat: bool) -> str | None:
    if is_discarded(table.campaign, watcher.era, watcher.since):
        return RELOAD
    try:
        html = missed(table, viewer, watcher.page, watcher.since)
    except Http404:
        return GONE
    on_screen = viewer.is_gm and watcher.page.name == "screen"
    here = attendance(table, company.members, company.present, viewer) if on_screen else ""
    presence = {"present": len(company.present), "here": here}
    news = html or beat or presence != watcher.presence
    watcher.since = table.campaign.revision
    watcher.era = table.campaign.era
    watcher.presence = presence
    update = {"revision": watcher.since, "era": watcher.era, "html": html, **presence}
    return json.dumps(update) if news else None
