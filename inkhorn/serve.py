"""Get the data folder ready, say where to go, and run the server."""

import contextlib
import gc
import socket
import sys

import segno
import uvicorn
from django.conf import settings

from accounts import first_run
from campaigns import lifecycle
from inkhorn import assets, backups, commands, demo


def serve(listener: socket.socket) -> None:
    with backups.claim():
        run(listener)


def run(listener: socket.socket) -> None:
    commands.migrate()
    lifecycle.sweep()
    backups.keep_daily()
    assets.collect()
    if settings.DEMO:
        demo.fill()
    config = uvicorn.Config(
        "inkhorn.asgi:application",
        lifespan="off",
        log_level="warning",
        access_log=False,
        server_header=False,
        timeout_graceful_shutdown=1,  # Otherwise one stalled download hangs Ctrl-C.
        timeout_keep_alive=75,
        ws="websockets-sansio",
        ws_max_size=1024,
        ws_per_message_deflate=False,  # A compressor per socket costs more memory than the rest of it.
    )
    config.load()
    gc.freeze()  # What start-up built never dies, so collections need not walk it.
    greet(listener.getsockname()[1])
    with contextlib.suppress(KeyboardInterrupt):
        uvicorn.Server(config).run(sockets=[listener])


def greet(port: int) -> None:
    here = f"http://127.0.0.1:{port}"
    print(f"Inkhorn{' (demo)' if settings.DEMO else ''} is at {here}/")
    print(f"Your data is in {settings.DATA_DIR}")
    if settings.LAN_HOSTS:
        lan = f"http://{settings.LAN_HOSTS[0]}:{port}/"
        print(f"Phones on this network can open {lan}")
        segno.make_qr(lan).terminal(compact=sys.stdout.encoding == "utf-8", border=2)
    if not settings.DEMO and first_run.is_open():
        print(f"Create the owner's account with this one-time link: {here}{first_run.path()}")
    print("Press Ctrl-C to stop.", flush=True)
