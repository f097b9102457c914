"""Links that people pass to each other."""

from django.conf import settings
from django.http import HttpRequest


def to_share(request: HttpRequest, path: str) -> str:
    """The GM may be on 127.0.0.1, which no phone can open."""
    if settings.PUBLIC_URL:
        return settings.PUBLIC_URL + path
    host = request.get_host()
    if settings.LAN_HOSTS and host.startswith(("127.0.0.1", "localhost", "[::1]")):
        host = f"{settings.LAN_HOSTS[0]}:{request.get_port()}"
    return f"{request.scheme}://{host}{path}"


def is_local(address: str) -> bool:
    """Whether only this computer can open it."""
    return any(host in address for host in ("//127.", "//localhost", "//[::1]"))
