"""`codehop kept`: what analysts added to code that is no longer in the graph."""

import json
from collections.abc import Iterator, Mapping
from typing import TYPE_CHECKING, Any

import click

from codehop.cli.invocation import Invocation, pass_invocation
from codehop.cli.options import limit_option
from codehop.render.text import count, table
from codehop_queries.errors import RequestError

if TYPE_CHECKING:
    from codehop_queries.reports.kept import Addition, Kept


@click.command()
@click.option("--project", metavar="NAME", help="Only this project, even a removed one.")
@limit_option(1000, "The most to list.")
@click.option("--offset", default=0, help="How many to skip.")
@click.option("--discard", "keys", metavar="KEY", multiple=True, help="Delete this one for good.")
@click.option("--discard-all", is_flag=True, help="Delete all of --project for good.")
@pass_invocation
def kept(
    run: Invocation,
    project: str | None,
    limit: int,
    offset: int,
    keys: tuple[str, ...],
    discard_all: bool,
) -> None:
    """List what analysts added to code that is gone.

    Their properties, labels and relationships are kept aside, and come back if the code does.
    """
    if discard_all and (keys or project is None):
        raise RequestError("--discard-all needs --project, and takes no --discard.")
    if keys or discard_all:
        done = run.graph.discard(keys, project=project if discard_all else None)
        run.answer(done, lambda result: [f"Discarded {count(result['discarded'], 'addition')}."])
    else:
        run.answer(run.graph.kept(project, limit=limit, offset=offset), _text)


def _text(result: "Kept") -> Iterator[str]:
    if not result["total"]:
        yield "Nothing is kept aside."
        return
    rows = [[each["key"], each["since"], _place(each), _added(each)] for each in result["kept"]]
    yield from table(("key", "since", "on", "added"), rows)
    if len(rows) < result["total"]:
        yield f"{len(rows):,} of {result['total']:,}. --offset and --limit give the others."


def _place(addition: "Addition") -> str:
    if addition["node"]:
        return _end(addition["node"])
    return f"{_end(addition['source'])} -{addition['type']}-> {_end(addition['target'])}"


def _end(end: Mapping[str, Any] | None) -> str:
    if end is None:
        return "(deleted)"
    if "labels" in end:
        return f"({_labels_and_properties(end)})"
    return f"{end['project']}:{end['id']}" if end["id"] else f"project {end['project']}"


def _added(addition: "Addition") -> str:
    added = _labels_and_properties(addition)
    return f"the relationship {added}" if addition["kind"] == "relationship" else added


def _labels_and_properties(holder: Mapping[str, Any]) -> str:
    values = holder["properties"].items()
    properties = (f"{key}={json.dumps(value, ensure_ascii=False)}" for key, value in values)
    return " ".join([*(f":{label}" for label in holder["labels"]), *properties])
