"""Indexing a folder: build its graph while the server is reached, then publish it."""

import os
import threading
from collections import Counter
from collections.abc import Callable
from concurrent.futures import Future
from pathlib import Path
from typing import TypedDict

from codehop.embedding.job import Embedded
from codehop.progress import Progress, no_progress
from codehop.settings import Settings
from codehop_ingest.decoding import printable
from codehop_ingest.discover import existing_folder
from codehop_ingest.pipeline import Ingested, ingest
from codehop_queries.database import Database
from codehop_queries.errors import CodehopError
from codehop_queries.projects import list_projects
from codehop_queries.publishing import publish
from codehop_queries.publishing.validation import check_project_name
from codehop_queries.rows import Graph

_SYMBOL_LABELS = frozenset({"Class", "Interface", "Function", "Method", "Variable"})
_STAGES = {
    "compare": "Comparing with the stored graph",
    "load": "Loading",
    "switch": "Switching to the new graph",
    "sweep": "Tidying up",
}


class SkippedFile(TypedDict):
    """A source file that is not in the graph, or a whole folder, whose path ends in `/`."""

    file: str
    reason: str


class FileProblems(TypedDict):
    """A file that was indexed as far as its syntax errors allowed."""

    file: str
    problems: list[str]


class Calls(TypedDict):
    """Call sites: bound to the project's own code, known to leave it, and neither."""

    resolved: int
    external: int
    unresolved: int


class Coverage(TypedDict):
    """How complete a graph is. The project keeps this as its details."""

    symbols: int
    calls: Calls
    skipped: list[SkippedFile]
    syntax_problems: list[FileProblems]


class IndexResult(Coverage):
    """What an index did. docs/indexing.md describes each key."""

    project: str
    commit: str | None
    dirty: bool
    files: int
    changed_files: int
    parsed_files: int
    nodes: int
    edges: int
    most_called: str | None
    embedding: Embedded | None
    warnings: list[str]


def index(
    path: str | os.PathLike[str],
    project: str | None = None,
    *,
    settings: Settings,
    connect: Callable[[], Database],
    progress: Progress | None = None,
) -> IndexResult:
    """Make a project's graph describe a folder. `connect` is called in another thread."""
    root = existing_folder(path)
    name = _project_name(project, root)
    report = progress or no_progress
    database: Future[Database] = Future()

    def start_connecting() -> None:
        # A daemon, so that an error or Ctrl-C does not wait for a download to finish.
        threading.Thread(target=_connect, args=(connect, database), daemon=True).start()

    def report_or_give_up(stage: str, done: int, total: int | None) -> None:
        if database.done():
            database.result()  # a wrong password should not take a whole parse to come out
        report(stage, done, total)

    ingested = ingest(
        root,
        cache_folder=settings.cache,
        history_commits=settings.history_commits,
        progress=report_or_give_up,
        on_source=start_connecting,
    )
    coverage = _coverage(ingested)
    published = publish(
        database.result(),
        name,
        ingested.graph,
        commit=ingested.commit,
        dirty=ingested.dirty,
        root=printable(str(root)),
        details=dict(coverage),
        progress=lambda stage, done, total: report(_STAGES.get(stage, stage), done, total),
    )
    return {
        "project": published.project,
        "commit": ingested.commit,
        "dirty": ingested.dirty,
        "files": published.files,
        "changed_files": published.changed_files,
        "parsed_files": ingested.parsed_files,
        "nodes": published.nodes,
        "edges": published.edges,
        **coverage,
        "most_called": _most_called(ingested.graph),
        "embedding": None,
        "warnings": ingested.warnings,
    }


def with_vectors(result: IndexResult, embed: Callable[[str], Embedded]) -> IndexResult:
    """Embed a project that has been published. Whatever goes wrong, its graph stands."""
    try:
        embedded = embed(result["project"])
    except CodehopError as error:
        warning = f"The graph is ready, but embedding it failed: {error} `codehop embed` goes on."
        return {**result, "warnings": [*result["warnings"], warning]}
    warnings = [*result["warnings"], *embedded["warnings"]]
    return {**result, "embedding": embedded, "warnings": warnings}


def _project_name(given: str | None, root: Path) -> str:
    name = printable(root.name if given is None else given)
    check_project_name(name)
    return name


def _connect(connect: Callable[[], Database], outcome: Future[Database]) -> None:
    try:
        database = connect()
        list_projects(database)  # the driver logs in only at the first statement
    except BaseException as error:  # noqa: BLE001 - raised again in the thread that waits for it
        outcome.set_exception(error)
    else:
        outcome.set_result(database)


def _coverage(ingested: Ingested) -> Coverage:
    calls = ingested.calls
    return {
        "symbols": sum(node.label in _SYMBOL_LABELS for node in ingested.graph.nodes),
        "calls": Calls(
            resolved=calls.resolved, external=calls.external, unresolved=calls.unresolved
        ),
        "skipped": [{"file": entry.file, "reason": entry.reason} for entry in ingested.skipped],
        "syntax_problems": [
            {"file": file, "problems": problems} for file, problems in ingested.problems.items()
        ],
    }


def _most_called(graph: Graph) -> str | None:
    """The function or method with the most callers, tests aside: a good one to trace first."""
    source = {node.id: node for node in graph.nodes if not node.properties.get("is_test")}
    functions = {
        node.id
        for node in source.values()
        if node.label in ("Function", "Method") and not node.properties.get("is_constructor")
    }
    callers = Counter(
        edge.target
        for edge in graph.edges
        if edge.type == "CALLS" and edge.target in functions and edge.source in source
    )
    return min(callers, key=lambda callee: (-callers[callee], callee), default=None)
