"""Carries out one task: its hops in turn, each from the context or from the hops before it."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from codehop_queries.model.embedder import Embedder
from codehop_queries.plans.answers import Status
from codehop_queries.plans.cypher_steps import run_cypher
from codehop_queries.plans.english.meaning import CONTEXT
from codehop_queries.plans.hops import FUNCTIONS, TYPES, Hop
from codehop_queries.plans.nodes import Hit, Reader, best
from codehop_queries.plans.searching import find_by_meaning
from codehop_queries.plans.selecting import named, narrow, select
from codehop_queries.plans.targets import from_target
from codehop_queries.plans.tasks import Task
from codehop_queries.plans.walking import walk, with_members
from codehop_queries.raw_cypher import Table

_NAMED_CALLERS = 3


@dataclass
class Outcome:
    """`passed` is what later steps get, and `total` counts the hits before any were cut."""

    status: Status
    hits: list[Hit] = field(default_factory=list)
    passed: list[Hit] = field(default_factory=list)
    total: int = 0
    notes: list[str] = field(default_factory=list)
    error: str | None = None
    table: Table | None = None


@dataclass
class Performer:
    """`rows` bounds the results of a step."""

    reader: Reader
    embedder: Embedder | None
    include_tests: bool
    rows: int

    def perform(self, task: Task, contexts: Sequence[Sequence[Hit]]) -> Outcome:
        """`contexts` holds what each step that the task depends on passed on."""
        context = _merged(contexts, task.wanted.merge)
        table = None
        if task.step.is_cypher:
            hits, table = run_cypher(
                self.reader, task.step, context, task.wanted.limit or self.rows
            )
            hits = best(hits)
        else:
            found: list[list[Hit]] = []
            for hop in task.hops:
                given = _merged(
                    [context if at == CONTEXT else found[at] for at in hop.inputs], hop.merge
                )
                is_last = len(found) == len(task.hops) - 1
                found.append(self._hop(hop, given, task.text if is_last else ""))
            hits = found[-1]
        kept = hits[: self.rows]
        if len(kept) < len(hits):
            self.reader.notes.append(
                f"Only {len(kept):,} of {len(hits):,} were kept and passed on. Raise budget.rows."
            )
        passed = self._files(kept) if task.step.extract == "file_paths" else kept
        status: Status = "done" if kept or (table and table["rows"]) else "empty"
        notes = list(dict.fromkeys(self.reader.notes))
        return Outcome(status, kept, passed, len(hits), notes, table=table)

    def _hop(self, hop: Hop, given: list[Hit], text: str) -> list[Hit]:
        hop = replace(hop, include_tests=hop.include_tests or self.include_tests)
        is_boost = hop.context == "boost"
        if hop.inputs and not given and not (is_boost or hop.negate):
            self.reader.notes.append("It had nothing to start from.")
            return []
        if text and not hop.walks and (is_boost or not hop.inputs):
            return find_by_meaning(self.reader, self.embedder, hop, text, boost=given)
        hits = self._without_tests(hop, given, best(self._gather(hop, given)))
        if text and hits:
            hits = find_by_meaning(self.reader, self.embedder, hop, text, within=hits)
        if not hits:
            self._explain_empty(hop)
        return hits[: hop.limit]

    def _gather(self, hop: Hop, given: list[Hit]) -> list[Hit]:
        if hop.walks:
            related = walk(self.reader, hop, given)
            related += [hit for text in hop.target for hit in from_target(self.reader, hop, text)]
            if not hop.negate:
                self._note_possible_callers(hop, given, related)
                return narrow(self.reader, hop, best(related))
            keys = {hit.card.key for hit in related}
            wanted = replace(hop, kind=hop.kind or (() if hop.role else (*FUNCTIONS, *TYPES)))
            return [hit for hit in select(self.reader, wanted) if hit.card.key not in keys]
        if not hop.inputs:
            return select(self.reader, hop)
        if hop.context == "boost":
            near = {hit.card.key for _, hit in with_members(self.reader, given)}
            hits = select(self.reader, hop)
            return [h if h.card.key in near else replace(h, score=h.score / 2) for h in hits]
        files = [hit for hit in given if hit.card.kind == "file" and not hop.is_only("file")]
        inside = [hit for _, hit in with_members(self.reader, files)] if files else []
        return narrow(self.reader, hop, [*given, *inside])

    def _without_tests(self, hop: Hop, given: list[Hit], hits: list[Hit]) -> list[Hit]:
        """Test code is left out, unless the question is about it."""
        is_about_tests = any("test" in path for path in hop.path) or (hop.inputs and not hop.walks)
        within_tests = hop.relation == "contains" and any(hit.card.is_test for hit in given)
        if hop.wants_tests or is_about_tests or within_tests:
            return hits
        kept = [hit for hit in hits if not hit.card.is_test]
        if hop.name and not kept:
            return hits
        if len(kept) < len(hits):
            self.reader.notes.append(
                f"Left out as test code: {len(hits) - len(kept):,}. Say 'including tests' for them."
            )
        return kept

    def _note_possible_callers(self, hop: Hop, given: list[Hit], related: list[Hit]) -> None:
        if hop.relation != "calls" or hop.direction == "outbound":
            return
        targets = [hit.card for hit in given]
        targets += [card for text in hop.target for card in named(self.reader, text)]
        if not targets:
            return
        (found,) = self.reader.view.run(
            "trace/details",
            root=None,
            page=[],
            targets=[card.key for card in targets],
            known=[hit.card.key for hit in related],
            include_tests=hop.wants_tests,
            limit=_NAMED_CALLERS,
        )
        if found["total"]:
            cards = self.reader.cards(found["callers"])
            self.reader.notes.append(
                f"With an unresolved call that might belong here: {found['total']:,}, "
                f"such as {', '.join(card.id for card in cards)}."
            )

    def _explain_empty(self, hop: Hop) -> None:
        if hop.is_history and self.reader.value("newest") is None:
            self.reader.notes.append("The project has no history in the graph.")
        elif hop.subject or hop.does:
            self.reader.notes.append(
                f"Nothing here has every word of {(hop.does or hop.subject)!r}. "
                "Use fewer words, or a semantic step or `search`, which rank by meaning."
            )

    def _files(self, hits: list[Hit]) -> list[Hit]:
        owners = self.reader.owners([hit.card for hit in hits])
        files = [hit.on_to(owners[hit.card.key][-1], "CONTAINS") for hit in hits if hit.card.owner]
        return best([*files, *(hit for hit in hits if not hit.card.owner)])


def _merged(contexts: Sequence[Sequence[Hit]], merge: str) -> list[Hit]:
    hits = [hit for context in contexts for hit in context]
    for context in contexts if merge == "all" else ():
        keys = {hit.card.key for hit in context}
        hits = [hit for hit in hits if hit.card.key in keys]
    return best(hits)
