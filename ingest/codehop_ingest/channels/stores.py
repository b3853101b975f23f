"""Finds the ends of a store whose functions are called by paths, such as `cart/add`.

A function answers to its whole path. To the functions of its own module and of those above it,
it also answers to the rest of that path, under the key of the scope in which they are written.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import PurePosixPath
from typing import NamedTuple

from codehop_ingest import expressions as e
from codehop_ingest.channels.matches import callee_of
from codehop_ingest.facts import Store
from codehop_ingest.frameworks.context import FrameworkContext
from codehop_ingest.frameworks.dotted_names import NameTable, last_part, lies_in
from codehop_ingest.frameworks.handlers import symbol_for
from codehop_ingest.frameworks.origins import Place, arguments, distinct, is_object_literal
from codehop_ingest.frameworks.strings import is_true
from codehop_ingest.resolve import (
    ExternalCall,
    File,
    Found,
    Function,
    Instance,
    Module,
    Scope,
    Site,
    SiteKind,
    Symbol,
    bindings_in,
)
from codehop_queries.model.channels import End
from codehop_queries.model.interface import UNKNOWN_PART

_DEEPEST = 8
"""How far modules nest, and how many names may lie between a value and a parameter."""


@dataclass(frozen=True, eq=False)
class PathStore:
    """A library of such stores. A *table* is the member of a module that holds functions."""

    kind: str
    package: str
    makers: tuple[str, ...]
    """The calls that are given the root module."""
    registrar: str
    """The store's method that is given a path and a further module."""
    children: str
    """The member of a module that holds further ones."""
    switch: str
    """The member that is true if a module's name is part of the paths in it."""
    methods: Mapping[str, str]
    """The table that each method looks in. Its first argument is the path."""
    from_root: str
    """The option in its third argument that makes the path a whole one."""
    views: Mapping[str, str]
    """The table behind each member whose own members are paths."""
    root_views: Mapping[str, str]
    """The same, for those whose paths are whole wherever they are read."""
    state: str
    """The member of a module or a store that holds its data, and the name of that table. A path in
    it has the names of all modules, and then a key."""
    root_state: str
    """The name under which a module's functions get the root's data."""
    mappers: Mapping[str, str]
    """The table of each function that is given several paths, maybe after their common start."""
    binder: str
    """The function that gives `mappers` for the paths with one start."""
    folder: str
    """The files in it may be modules that a loader finds, and names after their paths."""
    marks: tuple[str, ...]
    """The names at the top of such a file that show it to be a module itself."""


class _Entry(NamedTuple):
    table: str
    path: str
    function: Scope


class StoreFinder:
    def __init__(self, context: FrameworkContext, store: PathStore) -> None:
        self._context, self._store, self._builder = context, store, context.builder
        self._resolver, self._origins = context.resolver, context.origins
        self._makers = NameTable.of(*(f"{store.package}.{each}" for each in store.makers))
        self._tables = {*store.methods.values(), *store.views.values()}
        self._views = {**store.views, **store.root_views}
        self._state_names = {store.state, store.root_state}
        self._state_mappers = {
            name for name, table in store.mappers.items() if table == store.state
        }

    def add(self, sites: Sequence[Site]) -> None:
        # What a mapper passes to a function may go by any name there.
        is_mapped = any(getattr(it.subject, "name", "") in self._state_mappers for it in sites)
        passed: set[int] = set()
        for site in sites:
            subject = site.subject
            if site.kind is SiteKind.CALL:
                self._call(site, subject)
                subject = subject.callee
            if type(subject) is e.Member and e.last_name(subject.base) in self._views:
                self._view(site, subject)
            elif type(subject) is Store and type(subject.key) is e.Literal:
                subject = e.Member(subject.target, subject.key.text, subject.line)
            if type(subject) is e.Member and (is_mapped or self._spells_state(subject.base)):
                passed.add(id(subject.base))  # A member's site comes before that of its base.
                self._use_of_state(site, subject, is_whole=id(subject) not in passed)
        for file in self._context.files:
            self._loaded(file)

    def _call(self, site: Site, call: e.Call) -> None:
        store, file, callee = self._store, site.owner.file, callee_of(call)
        outside = (it.name for it in site.outcomes if type(it) is ExternalCall)
        original = next((it for it in outside if it.startswith(store.package)), "")
        name = last_part(original) if last_part(original) in store.mappers else e.last_name(callee)
        if name in store.methods:
            options = self._objects(arguments(file, call, (2,)))
            is_whole = self._is_set(options, store.from_root)
            for start in ["root"] if is_whole else self._starts(file, callee):
                paths = self._paths(arguments(file, call, (0,)))
                self._send(site, call.line, store.methods[name], start, paths)
        elif name in store.mappers and self._is_from_library(file, callee):
            self._mapped(site, call, store.mappers[name])
        elif name in store.makers and self._makers.first(self._context.names.of(file, callee)):
            self._declare(self._objects(arguments(file, call, (0,))), "", call.line)
        elif name == store.registrar:
            for path in arguments(file, call, (0,)):
                module = self._objects(arguments(file, call, (1,)))
                self._declare(module, "/".join(self._texts(path)), call.line, is_named=False)

    # Senders

    def _send(self, site: Site, line: int, table: str, start: str, paths: Iterable[str]) -> None:
        self._builder.senders.update(
            End(self._store.kind, self._key(table, start, path), site.owner.id, line)
            for path in paths
        )

    def _key(self, table: str, start: str, path: str) -> str:
        return f"{self._store.package} {table} {start} {path}"

    def _view(self, site: Site, read: e.Member) -> None:
        name = e.last_name(read.base)
        is_whole = name in self._store.root_views
        for start in ["root"] if is_whole else self._starts(site.owner.file, read.base):
            self._send(site, read.line, self._views[name], start, [read.name])

    def _mapped(self, site: Site, call: e.Call, table: str) -> None:
        file = site.owner.file
        given = arguments(file, call, (slice(0, 2),))
        prefixes = self._prefixes(Place(file, call.callee), given[:-1])
        listed = [
            value
            for scope in self._objects(given[-1:])
            for _, found in self._members(scope)
            for value in self._origins.of_found(found)
        ]
        texts = [text for each in listed or given[-1:] for text in self._texts(each)]
        paths = [_joined(prefix, text) for prefix in prefixes for text in texts]
        modules = [_joined(each, "") for each in paths if table == self._store.state]
        self._send(site, call.line, table, "root", paths + modules)

    def _prefixes(self, mapper: Place, given: list[Place]) -> list[str]:
        starts = given or self._bound(mapper)
        return [text for each in starts for text in self._texts(each)] if starts else [""]

    def _spells_state(self, value: e.Expression) -> bool:
        for _ in range(_DEEPEST):
            if getattr(value, "name", "") in self._state_names:
                return True
            if type(value) is not e.Member:
                break
            value = value.base
        return False

    def _use_of_state(self, site: Site, used: e.Member, is_whole: bool) -> None:
        """A path that ends in a slash is that of all the data of one module."""
        file, store = site.owner.file, self._store
        for start, path in self._in_state(file, used, _DEEPEST):
            paths = [path, _joined(path, "")] if is_whole else [path]
            self._send(site, used.line, store.state, start, filter(None, paths))
            if "/" in path and self._may_be_root(file):
                self._send(site, used.line, store.state, "root", paths)

    def _may_be_root(self, file: File) -> bool:
        """Whether a file is named as one of the root's tables. A loader may add modules to that."""
        path = PurePosixPath(file.facts.path)
        return path.parent.name == self._store.folder and path.stem in self._tables

    def _in_state(self, file: File, value: e.Expression, depth: int) -> list[tuple[str, str]]:
        """Where a value's path in the data starts, and that path."""
        store, name = self._store, e.last_name(value)
        if type(value) is e.Call and name in self._state_mappers:
            given = arguments(file, value, (0,))
            return [("root", each) for each in self._prefixes(Place(file, value.callee), given)]
        if type(value) is e.Member and depth:
            if name in self._state_names and (starts := self._starts(file, value)):
                return [(each if name == store.state else "root", "") for each in starts]
            above = self._in_state(file, value.base, depth - 1)
            return [(start, _joined(path, name)) for start, path in above]
        found = bindings_in(self._resolver.lookup(file, value)) if type(value) is e.Name else ()
        for each in found[:1] if depth else ():
            if each.binding.value is not None and each.home.file is file:
                return self._in_state(file, each.binding.value, depth - 1)
            if name in self._state_names and each.home.position_of(each.binding) is not None:
                starts = self._starts(file, value) if name == store.state else ["root"]
                return [(start, "") for start in starts]
        return []

    def _bound(self, mapper: Place) -> list[Place]:
        """The start that the `binder` was given, if a mapper comes from that."""
        members = (each for each in self._origins.of(mapper) if type(each.expression) is e.Member)
        holders = self._origins.of_all(it.at(e.parts_of(it.expression)[0]) for it in members)
        made = (each for each in holders if e.last_name(each.expression) == self._store.binder)
        return [start for each in made for start in arguments(*each, (0,))]

    def _starts(self, file: File, value: e.Expression) -> list[str]:
        """Where the paths start that a member of a store, or of a function's context, is given."""
        for _ in range(_DEEPEST):
            if type(value) is e.Member:
                value = value.base
                # A store that is injected, as `this.$store` is, has only its name to go by.
                is_named = e.last_name(value).lower().endswith("store")
                if is_named or self._is_from_library(file, value):
                    return ["root"]
            elif type(value) is e.Name and (
                found := bindings_in(self._resolver.lookup(file, value))
            ):
                home, binding = found[0].home, found[0].binding
                if home.position_of(binding) is not None:
                    return [home.parent.key] if home.parent else []
                file, value = home.file, binding.value or e.UNKNOWN
            else:
                break
        return []

    def _is_from_library(self, file: File, value: e.Expression) -> bool:
        return any(lies_in(it, self._store.package) for it in self._context.names.of(file, value))

    def _paths(self, given: list[Place]) -> list[str]:
        """A path may also be the `type` of an object."""
        return [it for each in self._origins.options(given, ("type",)) for it in self._texts(each)]

    def _texts(self, place: Place) -> list[str]:
        with self._builder.seeking(place.file, getattr(place.expression, "line", 0), "a path"):
            return [text for text in self._context.strings.of(place) if UNKNOWN_PART not in text]

    # Receivers

    def _loaded(self, file: File) -> None:
        """A module in the `folder` has its file's path there, less the name of `children`."""
        store = self._store
        parts = PurePosixPath(file.facts.path).with_suffix("").parts
        if store.folder not in parts[:-1]:
            return
        below = parts[len(parts) - parts[::-1].index(store.folder) :]
        start = "/".join(each for each in below if each not in (store.children, "index"))
        top = file.scopes[0]
        exported = self._objects_in(self._member(top, file.rules.default_export))
        if self._is_set(exported, store.switch):
            self._declare(exported, start, 1)
        elif store.children not in below and any(each in top.names for each in store.marks):
            self._declare([top], start, 1)

    def _declare(self, module: list[Scope], place: str, line: int, is_named: bool = True) -> None:
        """Unless it `is_named`, its `switch` says whether its place is in its functions' paths."""
        start = place if is_named or self._is_set(module, self._store.switch) else ""
        for table, path, function in self._namespace(module, line, ()):
            self._receive(self._key(table, "root", _joined(start, path)), function, line)
        for path, holder in self._state(module, line, ()):
            self._hold("root", _joined(place, path), holder, line)

    def _state(
        self, module: list[Scope], line: int, above: tuple[Scope, ...]
    ) -> list[tuple[str, Symbol]]:
        """The paths of the data in a module or below it, by which its own functions reach that.
        A key is no symbol, so the variable or function that holds it stands for it."""
        if len(above) > _DEEPEST or any(each in above for each in module):
            return []
        members = (self._member(each, self._store.state) for each in module)
        given = [origin for each in members for origin in self._origins.of_found(each)]
        held = [
            (key, data.owner)
            for data in self._made(given, _DEEPEST)
            if data.owner.definition
            for key in ("", *(key for key, _ in self._members(data)))
        ]
        for name, found in self._listed(module, self._store.children):
            below = self._state(self._objects_in(found), line, (*above, *module))
            held += [(_joined(name, path), holder) for path, holder in below]
        homes = {it.function.parent.key for it in self._functions(module) if it.function.parent}
        for home in homes:
            for path, holder in held:
                self._hold(home, path, holder, line)
        return held

    def _hold(self, start: str, path: str, holder: Symbol, line: int) -> None:
        key = self._key(self._store.state, start, path)
        self._builder.receivers.add(End(self._store.kind, key, holder.id, line))

    def _functions(self, module: list[Scope]) -> list[_Entry]:
        return [
            _Entry(table, name, value.scope)
            for table in sorted(self._tables)
            for name, found in self._listed(module, table)
            for value in self._resolver.values_of(found)
            if type(value) is Function and not value.scope.file.is_stub
        ]

    def _namespace(self, module: list[Scope], line: int, above: tuple[Scope, ...]) -> list[_Entry]:
        """All that lies in a module or below it. Its own functions reach these by those paths."""
        own, nested = self._contents(module, line, above)
        homes = {it.function.parent.key for it in own if it.function.parent}
        for table, path, function in (*own, *nested):
            for home in homes:
                self._receive(self._key(table, home, path), function, line)
        return own + nested

    def _contents(
        self, module: list[Scope], line: int, above: tuple[Scope, ...]
    ) -> tuple[list[_Entry], list[_Entry]]:
        """The functions that share a module's namespace, and those in the namespaces below it."""
        if len(above) > _DEEPEST or any(each in above for each in module):
            return [], []
        own, nested, above = self._functions(module), list[_Entry](), (*above, *module)
        for name, found in self._listed(module, self._store.children):
            if self._is_set(child := self._objects_in(found), self._store.switch):
                inside = self._namespace(child, line, above)
                nested += [each._replace(path=_joined(name, each.path)) for each in inside]
            else:
                shared, below = self._contents(child, line, above)
                own, nested = own + shared, nested + below
        return own, nested

    def _receive(self, key: str, function: Scope, line: int) -> None:
        if symbol := symbol_for(function, None):
            self._builder.receivers.add(End(self._store.kind, key, symbol.id, line))

    # Objects

    def _objects(self, places: Iterable[Place]) -> list[Scope]:
        """The object literals that some values are, and the tops of the modules that they are."""
        scopes = []
        for origin in self._origins.of_all(places):
            if is_object_literal(origin) and type(origin.expression) is e.Declared:
                scopes.append(origin.file.scopes[origin.expression.scope])
            else:
                scopes += _tops(self._resolver.type_of(*origin))
        return scopes

    def _made(self, origins: list[Place], depth: int) -> list[Scope]:
        """The object literals that some values are, or that they return."""
        scopes, results = self._objects(origins), list[Place]()
        for each in origins if depth else ():
            values = self._resolver.type_of(*each)
            results += self._origins.results(each)
            results += self._origins.results_of(it.scope for it in values if type(it) is Function)
        return scopes + (
            self._made(distinct(self._origins.of_all(results)), depth - 1) if results else []
        )

    def _objects_in(self, found: Found) -> list[Scope]:
        return self._objects(self._origins.of_found(found)) or _tops(found)

    def _member(self, scope: Scope, name: str) -> Found:
        """That of an object literal, or what the top of a file binds."""
        if scope.parent is None:
            return tuple(self._resolver.own_bindings(scope, name))
        return self._resolver.find_member((Instance(scope),), name)

    def _members(self, scope: Scope, depth: int = _DEEPEST) -> Iterator[tuple[str, Found]]:
        """With those that it spreads. A computed name is that which its constant holds."""
        for name in self._resolver.members_of(scope):
            if name[:1] != "%":
                found = self._member(scope, name)
                yield from ((each, found) for each in self._spellings(scope, name))
        spread = (Place(scope.file, each) for each in scope.facts.delegates)
        for other in self._objects(spread) if depth else ():
            yield from self._members(other, depth - 1) if other is not scope else ()

    def _spellings(self, scope: Scope, name: str) -> list[str]:
        if name[:1] != "[":
            return [name]
        first, *others = name[1:-1].split(".")
        found = self._resolver.lookup(scope.file, e.Name(first, 0))
        for each in others:
            found = self._resolver.find_member(self._resolver.values_of(found), each)
        return [text for each in self._origins.of_found(found) for text in self._texts(each)]

    def _listed(self, module: list[Scope], name: str) -> Iterator[tuple[str, Found]]:
        for scope in module:
            for table in self._objects_in(self._member(scope, name)):
                yield from self._members(table)

    def _is_set(self, objects: list[Scope], name: str) -> bool:
        values = (it for each in objects for it in self._origins.of_found(self._member(each, name)))
        return any(is_true(each.expression) for each in values)


def _tops(values: Iterable[object]) -> list[Scope]:
    files = (f for it in values if type(it) is Module for f in it.program.files_of(it.location))
    return [file.scopes[0] for file in files if not file.is_stub]


def _joined(start: str, path: str) -> str:
    return f"{start.rstrip('/')}/{path}" if start else path
