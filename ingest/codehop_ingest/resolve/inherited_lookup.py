"""Member lookup for `InheritedMembers`: a class has what it or its ancestors declare.

In a dynamic language it also has what other code assigns to it, and what its subclasses declare.
"""

from __future__ import annotations

from collections.abc import Iterator
from functools import cached_property

from codehop_ingest.expressions import Apply, Imported, Member
from codehop_ingest.facts import Flag, Side
from codehop_ingest.resolve.inheritance import InheritanceEdges
from codehop_ingest.resolve.outcomes import ResolvedEdge
from codehop_ingest.resolve.part import Strategy
from codehop_ingest.resolve.program import File, Scope
from codehop_ingest.resolve.registry import OPEN
from codehop_ingest.resolve.values import (
    UNKNOWN,
    AtomicType,
    Class,
    External,
    Found,
    Instance,
    ResolvedBinding,
    Substitution,
    Values,
    bindings_in,
    function_in,
    instance_classes,
    is_empty,
)
from codehop_ingest.tables import Rows

MOST_WRITES = 100
"""A field that is assigned in more places has what these give it, and may be anything else."""


class InheritedLookup(Strategy):
    """The public methods are what the engine asks of every language's member lookup."""

    def __post_init__(self) -> None:
        self._declared: dict[tuple[Scope, str, int, bool, Scope | None], list[ResolvedBinding]] = {}

    def release(self) -> None:
        self._declared = {}

    def found(self, file: File, member: Member) -> Found:
        """What a member expression refers to."""
        members, bases = self._engine.members, self._engine.types.of(file, member.base)
        if type(member.base) is Imported:
            file.taken[id(member.base)] = member.name
        else:
            file.seen.update(self._engine.generics.concrete(bases))
        if len(bases) == 1:
            return members.find(bases[0], member.name, member.space)
        return members.find_on(bases, member.name, member.space)

    def declared(self, receiver: Instance | Class, name: str, space: int) -> Found:
        """A member that the receiver's class or one of its ancestors declares."""
        static = type(receiver) is Class
        bindings = self._declarations(receiver.cls, name, space, static, receiver.super_of)
        if not bindings:
            return ()
        is_cut = len(bindings) > MOST_WRITES and _is_assigned(bindings[MOST_WRITES])
        kept = bindings[:MOST_WRITES] if is_cut else bindings
        found = self._engine.names.follow_aliases([each.on(receiver) for each in kept], space)
        return (*found, UNKNOWN) if is_cut else found

    def completed(self, found: Found, receiver: Instance | Class, name: str, space: int) -> Found:
        """What `declared` has found, with what the member may be without a declaration."""
        members, cls, rules = self._engine.members, receiver.cls, self._program.rules
        if not found and type(receiver) is Class and name in members.names:
            found = tuple(bindings_in(members.find_on(self._metaclasses(cls), name, space)))
        if not found and rules.members.catch_all:
            found = members.declared(receiver, rules.members.catch_all, space)
        registry = self._engine.registry
        found = found or registry.reverse_member(cls, name)
        is_open = rules.dynamic and (not cls.file.is_stub or registry.is_marked(cls, OPEN))
        if is_open and not self._says_enough(found):
            metaclasses = instance_classes(self._metaclasses(cls))
            found += self._engine.inference.stored([cls, *metaclasses], name)
            if receiver.is_self and name in members.names:
                found += self._in_subclasses(receiver, name, space)
        elif is_open and receiver.is_self and name in members.names and _is_stubbed(found):
            # A stub's method is no symbol, so dispatch cannot lead from it to its overrides.
            found += self._in_subclasses(receiver, name, space)
        return (
            found or self._delegated(receiver, name, space) or self.in_external_base(receiver, name)
        )

    def in_external_base(self, receiver: Instance | Class, name: str) -> Found:
        if receiver.cls.is_synthetic:
            return ()
        for base in self._engine.hierarchy.external_bases(receiver.cls):
            return self._engine.members.find(base, name)
        root = self._program.rules.root_class
        return (External(f"{root}.{name}"),) if receiver.super_of and root else ()

    def callables(self, instance: Instance) -> Values:
        """What calling an instance calls."""
        name = self._program.rules.call_member
        return self._engine.members.value_on((instance,), name) if name else ()

    def applied(self, file: File, generic: Class | External, apply: Apply) -> Values:
        """A type with type arguments, or what an index gives of an external value."""
        if type(generic) is Class:
            return (Class(generic.cls, self._engine.types.arguments(file, generic.cls, apply)),)
        return self._engine.protocols.index(file, generic, apply)

    def substitution(self, receiver: Instance | Class, home: Scope) -> Substitution:
        """The type arguments that a receiver gives the class or extension `home`."""
        return self._engine.hierarchy.substitution(receiver, home)

    def extension_bases(self, cls: Scope) -> Iterator[AtomicType]:
        """The bases that a class's extensions give it, as the parts of a partial class do."""
        engine, hierarchy = self._engine, self._engine.hierarchy
        for part in hierarchy.extensions(cls):
            for base in part.facts.bases[1:]:
                general = engine.types.instances(part.file, base)
                own = zip(
                    hierarchy.parameters(part), hierarchy.self_of(cls).arguments, strict=False
                )
                yield from engine.generics.substitute(general, dict(own))

    def inheritance_edges(self, file: File, reads: set[str]) -> Iterator[ResolvedEdge]:
        """Those from a file's classes. `reads` gets the keys that they depend on."""
        return self._inheritance.edges(file, reads)

    def interface_rows(self, subject: str, files: list[File]) -> Rows:
        """What other files must know of some files' interfaces, without naming them."""
        return {} if files[0].is_stub else self._inheritance.structural_rows(files[0])

    @cached_property
    def _inheritance(self) -> InheritanceEdges:
        return InheritanceEdges(self._engine, self._program)

    def dispatches_through_class(self, receiver: Instance | Class) -> bool:
        """Whether a call through the receiver's class, and not an instance, may run an override."""
        return False

    def may_be_method(self, member: Member) -> bool:
        """Whether a member that is read, and not called, can be a method."""
        return True

    def _declarations(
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
            if name not in ancestor.names and not hierarchy.extensions(ancestor):
                continue
            own = self._engine.members.own(ancestor, name, space)
            bindings = [each for each in own if each.binding.side is not wrong_side]
            if ancestor is not cls and super_of is None:
                bindings = [each for each in bindings if each.binding.is_inherited]
            if ancestor in fields_only:
                bindings = [each for each in bindings if function_in(each) is None]
            if (
                rules.overloads.inherited
                and bindings
                and all(map(function_in, (*found, *bindings)))
            ):
                found += self._not_overridden(bindings, found, cls)
                continue
            # What methods assign to a field adds up over all ancestors. Anything else hides.
            found += [each for each in bindings if _is_assigned(each) or not is_hidden]
            is_hidden = is_hidden or not all(map(_is_assigned, bindings))
            if is_hidden and (not rules.dynamic or any(map(function_in, found))):
                break
        if rules.dynamic and len(found) > 1:
            found = _by_precedence(found)
        if hierarchy.is_built:
            self._declared[key] = found
        return found

    def _not_overridden(
        self, bindings: list[ResolvedBinding], nearer: list[ResolvedBinding], cls: Scope
    ) -> list[ResolvedBinding]:
        same, others = self._engine.signatures.same, list(filter(None, map(function_in, nearer)))
        return [
            each
            for each in bindings
            if (scope := each.declared) and not any(same(other, scope, cls) for other in others)
        ]

    def _says_enough(self, found: Found) -> bool:
        """Whether a declaration tells what a member is, unlike `parent = None` or `steps = []`."""
        for each in found:
            if type(each) is not ResolvedBinding or each.binding.annotation or each.declared:
                return True
        return not all(
            a is UNKNOWN or is_empty(a) for a in self._engine.binding_types.values(found)
        )

    def _in_subclasses(self, receiver: Instance | Class, name: str, space: int) -> Found:
        """What subclasses have under a name, less the overrides, which dispatch reaches anyway."""
        hierarchy, kind, super_of = self._engine.hierarchy, type(receiver), receiver.super_of
        below = dict.fromkeys(
            each
            for sub in hierarchy.subclasses_adding(receiver.cls, name)
            for each in self._declarations(sub, name, space, kind is Class, super_of)
            if not hierarchy.is_subclass(receiver.cls, each.home)
        )
        homes = {each.home for each in below if function_in(each)}
        return tuple(
            each.on(kind(each.home, super_of=super_of and each.home))
            for each in below
            if not function_in(each) or homes.isdisjoint(hierarchy.mro(each.home)[1:])
        )

    def _metaclasses(self, cls: Scope) -> Values:
        for ancestor in self._engine.hierarchy.mro(cls):
            if ancestor.facts.metaclass is not None:
                return self._engine.types.instances(ancestor.file, ancestor.facts.metaclass)
        return ()

    def _delegated(self, receiver: Instance | Class, name: str, space: int) -> Found:
        engine = self._engine
        for ancestor in engine.hierarchy.mro(receiver.cls):
            for values in self._delegates(ancestor):
                substitution = engine.hierarchy.substitution(receiver, ancestor)
                delegates = engine.generics.substitute(values, substitution)
                if bindings_in(found := engine.members.find_on(delegates, name, space)):
                    return found
        return ()

    def _delegates(self, cls: Scope) -> Iterator[Values]:
        """A class's delegates, and the bases that are passed to the function that makes it."""
        engine, file = self._engine, cls.file
        for delegate in cls.facts.delegates:
            yield engine.types.of(file, delegate)
        if file.rules.dynamic and UNKNOWN in engine.hierarchy.bases(cls):
            for base in cls.facts.bases:
                passed = engine.generics.concrete(engine.types.of(file, base))
                yield engine.types.instances_of(tuple([a for a in passed if type(a) is Class]))


def _is_stubbed(found: Found) -> bool:
    return all(type(each) is ResolvedBinding and each.home.file.is_stub for each in found)


def _is_assigned(resolved: ResolvedBinding) -> bool:
    """Whether a binding is a method's write to a field."""
    return resolved.binding.origin >= 0 and not resolved.binding.end


def _by_precedence(bindings: list[ResolvedBinding]) -> list[ResolvedBinding]:
    """A setter takes the writes to its name, and a declared type speaks for all of them."""
    either = Flag.GETTER | Flag.SETTER
    accessors = [each for each in bindings if (f := function_in(each)) and f.flags & either]
    if not any((f := function_in(each)) and f.flags & Flag.SETTER for each in accessors):
        accessors += [each for each in bindings if accessors and _is_assigned(each)]
    annotated = [each for each in bindings if each.binding.annotation is not None]
    nearest = [each for each in bindings if annotated and not _is_assigned(each)]
    return accessors or list(dict.fromkeys(annotated[:1] + nearest)) or bindings
