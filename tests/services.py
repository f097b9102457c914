"""Private PostgreSQL, Redis and nginx on free loopback ports.

`python -m tests.services COMMAND…` runs a command with TEST_DATABASE_URL naming such a PostgreSQL.
"""

import os
import re
import secrets
import shutil
import signal
import socket
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import psycopg
import pytest

FOLDERS = [os.environ["PATH"], "/usr/sbin", *map(str, sorted(Path("/usr/lib/postgresql").glob("*/bin"), reverse=True))]


def program(name):
    return shutil.which(name, path=os.pathsep.join(FOLDERS)) or pytest.skip(f"{name} is not installed")


class Service:
    user = None

    def __init__(self):
        self.folder = Path(tempfile.mkdtemp(prefix="inkhorn-service-"))
        with socket.create_server(("127.0.0.1", 0)) as free:
            self.port = free.getsockname()[1]

    def __enter__(self):
        return self.start()

    def __exit__(self, *error):
        self.stop()
        shutil.rmtree(self.folder)

    def start(self):
        with (self.folder / "log").open("w") as log:
            self.process = subprocess.Popen(self.command(), cwd=self.folder, user=self.user, stdout=log, stderr=log)
        deadline = time.monotonic() + 60
        while not self.answers():
            assert self.process.poll() is None, (self.folder / "log").read_text()
            assert time.monotonic() < deadline
            time.sleep(0.05)
        return self

    def answers(self):
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", self.port)) == 0

    def stop(self):
        self.process.send_signal(signal.SIGINT)
        self.process.wait(30)


class Postgres(Service):
    def __init__(self):
        super().__init__()
        if os.geteuid() == 0:  # It refuses to run as root.
            self.user = "postgres"
            shutil.chown(self.folder, self.user)
        command = [program("initdb"), "--no-sync", "-A", "trust", "-U", "inkhorn", "-E", "UTF8", "--no-locale", "data"]
        subprocess.run(command, cwd=self.folder, user=self.user, check=True, capture_output=True)

    def command(self):
        return [program("postgres"), "-D", "data", "-h", "127.0.0.1", "-p", str(self.port), "-k", ""]

    def answers(self):
        return subprocess.run([program("pg_isready"), "-q", "-d", self.url()]).returncode == 0

    def url(self, name="postgres"):
        return f"postgres://inkhorn@127.0.0.1:{self.port}/{name}"

    def new_database(self, like=None):
        name = f"inkhorn_{secrets.token_hex(4)}"
        with psycopg.connect(self.url(), autocommit=True) as connection:
            connection.execute(f"CREATE DATABASE {name} TEMPLATE {like.rpartition('/')[2] if like else 'template1'}")
        return self.url(name)


class Redis(Service):
    def command(self):
        return [program("redis-server"), "--bind", "127.0.0.1", "--port", str(self.port), "--save", ""]

    def url(self):
        return f"redis://127.0.0.1:{self.port}"


class Nginx(Service):
    """The recipe in deploy/, with a certificate of its own and less any line that matches `without`."""

    def url(self):
        return f"https://127.0.0.1:{self.port}"

    def before(self, server, without="^$"):
        certify = "req -x509 -nodes -newkey rsa:2048 -subj /CN=localhost -keyout privkey.pem -out fullchain.pem"
        subprocess.run([program("openssl"), *certify.split()], cwd=self.folder, check=True, capture_output=True)
        recipe = (Path(__file__).parents[1] / "deploy/nginx.conf").read_text()
        recipe = recipe.replace("/etc/letsencrypt/live/inkhorn.example.org", str(self.folder))
        recipe = recipe.replace("listen 443", f"listen 127.0.0.1:{self.port}").replace(":8000", f":{server.port}")
        recipe = "\n".join(line for line in recipe.splitlines() if not re.search(without, line))
        scratch = "".join(f"{kind}_temp_path {kind};" for kind in ("client_body", "fastcgi", "proxy", "scgi", "uwsgi"))
        whole = f"daemon off; master_process off; pid pid; events {{}} http {{ access_log off; {scratch}\n{recipe}\n}}"
        (self.folder / "nginx.conf").write_text(whole)
        return self

    def command(self):
        return [program("nginx"), "-p", self.folder, "-c", "nginx.conf", "-e", "stderr"]


if __name__ == "__main__":
    with Postgres() as postgres:
        sys.exit(subprocess.run(sys.argv[1:], env=os.environ | {"TEST_DATABASE_URL": postgres.url()}).returncode)
