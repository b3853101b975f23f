"""Holds the parts of the data-flow analysis, and turns a file's facts into constraints."""

from __future__ import annotations

from collections.abc import Iterable

from codehop_ingest import expressions as e
from codehop_ingest.dataflow.calls import CallFlows
from codehop_ingest.dataflow.edges import FlowEdges
from codehop_ingest.dataflow.expressions import Expressions, first_line
from codehop_ingest.dataflow.functions import Functions
from codehop_ingest.dataflow.referents import author_of, variable_of
from codehop_ingest.dataflow.solver import Solver
from codehop_ingest.dataflow.variables import Variables
from codehop_ingest.facts import Binding, ScopeKind
from codehop_ingest.graph.builder import FieldFlow, GraphBuilder
from codehop_ingest.resolve import File, Scope
from codehop_queries.model.flow_slots import VALUE


class Analysis:
    """`fields` are the uses of fields that are written as no members."""

    def __init__(self, builder: GraphBuilder, fields: Iterable[FieldFlow]) -> None:
        self.builder, self.resolver, (self.file,) = builder, builder.resolver, builder.files
        self.solver = Solver()
        self.flows = FlowEdges()
        self.variables = Variables(self)
        self.functions = Functions(self)
        self.calls = CallFlows(self)
        self.expressions = Expressions(self)
        self._read(self.file)
        for user, field, line, value in (each for each in fields if each.user.file is self.file):
            if value is None:
                self.flows.take(field, VALUE, user, line)
            else:
                self.flows.write(user, self.expressions.value(user, value), field, line)
        self.variables.release()

    def _read(self, file: File) -> None:
        facts, scopes = file.facts, file.scopes
        for binding in facts.bindings:
            if not binding.is_alias:
                self._binding(scopes[binding.scope], binding)
        for statement in facts.statements:
            self.expressions.run(scopes[statement.scope].owner, statement.expression)
        for store in facts.stores:
            self.variables.store(scopes[store.scope].owner, store)
        for scope in file.scopes_of(ScopeKind.FUNCTION):
            self._function(scope)
        for symbol in file.symbols:
            for decorator in symbol.decorators:
                if type(decorator.callee) is e.Call:
                    self.expressions.run(symbol.parent or file.symbol, decorator.callee)

    def _binding(self, home: Scope, binding: Binding) -> None:
        if binding.value is None:
            return
        author = author_of(home, binding)
        value = self.expressions.value(author, binding.value)
        variable = variable_of(home, binding)
        if variable is not None and (value or author is not variable.parent):
            self.flows.write(author, value, variable, first_line(binding.value))
        if value and (variable is None or home.symbol is None):
            self.solver.feed(value, self.variables.vertex(binding))

    def _function(self, scope: Scope) -> None:
        summary, read = self.functions.of(scope), self.expressions
        for parameter, origin in zip(scope.facts.parameters, summary.inputs, strict=True):
            vertex = self.variables.vertex(scope.file.facts.bindings[parameter.binding])
            self.solver.add(vertex, origin)
            if parameter.default is not None:
                self.solver.feed(read.value(scope.owner, parameter.default), vertex)
        if scope.facts.result is not None:
            self.solver.feed(read.value(scope.owner, scope.facts.result), summary.result)
