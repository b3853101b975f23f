"""Runs a plan, independent steps in parallel, until the end, a stop condition or the budget."""

import time
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from statistics import fmean

from codehop_queries.db.access import require_all_projects
from codehop_queries.db.database import Unreachable
from codehop_queries.db.view import View
from codehop_queries.errors import CodehopError
from codehop_queries.model.embedder import Embedder
from codehop_queries.model.idioms import Idioms
from codehop_queries.plans import report
from codehop_queries.plans.answers import Fallback, Findings
from codehop_queries.plans.executor import StepExecutor, StepOutcome
from codehop_queries.plans.form import Budget, Condition, Plan
from codehop_queries.plans.hops import Hop
from codehop_queries.plans.nodes import Found, NodeReader, OutOfTime, ScoredNode, Unmatched
from codehop_queries.plans.readings import nearest
from codehop_queries.plans.searching import find_by_meaning
from codehop_queries.plans.selecting import fits
from codehop_queries.plans.tasks import Task, read_tasks

_PARALLEL = 4


@dataclass(frozen=True)
class Planned:
    """A plan and who made it, or else why that planner made none."""

    planner: str
    plan: Plan | None
    failure: str | None = None
    notes: Sequence[str] = ()
    unread: str = ""


def answer(
    view: View,
    planned: Planned,
    *,
    question: str | None,
    idioms: Idioms,
    embedder: Embedder | None,
    include_tests: bool,
    limit: int,
) -> Findings:
    """`CodeGraph.intelligent_code_search` documents the arguments."""
    plan = planned.plan
    tasks = read_tasks(plan) if plan else []
    if any(task.step.is_cypher for task in tasks):
        require_all_projects(view.database)
    budget = plan.budget if plan else Budget()
    run = _Run(view, idioms, embedder, include_tests, limit, tasks, budget)
    run.notes += planned.notes
    run.execute_all(plan.conditions if plan else ())

    fallback = _fallback(planned, run, question)
    fallback_results = run.search(fallback["query"]) if fallback and fallback["query"] else []
    results = report.merged(tasks, run.outcomes, run.finals(), fallback_results)
    steps = [report.of_step(task, run.outcomes[task.step.number], limit) for task in tasks]
    return Findings(
        **view.answer,
        question=question,
        planner=planned.planner,
        plan=plan.source if plan else {"plan": []},
        steps=steps,
        results=results[:limit],
        total=len(results),
        truncated=len(results) > limit or any(step["truncated"] for step in steps),
        stopped=run.stopped,
        fallback=fallback,
        notes=run.notes,
    )


@dataclass
class _Run:
    view: View
    idioms: Idioms
    embedder: Embedder | None
    include_tests: bool
    limit: int
    tasks: Sequence[Task]
    budget: Budget
    outcomes: dict[int, StepOutcome] = field(default_factory=dict)
    notes: list[str] = field(default_factory=list)
    stopped: str | None = None
    _started: float = field(default_factory=time.monotonic)

    def execute_all(self, conditions: Sequence[Condition]) -> None:
        with ThreadPoolExecutor(_PARALLEL) as pool:
            while self._pending() and not self.stopped:
                wave = self._ready()[: self.budget.steps - len(self.outcomes)]
                numbers = [task.step.number for task in wave]
                self.outcomes |= zip(numbers, list(pool.map(self._execute, wave)), strict=True)
                self.stopped = self._reason_to_stop(wave, conditions)
        for task in self._pending():
            note = f"The run had stopped: {self.stopped}."
            self.outcomes[task.step.number] = StepOutcome("skipped", notes=[note])

    def finals(self) -> set[int]:
        """The steps whose results are the answer, and not only a way to it."""
        needed = {n for task in self.tasks if task.needs_context for n in task.depends_on}
        return {task.step.number for task in self.tasks} - needed

    def query_of(self, number: int) -> str:
        return next(task.step.query for task in self.tasks if task.step.number == number)

    def search(self, text: str) -> list[ScoredNode]:
        """The fallback, which has its own time."""
        reader = NodeReader(self.view, self.idioms, time.monotonic() + Budget.seconds, self.notes)
        return find_by_meaning(reader, self.embedder, Hop(include_tests=self.include_tests), text)

    def _pending(self) -> list[Task]:
        return [task for task in self.tasks if task.step.number not in self.outcomes]

    def _ready(self) -> list[Task]:
        return [t for t in self._pending() if all(n in self.outcomes for n in t.depends_on)]

    def _execute(self, task: Task) -> StepOutcome:
        if unread := task.misreading:
            unmatched = Unmatched(unread.words, str(unread))
            return StepOutcome("failed", error=str(unread), unmatched=unmatched)
        earlier = [self.outcomes[number] for number in task.depends_on]
        lost = [each.is_unfinished for each in earlier]
        needs_all = task.wanted.merge == "all" or task.wanted.negate
        if task.needs_context and (any(lost) if needs_all else all(lost)):
            return StepOutcome("skipped", notes=["A step that it depends on did not finish."])
        if task.wanted.negate and any(len(each.results) < each.total for each in earlier):
            note = "What is missing cannot be told from a cut list. Raise budget.rows."
            return StepOutcome("skipped", notes=[note])
        reader = NodeReader(self.view, self.idioms, self._started + self.budget.seconds)
        executor = StepExecutor(reader, self.embedder, self.include_tests, self.budget.rows)
        try:
            return executor.execute(task, [Found(e.passed, unknown=e.unknown) for e in earlier])
        except OutOfTime:
            note = f"The {self.budget.seconds:g} seconds were spent."
            return StepOutcome("skipped", notes=[note])
        except Unreachable:
            raise
        except Unmatched as error:
            return StepOutcome("failed", error=str(error), unmatched=error)
        except CodehopError as error:
            return StepOutcome("failed", error=str(error))

    def _reason_to_stop(self, wave: Sequence[Task], conditions: Sequence[Condition]) -> str | None:
        is_late = time.monotonic() - self._started >= self.budget.seconds
        is_cut = any(self.outcomes[task.step.number].is_unfinished for task in wave)
        if is_late and (is_cut or self._pending()):
            return "budget.seconds"
        if not self._pending():
            return None
        if len(self.outcomes) >= self.budget.steps:
            return "budget.steps"
        scores = self._scores_of_answers()
        return next((each.text for each in conditions if self._is_met(each, scores)), None)

    def _scores_of_answers(self) -> list[float]:
        """Of the results so far that are of the kind that the last step asks for."""
        wanted, finals = self.tasks[-1].wanted, self.finals()
        if self.tasks[-1].step.is_cypher:
            return []
        reader = NodeReader(self.view, self.idioms, time.monotonic() + Budget.seconds)
        best: dict[str, float] = {}
        for task in self.tasks:
            outcome = self.outcomes.get(task.step.number)
            is_alike = wanted.kind or wanted.role or not (task.wanted.kind or task.wanted.role)
            if outcome and is_alike and task.step.number in finals:
                for result in outcome.results:
                    if fits(reader, wanted, result.node):
                        best[result.key] = max(result.score, best.get(result.key, 0))
        return list(best.values())

    def _is_met(self, condition: Condition, scores: list[float]) -> bool:
        if not scores:
            return False
        value = len(scores) if condition.measure == "results" else fmean(scores)
        bound = self.limit if condition.bound is None else condition.bound
        return value > bound if condition.is_strict else value >= bound


def _fallback(planned: Planned, run: _Run, question: str | None) -> Fallback | None:
    """The search that replaces a plan whose planner, or one of whose critical steps, failed."""
    worded = " ".join(task.step.query for task in run.tasks if not task.step.is_cypher)
    text = question or worded.strip()
    if planned.failure:
        blamed = "" if planned.unread else f"The planner ({planned.planner}) failed: "
        readings = nearest(text, Unmatched(planned.unread, ""))
        reason = blamed + planned.failure
        return Fallback(
            reason=reason, step=None, query=text, unread=planned.unread, readings=readings
        )
    critical = {task.step.number for task in run.tasks if task.step.critical}
    for number, outcome in run.outcomes.items():
        if outcome.status == "failed" and number in critical:
            reason = f"Step {number} failed: {outcome.error}"
            unmatched = outcome.unmatched or Unmatched("", "")
            readings = (
                nearest(question or run.query_of(number), unmatched) if unmatched.words else []
            )
            return Fallback(
                reason=reason, step=number, query=text, unread=unmatched.words, readings=readings
            )
    for number in sorted(run.finals() & critical):
        outcome = run.outcomes[number]
        if outcome.unknown:
            reason = f"Step {number} cannot tell for {len(outcome.unknown):,}: see its unknowns."
            return Fallback(reason=reason, step=number, query="", unread="", readings=[])
        wanted = next(task.wanted for task in run.tasks if task.step.number == number)
        is_loose = any(hop.is_loose for task in run.tasks for hop in task.hops)
        is_loose |= bool(wanted.kind and (wanted.target or wanted.is_web))
        # That all of some named code have a thing is an answer.
        is_loose &= not outcome.excluded or bool(wanted.name) or wanted.subject[:1].isalpha()
        if question and outcome.status == "empty" and is_loose and not wanted.is_history:
            reason = f"Step {number} found nothing, but the words may mean more than it looked for."
            return Fallback(reason=reason, step=number, query=text, unread="", readings=[])
    return None
