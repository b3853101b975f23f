"""`codehop cypher`: a read-only query of one's own."""

import json
from collections.abc import Iterator, Sequence
from typing import Any

import click

from codehop.cli.invocation import Invocation, pass_invocation
from codehop.render.text import count, table
from codehop_queries.errors import RequestError
from codehop_queries.model import options
from codehop_queries.model.answers import Rows


@click.command()
@click.argument("text")
@click.option(
    "--param",
    "pairs",
    metavar="K=V",
    multiple=True,
    help="The value of $K: JSON if V is JSON, and otherwise text. Repeat it for several.",
)
@click.option(
    "--limit", type=int, default=options.CYPHER_LIMIT, show_default=True, help="The most rows."
)
@click.option(
    "--timeout",
    type=float,
    default=options.CYPHER_SECONDS,
    show_default=True,
    help="The most seconds.",
)
@click.option(
    "--project",
    metavar="NAME",
    help="The value of $project. Default: that of the current folder, or the only one.",
)
@pass_invocation
def cypher(
    run: Invocation,
    text: str,
    pairs: tuple[str, ...],
    limit: int,
    timeout: float,
    project: str | None,
) -> None:
    """Run the read-only Cypher query TEXT, which sees every project."""
    values = _parameters(pairs)
    result = run.graph.cypher(text, values, project=project, limit=limit, timeout=timeout)
    run.answer(result, _table_text)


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
    rows = [[_cell(value) for value in row] for row in result["rows"]]
    yield from table(result["columns"], rows)
    cut = " There are more: raise --limit." if result["truncated"] else ""
    yield f"\n{count(len(rows), 'row')}.{cut}"


def _cell(value: object) -> str:
    return value if isinstance(value, str) else json.dumps(value, ensure_ascii=False)
