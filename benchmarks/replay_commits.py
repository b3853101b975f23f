"""Replays a repository's last commits, and compares each update with a fresh index.

    python benchmarks/replay_commits.py [REPOSITORY] [--commits 100] [--fresh-every 10]

After every commit, the updated project is read back from Neo4j and compared with the rows of that
commit's whole graph: every node, edge and property. That checks the written
differences and the skipping of work. Every so often, and at the end, it is also compared with a
fresh project made with an empty cache, which checks the caches too.

The repository is cloned, never changed. It uses the configured Neo4j, and removes its projects.
"""

import argparse
import json
import statistics
import subprocess
import sys
import tempfile
import time
import uuid
from contextlib import suppress
from pathlib import Path
from typing import Any
from unittest.mock import patch

from codehop import CodeGraph, RequestError, indexing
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
    parser.add_argument("--fresh-every", type=int, default=10, metavar="N")
    arguments = parser.parse_args()
    if min(arguments.commits, arguments.fresh_every) < 1:
        parser.error("--commits and --fresh-every must be at least 1")
    with tempfile.TemporaryDirectory() as scratch:
        clone = Path(scratch) / "clone"
        git(Path(scratch), "clone", "-q", "--", str(arguments.repository.resolve()), str(clone))
        commits = git(clone, "rev-list", "--first-parent", f"-{arguments.commits + 1}", "HEAD")
        report = replay(clone, commits.split()[::-1], arguments.fresh_every)
    print(json.dumps(report, indent=2))
    return 1 if report["differences"] else 0


def replay(clone: Path, commits: list[str], fresh_every: int) -> dict[str, Any]:
    """The first commit that has any source is the base, and each later one an update."""
    address = address_of(load_settings())
    connection = {f"neo4j_{key}": value for key, value in vars(address).items()}
    project = f"replay-{uuid.uuid4().hex[:8]}"
    updates: list[float] = []
    fresh: list[float] = []
    differences = 0
    with (
        Database(address) as database,
        CodeGraph(cache=clone.parent / "cache", embed=False, **connection) as graph,
    ):
        try:
            for number, commit in enumerate(commits):
                git(clone, "checkout", "-q", "--detach", commit)
                try:
                    seconds, built = timed_index(graph, clone, project)
                except NoSource:
                    continue
                updates.append(seconds)
                stored = stored_rows(database, project)
                wrong = differing(stored, rows_of(built))
                if commit == commits[-1] or (number and number % fresh_every == 0):
                    cache = clone.parent / f"cache-{number}"
                    with CodeGraph(cache=cache, embed=False, **connection) as cold:
                        fresh.append(timed_index(cold, clone, project + "-fresh")[0])
                        wrong += differing(stored, stored_rows(database, project + "-fresh"))
                        cold.remove(project + "-fresh")
                differences += len(wrong)
                print(number, commit[:12], f"{seconds:.1f} s", *wrong[:5], file=sys.stderr)
        finally:
            for name in (project, project + "-fresh"):
                with suppress(RequestError):
                    graph.remove(name)
    return {
        "head": commits[-1],
        "updates": len(updates) - 1,
        "fresh_indexes": len(fresh),
        "last_nodes_and_edges": len(stored),
        "differences": differences,
        "median_update_seconds": round(statistics.median(updates[1:] or updates), 2),
        "median_fresh_seconds": round(statistics.median(fresh), 2),
    }


def timed_index(graph: CodeGraph, clone: Path, project: str) -> tuple[float, Graph]:
    """How long an index took, and the whole graph that it made, or would have if it skipped."""
    started = time.perf_counter()
    with patch.object(indexing, "publish", wraps=indexing.publish) as publish:
        graph.index(clone, project)
    seconds = time.perf_counter() - started
    if publish.called:
        return seconds, publish.call_args.args[2]
    return seconds, ingest(clone, history_commits=load_settings().history_commits).graph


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
