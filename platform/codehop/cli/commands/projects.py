"""`codehop projects` and `codehop remove`: what the graph holds."""

from collections.abc import Iterator

import click

from codehop.cli.invocation import Invocation, pass_invocation
from codehop.render.text import plain, table
from codehop_queries.model.answers import ProjectInfo, Projects


@click.command()
@pass_invocation
def projects(run: Invocation) -> None:
    """List the projects in the graph, each with its views."""
    run.answer(run.graph.projects(), _projects_text)


@click.command()
@click.argument("name")
@pass_invocation
def remove(run: Invocation, name: str) -> None:
    """Delete the project NAME from the graph. Its files are not touched.

    What analysts added to it is kept aside: see `codehop kept`.
    """
    run.answer(run.graph.remove(name), lambda result: [f"Removed {plain(result['removed'])}."])


def _projects_text(result: Projects) -> Iterator[str]:
    if not result["projects"]:
        yield "Nothing has been indexed yet: run `codehop index PATH`."
        return
    header = ("project", "commit", "files", "nodes", "edges", "indexed", "folder")
    names = {project["name"] for project in result["projects"]}
    yield from table(header, [_row(each, each["view_of"] in names) for each in result["projects"]])


def _row(project: ProjectInfo, is_below: bool) -> list[str]:
    commit = project["commit"]
    return [
        "  " * is_below + project["name"],
        commit[:12] + (" + changes" if project["dirty"] else "") if commit else "-",
        f"{project['files']:,}",
        f"{project['nodes']:,}",
        f"{project['edges']:,}",
        project["indexed_at"],
        "(kept by sync)" if project["synced"] else project["root"] or "-",
    ]
