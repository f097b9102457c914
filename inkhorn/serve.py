"""Get the data folder ready, say where to go, and run the server."""

import contextlib
import socket
import sys

import segno
import uvicorn
from django.conf import settings
from django.db import connection
from uvicorn.supervisors import Multiprocess

from accounts import first_run
from campaigns import eras, lifecycle
from inkhorn import assets, backups, database, demo
from rules.refusal import Refusal
from table.outbox import worker


def serve(listener: socket.socket, workers: int) -> None:
    if workers > 1 and not (connection.vendor == "postgresql" and settings.REDIS_URL):
        raise Refusal("--workers needs DATABASE_URL (PostgreSQL) and REDIS_URL. See docs/hosting.md.")
    if settings.LAN_HOSTS and settings.SECURE_SSL_REDIRECT:
        raise Refusal("--lan is plain HTTP, and INKHORN_URL asks for HTTPS. Use one or the other.")
    with database.claim():
        prepare()
        run(listener, workers)


def prepare() -> None:
    database.migrate()
    eras.begin_era()
    database.watch_files()
    lifecycle.sweep()
    backups.keep_daily()
    assets.collect()
    if settings.DEMO:
        demo.fill()
    else:
        worker.start()
    if sys.platform == "linux":  # Each open page is a file, and the usual allowance is 1,024.
        import resource

        most = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
        resource.setrlimit(resource.RLIMIT_NOFILE, (most, most))


def run(listener: socket.socket, workers: int) -> None:
    config = uvicorn.Config(
        "inkhorn.asgi:application",
        workers=workers,
        loop=event_loop(),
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
    if workers == 1:
        config.load()  # So that it is ready when it says so. Workers load their own.
    greet(listener.getsockname()[1])
    with contextlib.suppress(KeyboardInterrupt):
        if workers > 1:
            Multiprocess(config, [listener]).run()
        else:
            uvicorn.Server(config).run([listener])


def event_loop() -> str:
    """Windows' usual loop closes the listening socket after one failed accept (CPython issue 93821)."""
    return "asyncio:SelectorEventLoop" if sys.platform == "win32" else "auto"


def greet(port: int) -> None:
    here = f"http://{settings.OWN_HOST}:{port}"
    print(f"Inkhorn{' (demo)' if settings.DEMO else ''} is at {here}/")
    if settings.PUBLIC_URL:
        print(f"Point your proxy or tunnel there, and open {settings.PUBLIC_URL}/")
    print(f"Your data is in {'' if connection.vendor == 'sqlite' else 'PostgreSQL and '}{settings.DATA_DIR}")
    if settings.LAN_HOSTS:
        lan = f"http://{settings.LAN_HOSTS[0]}:{port}/"
        print(f"Phones on this network can open {lan}")
        segno.make_qr(lan).terminal(compact=sys.stdout.encoding == "utf-8", border=2)
        print("If they cannot, try", ", ".join(f"http://{host}:{port}/" for host in settings.LAN_HOSTS[1:]))
    if not settings.DEMO and first_run.is_open():
        print(
            f"Create the owner's account with this one-time link: {settings.PUBLIC_URL or here}{first_run.new_path()}"
        )
    print("Press Ctrl-C to stop.", flush=True)
