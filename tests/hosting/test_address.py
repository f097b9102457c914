import subprocess
import sys

import httpx
import pytest
from websockets.exceptions import InvalidStatus

from inkhorn.network import public_address
from tests.server import environment, listen

URL = "https://inkhorn.example.org"


@pytest.mark.parametrize("typed", [URL, f"{URL}/", "HTTPS://Inkhorn.example.org:443 "])
def test_the_address_is_read_as_a_browser_would_send_it(typed):
    assert public_address(typed) == (URL, "inkhorn.example.org")


@pytest.mark.parametrize("typed", ["inkhorn.example.org", f"{URL}/sheets/", "ftp://example.org"])
def test_any_other_address_is_refused_with_an_example(typed):
    with pytest.raises(SystemExit, match="such as https://"):
        public_address(typed)


def test_check_deploy_is_clean_under_https(tmp_path):
    command = [sys.executable, "manage.py", "check", "--deploy", "--fail-level", "WARNING"]
    result = subprocess.run(command, env=environment(tmp_path, INKHORN_URL=URL), capture_output=True, text=True)
    assert result.returncode == 0, result.stderr


def test_one_setting_gives_host_origin_cookies_and_links_and_each_mismatch_names_its_fix(host, enter):
    server = host(INKHORN_URL=URL)
    proxied = {"Host": "inkhorn.example.org", "X-Forwarded-Proto": "https"}
    assert "Secure" in httpx.get(f"{server.url}/sign-in/", headers=proxied).headers["set-cookie"]
    assert httpx.get(server.url, headers=proxied | {"X-Forwarded-Proto": "http"}).headers["location"] == f"{URL}/"
    assert "INKHORN_URL" in httpx.get(server.url, headers=proxied | {"Host": "other.example.org"}).text
    assert "X-Forwarded-Proto" in httpx.get(server.url, headers={"Host": "inkhorn.example.org"}).text

    gm = enter(server, "vaesen")
    gm.headers.update({"X-Forwarded-Proto": "https", "Origin": URL})  # A proxy that does not pass the host on.
    assert gm.post("/c/1/invites/new/").status_code == 200
    assert f"{URL}/join/" in gm.get("/c/1/invites/").text
    assert "INKHORN_URL" in gm.post("/c/1/invites/new/", headers={"Origin": "https://other.example.org"}).text
    with listen(server, gm, since="1", origin=URL) as socket:
        assert "revision" in socket.recv(10)
    with pytest.raises(InvalidStatus):
        listen(server, gm, since="1", origin="https://other.example.org")
