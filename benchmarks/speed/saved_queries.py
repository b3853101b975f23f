"""Check that each saved query of Neo4j Browser is quick on a project, and draws little enough.

It runs each with no symbol named, and those that take one with a few. Run it on an idle machine.
"""

import argparse
import sys
import time
from collections.abc import Iterator
from typing import Any

import measuring
from measuring import duration, print_header, print_row
from neo4j.graph import Node, Path

from codehop import CodeGraph
from codehop.server import address_of
from codehop.server.browser_guide import PARAMETERS
from codehop.settings import load_settings
from codehop_queries.db.database import Database
from codehop_queries.db.statements import saved_queries

MOST_SECONDS = 2
MOST_NODES = 50
MOST_ROWS = 100
SYMBOLS = 3


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("project")
    parser.add_argument("queries", nargs="*", help="only these")
    arguments = parser.parse_args()
    project, settings = arguments.project, load_settings()
    with CodeGraph(settings) as graph:
        names = [measuring.busiest(graph, project)]
        names += measuring.random_functions(graph, project, SYMBOLS)
    unset = PARAMETERS | {"project": project}
    named = [unset | {"name": name, "target": names[0]} for name in names]
    failed = []
    print_header("query", "first run", "slowest later run", "rows", "nodes drawn")
    with Database(address_of(settings)) as database:
        for name in arguments.queries or saved_queries():
            text = saved_queries()[name]
            cases = [unset, unset, *(named if "$name" in text else ())]
            times, rows, nodes = zip(*(_run(database, text, each) for each in cases), strict=True)
            print_row(name, duration(times[0]), duration(max(times[1:])), max(rows), max(nodes))
            if max(times) > MOST_SECONDS or max(rows) > MOST_ROWS or max(nodes) > MOST_NODES:
                failed.append(name)
    if failed:
        sys.exit(f"Too slow or too large: {', '.join(failed)}")


def _run(database: Database, text: str, values: dict[str, Any]) -> tuple[float, int, int]:
    """Its seconds, its rows and its distinct nodes."""
    start = time.perf_counter()
    rows = database.reading(lambda transaction: transaction.driver.run(text, values).values())
    return time.perf_counter() - start, len(rows), len(set(_nodes(rows)))


def _nodes(value: object) -> Iterator[Node]:
    if isinstance(value, Node):
        yield value
    elif isinstance(value, Path):
        yield from value.nodes
    elif isinstance(value, list):
        for each in value:
            yield from _nodes(each)


if __name__ == "__main__":
    main()
