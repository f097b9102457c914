"""Where the server listens, and how people find it."""

import errno
import re
import socket
import sys
from ipaddress import IPv4Address

import ifaddr

ADDRESS = re.compile(r"(https?)://([a-z0-9.-]+|\[[0-9a-f:]+\])(:\d+)?/?")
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
    try:
        listener = socket.create_server((host, port), backlog=2048)
    except OSError as error:
        cause = "is already in use" if error.errno == errno.EADDRINUSE else f"cannot be used ({error.strerror})"
        sys.exit(f"Port {port} {cause}. Choose another with --port.")
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def lan_hosts() -> list[str]:
    """This machine's addresses, the likeliest home network first, and then its name."""
    addresses = [IPv4Address(ip.ip) for adapter in ifaddr.get_adapters() for ip in adapter.ips if ip.is_IPv4]
    usable = [str(address) for address in addresses if not (address.is_loopback or address.is_link_local)]
    # Containers and VPNs tend to take 172.* and 10.*; home routers hand out 192.168.*.
    usable.sort(key=lambda address: (not address.startswith("192.168."), not address.startswith("10.")))
    name = socket.gethostname().lower().removesuffix(".local")
    return [*usable, f"{name}.local", name]
