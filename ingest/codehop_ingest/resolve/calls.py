"""Finds the functions that a call may run, and the type of its result."""

from __future__ import annotations

from collections.abc import Collection, Iterable

from msgspec import Struct

from codehop_ingest.expressions import SPREAD, SPREAD_KEYWORDS, Call, CallKind, Expression
from codehop_ingest.facts import ScopeKind
from codehop_ingest.resolve.memo import ALIGNMENT
from codehop_ingest.resolve.part import Part
from codehop_ingest.resolve.program import File, Scope
from codehop_ingest.resolve.registry import CLASS_OR_NAME
from codehop_ingest.resolve.signatures import (
    NO_PARAMETER,
    declaring_scope,
    pair_arguments,
    takes_receiver,
)
from codehop_ingest.resolve.stub_bodies import has_body
from codehop_ingest.resolve.values import (
    ANYTHING,
    UNKNOWN,
    AtomicType,
    Class,
    External,
    Function,
    Instance,
    Module,
    Quoted,
    Substitution,
    TypeVariable,
    Values,
    Variable,
    as_instance,
    bindings_in,
    detached,
    is_empty,
    names_class,
    union,
)

_MOST_READ = 6
"""A call of more functions than this, none with a declared result, may give anything."""


class CallTarget(Struct, frozen=True):
    """One thing that a call may run."""

    callee: AtomicType
    """A function, a class, something external, or `UNKNOWN`."""
    constructors: tuple[Function, ...] = ()
    is_passed: bool = False
    """It came through a parameter: each caller chooses its own, so it is no edge."""

    @property
    def functions(self) -> tuple[Function, ...]:
        return (self.callee,) if type(self.callee) is Function else self.constructors


class CallEvaluator(Part):
    def targets(self, file: File, call: Call) -> tuple[CallTarget, ...]:
        return self._engine.memo.get(-id(call) >> ALIGNMENT, self._targets, file, call)

    def functions(self, file: File, call: Call) -> list[Function]:
        """The functions and constructors among a call's targets."""
        return [each for target in self.targets(file, call) for each in target.functions]

    def result(self, file: File, call: Call) -> Values:
        targets = self.targets(file, call)
        if len(targets) == 1:
            return self._result(file, call, targets[0])
        if file.rules.dynamic and sum(map(_is_undeclared, targets)) > _MOST_READ:
            return ANYTHING
        return union([self._result(file, call, target) for target in targets])

    def call_result(self, file: File, call: Call, function: Function) -> Values:
        """A function's result, with the type arguments that a call's arguments imply."""
        engine, receiver = self._engine, function.receiver
        if has_body(function.scope):
            return engine.bodies.result(function)
        general, substitution = self.return_type(function.scope), dict(function.type_arguments)
        if call.arguments or function.scope.facts.parameters:
            free = engine.generics.mentioned(general).difference(substitution)
            if free:
                substitution |= self.inferred(file, call, function, free)
                substitution = self._omitted(call, function, free) | substitution
        for each in engine.hierarchy.parameters(function.scope):
            if not substitution.get(each) and each.declaration and each.declaration.default:
                default = engine.generics.default_of(each)
                substitution[each] = engine.generics.substitute(default, substitution)
        if takes_receiver(function) and call.arguments:
            given = engine.types.of(file, call.arguments[0])
            receiver = next((atom for atom in given if type(atom) is Instance), receiver)
        return engine.generics.substitute(general, substitution, receiver)

    def result_of(self, function: Function) -> Values:
        """A function's result for its receiver, with no regard to arguments."""
        if has_body(function.scope):
            return self._engine.bodies.result(function)
        general = self.return_type(function.scope)
        generics = self._engine.generics
        return generics.substitute(general, dict(function.type_arguments), function.receiver)

    def guarded(self, file: File, call: Call) -> Values:
        """The type that a call of a type guard vouches for."""
        engine, found = self._engine, []
        for function in self.functions(file, call):
            if (guard := function.scope.facts.guard) is not None:
                general = engine.types.instances(function.scope.file, guard)
                substitution = dict(function.type_arguments)
                free = engine.generics.mentioned(general) - substitution.keys()
                substitution |= self.inferred(file, call, function, free)
                found.append(engine.generics.substitute(general, substitution, function.receiver))
        return (Quoted(union(found)),) if found else ()

    def inferred(
        self,
        file: File,
        call: Call,
        function: Function,
        free: Collection[TypeVariable],
        pairs: Iterable[tuple[int, Expression]] | None = None,
    ) -> Substitution:
        """Type arguments for the `free` variables, from the `pairs` or from all arguments."""
        engine, scope = self._engine, function.scope
        substitution: Substitution = {}
        declared = engine.signatures.declared(function)
        # In `[S ~[]E, E any]`, only the argument for S shows E.
        bounds = {
            each: bound
            for each in engine.hierarchy.parameters(scope)
            for bound in (engine.generics.bound_of(each),)
            if not engine.generics.mentioned(bound).isdisjoint(free)
        }
        wanted, free = free, {*free, *bounds} if bounds else free
        for position, argument in pair_arguments(function, call) if pairs is None else pairs:
            if position == NO_PARAMETER or position >= len(declared):
                continue
            if declared[position] == ANYTHING:
                variable = engine.context.variable(scope, position)
                if variable in free:
                    given = engine.types.of(file, argument)
                    substitution[variable] = union([substitution.get(variable, ()), given])
            elif not engine.generics.mentioned(declared[position]).isdisjoint(free):
                first = declared[position][0]
                if type(first) is Instance and first.cls.name == CLASS_OR_NAME:
                    given = (Instance(first.cls, (engine.registry.meant(file, call, argument),)),)
                else:
                    given = self._as_argument(file, argument, declared[position], free)
                engine.generics.unify(declared[position], given, free, substitution)
        known = dict(function.type_arguments) | substitution if bounds else {}
        for each, bound in bounds.items():
            still_free = [other for other in wanted if not known.get(other)]
            engine.generics.unify(bound, known.get(each, ()), still_free, substitution)
        return substitution

    def _as_argument(
        self, file: File, argument: Expression, wanted: Values, free: Collection[TypeVariable]
    ) -> Values:
        """An argument's type. What a call such as `toList()` leaves open, the parameter tells."""
        engine, generics = self._engine, self._engine.generics
        given = engine.types.of(file, argument)
        if type(argument) is not Call or not (mentioned := generics.mentioned(given)):
            return given
        callees = self.functions(file, argument)
        own = [each for callee in callees for each in engine.hierarchy.parameters(callee.scope)]
        shown: Substitution = {}
        generics.unify(given, wanted, mentioned.intersection(own), shown)
        closed = {k: v for k, v in shown.items() if v and generics.mentioned(v).isdisjoint(free)}
        return generics.substitute(given, closed)

    def _omitted(self, call: Call, function: Function, free: set[TypeVariable]) -> Substitution:
        """Type arguments for the variables of the parameters that a call leaves out."""
        if SPREAD in call.labels or SPREAD_KEYWORDS in call.labels:
            return {}
        engine, types, scope = self._engine, self._engine.types, function.scope
        given = {position for position, _ in pair_arguments(function, call)}
        substitution: Substitution = {}
        for position, declared in enumerate(engine.signatures.declared(function)):
            default = scope.facts.parameters[position].default
            if position in given:
                continue
            if declared == ANYTHING:
                variable = engine.context.variable(scope, position)
                substitution[variable] = types.of(scope.file, default) if default else ANYTHING
            elif scope.file.is_stub:
                substitution |= {
                    a.variable: () for a in declared if type(a) is Variable and a.variable in free
                }
        return substitution

    def return_type(self, scope: Scope) -> Values:
        """The declared or inferred return type, in terms of the type variables."""
        return self._engine.memo.get(scope, self._declared_or_returned, scope)

    def _declared_or_returned(self, scope: Scope) -> Values:
        engine, facts, file = self._engine, scope.facts, scope.file
        declared = engine.types.instances(file, facts.returns) if facts.returns else None
        if declared and facts.result and not file.is_stub and engine.registry.is_bare(declared):
            return engine.registry.refined(declared, engine.types.of(file, facts.result))
        if declared is not None and (declared != ANYTHING or not file.rules.dynamic):
            return declared
        returned = engine.types.of(file, facts.result) if facts.result else ANYTHING
        home = declaring_scope(scope)
        is_method = file.rules.dynamic and home.kind is ScopeKind.CLASS and not file.is_stub
        if not is_method or not all(map(is_empty, returned)):
            return returned
        # A method that returns nothing, or an empty container, may be there to be overridden.
        overrides = [
            detached(self.result_of(atom))
            for sub in engine.hierarchy.subclasses_adding(home, scope.name)
            if scope.name in sub.names
            for resolved in engine.members.own(sub, scope.name)
            for atom in engine.binding_types.functions((resolved,))
        ]
        return union([returned, *overrides])

    def _targets(self, file: File, call: Call) -> tuple[CallTarget, ...]:
        callees = self._engine.overloads[file.program].callees(file, call)
        targets = self._expand(file, call, callees, is_passed=False, depth=0)
        for target in targets:
            file.seen.update((target.callee, *target.constructors))
        return tuple(dict.fromkeys(targets) if len(targets) > 1 else targets)

    def _expand(
        self, file: File, call: Call, callees: Values, is_passed: bool, depth: int
    ) -> list[CallTarget]:
        engine, targets = self._engine, []
        for atom in engine.overloads[file.program].chosen(file, call, callees):
            if type(atom) is Class and atom.cls.kind is ScopeKind.MODULE:
                continue  # A namespace that shares its name with a function or a class.
            if type(atom) is Function or type(atom) is External or atom is UNKNOWN or depth > 3:
                targets.append(CallTarget(atom if depth <= 3 else UNKNOWN, (), is_passed))
            elif type(atom) is Class and atom.cls.kind is ScopeKind.CLASS:
                chosen = self._constructors(file, call, atom)
                run = tuple([each for each in chosen if type(each) is Function])
                targets.append(CallTarget(atom, run, is_passed))
                if UNKNOWN in chosen and file.rules.overloads.by_type and not atom.cls.file.is_stub:
                    targets.append(CallTarget(UNKNOWN))
            elif type(atom) is Variable:
                passed = engine.generics.concrete((atom,))
                targets += self._expand(file, call, passed, True, depth + 1)
            else:
                inner = self._called_through(file, atom) or ANYTHING
                targets += self._expand(file, call, inner, is_passed, depth + 1)
        return targets

    def _called_through(self, file: File, atom: AtomicType) -> Values:
        """What calling an instance, a module or a type alias calls."""
        engine = self._engine
        if type(atom) is Instance:
            return engine.lookups[file.program].callables(atom)
        if type(atom) is Module:
            external = (External(atom.location.name),) if atom.location.package else ()
            return engine.members.default_export(atom) or external
        made = [a for a in engine.types.instances_of((atom,)) if type(a) not in (Function, Class)]
        return tuple([Class(a.cls, a.arguments) if type(a) is Instance else a for a in made])

    def _constructors(self, file: File, call: Call, made: Class) -> Values:
        engine = self._engine
        chosen: Values = ()
        for declared in engine.memo.get((made, "constructors"), self._constructors_of, made):
            chosen += engine.overloads[file.program].chosen(file, call, declared)
        return chosen

    def _constructors_of(self, made: Class) -> tuple[Values, ...]:
        """A class's constructors, in one group for each of the names that they may have."""
        engine, cls, rules = self._engine, made.cls, made.cls.file.rules
        receiver = Instance(cls, made.arguments or engine.hierarchy.self_of(cls).arguments)
        own, groups = engine.hierarchy.with_extensions(cls), []
        for name in rules.constructors:
            found = bindings_in(engine.members.declared(receiver, name))
            kept = [each for each in found if rules.inherits_constructors or each.home in own]
            groups.append(tuple([each for each in kept if not each.home.is_root_class]))
        return tuple(map(engine.binding_types.values, groups))

    def _result(self, file: File, call: Call, target: CallTarget) -> Values:
        callee = target.callee
        if type(callee) is Function:
            return self.call_result(file, call, callee)
        if type(callee) is Class:
            return (self._constructed(file, call, callee, target.constructors),)
        if type(callee) is External:
            if call.kind is CallKind.NEW or (file.rules.dynamic and names_class(callee)):
                return (callee,)
            holder, _, last = callee.name.rpartition(".")
            is_unwrapped = holder and last in file.rules.types.unwrappers
            return (External(f"{holder}[]" if is_unwrapped else f"{callee.name}()", certain=False),)
        return ANYTHING

    def _constructed(
        self, file: File, call: Call, made: Class, constructors: tuple[Function, ...]
    ) -> Instance:
        engine = self._engine
        parameters = engine.hierarchy.parameters(made.cls)
        if made.arguments or not parameters:
            return as_instance(made)
        substitution: Substitution = {}
        for constructor in constructors:
            substitution |= self.inferred(file, call, constructor, parameters)
        if parameters[0].heir and not substitution and call.arguments:
            # A subclass's own constructor hands its first argument on to the library's.
            substitution[parameters[0]] = engine.registry.meant(file, call, call.arguments[0])
        # An empty container holds nothing until something is put in.
        is_empty = made.cls.file.is_stub and not call.arguments and file.rules.dynamic
        arguments = [
            substitution.get(each, () if is_empty else engine.generics.default_of(each))
            for each in parameters
        ]
        return Instance(made.cls, tuple(arguments))


def _is_undeclared(target: CallTarget) -> bool:
    return type(target.callee) is Function and target.callee.scope.facts.returns is None
