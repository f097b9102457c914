"""Where the server listens, and how people find it."""

import errno
import re
import socket
import sys
from collections.abc import Iterable
from ipaddress import IPv4Address, ip_address
from pathlib import Path

import ifaddr

ADDRESS = re.compile(r"(https?)://([a-z0-9.-]+|\[[0-9a-f:]+\])(:\d+)?/?")
ROUTES = Path("/proc/net/route")
USUAL_PORTS = {"http": ":80", "https": ":443"}


def public_address(text: str) -> tuple[str, str]:
    """The origin as a browser writes it, and its host."""
    if not text:
        return "", ""
    if not (found := ADDRESS.fullmatch(text.strip().lower())):
        sys.exit(f"INKHORN_URL must be an address with no path, such as https://inkhorn.example.org. It is {text}")
    scheme, host, port = found.groups("")
    return f"{scheme}://{host}{'' if port == USUAL_PORTS[scheme] else port}", host


def listen(host: str, port: int) -> socket.socket:
    host = host.strip("[]")
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        listener = socket.create_server((host, port), family=family, backlog=2048, dualstack_ipv6=host == "::")
    except (OSError, ValueError) as error:
        if getattr(error, "errno", None) == errno.EADDRINUSE:
            sys.exit(f"Port {port} is already in use. Choose another with --port.")
        sys.exit(f"Cannot listen on {host}, port {port}: {error}. Check --host and --port.")
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def host_in_urls(host: str) -> str:
    """How a browser on this machine writes the address that the server listens on."""
    try:
        address = ip_address(host.strip("[]"))
    except ValueError:
        return host.lower() or "127.0.0.1"
    if address.is_unspecified:
        return "127.0.0.1"
    return f"[{address}]" if address.version == 6 else str(address)


def lan_addresses() -> list[str]:
    """The default route's address is first, as the others may be a VPN's or a virtual machine's."""
    adapters = ifaddr.get_adapters()
    addresses = [IPv4Address(ip.ip) for adapter in adapters for ip in adapter.ips if ip.is_IPv4]
    usable = [str(address) for address in addresses if not (address.is_loopback or address.is_link_local)]
    routed = routed_on_linux(adapters) if sys.platform == "linux" else routed_elsewhere()
    return sorted(usable, key=lambda address: (address not in routed, not address.startswith("192.168.")))


def routed_on_linux(adapters: Iterable[ifaddr.Adapter]) -> list[object]:
    """By the main table, which most VPNs leave alone."""
    try:
        routes = [line.split() for line in ROUTES.read_text().splitlines()[1:]]
    except OSError:
        return []
    defaults = [route for route in routes if route[1] == route[7] == "00000000"]
    best = min(defaults, key=lambda route: int(route[6]), default=[""])[0]
    return [ip.ip for adapter in adapters if adapter.name == best for ip in adapter.ips]


def routed_elsewhere() -> list[object]:
    """Connecting a UDP socket only looks the route up. Nothing is sent, and the address is one kept for examples."""
    try:
        with socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as probe:
            probe.connect(("192.0.2.1", 9))
            return [probe.getsockname()[0]]
    except OSError:
        return []


def lan_hosts() -> list[str]:
    name = socket.gethostname().lower().removesuffix(".local")
    return [*lan_addresses(), f"{name}.local", name]
