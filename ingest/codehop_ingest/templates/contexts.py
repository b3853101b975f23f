"""Reads the context that code gives a template: its names, and the type of each."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import cache

from codehop_ingest import expressions as e
from codehop_ingest.facts import Flag, Passing, ScopeKind
from codehop_ingest.frameworks.origins import Place, identity
from codehop_ingest.frameworks.strings import is_string
from codehop_ingest.resolve import Class, Instance, Scope, Symbol
from codehop_ingest.templates.host import Chain, Host
from codehop_ingest.templates.values import Slot, Text
from codehop_ingest.words import lower_first

_MOST_EXPRESSIONS = 1000


class Contexts:
    def __init__(self, host: Host) -> None:
        self.host = host
        self.changes = cache(self._changes_in)
        self.asked: set[Scope] = set()
        """The helpers whose calls some reader has sought in its chain."""
        self._known: dict[object, Slot] = {}

    def of(self, places: list[Place], chain: Chain) -> Slot:
        """It must not be added to. Chains share it if they agree on the helpers that matter."""

        def key() -> object:
            calls = ((each, identity(chain[each])) for each in chain if each in self.asked)
            return tuple(map(identity, places)), frozenset(calls)

        if key() not in self._known:
            reader = ContextReader(self, chain)
            for place in places:
                reader.add(place)
            self._known[key()] = reader.slot
        return self._known[key()]

    def on_receivers(self, chain: Chain) -> Slot:
        """What is set on the receiver of a helper, as in `view.Set(...)`."""
        reader = ContextReader(self, chain)
        for call in chain.values():
            callee = getattr(call.expression, "callee", None)
            if type(callee) is e.Member:
                reader.add_changes(call.at(callee.base))
        return reader.slot

    def _changes_in(self, owner: Symbol) -> dict[str, list[e.Call]]:
        """By variable, the calls of a function that may add to a context."""
        spec, changes = self.host.spec, defaultdict(list)
        for call in self.host.resolver.calls_of(owner):
            callee = call.callee
            if type(callee) is e.Member and callee.name in (*spec.setters, *spec.mergers):
                root = callee.base
                while type(root) is e.Call and type(root.callee) is e.Member:
                    root = root.callee.base
                changes[getattr(root, "name", "")].append(call)
        return changes


class ContextReader:
    """Gathers one context in `slot`."""

    def __init__(self, contexts: Contexts, chain: Chain, seen: set[int] | None = None) -> None:
        self.slot = Slot()
        self.given: list[tuple[str, Place]] = []
        """Each name, with the expression that it is given."""
        self._contexts, self._host, self._chain = contexts, contexts.host, dict(chain)
        self._seen = set() if seen is None else seen

    def add(self, place: Place) -> None:
        """Take in an object whose members are the names, or a table and all that is put in it."""
        expression = place.expression
        if identity(place) in self._seen or len(self._seen) > _MOST_EXPRESSIONS:
            return
        self._seen.add(identity(place))
        if type(expression) is e.Either:
            for option in expression.options:
                self.add(place.at(option))
            return
        self.add_changes(place)
        objects = tuple(filter(_has_fields, self._host.type_of(place)))
        self.slot.add(objects)
        for origin in self._host.origins.of(place) if objects else ():
            self._add_open_fields(origin)
        for origin in () if objects else self._host.origins.of(place):
            if identity(origin) == identity(place):
                self._add_origin(origin)
            else:
                self.add(origin)

    def add_changes(self, variable: Place) -> None:
        name = variable.expression
        if type(name) is e.Name and name.scope >= 0:
            self.add_changes_in(variable.file.scopes[name.scope].owner, name.name)

    def add_changes_in(self, owner: Symbol, variable: str | None) -> None:
        """Take in what a function sets on a variable, or with None, on any."""
        changes = self._contexts.changes(owner)
        for name in changes if variable is None else [variable]:
            for call in changes.get(name, ()):
                self.add_call(Place(owner.file, call), call)

    def put(self, name: str, value: Place) -> None:
        expression = value.expression
        self.given.append((name, value))
        if type(expression) is e.Literal and is_string(expression):
            self.slot.put(name, [Text(expression.text)])
        elif e.entries_of(expression) or e.last_name(expression) in self._host.spec.mergers:
            inner = ContextReader(self._contexts, self._chain, self._seen)
            inner.add(value)
            self.slot.put(name, (*inner.slot.values, *self._host.type_of(value)))
        else:
            self.slot.put(name, self._host.type_of(value))

    def add_call(self, origin: Place, call: e.Call) -> None:
        spec, name = self._host.spec, e.last_name(call)
        given = list(zip(call.labels or [""] * len(call.arguments), call.arguments, strict=True))
        for label, value in given:
            if label == e.SPREAD_KEYWORDS or (not label and name in spec.mergers):
                self.add(origin.at(value))
            elif label.isidentifier():
                self.put(label, origin.at(value))
        if name in spec.setters and len(given) == 1:
            self.put_by_class(self._host.type_of(origin.at(call.arguments[0])))
        elif name in spec.setters:
            self.put_all(origin, zip(call.arguments[::2], call.arguments[1::2], strict=False))

    def put_by_class(self, values: Iterable[object]) -> None:
        for atom in values:
            if type(atom) is Instance and not atom.cls.file.is_stub:
                self.slot.put(lower_first(atom.cls.name), [atom])

    def _add_open_fields(self, origin: Place) -> None:
        """A construction shows what is in the fields whose type admits anything."""
        call, host = origin.expression, self._host
        if type(call) is e.Call and call.kind is e.CallKind.NEW:
            for label, value in zip(call.labels, call.arguments, strict=False):
                field = host.resolver.values_of(
                    host.resolver.find_member(host.type_of(origin), label)
                )
                if label and not any(map(_has_fields, field)):
                    inner = ContextReader(self._contexts, self._chain, self._seen)
                    inner.add(origin.at(value))
                    self.slot.put(label, inner.slot.values or host.type_of(origin.at(value)))

    def _add_origin(self, origin: Place) -> None:
        host, expression = self._host, origin.expression
        if hole := host.origins.hole_at(origin):
            self._contexts.asked.add(hole.function)
            known = self._chain.get(hole.function)
            passing = hole.function.facts.parameters[hole.position].passing
            for call in [known] if known else host.callers(hole.function):
                if passing is Passing.REST_KEYWORDS and type(call.expression) is e.Call:
                    self.add_call(call, call.expression)
                    continue
                for given in host.origins.given(hole, call):
                    self.add(given)
        elif type(expression) is e.Call:
            self._add_result(origin, expression)
        elif type(expression) is e.Collection:
            self.put_all(origin, e.entries_of(expression))
            for spread in filter(_is_spread, _options(*expression.contents[1:])):
                self.add(origin.at(e.parts_of(spread)[0]))
        elif type(expression) is e.Unknown or type(expression) is e.Element:
            for operand in e.parts_of(expression):  # as in `defaults | given`
                self.add(origin.at(operand))

    def _add_result(self, origin: Place, call: e.Call) -> None:
        host, callee = self._host, call.callee
        self.add_call(origin, call)
        if type(callee) is e.Name and callee.name == host.spec.all_locals:
            self._add_locals(origin.file.scopes[callee.scope])
        elif type(callee) is e.Member and callee.name in (*host.spec.setters, *host.spec.mergers):
            self.add(origin.at(callee.base))
        for function in host.origins.functions(origin):
            self._chain.setdefault(function, origin)
        for result in host.origins.results(origin):
            self.add(result)

    def _add_locals(self, function: Scope) -> None:
        resolver = self._host.resolver
        for name in function.names:
            found = resolver.lookup(
                function.file, e.Name(name, function.file.scopes.index(function))
            )
            self.slot.put(name, resolver.concrete(resolver.values_of(found)))

    def put_all(self, table: Place, pairs: Iterable[tuple[e.Expression, e.Expression]]) -> None:
        for key, value in pairs:
            for name in self._host.strings.of(table.at(key)):
                if name.isidentifier():
                    self.put(name, table.at(value))


def _has_fields(atom: object) -> bool:
    if type(atom) is not Instance and type(atom) is not Class:
        return False
    cls = atom.cls
    is_open = cls.flags & Flag.INTERFACE or cls.kind is not ScopeKind.CLASS
    is_table = any(type(base) is e.Apply for base in cls.facts.bases) and not cls.names
    return not (cls.file.is_stub or is_open or is_table)


def _options(*expressions: e.Expression) -> Iterator[e.Expression]:
    for each in expressions:
        yield from each.options if type(each) is e.Either else (each,)


def _is_spread(value: e.Expression) -> bool:
    return type(value) is e.Element and value.protocol == e.VALUES
