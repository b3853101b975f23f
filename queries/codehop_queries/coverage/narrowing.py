"""Chooses an impact's tests by what really ran, and by the graph where that cannot tell."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from codehop_queries.coverage.drift import Drift, drift_since
from codehop_queries.coverage.storage import Entry, Header, as_bits, read_entries, read_header
from codehop_queries.db.view import View
from codehop_queries.impact.answers import AffectedTest, Changed, CoverageUsed, Impact
from codehop_queries.impact.implicit_uses import is_special
from codehop_queries.impact.question import Question
from codehop_queries.model.changes import Changes
from codehop_queries.model.coverage import members

_IN_THE_HEAD = ("signature", "decorators", "by line number")
_NOT_SHOWN = "coverage does not show all that depends on the change"
_LACKING = "not in the recording"
_PARTIAL = "recorded only in part"
_CHANGED = "it or code that it runs has changed since the recording"
_SHARING = "it may get a cached result of the change"

_Run = tuple[str, str]
"""The id of a test's function, and a runner's id for it."""


def narrowed(question: Question, impact: Impact, changes: Changes) -> Impact:
    """`impact` is the graph's answer for the `changes`. One with a depth is left as it is."""
    view = question.view
    header = read_header(view) if impact["depth"] is None and impact["changed"] else None
    if header is None or changes.lacks_indexed_commit:
        return impact
    by_file = read_entries(view, {row["file"] or "" for row in impact["changed"]})
    entries = {id: entry for each in by_file.values() for id, entry in each.items()}
    covered = {row["id"] for row in impact["changed"] if _is_covered(row, entries.get(row["id"]))}
    covered -= {each.node.id for each in changes.symbols if each.detail in _IN_THE_HEAD}
    offered = _runs(impact)
    ran = _ran(header, impact["changed"], entries)
    if covered:
        named = [row["id"] for row in impact["changed"] if row["change"] == "named"]
        rest = replace(changes, symbols=[c for c in changes.symbols if c.node.id not in covered])
        reasons = _outdated(question, header, offered - ran.keys())
        sharing = (n for id in covered for n in members(as_bits(entries[id].sharing)))
        reasons |= dict.fromkeys(_at(header, sharing), _SHARING)
        if len(covered) < len(impact["changed"]):
            others = _runs(question.again(rest, 1, [id for id in named if id not in covered]))
            reasons |= dict.fromkeys(others, _NOT_SHOWN)
    else:
        reasons = dict.fromkeys(offered, _NOT_SHOWN)
    tests, possible = _rows(view, header, impact, ran, reasons)
    left_out = len(offered - ran.keys() - reasons.keys())
    used = CoverageUsed(
        commit=header.commit, dirty=header.dirty, stored_at=header.stored_at, left_out=left_out
    )
    return {**impact, "tests": tests, "possible_tests": possible, "coverage": used}


def _is_covered(row: Changed, entry: Entry | None) -> bool:
    """Whether only the tests that run it can notice the change."""
    is_in_body = row["change"] in ("named", "modified") and row["detail"] not in _IN_THE_HEAD
    return is_in_body and entry is not None and entry.is_complete


def _runs(impact: Impact) -> set[_Run]:
    rows = (*impact["tests"], *impact["possible_tests"])
    own = (row for row in rows if row["project"] == impact["project"])
    return {(row["id"], id) for row in own for id in row["runner_ids"]}


def _at(header: Header, positions: Iterable[int]) -> list[_Run]:
    return [(header.tests[n].id, header.tests[n].runner_id) for n in positions]


def _ran(header: Header, changed: list[Changed], entries: dict[str, Entry]) -> dict[_Run, str]:
    """The tests that ran a changed function, each with the id of one."""
    rows = {row["id"]: row for row in changed}
    whole = {id for id, row in rows.items() if row["change"] == "named"}
    ran: dict[_Run, str] = {}
    seen = 0
    for id, entry in entries.items():
        holders = (id[:n] for n, character in enumerate(id) if character in ".:")
        if id in rows or not whole.isdisjoint(holders):
            ran |= dict.fromkeys(_at(header, members(as_bits(entry.ran) & ~seen)), id)
            seen |= as_bits(entry.ran)
    gone = {id for id, row in rows.items() if row["change"] in ("deleted", "renamed")}
    return {run: id for run, id in ran.items() if run[0] not in gone}


def _outdated(question: Question, header: Header, runs: set[_Run]) -> dict[_Run, str]:
    """Those of some tests that the recording cannot rule out, each with the reason."""
    reasons = dict.fromkeys(runs.difference(_at(header, range(len(header.tests)))), _LACKING)
    partial = _at(header, members(as_bits(header.partial)))
    reasons |= dict.fromkeys(runs.intersection(partial), _PARTIAL)
    if rest := runs - reasons.keys():
        drift = drift_since(question.view, question.runtimes, header)
        if drift.additions:
            drift = drift.with_additions(_leading_to_change(question, drift))
        changed = {*_at(header, members(drift.tests)), *(r for r in rest if r[0] in drift.cases)}
        if drift.unrecorded and rest - changed:
            changed |= _runs(
                question.again(Changes([*drift.unrecorded.values()], is_guess=True), 1)
            )
        reasons |= dict.fromkeys(rest & changed, _CHANGED)
    return reasons


def _leading_to_change(question: Question, drift: Drift) -> Iterator[str]:
    """The functions whose added calls may run the change. No edge need lead to a special method
    of an object that they pass."""
    reached = question.reached()
    has_special = any(map(is_special, reached))
    lines = {item.id: each for item, each in reached.items() if item.project == question.view.name}
    for id, (added, _) in drift.additions.items():
        leads_there = any(not each or added.lines.intersection(each) for each in lines.get(id, ()))
        if leads_there or (has_special and added.passes_objects):
            yield id


def _rows(
    view: View, header: Header, impact: Impact, ran: dict[_Run, str], reasons: dict[_Run, str]
) -> tuple[list[AffectedTest], list[AffectedTest]]:
    """The certain tests and the possible. One that ran the change is certain."""
    certain = {(row["project"], row["id"]) for row in impact["tests"]}
    rows = [*impact["tests"], *impact["possible_tests"]]
    known = {row["id"] for row in rows if row["project"] == view.name}
    recorded: dict[str, list[str]] = {}
    for id, runner_id in (*ran, *(run for run, why in reasons.items() if why == _SHARING)):
        recorded.setdefault(id, []).append(runner_id)
    rows += _unreached(view, header, recorded.keys() - known, ran, impact["changed"][0]["id"])
    tests: list[AffectedTest] = []
    possible: list[AffectedTest] = []
    for row in rows:
        id, is_certain = row["id"], (row["project"], row["id"]) in certain
        if row["project"] == view.name:
            ids = dict.fromkeys([*row["runner_ids"], *recorded.get(id, ())])
            kept = [each for each in ids if (id, each) in ran or (id, each) in reasons]
            if not kept:
                continue
            if any((id, each) in ran for each in kept):
                row, is_certain = {**row, "runner_ids": kept, "evidence": "coverage"}, True
            else:
                row = {**row, "runner_ids": kept, "fallback": reasons[id, kept[0]]}
        (tests if is_certain else possible).append(row)
    return tests, possible


def _unreached(
    view: View, header: Header, ids: set[str], ran: dict[_Run, str], any_change: str
) -> list[AffectedTest]:
    """Rows for tests that no edges lead to, less those that have been deleted."""
    symbols = view.run("coverage/tests", ids=sorted(ids))[0]["tests"] if ids else []
    runners = {test.id: test.runner for test in header.tests if test.id in ids}
    origins = {id: origin for (id, _), origin in ran.items()}
    return [
        AffectedTest(
            id=symbol["id"],
            project=view.name,
            name=symbol["name"],
            kind=symbol["kind"],
            file=symbol["file"],
            line=symbol["line"],
            edge_type=edge_type,
            lines=[],
            via=None,
            hop=1,
            score=1.0,
            parent=origin,
            path=[origin, symbol["id"]],
            path_projects=[view.name, view.name],
            path_edges=[edge_type],
            runner=runners[symbol["id"]],
            runner_ids=[],
            widened_for=None,
            evidence="graph",
            fallback=None,
        )
        for symbol in symbols
        for origin in [origins.get(symbol["id"], any_change)]
        for edge_type in ["RAN" if symbol["id"] in origins else "IMPLICIT"]
    ]
