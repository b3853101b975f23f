"""`codehop export`: a project's edges as JSON Lines."""

import json

import click

from codehop.cli.invocation import Invocation, pass_invocation
from codehop.cli.options import list_option, project_option


@click.command()
@list_option(
    "--edge-type", "TYPE", "A relationship type to print; repeat it for several. Default: all."
)
@project_option
@pass_invocation
def export(run: Invocation, edge_types: tuple[str, ...], project: str | None) -> None:
    """Print a project's edges as JSON Lines, in a stable order.

    The output is the same with --json.
    """
    run.print(map(json.dumps, run.graph.export(project, edge_types=edge_types)))
