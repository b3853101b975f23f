"""All that other code can learn from some functions about types, in a form that can be compared."""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterator
from typing import Any

from codehop_ingest.amend.recalled import Recalled
from codehop_ingest.dataflow.referents import author_of
from codehop_ingest.expressions import END, NULL, Expression, head_of
from codehop_ingest.facts import Binding, ScopeKind
from codehop_ingest.resolve.argument_inference import setters_in
from codehop_ingest.resolve.program import File, Scope, Symbol
from codehop_ingest.resolve.serialization import Serializer
from codehop_ingest.resolve.signatures import declaring_scope
from codehop_ingest.resolve.values import Function, ResolvedBinding, Values, Variable
from codehop_queries.model.amendment import Unfit

_PLAIN = (ScopeKind.FUNCTION, ScopeKind.BLOCK)


class Outward:
    """`seen` gets an account of each round. `owners` are the functions and their inner symbols."""

    def __init__(self, resolver: Recalled, files: list[File], owners: Collection[Symbol]) -> None:
        self._resolver, self._owners = resolver, owners
        self.seen: list[dict[object, object]] = []
        scopes = [scope for file in files for scope in file.scopes if scope.owner in owners]
        for scope in scopes:
            _check_plain(scope)
        self._fields = [each for file in files for each in self._written_in(file)]
        self._setters = {scope: each for file in files for scope, each in setters_in(file).items()}
        self._bound = {file.symbol_of(b) for file in files for b in file.facts.bindings}
        # A lambda or an object counts from when it is part of a value that others get.
        self._met = resolver.serializer.met = [scope for scope in scopes if scope.symbol]
        self._parameters = resolver.serializer.met_parameters = []
        self._of_results = Serializer(resolver)
        self._of_results.met = self._met

    def note_round(self) -> bool:
        name_of, seen = self._resolver.serializer.scope_key, dict[object, object]()
        for home, name in self._fields:
            seen[name_of(home), name] = self._member(home, name)
        for scope in self._met:  # It grows meanwhile.
            if scope.owner in self._owners and name_of(scope) not in seen:
                is_function = scope.kind is ScopeKind.FUNCTION
                seen[name_of(scope)] = self._function(scope) if is_function else self._object(scope)
        for each in self._parameters:  # Whoever gets one may ask what is passed for it.
            if each.function and each.function.owner in self._owners:
                key = name_of(each.function), each.position
                if key not in seen:
                    seen[key] = self._account(self._resolver.generics.concrete, (Variable(each),))
        self.seen.append(seen)
        return True

    def _written_in(self, file: File) -> Iterator[tuple[Scope, str]]:
        """The names of other scopes that the functions bind."""
        for binding in file.facts.bindings:
            home = file.scopes[binding.scope]
            if home.owner not in self._owners and author_of(home, binding) in self._owners:
                if home.kind in _PLAIN or (home.symbol is None and home.parent):
                    raise Unfit("a function assigns to a local variable of the code around it")
                yield home, binding.name

    def _function(self, scope: Scope) -> tuple[object, ...]:
        resolver, facts, file = self._resolver, scope.facts, scope.file
        definition, bindings = scope.symbol and scope.symbol.definition, file.facts.bindings
        decorators = definition.decorators if definition else ()
        return (
            (scope.flags, facts.variant, facts.result is None, declaring_scope(scope).kind),
            (definition and definition.signature, scope.symbol in self._bound),
            [(bindings[p.binding].name, p.passing, p.optional) for p in facts.parameters],
            [self._spelled(each) for each in resolver.signatures.declared(Function(scope))],
            [self._of(file, each.default) for each in facts.parameters],
            [
                list(map(self._spelled, resolver.context.handed_on(scope, position)))
                for position in range(len(facts.parameters))
            ],
            [self._of(file, each) for each in (facts.guard, *facts.type_parameters)],
            [getattr(head_of(each), "name", "") for each in decorators],
            [self._of(file, part) for each in decorators for part in (each, head_of(each))],
            [
                (getattr(part, "name", ""), self._of(file, part))
                for store in self._setters.get(scope, ())
                for part in (store.target, store.key, store.value)
            ],
            self._result(scope),
        )

    def _result(self, scope: Scope) -> object:
        """A parameter in its own function's result goes no further if every caller fills it."""
        resolver, before = self._resolver, self._resolver.memo.unstable_reads
        values = resolver.calls.return_type(scope)
        is_inferred = resolver.memo.unstable_reads != before
        is_filled = resolver.serializer.scope_key(scope) not in resolver.record.unfilled()
        held = resolver.generics.mentioned(values)
        self._parameters += [each for each in held if not (is_filled and each.function is scope)]
        return list(map(self._of_results.serialize, values)), is_inferred

    def _object(self, scope: Scope) -> tuple[object, ...]:
        return (
            scope.flags,
            [(name, self._member(scope, name)) for name in scope.names],
            [self._of(scope.file, each) for each in scope.facts.delegates],
        )

    def _member(self, home: Scope, name: str) -> list[object]:
        values, file = self._resolver.binding_types.values, home.file
        return [
            (
                _manner(binding),
                (symbol := file.symbol_of(binding)) and symbol.id,
                self._account(values, (ResolvedBinding(home, place, name),))
                if author_of(home, binding) in self._owners
                else None,
            )
            for place, binding in enumerate(home.names[name])
        ]

    def _of(self, file: File, expression: Expression | None) -> object:
        return expression and self._account(self._resolver.types.of, file, expression)

    def _account(self, compute: Callable[..., Values], *arguments: Any) -> object:
        """Values, and whether they are inferred, which shows on the edges that rest on them."""
        before = self._resolver.memo.unstable_reads
        values = compute(*arguments)
        return self._spelled(values), self._resolver.memo.unstable_reads != before

    def _spelled(self, values: Values) -> list[bytes]:
        return list(map(self._resolver.serializer.serialize, values))


def _check_plain(scope: Scope) -> None:
    """A type inside a function has ancestors, overrides and descendants all over the project."""
    is_object = scope.kind is ScopeKind.CLASS and scope.symbol is None and not scope.facts.bases
    is_method = scope.symbol is not None and scope.symbol.parent is declaring_scope(scope).owner
    in_object = (
        declaring_scope(scope).kind is ScopeKind.CLASS and declaring_scope(scope).symbol is None
    )
    if not (scope.kind in _PLAIN or is_object) or (is_method and in_object):
        raise Unfit("a function declares a type")


def _manner(binding: Binding) -> tuple[object, ...]:
    return (
        (binding.space, binding.visible, binding.side, binding.is_alias, binding.is_inherited),
        (binding.origin >= 0, not binding.at, min(binding.end, 1) + (binding.end == END)),
        (binding.resumes == END, binding.annotation is None, binding.value in (None, NULL)),
    )
