"""Slow and broken clients, against the real server."""

import contextlib
import re
import socket

import httpx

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
