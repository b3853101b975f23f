"""`member(type, name)`: finds a member on whatever a value may be."""

from __future__ import annotations

from collections.abc import Iterator

from codehop_ingest.expressions import ORDINARY
from codehop_ingest.facts import ScopeKind
from codehop_ingest.resolve.declarations import Declarations
from codehop_ingest.resolve.inherited_lookup import metaclasses_of, says_enough, undeclared
from codehop_ingest.resolve.program import Scope
from codehop_ingest.resolve.values import (
    ANYTHING,
    UNKNOWN,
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
    is_known,
)

_LONGEST_OUTSIDE_NAME = 120


class MemberLookup(Declarations):
    def find(self, atom: AtomicType, name: str, space: int = ORDINARY) -> Found:
        """A member of one atom; nothing if it is known to have none of that name."""
        engine = self._engine
        if type(atom) is Instance or type(atom) is Class:
            if not engine.hierarchy.is_built:
                return self.declared(atom, name, space) or self._external(atom, name)
            return engine.memo.get((atom, name, space), self._on_class, atom, name, space)
        if type(atom) is External:
            too_long = len(atom.name) > _LONGEST_OUTSIDE_NAME or atom.name.count("()") > 2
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
        if len(values) == 1:
            return self.find(values[0], name, space)
        return tuple(
            dict.fromkeys([each for atom in values for each in self.find(atom, name, space)])
        )

    def value_on(self, values: Values, name: str, space: int = ORDINARY) -> Values:
        return self._engine.binding_types.values(self.find_on(values, name, space))

    def default_export(self, module: Module) -> Values:
        """The value that a module has put in its own place, if it has."""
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
            aliased = engine.types.instances_of((receiver,))
            return self.find_on(
                tuple([Class(a.cls, a.arguments) for a in aliased if type(a) is Instance]),
                name,
                space,
            )
        found = self.declared(receiver, name, space)
        if cls.file.rules.implements_apart:
            return found or self.implemented.undeclared(receiver, name)
        if not found and type(receiver) is Class:
            found = (
                self.find_on(metaclasses_of(engine, cls), name, space) if name in self.names else ()
            )
            found = tuple([each for each in found if type(each) is ResolvedBinding])
        if not found and (catch_all := cls.file.rules.catch_all_member):
            found = self.declared(receiver, catch_all, space)
        if cls.file.rules.dynamic and not cls.file.is_stub and not says_enough(engine, found):
            found += undeclared(engine, receiver, name, space)
        return found or self._delegated(receiver, name, space) or self._external(receiver, name)

    def _delegated(self, receiver: Instance | Class, name: str, space: int) -> Found:
        engine = self._engine
        for ancestor in engine.hierarchy.mro(receiver.cls):
            for values in self._delegates(ancestor):
                substitution = engine.hierarchy.substitution(receiver, ancestor)
                found = self.find_on(engine.generics.substitute(values, substitution), name, space)
                if any(type(each) is ResolvedBinding for each in found):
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

    def _external(self, receiver: Instance | Class, name: str) -> Found:
        if receiver.cls.is_synthetic:
            return ()
        for base in self._engine.hierarchy.external_bases(receiver.cls):
            return self.find(base, name)
        root = receiver.cls.file.rules.root_class
        return (External(f"{root}.{name}"),) if receiver.super_of and root else ()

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
