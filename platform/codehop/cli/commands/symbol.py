"""`codehop symbol`: a definition, its source and its direct neighbours."""

from collections.abc import Iterator
from typing import Any

import click

from codehop.cli.invocation import Invocation, pass_invocation
from codehop.cli.options import (
    limit_option,
    mention_limit_option,
    mention_rows,
    number_option,
    project_option,
)
from codehop.render.definition import neighbour_place, neighbours_title, source_lines
from codehop.render.mentions import mentions_text
from codehop.render.symbols import headline, label, project_mark, provenance, through, with_remarks
from codehop.render.text import bold, dim, plain
from codehop_queries.model import options
from codehop_queries.reports.definition import Definition


@click.command()
@click.argument("name", metavar="SYMBOL")
@click.option("--from-line", type=int, help="The line of the file at which the source starts.")
@number_option("--source-lines", options.SOURCE_LINES, "The most lines of source.")
@limit_option(options.NEIGHBOUR_LIMIT, "Neighbours to list for each edge type and direction.")
@mention_limit_option
@project_option
@pass_invocation
def symbol(run: Invocation, mention_limit: int | None, **arguments: Any) -> None:
    """Show a SYMBOL or a file: its source as it was indexed, and its direct neighbours."""
    rows = mention_rows(mention_limit, run.as_json)
    run.answer(run.graph.symbol(mention_limit=rows, **arguments), _text)


def _text(answer: Definition) -> Iterator[str]:
    defined, source = answer["symbol"], answer["source"]
    yield with_remarks(headline(defined), [defined["kind"], *defined["roles"]])
    if defined["decorators"]:
        yield plain(f"Decorators: {', '.join(defined['decorators'])}")
    if source:
        yield ""
        width = len(str(source["end_line"]))
        for number, line in source_lines(source):
            yield f"{dim(str(number).rjust(width))}  {line}".rstrip()
        if source["truncated"]:
            yield f"For the rest, use --from-line {source['end_line'] + 1} or raise --source-lines."
    elif defined["signature"]:
        yield plain(defined["signature"])
    for group in answer["neighbours"]:
        yield ""
        yield bold(plain(f"{neighbours_title(group).capitalize()} ({group['total']:,})"))
        for node in group["nodes"]:
            mark = project_mark(node["project"], answer["project"])
            row = f"  {mark}{plain(label(node))}  {plain(neighbour_place(group, node))}"
            yield with_remarks(row, [through(node), "test" * node["is_test"]])
    if answer["mentions_total"]:
        yield from ("", *mentions_text(answer, "--mention-limit"))
    yield ""
    if answer["truncated"]:
        yield "For more neighbours, raise --limit."
    yield provenance(answer)
