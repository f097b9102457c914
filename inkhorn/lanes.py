"""Keeps one table's slow requests from taking all the threads or memory. The rest wait here, holding neither."""

import asyncio
import re
from typing import Any
from weakref import WeakValueDictionary

CAMPAIGN = re.compile(r"/c/0*(\d+)/")
PER_TABLE = 3

lanes: WeakValueDictionary[str, asyncio.Semaphore] = WeakValueDictionary()


def lane(name: str, width: int = 1) -> asyncio.Semaphore:
    return lanes.setdefault(name, asyncio.Semaphore(width))


def lanes_for(scope: dict[str, Any]) -> list[asyncio.Semaphore]:
    """Those that a request must get into, in order."""
    path = scope["path"]
    is_upload = dict(scope["headers"]).get(b"content-type", b"").lower().startswith(b"multipart/")
    if path.startswith(("/static/", "/healthz")):
        return []
    if not (campaign := CAMPAIGN.match(path)):
        return [lane("campaign imports")] if is_upload and path == "/import/" else [lane("outside", PER_TABLE)]
    if is_upload:  # A table has one place in the queue, however many files it sends.
        return [lane(f"{campaign[1]} uploads"), lane("uploads")]
    if "/pictures/" in path or "/faces/" in path:  # A thumbnail may have to be made.
        return [lane(f"{campaign[1]} pictures")]
    return [lane(campaign[1], PER_TABLE)]
