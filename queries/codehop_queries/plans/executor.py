"""Executes one step of a plan: its hops in turn, each from the results of earlier ones."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from codehop_queries.model.embedder import Embedder
from codehop_queries.plans.answers import Status
from codehop_queries.plans.cypher_steps import run_cypher
from codehop_queries.plans.english.meaning import CONTEXT
from codehop_queries.plans.hops import FUNCTIONS, TYPES, Hop
from codehop_queries.plans.nodes import NodeReader, ScoredNode, best
from codehop_queries.plans.searching import find_by_meaning
from codehop_queries.plans.selecting import named, narrow, select
from codehop_queries.plans.targets import from_target
from codehop_queries.plans.tasks import Task
from codehop_queries.plans.walking import walk, with_members
from codehop_queries.raw_cypher import Table

_NAMED_CALLERS = 3


@dataclass
class StepOutcome:
    """How a step ended. `passed` is what later steps get, and `total` counts before any cut."""

    status: Status
    results: list[ScoredNode] = field(default_factory=list)
    passed: list[ScoredNode] = field(default_factory=list)
    total: int = 0
    notes: list[str] = field(default_factory=list)
    error: str | None = None
    table: Table | None = None

    @property
    def is_unfinished(self) -> bool:
        return self.status in ("failed", "skipped")


@dataclass
class StepExecutor:
    """Chooses for each hop whether to select, walk or search. `rows` bounds a step's results."""

    reader: NodeReader
    embedder: Embedder | None
    include_tests: bool
    rows: int

    def execute(self, task: Task, contexts: Sequence[Sequence[ScoredNode]]) -> StepOutcome:
        """`contexts` holds what each step that the task depends on passed on."""
        context = _merged(contexts, task.wanted.merge)
        table = None
        if task.step.is_cypher:
            results, table = run_cypher(
                self.reader, task.step, context, task.wanted.limit or self.rows
            )
            results = best(results)
        else:
            found: list[list[ScoredNode]] = []
            for hop in task.hops:
                given = _merged(
                    [context if at == CONTEXT else found[at] for at in hop.inputs], hop.merge
                )
                is_last = len(found) == len(task.hops) - 1
                found.append(self._hop(hop, given, task.text if is_last else ""))
            results = found[-1]
        kept, total = results[: self.rows], len(results)
        if len(kept) < total:
            self.reader.notes.append(
                f"Only {len(kept):,} of {total:,} were kept and passed on. Raise budget.rows."
            )
        passed = best(self.reader.files(kept)) if task.step.extract == "file_paths" else kept
        status: Status = "done" if kept or (table and table["rows"]) else "empty"
        notes = list(dict.fromkeys(self.reader.notes))
        return StepOutcome(status, kept, passed, total, notes, table=table)

    def _hop(self, hop: Hop, given: list[ScoredNode], text: str) -> list[ScoredNode]:
        hop = replace(hop, include_tests=hop.include_tests or self.include_tests)
        is_boost = hop.context == "boost"
        if hop.inputs and not given and not (is_boost or hop.negate):
            self.reader.notes.append("It had nothing to start from.")
            return []
        if text and not hop.walks and (is_boost or not hop.inputs):
            return find_by_meaning(self.reader, self.embedder, hop, text, boost=given)
        results = self._without_tests(hop, given, best(self._gather(hop, given)))
        if text and results:
            results = find_by_meaning(self.reader, self.embedder, hop, text, within=results)
        if not results:
            self._explain_empty(hop)
        return results[: hop.limit]

    def _gather(self, hop: Hop, given: list[ScoredNode]) -> list[ScoredNode]:
        if hop.walks:
            related = walk(self.reader, hop, given)
            related += [each for text in hop.target for each in from_target(self.reader, hop, text)]
            if not hop.negate:
                self._note_possible_callers(hop, given, related)
                return narrow(self.reader, hop, best(related))
            keys = {result.key for result in related}
            wanted = replace(hop, kind=hop.kind or (() if hop.role else (*FUNCTIONS, *TYPES)))
            return [result for result in select(self.reader, wanted) if result.key not in keys]
        if not hop.inputs:
            return select(self.reader, hop)
        if hop.context == "boost":
            near = {result.key for result in with_members(self.reader, given)}
            results = select(self.reader, hop)
            return [r if r.key in near else replace(r, score=r.score / 2) for r in results]
        files = [each for each in given if each.node.kind == "file" and not hop.is_only("file")]
        return narrow(self.reader, hop, [*given, *with_members(self.reader, files)])

    def _without_tests(
        self, hop: Hop, given: list[ScoredNode], results: list[ScoredNode]
    ) -> list[ScoredNode]:
        """Test code is left out, unless the question is about it."""
        is_about_tests = any("test" in path for path in hop.path) or (hop.inputs and not hop.walks)
        within_tests = hop.relation == "contains" and any(result.node.is_test for result in given)
        if hop.wants_tests or is_about_tests or within_tests:
            return results
        kept = [result for result in results if not result.node.is_test]
        if hop.name and not kept:
            return results
        if hidden := len(results) - len(kept):
            self.reader.notes.append(
                f"Left out as test code: {hidden:,}. Say 'including tests' for them."
            )
        return kept

    def _note_possible_callers(
        self, hop: Hop, given: list[ScoredNode], related: list[ScoredNode]
    ) -> None:
        if hop.relation != "calls" or hop.direction == "outbound":
            return
        targets = [result.node for result in given]
        targets += [node for text in hop.target for node in named(self.reader, text)]
        if not targets:
            return
        (found,) = self.reader.view.run(
            "trace/details",
            root=None,
            page=[],
            targets=[node.key for node in targets],
            known=[result.key for result in related],
            include_tests=hop.wants_tests,
            limit=_NAMED_CALLERS,
        )
        if found["total"]:
            nodes = self.reader.nodes(found["callers"])
            self.reader.notes.append(
                f"With an unresolved call that might belong here: {found['total']:,}, "
                f"such as {', '.join(node.id for node in nodes)}."
            )

    def _explain_empty(self, hop: Hop) -> None:
        if hop.is_history and self.reader.value("newest") is None:
            self.reader.notes.append("The project has no history in the graph.")
        elif hop.subject or hop.does:
            self.reader.notes.append(
                f"Nothing here has every word of {(hop.does or hop.subject)!r}. "
                "Use fewer words, or a semantic step or `search`, which rank by meaning."
            )


def _merged(contexts: Sequence[Sequence[ScoredNode]], merge: str) -> list[ScoredNode]:
    results = [result for context in contexts for result in context]
    for context in contexts if merge == "all" else ():
        keys = {result.key for result in context}
        results = [result for result in results if result.key in keys]
    return best(results)
