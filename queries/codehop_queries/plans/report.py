"""Puts what the steps found into the answer: step by step, and merged with provenance."""

from collections.abc import Collection, Mapping, Sequence

from codehop_queries.plans.answers import Provenance, Result, StepReport, StepResult
from codehop_queries.plans.cypher_steps import extract
from codehop_queries.plans.executor import Outcome
from codehop_queries.plans.nodes import Hit
from codehop_queries.plans.tasks import Task


def of_step(task: Task, outcome: Outcome, limit: int) -> StepReport:
    """The step with its first `limit` results."""
    shown, table = outcome.hits[:limit], outcome.table
    report = StepReport(
        step=task.step.number,
        type=task.step.type,
        query=task.step.query,
        depends_on=list(task.depends_on),
        status=outcome.status,
        understood=task.understood,
        total=outcome.total,
        truncated=len(shown) < outcome.total,
        results=[StepResult(**h.card.symbol, score=round(h.score, 3), why=h.why) for h in shown],
        extracted=extract(task.step.extract, shown),
        notes=outcome.notes,
        error=outcome.error,
    )
    if table:
        report["columns"], report["rows"] = table["columns"], table["rows"][:limit]
        report["truncated"] |= table["truncated"] or len(table["rows"]) > limit
    return report


def merged(
    tasks: Sequence[Task],
    outcomes: Mapping[int, Outcome],
    finals: Collection[int],
    rescued: Sequence[Hit],
) -> list[Result]:
    """Each node once: those of the final steps, then the others from the last step back."""
    results: dict[str, Result] = {}

    def add(hit: Hit, step: int | None, source: str, is_final: bool) -> None:
        blank = Result(**hit.card.symbol, score=0, final=is_final, provenance=[])
        result = results.setdefault(hit.card.key, blank)
        result["score"] = max(result["score"], round(hit.score, 3))
        result["final"] |= is_final
        chain, edges = list(hit.chain), list(hit.edges)
        entry = Provenance(step=step, source=source, chain=chain, edges=edges, why=hit.why)
        result["provenance"].append(entry)

    ends = [task for task in tasks if task.step.number in finals]
    ways = [task for task in reversed(tasks) if task.step.number not in finals]
    for task in (*ends, *ways):
        number = task.step.number
        source = "cypher" if task.step.is_cypher else "semantic" if task.text else "graph"
        for hit in outcomes[number].hits:
            add(hit, number, source, number in finals)
    for hit in rescued:
        add(hit, None, "fallback", True)
    return sorted(results.values(), key=lambda result: not result["final"])
