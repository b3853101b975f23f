"""Serves a team over HTTP: `/mcp` and `/metrics` behind bearer tokens, and `/health` for anyone.

It keeps no sessions. Each request proves who sent it, and any replica can answer it.
"""

import logging
from collections.abc import Callable
from contextlib import closing

import anyio
from mcp.server.transport_security import TransportSecurityMiddleware, TransportSecuritySettings
from starlette.requests import Request
from starlette.responses import JSONResponse, Response
from starlette.types import Receive, Scope, Send

from codehop.http_server import BeyondLoopback, host_of, listen, server_for, url_of
from codehop.mcp.backend import Backend, Health
from codehop.mcp.call_log import CallLog
from codehop.mcp.caller import Caller
from codehop.mcp.metrics import Metrics
from codehop.mcp.protocol import Context, build_server
from codehop.mcp.tokens import Keyring, Token
from codehop.settings import Settings
from codehop_queries.errors import CodehopError, RequestError

MOST_REQUEST_BYTES = 4 * 2**20

_CALLER = "codehop.caller"
_ANYONE = Token("anonymous", b"", None)
_LOOPBACK_NAMES = ("localhost", "127.0.0.1", "[::1]")
_HEALTH_SECONDS = 5.0

_log = logging.getLogger(__name__)


def serve_http(
    settings: Settings, host: str, port: int, log: CallLog, announce: Callable[[str], None]
) -> None:
    """Serve until a signal comes. `announce` gets the URL once connections are accepted."""
    keyring = Keyring(settings)
    try:
        listener = listen(host, port, may_leave_loopback=keyring.is_required)
    except BeyondLoopback:
        raise RequestError(
            f"Anyone who can reach {host} could read all the code in the graph. Run `codehop token "
            "add NAME`, set CODEHOP_TOKENS_FILE or CODEHOP_TOKENS, or leave out --host."
        ) from None
    with closing(listener):
        server = server_for(_Application(Backend(settings), keyring, log, host_of(listener)))
        announce(url_of(listener, "/mcp"))
        server.run(sockets=[listener])


class _Application:
    """Lets a request through to the SDK only once it is known whose it is."""

    def __init__(self, backend: Backend, keyring: Keyring, log: CallLog, host: str) -> None:
        self._backend, self._keyring, self._call_log = backend, keyring, log
        self._callers: dict[Token, Caller] = {}
        self._metrics = Metrics()
        self._health_thread = anyio.CapacityLimiter(1)
        self._metrics_thread = anyio.CapacityLimiter(1)
        self._open_checks = TransportSecurityMiddleware(_security(host, validate_host=True))
        self._sdk = build_server(_caller_of).streamable_http_app(
            stateless_http=True,
            json_response=True,
            max_request_body_size=MOST_REQUEST_BYTES,
            transport_security=_security(host, validate_host=False),
        )

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan":
            await self._sdk(scope, receive, send)
        elif scope["path"] == "/health":
            health = await self._health()
            status = 200 if health == "ok" else 503
            await JSONResponse({"status": health}, status)(scope, receive, send)
        elif isinstance(token := await self._identify(Request(scope)), Response):
            await token(scope, receive, send)
        elif scope["path"] == "/metrics":
            page = await self._metrics_page(token, Request(scope))
            await page(scope, receive, send)
        else:
            await self._sdk({**scope, _CALLER: self._caller(token)}, receive, send)

    async def _identify(self, request: Request) -> Token | Response:
        """The sender's token, or the refusal."""
        self._keyring.refresh()
        if not self._keyring.is_required:
            # With no token to stop it, a web page could reach loopback under a name of its own.
            return await self._open_checks.validate_request(request) or _ANYONE
        scheme, _, secret = request.headers.get("authorization", "").partition(" ")
        token = self._keyring.find(secret.strip().encode()) if scheme.lower() == "bearer" else None
        if token and not token.is_expired:
            return token
        address = request.scope["client"][0]
        self._record(who=token and token.name, outcome="unauthorized", address=address)
        advice = "Send a valid token in the header `Authorization: Bearer TOKEN`."
        refusal = {"error": f"This token has expired. {advice}" if token else advice}
        return JSONResponse(refusal, 401, {"WWW-Authenticate": "Bearer"})

    def _caller(self, token: Token) -> Caller:
        if token not in self._callers:
            self._callers[token] = Caller(
                token.name, self._backend, self._record, is_remote=True, projects=token.projects
            )
        return self._callers[token]

    def _record(self, **entry: object) -> None:
        self._metrics.count(entry)
        self._call_log(**entry)

    async def _health(self) -> Health:
        with anyio.move_on_after(_HEALTH_SECONDS):
            return await anyio.to_thread.run_sync(
                self._backend.health, limiter=self._health_thread, abandon_on_cancel=True
            )
        return "unavailable"

    async def _metrics_page(self, token: Token, request: Request) -> Response:
        """A failure of Neo4j is itself a metric, and must not cost the others."""
        graph, projects = self._backend.graph.restricted(token.projects), None
        try:
            with anyio.move_on_after(_HEALTH_SECONDS):
                projects = await anyio.to_thread.run_sync(
                    graph.upkeep, limiter=self._metrics_thread, abandon_on_cancel=True
                )
        except CodehopError as error:
            _log.warning("The metrics lack the projects: %s", error)
        text, content_type = self._metrics.page(projects, request.headers.get("accept", ""))
        return Response(text, media_type=content_type)


def _caller_of(context: Context) -> Caller:
    assert context.request is not None
    caller: Caller = context.request.scope[_CALLER]
    return caller


def _security(host: str, *, validate_host: bool) -> TransportSecuritySettings:
    hosts = [name + port for name in (host, *_LOOPBACK_NAMES) for port in ("", ":*")]
    return TransportSecuritySettings(
        validate_host=validate_host,
        allowed_hosts=hosts,
        allowed_origins=[f"http://{each}" for each in hosts],
    )
