"""Every action is an ordinary POST. All that a page says on its WebSocket is that it has gone out of view."""

import asyncio
from urllib.parse import urlsplit

from channels.generic.websocket import AsyncWebsocketConsumer
from django.conf import settings
from django.http import Http404, QueryDict
from django.urls import path, re_path

from table.live import hub
from table.rendering.pages import Page


class Live(AsyncWebsocketConsumer):
    channel_layer_alias = None  # Only the relay uses Redis, so a socket opens without it.
    watcher: hub.Watcher | None = None

    async def connect(self) -> None:
        try:
            self.campaign_id = self.scope["url_route"]["kwargs"]["campaign_id"]
            watcher = self.identify(QueryDict(self.scope["query_string"]))
        except Http404, KeyError, ValueError:
            await self.close()
            return
        await self.accept()
        if not hub.has_room_for(watcher):
            await self.close(4429, f"An account may keep {hub.MOST_SOCKETS} pages live.")
            return
        self.watcher = watcher
        self.sender = asyncio.create_task(self.forward(self.watcher))
        hub.enter(self.campaign_id, self.watcher)

    def identify(self, query: QueryDict) -> hub.Watcher:
        """Who they say that they are. The hub checks that they may watch, before each message."""
        since = int(query.get("since", ""))
        era = query.get("era", "")
        if link := self.scope["url_route"]["kwargs"].get("link"):
            return hub.Watcher(0, "", "", Page("television"), since, era, link)
        user = self.scope["user"]
        if not (user.is_authenticated and self.is_from_our_page()):
            raise Http404
        page = Page.parse(query.get("page", ""))
        return hub.Watcher(user.pk, self.scope["session"].session_key, user.password, page, since, era)

    def is_from_our_page(self) -> bool:
        """Browsers send cookies with any site's socket, so the origin must be ours, port and all."""
        headers = {name: value.decode("latin1") for name, value in self.scope["headers"]}
        origin = headers.get(b"origin")
        return origin in (None, *settings.CSRF_TRUSTED_ORIGINS) or urlsplit(origin).netloc == headers.get(b"host")

    async def forward(self, watcher: hub.Watcher) -> None:
        """A task per socket, so that a viewer who stops reading delays nobody else."""
        try:
            while (message := await watcher.outbox.get()) is not None:
                await self.send(message)
            await self.close()
        except OSError, RuntimeError:
            pass  # The socket closed under us, and `disconnect` follows.

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        if self.watcher and text_data == "away" and not self.watcher.is_away:
            self.watcher.is_away = True
            hub.note_company(self.campaign_id)

    async def disconnect(self, code: int) -> None:
        if self.watcher:
            self.sender.cancel()
            hub.leave(self.campaign_id, self.watcher)


routes = [
    path("c/<int:campaign_id>/live/", Live.as_asgi()),
    path("c/<int:campaign_id>/tv/<link>/live/", Live.as_asgi()),
    re_path("", Live.as_asgi()),
]
