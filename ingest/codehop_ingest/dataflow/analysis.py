"""Holds the parts of the data-flow analysis, and turns each file's facts into constraints."""

from __future__ import annotations

from collections.abc import Container, Iterable

from codehop_ingest import expressions as e
from codehop_ingest.dataflow.calls import CallFlows
from codehop_ingest.dataflow.edges import FlowEdges
from codehop_ingest.dataflow.expressions import Expressions, first_line
from codehop_ingest.dataflow.functions import Functions
from codehop_ingest.dataflow.referents import author_of, variable_of
from codehop_ingest.dataflow.solver import Solver
from codehop_ingest.dataflow.variables import Variables
from codehop_ingest.facts import Binding, ScopeKind
from codehop_ingest.graph.builder import FieldFlow
from codehop_ingest.resolve import File, Resolver, Scope, Symbol
from codehop_queries.model.flow_slots import VALUE


class Analysis:
    def __init__(self, resolver: Resolver) -> None:
        self.resolver = resolver
        self.solver = Solver()
        self.flows = FlowEdges()
        self.variables = self._new_variables()
        self.functions = self._new_functions()
        self.calls = CallFlows(self)
        self.expressions = Expressions(self)

    def read(self, file: File, owners: Container[Symbol]) -> None:
        """Feed the solver with the code of some of a file's symbols."""
        facts, scopes = file.facts, file.scopes
        for binding in facts.bindings:
            if not binding.is_alias and author_of(scopes[binding.scope], binding) in owners:
                self._binding(scopes[binding.scope], binding)
        for statement in facts.statements:
            if (owner := scopes[statement.scope].owner) in owners:
                self.expressions.run(owner, statement.expression)
        for store in facts.stores:
            if (owner := scopes[store.scope].owner) in owners:
                self.variables.store(owner, store)
        for scope in file.scopes_of(ScopeKind.FUNCTION):
            if scope.owner in owners:
                self._function(scope)
        for symbol, definition in zip(file.symbols, facts.definitions, strict=True):
            for decorator in definition.decorators:
                if type(decorator.callee) is e.Call and (symbol.parent or file.symbol) in owners:
                    self.expressions.run(symbol.parent or file.symbol, decorator.callee)

    def read_fields(self, flows: Iterable[FieldFlow]) -> None:
        """Feed the solver with the uses of fields that are written as no members."""
        for user, field, line, value in flows:
            if value is None:
                self.flows.take(field, VALUE, user, line)
            else:
                self.flows.write(user, self.expressions.value(user, value), field, line)

    def _new_variables(self) -> Variables:
        return Variables(self)

    def _new_functions(self) -> Functions:
        return Functions(self)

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
