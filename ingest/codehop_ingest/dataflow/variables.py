"""Data flow through reads and writes of local variables, fields and module variables."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from codehop_ingest import expressions as e
from codehop_ingest.dataflow.origins import Captured
from codehop_ingest.dataflow.referents import (
    ReferentLookup,
    Referents,
    author_of,
    is_local,
    is_reached,
)
from codehop_ingest.dataflow.solver import OWN_STATE, Value, Vertex, picked, placed
from codehop_ingest.facts import Binding, Flag, Store
from codehop_ingest.resolve import ALIGNMENT, Symbol
from codehop_queries.model import flow_slots

if TYPE_CHECKING:
    from codehop_ingest.dataflow.analysis import Analysis

_LONGEST_CHAIN = 100
"""How far back along a chain of calls the variable that holds a container is sought."""


class Variables:
    def __init__(self, analysis: Analysis) -> None:
        self._analysis, self._solver, self._flows = analysis, analysis.solver, analysis.flows
        self._lookup = ReferentLookup(analysis.resolver)
        self._vertices: dict[int, Vertex] = {}
        self._captures: dict[tuple[Value, Symbol, Symbol], Value] = {}
        self.receiver = self._solver.origin(flow_slots.SELF)

    def vertex(self, binding: Binding) -> Vertex:
        """What a local variable holds from one assignment on."""
        vertex = self._vertices.get(key := id(binding) >> ALIGNMENT)
        if vertex is None:
            vertex = self._vertices[key] = Vertex()
        return vertex

    def release(self) -> None:
        """Free what only reading needs."""
        self._lookup = ReferentLookup(self._analysis.resolver)
        self._vertices = {}

    def name(self, reader: Symbol, name: e.Name) -> Value:
        if nearby := self._lookup.nearby(reader.file, name):
            if len(nearby) == 1:
                is_receiver = type(nearby[0].value) is e.Self
                return self.receiver if is_receiver else self.vertex(nearby[0]).value
            return self._solver.compact(tuple([self.vertex(each).value[0] for each in nearby]))
        referents = self._lookup.of(reader.file, name)
        if not referents.is_own:
            return ()
        value = self._read(reader, referents, (), name.line)
        for home, binding in referents.unnamed:
            if type(binding.value) is e.Self:
                return self.receiver
            if home.file is reader.file and is_local(home, binding, reader):
                held, author = self.vertex(binding).value, author_of(home, binding)
                value += self._shared(author, held, reader, name.name, name.line)
        return self._solver.compact(value)

    def member(self, reader: Symbol, member: e.Member, base: Value) -> Value:
        """A member is made from what was written to it, and from the object that it is read on."""
        referents = self._lookup.of(reader.file, member)
        own = self._read(reader, referents, base, member.line) if referents.is_own else ()
        if base is self.receiver:
            return own + (self._solver.origin(OWN_STATE) if referents.is_own else base)
        if base:
            return self._solver.compact(own + picked(base, member.name))
        # An external value such as `sys.argv`, as against a constant or a class.
        is_input = referents.is_external and member.name[:1].islower()
        return self._solver.origin(flow_slots.LOCAL) if is_input else own

    def store(self, writer: Symbol, store: Store) -> None:
        read, target, line = self._analysis.expressions.value, store.target, store.line
        base, key, value = read(writer, target), read(writer, store.key), read(writer, store.value)
        if type(store.key) is not e.Literal:
            self.fill(writer, target, self._solver.mixed(key + value), line)
            return
        name = store.key.text
        referents = self._lookup.of(writer.file, e.Member(target, name))
        is_written = self._write(writer, referents, value, line)
        for setter in referents.accessors:
            if setter.scope.flags & Flag.SETTER:
                self._analysis.calls.implied(writer, setter, base, [value], line, is_used=False)
        held = placed(value, name if type(target) is e.Name else None)
        if not is_written and not referents.accessors:
            self.fill(writer, target, held, line)
        elif held and type(target) is e.Name:
            self._fill_local(writer, target, self._lookup.of(writer.file, target), held, line)

    def assign(self, writer: Symbol, name: e.Name, value: Value, line: int) -> None:
        """Give a variable a further value, which hides none of its others."""
        referents = self._lookup.of(writer.file, name)
        if not self._write(writer, referents, value, line) and value:
            self._fill_local(writer, name, referents, value, line)

    def fill(self, writer: Symbol, container: e.Expression, value: Value, line: int) -> None:
        """Put a value into whichever variable holds a container."""
        for holder in _holders(container) if value else ():
            referents = self._lookup.of(writer.file, holder)
            if self._write(writer, referents, value, line):
                return
            if type(holder) is e.Name:
                self._fill_local(writer, holder, referents, value, line)

    def recapture(self, captured: Captured, reader: Symbol) -> Value:
        """What a closure has captured, as another function sees it."""
        return self._shared(captured.home, captured.value, reader, captured.name, captured.line)

    def _fill_local(
        self, writer: Symbol, name: e.Name, referents: Referents, value: Value, line: int
    ) -> None:
        for home, binding in referents.unnamed:
            is_near = home.file is writer.file and type(binding.value) is not e.Self
            if is_near and is_local(home, binding, writer):
                shared = self._shared(writer, value, author_of(home, binding), name.name, line)
                self._solver.feed(shared, self.vertex(binding))

    def _read(self, reader: Symbol, referents: Referents, receiver: Value, line: int) -> Value:
        value: Value = ()
        for variable in referents.variables:
            if is_reached(reader, variable):
                self._flows.take(variable, flow_slots.VALUE, reader, line)
                value += self._solver.origin(variable.id)
        for getter in referents.accessors:
            if getter.scope.flags & Flag.GETTER:
                value += self._analysis.calls.implied(reader, getter, receiver, [], line, True)
        return value

    def _write(self, writer: Symbol, referents: Referents, value: Value, line: int) -> bool:
        for variable in referents.variables:
            if is_reached(writer, variable):
                self._flows.write(writer, value, variable, line)
        return bool(referents.variables)

    def _shared(self, home: Symbol, value: Value, reader: Symbol, name: str, line: int) -> Value:
        """A value in the code of `home`, as the code of `reader` sees it through a variable."""
        if home is reader:
            return value
        if (value, home, reader) not in self._captures:
            slot = flow_slots.outer(name) if _encloses(home, reader) else flow_slots.inner(name)
            solver, captured = self._solver, Captured(home, name, slot, value, line)
            given, seen = Vertex(), Vertex()
            solver.feed(value, given)
            # A constant stays a constant inside a closure.
            solver.watch(given, lambda origin, place: solver.add(seen, captured))
            self._flows.pass_on(home, value, reader, slot, line)
            self._captures[value, home, reader] = seen.value
        return self._captures[value, home, reader]


def _holders(container: e.Expression) -> Iterator[e.Name | e.Member]:
    """What may hold a container, nearest first: `a.b`, then `a`, for `a.b[0].get(key)`."""
    for _ in range(_LONGEST_CHAIN):
        if type(container) is e.Name or type(container) is e.Member:
            yield container
        if isinstance(container, e.Member | e.Apply | e.Element):
            container = container.base
        elif isinstance(container, e.Narrow | e.Cast) and container.value is not None:
            container = container.value
        elif type(container) is e.Call and type(container.callee) is e.Member:
            container = container.callee.base
        else:
            return


def _encloses(outer: Symbol, inner: Symbol | None) -> bool:
    while inner is not None and inner is not outer:
        inner = inner.parent
    return inner is not None
