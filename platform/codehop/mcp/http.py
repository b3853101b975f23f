"""Serves a team over streamable HTTP: `/mcp` behind bearer tokens, and `/health` for anyone.

It keeps no sessions. Each request proves who sent it, and any replica can answer it.
"""

import ipaddress
import socket
from collections.abc import Callable, Sequence
from contextlib import closing

import anyio
import uvicorn
from mcp.server.transport_security import TransportSecuritySettings
from starlette.datastructures import Headers
from starlette.responses import JSONResponse
from starlette.types import Receive, Scope, Send

from codehop.mcp.backend import Backend, Health
from codehop.mcp.call_log import CallLog
from codehop.mcp.caller import Caller
from codehop.mcp.protocol import Context, build_server
from codehop.mcp.tokens import Token, find_token, load_tokens
from codehop.settings import Settings
from codehop_queries.errors import CodehopError, RequestError

MOST_REQUEST_BYTES = 4 * 2**20

_CALLER = "codehop.caller"
_LOOPBACK_NAMES = ("localhost", "127.0.0.1", "[::1]")
_HEALTH_SECONDS = 5.0
_SHUTDOWN_SECONDS = 10
# Longer than clients and proxies keep an idle connection, so that none reuses one as it closes.
_KEEP_ALIVE_SECONDS = 75


def serve_http(
    settings: Settings, host: str, port: int, log: CallLog, announce: Callable[[str], None]
) -> None:
    """Serve until a signal comes. `announce` gets the URL once connections are accepted."""
    tokens = load_tokens(settings)
    with closing(_listen(host, port, may_leave_loopback=bool(tokens))) as listener:
        address, port = listener.getsockname()[:2]
        name = f"[{address}]" if listener.family == socket.AF_INET6 else address
        config = uvicorn.Config(
            _Application(Backend(settings), tokens, log, name),
            log_level="warning",
            access_log=False,  # A client may put its token in the URL.
            proxy_headers=False,
            ws="none",
            lifespan="on",
            timeout_keep_alive=_KEEP_ALIVE_SECONDS,
            timeout_graceful_shutdown=_SHUTDOWN_SECONDS,
        )
        announce(f"http://{name}:{port}/mcp")
        uvicorn.Server(config).run(sockets=[listener])


class _Application:
    """Lets a request through to the SDK only once it is known whose it is."""

    def __init__(self, backend: Backend, tokens: Sequence[Token], log: CallLog, host: str) -> None:
        self._backend, self._tokens, self._log = backend, tokens, log
        self._callers = {
            token: Caller(token.name, backend, log, is_remote=True, projects=token.projects)
            for token in tokens
        }
        self._anyone = None if tokens else Caller("anonymous", backend, log, is_remote=True)
        self._health_thread = anyio.CapacityLimiter(1)
        self._sdk = build_server(_caller_of).streamable_http_app(
            stateless_http=True,
            json_response=True,
            max_request_body_size=MOST_REQUEST_BYTES,
            transport_security=_security(host, has_tokens=bool(tokens)),
        )

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan":
            await self._sdk(scope, receive, send)
        elif scope["path"] == "/health":
            health = await self._health()
            status = 200 if health == "ok" else 503
            await JSONResponse({"status": health}, status)(scope, receive, send)
        elif caller := self._anyone or self._identify(Headers(scope=scope)):
            await self._sdk({**scope, _CALLER: caller}, receive, send)
        else:
            self._log(who=None, outcome="unauthorized", address=scope["client"][0])
            refusal = {"error": "Send a valid token in the header `Authorization: Bearer TOKEN`."}
            await JSONResponse(refusal, 401, {"WWW-Authenticate": "Bearer"})(scope, receive, send)

    def _identify(self, headers: Headers) -> Caller | None:
        scheme, _, secret = headers.get("authorization", "").partition(" ")
        token = find_token(self._tokens, secret.strip().encode())
        return self._callers[token] if token and scheme.lower() == "bearer" else None

    async def _health(self) -> Health:
        with anyio.move_on_after(_HEALTH_SECONDS):
            return await anyio.to_thread.run_sync(
                self._backend.health, limiter=self._health_thread, abandon_on_cancel=True
            )
        return "unavailable"


def _caller_of(context: Context) -> Caller:
    assert context.request is not None
    caller: Caller = context.request.scope[_CALLER]
    return caller


def _security(host: str, *, has_tokens: bool) -> TransportSecuritySettings:
    """With no token to stop it, a web page could reach loopback under a name of its own."""
    hosts = [name + port for name in (host, *_LOOPBACK_NAMES) for port in ("", ":*")]
    return TransportSecuritySettings(
        validate_host=not has_tokens,
        allowed_hosts=hosts,
        allowed_origins=[f"http://{each}" for each in hosts],
    )


def _listen(host: str, port: int, *, may_leave_loopback: bool) -> socket.socket:
    """The address that is judged is the one that is bound, whatever name stood for it."""
    try:
        found = socket.getaddrinfo(host.strip("[]"), port, type=socket.SOCK_STREAM)
    except (OSError, UnicodeError) as error:
        raise RequestError(f"--host {host!r} is no address of this machine: {error}") from error
    family, _, _, _, address = min(found, key=lambda each: each[0] != socket.AF_INET)
    if not may_leave_loopback and not ipaddress.ip_address(address[0]).is_loopback:
        raise RequestError(
            f"Anyone who can reach {host} could read all the code in the graph. Set "
            "CODEHOP_TOKENS_FILE or CODEHOP_TOKENS (NAME:SECRET), or leave out --host."
        )
    try:
        listener = socket.create_server(address, family=family)
    except OSError as error:
        raise CodehopError(
            f"Cannot listen on {host}, port {port}: {error.strerror}. Change --host or --port."
        ) from error
    # Inherited by each connection. Without it, a body waits 40 ms behind its headers.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener
