"""`codehop token`: add, list and revoke the bearer tokens of `serve --http`."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

import click

from codehop.cli.group import warn
from codehop.cli.invocation import Invocation, pass_invocation
from codehop.cli.options import list_option
from codehop.render.text import plain, table

if TYPE_CHECKING:
    from codehop.mcp.token_file import Listed, TokenInfo


@click.group()
def token() -> None:
    """Manage the tokens of `serve --http`. A running server obeys at once."""


@token.command()
@click.argument("name")
@list_option("--project", "NAME", "A project that it may see; repeat it for several. Default: all.")
@click.option(
    "--expires", metavar="WHEN", help="Such as 90d, 12h or 2031-06-30 (UTC). Default: never."
)
@pass_invocation
def add(run: Invocation, name: str, projects: tuple[str, ...], expires: str | None) -> None:
    """Make a token and print its secret, of which only a digest is stored.

    It goes in CODEHOP_TOKENS_FILE, or else in the file `tokens` in CODEHOP_HOME.
    """
    from codehop.mcp.token_file import add_token

    added = add_token(run.settings, name, projects, expires)
    if not run.as_json:
        where = f"Added {name} to {added['file']}"
        terms = f"Projects: {_projects(added)}. Expires: {_expiry(added)}."
        click.echo(plain(f"{where}. {terms} Its secret is shown only now:"), err=True)
    run.answer(added, lambda _: [added["secret"]])


@token.command("list")
@pass_invocation
def list_(run: Invocation) -> None:
    """List the tokens, with their projects and expiry."""
    from codehop.mcp.token_file import list_tokens

    listed = list_tokens(run.settings)
    run.answer(listed, _render)
    warn(listed["warnings"])


@token.command()
@click.argument("name")
@pass_invocation
def revoke(run: Invocation, name: str) -> None:
    """Take a token out of the file."""
    from codehop.mcp.token_file import revoke_token

    revoke_token(run.settings, name)
    run.answer({"revoked": name}, lambda _: [f"Revoked {plain(name)}."])


def _render(listed: Listed) -> Iterator[str]:
    if rows := [(each["name"], _projects(each), _expiry(each)) for each in listed["tokens"]]:
        yield from table(("name", "projects", "expires"), rows)
    else:
        yield "There is no token. `codehop token add NAME` makes one."


def _projects(info: TokenInfo) -> str:
    return ", ".join(info["projects"]) if info["projects"] else "(all)"


def _expiry(info: TokenInfo) -> str:
    return (info["expires"] or "never") + " (expired)" * info["expired"]
