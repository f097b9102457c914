"""The real server, as a child process on a free loopback port."""

import json
import os
import re
import signal
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager
from pathlib import Path

import httpx
from websockets.sync.client import connect

INKHORN = str(Path(sys.executable).parent / "inkhorn")


def environment(data, **settings):
    ours = ("DJANGO_", "INKHORN_", "DATABASE_URL", "REDIS_URL")
    kept = {name: value for name, value in os.environ.items() if not name.startswith(ours)}
    return kept | {"INKHORN_DATA_DIR": str(data)} | settings


def inkhorn(data, *args, **settings):
    return subprocess.run([INKHORN, *args], env=environment(data, **settings), capture_output=True, text=True)


def cookie_header(client):
    return "; ".join(f"{cookie.name}={cookie.value}" for cookie in client.cookies.jar)


def listen(server, client, campaign=1, since=None, page="log:0", **options):
    since = since or re.search(r'data-revision="(\d+)"', client.home.text)[1]

    address = f"ws://127.0.0.1:{server.port}/c/{campaign}/live/?page={page}&since={since}"
    return connect(address, additional_headers={"Cookie": cookie_header(client)}, proxy=None, **options)


def news(socket, within=10):
    while not (message := json.loads(socket.recv(within))).get("html") and "gone" not in message:
        pass
    return message


@contextmanager
def servers():
    """Starts servers on demand. Afterwards it stops them, and fails if one printed a traceback."""
    started = []

    def start(data, *args, **settings):
        started.append(Server(data, *args, **settings))
        return started[-1].start()

    yield start
    for server in started:
        server.stop()
        assert "Traceback" not in server.output, server.output


class Server:
    def __init__(self, data, *args, command=(INKHORN, "serve"), **settings):
        self.settings = settings
        self.data, self.command, self.port = data, [*command, *args], 0
        self.output_file = tempfile.TemporaryFile()  # noqa: SIM115 - outlives restarts

    @property
    def output(self):
        """Read without seeking, as the server writes at the same offset."""
        return os.pread(self.output_file.fileno(), 10**7, 0).decode(errors="replace")

    def start(self):
        seen = len(self.output)
        self.process = subprocess.Popen(
            [*self.command, "--port", str(self.port)],
            env=environment(self.data, **self.settings),
            cwd=tempfile.gettempdir(),
            stdout=self.output_file,
            stderr=subprocess.STDOUT,
        )
        deadline = time.monotonic() + 240
        while "Ctrl-C" not in self.output[seen:]:
            assert self.process.poll() is None, self.output
            assert time.monotonic() < deadline, self.output
            time.sleep(0.02)
        self.url, port = re.search(r"is at (http://\S+:(\d+))/", self.output[seen:]).groups()
        self.port = int(port)
        httpx.get(f"{self.url}/healthz", timeout=30).raise_for_status()
        return self

    def stop(self, how=signal.SIGINT):
        self.process.send_signal(how)
        return self.process.wait(20)

    def visit(self, button):
        """A client that has pressed one of the demo's buttons. Its `home` is where that landed."""
        client = httpx.Client(base_url=self.url, follow_redirects=True)
        address = re.search(rf'formaction="([^"]+)">{button}', client.get("/").text)[1]
        client.home = client.post(address, data={"csrfmiddlewaretoken": client.cookies["inkhorn_demo_csrf"]})
        client.headers["X-CSRFToken"] = client.cookies["inkhorn_demo_csrf"]
        return client
