"""Loops, indexes, `await` and operators: values drawn by members that the source does not spell."""

from __future__ import annotations

from typing import TYPE_CHECKING

from codehop_ingest.expressions import Apply, Call, CallKind, Element, Expression, Literal, Unknown
from codehop_ingest.language import Protocol
from codehop_ingest.resolve.program import File
from codehop_ingest.resolve.values import (
    ANYTHING,
    AtomicType,
    External,
    Function,
    Instance,
    Values,
    names_class,
    union,
)

if TYPE_CHECKING:
    from codehop_ingest.resolve.engine import Engine

INDEX = "index"


class Protocols:
    def __init__(self, engine: Engine) -> None:
        self._engine = engine

    def element(self, file: File, element: Element) -> Values:
        protocol = _protocol(file, element.protocol)
        return union([
            self._elements(file, atom, protocol, element.position, element.arguments)
            for atom in self._engine.types.of(file, element.base)
        ])  # fmt: skip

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
        memo = self._engine.memo
        before, members = memo.unstable_reads, self._first_step(file, expression)
        return (
            [each for each in members if type(each) is Function]
            if memo.unstable_reads == before
            else []
        )

    def _first_step(self, file: File, expression: Element | Apply) -> Values:
        """The members that run first when something is drawn from a value."""
        engine = self._engine
        name = _protocol(file, expression.protocol if type(expression) is Element else INDEX).steps[
            0
        ]
        if name not in engine.members.names:
            return ()
        bases = engine.generics.concrete(engine.types.of(file, expression.base))
        found = engine.members.value_on(tuple([a for a in bases if type(a) is Instance]), name)
        found = tuple([a for a in found if type(a) is Function and a.scope.name == name])
        if not file.rules.implements_apart and (len(found) < 2 or not file.rules.overloads_by_type):
            return found
        call = Call(Unknown(), expression.arguments, kind=CallKind.SILENT)
        return engine.overloads.chosen(file, call, found)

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
        if position is not None and protocol.or_self and values == (atom,) and position:
            return ANYTHING
        return values

    def _yielded(self, function: Function, position: int) -> Values:
        signatures = self._engine.signatures
        callbacks = [signatures.of(a) for first in signatures.declared(function)[:1] for a in first]
        passed = [signatures.declared(each) for each in callbacks if each]
        return union([types[position] for types in passed if position < len(types)]) or ANYTHING

    def _step(
        self, file: File, atom: AtomicType, name: str, arguments: tuple[Expression, ...]
    ) -> Values:
        engine = self._engine
        if type(atom) is not Instance:
            return ANYTHING
        found = engine.members.declared(atom, name)
        if not found:
            return ANYTHING
        is_method = any(
            type(each) is Function and each.scope.name == name
            for each in engine.binding_types.values(found)
        )
        if not is_method:
            return engine.binding_types.values(found)
        call = Call(Unknown(), arguments, kind=CallKind.SILENT)
        return union([
            engine.calls.call_result(file, call, each)
            for each in engine.overloads.chosen(file, call, engine.binding_types.values(found))
            if type(each) is Function
        ])  # fmt: skip


def _protocol(file: File, name: str) -> Protocol:
    return file.rules.protocols.get(name) or Protocol((name,))
