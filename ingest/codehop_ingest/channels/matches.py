"""Finds the places where rows apply. It goes by types alone, so a near miss leaves no trace."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from typing import NamedTuple

from codehop_ingest import expressions as e
from codehop_ingest.channels.spec import (
    ASSIGNED,
    INVOKED,
    Call,
    ClassNamed,
    Decorator,
    Method,
    Record,
    Row,
    Subclass,
)
from codehop_ingest.facts import ScopeKind, Store, roots_of
from codehop_ingest.frameworks.context import FrameworkContext
from codehop_ingest.frameworks.dotted_names import NameTable
from codehop_ingest.frameworks.origins import Place, callables_in
from codehop_ingest.resolve import (
    ExternalCall,
    File,
    Reason,
    Scope,
    Site,
    SiteKind,
    Symbol,
    Unresolved,
    spelled_in,
)

_CLASS_BODIES = ScopeKind.CLASS, ScopeKind.EXTENSION


class Match(NamedTuple):
    """A place where a row applies."""

    row: Row
    owner: Symbol
    """The symbol whose code it is, or that is decorated or was found in a subclass."""
    line: int
    call: e.Call | None = None
    definition: Scope | None = None
    cls: Scope | None = None

    @property
    def file(self) -> File:
        return self.owner.file


@cache
class _Rows:
    """A language's rows, by the names at which they apply."""

    def __init__(self, rows: tuple[Row, ...]) -> None:
        self.calls, self.decorators = _by_name(rows, Call), _by_name(rows, Decorator)
        self.bases = NameTable(
            (base, (row, row.at.methods))
            for row in rows
            if type(row.at) is Subclass
            for base in row.at.bases
        )
        self.classes = [(row.at.name, row) for row in rows if type(row.at) is ClassNamed]
        self.records = [(row.at.keys, row) for row in rows if type(row.at) is Record]
        self.methods: dict[str, list[tuple[Row, NameTable[bool] | None]]] = defaultdict(list)
        for row in rows:
            if type(row.at) is Method:
                types = NameTable.of(*row.at.types) if row.at.types else None
                for name in row.at.names:
                    self.methods[name].append((row, types))
        self.watched = {*self.calls.by_last_name, *self.decorators.by_last_name, *self.methods}


class Matcher:
    def __init__(self, context: FrameworkContext, rows: Sequence[Row]) -> None:
        self._context, self._resolver, self._names = context, context.resolver, context.names
        self._rows = _Rows(tuple(rows))

    def at_sites(self, sites: Iterable[Site]) -> Iterator[Match]:
        for site in sites:
            if site.kind is SiteKind.CALL and self._is_watched(site):
                yield from self.at_call(site.owner, site.subject)
            elif site.kind is SiteKind.DECORATE and self._rows.decorators.by_last_name:
                yield from self._at_decorator(site.owner, site.subject)
            elif call := self._as_method_call(site):
                yield from self.at_call(site.owner, call)

    def in_classes(self, classes: Iterable[Scope]) -> Iterator[Match]:
        for cls in classes:
            named = [(row, ()) for name, row in self._rows.classes if name == cls.name]
            for row, names in dict.fromkeys(
                [*named, *self._rows.bases.all(self._names.ancestry(cls)[1:])]
            ):
                for scope in methods_named(self._context, cls, names) if names else [cls]:
                    line = scope.owner.definition.line if scope.owner.definition else 0
                    yield Match(row, scope.owner, line, None, scope, cls)

    def in_records(self, file: File) -> Iterator[Match]:
        """Only a file that spells all the keys of some row is walked."""
        wanted = {key for keys, _ in self._rows.records for key in keys}
        spelled = spelled_in(file.facts, wanted) if wanted else wanted
        rows = [(keys, row) for keys, row in self._rows.records if spelled.issuperset(keys)]
        for scope, root in roots_of(file.facts) if rows else ():
            for each in e.walk(root):
                entries = _entries(each)
                for keys, row in rows:
                    if all(key in entries for key in keys):
                        line = entries[keys[0]][1]
                        values = tuple(value for value, _ in entries.values())
                        call = e.Call(e.UNKNOWN, values, line, tuple(entries))
                        yield Match(row, file.scopes[scope].owner, line, call)

    def at_call(self, owner: Symbol, call: e.Call) -> Iterator[Match]:
        file, callee = owner.file, callee_of(call)
        if type(callee) is e.Call:
            yield from self._at_applied_decorator(owner, callee, call)
            return
        rows: list[Row] = []
        if type(callee) is not e.Member or callee.name in self._rows.calls.by_last_name:
            rows += self._rows.calls.all(self._names.of(file, callee))
        if isinstance(callee, e.Member | e.Name) and callee.name in self._rows.methods:
            rows += self._of_method(owner, callee)
        for row in dict.fromkeys(rows):
            yield Match(row, owner, call.line, call)

    def _of_method(self, owner: Symbol, callee: e.Member | e.Name) -> Iterator[Row]:
        names: dict[int, list[str]] = {}
        for row, types in self._rows.methods[callee.name]:
            receiver = receiver_of(callee, row) if type(callee) is e.Member else None
            if types and id(receiver) not in names:
                names[id(receiver)] = self._receiver_names(owner, callee, receiver)
            if not types or types.first(names[id(receiver)]):
                yield row

    def _as_method_call(self, site: Site) -> e.Call | None:
        """An operator, a write or a variable's call that a row names, as a method's call."""
        used = site.subject
        if type(used) is e.Element and used.protocol in self._rows.methods:
            return e.Call(e.Member(used.base, used.protocol), used.arguments, used.line)
        if type(used) is Store and ASSIGNED in self._rows.methods and type(used.key) is e.Literal:
            field = e.Member(used.target, used.key.text)
            return e.Call(e.Member(field, ASSIGNED), (used.value,), used.line)
        if site.kind is SiteKind.CALL and INVOKED in self._rows.methods and _calls_variable(site):
            return e.Call(e.Member(used.callee, INVOKED), used.arguments, used.line)
        return None

    def _is_watched(self, site: Site) -> bool:
        """Whether a call spells a name of some row, or is bound to it under an alias."""
        head = e.head_of(site.subject)
        if type(head) is e.Member:
            return head.name in self._rows.watched
        return type(head) is e.Name and (
            head.name in self._rows.watched
            or any(
                type(each) is ExternalCall
                and each.name.removesuffix("()").rpartition(".")[2] in self._rows.watched
                for each in site.outcomes
            )
        )

    def _receiver_names(
        self, owner: Symbol, callee: e.Member | e.Name, receiver: e.Expression | None
    ) -> list[str]:
        file, names = owner.file, self._names
        if type(callee) is e.Name:
            cls = class_around(file.scopes[max(callee.scope, 0)])
            return names.ancestry(cls) if cls and file.rules.implicit_receiver else []
        assert receiver is not None
        values = self._resolver.type_of(file, receiver)
        decorated = (each.symbol for each in callables_in(values) if each.symbol)
        return names.of(file, receiver) + [
            name for symbol in decorated for name in names.decorators(symbol)
        ]

    def _at_decorator(self, owner: Symbol, decorator: e.Call) -> Iterator[Match]:
        file = owner.file
        names = self._names.of(file, e.head_of(decorator))
        if decorator.kind is e.CallKind.SILENT:
            names += self._through_annotations(Place(file, e.head_of(decorator)))
        call = decorator.callee if type(decorator.callee) is e.Call else decorator
        for row in dict.fromkeys(self._rows.decorators.all(names)):
            scope = owner.scope
            yield Match(row, owner, call.line, call, scope)

    def _through_annotations(self, annotation: Place) -> list[str]:
        """The names of the annotations on one of the project's own."""
        own = (each.symbol for each in callables_in(self._resolver.type_of(*annotation)))
        return [name for symbol in own if symbol for name in self._names.decorators(symbol)]

    def _at_applied_decorator(self, owner: Symbol, made: e.Call, call: e.Call) -> Iterator[Match]:
        """A decorator that is applied by hand, as in `receiver(signal)(function)`."""
        file = owner.file
        for row in dict.fromkeys(self._rows.decorators.all(self._names.of(file, e.head_of(made)))):
            for argument in call.arguments[:1]:
                for scope in callables_in(self._resolver.type_of(file, argument)):
                    yield Match(row, owner, call.line, made, scope)


def callee_of(call: e.Call) -> e.Expression:
    """What is called, less its type arguments."""
    callee = call.callee
    while type(callee) is e.Apply:
        callee = callee.base
    return callee


def receiver_of(method: e.Member, row: Row) -> e.Expression:
    """What a method is called on, past the earlier calls of a chain that only hand that on."""
    receiver, fluent = method.base, row.at.fluent if type(row.at) is Method else ()
    while type(receiver) is e.Call and type(earlier := callee_of(receiver)) is e.Member:
        if earlier.name not in fluent:
            break
        receiver = earlier.base
    return receiver


def class_around(scope: Scope | None) -> Scope | None:
    """The class that some code lies in, also where that is declared outside the class's body."""
    while scope is not None and scope.kind not in _CLASS_BODIES:
        scope = scope.parent
    return scope


def methods_named(context: FrameworkContext, cls: Scope, names: Sequence[str]) -> list[Scope]:
    """The project's methods that a class has under some names, with all their overloads."""
    found: dict[str, list[Scope]] = {}
    for ancestor in context.resolver.mro(cls):
        own = defaultdict(list)
        for name, scope in () if ancestor.file.is_stub else context.resolver.methods(ancestor):
            if name in names:
                own[name].append(scope)
        found = own | found
    return [scope for scopes in found.values() for scope in scopes]


def _entries(record: e.Expression) -> dict[str, tuple[e.Expression, int]]:
    """The value and the line of each keyword, or of each key that is written out."""
    if type(record) is e.Call:
        lines = record.argument_lines or [record.line] * len(record.labels)
        return dict(zip(record.labels, zip(record.arguments, lines, strict=False), strict=False))
    pairs = e.entries_of(record)
    return {key.text: (value, key.line) for key, value in pairs if type(key) is e.Literal}


def _calls_variable(site: Site) -> bool:
    return any(type(it) is Unresolved and it.reason is Reason.CALLBACK for it in site.outcomes)


def _by_name(rows: Sequence[Row], where: type[Call | Decorator]) -> NameTable[Row]:
    return NameTable(
        (name, row) for row in rows if isinstance(row.at, where) for name in row.at.names
    )
