"""`codehop coverage`: store which tests ran which symbols."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

import click

from codehop.cli.invocation import Invocation, pass_invocation
from codehop.cli.options import project_option
from codehop.render.symbols import provenance
from codehop.render.text import count, plain

if TYPE_CHECKING:
    from codehop_queries.coverage.recording import Recorded


@click.command()
@click.argument("file", required=False)
@click.option(
    "--commit", metavar="HASH", help="The commit that the tests ran. Must be the graph's."
)
@click.option("--forget", is_flag=True, help="Delete the stored recording, and take no FILE.")
@project_option
@pass_invocation
def coverage(
    run: Invocation, file: str | None, commit: str | None, forget: bool, project: str | None
) -> None:
    """Store which tests ran which symbols, so that `impact` chooses fewer.

    FILE is coverage.py's data file or JSON report with a context for each test, or LCOV with a
    `TN:` line for each. It takes the place of the last one.
    """
    if forget == (file is not None):
        raise click.UsageError("Give either a FILE or --forget.")
    if forget and commit is not None:
        raise click.UsageError("--commit goes with a FILE, and not with --forget.")
    if file is None:
        answer = run.graph.forget_coverage(project)
        run.answer(answer, lambda _: [f"No coverage is stored now. {provenance(answer)}"])
    else:
        run.answer(run.graph.coverage(file, project, commit=commit), _text)


def _text(answer: Recorded) -> Iterator[str]:
    yield (
        f"Stored what {answer['tests']:,} of {count(answer['suite_size'], 'test')} ran: "
        f"{count(answer['functions'], 'function')} in {count(answer['files'], 'file')}."
    )
    yield from map(plain, answer["warnings"])
    yield provenance(answer)
