"""Builds a plan's answer: a report of each step, and all results merged with their provenance."""

from collections.abc import Collection, Mapping, Sequence

from codehop_queries.plans.answers import Provenance, Result, StepReport, StepResult
from codehop_queries.plans.cypher_steps import extract
from codehop_queries.plans.executor import StepOutcome
from codehop_queries.plans.nodes import ScoredNode
from codehop_queries.plans.tasks import Task


def of_step(task: Task, outcome: StepOutcome, limit: int) -> StepReport:
    """The step with its first `limit` results."""
    shown, table = outcome.results[:limit], outcome.table
    report = StepReport(
        step=task.step.number,
        type=task.step.type,
        query=task.step.query,
        depends_on=list(task.depends_on),
        status=outcome.status,
        understood=task.understood,
        total=outcome.total,
        truncated=len(shown) < outcome.total or len(outcome.unknown) > limit,
        results=_rows(shown),
        excluded=_rows(outcome.excluded[:limit]),
        unknown=_rows(outcome.unknown[:limit]),
        extracted=extract(task.step.extract, shown),
        notes=outcome.notes,
        error=outcome.error,
    )
    if table:
        report["columns"], report["rows"] = table["columns"], table["rows"][:limit]
        report["truncated"] |= table["truncated"] or len(table["rows"]) > limit
    return report


def _rows(results: Sequence[ScoredNode]) -> list[StepResult]:
    return [StepResult(**r.node.symbol, score=round(r.score, 3), why=r.why) for r in results]


def merged(
    tasks: Sequence[Task],
    outcomes: Mapping[int, StepOutcome],
    finals: Collection[int],
    fallback_results: Sequence[ScoredNode],
) -> list[Result]:
    """Each node once: those of the final steps, then the others from the last step back."""
    by_key: dict[str, Result] = {}

    def add(result: ScoredNode, step: int | None, source: str, is_final: bool) -> None:
        blank = Result(**result.node.symbol, score=0, final=is_final, provenance=[])
        entry = by_key.setdefault(result.key, blank)
        entry["score"] = max(entry["score"], round(result.score, 3))
        entry["final"] |= is_final
        chain, edges = list(result.chain), list(result.edges)
        origin = Provenance(step=step, source=source, chain=chain, edges=edges, why=result.why)
        entry["provenance"].append(origin)

    ends = [task for task in tasks if task.step.number in finals]
    ways = [task for task in reversed(tasks) if task.step.number not in finals]
    for task in (*ends, *ways):
        number = task.step.number
        source = "cypher" if task.step.is_cypher else "semantic" if task.text else "graph"
        for result in outcomes[number].results:
            add(result, number, source, number in finals)
    for result in fallback_results:
        add(result, None, "fallback", False)
    return sorted(by_key.values(), key=lambda entry: not entry["final"])
