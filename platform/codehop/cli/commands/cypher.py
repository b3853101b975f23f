"""`codehop cypher`: a read-only query of one's own."""

import json
from collections.abc import Iterator, Sequence
from typing import Any

import click

from codehop.cli.invocation import Invocation, pass_invocation
from codehop.cli.options import limit_option, list_option, number_option
from codehop.render.text import cell, count, plain, table
from codehop_queries.errors import RequestError
from codehop_queries.model import options
from codehop_queries.model.answers import Rows


@click.command()
@click.argument("text")
@list_option(
    "--param",
    "K=V",
    "The value of $K: JSON if V is JSON, and otherwise text. Repeat it for several.",
)
@limit_option(options.CYPHER_LIMIT, "The most rows.")
@number_option("--timeout", options.CYPHER_SECONDS, "The most seconds.")
@click.option(
    "--project",
    metavar="NAME",
    help="The value of $project. Default: that of the current folder, or the only one.",
)
@pass_invocation
def cypher(run: Invocation, params: tuple[str, ...], **arguments: Any) -> None:
    """Run the read-only Cypher query TEXT, which sees every project, views too."""
    run.answer(run.graph.cypher(parameters=_parameters(params), **arguments), _table_text)


def _parameters(pairs: Sequence[str]) -> dict[str, Any]:
    values = {}
    for pair in pairs:
        name, equals, text = pair.partition("=")
        if not name or not equals:
            raise RequestError(f"--param takes NAME=VALUE, not {pair!r}.")
        try:
            values[name] = json.loads(text, parse_constant=str)
        except ValueError:
            values[name] = text
    return values


def _table_text(result: Rows) -> Iterator[str]:
    rows = [[cell(value) for value in row] for row in result["rows"]]
    yield from table(result["columns"], rows)
    cut = " There are more: raise --limit." if result["truncated"] else ""
    yield f"\n{count(len(rows), 'row')}.{cut}"
    if "stale" in result:
        yield plain(result["stale"]["note"])
