"""The pass that adds DATA_FLOWS edges: how values move between functions and variables.

Each file's code is read once, into a constraint graph (`solver`). Solving it tells which slots,
such as parameters or other functions' results, each value is made from. A call's result gets only
those of its own arguments that the callee returns, so nothing passes between a helper's callers.

What each function returns is all that files tell each other. They do so in rounds, and each item
keeps the round that found it. So functions that call each other cannot keep up, after an edit,
what neither has a reason for any more.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Iterator

from codehop_ingest.dataflow.analysis import Analysis
from codehop_ingest.dataflow.functions import Returned
from codehop_ingest.dataflow.origins import slots_of
from codehop_ingest.dataflow.solver import Place, Vertex
from codehop_ingest.graph.builder import FieldFlow, GraphBuilder
from codehop_ingest.resolve import Symbol
from codehop_ingest.tables import Rows, Tables
from codehop_queries.model.flow_slots import LOCAL

__all__ = ["DataFlow"]


class DataFlow:
    """That of some files, which are given by their paths."""

    def __init__(self, tables: Tables) -> None:
        self._tables = tables
        self._files: dict[str, Analysis] = {}
        self._readers: dict[str, list[tuple[str, Vertex, bool]]] = defaultdict(list)
        self._waiting: dict[int, list[tuple[str, Vertex, int | str, Place]]] = defaultdict(list)

    @property
    def is_waiting(self) -> bool:
        return bool(self._waiting)

    def begin(self, builder: GraphBuilder, fields: Iterable[FieldFlow]) -> Rows:
        """Read a file, and give what its functions are seen to return without any other's."""
        analysis = Analysis(builder, fields)
        self._files[path := analysis.file.facts.path] = analysis
        for (key, is_dispatched), vertex in analysis.functions.foreign.items():
            self._readers[key].append((path, vertex, is_dispatched))
        analysis.solver.drain()
        return analysis.functions.rows()

    def run_round(self, number: int, changed: Iterable[str]) -> Iterator[tuple[str, Rows]]:
        """Take in what the round before has found, for which `changed` are the keys."""
        for key in self._readers if number == 1 else self._readers.keys() & changed:
            row = self._tables.value(key, Returned)
            for path, vertex, is_dispatched in self._readers[key] if row else ():
                assert row
                for origin, place, found in row.of(is_dispatched):
                    if found >= number - 1:
                        self._waiting[found].append((path, vertex, origin, place))
        fed = {}
        for path, vertex, origin, place in self._waiting.pop(number - 1, ()):
            fed[path] = analysis = self._files[path]
            analysis.solver.add(vertex, origin, place)
        for path, analysis in fed.items():
            analysis.solver.round = number
            analysis.solver.drain()
            yield path, analysis.functions.rows()

    def finish(self, path: str) -> GraphBuilder:
        """Add a file's edges, and each function's parameters and returned slots."""
        analysis = self._files.pop(path)
        builder = analysis.builder
        self._readers.clear()
        analysis.solver.solve()
        _add_cuts(builder, analysis)
        for symbol, summary in analysis.functions.by_symbol.items():
            if summary.parameters:
                builder.properties(symbol.id)["parameters"] = summary.parameters
            if returned := slots_of(summary.result.value) - {LOCAL}:
                builder.properties(symbol.id)["returned_slots"] = sorted(returned)
        builder.edges |= {(it.type, it.source, it.target): it for it in analysis.flows.edges()}
        analysis.solver.release()
        return builder


def _add_cuts(builder: GraphBuilder, analysis: Analysis) -> None:
    """One for each function, at its first line with such a value."""
    cut, lines = analysis.solver.cut, dict[Symbol, int]()
    for summary in analysis.functions.by_symbol.values():
        if summary.result in cut and (own := summary.scope.owner.definition):
            lines[summary.scope.owner] = own.line
    for user, line in analysis.flows.users_of(cut):
        lines[user] = min(line, lines.get(user, line))
    for user, line in lines.items():
        builder.add_cut(user.file, line, "a value's origins")
