"""Finds the calls that frameworks declare, and ties them into trees of routers and routes."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, field

from codehop_ingest import expressions as e
from codehop_ingest.facts import ScopeKind
from codehop_ingest.frameworks.declarations import HANDLER, RECEIVER, Argument, Framework, Step
from codehop_ingest.frameworks.origins import Place, arguments, distinct
from codehop_ingest.frameworks.project import Project
from codehop_ingest.frameworks.texts import is_string
from codehop_ingest.graph.searches import Search
from codehop_ingest.resolve import (
    Class,
    Found,
    Function,
    Instance,
    Module,
    ResolvedBinding,
    Scope,
    Site,
    SiteKind,
    Symbol,
)

_ROUTER = "a router"


@dataclass(eq=False)
class Taken:
    """A step at one place in the code, or an object of which only the type is known."""

    framework: Framework
    step: Step
    place: Place
    receivers: list[Taken] = field(default_factory=list)
    mounts: list[Taken] = field(default_factory=list)
    """The steps that take it as `inner`."""
    inner: dict[Taken, set[tuple[int, int]]] = field(default_factory=dict)
    """What it mounts, each as which of how many origins of an argument."""
    owner: Symbol | None = None
    """The symbol whose code it is."""
    decorated: list[Place] = field(default_factory=list)
    annotated: Symbol | None = None
    """The definition that it stands on as a decorator."""
    is_root: bool = False
    """A setting serves it as it stands, whatever else mounts it."""
    is_cut: bool = False
    """The search for its receivers was cut, so it may lie under others too."""

    @property
    def line(self) -> int:
        return getattr(self.place.expression, "line", 0)

    def arguments(self, wanted: Argument) -> list[Place]:
        file, call = self.place
        return arguments(file, call, wanted) if type(call) is e.Call else []


class Steps:
    def __init__(self, project: Project) -> None:
        self._project, self._resolver, self._origins = project, project.resolver, project.origins
        self._functions = project.table(lambda each: each.functions)
        self._types = project.table(
            lambda each: {
                **{n: s.gives for n, s in each.functions.items() if s.gives},
                **each.types,
            }
        )
        self._members: dict[str, list[Step]] = {}
        for framework in project.frameworks:
            for members in framework.members.values():
                for name, step in members.items():
                    self._members.setdefault(name, []).append(step)
        self._search = Search[Taken](project.builder.bounds, once=True)
        self._typed: dict[object, Taken] = {}

    def find(self) -> list[Taken]:
        """Every step that the project takes, down each file, less those inside the frameworks."""
        sites = list(self._project.calls_named([*self._functions.by_last_name, *self._members]))
        for site in sites:
            self._note_callback(site)
        found = dict.fromkeys(filter(None, map(self._at_site, sites)))
        steps = [
            each for each in found if not self._project.is_part_of(each.place.file, each.framework)
        ]
        for taken in steps:
            with self._project.builder.seeking(taken.place.file, taken.line, _ROUTER):
                self._mount(taken)
        for framework in self._project.frameworks:
            self._mark_roots(framework)
        return sorted(steps, key=lambda each: (each.place.file.facts.path, each.line))

    def objects(self, place: Place) -> list[Taken]:
        """The frameworks' objects that an expression may be or hold."""
        return self._search.get(("objects", id(place.expression)), self._objects, place)

    def choices_of_receiver(self, taken: Taken) -> list[list[Taken]]:
        """A step's receivers, apart for each origin."""
        callee = getattr(taken.place.expression, "callee", None)
        origins = self._origins.of(taken.place.at(callee.base)) if type(callee) is e.Member else []
        return [self.objects(origin) for origin in origins]

    def used_by(self, taken: Taken) -> list[Place]:
        """What a step registers that is neither a router nor the handler of a route."""
        places = taken.arguments(taken.step.uses) + ([] if taken.step.method else taken.decorated)
        return [place for place in places if not (taken.step.inner and self.objects(place))]

    def _objects(self, place: Place) -> list[Taken]:
        made = [each for it in distinct(self._origins.of(place)) for each in self._made_by(it)]
        return list(dict.fromkeys(made)) or self._by_type(place)

    def _note_callback(self, site: Site) -> None:
        file, call = site.owner.file, site.subject
        for step in self._members.get(getattr(call.callee, "name", ""), ()):
            for argument in arguments(file, call, step.callback):
                for atom in self._resolver.type_of(*argument):
                    if type(atom) is Function:
                        self._origins.callbacks[atom.scope].append(Place(file, call))

    def _at_site(self, site: Site) -> Taken | None:
        file, call = site.owner.file, site.subject
        is_applied = type(call.callee) is e.Call
        with self._project.builder.bounds.watch() as losses:
            taken = self._at(Place(file, call.callee if is_applied else call))
        if losses and (taken or self._may_register(site)):
            self._project.builder.add_cut(file, call.line, _ROUTER)
        if taken is None:
            return None
        taken.is_cut |= bool(losses)
        taken.owner = taken.owner or site.owner
        if site.kind is SiteKind.DECORATE:
            taken.annotated = site.owner
        if is_applied and taken.step.decorates:
            taken.decorated = arguments(file, call, (0,))
        return taken

    def _may_register(self, site: Site) -> bool:
        """Whether a call is given a function, as a route's is and `table.get(key)` is not."""
        resolver, file = self._resolver, site.owner.file
        given = [atom for each in site.subject.arguments for atom in resolver.type_of(file, each)]
        return site.kind is SiteKind.DECORATE or any(type(atom) is Function for atom in given)

    def _at(self, place: Place) -> Taken | None:
        found = self._search.get(("step", id(place.expression)), self._step_at, place)
        return found[0] if found else None

    def _step_at(self, place: Place) -> list[Taken]:
        taken = self._as_member(place) or self._as_function(place)
        return [taken] if taken else []

    def _as_member(self, place: Place) -> Taken | None:
        member = place.expression.callee if type(place.expression) is e.Call else place.expression
        while type(member) is e.Apply:
            member = member.base
        if type(member) is not e.Member or member.name not in self._members:
            return None
        base = place.at(member.base)
        if self._is_something_else(base):
            return None
        receivers = self.objects(base)
        for receiver in receivers:
            framework = receiver.framework
            if step := framework.members.get(receiver.step.gives, {}).get(member.name):
                alike = [each for each in receivers if each.framework is framework]
                return Taken(framework, step, place, alike)
        return None

    def _as_function(self, place: Place) -> Taken | None:
        if type(place.expression) is not e.Call or type(place.expression.callee) is e.Call:
            return None
        callee = place.at(place.expression.callee)
        values = self._resolver.type_of(*callee)
        if type(callee.expression) is e.Member and self.objects(place.at(callee.expression.base)):
            return None  # An outside object's method is named as a member of its package.
        found = self._functions.first(self._project.naming.of(*callee))
        if found is None or any(type(atom) is Instance for atom in values):
            return None
        taken = Taken(*found, place)
        for atom in values:
            if type(atom) is Class and found[1].gives:
                # What a subclass registers on `self` belongs to each of its instances.
                self._typed_as(atom.cls, found[0], found[1].gives, place).mounts.append(taken)
        return taken

    def _is_something_else(self, place: Place) -> bool:
        """Whether a value's type is known and no framework's, which saves tracing it."""
        values = self._resolver.type_of(*place)
        if not values or any(type(atom) is not Instance for atom in values):
            return False
        return self._types.first(self._project.naming.of_values(values)) is None

    def _made_by(self, origin: Place) -> list[Taken]:
        file, expression = origin
        if type(expression) is e.Declared:
            return self._made_by_decorators(file.scopes[expression.scope])
        if taken := self._at(origin):
            return taken.receivers if taken.step.gives == RECEIVER else [taken]
        inside = self._among(self._origins.items(origin)) or self._returned(origin)
        return inside or self._by_type(origin)

    def _returned(self, call: Place) -> list[Taken]:
        """A function that hands back its argument gives this call's, and not its other callers'."""
        found = self._among(self._origins.results(call) + self._origins.overriding_results(call))
        if not found:
            return []
        given = set(self._among(map(call.at, e.parts_of(call.expression)[1:])))
        others = {
            each
            for function in self._origins.functions(call)
            for each in self._search.get(("passed", function), self._passed_to, function)
        }
        return [each for each in found if each in given or each not in others]

    def _passed_to(self, function: Scope) -> list[Taken]:
        return self._among(self._origins.all_arguments(function))

    def _among(self, places: Iterable[Place]) -> list[Taken]:
        return list(dict.fromkeys(each for place in places for each in self.objects(place)))

    def _made_by_decorators(self, scope: Scope) -> list[Taken]:
        definition = scope.symbol.definition if scope.symbol else None
        decorators = definition.decorators if definition else ()
        calls = [each.callee if type(each.callee) is e.Call else each for each in decorators]
        steps = [self._at(Place(scope.file, call)) for call in calls]
        giving = [each for each in steps if each and each.step.gives]
        return [each for each in giving if not each.step.method or each.step.gives == HANDLER]

    def _by_type(self, place: Place) -> list[Taken]:
        file, expression = place
        values = self._resolver.concrete(self._resolver.type_of(*place))
        values = tuple([a for a in values if not isinstance(a, Class | Function | Module)])
        found = self._types.first(self._project.naming.of_values(values))
        if found is None:
            return []
        key: object = id(expression)
        if type(expression) is e.Self:
            key = file.scopes[expression.scope]
        elif isinstance(expression, e.Name | e.Member):
            slots = [
                s for s in self._resolver.lookup(file, expression) if type(s) is ResolvedBinding
            ]
            if not slots:
                return []
            key = id(slots[0].binding)
        return [self._typed_as(key, *found, place)]

    def _typed_as(self, key: object, framework: Framework, kind: str, place: Place) -> Taken:
        if key not in self._typed:
            self._typed[key] = Taken(framework, Step(gives=kind), place)
        return self._typed[key]

    def _mount(self, taken: Taken) -> None:
        places = taken.arguments(taken.step.inner)
        if taken.framework.module_routes and not taken.step.method:
            places += [
                routes for place in places for routes in self._in_modules(taken.framework, place)
            ]
        for place in places:
            origins = self._origins.of(place)
            rows = [self._mounted(origin, taken) for origin in origins]
            rows = rows if any(rows) else [self._mounted(place, taken)]
            for index, row in enumerate(rows):
                for inner in (each for each in row if each is not taken):
                    taken.inner.setdefault(inner, set()).add((index, len(rows)))
        for inner in taken.inner:
            inner.mounts.append(taken)

    def _mark_roots(self, framework: Framework) -> None:
        for file in self._project.files if framework.root_setting else ():
            bindings = file.scopes[0].names.get(framework.root_setting, ())
            for value in (each.value for each in bindings if not file.facts.is_test):
                routes = self._in_modules(framework, Place(file, value)) if value else []
                for taken in self._among(routes):
                    taken.is_root = True

    def _mounted(self, place: Place, taken: Taken) -> list[Taken]:
        """The routers in an argument, also where a call wraps them, as middleware does."""
        found = self.objects(place)
        if found or not taken.step.keeps_path:
            return found
        calls = [each for each in self._origins.of(place) if type(each.expression) is e.Call]
        wrapped = [call.at(part) for call in calls for part in e.parts_of(call.expression)[1:]]
        return [each for argument in wrapped for each in self.objects(argument)]

    def _in_modules(self, framework: Framework, place: Place) -> list[Place]:
        """The routes of the modules that an argument is or names, alone or first in a tuple."""
        name, found = framework.module_routes, list[Found]()
        for origin in self._origins.of(place):
            if type(origin.expression) is e.Row and origin.expression.items:
                origin = origin.at(origin.expression.items[0])
            values = self._resolver.type_of(*origin)
            found.append(self._resolver.find_member(tuple(filter(_has_routes, values)), name))
            if is_string(origin.expression):
                path = place.file.facts.path
                texts = self._project.texts.of(origin)
                found += [self._project.named(path, text, [name]) for text in texts]
        return [routes for each in found for routes in self._origins.of_found(each)]


def _has_routes(atom: object) -> bool:
    return type(atom) is Module or (type(atom) is Class and atom.cls.kind is ScopeKind.CLASS)
