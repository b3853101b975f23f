"""Finds `value.name` on a value of any kind: an instance, a class, a module or a function.

On a class, the language's own lookup takes over (`inherited_lookup.py`, `flags/lookup.py`).
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cache

from codehop_ingest.expressions import END, INJECTED, ORDINARY
from codehop_ingest.facts import Flag, ScopeKind, Visible
from codehop_ingest.resolve.part import Part
from codehop_ingest.resolve.program import File, Scope
from codehop_ingest.resolve.reaching_definitions import reaching
from codehop_ingest.resolve.signatures import declaring_scope
from codehop_ingest.resolve.values import (
    ANYTHING,
    AtomicType,
    Class,
    External,
    Found,
    Function,
    Instance,
    Module,
    Quoted,
    ResolvedBinding,
    Values,
    Variable,
    instances_in,
    is_known,
)
from codehop_ingest.tables import Posted, Rows, postings_row

WITH_MEMBERS = (ScopeKind.CLASS, ScopeKind.EXTENSION)
_MODULE = ScopeKind.MODULE
_FEW_EXTENSIONS = 8
_LONGEST_EXTERNAL_NAME = 120


class MemberLookup(Part):
    def __post_init__(self) -> None:
        self._extensions_by_name = cache(self._by_name)
        tables = self._engine.tables
        self.names = Posted(tables, "member")
        """The name of every member of the project's classes."""
        self.method_names = Posted(tables, "method")
        """Without those that are only called as if they were members."""
        self.function_names = Posted(tables, "function")
        """Those of the functions that are members of a module which may be passed as a value."""
        self.setter_names = Posted(tables, "setter")

    def find(self, atom: AtomicType, name: str, space: int = ORDINARY) -> Found:
        """A member of one atom; nothing if it is known to have none of that name."""
        engine = self._engine
        if type(atom) is Instance or type(atom) is Class:
            if not engine.hierarchy.is_built:
                lookup = engine.lookups[atom.cls.file.program]
                return self.declared(atom, name, space) or lookup.in_external_base(atom, name)
            return engine.memo.get((atom, name, space), self._on_class, atom, name, space)
        if type(atom) is External:
            too_long = len(atom.name) > _LONGEST_EXTERNAL_NAME or atom.name.count("()") > 2
            return (External(name if too_long else f"{atom.name}.{name}", atom.certain),)
        if type(atom) is Module:
            found = engine.names.in_module(atom, name, space)
            return found or self.find_on(self.default_export(atom), name, space)
        if type(atom) is Variable:
            return self.find_on(engine.generics.concrete((atom,)), name, space)
        if type(atom) is Function:
            return engine.memo.get((atom, name, space), self._on_function, atom, name, space)
        return self.find_on(atom.values, name, space) if type(atom) is Quoted else ANYTHING

    def find_on(self, values: Values, name: str, space: int = ORDINARY) -> Found:
        """A member of whatever a value may be."""
        if len(values) == 1:
            return self.find(values[0], name, space)
        found = [each for atom in values for each in self.find(atom, name, space)]
        return tuple(dict.fromkeys(found))

    def value_on(self, values: Values, name: str, space: int = ORDINARY) -> Values:
        return self._engine.binding_types.values(self.find_on(values, name, space))

    def declared(self, receiver: Instance | Class, name: str, space: int = ORDINARY) -> Found:
        """A member that the source or a stub declares for the receiver's class, or a namespace."""
        cls = receiver.cls
        if cls.kind is _MODULE:
            return self._engine.names.in_namespace(cls, name, space)
        return self._engine.lookups[cls.file.program].declared(receiver, name, space)

    def own(self, cls: Scope, name: str, space: int = ORDINARY) -> list[ResolvedBinding]:
        """The bindings of a name in a class itself and in its extensions."""
        hierarchy = self._engine.hierarchy
        extensions: Sequence[Scope] = hierarchy.extensions(cls)
        if len(extensions) > _FEW_EXTENSIONS and hierarchy.is_built:
            extensions = self._extensions_by_name(cls).get(name, ())
        return [
            ResolvedBinding(home, place, name)
            for home in (cls, *extensions)
            if name in home.names
            for place in reaching(home.names[name], END - 1, space, Visible.INSIDE, later=False)
        ]

    def methods(self, cls: Scope) -> Iterator[tuple[str, Scope]]:
        """The functions that a class itself declares, each with its name."""
        for home in self._engine.hierarchy.with_extensions(cls):
            for name, bindings in home.names.items():
                for binding in bindings:
                    scope = home.file.declared_by(binding)
                    if scope and scope.kind is ScopeKind.FUNCTION and binding.space != INJECTED:
                        yield name, scope

    def default_export(self, module: Module) -> Values:
        """The value that a module exports in its own place, as `module.exports = f` does."""
        engine, name = self._engine, module.program.rules.default_export
        modules = [module] if name else []
        values: list[AtomicType] = []
        for each in modules:  # It grows where one module has put another in its place.
            for atom in engine.binding_types.values(engine.names.exported(each, name, ORDINARY)):
                if type(atom) is not Module:
                    values.append(atom)
                elif atom not in modules:
                    modules.append(atom)
        return tuple(values)

    def _on_class(self, receiver: Instance | Class, name: str, space: int) -> Found:
        engine, cls = self._engine, receiver.cls
        if cls.kind is ScopeKind.ALIAS:
            aliased = instances_in(engine.types.instances_of((receiver,)))
            return self.find_on(tuple([Class(a.cls, a.arguments) for a in aliased]), name, space)
        found = self.declared(receiver, name, space)
        return engine.lookups[cls.file.program].completed(found, receiver, name, space)

    def _on_function(self, function: Function, name: str, space: int) -> Found:
        """A member of what decorators have made of a function, or of functions in general."""
        engine, scope = self._engine, function.scope
        definition = scope.symbol.definition if scope.symbol else None
        for decorator in definition.decorators if definition and scope.file.rules.dynamic else ():
            made = [a for a in engine.types.of(scope.file, decorator) if type(a) is not Function]
            found = self.find_on(tuple(made), name, space)
            if is_known(tuple([a for a in made if type(a) is not Variable])) and found:
                return found
        cls = engine.names.builtin_class(scope.file.program, "Function")
        general = self.declared(Instance(cls, ((function,),)), name, space) if cls else ()
        return general or (External(name, certain=False),)

    def _by_name(self, cls: Scope) -> dict[str, list[Scope]]:
        """Where each method is declared apart from its class, a class may have thousands."""
        by_name = defaultdict(list)
        for extension in self._engine.hierarchy.extensions(cls):
            for name in extension.names:
                by_name[name].append(extension)
        return by_name


def name_rows(file: File) -> Rows:
    """A file's postings for the sets of names that `MemberLookup` has."""
    functions = [(each, declaring_scope(each).kind) for each in file.scopes_of(ScopeKind.FUNCTION)]
    methods = [each for each, home in functions if home in WITH_MEMBERS]
    passed = [each for each, home in functions if home is _MODULE and each.symbol]
    names = {
        "member": [name for it in file.scopes if it.kind in WITH_MEMBERS for name in it.names],
        "method": [each.name for each in methods if not each.flags & Flag.EXTENDS],
        "function": [each.name for each in passed if file.rules.dynamic],
        "interface method": [
            it.name for it in methods if declaring_scope(it).flags & Flag.INTERFACE
        ],
        "setter": [each.name for each in methods if each.flags & Flag.SETTER],
    }
    rows = Rows()
    for kind, own in names.items():
        rows |= postings_row(kind, file.facts.path, own)
    return rows
