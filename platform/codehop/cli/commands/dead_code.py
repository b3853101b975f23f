"""`codehop dead-code`: what nothing reaches, in a safe order of deletion."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

import click

from codehop.cli.invocation import Invocation, pass_invocation
from codehop.cli.options import include_generated_option, limit_option, list_option, project_option
from codehop.render.symbols import generated_note, label, location, provenance
from codehop.render.text import bold, count, dim, plain, table
from codehop_queries.model import options

if TYPE_CHECKING:
    from codehop_queries.reports.dead_code.answer import DeadCode


@click.command("dead-code")
@list_option(
    "--root",
    "PATTERN",
    "Symbols to count as used, by name, id or path, with wildcards; repeat it for several.",
)
@click.option("--include-doubts", is_flag=True, help="List what was left out as maybe used.")
@include_generated_option
@limit_option(options.DEAD_LIMIT, "Rows of each list.")
@project_option
@pass_invocation
def dead_code(run: Invocation, **arguments: Any) -> None:
    """List the functions and types that nothing reaches, in a safe order of deletion.

    Whatever might be used in a way that codehop cannot follow is left out, and counted.
    """
    run.answer(run.graph.dead_code(**arguments), _text)


def _text(answer: DeadCode) -> Iterator[str]:
    if answer["nodes"]:
        yield bold("Dead. Delete from the top down, and the rows of one step together:")
        dead = [
            (f"{row['group']}.{row['step']}", label(row), location(row), row["reason"])
            for row in answer["nodes"]
        ]
        yield from table(("step", "symbol", "defined at", "why"), dead)
        yield ""
    for title, rows in (("Only tests use:", answer["test_only"]), ("Left out:", answer["doubts"])):
        if rows:
            yield bold(title)
            cells = [(label(row), location(row), row["reason"]) for row in rows]
            yield from table(("symbol", "defined at", "why"), cells)
            yield ""
    yield from _summary(answer)


def _summary(answer: DeadCode) -> Iterator[str]:
    left_out = sum(doubt["count"] for doubt in answer["left_out"])
    yield (
        f"Of {count(answer['judged'], 'symbol')}: {answer['total']:,} dead, "
        f"{answer['test_only_total']:,} used only by tests, {left_out:,} left out. "
        f"{provenance(answer)}"
    )
    if answer["truncated"]:
        yield "A list was cut, perhaps in the middle of a step. For the rest, raise --limit."
    if left_out:
        hint = "" if answer["doubts"] else " (--include-doubts lists them)"
        yield f"Left out, with all that they reach{hint}:"
        yield from (f"  {each['count']:>5,}  {each['meaning']}" for each in answer["left_out"])
    yield from generated_note(answer["generated_left_out"], "Add --include-generated")
    for pattern in answer["unmatched_roots"]:
        yield plain(f"The root {pattern!r} fits no symbol.")
    roots = ", ".join(f"{kind.replace('_', ' ')} {n:,}" for kind, n in answer["roots"].items())
    yield dim(f"Roots: {roots or 'none'}. Add more with --root. Assumed:")
    yield from (dim(f"  {sentence}") for sentence in answer["assumptions"])
