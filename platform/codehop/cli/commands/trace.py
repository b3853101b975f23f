"""`codehop trace`: what calls a symbol, and what it calls."""

from typing import Any

import click

from codehop.cli.browsing import browser_option, draw
from codehop.cli.invocation import Invocation, pass_invocation
from codehop.cli.options import (
    direction_choice,
    edge_type_option,
    format_option,
    include_tests_option,
    mention_limit_option,
    mention_rows,
    number_option,
    project_option,
)
from codehop.render.mermaid import trace_diagram
from codehop.render.trace import trace_text
from codehop_queries.model import options

READABLE_LIMIT = 100


@click.command()
@click.argument("symbol")
@click.option(
    "--direction",
    type=direction_choice(options.TRACE_DIRECTIONS),
    default="both",
    show_default=True,
    help="`both` is two directed walks; `any` is one walk that ignores direction.",
)
@number_option("--depth", options.DEFAULT_DEPTH, f"How many hops to go, up to {options.MAX_DEPTH}.")
@edge_type_option
@click.option(
    "--parameter-name",
    "--parameter",
    metavar="NAME",
    help="Follow only this parameter's value, along DATA_FLOWS: where it goes and comes from.",
)
@click.option("--risk-labels", is_flag=True, help="Label hops CRITICAL, HIGH, MEDIUM, then LOW.")
@include_tests_option
@click.option(
    "--limit",
    type=int,
    help=f"Nodes on a page. Default: {READABLE_LIMIT}, or {options.TRACE_LIMIT} with --json.",
)
@click.option("--offset", type=int, default=0, help="Nodes to skip, to get a later page.")
@number_option("--possible-limit", options.POSSIBLE_LIMIT, "Possible callers to list.")
@mention_limit_option
@format_option
@browser_option
@project_option
@pass_invocation
def trace(
    run: Invocation,
    symbol: str,
    limit: int | None,
    mention_limit: int | None,
    output_format: str,
    in_browser: bool,
    **arguments: Any,
) -> None:
    """Show what calls SYMBOL and what it calls, nearest first.

    SYMBOL is a name (`total`), a dotted name (`Cart.total`), an id (`shop/cart.py::Cart.total`),
    a file, or a place (`shop/cart.py:42`).
    """
    if limit is None:
        limit = options.TRACE_LIMIT if run.as_json else READABLE_LIMIT
    rows = mention_rows(mention_limit, run.as_json)
    result = run.graph.trace_path(symbol, limit=limit, mention_limit=rows, **arguments)
    run.answer(result, trace_diagram if output_format == "mermaid" else trace_text)
    if in_browser:
        draw(run, result["project"], [result["root"], *result["nodes"]])
