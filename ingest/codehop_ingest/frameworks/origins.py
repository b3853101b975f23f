"""Follows a value back through variables, imports, fields and parameters to where it is made.

The resolver knows a value's type. Two routers have one type and different prefixes, so routes
need the very expression that made each.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import cache
from typing import NamedTuple

from codehop_ingest import expressions as e
from codehop_ingest.facts import Binding, Flag, ScopeKind
from codehop_ingest.frameworks.spec import Argument
from codehop_ingest.graph.builder import GraphBuilder
from codehop_ingest.graph.searches import Search
from codehop_ingest.resolve import (
    CallTarget,
    Class,
    File,
    Found,
    Function,
    Instance,
    Module,
    ResolvedBinding,
    Scope,
    SiteKind,
    bindings_in,
    outermost_function,
    pair_arguments,
)


class Place(NamedTuple):
    """An expression, in its file."""

    file: File
    expression: e.Expression

    def at(self, expression: e.Expression) -> Place:
        return Place(self.file, expression)


def identity(place: Place) -> int:
    """Equal expressions in two places are different origins."""
    return id(place.expression)


def distinct(places: Iterable[Place]) -> list[Place]:
    return list({id(each.expression): each for each in places}.values())


def arguments(file: File, call: e.Expression, wanted: Argument) -> list[Place]:
    """What a call passes at some positions and keywords. Any other expression passes nothing."""
    if type(call) is not e.Call:
        return []
    labelled = list(zip(call.labels or [""] * len(call.arguments), call.arguments, strict=True))
    positional = [value for label, value in labelled if label in (e.POSITIONAL, e.SPREAD)]
    found = []
    for each in wanted:
        if isinstance(each, str):
            found += [value for label, value in labelled if label == each]
        else:
            found += positional[each if isinstance(each, slice) else slice(each, each + 1 or None)]
    return [Place(file, value) for value in found]


def keywords_in(wanted: Argument) -> tuple[str, ...]:
    return tuple(each for each in wanted if isinstance(each, str))


def given_for(function: Scope, position: int, call: Place | None) -> list[Place]:
    """What one call passes for a parameter. Where it passes nothing, or with none, the default."""
    if call and type(call.expression) is e.Call:
        pairs = pair_arguments(Function(function), call.expression)
        if given := [call.at(value) for at, value in pairs if at == position]:
            return given
    default = function.facts.parameters[position].default
    return [Place(function.file, default)] if default else []


def members_of(origin: Place, names: Iterable[str]) -> list[Place]:
    """The values of some members, if an origin is an object literal."""
    if type(origin.expression) is not e.Declared:
        return []
    own = origin.file.scopes[origin.expression.scope].names
    bindings = [each for name in names for each in own.get(name, ())]
    return [origin.at(each.value) for each in bindings if each.value is not None]


def is_object_literal(origin: Place) -> bool:
    if type(origin.expression) is not e.Declared:
        return False
    scope = origin.file.scopes[origin.expression.scope]
    return scope.kind is ScopeKind.CLASS and scope.symbol is None


def callables_in(values: Sequence[object]) -> list[Scope]:
    """The functions among some values, and then the classes."""
    functions = [each.scope for each in values if type(each) is Function]
    return functions + [each.cls for each in values if type(each) is Class]


def is_sum(expression: e.Expression) -> bool:
    return type(expression) is e.Element and expression.protocol == "__add__"


def _is_declared(field: Binding) -> bool:
    """A type that says nothing, such as `Any`, leaves no annotation."""
    return field.annotation is not None or (field.value is None and field.definition >= 0)


class Origins:
    """Backward value tracing over the whole project. Searches are memoized and bounded."""

    def __init__(self, builder: GraphBuilder) -> None:
        self._builder, self._resolver = builder, builder.resolver
        self._calls = cache(self._calls_to)
        self.bounds = builder.bounds
        self._search = Search(self.bounds, identity=identity)
        self.callbacks: dict[Scope, list[Place]] = defaultdict(list)
        """For a function, the calls that pass their own result to its first parameter."""

    def of(self, place: Place) -> list[Place]:
        """The calls, definitions, literals and untraceable names that a value may come from.

        Repeats are kept, so that values which travel together, as the arguments of one helper or
        the columns of one table do, have lists that line up.
        """
        self._resolver.depend_on(*place)
        return self._search.get(id(place.expression), self._traced, place)

    def of_all(self, places: Iterable[Place]) -> list[Place]:
        return [origin for place in places for origin in self.of(place)]

    def of_found(self, found: Found) -> list[Place]:
        """The origins of what a lookup found."""
        origins = []
        for each in found:
            if type(each) is ResolvedBinding and not each.home.file.is_stub:
                origins += self._search.get(id(each.binding), self._held, each)
            elif type(each) is Module:
                origins += self._of_default(each)
        return origins

    def options(self, places: Iterable[Place], names: Sequence[str]) -> list[Place]:
        """Some values, with each object literal replaced by its members of some names."""
        found = []
        for place in places:
            literals = list(filter(is_object_literal, self.of(place))) if names else []
            found += (
                [it for each in literals for it in members_of(each, names)] if literals else [place]
            )
        return found

    def items(self, place: Place) -> list[Place]:
        """What an origin holds, if it is a collection or a sum of them."""
        expression = place.expression
        if isinstance(expression, e.Collection | e.Row) or is_sum(expression):
            return [place.at(part) for part in e.parts_of(expression)]
        return []

    def leaves(self, places: Iterable[Place]) -> list[Place]:
        """The distinct origins of some values, with each collection replaced by its items."""
        found, seen, pending = [], set(), self.of_all(places)
        while pending:
            if identity(origin := pending.pop()) not in seen:
                seen.add(identity(origin))
                items = self.items(origin)
                pending += self.of_all(items)
                found += [] if items else [origin]
        return found

    def results(self, call: Place) -> list[Place]:
        """What the project's functions return for a call."""
        return self.results_of(self.functions(call))

    def results_of(self, functions: Iterable[Scope]) -> list[Place]:
        return [Place(it.file, body) for it in functions if (body := self._resolver.body_of(it))]

    def overriding_results(self, call: Place) -> list[Place]:
        """What the overrides return to which a method's call may be dispatched."""
        file, expression = call
        if type(expression) is not e.Call or type(getattr(expression.callee, "base", 0)) is e.Super:
            return []
        resolver, results = self._resolver, []
        for method in (each.callee for each in resolver.call_targets(file, expression)):
            if type(method) is not Function or not method.receiver or method.scope.file.is_stub:
                continue
            for cls in resolver.subclasses(method.receiver.cls):
                if file.facts.is_test or not cls.file.facts.is_test:
                    slots = resolver.own_bindings(cls, method.scope.name)
                    scopes = filter(None, (it.declared for it in slots))
                    results += self.results_of(scopes)
        return results

    def all_arguments(self, function: Scope) -> list[Place]:
        """What any caller passes to a function."""
        positions = range(len(function.facts.parameters))
        return [argument for each in positions for argument in self._passed(function, each)]

    def targets(self, call: Place) -> Sequence[CallTarget]:
        """What a call may run. Any other expression runs nothing."""
        file, expression = call
        return self._resolver.call_targets(file, expression) if type(expression) is e.Call else ()

    def functions(self, call: Place) -> list[Scope]:
        """The project's functions that a call runs."""
        callees = [each.callee for each in self.targets(call)]
        return [f.scope for f in callees if type(f) is Function and not f.scope.file.is_stub]

    def _held(self, slot: ResolvedBinding) -> list[Place]:
        return self.of_all(self._values(slot))

    def _traced(self, place: Place) -> list[Place]:
        file, expression = place
        match expression:
            case e.Name() | e.Member():
                origins = self.of_found(found := self._resolver.lookup(file, expression))
                is_extended = self._extends_inherited(found, origins)
                return [*origins, place] if is_extended or not origins else origins
            case e.Imported():
                return self.of_found(self._resolver.type_of(file, expression)) or [place]
            case e.Either():
                return self.of_all(map(place.at, expression.options))
            case e.Narrow() | e.Cast() if expression.value is not None:
                return self.of(place.at(expression.value))
            case e.Cast(type=e.Declared() as literal):
                return [place.at(literal)]
            case e.Element() | e.Apply() if not is_sum(expression):
                position = expression.position if type(expression) is e.Element else None
                bases = self.of(place.at(expression.base))
                return [each for base in bases for each in self._elements(base, position)]
            case e.Call(arguments=(first, *_)) if self._gives_argument(place):
                return self.of(place.at(first))
            case e.Literal(type=""):
                return []
        return [place]

    def _extends_inherited(self, found: Found, origins: list[Place]) -> bool:
        """Whether a getter builds on the external one that it overrides, as by `super().urls`."""
        scopes = (each.declared for each in bindings_in(found))
        getters = {each.name for each in scopes if each and each.flags & Flag.GETTER}
        leaves = (each.expression for each in self.leaves(origins)) if getters else ()
        return any(
            type(it) is e.Member and type(it.base) is e.Super and it.name in getters
            for it in leaves
        )

    def _gives_argument(self, call: Place) -> bool:
        """Whether a stub says that a call returns its first argument: `f<T>(value: T): T`."""
        for function in (each.callee for each in self.targets(call)):
            if type(function) is Function and function.scope.file.is_stub:
                facts, bindings = function.scope.facts, function.scope.file.facts.bindings
                if type(facts.returns) is e.Name and facts.type_parameters and facts.parameters:
                    taken = bindings[facts.parameters[0].binding].annotation
                    return type(taken) is e.Name and taken.name == facts.returns.name
        return False

    def _elements(self, source: Place, position: int | None) -> list[Place]:
        """The items of a collection. Anything else stands for itself, as a promise does."""
        expression = source.expression
        if type(expression) is e.Row:
            items = expression.items
            chosen = items if position is None else items[position : position + 1 or None]
            return self.of_all(map(source.at, chosen))
        if type(expression) is e.Collection:
            return self.of_all(map(source.at, expression.contents[-1:]))
        return [source]

    def _of_default(self, module: Module) -> list[Place]:
        name = module.program.rules.default_export
        found = self._resolver.exported(module, name, e.ORDINARY) if name else ()
        return self.of_found(tuple(bindings_in(found)))

    def _values(self, slot: ResolvedBinding) -> list[Place]:
        home, file, binding, declared = slot.home, slot.home.file, slot.binding, slot.declared
        if declared and declared.flags & Flag.GETTER and (results := self.results_of([declared])):
            return results
        if binding.origin >= 0:
            self._resolver.depend_on(file, binding.value)
        elif outermost_function(home.owner) and home.position_of(binding) is None:
            self._resolver.depend_on_code_of(home.owner)
        self._resolver.keys.add(home.key)
        if binding.value is not None and binding.value != e.NULL:
            return [Place(file, binding.value)]
        if (position := home.position_of(binding)) is not None:
            return self._passed(home, position)
        return self._written(home, binding) if home.kind is ScopeKind.CLASS else []

    def _passed(self, function: Scope, position: int) -> list[Place]:
        """The arguments for a parameter."""
        if position == 0 and function in self.callbacks:
            return self.callbacks[function]
        calls: Sequence[Place | None] = self.callers(function) or [None]
        return [each for call in calls for each in given_for(function, position, call)]

    def callers(self, function: Scope) -> list[Place]:
        """The calls that pass arguments. Those in tests count only if there are no others."""
        if (symbol := function.symbol) is None:
            return []
        calls = [] if symbol.is_test else self._calls_of(symbol.id, with_tests=False)
        return calls or self._calls_of(symbol.id, with_tests=True)

    def _calls_of(self, symbol: str, with_tests: bool) -> list[Place]:
        called = symbol, *self._builder.overridden(symbol)
        return [call for each in called for call in self._calls(each, with_tests)]

    def _written(self, cls: Scope, field: Binding) -> list[Place]:
        """What is stored in a declared field, or given for it in a plain construction."""
        resolver = self._resolver
        written = [
            Place(site.owner.file, site.subject.value)
            for site in self._builder.users_of("store", field.name)
            if any(
                isinstance(atom, Instance | Class) and resolver.is_subclass(atom.cls, cls)
                for atom in resolver.type_of(site.owner.file, site.subject.target)
            )
        ]
        declared = [name for name, it in resolver.members_of(cls).items() if _is_declared(it[0])]
        is_given = cls.symbol and field.name in declared
        for call in self._calls(cls.owner.id) if is_given else ():
            constructors = (it for each in self.targets(call) for it in each.constructors)
            if all(each.scope.file.is_stub for each in constructors):
                written += arguments(*call, (declared.index(field.name), field.name))
        return written

    def _calls_to(self, symbol: str, with_tests: bool = True) -> list[Place]:
        is_test = self._builder.is_test
        return [
            Place(site.owner.file, site.subject)
            for site in self._builder.users_of(
                "CALLS", symbol, lambda it: with_tests or not is_test(it)
            )
            if site.kind is SiteKind.CALL
            if site.subject.arguments or site.owner.file.rules.overloads.extension_functions
        ]
