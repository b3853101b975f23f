"""Listens for push webhooks at `/webhook`, and wakes the repositories that they concern."""

import logging
import re
import threading
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager

from starlette.applications import Starlette
from starlette.requests import ClientDisconnect, Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Route

from codehop.http_server import listen, server_for, url_of
from codehop.settings import Settings
from codehop.sync.pushes import PROOFS, is_signed, read_push
from codehop.sync.schedule import Schedule
from codehop_queries.errors import RequestError

# Neither GitHub nor GitLab sends more.
MOST_PAYLOAD_BYTES = 25 * 2**20

_PATH = "/webhook"

_log = logging.getLogger(__name__)


@contextmanager
def listening(settings: Settings, host: str, port: int, schedule: Schedule) -> Iterator[str]:
    """The URL of a server that runs in a thread until the block ends."""
    listed = settings.webhook_secret.get_secret_value() if settings.webhook_secret else ""
    if not (secrets := list(filter(None, map(str.strip, re.split(r"[;\n]", listed))))):
        raise RequestError(
            "Webhooks must be signed. Set CODEHOP_WEBHOOK_SECRET, and give the same secret to "
            "GitHub or GitLab."
        )
    with closing(listen(host, port, may_leave_loopback=True)) as listener:
        server = server_for(application(secrets, schedule))
        thread = threading.Thread(target=server.run, args=([listener],), daemon=True)
        thread.start()
        try:
            yield url_of(listener, _PATH)
        finally:
            server.should_exit = True
            thread.join()


def application(secrets: Sequence[str], schedule: Schedule) -> Starlette:
    async def webhook(request: Request) -> Response:
        if not any(name in request.headers for name in PROOFS):
            return _refusal(request)
        body = await _body(request)
        if body is None:
            return JSONResponse({"error": "The payload is too large, or was cut off."}, 413)
        if not any(is_signed(secret, request.headers, body) for secret in secrets):
            return _refusal(request)
        try:
            push = read_push(request.headers, body)
        except ValueError:
            return JSONResponse({"error": "The payload is not a JSON object."}, 400)
        # What is ignored is no error, since GitLab switches off a hook that keeps failing.
        woken = schedule.wake(push.concerns) if push else []
        return JSONResponse({"woken": woken}, 202 if woken else 200)

    async def health(request: Request) -> Response:
        return JSONResponse({"status": "ok"})

    return Starlette(routes=[Route(_PATH, webhook, methods=["POST"]), Route("/health", health)])


async def _body(request: Request) -> bytes | None:
    body = bytearray()
    try:
        async for chunk in request.stream():
            body += chunk
            if len(body) > MOST_PAYLOAD_BYTES:
                return None
    except ClientDisconnect:
        return None
    return bytes(body)


def _refusal(request: Request) -> Response:
    _log.warning(
        "A webhook from %s has no valid signature.", request.client and request.client.host
    )
    return JSONResponse({"error": "The signature or token is missing or wrong."}, 401)
