"""The members that classes declare, and which of them a class's ancestry leaves visible."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import TYPE_CHECKING

from codehop_ingest.expressions import END, INJECTED, ORDINARY
from codehop_ingest.facts import ScopeKind, Side, Trait, Visible
from codehop_ingest.resolve.program import Scope
from codehop_ingest.resolve.reaching_definitions import reaching
from codehop_ingest.resolve.signatures import declaring_scope
from codehop_ingest.resolve.traits.lookup import ImplementedMembers
from codehop_ingest.resolve.values import (
    UNKNOWN,
    Class,
    Found,
    Instance,
    ResolvedBinding,
)

if TYPE_CHECKING:
    from codehop_ingest.resolve.engine import Engine

MOST_WRITES = 100
"""A field that is assigned in more places has what these give it, and may be anything else."""
_MODULE = ScopeKind.MODULE
_FEW_EXTENSIONS = 8
WITH_MEMBERS = (ScopeKind.CLASS, ScopeKind.EXTENSION)


class Declarations:
    def __init__(self, engine: Engine) -> None:
        self._engine = engine
        self.implemented = ImplementedMembers(engine)
        self._declared: dict[tuple[Scope, str, int, bool, Scope | None], list[ResolvedBinding]] = {}
        self._extensions: dict[Scope, dict[str, list[Scope]]] = {}

    @cached_property
    def names(self) -> set[str]:
        """The name of every member of the project's classes."""
        return {
            name
            for file in self._engine.files
            for scope in file.scopes
            if scope.kind in WITH_MEMBERS
            for name in scope.names
        }

    @cached_property
    def method_names(self) -> set[str]:
        """Without those that are only called as if they were members."""
        return {scope.name for scope in self._all_methods() if not scope.traits & Trait.EXTENDS}

    @cached_property
    def setter_names(self) -> set[str]:
        return {scope.name for scope in self._all_methods() if scope.traits & Trait.SETTER}

    def release(self) -> None:
        self._declared = {}

    def declared(self, receiver: Instance | Class, name: str, space: int = ORDINARY) -> Found:
        """A member that the receiver's class or one of its ancestors declares."""
        cls, names = receiver.cls, self._engine.names
        if cls.kind is _MODULE:
            return names.in_namespace(cls, name, space)
        if cls.file.rules.implements_apart and self._engine.hierarchy.is_built:
            return self.implemented.declared(receiver, name, space)
        bindings = self.declarations(cls, name, space, type(receiver) is Class, receiver.super_of)
        if not bindings:
            return ()
        is_cut = len(bindings) > MOST_WRITES and _is_assigned(bindings[MOST_WRITES])
        kept = bindings[:MOST_WRITES] if is_cut else bindings
        found = names.follow_aliases(
            [ResolvedBinding(resolved.home, resolved.key, name, receiver) for resolved in kept],
            space,
        )
        return (*found, UNKNOWN) if is_cut else found

    def own(self, cls: Scope, name: str, space: int = ORDINARY) -> list[ResolvedBinding]:
        """The bindings of a name in a class itself and in its extensions."""
        hierarchy = self._engine.hierarchy
        extensions: Sequence[Scope] = hierarchy.extensions.get(cls, ())
        if len(extensions) > _FEW_EXTENSIONS and hierarchy.is_built:
            extensions = self._by_name(cls, extensions).get(name, ())
        return [
            ResolvedBinding(home, place, name)
            for home in (cls, *extensions)
            if name in home.names
            for place in reaching(home.names[name], END - 1, space, Visible.INSIDE, later=False)
        ]

    def _by_name(self, cls: Scope, extensions: Sequence[Scope]) -> dict[str, list[Scope]]:
        """Where each method is declared apart from its class, a class may have thousands."""
        if cls not in self._extensions:
            by_name = self._extensions[cls] = {}
            for extension in extensions:
                for name in extension.names:
                    by_name.setdefault(name, []).append(extension)
        return self._extensions[cls]

    def methods(self, cls: Scope) -> Iterator[tuple[str, Scope]]:
        """The functions that a class itself declares, each with its name."""
        for home in (cls, *self._engine.hierarchy.extensions.get(cls, ())):
            for name, bindings in home.names.items():
                for binding in bindings:
                    scope = home.file.declared_by(binding)
                    if scope and scope.kind is ScopeKind.FUNCTION and binding.space != INJECTED:
                        yield name, scope

    def declarations(
        self, cls: Scope, name: str, space: int, static: bool, super_of: Scope | None
    ) -> list[ResolvedBinding]:
        """The bindings of a name that a class has or inherits; with `super_of`, those after it."""
        key = cls, name, space, static, super_of
        if (known := self._declared.get(key)) is not None:
            return known
        hierarchy, rules = self._engine.hierarchy, cls.file.rules
        wrong_side = Side.INSTANCE if static else Side.STATIC
        mro = hierarchy.mro(cls)
        found: list[ResolvedBinding] = []
        is_hidden, fields_only = False, hierarchy.field_only_bases(cls)
        for ancestor in mro[mro.index(super_of) + 1 :] if super_of in mro else mro:
            if name not in ancestor.names and ancestor not in hierarchy.extensions:
                continue
            bindings = [
                s for s in self.own(ancestor, name, space) if s.binding.side is not wrong_side
            ]
            if ancestor is not cls and super_of is None:
                bindings = [resolved for resolved in bindings if resolved.binding.is_inherited]
            if ancestor in fields_only:
                bindings = [resolved for resolved in bindings if function_in(resolved) is None]
            adds_up = rules.overloads_by_type and not rules.hides_overloads
            if adds_up and bindings and all(map(function_in, (*found, *bindings))):
                found += self._not_overridden(bindings, found, cls)
                continue
            # What methods assign to a field adds up over all ancestors. Anything else hides.
            found += [resolved for resolved in bindings if _is_assigned(resolved) or not is_hidden]
            is_hidden = is_hidden or not all(map(_is_assigned, bindings))
            if is_hidden and (not rules.dynamic or any(map(function_in, found))):
                break
        if rules.dynamic and len(found) > 1:
            found = _by_precedence(found)
        if hierarchy.is_built:
            self._declared[key] = found
        return found

    def _all_methods(self) -> Iterator[Scope]:
        for file in self._engine.files:
            functions = file.scopes_of(ScopeKind.FUNCTION)
            yield from (scope for scope in functions if declaring_scope(scope).kind in WITH_MEMBERS)

    def _not_overridden(
        self, bindings: list[ResolvedBinding], nearer: list[ResolvedBinding], cls: Scope
    ) -> list[ResolvedBinding]:
        same = self._engine.signatures.same
        others = list(filter(None, map(function_in, nearer)))
        return [
            resolved
            for resolved in bindings
            if (scope := function_in(resolved))
            and not any(same(other, scope, cls) for other in others)
        ]


def function_in(resolved: ResolvedBinding) -> Scope | None:
    scope = resolved.home.file.declared_by(resolved.binding)
    return scope if scope and scope.kind is ScopeKind.FUNCTION else None


def _is_assigned(resolved: ResolvedBinding) -> bool:
    """Whether a binding is a method's write to a field."""
    return resolved.binding.origin >= 0 and not resolved.binding.end


def _by_precedence(bindings: list[ResolvedBinding]) -> list[ResolvedBinding]:
    """A setter takes the writes to its name, and a declared type speaks for all of them."""
    accessors = [
        s for s in bindings if (f := function_in(s)) and f.traits & (Trait.GETTER | Trait.SETTER)
    ]
    if not any((f := function_in(each)) and f.traits & Trait.SETTER for each in accessors):
        accessors += [resolved for resolved in bindings if accessors and _is_assigned(resolved)]
    annotated = [resolved for resolved in bindings if resolved.binding.annotation is not None]
    nearest = [resolved for resolved in bindings if annotated and not _is_assigned(resolved)]
    return accessors or list(dict.fromkeys(annotated[:1] + nearest)) or bindings
