"""Finds members where interfaces are implemented apart from classes: `Rules.implements_apart`.

The order is a class's own members, those that it has by implementing an interface, those of what
it points to, and last those of blankets.
"""

from __future__ import annotations

from collections import defaultdict
from functools import cached_property
from typing import TYPE_CHECKING

from codehop_ingest.expressions import METHOD, Member, Name
from codehop_ingest.facts import ScopeKind, Side, Trait
from codehop_ingest.resolve.hierarchy import external_name
from codehop_ingest.resolve.program import File, Scope
from codehop_ingest.resolve.values import (
    UNKNOWN,
    AtomicType,
    Class,
    External,
    Found,
    Function,
    Instance,
    ResolvedBinding,
    Values,
    Variable,
    union,
)

if TYPE_CHECKING:
    from codehop_ingest.resolve.engine import Engine

_MOST_POINTERS = 6
_EVERY_SPACE = -1


class ImplementedMembers:
    def __init__(self, engine: Engine) -> None:
        self._engine, self._hierarchy = engine, engine.hierarchy
        self._implementations = engine.hierarchy.implementations
        self._in_scope: dict[tuple[File, str], bool] = {}

    def declared(self, receiver: Instance | Class, name: str, space: int, depth: int = 0) -> Found:
        """A member of a receiver or of what it points to. Of an unknown pointee, it is unknown."""
        found = self._direct(receiver, name, space)
        if found or type(receiver) is not Instance or depth == _MOST_POINTERS:
            return found
        pointees = self._engine.generics.concrete(self.pointees(receiver))
        return tuple([
            each
            for atom in pointees
            for each in (
                self.declared(atom, name, space, depth + 1)
                if type(atom) is Instance
                else self._engine.members.find(atom, name, space)
            )
        ])  # fmt: skip

    def undeclared(self, receiver: Instance | Class, name: str) -> Found:
        """A member that is not found, which a stub or an outside interface may still have."""
        cls = receiver.cls
        if cls.file.is_stub:
            return (External(f"{external_name(cls)}.{name}"),)
        is_open = cls.kind is ScopeKind.CLASS and self._hierarchy.external_bases(cls)
        return (External(f"{cls.name or '<impl>'}.{name}", certain=False),) if is_open else ()

    def found(self, file: File, member: Member) -> Found:
        """What a member means in a file, which may bring further interfaces into scope."""
        engine, name, space = self._engine, member.name, member.space
        bases = engine.types.of(file, member.base)
        if not self._hierarchy.is_built or (
            name not in self._loose and name not in self._declarers
        ):
            return engine.members.find_on(bases, name, space)
        found: list[ResolvedBinding | AtomicType] = []
        for atom in engine.generics.concrete(bases):
            own = engine.members.find(atom, name, space)
            if not any(type(each) is ResolvedBinding for each in own):
                own = self._loosely(file, atom, name, space) or self._unwritten(
                    file, atom, member, own
                )
            found += own
        return tuple(dict.fromkeys(found))

    def of_interface(
        self, interface: AtomicType, receiver: Instance | Class | None, name: str
    ) -> Values:
        """The method that an interface itself declares, as a member of a receiver."""
        if type(interface) is not Instance:
            return (
                External(f"{interface.name}.{name}") if type(interface) is External else UNKNOWN,
            )
        is_own = receiver is not None and self._hierarchy.is_subclass(receiver.cls, interface.cls)
        bindings = self._bindings(
            interface.cls, receiver if receiver and is_own else interface, name, METHOD
        )
        return self._engine.binding_types.values(
            tuple([s for s in bindings if s.home is interface.cls])
        )

    def is_in_scope(self, file: File, interface: AtomicType) -> bool:
        """Whether a file may call an interface's methods: it names or implements the interface."""
        if type(interface) is Instance and interface.cls.file.is_stub:
            return True
        name = interface_name(interface)
        if (file, name) not in self._in_scope:
            holders = [at for at, scope in enumerate(file.scopes) if scope.wildcards]
            lookups = (Name(name, at, space=_EVERY_SPACE) for at in holders)
            implemented = map(self._implementations.interfaces, file.scopes_of(ScopeKind.EXTENSION))
            self._in_scope[file, name] = (
                any(name in scope.names for scope in file.scopes)
                or any(self._engine.names.lookup(file, each) for each in lookups)
                or any(interface_name(each) == name for atoms in implemented for each in atoms)
            )
        return self._in_scope[file, name]

    def _direct(self, receiver: Instance | Class, name: str, space: int) -> Found:
        cls, implementations = receiver.cls, self._implementations
        if bindings := self._bindings(cls, receiver, name, space):
            inherent = [
                each for each in bindings if len(each.home.facts.bases) < 2 or each.home is cls
            ]
            return tuple(inherent or bindings)
        for ancestor in self._hierarchy.mro(cls)[1:]:
            bindings = self._bindings(ancestor, receiver, name, space)
            if bindings and (cls.traits & Trait.INTERFACE or any(
                type(each) is Instance and self._hierarchy.is_subclass(each.cls, ancestor)
                for extension in self._hierarchy.extensions.get(cls, ())
                if implementations.applies(extension, receiver)
                for each in implementations.interfaces(extension)
            )):  # fmt: skip
                return tuple(bindings)
        return ()

    def _bindings(
        self, cls: Scope, receiver: Instance | Class, name: str, space: int
    ) -> list[ResolvedBinding]:
        wrong_side = Side.INSTANCE if type(receiver) is Class else Side.STATIC
        return [
            ResolvedBinding(each.home, each.key, name, receiver)
            for each in self._engine.members.own(cls, name, space)
            if each.binding.side is not wrong_side
            if cls is not receiver.cls or self._implementations.applies(each.home, receiver)
        ]

    def pointees(self, receiver: Instance) -> Values:
        """What a smart pointer holds."""
        engine = self._engine
        found = self._direct(receiver, receiver.cls.file.rules.pointee_member, METHOD)
        functions = [each for each in engine.binding_types.values(found) if type(each) is Function]
        return union(map(engine.calls.result_of, functions))

    def _loosely(self, file: File, atom: AtomicType, name: str, space: int) -> Found:
        """A member by a blanket or by an extension of an outside type. The project's come first."""
        fitting = [each for each in self._loose.get(name, ()) if self._covers(file, each, atom)]
        receiver = atom if isinstance(atom, Instance | Class) else None
        found: list[ResolvedBinding | AtomicType] = []
        for extension in [each for each in fitting if not each.file.is_stub] or fitting:
            if name in extension.names:
                own = self._engine.members.own(extension, name, space)
                if receiver is None and extension.file.is_stub:
                    continue  # An outside type's own name for it says more.
                found += [ResolvedBinding(extension, each.key, name, receiver) for each in own]
                continue
            for interface in self._implementations.interfaces(extension):
                substitution = (
                    self._implementations.substitution(receiver, extension) if receiver else {}
                )
                for each in self._engine.generics.substitute((interface,), substitution):
                    found += self._direct(each, name, space) if type(each) is Instance else ()
        return tuple(found)

    def _covers(self, file: File, extension: Scope, atom: AtomicType) -> bool:
        implementations = self._implementations
        if not all(self.is_in_scope(file, each) for each in implementations.interfaces(extension)):
            return False
        for pattern in implementations.patterns[extension]:
            if type(pattern) is External and type(atom) is External and pattern.name == atom.name:
                return True
            if type(pattern) is not Variable:
                continue
            if isinstance(atom, Instance | Class):
                return atom.cls.kind is ScopeKind.CLASS and implementations.applies(extension, atom)
            # Of a type that is not known, only a name that nothing else has shows the interface.
            is_unique = not extension.file.is_stub and self._is_only_in_interface(extension)
            return is_unique and (atom is UNKNOWN or type(atom) is External)
        return False

    def _is_only_in_interface(self, extension: Scope) -> bool:
        """Whether a blanket is its interface's only implementation."""
        return all(
            type(each) is Instance
            and not each.cls.file.is_stub
            and not self._hierarchy.subclasses(each.cls)
            for each in self._implementations.interfaces(extension)
        )

    def _unwritten(self, file: File, atom: AtomicType, member: Member, otherwise: Found) -> Found:
        """A macro may implement one of the project's interfaces, where no source shows it."""
        name = member.name
        declarers = [Instance(cls) for cls in self._declarers.get(name, ())]
        declarers = [each for each in declarers if self.is_in_scope(file, each)]
        is_internal = isinstance(atom, Instance | Class) and not atom.cls.file.is_stub
        if is_internal and len(declarers) == 1 and not otherwise:
            interface = declarers[0] if type(atom) is Instance else Class(declarers[0].cls)
            return self._direct(interface, name, member.space)
        if not declarers or not isinstance(atom, Instance | Class | External):
            return otherwise
        return tuple([External(a.name, False) if type(a) is External else a for a in otherwise])

    @cached_property
    def _loose(self) -> dict[str, list[Scope]]:
        """The loose extensions, by the name of each member that they have or take over."""
        by_name = defaultdict(list)
        for extension in self._implementations.loose:
            interfaces = self._implementations.interfaces(extension)
            homes = [extension, *(each.cls for each in interfaces if type(each) is Instance)]
            for name in {name for home in homes for name in home.names}:
                by_name[name].append(extension)
        return by_name

    @cached_property
    def _declarers(self) -> dict[str, list[Scope]]:
        """The project's interfaces, by the name of each of their methods."""
        by_name = defaultdict(list)
        for file in self._engine.files:
            for cls in file.scopes_of(ScopeKind.CLASS) if file.rules.implements_apart else ():
                for name, _ in (
                    self._engine.members.methods(cls) if cls.traits & Trait.INTERFACE else ()
                ):
                    by_name[name].append(cls)
        return by_name


def interface_name(interface: AtomicType) -> str:
    """The last name of an interface, by which one that is outside is known wherever it is from."""
    if isinstance(interface, Instance | Class):
        return interface.cls.name
    return interface.name.rpartition(".")[2] if type(interface) is External else ""
