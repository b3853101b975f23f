"""`codehop search` and `codehop embed`: find symbols by words and meaning, and make the vectors."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

import click

from codehop.cli.group import warn
from codehop.cli.invocation import Invocation, pass_invocation
from codehop.cli.options import (
    choice_option,
    filter_option,
    include_generated_option,
    include_tests_option,
    limit_option,
    list_option,
    project_option,
)
from codehop.render.symbols import SEARCH_MODES, generated_note, headline, provenance
from codehop.render.text import count, dim, plain
from codehop_queries.model.schema import ROLES
from codehop_queries.search.answer import KINDS, LIMIT, MODES, SearchResults

if TYPE_CHECKING:
    from codehop.embedding.job import Embedded


@click.command()
@click.argument("text", nargs=-1, required=True)
@filter_option("--kind", KINDS, "Find only this kind of node")
@filter_option("--role", ROLES, "Find only what has this role")
@list_option(
    "--path", "PATH", "A file, folder or glob, from the project's root; repeat it for several."
)
@list_option("--id", "ID", "Rank only these ids; repeat it.")
@choice_option("--mode", of=MODES, help="Search by words, by vectors, or by both.")
@include_tests_option
@include_generated_option
@limit_option(LIMIT, "Matches to list.")
@project_option
@pass_invocation
def search(run: Invocation, text: tuple[str, ...], ids: tuple[str, ...], **arguments: Any) -> None:
    """Find symbols by name, or by what they do."""
    run.answer(run.graph.search(" ".join(text), ids=ids or None, **arguments), _matches)


@click.command()
@click.option(
    "--rebuild",
    is_flag=True,
    help="Drop the project's vectors, of every model, and compute them afresh.",
)
@project_option
@pass_invocation
def embed(run: Invocation, rebuild: bool, project: str | None) -> None:
    """Make the vectors that search by meaning needs, or go on where that stopped."""
    result = run.graph.embed(project, rebuild=rebuild)
    warn(result["warnings"])
    run.answer(result, embedding_summary)


def embedding_summary(result: Embedded) -> Iterator[str]:
    model = plain(result["model"])
    if result["stored"]:
        yield f"Embedded {count(result['stored'], 'symbol')} with {model}."
    elif result["complete"]:
        yield f"Every symbol has its vector from {model}."
    if not result["complete"]:
        yield "The project was indexed again meanwhile. Run `codehop embed` to catch up."


def _matches(answer: SearchResults) -> Iterator[str]:
    for node in answer["nodes"]:
        yield f"{headline(node)}  {dim(node['kind'])}"
        if about := node["summary"] or node["signature"]:
            yield f"  {dim(plain(about[:160]))}"
    if answer["nodes"]:
        yield ""
    found = len(answer["nodes"])
    shown = f"The best {found:,}" if answer["truncated"] else count(found, "symbol")
    yield f"{shown}, by {SEARCH_MODES[answer['mode']]}. {provenance(answer)}"
    yield from map(plain, answer["notes"])
    yield from generated_note(answer["generated_left_out"], "Add --include-generated")
    if not answer["include_tests"]:
        yield "Test code is left out. Add --include-tests to search it too."
