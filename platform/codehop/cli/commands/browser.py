"""`codehop browser`: look at the graph in Neo4j Browser."""

from collections.abc import Iterator
from typing import Any

import click

from codehop.cli.invocation import Invocation, pass_invocation
from codehop.render.text import plain


@click.command()
@click.option("--no-open", is_flag=True, help="Only print the address.")
@click.option("--url", help="Browser's address, if your server does not have it on the usual port.")
@pass_invocation
def browser(run: Invocation, no_open: bool, url: str | None) -> None:
    """Open Neo4j Browser on the graph, with a style and saved queries."""
    from codehop.server.browser import open_in_browser, prepare_browser

    access = prepare_browser(run.settings, url, run.progress)
    run.answer({**access, "opened": not no_open and open_in_browser(access["url"])}, _render)


def _render(access: dict[str, Any]) -> Iterator[str]:
    password = access["password_file"]
    yield f"{'Opened' if access['opened'] else 'Open'} {plain(access['address'])}"
    yield plain(f"Log in as {access['user']}") + (
        f", with the password in {plain(password)}" if password else "."
    )
    yield f"For the saved queries, drop this file on the page: {plain(access['queries_file'])}"
    if not password:
        yield f"For the graph's style, drop this one: {plain(access['style_file'])}"
