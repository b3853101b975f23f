"""The roles that frameworks give by their base classes, decorators, settings and registrations."""

from __future__ import annotations

from collections.abc import Iterable, Sequence

from codehop_ingest import expressions as e
from codehop_ingest.dataflow.expressions import first_line
from codehop_ingest.facts import ScopeKind
from codehop_ingest.frameworks.declarations import Framework
from codehop_ingest.frameworks.handlers import Handlers
from codehop_ingest.frameworks.naming import Table
from codehop_ingest.frameworks.origins import Place
from codehop_ingest.frameworks.project import Project
from codehop_ingest.frameworks.steps import Steps, Taken
from codehop_ingest.resolve.program import Body, Symbol
from codehop_ingest.resolve.values import Class, Function

_WRAPS = Table.of("functools.wraps")
_SOUGHT = "what is registered with a framework"


class Roles:
    def __init__(self, project: Project, steps: Steps, handlers: Handlers) -> None:
        self._project, self._steps, self._handlers = project, steps, handlers
        self._seeking = project.linking.seeking

    def add(self, found: Sequence[Taken]) -> None:
        for taken in found:
            if taken.step.role:
                with self._seeking(taken.place.unit, taken.line, _SOUGHT) as losses:
                    bodies = self._handlers.of(self._steps.used_by(taken))
                bodies += self._handlers.beyond(losses)
                self._give(bodies, taken.framework, taken.step.role, taken.owner)
        self._by_bases()
        self._by_decorators()
        for framework in self._project.frameworks:
            self._by_settings(framework)
            self._by_signature(framework)
            self._by_field_tags(framework)

    def _give(
        self, bodies: Iterable[Body], framework: Framework, role: str, user: Symbol | None = None
    ) -> None:
        for body in bodies:
            takes_error = 0 < framework.error_parameters == len(body.scope.parameters)
            symbols = self._handlers.running(body, framework, user)
            for symbol in symbols[: 1 if role == "model" else None]:
                self._project.give(symbol, "error_handler" if takes_error else role)

    def _by_bases(self) -> None:
        bases = self._project.table(lambda each: each.bases)
        for cls in self._project.classes:
            for framework, role in bases.all(self._project.naming.ancestry(cls)[1:]):
                self._give([cls], framework, role)

    def _by_decorators(self) -> None:
        project = self._project
        decorators = project.table(lambda each: each.decorators)
        for symbol, names in project.decorated.items():
            if body := project.naming.bodies.get(symbol):
                for framework, role in decorators.all(names):
                    self._give([body], framework, role)
                if _WRAPS.first(names):
                    self._around_wrapper(body)

    def _around_wrapper(self, wrapper: Body) -> None:
        """The outermost function that returns a wrapper is a decorator, even if never applied."""
        body = wrapper
        while body.parent and body.parent.kind is ScopeKind.FUNCTION and body.parent.scope.result:
            values = self._project.resolver.types.of(body.unit, body.parent.scope.result)
            if not any(type(atom) is Function and atom.body is body for atom in values):
                break
            body = body.parent
        if body is not wrapper and body.symbol:
            self._project.give(body.symbol, "decorator")

    def _by_settings(self, framework: Framework) -> None:
        for name, role in framework.settings.items():
            for unit in self._project.units:
                bindings = [
                    each for each in unit.bodies[0].names.get(name, ()) if not each.is_alias
                ]
                for value in filter(None, (each.value for each in bindings)):
                    place = Place(unit, value)
                    with self._seeking(unit, first_line(value), _SOUGHT) as losses:
                        bodies = [*self._handlers.of([place]), *self._named(place)]
                    self._give(bodies + self._handlers.beyond(losses), framework, role)

    def _named(self, place: Place) -> list[Body]:
        """The functions and classes that dotted strings name."""
        project, bodies = self._project, []
        for text in project.texts.of(place):
            module, _, name = text.rpartition(".")
            found = project.named(place.unit.facts.path, module, [name])
            values = project.resolver.slots.values(found)
            bodies += [atom.body for atom in values if type(atom) is Function]
            bodies += [atom.cls for atom in values if type(atom) is Class]
        return bodies

    def _by_field_tags(self, framework: Framework) -> None:
        for tag, role in framework.field_tags.items():
            for cls in self._project.classes:
                fields = (cls.unit.symbol_of(b) for each in cls.names.values() for b in each)
                if any(f and f.definition and tag in f.definition.signature for f in fields):
                    self._give([cls], framework, role)

    def _by_signature(self, framework: Framework) -> None:
        project, wrapped = self._project, Table.of(*framework.wrapped_types)

        def is_wrapped(body: Body, written: e.Expression | None) -> bool:
            return bool(written and wrapped.first(project.naming.of(body.unit, written)))

        for unit in project.units if framework.wrapped_types else ():
            for body in unit.bodies_of(ScopeKind.FUNCTION):
                types = [unit.facts.bindings[p.binding].annotation for p in body.scope.parameters]
                is_code = body.owner.definition and body.scope.result
                takes = is_code and any(is_wrapped(body, each) for each in types)
                if takes and is_wrapped(body, body.scope.returns):
                    project.give(body.owner, "middleware")
