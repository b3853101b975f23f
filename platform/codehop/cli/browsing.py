"""`--browser`: draws a command's answer in Neo4j Browser."""

from collections.abc import Iterable, Mapping
from typing import Any

import click

from codehop.cli.invocation import Invocation
from codehop.render.text import plain

MOST_NODES = 40

browser_option = click.option(
    "--browser",
    "in_browser",
    is_flag=True,
    help=f"Also draw the answer's first {MOST_NODES} nodes in Neo4j Browser.",
)


def draw(run: Invocation, project: str, nodes: Iterable[Mapping[str, Any]]) -> None:
    """`nodes` are an answer's, nearest first. It reports on standard error, to spare the answer."""
    from codehop.server.browser import open_in_browser, prepare_browser, with_values
    from codehop_queries.db.statements import source

    rows = list(nodes)
    distinct = list(dict.fromkeys((row["project"], row["id"]) for row in rows))
    shown = distinct[:MOST_NODES]
    # The method that a call names may lie in any project of the answer.
    projects = sorted({name for name, _ in shown if name})
    declared = {
        (each, row["via"])
        for row in rows
        if row.get("via") and (row["project"], row["id"]) in shown
        for each in projects
    }
    values = {
        "nodes": [*shown, *sorted(declared)],
        "types": sorted({row["edge_type"] for row in rows if row.get("edge_type")}),
    }
    query = with_values(source("browser/answer"), values)
    access = prepare_browser(run.settings, project=project, query=query)
    opened = open_in_browser(access["url"])
    said = [f"Opened {access['address']}" if opened else f"Open {access['url']}"]
    said.append("Log in, and run the query in the editor.")
    if len(distinct) > MOST_NODES:
        said.append(f"It draws the first {MOST_NODES} of {len(distinct):,} nodes.")
    click.echo("\n".join(map(plain, said)), err=True)
