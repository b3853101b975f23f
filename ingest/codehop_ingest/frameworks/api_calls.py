"""Finds the calls of a framework's API, and ties them into trees of routers and routes."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field

from codehop_ingest import expressions as e
from codehop_ingest.facts import Flag, ScopeKind
from codehop_ingest.frameworks.context import FrameworkContext
from codehop_ingest.frameworks.origins import Place, arguments, distinct, keywords_in
from codehop_ingest.frameworks.spec import HANDLER, RECEIVER, ROUTER, Argument, Effect, Framework
from codehop_ingest.frameworks.strings import is_string
from codehop_ingest.graph.searches import Search
from codehop_ingest.resolve import (
    Class,
    Found,
    Function,
    Instance,
    Module,
    Scope,
    Site,
    SiteKind,
    Symbol,
    bindings_in,
)

_ROUTER = "a router"


@dataclass(eq=False)
class ApiCall:
    """One call of a framework's API, or a framework's object of which only the type is known."""

    framework: Framework
    effect: Effect
    place: Place
    receivers: list[ApiCall] = field(default_factory=list)
    mounts: list[ApiCall] = field(default_factory=list)
    """The calls that take it as `inner`."""
    inner: dict[ApiCall, set[tuple[int, int]]] = field(default_factory=dict)
    """What it mounts, each as which of how many origins of an argument."""
    owner: Symbol | None = None
    """The symbol whose code it is."""
    decorated: list[Place] = field(default_factory=list)
    annotated: Symbol | None = None
    """The definition that it stands on as a decorator."""
    previous: ApiCall | None = None
    """The call on whose result it is made, in one expression."""
    settings: list[ApiCall] = field(default_factory=list)
    """The calls on it that give it a path or methods."""
    wrappers: list[Scope] = field(default_factory=list)
    """The project's functions through which it mounts a router."""
    path: str | None = None
    """Its part of a path, where that is put together from other calls."""
    is_root: bool = False
    """A setting serves it as it stands, whatever else mounts it."""
    is_cut: bool = False
    """The search for its receivers was cut, so it may lie under others too."""
    line: int = 0

    def __post_init__(self) -> None:
        self.line = self.line or getattr(self.place.expression, "line", 0)

    def arguments(self, wanted: Argument) -> list[Place]:
        return arguments(*self.place, wanted)


class ApiCalls:
    def __init__(self, context: FrameworkContext) -> None:
        self._context, self._resolver, self._origins = context, context.resolver, context.origins
        self._functions = context.table(lambda each: each.functions)
        self._types = context.table(_kinds_by_type)
        self._members: dict[str, list[Effect]] = defaultdict(list)
        for members in (each for it in context.frameworks for each in it.members.values()):
            for name, effect in members.items():
                self._members[name].append(effect)
        self._search = Search[ApiCall](context.builder.bounds, once=True)
        self._wrapping = Search[ApiCall | Scope](context.builder.bounds, once=True)
        self._hooks = {name for each in context.frameworks for name in each.hooks}
        self._typed: dict[object, ApiCall] = {}

    def find(self) -> list[ApiCall]:
        """All of them, by file and line, except those in a framework's own source."""
        context, members = self._context, self._members.items()
        anywhere = [name for name, effects in members if not all(it.only_on for it in effects)]
        sites = list(context.calls_named([*self._functions.by_last_name, *anywhere]))
        for name, effects in (each for each in members if each[0] not in anywhere):
            for base in sorted({each.only_on for each in effects}):
                sites += context.calls_on(base, [name])
        for site in sites:
            self._note_callback(site)
        found = dict.fromkeys(filter(None, map(self._at_site, sites)))
        api_calls = [
            each for each in found if not self._context.is_part_of(each.place.file, each.framework)
        ]
        for api_call in api_calls:
            with self._context.builder.seeking(api_call.place.file, api_call.line, _ROUTER):
                self._mount(api_call)
            for receiver in api_call.receivers if api_call.effect.configures else ():
                receiver.settings.append(api_call)
            # A router of the project's own class is made by a call that spells no known name.
            for router in (*api_call.receivers, *api_call.inner):
                if router.effect.inner_method and router not in found:
                    found[router] = None
                    api_calls.append(router)
        for framework in self._context.frameworks:
            self._mark_roots(framework)
        return sorted(api_calls, key=lambda each: (each.place.file.facts.path, each.line))

    def add_router(self, framework: Framework, path: str, function: Scope) -> None:
        """A function's first parameter is a router that the framework itself mounts at a path."""
        place = Place(function.file, e.Call(e.UNKNOWN, (e.Literal("string", path),)))
        router = ApiCall(framework, Effect((0,), gives=ROUTER), place)
        self._search.get(("call", id(place.expression)), lambda: [router])
        self._origins.callbacks[function].append(place)

    def objects(self, place: Place) -> list[ApiCall]:
        """The frameworks' objects that an expression may be or hold."""
        return self._search.get(("objects", id(place.expression)), self._objects, place)

    def choices_of_receiver(self, call: ApiCall) -> list[list[ApiCall]]:
        """A call's receivers, apart for each origin."""
        callee = getattr(call.place.expression, "callee", None)
        origins = self._origins.of(call.place.at(callee.base)) if type(callee) is e.Member else []
        return [self.objects(origin) for origin in origins]

    def given(self, call: ApiCall, wanted: Argument) -> list[Place]:
        return self._origins.options(call.arguments(wanted), keywords_in(wanted))

    def used_by(self, call: ApiCall) -> list[Place]:
        """What a call registers that is neither a router nor the handler of a route."""
        places = self.given(call, call.effect.uses) + ([] if call.effect.method else call.decorated)
        return [place for place in places if not (call.effect.inner and self.objects(place))]

    def _objects(self, place: Place) -> list[ApiCall]:
        made = [each for it in distinct(self._origins.of(place)) for each in self._made_by(it)]
        return list(dict.fromkeys(made)) or self._by_type(place)

    def _note_callback(self, site: Site) -> None:
        file, call = site.owner.file, site.subject
        for effect in self._members.get(getattr(call.callee, "name", ""), ()):
            for argument in arguments(file, call, effect.callback):
                for function in self._functions_in(argument):
                    self._origins.callbacks[function].append(Place(file, call))

    def _functions_in(self, place: Place) -> list[Scope]:
        """The functions that a value is, or that it is the module of."""
        resolver = self._resolver
        imports = [each for each in e.parts_of(place.expression) if type(each) is e.Imported]
        values = resolver.type_of(place.file, imports[0] if imports else place.expression)
        defaults = [
            each for it in values if type(it) is Module for each in resolver.default_export(it)
        ]
        return [each.scope for each in (*values, *defaults) if type(each) is Function]

    def _at_site(self, site: Site) -> ApiCall | None:
        file, call = site.owner.file, site.subject
        is_applied = type(call.callee) is e.Call
        with self._context.builder.bounds.watch() as losses:
            api_call = self._at(Place(file, call.callee if is_applied else call))
        if losses and (api_call or self._may_register(site)):
            self._context.builder.add_cut(file, call.line, _ROUTER)
        if api_call is None:
            return None
        api_call.is_cut |= bool(losses)
        api_call.owner = api_call.owner or site.owner
        if site.kind is SiteKind.DECORATE:
            api_call.annotated = site.owner
        if is_applied and api_call.effect.decorates:
            api_call.decorated = arguments(file, call, (0,))
        return api_call

    def _may_register(self, site: Site) -> bool:
        """Whether a call is given a function, as a route's is and `table.get(key)` is not."""
        resolver, file = self._resolver, site.owner.file
        given = [atom for each in site.subject.arguments for atom in resolver.type_of(file, each)]
        return site.kind is SiteKind.DECORATE or any(type(atom) is Function for atom in given)

    def _at(self, place: Place) -> ApiCall | None:
        found = self._search.get(("call", id(place.expression)), self._call_at, place)
        return found[0] if found else None

    def _call_at(self, place: Place) -> list[ApiCall]:
        api_call = self._as_member(place) or self._as_function(place)
        return [api_call] if api_call else []

    def _as_member(self, place: Place) -> ApiCall | None:
        member = place.expression.callee if type(place.expression) is e.Call else place.expression
        while type(member) is e.Apply:
            member = member.base
        if type(member) is not e.Member or member.name not in self._members:
            return None
        base = place.at(member.base)
        receiver_names = {each.only_on for each in self._members[member.name]}
        if receiver_names.isdisjoint(("", e.last_name(member.base))) or self._is_something_else(
            base
        ):
            return None
        chained = self._at(base) if type(base.expression) is e.Call else None
        receivers = chained.receivers if chained and chained.effect.chains else self.objects(base)
        for receiver in receivers:
            framework = receiver.framework
            if effect := framework.members.get(receiver.effect.gives, {}).get(member.name):
                alike = [each for each in receivers if each.framework is framework]
                return ApiCall(framework, effect, place, alike, previous=chained)
        return None

    def _as_function(self, place: Place) -> ApiCall | None:
        if type(place.expression) is not e.Call or type(place.expression.callee) is e.Call:
            return None
        callee = place.at(place.expression.callee)
        values = self._resolver.type_of(*callee)
        found = self._functions.first(self._context.names.of(*callee))
        if found is None or any(type(atom) is Instance for atom in values):
            return None
        if type(callee.expression) is e.Member and self.objects(place.at(callee.expression.base)):
            return None  # An external object's method is named as a member of its package.
        api_call = ApiCall(*found, place, self._among(arguments(*place, found[1].outer)))
        for atom in values:
            if type(atom) is Class and found[1].gives:
                # What a subclass registers on `self` belongs to each of its instances.
                self._typed_as(atom.cls, found[0], found[1].gives, place).mounts.append(api_call)
        return api_call

    def _is_something_else(self, place: Place) -> bool:
        """Whether a value's type is known and no framework's, which saves tracing it."""
        values = self._resolver.type_of(*place)
        if not values or any(
            type(it) is not Instance or _is_own_interface(it.cls) for it in values
        ):
            return False
        return self._types.first(self._context.names.of_values(values)) is None

    def _made_by(self, origin: Place) -> list[ApiCall]:
        file, expression = origin
        if type(expression) is e.Declared:
            return self._made_by_decorators(file.scopes[expression.scope])
        if api_call := self._at(origin):
            return api_call.receivers if api_call.effect.gives == RECEIVER else [api_call]
        inside = self._among(self._origins.items(origin)) or self._returned(origin)
        return inside or self._by_type(origin)

    def _returned(self, call: Place) -> list[ApiCall]:
        """A function that returns its argument gives this call's, and not its other callers'."""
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

    def _passed_to(self, function: Scope) -> list[ApiCall]:
        return self._among(self._origins.all_arguments(function))

    def _among(self, places: Iterable[Place]) -> list[ApiCall]:
        return list(dict.fromkeys(each for place in places for each in self.objects(place)))

    def _made_by_decorators(self, scope: Scope) -> list[ApiCall]:
        decorators = scope.symbol.decorators if scope.symbol else ()
        calls = [each.callee if type(each.callee) is e.Call else each for each in decorators]
        api_calls = [self._at(Place(scope.file, call)) for call in calls]
        giving = [each for each in api_calls if each and each.effect.gives]
        return [each for each in giving if not each.effect.method or each.effect.gives == HANDLER]

    def _by_type(self, place: Place) -> list[ApiCall]:
        file, expression = place
        values = self._resolver.concrete(self._resolver.type_of(*place))
        values = tuple([a for a in values if not isinstance(a, Class | Function | Module)])
        found = self._types.first(self._context.names.of_values(values))
        if found is None:
            return []
        key: object = id(expression)
        if type(expression) is e.Self:
            key = file.scopes[expression.scope]
        elif isinstance(expression, e.Name | e.Member):
            slots = bindings_in(self._resolver.lookup(file, expression))
            if not slots:
                return []
            key = id(slots[0].binding)
        return [self._typed_as(key, *found, place)]

    def _typed_as(self, key: object, framework: Framework, kind: str, place: Place) -> ApiCall:
        if key not in self._typed:
            self._typed[key] = ApiCall(framework, Effect(gives=kind), place)
        return self._typed[key]

    def _mount(self, call: ApiCall) -> None:
        places = call.arguments(call.effect.inner) + self._added_by_subclass(call)
        if call.framework.module_routes and not call.effect.method:
            places += [
                routes for place in places for routes in self._in_modules(call.framework, place)
            ]
        for place in places:
            origins = self._origins.of(place)
            rows = [self._mounted(origin, call) for origin in origins]
            rows = rows if any(rows) else [self._mounted(place, call)]
            for index, row in enumerate(rows):
                for inner in (each for each in row if each is not call):
                    call.inner.setdefault(inner, set()).add((index, len(rows)))
        for inner in call.inner:
            inner.mounts.append(call)

    def _added_by_subclass(self, call: ApiCall) -> list[Place]:
        name = call.effect.inner_method
        made = [each.callee for each in self._origins.targets(call.place)] if name else []
        classes = (each.cls for each in made if type(each) is Class)
        ancestors = (each for cls in classes for each in self._resolver.mro(cls))
        slots = (it for each in ancestors for it in self._resolver.own_bindings(each, name))
        return self._origins.results_of(filter(None, (each.declared for each in slots)))

    def _mark_roots(self, framework: Framework) -> None:
        for file in self._context.files_binding(framework.root_setting):
            bindings = file.scopes[0].names.get(framework.root_setting, ())
            for value in (each.value for each in bindings if not file.facts.is_test):
                routes = self._in_modules(framework, Place(file, value)) if value else []
                for api_call in self._among(routes):
                    api_call.is_root = True

    def _mounted(self, place: Place, api_call: ApiCall) -> list[ApiCall]:
        """The routers in an argument, also where calls wrap them, as middleware does."""
        found = [owner for each in self.objects(place) for owner in _owners_of_routes(each)]
        if found or not api_call.effect.keeps_path:
            return found
        inside = self._wrapped([place])
        api_call.wrappers += [each for each in inside if isinstance(each, Scope)]
        return [each for each in inside if isinstance(each, ApiCall)]

    def _wrapped(self, places: Iterable[Place]) -> list[ApiCall | Scope]:
        """The routers that some values wrap at any depth, and the functions that wrap them."""
        search = self._wrapping
        return [it for at in places for it in search.get(id(at.expression), self._unwrap, at)]

    def _unwrap(self, place: Place) -> list[ApiCall | Scope]:
        found: list[ApiCall | Scope] = [*self.objects(place)]
        for origin in () if found else distinct(self._origins.of(place)):
            if type(origin.expression) is e.Call:
                given = self._wrapped(map(origin.at, origin.expression.arguments))
                found += given + self._makers(origin) if given else self._wrapped_results(origin)
        member = place.expression
        if type(member) is e.Member and member.name in self._hooks:
            found += self._wrapped([place.at(member.base)])
        return list(dict.fromkeys(found))

    def _wrapped_results(self, call: Place) -> list[ApiCall | Scope]:
        """What a function makes itself, as against what its other callers give it."""
        origins = self._origins
        found = self._wrapped(origins.results(call))
        passed = (it for each in origins.functions(call) for it in origins.all_arguments(each))
        others = set(self._wrapped(passed)) if found else set()
        return [each for each in found if each not in others]

    def _makers(self, call: Place) -> list[Scope]:
        """The functions that a call runs. In `guard(store)(router)`, that is also `guard`."""
        callee = getattr(call.expression, "callee", None)
        return self._origins.functions(call) + (self._makers(call.at(callee)) if callee else [])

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
                texts = self._context.strings.of(origin)
                found += [self._context.named(path, text, [name]) for text in texts]
        return [routes for each in found for routes in self._origins.of_found(each)]


def _owners_of_routes(router: ApiCall) -> list[ApiCall]:
    routers = [router]
    for each in routers:
        if each.effect.shares_routes:
            routers += [it for it in each.receivers if it not in routers]
    return [each for each in routers if not each.effect.shares_routes]


def _is_own_interface(cls: Scope) -> bool:
    """A framework's object may fit such a type without naming it."""
    return bool(cls.flags & Flag.INTERFACE) and not cls.file.is_stub


def _kinds_by_type(framework: Framework) -> dict[str, str]:
    made = {name: each.gives for name, each in framework.functions.items() if each.gives}
    return {**made, **framework.types}


def _has_routes(atom: object) -> bool:
    return type(atom) is Module or (type(atom) is Class and atom.cls.kind is ScopeKind.CLASS)
