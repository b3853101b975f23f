"""Replays a repository's last commits, and compares each update with a fresh index.

    python benchmarks/replay_commits.py [REPOSITORY] [--commits 100] [--compare-every 1]

After every commit, the updated project is read back from Neo4j and compared with the rows of a
first index of that commit, made with no cache: every node, edge and property. `--compare-every`
does that less often, for a large project. At the end, a fresh project is published and compared.

The repository is cloned, never changed. It uses the configured Neo4j, and removes its projects.
"""

import argparse
import json
import math
import statistics
import subprocess
import sys
import tempfile
import time
import uuid
from contextlib import suppress
from pathlib import Path
from typing import Any

from codehop import CodeGraph, RequestError
from codehop.indexing.result import IndexResult
from codehop.server import address_of
from codehop.settings import load_settings
from codehop_ingest.pipeline import NoSource, ingest
from codehop_queries.db.database import Database
from codehop_queries.db.statements import Statement
from codehop_queries.model.rows import Graph
from codehop_queries.publishing.digests import node_properties

STORED = Statement(
    "MATCH (n:Code {project: $project}) WHERE n.id IS NOT NULL RETURN properties(n) AS node, "
    "[(n)-[r {_own: true}]->(m) | [type(r), m.id, properties(r)]] AS edges"
)

Rows = dict[tuple[str, ...], dict[str, Any]]


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("repository", nargs="?", default=Path(__file__).parents[1], type=Path)
    parser.add_argument("--commits", type=int, default=100)
    parser.add_argument("--compare-every", type=int, default=1, metavar="N")
    arguments = parser.parse_args()
    if min(arguments.commits, arguments.compare_every) < 1:
        parser.error("--commits and --compare-every must be at least 1")
    with tempfile.TemporaryDirectory() as scratch:
        clone = Path(scratch) / "clone"
        git(Path(scratch), "clone", "-q", "--", str(arguments.repository.resolve()), str(clone))
        commits = git(clone, "rev-list", "--first-parent", f"-{arguments.commits + 1}", "HEAD")
        report = replay(clone, commits.split()[::-1], arguments.compare_every)
    print(json.dumps(report, indent=2))
    return 1 if report["differences"] else 0


def replay(clone: Path, commits: list[str], compare_every: int) -> dict[str, Any]:
    """The first commit that has any source is the base, and each later one an update."""
    address = address_of(load_settings())
    connection = {f"neo4j_{key}": value for key, value in vars(address).items()}
    project = f"replay-{uuid.uuid4().hex[:8]}"
    updates: list[float] = []
    shares: list[float] = []
    differences = comparisons = 0
    with (
        Database(address) as database,
        CodeGraph(cache=clone.parent / "cache", embed=False, **connection) as graph,
    ):
        try:
            for number, commit in enumerate(commits):
                git(clone, "checkout", "-q", "--detach", commit)
                try:
                    seconds, result = timed_index(graph, clone, project)
                except NoSource:
                    continue
                updates.append(seconds)
                shares.append(result["resolved_files"] / result["files"])
                wrong = []
                if number and number % compare_every == 0:
                    first = ingest(clone, history_commits=load_settings().history_commits).graph
                    wrong = differing(stored_rows(database, project), rows_of(first))
                    differences, comparisons = differences + len(wrong), comparisons + 1
                done = f"{seconds:.1f} s, {result['resolved_files']} files"
                print(number, commit[:12], done, *wrong[:5], file=sys.stderr)
            with CodeGraph(cache=clone.parent / "empty", embed=False, **connection) as cold:
                fresh, _ = timed_index(cold, clone, project + "-fresh")
            stored = stored_rows(database, project)
            differences += len(differing(stored, stored_rows(database, project + "-fresh")))
        finally:
            for name in (project, project + "-fresh"):
                with suppress(RequestError):
                    graph.remove(name)
    return {
        "head": commits[-1],
        "updates": len(updates) - 1,
        "comparisons": comparisons + 1,
        "last_nodes_and_edges": len(stored),
        "differences": differences,
        "update_seconds": spread(updates[1:] or updates),
        "share_of_files_resolved": spread(shares[1:] or shares),
        "fresh_seconds": round(fresh, 2),
    }


def spread(figures: list[float]) -> dict[str, float]:
    high = sorted(figures)[math.ceil(0.95 * len(figures)) - 1]
    return {"median": round(statistics.median(figures), 4), "p95": round(high, 4)}


def timed_index(graph: CodeGraph, clone: Path, project: str) -> tuple[float, IndexResult]:
    started = time.perf_counter()
    result = graph.index(clone, project)
    return time.perf_counter() - started, result


def rows_of(graph: Graph) -> Rows:
    rows: Rows = {(node.id,): node_properties(node) for node in graph.nodes}
    return rows | {(e.source, e.type, e.target): dict(e.properties) for e in graph.edges}


def stored_rows(database: Database, project: str) -> Rows:
    rows: Rows = {}
    for row in database.read(STORED, project=project):
        node = row["node"]
        del node["project"]
        rows[node["id"],] = node
        for kind, target, properties in row["edges"]:
            del properties["_own"]
            key = (node["id"], kind, target)
            rows[(*key, "again") if key in rows else key] = properties
    return rows


def differing(first: Rows, second: Rows) -> list[tuple[str, ...]]:
    return sorted(key for key in first.keys() | second.keys() if first.get(key) != second.get(key))


def git(folder: Path, *arguments: str) -> str:
    return subprocess.check_output(["git", "-C", folder, *arguments], text=True)


if __name__ == "__main__":
    sys.exit(main())
