"""The real server, as a child process on a free loopback port."""

import os
import re
import signal
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import httpx

INKHORN = str(Path(sys.executable).parent / "inkhorn")


def environment(data):
    kept = {name: value for name, value in os.environ.items() if not name.startswith(("DJANGO_", "INKHORN_"))}
    return kept | {"INKHORN_DATA_DIR": str(data)}


class Server:
    def __init__(self, data, *args, command=(INKHORN, "serve")):
        self.data, self.command, self.port = data, [*command, *args], 0
        self.output_file = tempfile.TemporaryFile("a+", encoding="utf-8")  # noqa: SIM115 - outlives restarts

    @property
    def output(self):
        self.output_file.seek(0)
        return self.output_file.read()

    def start(self):
        seen = len(self.output)
        self.process = subprocess.Popen(
            [*self.command, "--port", str(self.port)],
            env=environment(self.data),
            cwd=tempfile.gettempdir(),
            stdout=self.output_file,
            stderr=subprocess.STDOUT,
        )
        deadline = time.monotonic() + 240
        while "Ctrl-C" not in self.output[seen:]:
            assert self.process.poll() is None, self.output
            assert time.monotonic() < deadline, self.output
            time.sleep(0.02)
        self.port = int(re.search(r"127\.0\.0\.1:(\d+)", self.output[seen:])[1])
        self.url = f"http://127.0.0.1:{self.port}"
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
