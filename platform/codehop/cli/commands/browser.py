"""`codehop browser`: look at the graph in Neo4j Browser."""

from collections.abc import Iterator
from typing import Any

import click

from codehop.cli.invocation import Invocation, pass_invocation
from codehop.cli.options import project_option
from codehop.cli.progress import show_progress
from codehop.render.text import plain


@click.command()
@click.option("--no-open", is_flag=True, help="Only print the address.")
@click.option("--url", help="Browser's address, if your server does not have it on the usual port.")
@project_option
@pass_invocation
def browser(run: Invocation, no_open: bool, url: str | None, project: str | None) -> None:
    """Open Neo4j Browser on the graph, with a style, saved queries and a guide."""
    from codehop.server.browser import open_in_browser, prepare_browser
    from codehop.server.browser_warm_up import warm_up

    access = prepare_browser(run.settings, url, run.progress, project=project)
    run.answer({**access, "opened": not no_open and open_in_browser(access["url"])}, _render)
    with show_progress() as progress:
        warm_up(run.settings, access["project"], progress)


def _render(access: dict[str, Any]) -> Iterator[str]:
    password = access["password_file"]
    address = access["address" if access["opened"] or access["has_guide"] else "url"]
    yield f"{'Opened' if access['opened'] else 'Open'} {plain(address)}"
    yield plain(f"Log in as {access['user']}") + (
        f", with the password in {plain(password)}" if password else "."
    )
    if project := access["project"]:
        yield f"The saved queries ask about {plain(project)}."
    else:
        yield "The saved queries ask about all projects. Name one with --project."
    if not access["has_guide"]:
        yield "Run the line in the editor, which sets their parameters."
    yield f"For Favorites, drop this file on the page: {plain(access['queries_file'])}"
    if not password:
        yield f"For the graph's style, drop this one: {plain(access['style_file'])}"
