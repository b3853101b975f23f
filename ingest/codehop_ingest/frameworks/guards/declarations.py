"""Finds what a handler and its class declare: decorators, mixins and lists of permissions."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace

from codehop_ingest import expressions as e
from codehop_ingest.facts import ScopeKind
from codehop_ingest.frameworks.context import FrameworkContext
from codehop_ingest.frameworks.decorators import DECORATOR, applied
from codehop_ingest.frameworks.dotted_names import NameTable
from codehop_ingest.frameworks.guards.pipelines import Pipelines
from codehop_ingest.frameworks.guards.spec import Guarding, Permissions
from codehop_ingest.frameworks.guards.steps import Step, Steps, shared, sure_if
from codehop_ingest.frameworks.origins import Place, arguments
from codehop_ingest.frameworks.routes import Served
from codehop_ingest.resolve import Class, File, Scope


class Declarations:
    def __init__(
        self,
        context: FrameworkContext,
        steps: Steps,
        pipelines: Pipelines,
        guarding: Guarding,
        registrations: set[int],
    ) -> None:
        """`registrations` are the calls that declare routes, by identity."""
        self._context, self._steps, self._pipelines = context, steps, pipelines
        self._guarding, self._registrations = guarding, registrations
        self._adapters = NameTable.of(*guarding.adapters)
        self._carriers = NameTable.of(*guarding.carriers)
        self._marks = NameTable.of(*guarding.guards, *guarding.opt_outs)
        self._annotations: dict[File, dict[Scope, list[e.Call]]] = {}

    def steps(self, route: Served) -> list[Step]:
        functions = [each for each in route.handlers if each.kind is ScopeKind.FUNCTION]
        steps = [step for each in functions for step in self._on_function(each, route)]
        for cls in route.classes:
            # A method's annotation stands in place of its class's.
            replaced = {each.name for each in steps} if route.call.annotated else set()
            steps += shared(it for it in self._on_class(cls, route) if it.name not in replaced)
        if permissions := self._guarding.permissions:
            steps += self._permissions(permissions, route, steps)
        return steps

    def around_hooks(self, steps: list[Step], route: Served) -> list[Step]:
        """The decorators of the functions among some middleware."""
        return [
            replace(each, at_most=min(each.at_most, step.at_most), is_shared=step.is_shared)
            for step in steps
            if step.scope and step.scope.kind is ScopeKind.FUNCTION and step.scope.symbol
            if any(it.kind is not e.CallKind.SILENT for it in step.scope.symbol.decorators)
            for each in self._decorators(step.scope, route)
        ]

    def _on_function(self, function: Scope, route: Served) -> list[Step]:
        return self._decorators(function, route) + self._steps.injected(function)

    def _decorators(self, scope: Scope, route: Served) -> list[Step]:
        if scope.symbol is None:
            return self._on_lambda(scope)
        decorators = [it for it in scope.symbol.decorators if id(it) not in self._registrations]
        written = [applied(Place(scope.file, each)) for each in decorators]
        if route.call.decorated and route.call.annotated is scope.symbol:
            # The function is registered before the decorators above its route's wrap it.
            written = [it for it in written if getattr(it.expression, "line", 0) > route.call.line]
        written = [each for each in written if id(each.expression) not in self._registrations]
        return [step for each in written for step in self._of_decorator(each, route)]

    def _on_lambda(self, function: Scope) -> list[Step]:
        """Its annotations are among its statements, with those of its parameters."""
        file = function.file
        if file not in self._annotations:
            self._annotations[file] = defaultdict(list)
            for each in file.facts.statements:
                if type(each.expression) is e.Call and each.expression.kind is e.CallKind.SILENT:
                    self._annotations[file][file.scopes[each.scope]].append(each.expression)
        calls = [Place(file, each) for each in self._annotations[file][function]]
        steps = [step for each in calls for step in self._steps.of_head(each)]
        return [each for each in steps if self._marks.first(each.ancestry)]

    def _of_decorator(self, decorator: Place, route: Served) -> list[Step]:
        context, call = self._context, decorator.expression
        names = context.names.of(decorator.file, e.head_of(call))
        if self._adapters.first(names):
            given = arguments(*decorator, (1, "name"))
            methods = {text for each in given for text in context.strings.of(each)}
            applies = methods <= {"", *self._guarding.hooks} or route.method.lower() in methods
            return self._steps.of(arguments(*decorator, DECORATOR)) if applies else []
        if self._carriers.first(names):
            parts = (each for each in e.walk(call) if type(each) is e.Name)
            steps = [step for each in parts for step in self._steps.of_head(decorator.at(each))]
            return [each for each in steps if each.scope]
        if type(call) is e.Call and call.kind is e.CallKind.SILENT:
            return list(self._with_inherited(self._steps.of_head(decorator)))
        is_variable = any(
            type(each.expression) is e.Call
            for each in context.origins.of(decorator.at(e.head_of(call)))
        )
        return self._steps.of([decorator]) if is_variable else self._steps.of_head(decorator)

    def _with_inherited(self, annotations: list[Step]) -> Iterator[Step]:
        """Some annotations, and the guards that the project's own among them are annotated with."""
        for step in annotations:
            yield step
            names = self._context.decorators(step.scope.owner) if step.scope else []
            yield from (Step(name, (name,)) for name in names if self._marks.first([name]))

    def _on_class(self, cls: Scope, route: Served) -> list[Step]:
        context = self._context
        lineage = [each for each in context.resolver.mro(cls) if not each.file.is_stub]
        steps = [step for each in lineage for step in self._decorators(each, route)]
        if route.call.annotated:
            return steps
        methods = context.methods(cls)
        for hook in (methods[name] for name in self._guarding.hooks if name in methods):
            steps += [self._steps.of_scope(hook), *self._decorators(hook, route)]
        for name in self._guarding.attributes:
            steps += self._steps.of(self._attribute(cls, name))
        return steps + self._mixins(lineage)

    def _mixins(self, lineage: list[Scope]) -> list[Step]:
        """A view's `dispatch` calls no further one, so a mixin that follows a view may be idle."""
        steps = []
        for cls in lineage:
            is_reached = True
            for base in cls.facts.bases:
                found = self._steps.of_head(Place(cls.file, base))
                # The project's own bases are judged by their hooks and their external bases.
                steps += [replace(it, scope=None, ancestry=()) for it in found if it.scope]
                steps += sure_if(is_reached, (each for each in found if not each.scope))
                is_reached &= not any(each.name.endswith("View") for each in found)
        return steps

    def _attribute(self, cls: Scope, name: str) -> list[Place]:
        found = self._context.resolver.declared_member(Class(cls), name)
        return self._context.origins.of_found(found[-1:])

    def _permissions(self, spec: Permissions, route: Served, declared: list[Step]) -> list[Step]:
        """The nearest list counts: a decorator's, the registration's, the class's, the default."""
        context = self._context
        names = [name for cls in route.classes for name in context.names.ancestry(cls)]
        names += [name for each in declared for name in each.ancestry]
        if not NameTable.of(*spec.views).first(names):
            return []
        calls = [each.call for each in declared if each.call] + list(route.given)
        listed = [
            place
            for call in calls
            for place in arguments(
                *call, (0,) if e.last_name(call.expression) == spec.name else (spec.name,)
            )
        ]
        listed = listed[:1] or [
            it for cls in route.classes for it in self._attribute(cls, spec.name)
        ]
        steps = (
            self._steps.of(listed) if listed else self._pipelines.from_source(spec.default, route)
        )
        choosers = [
            it for cls in route.classes if (it := context.methods(cls).get(spec.computed_by))
        ]
        chosen = [self._steps.of_scope(each) for each in choosers]
        return sure_if(not chosen, steps + chosen)
