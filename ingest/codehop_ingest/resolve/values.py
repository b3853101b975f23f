"""The types that the resolver infers.

A type is `Values`: a union of *atoms*, such as an instance of a class or a certain function, as a
tuple in a fixed order. It is empty for null and for "nothing seen", and holds `UNKNOWN` if the
value may also be something that could not be worked out.

Hot code tests `type(atom) is`, because `isinstance` on a `Struct` takes seven times as long.
"""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import Final, TypeAlias, final

from msgspec import Struct

from codehop_ingest.expressions import TypeParameter
from codehop_ingest.facts import Binding, ScopeKind
from codehop_ingest.language import Location
from codehop_ingest.resolve.program import File, Program, Scope

WIDEST: Final = 64
"""A value that may be more things than this keeps the first of them, and `UNKNOWN`."""
_FEW: Final = 6


class TypeVariable(Struct, eq=False):
    """A type parameter, or a parameter with no type. Each call gives it a type of its own."""

    file: File
    declaration: TypeParameter | None = None
    function: Scope | None = None
    position: int = 0

    @property
    def heir(self) -> Scope | None:
        """The class that has it without declaring it, if any: see `registry.PASSED_DOWN`."""
        return self.function if self.function and self.function.kind is ScopeKind.CLASS else None


class _Atom(Struct, frozen=True, cache_hash=True):
    pass


@final
class Instance(_Atom, frozen=True):
    cls: Scope
    arguments: tuple[Values, ...] = ()
    """One for each type parameter of the class, as far as they are known."""
    is_self: bool = False
    """The receiver of the enclosing method: of this class or of whichever subclass it runs on."""
    super_of: Scope | None = None
    """Set for `super`: members are looked up after this class, and without dispatch."""
    items: tuple[Values, ...] | None = None
    """What stands at each position of a tuple."""


@final
class Class(_Atom, frozen=True):
    """A class itself. Also a type alias or a namespace."""

    cls: Scope
    arguments: tuple[Values, ...] = ()
    is_self: bool = False
    super_of: Scope | None = None


@final
class Function(_Atom, frozen=True):
    scope: Scope
    receiver: Instance | Class | None = None
    type_arguments: tuple[tuple[TypeVariable, Values], ...] = ()


@final
class Module(_Atom, frozen=True):
    program: Program
    location: Location


@final
class External(_Atom, frozen=True):
    """Something from an external package, by the dotted name under which it was reached."""

    name: str
    certain: bool = True
    """False for the result of an external function, which might return one of our objects."""


@final
class Variable(_Atom, frozen=True):
    """A value whose type is a type variable."""

    variable: TypeVariable
    is_class: bool = False
    """The value is that type itself, and not an instance."""


@final
class Quoted(_Atom, frozen=True):
    """The type of some values, as in `typeof x`. Its instances are just these values."""

    values: Values


@final
class Opaque(_Atom, frozen=True):
    """A value of unknown type. `UNKNOWN` is the only one."""


@final
class ResolvedBinding(_Atom, frozen=True):
    """A binding that a lookup found, and the receiver that it was found on."""

    home: Scope
    """The scope that holds the binding."""
    key: int
    """The binding's place among those of its name in `home`."""
    name: str
    receiver: Instance | Class | None = None

    @property
    def binding(self) -> Binding:
        return self.home.names[self.name][self.key]

    @property
    def declared(self) -> Scope | None:
        """The function or class that the binding gives a name to."""
        return self.home.file.declared_by(self.home.names[self.name][self.key])

    def on(self, receiver: Instance | Class | None) -> ResolvedBinding:
        return ResolvedBinding(self.home, self.key, self.name, receiver)


AtomicType: TypeAlias = Instance | Class | Function | Module | External | Variable | Quoted | Opaque
Values: TypeAlias = tuple[AtomicType, ...]
Found: TypeAlias = tuple[ResolvedBinding | AtomicType, ...]
"""The outcome of looking a name up: bindings, or for modules and external names the values."""
Substitution: TypeAlias = dict[TypeVariable, Values]

UNKNOWN: Final = Opaque()
ANYTHING: Final[Values] = (UNKNOWN,)


def union(parts: Iterable[Sequence[AtomicType]]) -> Values:
    atoms: list[AtomicType] = []
    for part in parts:
        atoms += part
    if len(atoms) < 2:
        return tuple(atoms)
    merged = tuple(dict.fromkeys(atoms))
    if len(merged) <= _FEW:
        return merged
    if len(merged) <= WIDEST and External not in map(type, merged):
        return merged
    # Among many, external names tell nothing, and each would breed further ones.
    kept = [atom for atom in merged if type(atom) is not External][:WIDEST]
    return merged if len(kept) == len(merged) else tuple(dict.fromkeys([*kept, UNKNOWN]))


def is_known(values: Values) -> bool:
    return bool(values) and values != ANYTHING


def is_empty(atom: AtomicType) -> bool:
    """Whether an atom is a built-in container into which nothing is seen to be put."""
    arguments = atom.arguments if type(atom) is Instance and atom.cls.file.is_stub else ()
    return bool(arguments) and not any(arguments)


def function_in(resolved: ResolvedBinding) -> Scope | None:
    scope = resolved.declared
    return scope if scope and scope.kind is ScopeKind.FUNCTION else None


def instances_in(values: Found) -> tuple[Instance, ...]:
    return tuple([each for each in values if type(each) is Instance])


def bindings_in(found: Found) -> list[ResolvedBinding]:
    return [each for each in found if type(each) is ResolvedBinding]


def instance_classes(values: Iterable[AtomicType]) -> list[Scope]:
    """The classes of those values that are instances."""
    return [atom.cls for atom in values if type(atom) is Instance]


def as_instance(atom: Instance | Class) -> Instance:
    return atom if type(atom) is Instance else Instance(atom.cls, atom.arguments, atom.is_self)


def classes_of(values: Values) -> Values:
    """The types whose instances the values are."""
    return tuple([_class_of(atom) for atom in values])


def _class_of(atom: AtomicType) -> AtomicType:
    if type(atom) is Instance and atom.items is None:
        return Class(atom.cls, atom.arguments, atom.is_self)
    if type(atom) is Variable and not atom.is_class:
        return Variable(atom.variable, is_class=True)
    return atom if (type(atom) is External or type(atom) is Opaque) else Quoted((atom,))


def detached(values: Values) -> Values:
    """Values as they are seen away from the method in which one of them was the receiver."""
    return union([[
        type(atom)(atom.cls, atom.arguments)
        if (type(atom) is Instance or type(atom) is Class) and atom.is_self
        else atom
        for atom in values
    ]])  # fmt: skip


def names_class(external: External) -> bool:
    """Whether an external name is capitalized as a class is, which is all there is to go by."""
    last = external.name.rpartition(".")[2]
    return external.certain and last[:1].isupper() and not last.isupper() and last.isidentifier()
