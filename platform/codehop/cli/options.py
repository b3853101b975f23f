"""The click options that several commands take."""

from collections.abc import Sequence

import click

from codehop_queries.model.options import DIRECTION_ALIASES

project_option = click.option(
    "--project",
    metavar="NAME",
    help="The project to ask. Default: that of the current folder, or the only one.",
)
edge_type_option = click.option(
    "--edge-type",
    "edge_types",
    metavar="TYPE",
    multiple=True,
    help="A relationship type to follow; repeat it for several. Default: CALLS.",
)
include_tests_option = click.option(
    "--include-tests", is_flag=True, help="Take in test code, which is otherwise left out."
)
format_option = click.option(
    "--format",
    "output_format",
    type=click.Choice(["text", "mermaid"], case_sensitive=False),
    default="text",
    show_default=True,
    help="Text for a terminal, or a Mermaid diagram.",
)


def direction_choice(directions: Sequence[str]) -> "click.Choice[str]":
    """The given directions and their aliases."""
    return click.Choice([*directions, *DIRECTION_ALIASES], case_sensitive=False)
