"""The class hierarchy: each class's bases, ancestors, subclasses and type parameters."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable
from functools import cache

from msgspec import Struct

from codehop_ingest.facts import Flag, ScopeKind
from codehop_ingest.language import MemberOrder
from codehop_ingest.resolve.part import Part, Phase
from codehop_ingest.resolve.program import File, Scope, member_key
from codehop_ingest.resolve.registry import PASSED_DOWN
from codehop_ingest.resolve.signatures import declaring_scope
from codehop_ingest.resolve.values import (
    ANYTHING,
    UNKNOWN,
    AtomicType,
    Class,
    External,
    Function,
    Instance,
    Opaque,
    ResolvedBinding,
    Substitution,
    TypeVariable,
    Values,
    Variable,
    instance_classes,
    instances_in,
    union,
)
from codehop_ingest.tables import Rows, Tables, encode

_ANY_NAME = "*"
MOST_GENERATIONS = 100
"""A base with this long a line of ancestors counts as unknown, which keeps all work linear."""


class Bases(Struct, array_like=True):
    """A class's row. With the keys, the hierarchy can be walked without loading any file."""

    values: list[bytes]
    keys: list[str]


class Hierarchy(Part):
    def __post_init__(self) -> None:
        self._tables = self._engine.tables
        self._bases: dict[Scope, Values] = {}
        self._generations: dict[Scope, int] = {}
        self._mros: dict[Scope, tuple[Scope, ...]] = {}
        self._parameters: dict[Scope, tuple[TypeVariable, ...]] = {}
        self._selves: dict[Scope, Instance] = {}
        self._views: dict[tuple[Scope, Scope], Instance | None] = {}
        self._external: dict[Scope, tuple[External | Opaque, ...]] = {}
        self._open: set[Scope] = set()
        self._lineage = cache(lambda key: lineage(self._tables, key))
        self._descendants = cache(self._keys_below)
        self._homes = cache(self._homes_below)
        self.extensions = cache(self._extensions)
        self.patterns = cache(self._patterns)
        self.is_built = self._engine.phase > Phase.BASES
        """Until then, a class whose bases are being evaluated seems to have none."""

    def extension_rows(self, files: Iterable[File]) -> Rows:
        """The types that each extension is for, and each class's extensions."""
        rows, extensions = Rows(), defaultdict(list)
        for extension in (each for file in files for each in file.scopes_of(ScopeKind.EXTENSION)):
            targets = self._engine.types.instances(extension.file, extension.facts.bases[0])
            rows[f"patterns {extension.key}"] = encode(self._engine.serializer.spelled(targets))
            # A type declared once for each platform: each of them gets the members.
            keys = [f"extensions {each.key}" for each in instance_classes(targets)]
            for key in keys or [f"loose {extension.file.program.name}"]:
                extensions[key].append(extension.key)
        return rows | {key: encode(each) for key, each in extensions.items()}

    def base_rows(self, files: Iterable[File]) -> Rows:
        """Each class's bases and the names of its members, and each base's children."""
        rows, children = Rows(), defaultdict(list)
        for cls in (each for file in files for each in file.scopes_of(ScopeKind.CLASS)):
            cls.file.reads.add(f"extensions {cls.key}")
            if bases := self.bases(cls):
                keys = [each.key for each in instance_classes(bases)]
                rows[f"bases {cls.key}"] = encode(
                    Bases(self._engine.serializer.spelled(bases), keys)
                )
                for key in keys:
                    children[f"children {key}"].append(cls.key)
            if cls.names and (bases or cls.symbol):
                rows[f"names {cls.key}"] = encode(sorted(cls.names))
        return rows | {key: encode(each) for key, each in children.items()}

    def extended(self, scope: Scope) -> Scope:
        """The class that an extension adds to. Any other scope stands for itself."""
        if scope.kind is not ScopeKind.EXTENSION:
            return scope
        classes = instance_classes(self.patterns(scope))
        return sorted(classes, key=lambda cls: cls.file is scope.file)[-1] if classes else scope

    def _patterns(self, extension: Scope) -> Values:
        """The types that an extension is for."""
        is_known = self._engine.phase > Phase.EXTENSIONS
        spelled = self._tables.value(f"patterns {extension.key}", list[bytes]) if is_known else ()
        return self._engine.serializer.values(spelled or ())

    def _extensions(self, cls: Scope) -> list[Scope]:
        is_known = self._engine.phase > Phase.EXTENSIONS
        keys = self._tables.items(f"extensions {cls.key}", list[str]) if is_known else ()
        return self._engine.serializer.scopes(keys)

    def bases(self, cls: Scope) -> Values:
        """Instances of a class's direct bases, in terms of its own type parameters."""
        if cls in self._bases or cls in self._open:
            return self._bases.get(cls, ())
        if self.is_built and cls.kind is ScopeKind.CLASS:
            row = self._tables.value(f"bases {cls.key}", Bases)
            self._bases[cls] = self._engine.serializer.values(row.values if row else ())
            return self._bases[cls]
        self._open.add(cls)
        instances = self._engine.types.instances
        found = [a for base in cls.facts.bases for a in instances(cls.file, base) or (UNKNOWN,)]
        if self.extensions(cls):
            found += self._engine.lookups[cls.file.program].extension_bases(cls)
        found = [a if type(a) is Instance or type(a) is External else UNKNOWN for a in found]
        if cls.file.rules.dynamic and External in map(type, found):
            found += self._engine.registry.implied_bases(cls)
        acyclic = [a for a in found if type(a) is not Instance or cls not in self.mro(a.cls)]
        self._open.remove(cls)
        above = {base: self._generations.get(base, 1) for base in instance_classes(acyclic)}
        near = {base: count for base, count in above.items() if count < MOST_GENERATIONS}
        self._generations[cls] = 1 + max(near.values(), default=0)
        kept = [UNKNOWN if type(a) is Instance and a.cls not in near else a for a in acyclic]
        self._bases[cls] = tuple(dict.fromkeys(kept))
        if any(map(self._lacks_argument, kept)) and not self.parameters(cls):
            self._parameters[cls] = (self._engine.context.variable(cls, 0),)
            own = ((Variable(self._parameters[cls][0]),),)
            self._bases[cls] = tuple(
                Instance(a.cls, own) if type(a) is Instance and self._lacks_argument(a) else a
                for a in self._bases[cls]
            )
        return self._bases[cls]

    def _lacks_argument(self, base: AtomicType) -> bool:
        if type(base) is not Instance or not self._engine.registry.is_marked(base.cls, PASSED_DOWN):
            return False
        given = base.arguments[0] if base.arguments else ()
        return bool(self.parameters(base.cls)) and not (given and given != ANYTHING)

    def mro(self, cls: Scope) -> tuple[Scope, ...]:
        """A class and its known ancestors, in method resolution order."""
        if cls in self._mros:
            return self._mros[cls]
        if self.is_built:  # Rows that are yet to be replaced may form a cycle with new ones.
            self._mros[cls] = (cls,)
        rules = cls.file.rules
        root = self._engine.names.builtin_class(cls.file.program, rules.root_class)
        bases = [base for base in instance_classes(self.bases(cls)) if base is not root]
        if rules.members.order is MemberOrder.C3:
            above = _merged([*([a for a in self.mro(b) if a is not root] for b in bases), bases])
        else:
            above = self._breadth_first(bases)
        mro = tuple(dict.fromkeys([cls, *above, *filter(None, [root])]))
        if self._open.isdisjoint(mro):
            self._mros[cls] = mro
        return mro

    def field_only_bases(self, cls: Scope) -> set[Scope]:
        """The ancestors whose own methods a class lacks. What those inherit, it still has."""
        mro = self.mro(cls)
        takers = [each for each in mro if each.flags & Flag.FIELDS_ONLY]
        if not takers:
            return set()
        partial = {base for each in takers for base in instance_classes(self.bases(each))}
        whole = {
            b for each in mro if each not in takers for b in instance_classes(self.bases(each))
        }
        return {each for each in partial - whole if not each.flags & Flag.INTERFACE}

    def is_subclass(self, cls: Scope, ancestor: Scope) -> bool:
        return cls is ancestor or ancestor in self.mro(cls)

    def class_of(self, method: Scope) -> Scope:
        """The class that has a method, whether it or one of its extensions declares it."""
        return self.extended(declaring_scope(method))

    def with_extensions(self, cls: Scope) -> tuple[Scope, ...]:
        return cls, *self.extensions(cls)

    def subclasses(self, cls: Scope) -> list[Scope]:
        """All of them, direct or not."""
        return self._engine.serializer.scopes(self._descendants(cls))

    def subclasses_adding(self, cls: Scope, name: str) -> list[Scope]:
        """Those that may have a member of some name from a class that is no ancestor of `cls`."""
        self._engine.sought_below.add(member_key(cls.key, name))
        by_name = self._homes(cls)
        homes = {*by_name.get(name, ()), *by_name.get(_ANY_NAME, ())}
        below = self._descendants(cls) if homes else ()
        return self._engine.serializer.scopes(
            each for each in below if not homes.isdisjoint(self._lineage(each))
        )

    def _homes_below(self, cls: Scope) -> dict[str, list[str]]:
        """By the names of their members, the classes that only its subclasses are or inherit."""
        related = {above for each in self._descendants(cls) for above in self._lineage(each)}
        by_name = defaultdict(list)
        for key in related - self._lineage(cls.key):
            names = self._tables.value(f"names {key}", list[str]) or []
            for name in [_ANY_NAME] if self._tables.rows(f"extensions {key}") else names:
                by_name[name].append(key)
        return by_name

    def _keys_below(self, cls: Scope) -> list[str]:
        def children(key: str) -> list[str]:
            return self._tables.items(f"children {key}", list[str]) if self.is_built else []

        found = dict.fromkeys(children(cls.key))
        pending = list(found)
        while pending:
            fresh = [child for child in children(pending.pop()) if child not in found]
            found.update(dict.fromkeys(fresh))
            pending += fresh
        return list(found)

    def external_bases(self, cls: Scope) -> tuple[External | Opaque, ...]:
        """The ancestors whose members are not all known, nearest first."""
        if cls not in self._external or not self.is_built:
            found: list[External | Opaque] = []
            for ancestor in self.mro(cls):
                is_real = not (ancestor.is_root_class or ancestor.is_synthetic)
                if ancestor.file.is_stub and (ancestor is cls or is_real):
                    found.append(External(external_name(ancestor)))
                found += [a for a in self.bases(ancestor) if isinstance(a, External | Opaque)]
            if not self.is_built:
                return tuple(found)
            self._external[cls] = tuple(found)
        return self._external[cls]

    def parameters(self, scope: Scope) -> tuple[TypeVariable, ...]:
        """The type parameters of a class, extension, alias or function."""
        if scope not in self._parameters:
            self._parameters[scope] = ()
            type_of = self._engine.types.of
            atoms = [a for each in scope.facts.type_parameters for a in type_of(scope.file, each)]
            if (
                Variable not in map(type, atoms)
                and scope.kind is ScopeKind.CLASS
                and scope.file.rules.dynamic
            ):
                given = [
                    each for base in instances_in(self.bases(scope)) for each in base.arguments
                ]
                atoms = [
                    a for a in union(given) if type(a) is Variable and a.variable.heir is scope
                ]
            variables = [atom.variable for atom in atoms if type(atom) is Variable]
            self._parameters[scope] = tuple(dict.fromkeys(variables))
        return self._parameters[scope]

    def free_parameters(self, function: Function) -> set[TypeVariable]:
        """A function's type parameters that have no argument yet."""
        return set(self.parameters(function.scope)) - dict(function.type_arguments).keys()

    def self_of(self, scope: Scope) -> Instance:
        """The receiver inside a class or an extension of one."""
        if scope not in self._selves:
            arguments = tuple([(Variable(each),) for each in self.parameters(scope)])
            self._selves[scope] = Instance(self.extended(scope), arguments, is_self=True)
        return self._selves[scope]

    def substitution(self, receiver: Instance | Class, home: Scope) -> Substitution:
        """The type arguments that a receiver gives the class or extension `home`."""
        parameters, cls = self.parameters(home), self.extended(home)
        arguments = self.arguments_as(receiver, cls) if parameters else None
        return dict(zip(parameters, arguments or (), strict=False))

    def arguments_as(self, atom: Instance | Class, ancestor: Scope) -> tuple[Values, ...] | None:
        """A value's type arguments as an instance of an ancestor; None if that is no ancestor."""
        if atom.cls is ancestor:
            return self._with_defaults(atom)
        view = self._view(atom.cls, ancestor)
        if view is None:
            return None
        own = dict(zip(self.parameters(atom.cls), self._with_defaults(atom), strict=False))
        return tuple([self._engine.generics.substitute(each, own) for each in view.arguments])

    def _with_defaults(self, atom: Instance | Class) -> tuple[Values, ...]:
        omitted = self.parameters(atom.cls)[len(atom.arguments) :]
        return (*atom.arguments, *map(self._engine.generics.default_of, omitted))

    def _view(self, cls: Scope, ancestor: Scope) -> Instance | None:
        key = cls, ancestor
        if key not in self._views:
            self._views[key] = None
            for base in self.bases(cls):
                if type(base) is Instance and self.is_subclass(base.cls, ancestor):
                    self._views[key] = Instance(ancestor, self.arguments_as(base, ancestor) or ())
                    break
        return self._views[key]

    def _breadth_first(self, bases: list[Scope]) -> list[Scope]:
        order, seen = list(bases), set(bases)
        for cls in order:
            fresh = [base for base in instance_classes(self.bases(cls)) if base not in seen]
            seen.update(fresh)
            order += fresh
        return order


def lineage(tables: Tables, key: str) -> set[str]:
    """The keys of a class and of all its ancestors."""
    found, pending = {key}, [key]
    while pending:
        row = tables.value(f"bases {pending.pop()}", Bases)
        fresh = set(row.keys if row else ()) - found
        found |= fresh
        pending += fresh
    return found


def external_name(scope: Scope) -> str:
    """The name under which something that a stub declares is reported."""
    symbol, file = scope.owner, scope.file
    return symbol.path if file.name in file.rules.prelude else symbol.qualified_name


def as_external(found: ResolvedBinding | AtomicType) -> ResolvedBinding | AtomicType:
    """A library's class or function as the external name that it would be without its stub."""
    scope: Scope | None = None
    if type(found) is Instance or type(found) is Class:
        scope = found.cls
    elif type(found) is Function or type(found) is ResolvedBinding:
        scope = found.scope if type(found) is Function else found.declared
    if scope is None or not scope.file.is_stub or scope.file.name in scope.file.rules.prelude:
        return found
    is_private = scope.is_synthetic or declaring_scope(scope).is_synthetic
    return found if is_private else External(external_name(scope))


def _merged(orders: list[list[Scope]]) -> list[Scope]:
    """The C3 merge. Orders that contradict each other are taken as they come."""
    if len(orders) == 2:
        return orders[0]
    merged: list[Scope] = []
    while orders := [order for order in orders if order]:
        free = (o[0] for o in orders if not any(o[0] in other[1:] for other in orders))
        merged.append(next(free, orders[0][0]))
        orders = [[cls for cls in order if cls is not merged[-1]] for order in orders]
    return merged
