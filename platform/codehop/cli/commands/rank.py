"""`codehop rank`: what matters most, near some symbols or in the whole project."""

from collections.abc import Iterator
from typing import Any

import click

from codehop.cli.invocation import Invocation, pass_invocation
from codehop.cli.options import (
    direction_choice,
    edge_type_option,
    include_generated_option,
    include_tests_option,
    limit_option,
    project_option,
)
from codehop.render.symbols import generated_note, label, location, provenance
from codehop.render.text import count, plain, table
from codehop_queries.model import options
from codehop_queries.model.answers import Ranking

_TOWARD = {"inbound": "callers", "outbound": "callees", "both": "callers and callees"}


@click.command()
@click.argument("symbols", metavar="[SYMBOL]...", nargs=-1)
@click.option(
    "--direction",
    type=direction_choice(options.RANK_DIRECTIONS),
    help="Where the score flows. Default: inbound from symbols, outbound with none.",
)
@edge_type_option
@include_tests_option
@include_generated_option
@limit_option(options.RANK_LIMIT, "Symbols to list, and files.")
@project_option
@pass_invocation
def rank(run: Invocation, **arguments: Any) -> None:
    """Rank the code that a change to each SYMBOL touches most.

    With no SYMBOL, rank what the whole project leans on most. This is PageRank, and needs GDS.
    """
    run.answer(run.graph.rank(**arguments), _rank_text)


def _rank_text(ranking: Ranking) -> Iterator[str]:
    seeds = ", ".join(map(label, ranking["seeds"])) or "the whole project"
    toward = ranking["direction"]
    if ranking["edge_types"] == ["CALLS"]:
        toward = f"toward {_TOWARD[toward]}"
    yield plain(f"PageRank from {seeds}, {toward}, along {', '.join(ranking['edge_types'])}")
    yield ""
    if ranking["nodes"]:
        nodes = [(f"{row['score']:.4f}", label(row), location(row)) for row in ranking["nodes"]]
        yield from table(("score", "symbol", "defined at"), nodes)
        yield ""
        files = [(f"{row['score']:.4f}", row["file"]) for row in ranking["files"]]
        yield from table(("score", "file"), files)
        yield ""
    yield f"{count(ranking['total'], 'node')} ranked. {provenance(ranking)}"
    if ranking["truncated"]:
        yield f"Showing the best {len(ranking['nodes'])}. For more, raise --limit."
    yield from generated_note(ranking["generated_left_out"], "Add --include-generated")
    if not ranking["include_tests"]:
        yield "Tests are left out. Add --include-tests to rank them too."
