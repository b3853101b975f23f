"""Executes one step of a plan: its hops in turn, each from the results of earlier ones."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace

from codehop_queries.model.embedder import Embedder
from codehop_queries.model.options import MAX_DEPTH
from codehop_queries.plans import negation, spelled
from codehop_queries.plans.answers import Status
from codehop_queries.plans.chains import chain
from codehop_queries.plans.cypher_steps import run_cypher
from codehop_queries.plans.english.meaning import CONTEXT
from codehop_queries.plans.english.wording import phrase_of
from codehop_queries.plans.hops import ANYTHING, Hop, is_code, is_route
from codehop_queries.plans.nodes import Found, NodeReader, ScoredNode, Unmatched, best
from codehop_queries.plans.results import as_meant, has_message_handlers
from codehop_queries.plans.searching import find_by_meaning
from codehop_queries.plans.selecting import named, narrow, select
from codehop_queries.plans.targets import related, with_guard_meant, with_place_moved
from codehop_queries.plans.tasks import Task
from codehop_queries.plans.walking import lifted, spread, with_members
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
    excluded: list[ScoredNode] = field(default_factory=list)
    unknown: list[ScoredNode] = field(default_factory=list)
    unmatched: Unmatched | None = None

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

    def execute(self, task: Task, contexts: Sequence[Found]) -> StepOutcome:
        """`contexts` holds what each step that the task depends on passed on."""
        context = _merged(contexts, task.wanted.merge)
        table = None
        if task.step.is_cypher:
            results, table = run_cypher(
                self.reader, task.step, context.results, task.wanted.limit or self.rows
            )
            last = Found(best(results))
        else:
            found: list[Found] = []
            for hop in task.hops:
                given = _merged(
                    [context if at == CONTEXT else found[at] for at in hop.inputs], hop.merge
                )
                is_last = len(found) == len(task.hops) - 1
                found.append(self._hop(hop, given, task.text if is_last else ""))
            last = found[-1]
        kept, total = last.results[: self.rows], len(last.results)
        if len(kept) < total:
            self.reader.notes.append(
                f"Only {len(kept):,} of {total:,} were kept and passed on. Raise budget.rows."
            )
        passed = best(self.reader.files(kept)) if task.step.extract == "file_paths" else kept
        status: Status = "done" if kept or (table and table["rows"]) else "empty"
        notes = list(dict.fromkeys(self.reader.notes))
        outcome = StepOutcome(status, kept, passed, total, notes, table=table)
        return replace(outcome, excluded=last.excluded, unknown=last.unknown)

    def _hop(self, hop: Hop, given: Found, text: str) -> Found:
        reader = self.reader
        reader.passed, reader.doubtful, reader.inherited = [], [], {}
        hop = replace(hop, include_tests=hop.include_tests or self.include_tests)
        if hop.role == ("controller",) and not reader.holders("controller"):
            depth = hop.depth or (1 if hop.relation == "uses" else None)
            hop = replace(hop, role=("endpoint",), depth=depth)
        if hop.role == ("handler",):
            hop = replace(hop, role=("listener" if has_message_handlers(reader) else "endpoint",))
        hop = with_guard_meant(reader, with_place_moved(reader, hop))
        is_boost = hop.context == "boost"
        if hop.inputs and not given.results and not is_boost:
            if hop.negate:
                raise Unmatched("", "The step before it found nothing, so nothing can lack that.")
            reader.notes.append("It had nothing to start from.")
            return Found([], unknown=[] if hop.walks else given.unknown)
        if text and not hop.walks and (is_boost or not hop.inputs):
            return Found(find_by_meaning(reader, self.embedder, hop, text, boost=given.results))
        if hop.chain:
            starts = given.results or select(
                reader, Hop(hop.kind, hop.role, hop.name, hop.subject, path=hop.path, chain=True)
            )
            return Found(chain(reader, hop, [r for r in starts if not r.node.is_test] or starts))
        found = self._authenticated(hop, self._gather_near(hop, given))
        results = self._without_tests(hop, given.results, best(found.results))
        results = as_meant(reader, hop, results)
        if text and results:
            results = find_by_meaning(reader, self.embedder, hop, text, within=results)
        if not results and hop.is_history and reader.value("newest") is None:
            reader.notes.append("The project has no history in the graph.")
        excluded, unknown = (
            [
                r
                for r in best(listed)
                if (hop.wants_tests or not r.node.is_test) and not r.node.is_built
            ]
            for listed in (found.excluded, found.unknown)
        )
        return Found(results[: hop.limit], excluded, unknown)

    def _gather_near(self, hop: Hop, given: Found) -> Found:
        """An endpoint is thin. If none has the relation itself, what it reaches counts."""
        if hop.direction == "inbound":
            is_thin = hop.is_web or hop.role == ("controller",)
        else:
            is_thin = any(map(is_route, hop.target)) or any(r.node.routes for r in given.results)
        is_near = hop.reach == 1 and not (hop.depth or hop.negate or ANYTHING in hop.target)
        if not (is_thin and is_near and hop.relation in ("calls", "uses", "throws")):
            return self._gather(hop, given)
        with suppress(Unmatched):
            found = self._gather(hop, given)
            if any(not each.node.is_test for each in found.results):
                return found
        self.reader.notes.append("None has that directly, so calls were followed.")
        return self._gather(replace(hop, depth=MAX_DEPTH), given)

    def _gather(self, hop: Hop, given: Found) -> Found:
        reader = self.reader
        if hop.target == (ANYTHING,):
            return negation.by_anything(reader, hop)
        if hop.does and (hop.walks or hop.inputs):
            # What it must do is one demand, and its relation or context another.
            doing = replace(hop, relation=None, edge_types=(), target=(), inputs=(), depth=None)
            doing = replace(doing, direction="inbound", negate=hop.negate and not hop.walks)
            rest = replace(hop, does="", negate=hop.negate and hop.walks)
            return _merged([self._gather(rest, given), self._gather(doing, Found([]))], "all")
        if hop.negate:
            return self._lacking(hop, given)
        if hop.walks or hop.does:
            having = best(related(reader, hop, given.results))
            is_partly_seen = bool(hop.operation) or hop.relation == "guards"
            is_partly_seen |= bool(hop.target) and hop.relation == "uses"
            if is_partly_seen and not (having or reader.doubtful):
                raise _none_found(hop, "The graph shows only some ways of doing that.")
            self._note_possible_callers(hop, given.results, having)
            is_named = hop.relation == "calls" and hop.direction == "inbound"
            if is_named and all(each.node.is_test for each in having):
                targets = [node for text in hop.target for node in named(reader, text)]
                reader.doubtful += lifted(reader, hop, spelled.unexplained(reader, targets))
            if given.unknown:
                reader.notes.append("It starts from the step's results, and not from its unknowns.")
            maybe, reader.doubtful = reader.doubtful, []
            maybe, results = _narrowed(reader, hop, maybe), _narrowed(reader, hop, having)
            keys = {each.key for each in results}
            return Found(
                results, unknown=[r for r in (*maybe, *reader.doubtful) if r.key not in keys]
            )
        if not hop.inputs:
            results = select(reader, hop)
            return Found(results, unknown=reader.doubtful)
        if hop.context == "boost":
            near = {result.key for result in with_members(reader, given.results)}
            results = select(reader, hop)
            return Found([r if r.key in near else replace(r, score=r.score / 2) for r in results])
        files = [r for r in given.results if r.node.kind == "file" and not hop.is_only("file")]
        results = narrow(reader, hop, [*given.results, *with_members(reader, files)])
        return Found(results, given.excluded, narrow(reader, hop, given.unknown))

    def _lacking(self, hop: Hop, given: Found) -> Found:
        """Something must have the thing, or else the words were probably not what the graph has."""
        reader = self.reader
        if hop.walks or hop.does:
            # What lies beyond the usual depth is not absent.
            is_far = hop.reach > 1 and not any(text.startswith("@") for text in hop.target)
            hop = replace(hop, depth=hop.depth or MAX_DEPTH) if is_far else hop
            asked = negation.asked_about(reader, hop)
            having = related(reader, hop, given.results)
            if hop.target and hop.path and not hop.is_web:
                # Of two classes with one name, that in the target's language is meant.
                languages = {each.node.language for each in having}
                asked = [each for each in asked if each.node.language in languages] or asked
            maybe = [*reader.doubtful, *negation.doubts(reader, hop, asked)]
            maybe += (
                related(reader, replace(hop, target=()), given.unknown) if given.unknown else []
            )
        elif hop.subject or hop.returns or hop.takes:
            wide = replace(hop, subject="", returns=(), takes=(), negate=False)
            asked = narrow(reader, wide, given.results) if hop.inputs else select(reader, wide)
            having, maybe = select(reader, replace(hop, negate=False)), []
        else:
            asked, maybe = negation.asked_about(reader, hop), given.unknown
            # "Callers that are not validators" are not the methods of one either.
            having = with_members(reader, given.results)
        if not having:
            raise _none_found(hop, "So the graph may not show this, and cannot say what lacks it.")
        return negation.divide(reader, asked, having, maybe)

    def _authenticated(self, hop: Hop, found: Found) -> Found:
        if hop.authenticated is None:
            return found
        if not hop.is_web and not all(
            r.node.routes or r.node.kind == "route" for r in found.results
        ):
            raise Unmatched("authentication", "Only endpoints and routes can need authentication.")
        divided = negation.unauthenticated(self.reader, found.results)
        unknown = [*found.unknown, *divided.unknown]
        if hop.authenticated:
            return Found(divided.excluded, found.excluded, unknown)
        return Found(divided.results, [*found.excluded, *divided.excluded], unknown)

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
        """An unresolved call of a target whose name has several words is likely to be its."""
        if hop.relation not in ("calls", "reaches", "uses") or hop.direction == "outbound":
            return
        targets = [result.node for result in given if hop.relation != "uses"]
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
            if hop.target and all(is_code(node.name) for node in targets):
                callers = [ScoredNode.at(node, 0.5, "has an unresolved call") for node in nodes]
                self.reader.doubtful += spread(self.reader, hop, callers)


def _none_found(hop: Hop, caution: str) -> Unmatched:
    said = phrase_of(replace(hop, negate=False, name=(), path=(), exclude=(), authenticated=None))
    return Unmatched(hop.does or " or ".join(hop.target), f"It found no {said}. {caution}")


def _narrowed(reader: NodeReader, hop: Hop, results: list[ScoredNode]) -> list[ScoredNode]:
    """A walk has seen to their kinds and roles."""
    is_described = hop.name or hop.subject
    return narrow(reader, hop if is_described else replace(hop, kind=(), role=()), results)


def _merged(contexts: Sequence[Found], merge: str) -> Found:
    """What is unknown to one context, and ruled out by no other, stays unknown."""
    results = [result for context in contexts for result in context.results]
    unknown = [result for context in contexts for result in context.unknown]
    for context in contexts if merge == "all" else ():
        keys = {result.key for result in context.results}
        results = [result for result in results if result.key in keys]
        keys |= {result.key for result in context.unknown}
        unknown = [result for result in unknown if result.key in keys]
    keys = {result.key for result in results}
    return Found(best(results), unknown=[each for each in unknown if each.key not in keys])
