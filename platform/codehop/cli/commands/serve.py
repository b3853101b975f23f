"""`codehop serve`: the MCP server."""

import json
from pathlib import Path

import click

from codehop.cli.invocation import Invocation, pass_invocation
from codehop_queries.errors import RequestError

_HOST = "127.0.0.1"
_PORT = 8765


@click.command()
@click.option("--http", "over_http", is_flag=True, help="Use streamable HTTP instead of stdio.")
@click.option("--host", help=f"The address to listen on, {_HOST} by default. Others need tokens.")
@click.option(
    "--port", type=click.IntRange(0, 65_535), help=f"{_PORT} by default; 0 takes any free port."
)
@click.option(
    "--log-file",
    type=click.Path(dir_okay=False, path_type=Path),
    help="Append the log of calls to this file instead of stderr.",
)
@pass_invocation
def serve(
    run: Invocation, over_http: bool, host: str | None, port: int | None, log_file: Path | None
) -> None:
    """Serve the graph to agents over MCP.

    With --http, it prints its address once it listens.
    """
    from codehop.mcp.call_log import open_call_log

    if not over_http and (host, port) != (None, None):
        raise RequestError("--host and --port apply to HTTP, so add --http.")

    def announce(url: str) -> None:
        click.echo(json.dumps({"url": url}) if run.as_json else f"Serving MCP at {url}")

    with open_call_log(log_file) as log:
        if over_http:
            from codehop.mcp.http import serve_http

            serve_http(run.settings, host or _HOST, _PORT if port is None else port, log, announce)
        else:
            from codehop.mcp.stdio import serve_stdio

            serve_stdio(run.settings, log)
