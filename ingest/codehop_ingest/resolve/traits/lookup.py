"""Member lookup for `TraitMembers`, where `impl` blocks give types their methods, as in Rust.

The order is a class's own members, those that it has by implementing an interface (a trait), those
of what it points to, and last those of blanket implementations. The same blocks give the INHERITS
edges and the type arguments of an interface.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator
from functools import cache, cached_property
from typing import cast

from codehop_ingest.expressions import METHOD, VALUE, Apply, Member, Name, TypeParameter
from codehop_ingest.facts import Flag, ScopeKind, Side
from codehop_ingest.language import TraitMembers
from codehop_ingest.resolve.hierarchy import external_name
from codehop_ingest.resolve.inheritance import edge_between
from codehop_ingest.resolve.inherited_lookup import InheritedLookup
from codehop_ingest.resolve.outcomes import ResolvedEdge
from codehop_ingest.resolve.program import File, Scope
from codehop_ingest.resolve.traits.implementations import Implementations
from codehop_ingest.resolve.values import (
    ANYTHING,
    UNKNOWN,
    AtomicType,
    Class,
    External,
    Found,
    Instance,
    ResolvedBinding,
    Substitution,
    Values,
    Variable,
    bindings_in,
    instance_classes,
    union,
)
from codehop_ingest.tables import Rows, hash_of, postings_row

_MOST_POINTERS = 6
_EVERY_SPACE = -1


class TraitLookup(InheritedLookup):
    def __post_init__(self) -> None:
        super().__post_init__()
        self._hierarchy = self._engine.hierarchy
        self._rules = cast(TraitMembers, self._program.rules.members)
        self.implementations = Implementations(self._engine, self._program)
        self._declarers = cache(self._interfaces_with)
        self._is_named_in = cache(self._names_interface)

    def declared(self, receiver: Instance | Class, name: str, space: int, depth: int = 0) -> Found:
        """A member of a receiver or of what it points to. Of an unknown pointee, it is unknown."""
        if not self._hierarchy.is_built:
            return super().declared(receiver, name, space)
        found = self._direct(receiver, name, space)
        if found or type(receiver) is not Instance or depth == _MOST_POINTERS:
            return found
        for atom in self._engine.generics.concrete(self._pointees(receiver)):
            if type(atom) is Instance:
                found += self.declared(atom, name, space, depth + 1)
            else:
                found += self._engine.members.find(atom, name, space)
        return found

    def completed(self, found: Found, receiver: Instance | Class, name: str, space: int) -> Found:
        """A stub or an external interface may still have a member that is not found."""
        cls = receiver.cls
        if found or cls.file.is_stub:
            return found or (External(f"{external_name(cls)}.{name}"),)
        is_open = cls.kind is ScopeKind.CLASS and self._hierarchy.external_bases(cls)
        return (External(f"{cls.name or '<impl>'}.{name}", certain=False),) if is_open else ()

    def found(self, file: File, member: Member) -> Found:
        """What a member means in a file, which may bring further interfaces into scope."""
        engine, name, space = self._engine, member.name, member.space
        if not self._hierarchy.is_built or not (name in self._loose or self._declarers(name)):
            return super().found(file, member)
        found: list[ResolvedBinding | AtomicType] = []
        file.seen.update(receivers := engine.generics.concrete(engine.types.of(file, member.base)))
        for atom in receivers:
            own = engine.members.find(atom, name, space)
            if not bindings_in(own):
                loose = self._loosely(file, atom, name, space)
                own = loose or self._unwritten(file, atom, member, own)
            found += own
        return tuple(dict.fromkeys(found))

    def callables(self, instance: Instance) -> Values:
        return self._pointees(instance)

    def applied(self, file: File, generic: Class | External, apply: Apply) -> Values:
        """Type arguments may be given by name, as in `Iterator<Item = T>`."""
        if type(generic) is not Class:
            return self._applied_external(file, generic, apply)
        instances, default_of = self._engine.types.instances, self._engine.generics.default_of
        parameters = self._hierarchy.parameters(generic.cls)
        named = {each.name: each.default for each in apply.arguments if type(each) is TypeParameter}
        listed = [each for each in apply.arguments if type(each) is not TypeParameter]
        arguments = [instances(file, each) for each in listed[: len(parameters)]]
        for parameter in parameters[len(arguments) :] if named else ():
            given = named.get(parameter.declaration.name) if parameter.declaration else None
            arguments.append(instances(file, given) if given else default_of(parameter))
        return (Class(generic.cls, tuple(arguments)),)

    def substitution(self, receiver: Instance | Class, home: Scope) -> Substitution:
        if home.kind is ScopeKind.EXTENSION:
            return self.implementations.substitution(receiver, home)
        return super().substitution(receiver, home)

    def extension_bases(self, cls: Scope) -> Iterator[AtomicType]:
        """The interfaces that a class's extensions implement, in terms of its type parameters."""
        for extension in self._hierarchy.extensions(cls):
            if interfaces := self.implementations.interfaces(extension):
                substitution = self.substitution(self._hierarchy.self_of(cls), extension)
                bases = self._engine.generics.substitute(interfaces, substitution)
                yield from (each for each in bases if isinstance(each, Instance | External))

    def inheritance_edges(self, file: File, reads: set[str]) -> Iterator[ResolvedEdge]:
        """An extension's methods override those of the interface that it names, and no others."""
        methods = self._engine.members.methods
        for cls in file.scopes_of(ScopeKind.CLASS):
            for base in instance_classes(self._hierarchy.bases(cls)):
                yield from edge_between("INHERITS", cls, base)
        for extension in file.scopes_of(ScopeKind.EXTENSION):
            for interface in instance_classes(self.implementations.interfaces(extension)):
                declared = dict(reversed(list(methods(interface))))
                for name, method in methods(extension):
                    if name in declared:
                        yield from edge_between("OVERRIDES", method, declared[name])

    def interface_rows(self, subject: str, files: list[File]) -> Rows:
        """Each external interface that they implement, with each method's name."""
        implemented = [
            f"{interface_name(interface)} {name}"
            for file in files
            for extension in file.scopes_of(ScopeKind.EXTENSION)
            for interface in self.implementations.interfaces(extension)
            if type(interface) is External
            for name in extension.names
        ]
        return postings_row("implemented", subject, implemented)

    def dispatches_through_class(self, receiver: Instance | Class) -> bool:
        return bool(receiver.cls.flags & Flag.INTERFACE)

    def may_be_method(self, member: Member) -> bool:
        """Only a path, which is sought in several spaces, can take a method as a value."""
        return member.space not in (VALUE, METHOD)

    def of_interface(
        self, interface: AtomicType, receiver: Instance | Class | None, name: str
    ) -> Values:
        """The method that an interface itself declares, as a member of a receiver."""
        if type(interface) is External:
            return (External(f"{interface.name}.{name}"),)
        if type(interface) is not Instance:
            return ANYTHING
        if receiver is None or not self._hierarchy.is_subclass(receiver.cls, interface.cls):
            receiver = interface
        bindings = self._bindings(interface.cls, receiver, name, METHOD)
        own = tuple([each for each in bindings if each.home is interface.cls])
        return self._engine.binding_types.values(own)

    def is_in_scope(self, file: File, interface: AtomicType) -> bool:
        """Whether a file may call an interface's methods: it names or implements the interface."""
        is_standard = type(interface) is Instance and interface.cls.file.is_stub
        return is_standard or self._is_named_in(file, interface_name(interface))

    def _names_interface(self, file: File, name: str) -> bool:
        holders = [at for at, scope in enumerate(file.scopes) if scope.wildcards]
        lookups = (Name(name, at, space=_EVERY_SPACE) for at in holders)
        implemented = map(self.implementations.interfaces, file.scopes_of(ScopeKind.EXTENSION))
        return (
            any(name in scope.names for scope in file.scopes)
            or any(self._engine.names.lookup(file, each) for each in lookups)
            or any(interface_name(each) == name for atoms in implemented for each in atoms)
        )

    def _direct(self, receiver: Instance | Class, name: str, space: int) -> Found:
        cls, implementations = receiver.cls, self.implementations
        if bindings := self._bindings(cls, receiver, name, space):
            inherent = [
                each for each in bindings if len(each.home.facts.bases) < 2 or each.home is cls
            ]
            return tuple(inherent or bindings)
        for ancestor in self._hierarchy.mro(cls)[1:]:
            bindings = self._bindings(ancestor, receiver, name, space)
            if bindings and (cls.flags & Flag.INTERFACE or any(
                type(each) is Instance and self._hierarchy.is_subclass(each.cls, ancestor)
                for extension in self._hierarchy.extensions(cls)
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
            each.on(receiver)
            for each in self._engine.members.own(cls, name, space)
            if each.binding.side is not wrong_side
            if cls is not receiver.cls or self.implementations.applies(each.home, receiver)
        ]

    def _pointees(self, receiver: Instance) -> Values:
        """What a smart pointer holds."""
        found = self._direct(receiver, self._rules.deref, METHOD)
        return union(map(self._engine.calls.result_of, self._engine.binding_types.functions(found)))

    def _applied_external(self, file: File, generic: External, apply: Apply) -> Values:
        """An external type that holds one of ours may point to it, and so have its methods."""
        if apply.line:  # An index.
            return (External(f"{generic.name}[]", certain=False),)
        engine, name = self._engine, generic.name.rpartition(".")[2]
        is_alias = name in self._rules.external_aliases
        if is_alias and (cls := engine.names.builtin_class(file.program, name)):
            return self.applied(file, Class(cls), apply)
        given = [atom for each in apply.arguments for atom in engine.types.instances(file, each)]
        is_plain = all(
            (type(atom) is External and atom.certain)
            or (type(atom) is Instance and atom.cls.file.is_stub and not atom.arguments)
            for atom in given
        )
        return (External(generic.name, generic.certain and is_plain),)

    def _loosely(self, file: File, atom: AtomicType, name: str, space: int) -> Found:
        """A member by a blanket or by an extension of an external type. The project's win."""
        fitting = [each for each in self._loose.get(name, ()) if self._covers(file, each, atom)]
        receiver = atom if isinstance(atom, Instance | Class) else None
        found: list[ResolvedBinding | AtomicType] = []
        for extension in [each for each in fitting if not each.file.is_stub] or fitting:
            if name in extension.names:
                own = self._engine.members.own(extension, name, space)
                if receiver is None and extension.file.is_stub:
                    continue  # An external type's own name for it says more.
                found += [ResolvedBinding(extension, each.key, name, receiver) for each in own]
                continue
            for interface in self.implementations.interfaces(extension):
                substitution = self.substitution(receiver, extension) if receiver else {}
                for each in self._engine.generics.substitute((interface,), substitution):
                    found += self._direct(each, name, space) if type(each) is Instance else ()
        return tuple(found)

    def _covers(self, file: File, extension: Scope, atom: AtomicType) -> bool:
        implementations = self.implementations
        if not all(self.is_in_scope(file, each) for each in implementations.interfaces(extension)):
            return False
        for pattern in implementations.patterns(extension):
            if type(pattern) is External and type(atom) is External and pattern.name == atom.name:
                return True
            if type(pattern) is not Variable:
                continue
            if isinstance(atom, Instance | Class):
                return atom.cls.kind is ScopeKind.CLASS and implementations.applies(extension, atom)
            # Of a type that is not known, only a name that nothing else has shows the interface.
            is_unique = not extension.file.is_stub and self._is_only_in_interface(file, extension)
            return is_unique and (atom is UNKNOWN or type(atom) is External)
        return False

    def _is_only_in_interface(self, file: File, extension: Scope) -> bool:
        """Whether a blanket is its interface's only implementation."""
        interfaces = instance_classes(self.implementations.interfaces(extension))
        file.reads.update(f"children {each.key}" for each in interfaces)
        return all(
            type(each) is Instance
            and not each.cls.file.is_stub
            and not self._hierarchy.subclasses(each.cls)
            for each in self.implementations.interfaces(extension)
        )

    def _unwritten(self, file: File, atom: AtomicType, member: Member, otherwise: Found) -> Found:
        """A macro may implement one of the project's interfaces, where no source shows it."""
        name = member.name
        declarers = [Instance(cls) for cls in self._declarers(name)]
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
        """The `impl` blocks for no class of the project, by the name of each of their members."""
        by_name = defaultdict(list)
        for extension in self.implementations.loose:
            interfaces = self.implementations.interfaces(extension)
            homes = [extension, *instance_classes(interfaces)]
            for name in {name for home in homes for name in home.names}:
                by_name[name].append(extension)
        return by_name

    def _interfaces_with(self, name: str) -> list[Scope]:
        """The project's interfaces that have a method of some name."""
        return [
            cls
            for file in self._files_with("interface method", name)
            for cls in file.scopes_of(ScopeKind.CLASS)
            if cls.flags & Flag.INTERFACE and name in dict(self._engine.members.methods(cls))
        ]

    def _files_with(self, kind: str, name: str) -> list[File]:
        """Whoever spells the name is woken when these change, since such members are open."""
        files, paths = self._program.files, self._engine.tables.posters(kind, hash_of(name))
        return [files[path] for path in paths if path in files]


def interface_name(interface: AtomicType) -> str:
    """The last name of an interface, by which an external one is known wherever it is from."""
    if isinstance(interface, Instance | Class):
        return interface.cls.name
    return interface.name.rpartition(".")[2] if type(interface) is External else ""
