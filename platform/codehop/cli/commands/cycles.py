"""`codehop cycles`: the files that import each other."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

import click

from codehop.cli.invocation import Invocation, pass_invocation
from codehop.cli.options import include_tests_option, limit_option, project_option
from codehop.render.symbols import provenance
from codehop.render.text import bold, count, plain
from codehop_queries.model import options

if TYPE_CHECKING:
    from codehop_queries.gds.cycles import Cycles

_FILES_SHOWN = 20


@click.command()
@include_tests_option
@limit_option(options.CYCLES_LIMIT, "Cycles to list.")
@project_option
@pass_invocation
def cycles(run: Invocation, **arguments: Any) -> None:
    """List the sets of files that import each other, largest first. Needs GDS."""
    run.answer(run.graph.cycles(**arguments), _text)


def _text(answer: Cycles) -> Iterator[str]:
    for cycle in answer["cycles"]:
        yield bold(f"{count(cycle['size'], 'file')}, {count(len(cycle['imports']), 'import')}")
        yield from (f"  {plain(file['id'])}" for file in cycle["files"][:_FILES_SHOWN])
        if cycle["size"] > _FILES_SHOWN:
            yield f"  and {cycle['size'] - _FILES_SHOWN:,} more, which --json lists"
        yield "  A shortest way round:"
        for step in cycle["shortest"]:
            line = "".join(f":{number}" for number in step["lines"][:1])
            yield plain(f"    {step['source']}{line} imports {step['target']}")
        yield ""
    yield f"{count(answer['total'], 'import cycle')}. {provenance(answer)}"
    if answer["truncated"]:
        yield f"Showing the largest {len(answer['cycles'])}. For more, raise --limit."
    if not answer["include_tests"]:
        yield "Tests are left out. Add --include-tests to take them in."
