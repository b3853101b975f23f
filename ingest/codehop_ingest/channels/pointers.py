"""Function pointers as channels. The key is the field or global variable that holds the pointer:
a call through it sends, and each function that is stored in it receives.

Objects are not told apart, so a call leads to every function that any object has in that field.
"""

from __future__ import annotations

from collections.abc import Iterator
from functools import cache, partial

from codehop_ingest import expressions as e
from codehop_ingest.facts import Binding, ScopeKind
from codehop_ingest.frameworks.origins import Origins, Place
from codehop_ingest.graph.builder import GraphBuilder
from codehop_ingest.resolve import (
    Class,
    File,
    Function,
    Instance,
    ResolvedBinding,
    ResolvedEdge,
    Resolver,
    Scope,
    Site,
    SiteKind,
    Values,
    bindings_in,
)
from codehop_queries.model.channels import End

_KIND = "pointer"
_IN_TESTS = " in tests"
"""Ends the key of a test's function, on which only tests send: other code does not depend on it."""
_Write = tuple[int, list[ResolvedBinding], e.Expression, int]
"""The scope that it stands in, what it may write to, the value and the line."""


def add_pointer_ends(builder: GraphBuilder, file: File) -> None:
    pointers, origins = Pointers(builder), Origins(builder)
    for site, key in pointers.calls_in(file):
        for each in (key, key + _IN_TESTS) if site.owner.is_test else (key,):
            builder.senders.add(End(_KIND, each, site.owner.id, site.subject.line))
    for _, key, value, line in pointers.writes_in(file):
        with builder.seeking(file, line, "the functions in a pointer"):
            functions = list(_functions_in(origins, Place(file, value)))
        for function in functions:
            own = key + _IN_TESTS * function.owner.is_test
            builder.receivers.add(End(_KIND, own, function.owner.id))


def _functions_in(origins: Origins, value: Place) -> Iterator[Scope]:
    listed = [value.at(each) for each in _listed(value.expression)]
    for file, expression in origins.leaves(listed):
        if type(expression) is e.Declared:
            scope = file.scopes[expression.scope]
            if scope.kind is ScopeKind.FUNCTION and scope.symbol and not file.is_stub:
                yield scope


def _listed(value: e.Expression) -> list[e.Expression]:
    """The items of an array's initializer, or else the value."""
    if type(value) is e.Unknown:
        return [item for part in value.parts for item in _listed(part)]
    return [value]


class Pointers:
    """Finds where a file calls through pointers, and where it writes to them."""

    def __init__(self, builder: GraphBuilder) -> None:
        self._builder, self._resolver = builder, builder.resolver
        self._fields, self._assignments = (
            cache(partial(_fields_of, self._resolver)),
            cache(_assignments_in),
        )

    def calls_in(self, file: File) -> Iterator[tuple[Site, str]]:
        for site in self._builder.sites_in(file):
            if site.kind is SiteKind.CALL and not any(map(_is_plain_call, site.outcomes)):
                yield from ((site, key) for key in self._called(file, site.subject.callee))

    def writes_in(self, file: File) -> Iterator[tuple[Scope, str, e.Expression, int]]:
        """For each write: the scope that it stands in, the key, the value and the line."""
        for index, slots, value, line in self._writes(file):
            if value != e.NULL:
                yield from ((file.scopes[index], key, value, line) for key in self._keys(slots))

    def _writes(self, file: File) -> Iterator[_Write]:
        for store in file.facts.stores:
            if type(store.key) is e.Literal:
                slots = self._members(file, store.target, store.key.text)
            else:
                slots = self._slots(file, store.target)
            yield store.scope, slots, store.value, store.line
        for statement in file.facts.statements:
            match statement.expression:
                case e.Cast(e.TypeOf(e.Name() as name), value, True) if value is not None:
                    yield statement.scope, self._slots(file, name), value, name.line
                    yield from self._constructed(file, statement.scope, value)
        for index, scope in enumerate(file.scopes):
            for variable in _variables_in(scope):
                binding, symbol = variable.binding, file.symbol_of(variable.binding)
                if binding.value is not None and not variable.declared:
                    line = symbol.definition.line if symbol and symbol.definition else 0
                    yield index, [variable], binding.value, line
                    yield from self._constructed(file, index, binding.value)

    def _constructed(self, file: File, scope: int, call: e.Expression) -> Iterator[_Write]:
        """The writes of `Ops ops = {open, close}`, for a class that has no constructor."""
        if type(call) is e.Call and call.kind is not e.CallKind.CALL:
            for target in self._resolver.call_targets(file, call):
                if type(target.callee) is Class and not target.constructors:
                    fields = self._fields(target.callee.cls)
                    for field, value in zip(fields, call.arguments, strict=False):
                        yield scope, [field], value, call.line

    def _called(self, file: File, callee: e.Expression) -> list[str]:
        """A local variable stands for the pointer that it is copied from."""
        slots = self._slots(file, callee)
        for local in [each for each in slots if not _is_shared(each)]:
            if local.binding.value is not None:
                slots += self._slots(file, local.binding.value)
            for value in self._assigned(file, local):
                slots += self._slots(file, value)
        return self._keys(slots)

    def _assigned(self, file: File, local: ResolvedBinding) -> Iterator[e.Expression]:
        for name, value in self._assignments(file).get((local.home.owner.id, local.name), ()):
            if local in self._slots(file, name):
                yield value

    def _slots(self, file: File, place: e.Expression) -> list[ResolvedBinding]:
        """The variables or fields that an expression such as `(*table->hooks[i])` reads."""
        while isinstance(place, e.Element | e.Cast) or _is_implicit(place):
            if type(place) is e.Cast:
                place = place.value or e.UNKNOWN
            else:
                place = e.parts_of(place.callee if type(place) is e.Call else place)[0]
        if type(place) is e.Name or type(place) is e.Member:
            return bindings_in(self._resolver.lookup(file, place))
        return []

    def _members(self, file: File, target: e.Expression, name: str) -> list[ResolvedBinding]:
        """A field by its name or, in an initializer, by its position."""
        holders = self._held(file, target)
        if not name.isdecimal():
            return bindings_in(self._resolver.find_member(holders, name))
        if any(map(_is_array, holders)):
            match target:
                case e.Cast(e.TypeOf(e.Member(base, outer))):
                    return self._members(file, base, outer)
        classes = [each.cls for each in holders if type(each) is Instance]
        return [field for cls in classes for field in self._fields(cls)[int(name) :][:1]]

    def _held(self, file: File, target: e.Expression) -> Values:
        """The type of what is written to, which may be a nested part of an initializer."""
        match target:
            case e.Cast(e.TypeOf(e.Member(base, name)), None):
                holders = self._held(file, base)
                arrays = [each for each in holders if type(each) is Instance and _is_array(each)]
                if arrays and name.isdecimal():
                    return arrays[0].arguments[0]
                return self._resolver.values_of(tuple(self._members(file, base, name)))
        return self._resolver.type_of(file, target)

    def _keys(self, slots: list[ResolvedBinding]) -> list[str]:
        return [
            f"{each.home.owner.id}.{each.name}"
            for each in slots
            if _is_shared(each) and not each.declared and not each.home.file.is_stub
            if _holds_functions(self._resolver.values_of((each,)))
        ]


def _variables_in(scope: Scope) -> Iterator[ResolvedBinding]:
    for name, bindings in scope.names.items():
        for place, binding in enumerate(bindings):
            if binding.annotation is not None:
                yield ResolvedBinding(scope, place, name)


def _is_plain_call(outcome: object) -> bool:
    return type(outcome) is ResolvedEdge and outcome.type == "CALLS"


def _is_implicit(place: e.Expression) -> bool:
    """Whether it is an operator that is written as a call of a member."""
    is_call = type(place) is e.Call and place.kind is e.CallKind.IMPLICIT
    return is_call and type(e.parts_of(place)[0]) is e.Member


def _is_shared(slot: ResolvedBinding) -> bool:
    return slot.home.kind in (ScopeKind.CLASS, ScopeKind.MODULE)


def _is_array(value: object) -> bool:
    return type(value) is Instance and value.cls.file.is_stub and bool(value.arguments)


def _holds_functions(values: Values) -> bool:
    """Whether a type is a function's, or that of pointers to or containers of functions."""
    return any(
        type(each) is Function
        or (type(each) is Instance and _is_array(each) and _holds_functions(each.arguments[-1]))
        for each in values
    )


def _fields_of(resolver: Resolver, cls: Scope) -> list[ResolvedBinding]:
    """What an initializer fills, in order. A base class would come first, so nothing is known."""
    names = {} if cls.facts.bases else resolver.members_of(cls)
    fields = [ResolvedBinding(cls, 0, name) for name, own in names.items() if _is_field(own[0])]
    symbols = {each: cls.file.symbol_of(each.binding) for each in fields}
    return [each for each, it in symbols.items() if not (it and it.signature.startswith("static "))]


def _is_field(binding: Binding) -> bool:
    return binding.annotation is not None and bool(binding.space & e.VALUE)


def _assignments_in(file: File) -> dict[tuple[str, str], list[tuple[e.Name, e.Expression]]]:
    """The assignments to plain names, by the id of the function and the name."""
    found: dict[tuple[str, str], list[tuple[e.Name, e.Expression]]] = {}
    for statement in file.facts.statements:
        match statement.expression:
            case e.Cast(e.TypeOf(e.Name() as name), value, True) if value is not None:
                owner = file.scopes[statement.scope].owner
                found.setdefault((owner.id, name.name), []).append((name, value))
    return found
