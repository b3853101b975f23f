"""What codehop's HTTP servers share: the listening socket, and uvicorn's settings."""

import ipaddress
import socket

import uvicorn
from starlette.types import ASGIApp

from codehop_queries.errors import CodehopError, RequestError

_SHUTDOWN_SECONDS = 10
# Longer than clients and proxies keep an idle connection, so that none reuses one as it closes.
_KEEP_ALIVE_SECONDS = 75


class BeyondLoopback(RequestError):
    """Other machines could reach the address."""


def listen(host: str, port: int, *, may_leave_loopback: bool) -> socket.socket:
    """The address that is judged is the one that is bound, whatever name stood for it."""
    try:
        found = socket.getaddrinfo(host.strip("[]"), port, type=socket.SOCK_STREAM)
    except (OSError, UnicodeError) as error:
        raise RequestError(f"--host {host!r} is no address of this machine: {error}") from error
    family, _, _, _, address = min(found, key=lambda each: each[0] != socket.AF_INET)
    if not may_leave_loopback and not ipaddress.ip_address(address[0]).is_loopback:
        raise BeyondLoopback(f"{host} is not a loopback address.")
    try:
        listener = socket.create_server(address, family=family)
    except OSError as error:
        raise CodehopError(
            f"Cannot listen on {host}, port {port}: {error.strerror}. Change --host or --port."
        ) from error
    # Inherited by each connection. Without it, a body waits 40 ms behind its headers.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def host_of(listener: socket.socket) -> str:
    """Its address, as a URL spells it."""
    address: str = listener.getsockname()[0]
    return f"[{address}]" if listener.family == socket.AF_INET6 else address


def url_of(listener: socket.socket, path: str) -> str:
    return f"http://{host_of(listener)}:{listener.getsockname()[1]}{path}"


def server_for(application: ASGIApp) -> uvicorn.Server:
    return uvicorn.Server(
        uvicorn.Config(
            application,
            log_level="warning",
            access_log=False,  # A client may put its secret in the URL.
            proxy_headers=False,
            ws="none",
            lifespan="on",
            timeout_keep_alive=_KEEP_ALIVE_SECONDS,
            timeout_graceful_shutdown=_SHUTDOWN_SECONDS,
        )
    )
