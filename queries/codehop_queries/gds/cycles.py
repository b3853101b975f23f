"""`cycles`: the files that import each other, by strongly connected components."""

from collections import Counter
from itertools import pairwise
from typing import TypedDict

from codehop_queries.db.database import Row
from codehop_queries.db.view import View
from codehop_queries.gds.projections import ProjectionSpec, run_algorithm
from codehop_queries.model import options
from codehop_queries.model.answers import Answer
from codehop_queries.model.schema import Symbol
from codehop_queries.traversal.breadth_first import BreadthFirst
from codehop_queries.traversal.symbols import as_symbol

_Imports = dict[str, dict[str, list[int]]]


class Import(TypedDict):
    """The lines on which one file imports another."""

    source: str
    target: str
    lines: list[int]


class Cycle(TypedDict):
    """Files of which each leads to all the others, and one shortest cycle among them."""

    size: int
    files: list[Symbol]
    imports: list[Import]
    shortest: list[Import]


class Cycles(Answer):
    """The import cycles, largest first."""

    include_tests: bool
    total: int
    truncated: bool
    cycles: list[Cycle]


def cycles(view: View, *, include_tests: bool, limit: int) -> Cycles:
    """`CodeGraph.cycles` documents the arguments."""
    options.check_number("limit", limit, 1)
    spec = ProjectionSpec(("IMPORTS",), ("outbound",), include_tests=include_tests, own=False)
    found = [
        sorted(row["files"], key=lambda file: file["symbol"]["id"])
        for row in run_algorithm(view, spec, "cycles/components")
    ]
    found.sort(key=lambda files: (-len(files), files[0]["symbol"]["id"]))
    return Cycles(
        **view.answer,
        include_tests=include_tests,
        total=len(found),
        truncated=len(found) > limit,
        cycles=[_cycle(files) for files in found[:limit]],
    )


def _cycle(files: list[Row]) -> Cycle:
    members = {file["symbol"]["id"] for file in files}
    imports: _Imports = {
        file["symbol"]["id"]: {to: lines for to, lines in sorted(file["imports"]) if to in members}
        for file in files
    }

    def described(source: str, target: str) -> Import:
        return Import(source=source, target=target, lines=imports[source][target])

    return Cycle(
        size=len(files),
        files=[as_symbol(file["symbol"]) for file in files],
        imports=[described(source, target) for source in imports for target in imports[source]],
        shortest=[described(*pair) for pair in pairwise(_shortest_cycle(imports))],
    )


def _shortest_cycle(imports: _Imports) -> list[str]:
    """Files in order, with the first again at the end."""
    best: list[str] = []
    left = dict(imports)
    importers = Counter(target for targets in imports.values() for target in targets)
    for start in imports:
        if start not in left:
            continue
        best = _cycle_through(left, start, len(best) or len(imports) + 2) or best
        # No other cycle passes through it, nor through what only it leads to.
        spent = [start]
        while spent:
            for target in left.pop(spent.pop(), ()):
                importers[target] -= 1
                spent += [] if importers[target] else [target]
    return best


def _cycle_through(imports: _Imports, start: str, to_beat: int) -> list[str]:
    """A shortest cycle through `start` among some files, if it has fewer than `to_beat`."""
    search = BreadthFirst({start: start})  # Each file, with the one that led to it.
    for _ in search.hops(to_beat - 2):
        for file in search.frontier:
            if start in imports[file]:
                path = [start, file]
                while path[-1] != start:
                    path.append(search.reached[path[-1]])
                return path[::-1]
        search.advance((to, at) for at in search.frontier for to in imports[at] if to in imports)
    return []
