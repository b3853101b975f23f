"""Words the results of the `search`, `plan` and `intelligent_code_search` tools."""

import json
from collections.abc import Iterator
from typing import Any

from codehop.mcp.paging import Report, Section, row
from codehop.mcp.project_reports import WITHOUT_TESTS, table_rows, without_generated
from codehop.render.symbols import SEARCH_MODES, provenance
from codehop.render.text import count, plain
from codehop_queries.errors import list_some
from codehop_queries.plans.answers import Findings, Result, StepReport
from codehop_queries.plans.form import LESSON
from codehop_queries.search.answer import SearchResults


def search_report(answer: SearchResults) -> Report:
    rows = [
        row(node, answer["project"], remarks=[node["summary"] or node["signature"]])
        for node in answer["nodes"]
    ]
    how = SEARCH_MODES[answer["mode"]]
    head = f"{'Best' if rows else 'No'} matches by {how}. {provenance(answer)}"
    tests = WITHOUT_TESTS * (not answer["include_tests"])
    section = Section("symbol, place, summary", rows, has_more=answer["truncated"])
    generated = without_generated(answer["generated_left_out"])
    return Report(head, [section], [*answer["notes"], *generated, tests])


def plan_report(plan: dict[str, Any]) -> Report:
    steps = [json.dumps(step, ensure_ascii=False) for step in plan["plan"]]
    beside = json.dumps({key: value for key, value in plan.items() if key != "plan"})
    head = f"Edit the steps, and pass them to intelligent_code_search as `plan`. {beside}"
    return Report(head, [Section("steps", list(map(plain, steps)))])


def findings_report(findings: Findings) -> Report:
    head = (
        f"{count(findings['total'], 'result')} from {count(len(findings['steps']), 'step')}, "
        f"planned by {findings['planner']}. {provenance(findings)}"
    )
    if findings["fallback"]:
        head = f"No answer: rows marked `search` only match the words. {head}"
    results = [_result_row(result, findings["project"]) for result in findings["results"]]
    tables = [
        Section(f"step {step['step']}: {', '.join(step['columns'])}", table_rows(step["rows"]))
        for step in findings["steps"]
        if "rows" in step and not step["results"]
    ]
    unknown = [
        row(each, findings["project"], lead=str(step["step"]), remarks=[each["why"]])
        for step in findings["steps"]
        for each in step["unknown"]
    ]
    sections = [
        Section("steps, as understood", [_step_row(step) for step in findings["steps"]]),
        Section("step, symbol, place, why; ~ was found on the way", results, findings["total"]),
        *tables,
        *([Section("unknown: step, symbol, place, why", unknown)] if unknown else []),
    ]
    return Report(head, sections, list(_notes(findings)))


def _step_row(step: StepReport) -> str:
    outcome = f"{step['total']} found" if step["status"] == "done" else step["status"]
    return plain(f"{step['step']} {outcome}: {step['understood'] or step['query']}")


def _result_row(result: Result, home: str) -> str:
    way = max(result["provenance"], key=lambda each: each["step"] or 0)
    lead = f"{'' if result['final'] else '~'}{way['step']}"
    lead = "search" if way["step"] is None else lead
    return row(result, home, lead=lead, remarks=[way["why"]])


def _notes(findings: Findings) -> Iterator[str]:
    if fallback := findings["fallback"]:
        yield fallback["reason"]
        for reading in fallback["readings"]:
            asked = "question" if reading["question"] else "plan"
            yield f"Try {asked}={json.dumps(reading['question'] or reading['plan'])}"
        yield LESSON
    if findings["stopped"]:
        yield f"Stopped early: {findings['stopped']}."
    yield from findings["notes"]
    for step in findings["steps"]:
        if names := [each["name"] for each in step["excluded"]]:
            yield f"Step {step['step']} left out for having it: {list_some(names, 20)}."
        for note in filter(None, (step["error"], *step["notes"])):
            yield f"Step {step['step']}: {note}"
    if findings["results"]:
        yield 'format="json" gives the chain of symbols that led to each result.'
