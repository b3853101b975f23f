"""`codehop path`: how one symbol reaches another."""

from typing import Any

import click

from codehop.cli.browsing import browser_option, draw
from codehop.cli.invocation import Invocation, pass_invocation
from codehop.cli.options import (
    choice_option,
    edge_type_option,
    format_option,
    include_tests_option,
    number_option,
    project_option,
)
from codehop.render.mermaid import path_diagram
from codehop.render.paths import path_text
from codehop_queries.model import options


@click.command()
@click.argument("source", metavar="FROM")
@click.argument("target", metavar="TO")
@choice_option(
    "--algorithm",
    of=options.ALGORITHMS,
    help="`bfs` counts hops. The others need GDS, and make a less certain edge cost more.",
)
@number_option(
    "-k", 1, f"How many paths to find, up to {options.MAX_PATHS}. More than one needs GDS."
)
@edge_type_option
@include_tests_option
@format_option
@browser_option
@project_option
@pass_invocation
def path(run: Invocation, output_format: str, in_browser: bool, **arguments: Any) -> None:
    """Show the shortest way from the symbol FROM to the symbol TO."""
    result = run.graph.shortest_path(**arguments)
    run.answer(result, path_diagram if output_format == "mermaid" else path_text)
    if in_browser:
        steps = (step for found in result["paths"] for step in found["steps"])
        draw(run, result["project"], [result["source"], result["target"], *steps])
