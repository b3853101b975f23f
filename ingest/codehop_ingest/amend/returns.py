"""Data flow through some functions, with what all others hand back taken from the record."""

from __future__ import annotations

from collections.abc import Collection, Iterable
from operator import itemgetter

from codehop_ingest.amend.recalled import Recalled
from codehop_ingest.dataflow.analysis import Analysis
from codehop_ingest.dataflow.functions import Functions, Summary
from codehop_ingest.dataflow.referents import author_of
from codehop_ingest.dataflow.solver import Vertex
from codehop_ingest.dataflow.variables import Variables
from codehop_ingest.facts import Binding
from codehop_ingest.graph.builder import FieldFlow
from codehop_ingest.graph.dependencies import Returned
from codehop_ingest.resolve import Resolver
from codehop_ingest.resolve.program import File, Symbol
from codehop_queries.model.amendment import Unfit


class PartialAnalysis(Analysis):
    def __init__(
        self,
        resolver: Recalled,
        files: list[File],
        owners: Collection[Symbol],
        fields: Iterable[FieldFlow],
    ) -> None:
        self.record, self.owners = resolver.record, owners
        self.own_bindings = {
            id(binding)
            for file in files
            for binding in file.facts.bindings
            if author_of(file.scopes[binding.scope], binding) in owners
        }
        self.recalled: list[tuple[Vertex, Returned]] = []
        self.expected: list[tuple[Vertex, Returned]] = []
        super().__init__(Resolver(resolver))
        for file in files:
            self.read(file, owners)
        self.read_fields(fields)
        self._solve()

    def _solve(self) -> None:
        """The functions must hand back what they did, each thing on the strength of older ones.

        Else two that call each other could keep up what neither has a reason for any more.
        """
        solver = self.solver
        items = [
            (*item, vertex) for vertex, held in self.recalled if vertex.watchers for item in held
        ]
        due = sorted(
            ((*item, vertex) for vertex, held in self.expected for item in held), key=itemgetter(2)
        )
        waiting = sorted(items, key=itemgetter(2), reverse=True)
        for origin, place, time, vertex in due:
            while waiting and waiting[-1][2] < time:
                *item, _, other = waiting.pop()
                solver.add(other, *item)
            solver.drain()
            if (origin, place) not in vertex.items:
                raise Unfit("a function hands back less than it did")
        for origin, place, _, vertex in waiting:
            solver.add(vertex, origin, place)
        solver.solve()
        if any(len(vertex.items) != len(held) for vertex, held in self.expected):
            raise Unfit("a function hands back more than it did")

    def _new_variables(self) -> Variables:
        return _Variables(self)

    def _new_functions(self) -> Functions:
        return _Functions(self)


class _Variables(Variables):
    _analysis: PartialAnalysis

    def vertex(self, binding: Binding) -> Vertex:
        if id(binding) not in self._analysis.own_bindings:
            raise Unfit("a function shares a local variable with the code around it")
        return super().vertex(binding)


class _Functions(Functions):
    _analysis: PartialAnalysis

    def add(self, file: File) -> None:
        super().add(file)
        returned = self._analysis.record.inferred(file).returned
        for symbol in file.symbols:
            if summary := self.by_id.get(symbol.id):
                self._recall(symbol, summary, *returned.get(symbol.id, ([], None)))

    def _recall(
        self, symbol: Symbol, summary: Summary, own: Returned, together: Returned | None
    ) -> None:
        analysis = self._analysis
        vertices = analysis.expected if symbol in analysis.owners else analysis.recalled
        vertices.append((summary.returned, own))
        if together is not None:
            summary.dispatched = Vertex()
            analysis.recalled.append((summary.dispatched, together))
