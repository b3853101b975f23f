"""Finds what a template's `value.name` is on the project's types, by asking the resolver."""

from __future__ import annotations

from functools import cache
from typing import NamedTuple

from codehop_ingest.facts import ScopeKind
from codehop_ingest.frameworks.dotted_names import NameTable
from codehop_ingest.resolve import (
    AtomicType,
    Class,
    External,
    Instance,
    Module,
    Reason,
    ResolvedBinding,
    Symbol,
    Values,
    bindings_in,
    symbols_in,
)
from codehop_ingest.templates.host import Host

_KNOWN = (Instance, Class, Module)


class Read(NamedTuple):
    values: Values = ()
    """A method stands for its result, since a template calls what it names."""
    symbols: tuple[Symbol, ...] = ()
    doubt: Reason | None = None
    """Why it may be any member of its name."""


class Members:
    def __init__(self, host: Host) -> None:
        self._host, self._resolver = host, host.resolver
        self._stand_ins = NameTable(host.spec.stand_ins.items())
        self.read = cache(self._read)

    def written(self, atom: AtomicType, name: str) -> list[Symbol]:
        setters = self._host.spec.setters_of(name)
        return [
            it for each in setters for it in symbols_in(self._resolver.find_member((atom,), each))
        ]

    def _field_behind(self, atom: AtomicType, name: str) -> tuple[Symbol, ...]:
        field = self._host.spec.derived_from(name)
        return tuple(symbols_in(self._resolver.find_member((atom,), field))) if field else ()

    def _read(self, atom: AtomicType, name: str, arguments: int) -> Read:
        is_declared = not self._host.context.program.rules.dynamic
        if type(atom) is External and atom.certain and is_declared and "." in atom.name:
            return Read((atom,))
        if not isinstance(atom, Instance | Class | Module):
            return Read(doubt=Reason.READ)
        resolver, spelled = self._resolver, self._host.spec.getters(name)
        groups = [
            _fitting(bindings_in(resolver.find_member((atom,), it)), arguments) for it in spelled
        ]
        if any(groups):
            # The field behind a getter may be private to the class that declares both.
            homes = [each.home for group in groups[:-1] for each in group]
            groups += [resolver.own_bindings(home, name) for home in homes]
            values = self._host.results(resolver.values_of(tuple(next(filter(None, groups)))))
            symbols = [it for group in groups for it in symbols_in(tuple(group))]
            # A generated accessor has no symbol of its own.
            return Read(values, tuple(symbols) or self._field_behind(atom, name))
        # What other code stores under the name, or a framework adds, has no declaration.
        added = [it for it in resolver.find_member((atom,), name) if isinstance(it, _KNOWN)]
        if added or isinstance(atom, Module):
            return Read(tuple(added), self._field_behind(atom, name))
        if fields := self._field_behind(atom, name):
            return Read((), fields)
        for member in self._stand_ins.all(self._host.context.names.ancestry(atom.cls)):
            models = self._host.class_member(atom.cls, member)
            if symbols := symbols_in(resolver.find_member(models, name)):
                return Read((), tuple(symbols))
        if type(atom) is Instance and atom.cls.file.is_stub and len(atom.arguments) == 2:
            # A table's entry. Which of its values it is, is known only if all are alike.
            return Read(atom.arguments[1] if len(atom.arguments[1]) == 1 else ())
        is_closed = not resolver.external_bases(atom.cls) and not atom.cls.file.is_stub
        return Read(doubt=Reason.NO_SUCH_MEMBER if is_closed else Reason.READ)


def _fitting(found: list[ResolvedBinding], arguments: int) -> list[ResolvedBinding]:
    """Of several overloads, those that take so many arguments."""
    fitting = [
        each
        for each in found
        if (scope := each.declared) is None
        or scope.kind is not ScopeKind.FUNCTION
        or len(scope.facts.parameters) == arguments
    ]
    return fitting or found
