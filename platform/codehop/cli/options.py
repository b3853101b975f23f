"""The click options that several commands take."""

from collections.abc import Callable, Sequence

import click

from codehop_queries.model.options import DIRECTION_ALIASES

Command = Callable[..., None]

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


def limit_option(default: int, description: str) -> Callable[[Command], Command]:
    return click.option("--limit", default=default, show_default=True, help=description)


def choices_option(name: str, choices: Sequence[str], what: str) -> Callable[[Command], Command]:
    """A filter that may be repeated. The command gets its values under the name's plural."""
    return click.option(
        f"--{name}",
        f"{name}s",
        type=click.Choice(choices, case_sensitive=False),
        multiple=True,
        help=f"{what}; repeat it for any of several.",
    )
