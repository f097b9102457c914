"""Where the server listens, and which address it gives to phones. Other systems and adapters are mocked."""

import asyncio
import socket
from types import SimpleNamespace
from unittest import mock

import httpx
import pytest
import uvicorn

from inkhorn import network
from inkhorn.serve import event_loop

ADAPTERS = {"vboxnet0": "192.168.56.1", "tun0": "10.8.0.2", "wlan0": "172.20.10.3", "lo": "127.0.0.1"}
ROUTES = """Iface Destination Gateway Flags RefCnt Use Metric Mask
tun0 00000000 0100080A 0003 0 0 0 00000080
wlan0 00000000 010A14AC 0003 0 0 600 00000000
vboxnet0 0038A8C0 00000000 0001 0 0 0 00FFFFFF
"""


@pytest.fixture
def adapters(monkeypatch):
    found = [SimpleNamespace(name=name, ips=[SimpleNamespace(ip=ip, is_IPv4=True)]) for name, ip in ADAPTERS.items()]
    monkeypatch.setattr(network.ifaddr, "get_adapters", lambda: found)


def test_on_linux_the_default_routes_address_is_first(adapters, monkeypatch, tmp_path):
    (tmp_path / "route").write_text(ROUTES)
    monkeypatch.setattr(network, "ROUTES", tmp_path / "route")
    monkeypatch.setattr(network, "sys", SimpleNamespace(platform="linux"))
    assert network.lan_addresses() == ["172.20.10.3", "192.168.56.1", "10.8.0.2"]


def test_elsewhere_it_is_the_one_that_the_system_would_send_from(adapters, monkeypatch):
    monkeypatch.setattr(network, "sys", SimpleNamespace(platform="win32"))
    with mock.patch.object(network, "socket") as sockets:
        sockets.socket.return_value.__enter__.return_value.getsockname.return_value = ("172.20.10.3", 1)
        assert network.lan_addresses()[0] == "172.20.10.3"


def test_on_windows_the_loop_is_the_one_that_survives_a_failed_accept(monkeypatch):
    monkeypatch.setattr("inkhorn.serve.sys", SimpleNamespace(platform="win32"))
    config = uvicorn.Config("inkhorn.asgi:application", loop=event_loop(), log_config=None)
    assert config.get_loop_factory() is asyncio.SelectorEventLoop


def test_another_loopback_address_is_served_and_printed(serve):
    server = serve("--host", "127.0.0.2")
    assert server.url.startswith("http://127.0.0.2:")
    assert httpx.get(server.url).status_code == 200


def test_an_ipv6_address_gets_an_ipv6_socket_and_brackets():
    with mock.patch.object(socket, "create_server") as create:
        network.listen("::1", 8000)
    assert create.call_args.kwargs["family"] == socket.AF_INET6
    assert [network.host_in_urls(host) for host in ("::1", "::", "0.0.0.0")] == ["[::1]", "127.0.0.1", "127.0.0.1"]
