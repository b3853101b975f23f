"""`codehop ask` and `codehop plan`: questions that take several hops."""

import json
import shlex
from collections.abc import Iterator
from typing import Any, BinaryIO

import click

from codehop.cli.invocation import Invocation, pass_invocation
from codehop.cli.options import include_tests_option, limit_option, project_option
from codehop.render.symbols import label, location, provenance, short_name
from codehop.render.text import bold, count, dim, plain, table
from codehop_queries.errors import RequestError
from codehop_queries.plans.answers import Fallback, Findings, Result, StepReport
from codehop_queries.plans.form import LIMIT, MAX_CHARACTERS

# UTF-32 with its mark is the most that the longest plan can take.
_MOST_BYTES = 4 * (MAX_CHARACTERS + 1)


@click.command()
@click.argument("question", nargs=-1)
@click.option(
    "--plan",
    "plan_file",
    type=click.File("rb"),
    metavar="FILE",
    help="Run this plan, in JSON; - reads it from standard input.",
)
@click.option("--chains", is_flag=True, help="Show the chain of symbols behind each result.")
@include_tests_option
@limit_option(LIMIT, "Results to list a step.")
@project_option
@pass_invocation
def ask(
    run: Invocation,
    question: tuple[str, ...],
    plan_file: BinaryIO | None,
    chains: bool,
    **arguments: Any,
) -> None:
    """Answer a question in plain words, in as many hops as it takes.

    For example: codehop ask "models used by payment endpoints, then tests covering them"
    """
    if not question and plan_file is None:
        raise RequestError('Give a question, as in codehop ask "who calls main", or --plan FILE.')
    words, given = " ".join(question) if question else None, _read(plan_file) if plan_file else None
    result = run.graph.intelligent_code_search(words, plan=given, **arguments)
    run.answer(result, lambda findings: _text(findings, chains))


@click.command()
@click.argument("question", nargs=-1, required=True)
@project_option
@pass_invocation
def plan(run: Invocation, question: tuple[str, ...], project: str | None) -> None:
    """Print the built-in planner's plan for a question, to edit and give to ask --plan.

    The plan is the same for every project.
    """
    run.answer(
        run.graph.plan(" ".join(question)), lambda made: json.dumps(made, indent=2).splitlines()
    )


def _read(file: BinaryIO) -> str:
    from codehop_ingest.system.decoding import decode

    raw = file.read(_MOST_BYTES + 1)
    if len(raw) > _MOST_BYTES:
        raise RequestError(f"The plan has over {MAX_CHARACTERS:,} characters. Split it.")
    text = decode(raw)
    if text is None:
        raise RequestError("The plan's file is not text. Save it as JSON, in UTF-8 or UTF-16.")
    return text


def _text(findings: Findings, chains: bool) -> Iterator[str]:
    results = {result["id"]: result for result in findings["results"]} if chains else {}
    for step in findings["steps"]:
        yield bold(plain(f"{step['step']}. {step['understood']}: {_outcome(step)}"))
        yield from (f"   {line}" for line in _step_lines(step, results))
        yield ""
    if fallback := findings["fallback"]:
        yield from _fallback_lines(findings, fallback)
    if findings["stopped"]:
        yield f"Stopped early: {findings['stopped']}."
    yield from map(plain, findings["notes"])
    yield f"Planner: {plain(findings['planner'])}. {provenance(findings)}"


def _outcome(step: StepReport) -> str:
    if step["status"] != "done":
        return step["status"]
    return count(step["total"], "result") if step["total"] else count(len(step["rows"]), "row")


def _step_lines(step: StepReport, results: dict[str, Result]) -> Iterator[str]:
    rows = [
        (label(each), location(each), _chain(results.get(each["id"]), step["step"]) or each["why"])
        for each in step["results"]
    ]
    if rows:
        yield from list(table(("", "", ""), rows))[1:]
    elif step.get("rows"):
        yield from table(step["columns"], step["rows"])
    if step["truncated"]:
        yield f"Showing the first {len(rows or step.get('rows', ())):,}. Raise --limit for more."
    if step["unknown"]:
        yield f"Unknown, and so not counted above: {len(step['unknown']):,}"
        rows = [(label(each), location(each), each["why"]) for each in step["unknown"]]
        yield from (f"   {line}" for line in list(table(("", "", ""), rows))[1:])
    if step["excluded"]:
        yield dim(plain(f"Left out for having it: {', '.join(map(label, step['excluded']))}"))
    yield from map(plain, (step["error"] or "").splitlines())
    yield from (dim(plain(note)) for note in step["notes"])


def _chain(result: Result | None, step: int) -> str:
    ways = [each for each in result["provenance"] if each["step"] == step] if result else []
    chain = ways[0]["chain"] if ways else []
    return " > ".join(map(short_name, chain)) if len(chain) > 1 else ""


def _fallback_lines(findings: Findings, fallback: Fallback) -> Iterator[str]:
    query, reason = fallback["query"], fallback["reason"].partition("\n")[0]
    yield bold(plain(f"No answer. {reason}"))
    if fallback["readings"]:
        yield "These can be run:"
    for reading in fallback["readings"]:
        if reading["question"]:
            yield plain(f"   codehop ask {shlex.quote(reading['question'])}")
        else:
            yield plain(
                f"   echo {shlex.quote(json.dumps(reading['plan']))} | codehop ask --plan -"
            )
    found = [
        (label(result), location(result))
        for result in findings["results"]
        if any(each["source"] == "fallback" for each in result["provenance"])
    ]
    if query:
        yield plain(f"These only match the words of {query!r}: {count(len(found), 'result')}")
        yield from (f"   {line}" for line in list(table(("", ""), found))[1:])
    yield ""
