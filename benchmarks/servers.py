"""The two servers under test, on loopback, and a client thin enough not to blur them."""

import gzip
import os
import re
import secrets
import socket
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterator
from concurrent.futures import ProcessPoolExecutor
from contextlib import contextmanager
from dataclasses import dataclass
from http.client import HTTPConnection
from multiprocessing import get_context
from pathlib import Path
from time import perf_counter
from typing import Any, NamedTuple

import django

from tests.stand_in import HANG, stand_in

CSRF = secrets.token_hex(16)


@dataclass
class Reply:
    started: float
    seconds: float
    wire: int
    text: str


class Browser:
    def __init__(self, port: int, cookie: str = "") -> None:
        self.port, self.used = port, perf_counter()
        self.connection = HTTPConnection("127.0.0.1", port, timeout=120)
        self.cookie = f"{cookie}; inkhorn_csrf={CSRF}"

    def send(
        self, path: str, form: tuple[bytes, str] | None = None, expected: tuple[int, ...] = (200, 302), **headers: str
    ) -> Reply:
        headers |= {"Cookie": self.cookie, "Accept-Encoding": "gzip, br"}
        if form:
            headers |= {"X-CSRFToken": CSRF, "Content-Type": form[1]}
        self.reconnect_if_idle()
        started = perf_counter()
        self.connection.request("POST" if form else "GET", path, form and form[0], headers)
        response = self.connection.getresponse()
        content = response.read()
        seconds = perf_counter() - started
        plain = gzip.decompress(content) if response.getheader("Content-Encoding") == "gzip" else content
        if response.status not in expected:
            raise RuntimeError(f"{path} answered {response.status}: {plain[-600:]!r}")
        return Reply(started, seconds, len(content) + len(str(response.headers)), plain.decode(errors="replace"))

    def reconnect_if_idle(self) -> None:
        """The server hangs up on a connection that has been quiet for 75 seconds."""
        if perf_counter() - self.used > 60:
            self.connection.close()
        self.used = perf_counter()


@contextmanager
def running(process: subprocess.Popen[str]) -> Iterator[subprocess.Popen[str]]:
    try:
        yield process
    finally:
        process.terminate()
        process.wait()


@contextmanager
def bare(folder: Path) -> Iterator[Browser]:
    env = os.environ | {"BARE_DATABASE": str(folder / "bare.sqlite3"), "DJANGO_SETTINGS_MODULE": ""}
    cookie = subprocess.check_output([sys.executable, "-m", "benchmarks.bare"], env=env, text=True)
    with socket.create_server(("127.0.0.1", 0)) as listener:
        options = ["--bind", f"fd://{listener.fileno()}", "--log-level", "warning", "benchmarks.bare"]
        command = [sys.executable, "-m", "gunicorn", *options]
        with running(subprocess.Popen(command, env=env, pass_fds=[listener.fileno()], text=True)):
            yield Browser(listener.getsockname()[1], cookie)


@contextmanager
def inkhorn(*args: str) -> Iterator[tuple[int, int]]:
    command = [str(Path(sys.executable).parent / "inkhorn"), "serve", "--port", "0", *args]
    with running(subprocess.Popen(command, stdout=subprocess.PIPE, text=True)) as process:
        assert process.stdout
        port = int(re.findall(r":(\d+)", process.stdout.readline())[0])
        Browser(port).send("/healthz")
        yield port, process.pid


@contextmanager
def own_data(**settings: str) -> Iterator[Path]:
    """Never the caller's own database. Beside the checkout, because the system's temporary folder may be in memory.

    Discord is a stand-in that never answers.
    """
    with tempfile.TemporaryDirectory(prefix=".benchmark-", dir=".") as folder, stand_in() as discord:
        discord.otherwise = HANG
        os.environ.update(discord.settings)
        os.environ.update(INKHORN_DATA_DIR=folder, DJANGO_SETTINGS_MODULE="inkhorn.settings")
        os.environ.update({"DATABASE_URL": "", "REDIS_URL": "", "INKHORN_URL": ""} | settings)
        yield Path(folder)


class Bench(NamedTuple):
    port: int
    pid: int
    bare: Browser
    folder: Path


@contextmanager
def bench(*args: str, **settings: str) -> Iterator[Bench]:
    """Both servers, and Django set up in this process to prepare cases. Import models only inside."""
    with own_data(**settings) as folder, inkhorn(*args) as (port, pid), bare(folder) as yardstick:
        os.environ["DJANGO_ALLOW_ASYNC_UNSAFE"] = "true"  # Cases are prepared from inside the sockets' loop.
        django.setup()
        yield Bench(port, pid, yardstick, folder)


def apart(work: Callable[..., Any], *args: object) -> Any:
    """In a process of its own, because Django is set up only once in each."""
    with ProcessPoolExecutor(1, get_context("spawn")) as process:
        return process.submit(work, *args).result()


def start_seconds() -> float:
    started = perf_counter()
    with inkhorn():
        return perf_counter() - started


def fsync_seconds(folder: Path) -> list[float]:
    times = []
    with (folder / "fsync").open("wb", buffering=0) as file:
        for _ in range(50):
            file.write(bytes(4096))
            started = perf_counter()
            os.fsync(file.fileno())
            times.append(perf_counter() - started)
    return times
