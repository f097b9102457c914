"""Slow and broken clients, against the real server."""

import base64
import contextlib
import json
import re
import select
import socket
from http.client import HTTPResponse
from io import BytesIO

import httpx
from PIL import Image

from inkhorn.lanes import lanes_for
from tests.server import cookie_header


def raw(server, client, request_line, *headers):

    lines = [f"{request_line} HTTP/1.1", f"Host: 127.0.0.1:{server.port}", f"Cookie: {cookie_header(client)}", *headers]
    lines += [f"X-CSRFToken: {client.headers['X-CSRFToken']}", "Content-Type: application/x-www-form-urlencoded"]
    connection = socket.create_connection(("127.0.0.1", server.port), timeout=10)
    connection.sendall("\r\n".join([*lines, "", ""]).encode())
    return connection


def test_a_post_cut_off_midway_changes_nothing(demo):
    client = demo.visit("Play as Signe")
    with raw(demo, client, "POST /c/1/say/", "Content-Length: 100") as connection:
        connection.sendall(b"text=half+a+note")
    assert "whole" in client.post("/c/1/say/", data={"text": "whole"}).text
    assert "half a note" not in client.get("/c/1/log/").text


def test_a_chunked_body_arrives_whole(demo):
    client = demo.visit("Play as Signe")
    headers = {"content-type": "application/x-www-form-urlencoded"}
    assert "in pieces" in client.post("/c/1/say/", content=iter([b"text=in+", b"pieces"]), headers=headers).text


def test_a_50_mb_upload_is_refused_before_it_is_sent(demo):
    with raw(demo, demo.visit("Play as Signe"), "POST /c/1/characters/1/portrait/", "Content-Length: 50000000") as sent:
        assert sent.recv(12) == b"HTTP/1.1 413"


def test_stalled_clients_neither_block_the_pool_nor_hang_ctrl_c(demo):
    client = demo.visit("Play as Signe")
    script = re.search(r"/static/vendor/[^\"]+", client.home.text)[0]
    with contextlib.ExitStack() as stalled:
        for _ in range(12):
            stalled.enter_context(raw(demo, client, "POST /c/1/say/", "Content-Length: 100"))
            reader = stalled.enter_context(raw(demo, client, f"GET {script}"))
            reader.sendall(f"GET {script} HTTP/1.1\r\nHost: 127.0.0.1\r\n\r\n".encode() * 150)
        assert httpx.get(f"{demo.url}/healthz", timeout=30).status_code == 200
        assert demo.stop() == 0


def test_a_large_body_from_nobody_is_refused_before_it_is_sent(demo):
    stranger = httpx.Client(headers={"X-CSRFToken": "none"})
    with raw(demo, stranger, "POST /import/", "Content-Length: 20000000") as sent:
        assert sent.recv(12) == b"HTTP/1.1 403"
    pieces = iter([bytes(2**19)] * 3)
    assert httpx.post(f"{demo.url}/sign-in/", content=pieces).status_code == 403


def test_one_account_has_a_few_large_uploads_on_their_way_at_most(demo):
    client, upload = demo.visit("Play as Signe"), ("POST /c/1/characters/1/portrait/", "Content-Length: 20000000")
    with contextlib.ExitStack() as stalled:
        sockets = [stalled.enter_context(raw(demo, client, *upload)) for _upload in range(5)]
        (refused,), _writable, _failed = select.select(sockets, [], [], 10)
        assert refused.recv(12) == b"HTTP/1.1 429"


def test_a_campaign_of_many_pictures_goes_out_and_comes_in_through_the_browser(demo):
    gm = demo.visit("Run The Ferryman")
    Image.effect_noise((750, 700), 90).save(file := BytesIO(), "WEBP")
    campaign = gm.get("/c/1/files/campaign.json").json()
    campaign["pictures"] = [base64.b64encode(file.getvalue()).decode()] * 60
    campaign["illustration"] = [{"key": n, "page": n % 2 + 1, "picture": n} for n in range(1, 61)]
    content = json.dumps(campaign).encode()
    assert len(content) > 22 * 2**20
    assert gm.post("/import/", files={"files": ("a.json", content)}, timeout=60).url.path == "/c/3/settings/"
    assert gm.get("/c/3/files/campaign.json", timeout=60).json()["pictures"] == campaign["pictures"]


def test_a_campaign_past_the_browsers_limit_names_the_command(demo):
    with raw(demo, demo.visit("Run The Ferryman"), "POST /import/", "Content-Length: 300000000") as sent:
        reply = HTTPResponse(sent)
        reply.begin()
        assert (reply.status, b"inkhorn import" in reply.read()) == (413, True)


def test_one_tables_requests_share_a_lane_that_no_other_table_waits_in():
    def lanes(path, kind=b"text/plain"):
        return lanes_for({"path": path, "headers": [(b"content-type", kind)]})

    held = lanes("/c/7/log/")
    assert lanes("/c/007/say/") == held
    others = [*lanes("/c/8/log/"), *lanes("/sign-in/"), *lanes("/c/7/files/import/", b"multipart/form-data")]
    assert not set(others) & set(held)
