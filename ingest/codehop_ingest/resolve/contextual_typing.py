"""Types a lambda or an object literal from where it stands.

In `orders.map(o => o.total)`, the declaration of `map` is what gives `o` a type.
"""

from __future__ import annotations

from dataclasses import dataclass, field
from functools import cache

from codehop_ingest import expressions as e
from codehop_ingest.facts import Binding, ScopeKind, Store
from codehop_ingest.resolve.part import Part
from codehop_ingest.resolve.program import File, Scope
from codehop_ingest.resolve.signatures import NO_PARAMETER, pair_arguments
from codehop_ingest.resolve.values import (
    ANYTHING,
    AtomicType,
    Class,
    Function,
    Substitution,
    TypeVariable,
    Values,
    Variable,
    bindings_in,
    instances_in,
    is_known,
    union,
)

Surrounding = e.Expression | Binding | Store | Scope
"""What an expression stands in. A function's body surrounds its result."""
_PLAIN = (e.Name, e.Member, e.Literal)
"""These hold no lambda, so their file need not be walked."""
_RETURNED = "Returned"
"""In a stub, a type parameter of this name lets a lambda's parameters mention its own result."""


@dataclass
class Surroundings:
    """Those of one file's lambdas."""

    around: dict[int, Surrounding] = field(default_factory=dict)
    """By the identity of each expression that is or holds a lambda or an object literal."""
    expressions: dict[Scope, e.Declared] = field(default_factory=dict)
    """Where each lambda or object literal stands."""


class ContextualTypes(Part):
    def __post_init__(self) -> None:
        self.variable = cache(lambda function, at: TypeVariable(function.file, None, function, at))
        """The type variable of the untyped parameter at a position."""
        self._surroundings = self._engine.surroundings

    def parameter(self, function: Scope, position: int) -> Values:
        """The value of a parameter that has no declared type."""
        signatures = self._engine.signatures
        expected = [signatures.declared(each) for each in self.expected_functions(function)]
        values = union([types[position] for types in expected if position < len(types)])
        if is_known(values) or is_known(values := self._through_wrapper(function, position)):
            return values
        is_inferred = function.file.rules.dynamic
        return (Variable(self.variable(function, position)),) if is_inferred else ANYTHING

    def handed_on(self, wrapper: Scope, position: int) -> list[Values]:
        """What a library passes to a function's parameter, where the function's result is the call
        that hands it over: `transaction(run) { return client.$transaction(run) }`."""
        engine, file, call = self._engine, wrapper.file, wrapper.facts.result
        while type(call) is e.Element and call.protocol == "await":
            call = call.base
        if type(call) is not e.Call or file.is_stub:
            return []
        name = file.facts.bindings[wrapper.facts.parameters[position].binding].name
        expected = [
            self._as_parameter(file, call, argument, function, target.callee)
            for argument in call.arguments
            if type(argument) is e.Name and argument.name == name
            if all(each.home is wrapper for each in bindings_in(engine.types.found(file, argument)))
            for target in engine.calls.targets(file, call)
            for function in target.functions
            if function.scope.file.is_stub
        ]
        callbacks = filter(None, map(engine.signatures.of, union(expected)))
        declared = next(map(engine.signatures.declared, callbacks), ())
        # A type that differs with the wrapper's other arguments would mix its callers'.
        return [() if engine.generics.mentioned(each) else each for each in declared]

    def _through_wrapper(self, function: Scope, position: int) -> Values:
        surroundings = self._surroundings(function.file)
        written = surroundings.expressions.get(function)
        call = surroundings.around.get(id(written))
        if type(call) is not e.Call:
            return ()
        passed = [
            self.handed_on(wrapper.scope, at)
            for target in self._engine.calls.targets(function.file, call)
            for wrapper in target.functions
            for at, argument in pair_arguments(wrapper, call)
            if argument is written and 0 <= at < len(wrapper.scope.facts.parameters)
        ]
        return union([types[position] for types in passed if position < len(types)])

    def implicit(self, function: Scope, name: str) -> Values:
        """What the type that is expected of a function declares a name such as `this` to be."""
        types, substitute = self._engine.types, self._engine.generics.substitute
        return union([
            substitute(types.instances(f.scope.file, binding.annotation), dict(f.type_arguments))
            for f in self.expected_functions(function)
            for binding in f.scope.names.get(name, ())
            if binding.annotation is not None
        ])  # fmt: skip

    def needs_context(self, file: File, expression: e.Expression, calls: bool = False) -> bool:
        """Whether an argument's type may depend on the parameter that it is passed to."""
        if type(expression) in _PLAIN or (type(expression) is e.Call and not calls):
            return False
        return id(expression) in self._surroundings(file).around

    def expected_of(self, scope: Scope) -> Values:
        """The type that a lambda or an object literal is used as."""
        expression = self._surroundings(scope.file).expressions.get(scope)
        return self._expected(scope.file, expression) if expression else ()

    def expected_functions(self, function: Scope) -> list[Function]:
        expected = self._engine.generics.concrete(self.expected_of(function))
        return list(filter(None, map(self._engine.signatures.of, expected)))

    def _expected(self, file: File, expression: e.Expression) -> Values:
        if id(expression) not in self._surroundings(file).around:
            return ()
        return self._engine.memo.get(
            (id(expression), "expected"), self._from_around, file, expression
        )

    def _from_around(self, file: File, expression: e.Expression) -> Values:
        engine, around = self._engine, self._surroundings(file).around[id(expression)]
        if type(around) is e.Call:
            return self._as_argument(file, around, expression)
        if type(around) is e.Cast and expression is around.value:
            return engine.types.instances(file, around.type)
        if type(around) is e.Cast or type(around) is e.Either or type(around) is e.Narrow:
            return self._expected(file, around)
        if type(around) is e.Collection or type(around) is e.Row:
            containers = instances_in(self._expected(file, around))
            return union([atom.arguments[-1] for atom in containers if atom.arguments])
        if isinstance(around, Binding):
            return self._as_bound(file, around)
        if isinstance(around, Store) and type(around.key) is e.Literal:
            holders = engine.types.of(file, around.target)
            return engine.members.value_on(holders, around.key.text, e.VALUE)
        if isinstance(around, Scope):
            if around.facts.returns is not None:
                return engine.types.instances(file, around.facts.returns)
            return union(map(engine.calls.result_of, self.expected_functions(around)))
        return ()

    def _as_bound(self, file: File, binding: Binding) -> Values:
        engine, home = self._engine, file.scopes[binding.scope]
        if binding.annotation is not None:
            return engine.types.instances(file, binding.annotation)
        if home.kind is ScopeKind.CLASS:
            expected = engine.generics.concrete(self.expected_of(home))
            return engine.members.value_on(instances_in(expected), binding.name)
        return ()

    def _as_argument(self, file: File, call: e.Call, argument: e.Expression) -> Values:
        return union([
            self._as_parameter(file, call, argument, each, target.callee)
            for target in self._engine.calls.targets(file, call)
            for each in target.functions
        ])  # fmt: skip

    def _as_parameter(
        self, file: File, call: e.Call, argument: e.Expression, function: Function, made: AtomicType
    ) -> Values:
        """The type of the parameter that an argument goes to. A constructor's class is `made`."""
        engine, generics = self._engine, self._engine.generics
        pairs = pair_arguments(function, call)
        place = next((place for place, pair in enumerate(pairs) if pair[1] is argument), None)
        types = engine.signatures.declared(function)
        if place is None or (position := pairs[place][0]) == NO_PARAMETER or position >= len(types):
            return ()
        # Only the callee's own type variables are free. The receiver's are the caller's.
        own = generics.mentioned(engine.signatures.general(function.scope)[position])
        free = own - dict(function.type_arguments).keys()
        if type(made) is Class and not made.arguments:
            free |= set(engine.hierarchy.parameters(made.cls))
        if not free:
            return types[position]
        later = [pair for pair in pairs[place + 1 :] if not self.needs_context(file, pair[1])]
        substitution = engine.calls.inferred(file, call, function, free, pairs[:place] + later)
        if type(argument) is e.Declared:
            for each in free:
                if each.file.is_stub and each.declaration and each.declaration.name == _RETURNED:
                    substitution[each] = engine.calls.return_type(file.scopes[argument.scope])
        if still_free := {each for each in free if not substitution.get(each)}:
            instance = engine.hierarchy.self_of(made.cls) if type(made) is Class else None
            result = (instance,) if instance else engine.calls.result_of(function)
            from_result: Substitution = {}
            generics.unify(result, self._expected(file, call), still_free, from_result)
            substitution |= {key: values for key, values in from_result.items() if values}
        return generics.substitute(types[position], substitution)
