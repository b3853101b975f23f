"""A file's *API*: all that the resolver can learn from it on behalf of another file.

It is a list of *units*. A unit is a scope, a name in a module or a class, or a type variable. Its
digest covers how it is written and what it evaluates to in every round, and no position. A
function's body counts only through those types. Local things are units once a type mentions them.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Container, Hashable, Iterable, Iterator, Sequence
from enum import IntFlag
from functools import partial
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from codehop_ingest import expressions as e
from codehop_ingest.facts import Binding, Flag, ScopeKind, Visible
from codehop_ingest.language import TraitMembers
from codehop_ingest.resolve.argument_inference import setters_in
from codehop_ingest.resolve.engine import Engine
from codehop_ingest.resolve.mentions import receiver_key
from codehop_ingest.resolve.program import File, Scope, member_key, top_key
from codehop_ingest.resolve.reaching_definitions import reaching
from codehop_ingest.resolve.signatures import declaring_scope
from codehop_ingest.resolve.spelling import header_of, nameless_in, shape_of, written_for
from codehop_ingest.resolve.values import (
    Class,
    Found,
    Function,
    Instance,
    Module,
    ResolvedBinding,
    TypeVariable,
    Variable,
    instance_classes,
)
from codehop_ingest.tables import Rows, encode, hash_of, packed

_WITH_NAMES = (ScopeKind.MODULE, ScopeKind.CLASS, ScopeKind.EXTENSION)
_Evaluate = Callable[[], Sequence[Found]]


class Reach(IntFlag):
    """Whom else a change of a unit concerns, beyond those who have seen its scope."""

    USERS = 0
    NAME = 1
    """Whoever spells its name, since it can be found without its scope."""
    SCOPE = 2
    """Whoever has seen its scope, under any name."""
    PROJECT = 4
    MEMBERS = 8
    """Whoever has read its class's declarations."""
    HOLDERS = 16
    """Only those whose types hold it, and not even whoever has read its file's outline."""


class Unit(Struct, array_like=True, gc=False):
    scope: str
    """A key, less that of the file."""
    name: str | None
    shape: int
    """The hash of how it is written."""
    digest: int
    mentions: bytes
    """The hashes of the names that it spells and of the scopes in its types."""
    reach: int


class _Tracked(Struct, eq=False):
    unit: Unit
    evaluate: _Evaluate
    mentions: set[int]
    functions: set[int]
    """Those of its mentions that only a caller looks into, who has then seen them itself."""
    own: Scope | None = None
    last: object = None


class Api:
    """Follows one file's units through the rounds."""

    def __init__(self, engine: Engine, file: File) -> None:
        self._engine, self._file = engine, file
        self._tracked: list[_Tracked] = []
        self._due: list[_Tracked] = []
        self._reached: set[Scope | TypeVariable] = set()
        self._heirs: dict[str, set[str]] = defaultdict(set)
        self._setters = setters_in(file)
        own = file.facts
        self._linked = set(map(id, _linked_bindings(file)))
        self._heading = file.name, own.is_test, own.package, own.condition, own.public, own.includes
        self.reach(declared_scopes(file))

    def reach(self, subjects: Iterable[Scope | TypeVariable]) -> None:
        """Make units of those that are the file's."""
        for each in subjects:
            if each.file is self._file and each not in self._reached:
                self._reached.add(each)
                if isinstance(each, TypeVariable):
                    key = self._engine.mentions.key_of(each)
                    self._add(key, None, b"", [], self._of(each), Reach.HOLDERS)
                else:
                    self._add_scope(each)

    def evaluate(self, stale: Container[Hashable]) -> None:
        """Note what the new and the `stale` units are in this round."""
        engine, memo = self._engine, self._engine.memo
        self._due += filter(stale.__contains__, self._tracked)
        while self._due:
            tracked = self._due.pop()
            memo.work_for(tracked)
            before = memo.unstable_reads
            now = tracked.evaluate(), memo.unstable_reads != before
            if now == tracked.last:
                continue
            tracked.last, unit = now, tracked.unit
            types = [spelled(engine, found) for found in now[0]]
            state = unit.digest, engine.inference.rounds_ended, types, now[1]
            unit.digest = hash_of(encode(state))
            for atom in (atom for found in now[0] for atom in found):
                mentioned = engine.mentions.of(atom)
                self.reach(mentioned.subjects)
                # Each caller fills in a function's own parameters, or else has seen them itself.
                if type(atom) is not Variable or atom.variable.function is not tracked.own:
                    is_held = type(atom) in (Function, ResolvedBinding) and unit.name is not None
                    passed = _named_functions(mentioned.subjects) if not is_held else set()
                    tracked.mentions |= mentioned.hashes - passed
                    tracked.functions |= passed

    def reads(self) -> set[int]:
        own = [each.key for each in self._reached if isinstance(each, Scope)]
        keys = [*own, *(receiver_key(it.key) for it in self._file.scopes if it.kind in _WITH_NAMES)]
        mentioned = (each.mentions | each.functions for each in self._tracked)
        return set(map(hash_of, keys)).union(*mentioned)

    def rows(self) -> Rows:
        """The units, and for each scope of any file those here that pass its members on."""
        units = [replace(each.unit, mentions=packed(each.mentions)) for each in self._tracked]
        units.sort(key=lambda unit: (unit.scope, unit.name is not None, unit.name))
        heirs = {f"heirs {key}": encode(sorted(own)) for key, own in self._heirs.items()}
        return heirs | {f"api {self._file.facts.path}": encode((self._file.key, units))}

    def close(self) -> None:
        """Its units refer back to it, and the collector does not search what is old."""
        self._tracked.clear()

    def _add(
        self,
        scope: str,
        name: str | None,
        written: object,
        roots: Sequence[e.Expression],
        evaluate: _Evaluate,
        reach: int = Reach.USERS,
    ) -> _Tracked:
        shape, names = shape_of(self._file, roots) if roots else (b"", set())
        digest = hash_of(encode((self._heading, written, shape)))
        unit = Unit(scope.removeprefix(self._file.key), name, digest, digest, b"", int(reach))
        names = set() if all(map(_is_import, roots)) else names
        self._tracked.append(tracked := _Tracked(unit, evaluate, names, set()))
        self._due.append(tracked)
        return tracked

    def _add_scope(self, scope: Scope) -> None:
        file, facts, symbol = self._file, scope.facts, scope.symbol
        definition = symbol and symbol.definition
        stores = [(it.target, it.key, it.value) for it in self._setters.get(scope, ())]
        roots = [*header_of(scope), *(it.source for it in scope.wildcards)]
        roots += (part for each in stores for part in each)
        if scope.kind is ScopeKind.FUNCTION and not symbol:  # A function type may declare `this`.
            roots += filter(None, (it.annotation for own in scope.names.values() for it in own))
        written = (
            (scope.flags, facts.variant, facts.result is None, declaring_scope(scope).key),
            [
                (file.facts.bindings[p.binding].name, p.passing, p.optional)
                for p in facts.parameters
            ],
            [(each.space, each.visible) for each in scope.wildcards],
            definition and (definition.label, definition.signature, definition.declarations),
            scope.owner.is_test,
        )
        is_shared = file.facts.linkages and any(
            w.visible != Visible.INSIDE for w in scope.wildcards
        )
        reach = Reach.PROJECT if is_shared else Reach.USERS
        evaluate = partial(self._of_scope, scope, roots)
        self._add(scope.key, None, written, roots, evaluate, reach).own = scope
        if scope.kind in _WITH_NAMES:
            around = self._reach_of_members(scope)
            for name, bindings in scope.names.items():
                self._add_member(scope, name, bindings, around)

    def _add_member(self, scope: Scope, name: str, bindings: Sequence[Binding], reach: int) -> None:
        file = self._file
        roots = [root for each in bindings for root in written_for(file, each)]
        written = [
            (
                (each.space, each.visible, each.side, each.is_alias, each.is_inherited),
                (each.origin >= 0, not each.end, each.value in (None, e.NULL)),
                (symbol := file.symbol_of(each)) and (symbol.id, symbol.signature, symbol.is_test),
            )
            for each in bindings
        ]
        visible = reaching(bindings, e.END - 1, -1, Visible.INSIDE, later=False)
        reach |= Reach.MEMBERS if roots else 0
        reach |= Reach.NAME if any(id(each) in self._linked for each in bindings) else 0
        evaluate = partial(self._of_member, scope, name)
        self._add(scope.key, name, (written, list(visible)), roots, evaluate, reach)

    def _reach_of_members(self, scope: Scope) -> int:
        rules, is_interface = self._file.rules, scope.flags & Flag.INTERFACE
        if isinstance(rules.members, TraitMembers):
            is_loose = scope.kind is ScopeKind.EXTENSION and not instance_classes(
                self._engine.hierarchy.patterns(scope)
            )
            return Reach.NAME if is_interface or is_loose else Reach.USERS
        if is_interface and rules.types.functional_interfaces:
            methods = self._engine.members.methods(scope)
            if sum(bool(each.flags & Flag.ABSTRACT) for _, each in methods) < 2:
                return Reach.SCOPE
        return Reach.USERS

    def _of(self, variable: TypeVariable) -> _Evaluate:
        generics = self._engine.generics
        return lambda: [generics.concrete((Variable(variable),)), generics.default_of(variable)]

    def _of_scope(self, scope: Scope, roots: Sequence[e.Expression]) -> list[Found]:
        engine, file = self._engine, self._file
        found = [engine.types.of(file, each) for each in roots]
        decorators = scope.symbol.decorators if scope.symbol else ()
        found += [engine.types.of(file, each.callee) for each in decorators]
        if scope.kind is ScopeKind.FUNCTION:
            for each in decorators:
                self._forward(scope, engine.types.of(file, each))
            found.append(engine.calls.return_type(scope))
            for position in range(len(scope.facts.parameters)):
                found += engine.context.handed_on(scope, position)
        elif scope.kind is ScopeKind.EXTENSION:
            for cls in instance_classes(engine.hierarchy.patterns(scope)):
                self._heirs[scope.key].add(cls.key)
        else:
            found += [engine.hierarchy.bases(scope)] if scope.kind is ScopeKind.CLASS else []
            found += [engine.generics.concrete(each) for each in found]
            for values in found:
                self._forward(scope, values)
        parameters = engine.hierarchy.parameters(scope)
        return [*found, tuple(map(Variable, parameters))]

    def _of_member(self, scope: Scope, name: str) -> list[Found]:
        engine, rules, found = self._engine, self._file.rules, list[Found]()
        for place, binding in enumerate(scope.names[name]):
            own = ResolvedBinding(scope, place, name)
            meant = engine.names.follow_aliases([own], binding.space) if binding.is_alias else ()
            found += [meant, engine.binding_types.values(meant if binding.is_alias else (own,))]
            found += [(own,)] if own.declared else []
        if name in (rules.default_export, getattr(rules.members, "deref", "")):
            for atom in (atom for each in found for atom in each):
                if type(atom) is Function and name != rules.default_export:
                    self._forward(scope, engine.calls.result_of(atom))
                else:
                    self._forward(scope, (atom,))
        return found

    def _forward(self, heir: Scope, sources: Iterable[Any]) -> None:
        """Note that the members of some values may be found through a scope."""
        for atom in sources:
            if type(atom) is Module and not atom.location.package:
                keys = [top_key(atom.program.name, path) for path in atom.location.files]
            elif type(atom) is Instance or type(atom) is Class:
                keys = [atom.cls.key]
            else:
                keys = [atom.scope.key] if type(atom) is Function else []
            for key in keys:
                self._heirs[key].add(heir.key)


def spelled(engine: Engine, found: Found) -> list[object]:
    serialize = engine.serializer.serialize
    return [
        (it.home.key, it.name, it.key) if type(it) is ResolvedBinding else serialize(it)
        for it in found
    ]


def _linked_bindings(file: File) -> Iterator[Binding]:
    """Those that other files may find by a name alone, through the module map."""
    linkages, bindings = file.facts.linkages, file.facts.bindings
    yield from (bindings[each.binding] for each in linkages if each.binding >= 0)
    for scope in {each.scope for each in linkages if each.binding < 0}:
        yield from (each for own in file.scopes[scope].names.values() for each in own)


def _is_import(root: e.Expression) -> bool:
    """Its digest then has all that follows from its names."""
    return type(e.member_path(root)[0]) is e.Imported


def _named_functions(subjects: Iterable[Scope | TypeVariable]) -> set[int]:
    scopes = (each for each in subjects if isinstance(each, Scope))
    return {hash_of(each.key) for each in scopes if each.symbol and each.kind is ScopeKind.FUNCTION}


def declared_scopes(file: File) -> Iterator[Scope]:
    """The scopes that other files can reach by names, or as subclasses."""
    with_names = set()
    for scope in file.scopes:
        if scope.kind in _WITH_NAMES:
            if scope.symbol or scope.facts.bases or scope.kind is ScopeKind.MODULE:
                with_names.add(scope)
                yield scope
        elif scope.symbol and declaring_scope(scope) in with_names:
            yield scope


def unit_keys(file: File) -> dict[int, int]:
    """By the identity of each expression that a unit's digest covers, the hash of that unit."""
    found: list[tuple[str, list[e.Expression]]] = []
    for scope in declared_scopes(file):
        found.append((scope.key, [*header_of(scope), *(it.source for it in scope.wildcards)]))
        for name, bindings in scope.names.items() if scope.kind in _WITH_NAMES else ():
            roots = [root for each in bindings for root in written_for(file, each)]
            found.append((member_key(scope.key, name), roots))
    return {
        id(part): key
        for key, roots in ((hash_of(text), roots) for text, roots in found if roots)
        if not any(nameless_in(file, roots))
        for root in roots
        for part in e.walk(root)
    }
