"""Resolves loops, indexes, `await` and operators, which call methods such as `__iter__`."""

from __future__ import annotations

from codehop_ingest.expressions import Apply, Call, CallKind, Element, Expression, Literal, Unknown
from codehop_ingest.language import Protocol
from codehop_ingest.resolve.part import Part
from codehop_ingest.resolve.program import File
from codehop_ingest.resolve.values import (
    ANYTHING,
    AtomicType,
    External,
    Function,
    Instance,
    Values,
    instances_in,
    names_class,
    union,
)

INDEX = "index"


class Protocols(Part):
    def element(self, file: File, element: Element) -> Values:
        protocol = _protocol(file, element.protocol)
        return union([
            self._elements(file, atom, protocol, element.position, element.arguments)
            for atom in self._engine.types.of(file, element.base)
        ])  # fmt: skip

    def of_instance(self, instance: Instance, protocol: str, position: int | None) -> Values:
        """As `element`, for a value that no expression of its own language stands for."""
        file = instance.cls.file
        return self._elements(file, instance, _protocol(file, protocol), position, ())

    def index(self, file: File, atom: AtomicType, apply: Apply) -> Values:
        if type(atom) is External:
            # It may be a generic class, whose name must survive, or a container of anything.
            return (atom,) if names_class(atom) else (External(f"{atom.name}[]", certain=False),)
        only = apply.arguments[0] if len(apply.arguments) == 1 else None
        text = only.text if type(only) is Literal else ""
        position = int(text) if text.removeprefix("-").isdecimal() else None
        return self._elements(file, atom, _protocol(file, INDEX), position, apply.arguments)

    def implicit_callees(self, file: File, expression: Element | Apply) -> list[Function]:
        """The methods that a loop, an index or an operator runs, if declarations alone show them.

        An inferred receiver is too weak a ground for a call that the source does not write out.
        """
        engine, before = self._engine, self._engine.memo.unstable_reads
        protocol = _protocol(file, expression.protocol if type(expression) is Element else INDEX)
        if (name := protocol.steps[0]) not in engine.members.names:
            return []
        bases = instances_in(engine.generics.concrete(engine.types.of(file, expression.base)))
        found = engine.members.value_on(bases, name)
        found = tuple([a for a in found if type(a) is Function and a.scope.name == name])
        call = Call(Unknown(), expression.arguments, kind=CallKind.SILENT)
        found = engine.overloads[file.program].chosen_implicitly(file, call, found)
        is_inferred = engine.memo.unstable_reads != before
        return [each for each in found if type(each) is Function and not is_inferred]

    def _elements(
        self,
        file: File,
        atom: AtomicType,
        protocol: Protocol,
        position: int | None,
        arguments: tuple[Expression, ...],
    ) -> Values:
        concrete = self._engine.generics.concrete((atom,))
        if concrete != (atom,):
            elements = union(
                [self._elements(file, each, protocol, position, arguments) for each in concrete]
            )
            return (atom,) if protocol.or_self and elements == concrete else elements
        if type(atom) is Instance and atom.items is not None and position is not None:
            return atom.items[position] if -len(atom.items) <= position < len(atom.items) else ()
        if type(atom) is External:
            return (atom if protocol.or_self else External(f"{atom.name}[]", certain=False),)
        if protocol.yielded is not None and (function := self._engine.signatures.of(atom)):
            return self._yielded(function, protocol.yielded)
        values: Values = (atom,)
        for step in protocol.steps:
            stepped = union([self._step(file, each, step, arguments) for each in values])
            if stepped == ANYTHING and protocol.or_self:
                break
            values = stepped
        return ANYTHING if position and protocol.or_self and values == (atom,) else values

    def _yielded(self, function: Function, position: int) -> Values:
        signatures = self._engine.signatures
        callbacks = [signatures.of(a) for first in signatures.declared(function)[:1] for a in first]
        passed = [signatures.declared(each) for each in callbacks if each]
        return union([types[position] for types in passed if position < len(types)]) or ANYTHING

    def _step(
        self, file: File, atom: AtomicType, name: str, arguments: tuple[Expression, ...]
    ) -> Values:
        engine = self._engine
        found = engine.members.declared(atom, name) if type(atom) is Instance else ()
        if not found:
            return ANYTHING
        values = engine.binding_types.values(found)
        if not any(type(each) is Function and each.scope.name == name for each in values):
            return values
        call = Call(Unknown(), arguments, kind=CallKind.SILENT)
        chosen = engine.overloads[file.program].chosen(file, call, values)
        result = engine.calls.call_result
        return union([result(file, call, each) for each in chosen if type(each) is Function])


def _protocol(file: File, name: str) -> Protocol:
    return file.rules.protocols.get(name) or Protocol((name,))
