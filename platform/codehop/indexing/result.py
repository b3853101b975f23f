"""The result of `CodeGraph.index`, which is also what `codehop index --json` prints."""

from __future__ import annotations

import json
from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from typing import TYPE_CHECKING, NotRequired, TypedDict, cast

from codehop_queries.errors import CodehopError

if TYPE_CHECKING:
    from codehop.embedding.job import Embedded
    from codehop_ingest.graph.counts import CallCounts
    from codehop_ingest.pipeline import Ingested
    from codehop_ingest.tasks.build import Build
    from codehop_queries.db.database import Row

_FILES_NAMED = 3


class SkippedFile(TypedDict):
    """A source file that is not in the graph, or a whole folder, whose path ends in `/`."""

    file: str
    reason: str


class FileProblems(TypedDict):
    """A file that was indexed as far as its syntax errors allowed."""

    file: str
    problems: list[str]


class FailedFile(TypedDict):
    """A file that could not be read or parsed. With `kept`, the graph has an earlier version."""

    file: str
    reason: str
    kept: bool


class CutSearch(TypedDict):
    """A place where a search ran out of steps, so that the graph may lack what it `sought`."""

    file: str
    line: int
    sought: str


class CallTotals(TypedDict):
    """Call sites: bound to the project's own code, known to leave it, and neither."""

    resolved: int
    external: int
    unresolved: int


class Reason(TypedDict):
    """Why some files were resolved. With no `files`, it is why all were."""

    reason: str
    files: list[str]


class Coverage(TypedDict):
    """How complete a graph is. The project keeps this as its details."""

    symbols: int
    calls: CallTotals
    skipped: list[SkippedFile]
    failed_files: list[FailedFile]
    syntax_problems: list[FileProblems]
    cuts: list[CutSearch]
    masked_secrets: int


class IndexResult(Coverage):
    """What an index did. docs/indexing.md describes each key."""

    project: str
    view_of: NotRequired[str]
    commit: str | None
    dirty: bool
    files: int
    changed_files: int
    parsed_files: int
    resolved_files: int
    why_resolved: list[Reason]
    nodes: int
    edges: int
    most_called: str | None
    embedding: Embedded | None
    warnings: list[str]


def unchanged_result(project: str, stored: Row, warnings: Sequence[str] = ()) -> IndexResult:
    """The result for a project that needed no work, from its stored properties."""
    return result_of(project, stored, json.loads(stored["details"]), warnings)


def result_of(
    project: str, totals: Row, details: Mapping[str, object], warnings: Sequence[str]
) -> IndexResult:
    """From a project's commit and counts, and its coverage."""
    result = {
        "project": project,
        **{key: totals[key] for key in ("commit", "dirty", "files")},
        **{key: totals.get(key, 0) for key in ("changed_files", "parsed_files", "resolved_files")},
        "why_resolved": totals.get("why_resolved", []),
        **{key: totals[key] for key in ("nodes", "edges")},
        **{key: details[key] for key in (*Coverage.__annotations__, "most_called")},
        "embedding": None,
        "warnings": list(warnings),
    }
    return cast(IndexResult, result)


def failure_message(result: IndexResult) -> str | None:
    """What to tell the user if a graph was published though some of its files failed."""
    if not (failed := result["failed_files"]):
        return None
    parts = [
        f"{each['file']} is {'as the graph had it before' if each['kept'] else 'left out'} "
        f"({each['reason']})"
        for each in failed[:_FILES_NAMED]
    ]
    if len(failed) > _FILES_NAMED:
        parts.append(f"{len(failed) - _FILES_NAMED:,} more files failed")
    return (
        f"The graph was published, but {'; '.join(parts)}. The next run tries again. "
        "To leave a file out for good, name it in .codehopignore."
    )


def with_vectors(result: IndexResult, embed: Callable[[str], Embedded]) -> IndexResult:
    """Embed a project that has been published. Whatever goes wrong, its graph stands."""
    try:
        embedded = embed(result["project"])
    except CodehopError as error:
        warning = f"The graph is ready, but embedding it failed: {error} `codehop embed` goes on."
        return {**result, "warnings": [*result["warnings"], warning]}
    warnings = [*result["warnings"], *embedded["warnings"]]
    return {**result, "embedding": embedded, "warnings": warnings}


def coverage_of(ingested: Ingested) -> Coverage:
    build = ingested.build
    return {
        "symbols": build.symbols,
        "calls": _calls_of(build.calls),
        "skipped": [{"file": entry.file, "reason": entry.reason} for entry in ingested.skipped],
        "failed_files": [
            {"file": fault.file, "reason": fault.reason, "kept": fault.kept}
            for fault in ingested.faults
        ],
        "syntax_problems": [
            {"file": file, "problems": problems} for file, problems in ingested.problems.items()
        ],
        "cuts": [{"file": file, "line": line, "sought": what} for file, line, what in build.cuts],
        "masked_secrets": ingested.masked_secrets,
    }


def _calls_of(counts: CallCounts) -> CallTotals:
    return CallTotals(
        resolved=counts.resolved, external=counts.external, unresolved=counts.unresolved
    )


def reasons_of(build: Build) -> list[Reason]:
    if build.why_all:
        return [{"reason": build.why_all, "files": []}]
    by_reason = defaultdict(list)
    for path, reason in build.resolved.items():
        by_reason[reason].append(path)
    return [{"reason": reason, "files": files} for reason, files in by_reason.items()]


def most_called_of(callers: Mapping[str, int]) -> str | None:
    """A good function to trace first."""
    return min(callers, key=lambda callee: (-callers[callee], callee), default=None)
