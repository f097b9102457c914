"""Real servers with a played table, on either database."""

import json
import secrets
import shutil
import subprocess
import sys
from types import SimpleNamespace

import httpx
import pytest

from tests.server import environment, inkhorn, servers
from tests.services import Postgres, Redis


@pytest.fixture(scope="session")
def played(prepared_data, tmp_path_factory):
    data = shutil.copytree(prepared_data, tmp_path_factory.mktemp("played") / "data")
    env = environment(data, DJANGO_SETTINGS_MODULE="inkhorn.settings")
    return SimpleNamespace(
        data=data, **json.loads(subprocess.check_output([sys.executable, "-m", "tests.hosting.seed"], env=env))
    )


@pytest.fixture(scope="session")
def postgres():
    with Postgres() as service:
        yield service


@pytest.fixture
def redis():
    with Redis() as service:
        yield service


@pytest.fixture(scope="session")
def moved(played, postgres):
    url = postgres.new_database()
    result = inkhorn(played.data, "move", DATABASE_URL=url)
    assert result.returncode == 0, result.stderr
    assert "has moved to PostgreSQL" in inkhorn(played.data, "backup").stderr
    (played.data / "moved-to-postgresql").unlink()  # Other tests play on with the old copy.
    return url


@pytest.fixture
def on_postgres(postgres, moved):
    return {"DATABASE_URL": postgres.new_database(like=moved)}


@pytest.fixture(params=["sqlite", "postgresql"])
def on_either(request):
    return request.getfixturevalue("on_postgres") if request.param == "postgresql" else {}


@pytest.fixture
def host(played, tmp_path_factory):
    def on_a_copy(*args, **settings):
        return start(shutil.copytree(played.data, tmp_path_factory.mktemp("host") / "data"), *args, **settings)

    with servers() as start:
        yield on_a_copy


@pytest.fixture
def enter(played):
    """A client that posts as the script does."""
    csrf = secrets.token_hex(16)

    def as_member(server, name):
        cookies = {"inkhorn_session": played.sessions[name], "inkhorn_csrf": csrf}
        client = httpx.Client(base_url=server.url, cookies=cookies, verify=False, timeout=30)
        client.home = client.get(f"/c/{2 if name == 'knack' else 1}/log/")
        client.headers.update({"X-CSRFToken": csrf, "HX-Request": "true"})
        return client

    return as_member
