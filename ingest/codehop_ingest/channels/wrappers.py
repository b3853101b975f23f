"""Calls that pass through a wrapper: a higher-order component, a debounced function or a store.

The value that is called is followed back through the names that hold it, and through each call
that wraps a function, to the functions that it runs. Parameters are not followed, since each caller
chooses its own.
"""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cache

from codehop_ingest import expressions as e
from codehop_ingest.facts import ScopeKind, roots_of
from codehop_ingest.frameworks.origins import Place, is_object_literal, members_of
from codehop_ingest.graph.builder import GraphBuilder
from codehop_ingest.resolve import (
    External,
    ExternalCall,
    File,
    Found,
    Function,
    Module,
    Outcome,
    Reason,
    ResolvedBinding,
    ResolvedEdge,
    Scope,
    Site,
    SiteKind,
    Symbol,
    Unresolved,
    bindings_in,
    pair_arguments,
)

_NOISE = re.compile(r"\(\)|\[\]|\.default\b")


@dataclass(frozen=True)
class Wrappers:
    """A language's wrappers. Each pattern is matched with a whole external name."""

    functions: re.Pattern[str]
    """Those whose result, when it is called, runs the functions that they were given."""
    loaders: re.Pattern[str]
    """Those whose result stands for what their first argument loads."""
    stores: Mapping[str, tuple[str, ...]]
    """By module, the functions that define a store, and the types of those that make a part."""
    action_parts: tuple[str, ...]
    """The members that run when an action that is written as an object is called."""
    component: re.Pattern[str]
    """The names of components. Any external function that makes one of another wraps it."""
    appliers: tuple[str, ...]
    """The members of a function that call it."""
    renderers: tuple[str, ...]
    """The functions that render the component that is their first argument."""
    continuation: str
    """The method that passes a promise's value to its argument."""


def add_wrapped_calls(builder: GraphBuilder, file: File, wrappers: Wrappers) -> None:
    """The task must have added the file's plain calls."""
    finder, lines = _WrapperFinder(builder, wrappers), defaultdict(set)
    for site in builder.sites_in(file):
        for symbol in finder.targets(site) if site.kind is SiteKind.CALL else ():
            lines[site.owner.id, symbol.id].add(site.subject.line)
    for (source, target), own in sorted(lines.items()):
        for line in own:
            builder.add_indirect_call(source, target, line, "wrapper")
        # The resolver sees through the wrappers that have stubs, and has made these plain calls.
        if own.issuperset(builder.edges["CALLS", source, target].properties.get("lines", ())):
            builder.add_edge("CALLS", source, target, indirect="wrapper")


class _WrapperFinder:
    def __init__(self, builder: GraphBuilder, wrappers: Wrappers) -> None:
        self._resolver, self._wrappers = builder.resolver, wrappers
        self._actions = cache(self._actions_in)
        self._roots = cache(_roots_by_function)
        self._deferred = cache(self._deferred_parameters)

    def targets(self, site: Site) -> list[Symbol]:
        """The functions that a call runs only by way of a wrapper."""
        found = [
            each.target
            for each in site.outcomes
            if type(each) is ResolvedEdge and each.type == "CALLS"
            if each.target in self._actions(each.target.file)
        ]
        callee, name = site.subject.callee, e.last_name(site.subject)
        if not site.outcomes or any(_calls_a_value(each, name) for each in site.outcomes):
            is_component = bool(self._wrappers.component.fullmatch(name))
            found += self._wrapped(Place(site.owner.file, callee), is_component, site.owner)
        return [each for each in found if site.owner.is_test or not each.is_test]

    def _wrapped(self, callee: Place, is_component: bool, caller: Symbol) -> Iterator[Symbol]:
        pending, seen = [(callee, False)], set()
        while pending:
            place, is_inside = pending.pop()
            file, expression = place
            if (key := (id(expression), is_inside)) in seen:
                continue
            seen.add(key)
            self._resolver.depend_on(file, expression)
            if isinstance(expression, e.Name | e.Member | e.Imported):
                for each in self._holding(place):
                    if not each.home.file.is_stub and (value := each.binding.value) is not None:
                        pending.append((Place(each.home.file, value), is_inside))
            elif parts := self._action_parts(place):
                pending += [(each, True) for each in parts]
            elif type(expression) is e.Declared:
                scope = file.scopes[expression.scope]
                # A function with no name is part of the variable that holds it.
                owner = scope.owner if scope.kind is ScopeKind.FUNCTION else scope.symbol
                is_variable = owner and owner.definition and owner.definition.label == "Variable"
                if is_inside and owner and (scope.symbol or (is_variable and owner is not caller)):
                    yield owner
            elif type(expression) is e.Call:
                inner = self._unwrapped(place, expression, is_component)
                pending += [(each, True) for each in inner]
            else:
                pending += [(place.at(each), is_inside) for each in _same_as(expression)]

    def _action_parts(self, place: Place) -> list[Place]:
        written = place.expression
        literal = place.at(written.type) if type(written) is e.Cast else place
        return (
            members_of(literal, self._wrappers.action_parts) if is_object_literal(literal) else []
        )

    def _holding(self, place: Place) -> list[ResolvedBinding]:
        """The bindings that a name stands for. A module stands for its default export."""
        resolver, (file, expression) = self._resolver, place
        if type(expression) is e.Name or type(expression) is e.Member:
            found: Found = resolver.lookup(file, expression)
        else:
            found = resolver.type_of(file, expression)
        for module in [each for each in found if type(each) is Module]:
            found += resolver.exported(module, file.rules.default_export, e.ORDINARY)
        return bindings_in(found)

    def _unwrapped(self, place: Place, call: e.Call, is_component: bool) -> list[Place]:
        """What a call may wrap. In `styled(Button).attrs(a)(css)`, each step's arguments count."""
        file, wrappers = place.file, self._wrappers
        callees = [each.callee for each in self._resolver.call_targets(file, call)]
        own = [each for each in callees if type(each) is Function and not each.scope.file.is_stub]
        inner = [
            place.at(argument)
            for function in own
            for position, argument in pair_arguments(function, call)
            if self._may_be_function(file, argument)
            if position in self._deferred(function.scope)
        ]
        inner += [
            Place(each.scope.file, result)
            for each in own
            if is_component and type(result := self._resolver.body_of(each.scope)) is e.Call
        ]
        names = [] if own else self._names(place.at(call.callee))
        if any(map(wrappers.loaders.fullmatch, names)):
            return [each for first in call.arguments[:1] for each in self._loaded(place.at(first))]
        if any(map(wrappers.functions.fullmatch, names)):
            return [place.at(each) for each in call.arguments]
        if is_component and not own:
            inner += [place.at(each) for each in _chained(call) if self._is_component(each)]
        return inner

    def _is_component(self, argument: e.Expression) -> bool:
        is_name = type(argument) is e.Name or type(argument) is e.Member
        is_named_so = is_name and self._wrappers.component.fullmatch(e.last_name(argument))
        return bool(is_named_so) or type(argument) is e.Call

    def _may_be_function(self, file: File, argument: e.Expression) -> bool:
        values = self._resolver.type_of(file, argument)
        return Function in map(type, values) or self._is_component(argument)

    def _loaded(self, loader: Place) -> list[Place]:
        """What a function such as `() => import("./Page").then((it) => it.Page)` gives."""
        loaded, pending, seen = [], [loader], set()
        while pending:
            file, expression = place = pending.pop()
            if type(expression) is e.Collection and expression.contents:
                pending.append(place.at(expression.contents[-1]))
            elif type(expression) is e.Call:
                is_continued = e.last_name(expression.callee) == self._wrappers.continuation
                pending += map(place.at, expression.arguments[:is_continued])
            elif parts := _same_as(expression):
                pending += map(place.at, parts)
            elif type(expression) is e.Cast:
                loaded += members_of(place.at(expression.type), (file.rules.default_export,))
            elif type(expression) is e.Declared or place is loader:
                for each in self._resolver.type_of(file, expression):
                    if type(each) is Function and each.scope not in seen:
                        seen.add(each.scope)
                        if (result := self._resolver.body_of(each.scope)) is not None:
                            pending.append(Place(each.scope.file, result))
            else:
                loaded.append(place)
        return loaded

    def _deferred_parameters(self, function: Scope) -> set[int]:
        """The parameters that the project's own wrapper calls from a function that it returns,
        or hands to a further wrapper."""
        file, result = function.file, self._resolver.body_of(function)
        if result is None:
            return set()
        used: list[e.Expression] = []
        for index, root in self._roots(file)[function]:
            scope = file.scopes[index]
            for call in (each for each in e.walk(root) if type(each) is e.Call):
                if _function_around(scope) is not function:
                    is_applied = e.last_name(call.callee) in self._wrappers.appliers
                    used.append(e.member_path(call.callee)[0] if is_applied else call.callee)
                if e.last_name(call.callee) in self._wrappers.renderers:
                    used += call.arguments[:1]
                if call is result:
                    names = self._names(Place(file, call.callee))
                    is_wrapper = any(map(self._wrappers.functions.fullmatch, names))
                    used += [it for it in _chained(call) if is_wrapper or self._is_component(it)]
        positions = [
            function.position_of(each.binding)
            for name in used
            if type(name) is e.Name
            for each in bindings_in(self._resolver.lookup(file, name))
            if each.home is function
        ]
        return {each for each in positions if each is not None}

    def _actions_in(self, file: File) -> set[Symbol]:
        """The functions that a file declares in the definitions of stores."""
        modules = [e.member_path(it.value)[0] for it in file.facts.bindings if it.value is not None]
        specifiers = {each.specifier for each in modules if type(each) is e.Imported}
        if specifiers.isdisjoint(self._wrappers.stores):
            return set()
        self._resolver.depend_on(file)
        defining: set[Scope] = set()
        for each in (part for _, root in roots_of(file.facts) for part in e.walk(root)):
            head = each.callee if type(each) is e.Call else getattr(each, "type", None)
            if type(each) in (e.Call, e.Cast) and head is not None:
                names = self._names(Place(file, e.head_of(head)))
                parts = (name.rpartition(".") for name in names)
                if any(last in self._wrappers.stores.get(module, ()) for module, _, last in parts):
                    declared = (it for it in e.walk(each) if type(it) is e.Declared)
                    defining.update(file.scopes[it.scope] for it in declared)
        inside: set[Scope] = set()
        for scope in file.scopes:  # A scope comes after the one around it.
            if scope.parent in defining or scope.parent in inside:
                inside.add(scope)
        return {each.symbol for each in inside if each.symbol and each.kind is ScopeKind.FUNCTION}

    def _names(self, place: Place) -> list[str]:
        """The external names of what an expression is, whether or not a stub declares it."""
        names = []
        for each in self._resolver.type_of(*place):
            scope = getattr(each, "scope", None) or getattr(each, "cls", None)
            if type(each) is External:
                names.append(_NOISE.sub("", each.name))
            elif type(each) is Module:
                names.append(each.location.name)
            elif scope and scope.file.is_stub:
                names.append(scope.owner.qualified_name)
        return names


def _calls_a_value(outcome: Outcome, written: str) -> bool:
    """Whether an outcome shows that the callee is held by a variable, or was made by a call."""
    if type(outcome) is ResolvedEdge:
        return outcome.type == "REFERENCES" or outcome.target.name != written
    if type(outcome) is ExternalCall:
        return outcome.name.endswith("()")
    return type(outcome) is Unresolved and outcome.reason is Reason.CALLBACK


def _same_as(expression: e.Expression) -> tuple[e.Expression, ...]:
    """The parts of an expression whose value it has."""
    if type(expression) is e.Either:
        return expression.options
    if type(expression) is e.Cast or type(expression) is e.Narrow:
        return () if expression.value is None else (expression.value,)
    is_awaited = type(expression) is e.Element and expression.protocol == "await"
    return e.parts_of(expression)[:1] if is_awaited else ()


def _chained(expression: e.Expression) -> Iterator[e.Expression]:
    """The first argument of a call, and of each call that its callee comes from."""
    while isinstance(expression, e.Call | e.Member | e.Apply):
        if type(expression) is e.Call:
            yield from expression.arguments[:1]
        expression = e.parts_of(expression)[0]


def _function_around(scope: Scope | None) -> Scope | None:
    while scope is not None and scope.kind is not ScopeKind.FUNCTION:
        scope = scope.parent
    return scope


def _roots_by_function(file: File) -> dict[Scope, list[tuple[int, e.Expression]]]:
    """Each function's whole expressions, with those of the functions inside it."""
    roots = defaultdict(list)
    for index, root in roots_of(file.facts):
        function = _function_around(file.scopes[index])
        while function is not None:
            roots[function].append((index, root))
            function = _function_around(function.parent)
    return roots
