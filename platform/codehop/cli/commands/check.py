"""`codehop check`: a team's rules, for CI."""

from __future__ import annotations

import json
from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

import click

from codehop.cli.invocation import Invocation, pass_invocation
from codehop.cli.options import choice_option, limit_option, number_option, project_option
from codehop.render.sarif import described, sarif
from codehop.render.symbols import provenance
from codehop.render.text import count, plain
from codehop_queries.model import options

if TYPE_CHECKING:
    from codehop_queries.rules import Checked


@click.command()
@click.argument("rules", metavar="FILE...", nargs=-1, required=True)
@click.option("--baseline", metavar="FILE", help="Known violations, which do not fail.")
@click.option("--update-baseline", is_flag=True, help="Write all violations to the baseline.")
@choice_option("--format", "output_format", of=["text", "json", "sarif"], help="The output's form.")
@limit_option(options.RULE_LIMIT, "The most violations of one rule. More is an error.")
@number_option("--timeout", options.RULE_SECONDS, "The most seconds for one rule.")
@project_option
@pass_invocation
def check(run: Invocation, output_format: str, **arguments: Any) -> None:
    """Run Cypher rules, from files or folders. Each row that one returns is a violation.

    The status is 0 with none, 1 with any, and 2 if a rule cannot be run in full.
    """
    answer = run.graph.check(**arguments)
    if output_format == "text":
        run.answer(answer, _text)
    else:
        run.print([json.dumps(sarif(answer) if output_format == "sarif" else answer)])
    if answer["violations"]:
        raise click.exceptions.Exit(1)


def _text(answer: Checked) -> Iterator[str]:
    for each in answer["violations"]:
        place = ":".join(str(part) for part in (each["file"], each["line"]) if part)
        yield plain(f"{place or answer['project']}: [{each['rule']}] {described(each)}")
    known = f", and {len(answer['known']):,} in the baseline" if answer["known"] else ""
    found = count(len(answer["violations"]), "violation")
    yield f"{found} of {count(len(answer['rules']), 'rule')}{known}. {provenance(answer)}"
