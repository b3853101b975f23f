"""Serves the one user who started the process, over its standard input and output."""

import anyio
from mcp.server.stdio import stdio_server

from codehop.mcp.backend import Backend
from codehop.mcp.call_log import CallLog
from codehop.mcp.caller import Caller
from codehop.mcp.protocol import build_server
from codehop.settings import Settings


def serve_stdio(settings: Settings, log: CallLog) -> None:
    """Serve until the input closes."""

    async def serve() -> None:
        caller = Caller("stdio", Backend(settings), log, is_remote=False)
        server = build_server(lambda context: caller)
        async with stdio_server() as (incoming, outgoing):
            await server.run(incoming, outgoing, server.create_initialization_options())

    anyio.run(serve)
