"""Builds Commit and PullRequest nodes from git, with TOUCHES edges to what each edited."""

from collections.abc import Callable, Container, Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from codehop_ingest.changes.history.cache import HistoryCache
from codehop_ingest.changes.history.edits import Today, edited_symbols
from codehop_ingest.changes.history.log import Log
from codehop_ingest.changes.history.objects import BlobChange, Commit, Objects
from codehop_ingest.changes.history.pull_requests import PullRequest
from codehop_ingest.system.decoding import printable
from codehop_ingest.system.git import GitError, WorkTree
from codehop_queries.model.rows import Edge, Graph, Node

MOST_FILES = 200
"""A change to more indexed files than this is an import or a sweep, and says nothing about any."""

_SHORT_SHA = 12


@dataclass(slots=True)
class _Event:
    """A commit or a pull request, with its changes by the files' paths today."""

    node: Node
    changes: list[tuple[str, BlobChange]] = field(default_factory=list)


def history_of(
    files: Container[str],
    today: Today,
    tree: WorkTree,
    head: str,
    *,
    commits: int,
    cache_folder: Path | None,
    progress: Callable[[int, int], None],
) -> tuple[Graph, list[str]]:
    """The rows of the newest `commits` commits up to `head`, and any warnings.

    An edge may lead to a symbol that is gone.
    """
    cache = HistoryCache(cache_folder, tree.folder)
    try:
        objects = Objects(tree)
        log = Log(objects, cache, head, commits)
        events = _events(log, files)
        changes = {change for event in events for _, change in event.changes}
        edited = edited_symbols(changes, objects, cache, today, progress)
    except GitError as error:
        return Graph([], []), [
            f"The graph has no history, because {printable(str(error))}. It needs a clone with its "
            "old files, which `--filter` leaves out. CODEHOP_HISTORY_COMMITS=0 turns history off."
        ]
    cache.save()
    graph = Graph([event.node for event in events], [])
    for event in events:
        touched = {path + name for path, change in event.changes for name in ("", *edited[change])}
        graph.edges += [Edge("TOUCHES", event.node.id, each, {}) for each in sorted(touched)]
    return graph, cache.warnings


def _events(log: Log, files: Container[str]) -> list[_Event]:
    """Cherry-picks repeat a pull request's number. The newest describes it, and all count."""
    events: dict[str, _Event] = {}
    for commit in log.commits:
        known = log.changes(commit)
        changes = [(path, change) for path, change in known or () if path in files]
        for node in _nodes(commit, log):
            event = events.setdefault(node.id, _Event(node))
            if known is None:
                event.node.properties["incomplete"] = "shallow"
            elif len(changes) > MOST_FILES:
                event.node.properties["incomplete"] = "too_large"
            else:
                event.changes += changes
    return list(events.values())


def _nodes(commit: Commit, log: Log) -> Iterator[Node]:
    shared: dict[str, Any] = {"sha": commit.sha, "time": commit.time}
    if len(commit.parents) < 2:
        own = {"name": commit.sha[:_SHORT_SHA], "title": commit.title, "author": commit.author}
        number = log.pull_request_of.get(commit.sha)
        merged = {"pull_request": number} if number else {}
        yield Node("Commit", f"commit:{commit.sha}", shared | own | merged)
    if request := commit.pull_request:
        yield Node("PullRequest", f"pr:{request.number}", shared | _described(request, commit, log))


def _described(request: PullRequest, merge: Commit, log: Log) -> dict[str, Any]:
    """A merge commit's author is whoever pressed the button, so the branch speaks for it."""
    tip = log.branch_tip(merge) or merge
    return {
        "name": f"#{request.number}",
        "number": request.number,
        "title": request.title or tip.title,
        "author": tip.author,
    }
