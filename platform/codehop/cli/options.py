"""The click options that several commands take, and the kinds of option that recur."""

from collections.abc import Callable, Sequence
from functools import partial

import click

from codehop_queries.model.options import DIRECTION_ALIASES, MENTION_LIMIT

_READABLE_MENTIONS = 20

Option = Callable[[Callable[..., None]], Callable[..., None]]


def number_option(flag: str, default: float, description: str) -> Option:
    """A number of the default's type."""
    return click.option(flag, default=default, show_default=True, help=description)


def choice_option(*names: str, of: Sequence[str], help: str) -> Option:
    """One of some words, by default the first."""
    words = click.Choice(of, case_sensitive=False)
    return click.option(*names, type=words, default=of[0], show_default=True, help=help)


def list_option(flag: str, metavar: str, description: str) -> Option:
    """Text that may be repeated. The command gets its values under the flag's plural."""
    return click.option(flag, _plural(flag), metavar=metavar, multiple=True, help=description)


def filter_option(flag: str, choices: Sequence[str], what: str) -> Option:
    """Like `list_option`, where each value is one of some words."""
    words = click.Choice(choices, case_sensitive=False)
    description = f"{what}; repeat it for any of several."
    return click.option(flag, _plural(flag), type=words, multiple=True, help=description)


def direction_choice(directions: Sequence[str]) -> "click.Choice[str]":
    """The given directions and their aliases."""
    return click.Choice([*directions, *DIRECTION_ALIASES], case_sensitive=False)


def mention_rows(given: int | None, as_json: bool) -> int:
    """The value of `--mention-limit`."""
    default = MENTION_LIMIT if as_json else _READABLE_MENTIONS
    return default if given is None else given


def _plural(flag: str) -> str:
    return flag.removeprefix("--").replace("-", "_") + "s"


limit_option = partial(number_option, "--limit")
mention_limit_option = click.option(
    "--mention-limit",
    type=int,
    help=f"Mentions to list. Default: {_READABLE_MENTIONS}, or {MENTION_LIMIT} with --json.",
)
project_option = click.option(
    "--project",
    metavar="NAME",
    help="The project to ask. Default: that of the current folder, or the only one.",
)
edge_type_option = list_option(
    "--edge-type", "TYPE", "A relationship type to follow; repeat it for several. Default: CALLS."
)
include_tests_option = click.option(
    "--include-tests", is_flag=True, help="Take in test code, which is otherwise left out."
)
include_generated_option = click.option(
    "--include-generated", is_flag=True, help="Take in vendored, minified and generated files."
)
embed_option = click.option(
    "--embed/--no-embed",
    default=None,
    help="Whether to make vectors for search once indexing is done. Default: yes.",
)
format_option = choice_option(
    "--format",
    "output_format",
    of=["text", "mermaid"],
    help="Text for a terminal, or a Mermaid diagram.",
)
