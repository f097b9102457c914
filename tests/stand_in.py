"""Discord and the push services, on loopback.

It is a proxy that answers every tunnel itself and forwards nothing. So the server under test uses the real addresses
and real TLS, and has no switch for tests.
"""

import base64
import json
import secrets
import ssl
import tempfile
import threading
import time
from contextlib import contextmanager, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import NamedTuple

import http_ece
import trustme
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat

WEBHOOK = f"https://discord.com/api/webhooks/{'1' * 18}/{'Secret-' * 9}"
HANG = "hang"
HANG_UP = "hang up"


class Asked(NamedTuple):
    method: str
    host: str
    path: str
    headers: dict
    body: bytes


class Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"

    def do_CONNECT(self):
        self.send_response(200)
        self.end_headers()
        context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
        self.server.authority.issue_cert(self.path.rpartition(":")[0]).configure_cert(context)
        with suppress(OSError), context.wrap_socket(self.connection, server_side=True) as secure:
            Handler(secure, self.client_address, self.server)
        self.close_connection = True

    def do_POST(self):
        body = self.rfile.read(int(self.headers["Content-Length"]))
        answer = self.server.answer(Asked(self.command, self.headers["Host"], self.path, dict(self.headers), body))
        if answer in (HANG, HANG_UP):
            self.server.released.wait(None if answer == HANG else 0)
            self.close_connection = True
            return
        status, headers, content = answer
        reply = json.dumps(content).encode()
        self.send_response(status)
        for name, value in {"Content-Length": len(reply), **headers}.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(reply)

    do_PATCH = do_POST

    def log_message(self, *args):
        pass


class StandIn(ThreadingHTTPServer):
    def __init__(self, certificate):
        super().__init__(("127.0.0.1", 0), Handler)
        self.authority = trustme.CA()
        self.authority.cert_pem.write_to_path(certificate)
        proxy = f"http://127.0.0.1:{self.server_port}"
        self.settings = {"HTTPS_PROXY": proxy, "https_proxy": proxy, "SSL_CERT_FILE": str(certificate)}
        self.settings |= dict.fromkeys(("NO_PROXY", "no_proxy"), "127.0.0.1,localhost")
        self.released = threading.Event()
        self.asked = []
        self.script = []  # The next answers: HANG, HANG_UP, or a status, headers and JSON. None is the usual one.
        self.otherwise = None  # The answer after those.
        self.channel = {}  # Each message's text, by id.
        self.pushed = []

    def answer(self, asked):
        self.asked.append(asked)
        if answer := self.script.pop(0) if self.script else self.otherwise:
            return answer
        if asked.host != "discord.com":
            self.pushed.append(asked)
            return 201, {}, ""
        text = json.loads(asked.body)["content"]
        if len(text.encode("utf-16-le")) > 4000:
            return 400, {}, {"code": 50035}
        is_edit = asked.method == "PATCH"
        message_id = asked.path.partition("?")[0].rpartition("/")[2] if is_edit else str(len(self.asked))
        self.channel[message_id] = text
        return 200, {}, {"id": message_id}

    @property
    def messages(self):
        return list(self.channel.values())


@contextmanager
def stand_in():
    with tempfile.TemporaryDirectory() as folder, StandIn(Path(folder) / "authority.pem") as server:
        threading.Thread(target=server.serve_forever, args=[0.02], daemon=True).start()
        try:
            yield server
        finally:
            server.released.set()
            server.shutdown()


class Phone:
    """A browser's end of a push subscription."""

    def __init__(self):
        self.key = ec.generate_private_key(ec.SECP256R1())
        self.secret = secrets.token_bytes(16)
        self.endpoint = f"https://fcm.googleapis.com/fcm/send/{secrets.token_urlsafe()}"
        point = self.key.public_key().public_bytes(Encoding.X962, PublicFormat.UncompressedPoint)
        self.keys = {"p256dh": encoded(point), "auth": encoded(self.secret)}

    def received(self, service):
        own = [asked.body for asked in service.pushed if self.endpoint.endswith(asked.path)]
        return [json.loads(http_ece.decrypt(body, private_key=self.key, auth_secret=self.secret)) for body in own]


def encoded(raw):
    return base64.urlsafe_b64encode(raw).decode().rstrip("=")


def eventually(check, seconds=20):
    deadline = time.monotonic() + seconds
    while not (found := check()):
        assert time.monotonic() < deadline, "It did not happen in time."
        time.sleep(0.05)
    return found
