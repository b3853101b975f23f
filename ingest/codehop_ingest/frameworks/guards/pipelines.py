"""Finds the middleware that is declared apart from routes, and the routes that each runs for."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from functools import cached_property, partial
from posixpath import dirname
from typing import NamedTuple

from codehop_ingest import expressions as e
from codehop_ingest.frameworks.api_calls import ApiCall, ApiCalls
from codehop_ingest.frameworks.context import FrameworkContext
from codehop_ingest.frameworks.dotted_names import NameTable
from codehop_ingest.frameworks.guards import spec
from codehop_ingest.frameworks.guards.patterns import Pattern, best_fit
from codehop_ingest.frameworks.guards.steps import Step, Steps, limited, options_of, shared, sure_if
from codehop_ingest.frameworks.guards.url_rules import RuleList, chain_of, rule_lists, steps_for
from codehop_ingest.frameworks.guards.words import Verdict
from codehop_ingest.frameworks.origins import Place, callables_in, is_object_literal, members_of
from codehop_ingest.frameworks.routes import Served
from codehop_ingest.frameworks.spec import ANY
from codehop_ingest.languages.paths import nearest_folder
from codehop_ingest.resolve import File, Scope, Site


class _Entry(NamedTuple):
    file: File
    steps: Callable[[Served], list[Step]]
    is_exact: bool = False
    """It knows its routes, whichever of the project's packages they lie in."""


class Pipelines:
    def __init__(
        self,
        context: FrameworkContext,
        calls: ApiCalls,
        found: Sequence[ApiCall],
        steps: Steps,
        guarding: spec.Guarding,
    ) -> None:
        self._context, self._calls, self._found, self._steps = context, calls, found, steps
        self._guarding = guarding
        self._homes = {dirname(path): path for path in context.builder.manifests}
        self._entries: dict[spec.Source, dict[str | None, list[_Entry]]] = {}
        self._registered: set[Scope | None] = set()

    def steps(self, route: Served) -> list[Step]:
        pipelines = self._guarding.pipelines
        sources = [it.source for it in pipelines if route.call.framework.name in it.frameworks]
        return [step for source in sources for step in self.from_source(source, route)]

    def from_source(self, source: spec.Source, route: Served) -> list[Step]:
        """What the route's own package declares, or else and less surely what the others do."""
        if source not in self._entries:
            self._entries[source] = defaultdict(list)
            for entry in self._read(source):
                if not entry.file.facts.is_test:
                    self._context.builder.depend_on_order_in(entry.file)
                    home = None if entry.is_exact else self._home(entry.file)
                    self._entries[source][home].append(entry)
        by_home, home = self._entries[source], self._home(route.call.place.file)
        exact = [step for entry in by_home.get(None, ()) for step in entry.steps(route)]
        others = [entry for at, each in by_home.items() if at is not None for entry in each]
        entries = by_home.get(home) or others
        steps = [step for entry in entries for step in entry.steps(route)]
        return exact + sure_if(home in by_home, steps)

    def _home(self, file: File) -> str:
        return nearest_folder(file.facts.path, self._homes) or ""

    def _read(self, source: spec.Source) -> Iterator[_Entry]:
        match source:
            case spec.Setting():
                return self._in_setting(source)
            case spec.Hook():
                return self._in_hooks(source)
            case spec.Provider():
                return self._in_providers(source)
            case spec.Subclasses():
                return self._in_subclasses(source)
            case spec.Chain():
                return self._in_chains(source)
            case spec.Calls():
                return self._in_calls(source)
            case spec.Conventions():
                return self._in_conventions(source)
            case spec.UrlRules():
                return self._in_rules(source)

    def _in_setting(self, setting: spec.Setting) -> Iterator[_Entry]:
        """Of several modules that assign it, a deployment uses one."""
        listed: dict[File, list[Step]] = defaultdict(list)
        assigned: dict[str, list[set[str]]] = defaultdict(list)
        for file in self._context.files_spelling([setting.name], with_tests=False):
            for place, is_whole in _values_of(file, setting):
                steps = self._steps.named(place) + self._steps.of([place])
                listed[file] += steps
                if is_whole:
                    assigned[self._home(file)].append({each.name for each in steps})
        for file, steps in listed.items():
            lists = assigned[self._home(file)]
            sure = [
                it for each in steps for it in sure_if(all(each.name in n for n in lists), [each])
            ]
            yield _everywhere(file, sure)

    def _in_hooks(self, hook: spec.Hook) -> Iterator[_Entry]:
        for call in self._found:
            if e.last_name(call.place.expression) == hook.name:
                steps = self._steps.of(self._calls.used_by(call))
                is_late = hook.name in self._guarding.afterwards
                yield _everywhere(call.place.file, limited(steps, Verdict.NO) if is_late else steps)

    def _in_providers(self, provider: spec.Provider) -> Iterator[_Entry]:
        for file in self._context.files_spelling([provider.token]):
            if provider.token in file.scopes[0].names:
                for index in range(1, len(file.scopes)):
                    literal = Place(file, e.Declared(index))
                    keys = [
                        e.last_name(it.expression) for it in members_of(literal, [provider.key])
                    ]
                    if provider.token in keys:
                        yield _everywhere(
                            file, self._steps.of(members_of(literal, provider.values))
                        )

    def _in_subclasses(self, source: spec.Subclasses) -> Iterator[_Entry]:
        context, bases = self._context, NameTable.of(*source.bases)
        binders = NameTable.of(*source.bound_by)
        bindings = {
            context.names.of_symbol(symbol)
            for symbol in context.symbols_decorated(binders)
            if any(
                binders.first(context.names.of(symbol.file, it.callee)) for it in symbol.decorators
            )
        }
        for cls in context.classes_deriving(bases):
            if cls not in self._registered:
                steps = shared([self._steps.of_scope(cls)])
                if marks := bindings.intersection(context.decorators(cls.owner)):
                    yield _Entry(cls.file, partial(self._if_marked, marks, steps), is_exact=True)
                else:
                    yield _everywhere(cls.file, sure_if(False, steps))

    def _if_marked(self, marks: set[str], steps: list[Step], route: Served) -> list[Step]:
        owners = [each.owner for each in (*route.handlers, *route.classes)]
        names = {name for each in owners for name in self._context.decorators(each)}
        return steps if marks <= names else []

    def _in_chains(self, chain: spec.Chain) -> Iterator[_Entry]:
        context = self._context
        if chain.on:
            sites = list(context.calls_on(chain.on, chain.adds))
        else:
            starts = () if chain.needs_includes else chain.adds
            sites = list(
                context.calls_named(filter(None, (*starts, chain.includes, chain.excludes)))
            )
        inner = {id(each) for site in sites for each in list(chain_of(site.subject))[1:]}
        for site in (each for each in sites if id(each.subject) not in inner):
            includes: list[Place] = []
            excludes: list[Place] = []
            for call in chain_of(site.subject):
                given = _given(Place(site.owner.file, call))
                includes += given if e.last_name(call) == chain.includes else []
                excludes += given if e.last_name(call) == chain.excludes else []
                if e.last_name(call) in chain.adds:
                    steps = shared(self._steps.of(given))
                    self._registered.update(each.scope for each in steps)
                    within = _Targets(context, includes, chain.covers_below) if includes else None
                    without = _Targets(context, excludes, covers_below=False)
                    yield _Entry(site.owner.file, partial(_within, steps, within, without))
                    includes, excludes = [], []

    def _in_calls(self, source: spec.Calls) -> Iterator[_Entry]:
        for site in self._context.calls_named(source.names):
            yield _everywhere(site.owner.file, [_step_at(site)])
        for file in self._context.files_spelling(source.assigned):
            for store in file.facts.stores:
                name = store.key.text if type(store.key) is e.Literal else ""
                if name in source.assigned and store.value != e.NULL:
                    yield _everywhere(file, [Step(name, (name,))])

    def _in_conventions(self, source: spec.Conventions) -> Iterator[_Entry]:
        routes = {id(each.place.expression): each for each in self._found if each.effect.method}
        attached: dict[ApiCall, list[Step]] = defaultdict(list)
        for site in self._context.calls_named(source.names):
            place, chain = Place(site.owner.file, site.subject), list(chain_of(site.subject))
            given = [each for each in self._steps.of(_given(place)) if each.scope]
            steps = [_step_at(site), *given]
            if any(e.last_name(each) in source.controllers for each in chain):
                yield _Entry(place.file, partial(_for_controllers, steps))
                continue
            targets = [routes[id(each)] for each in chain if id(each) in routes]
            member = e.head_of(site.subject)
            if not targets and type(member) is e.Member:
                targets = self._calls.objects(place.at(member.base))
            for target in targets:
                attached[target] += sure_if(len(targets) == 1, steps)
        for file in [each.place.file for each in attached if not each.place.file.facts.is_test][:1]:
            yield _Entry(file, partial(_attached_to, attached), is_exact=True)

    def _in_rules(self, source: spec.UrlRules) -> Iterator[_Entry]:
        by_home: dict[str, list[RuleList]] = defaultdict(list)
        files = {}
        for owner, rules in rule_lists(self._context, source).items():
            self._context.builder.depend_on_order_in(owner.file)
            by_home[self._home(owner.file)].append(rules)
            files[self._home(owner.file)] = owner.file
        for home, lists in by_home.items():
            yield _Entry(files[home], partial(_by_rules, lists))


class _Targets:
    """The routes that some arguments name: by paths, by paths and methods, or by controllers."""

    def __init__(self, context: FrameworkContext, places: list[Place], covers_below: bool) -> None:
        self._context, self._covers_below = context, covers_below
        self._origins = context.origins.leaves(places)
        values = [it for each in self._origins for it in context.resolver.type_of(*each)]
        self._classes = set(callables_in(values))

    def fit(self, route: Served) -> Verdict:
        if self._classes.intersection(route.classes):
            return Verdict.YES
        return best_fit(self._patterns, route.method, (route.path, route.local_path))

    @cached_property
    def _patterns(self) -> list[Pattern]:
        strings, patterns = self._context.strings, []
        for origin in self._origins:
            if is_object_literal(origin):
                verbs = [
                    it for each in strings.methods(members_of(origin, ["method"])) for it in each
                ]
                for path in (
                    it for each in members_of(origin, ["path"]) for it in strings.of(each)
                ):
                    patterns += [Pattern(path, it, path.endswith("*")) for it in verbs or [ANY]]
            elif not callables_in(self._context.resolver.type_of(*origin)):
                patterns += [Pattern(it, ANY, self._covers_below) for it in strings.of(origin)]
        return patterns


def _everywhere(file: File, steps: list[Step]) -> _Entry:
    steps = shared(steps)
    return _Entry(file, lambda route: steps)


def _within(
    steps: list[Step], includes: _Targets | None, excludes: _Targets, route: Served
) -> list[Step]:
    fit = min(includes.fit(route) if includes else Verdict.YES, Verdict.YES - excludes.fit(route))
    return limited(steps, Verdict(fit)) if fit else []


def _for_controllers(steps: list[Step], route: Served) -> list[Step]:
    return shared(steps) if route.call.annotated else []


def _attached_to(attached: dict[ApiCall, list[Step]], route: Served) -> list[Step]:
    return [step for call in route.calls for step in attached.get(call, ())]


def _by_rules(lists: list[RuleList], route: Served) -> list[Step]:
    return steps_for(lists, route.method, route.path)


def _step_at(site: Site) -> Step:
    name = e.last_name(site.subject)
    return Step(name, (name,))


def _given(place: Place) -> list[Place]:
    """A call's type arguments and arguments."""
    callee, *given = e.parts_of(place.expression)
    return [place.at(it) for it in (*(callee.arguments if type(callee) is e.Apply else ()), *given)]


def _values_of(file: File, setting: spec.Setting) -> Iterator[tuple[Place, bool]]:
    """The lists that a module gives a setting, each with whether it replaces those before."""
    for binding in file.scopes[0].names.get(setting.name, ()):
        value = binding.value
        if value is None or binding.is_alias:
            continue
        if not setting.key:
            yield Place(file, value), type(value) is not e.Either
        elif type(value) is e.Collection and len(value.contents) == 2:
            keys, values = map(options_of, value.contents)
            for key, each in zip(
                keys, values if len(keys) > 1 else value.contents[1:], strict=False
            ):
                if type(key) is e.Literal and key.text == setting.key:
                    yield Place(file, each), True
    for statement in file.facts.statements if not setting.key else ():
        head = e.head_of(statement.expression)
        is_called = type(head) is e.Member and e.last_name(head.base) == setting.name
        if is_called and e.last_name(head) != "remove":
            yield from ((each, False) for each in _given(Place(file, statement.expression)))
