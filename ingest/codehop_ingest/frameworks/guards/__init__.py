"""Gives each route `runs`, `authenticated_by` and `may_authenticate`, and edges to the middleware
that is declared apart from it. Guards are declared in `ecosystems/LANGUAGE/guards.py`."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace

from codehop_ingest import expressions as e
from codehop_ingest.facts import ScopeKind
from codehop_ingest.frameworks.api_calls import ApiCall, ApiCalls
from codehop_ingest.frameworks.context import FrameworkContext
from codehop_ingest.frameworks.guards.declarations import Declarations
from codehop_ingest.frameworks.guards.evidence import Evidence
from codehop_ingest.frameworks.guards.pipelines import Pipelines
from codehop_ingest.frameworks.guards.spec import Guarding
from codehop_ingest.frameworks.guards.steps import Step, Steps, limited, shared, sure_if
from codehop_ingest.frameworks.guards.verdicts import Verdicts, is_own_opt_out
from codehop_ingest.frameworks.guards.words import Verdict, is_sign_in, options_in, takes_rights
from codehop_ingest.frameworks.handlers import Handlers
from codehop_ingest.frameworks.routes import Served

_UNREAD = Step("(search cut short)", verdict=Verdict.MAYBE)


class Guards:
    def __init__(
        self,
        context: FrameworkContext,
        calls: ApiCalls,
        handlers: Handlers,
        found: Sequence[ApiCall],
        guarding: Guarding,
    ) -> None:
        self._context, self._calls, self._handlers = context, calls, handlers
        self._guarding, self._evidence = guarding, Evidence(context, guarding)
        self._steps = Steps(context, handlers, handlers.adapters)
        self._pipelines = Pipelines(context, calls, found, self._steps, guarding)
        registrations = {id(each.place.expression) for each in found}
        self._declarations = Declarations(
            context, self._steps, self._pipelines, guarding, registrations
        )
        self._used: dict[tuple[ApiCall, bool], list[Step]] = {}

    def add(self, served: Sequence[Served]) -> None:
        readings: dict[str, list[tuple[Served, list[Step]]]] = defaultdict(list)
        for route in served:
            # A search that is cut here loses no handler, and leaves the verdict in doubt.
            with self._context.builder.bounds.watch() as losses:
                steps = self._steps_of(route)
            readings[route.id].append((route, steps + ([_UNREAD] if losses else [])))
        every = [reading for each in readings.values() for reading in each]
        has_opt_outs = any(is_own_opt_out(step) for _, steps in every for step in steps)
        verdicts = Verdicts(self._guarding, self._evidence, has_opt_outs)
        # What a login page shares must let some requests pass, in a way that has not been seen.
        exempting = {
            step.scope
            for route, steps in every
            if is_sign_in(route.path) and not any(map(is_own_opt_out, steps))
            for step in steps
            if step.scope and step.is_shared and step.verdict is None and not has_opt_outs
        }
        for route_id, each in readings.items():
            judged = []
            for route, steps in each:
                steps = [
                    it for step in steps for it in sure_if(step.scope not in exempting, [step])
                ]
                judged.append(self._judged(route, steps, verdicts))
            found = [step for _, steps in each for step in steps if step is not _UNREAD]
            runs = [name for step in found for name in _names(step)]
            self._store(route_id, runs, judged)
            if options := [text for step in found for text in _options(step)]:
                self._context.builder.nodes[route_id].properties["options"] = sorted({*options})

    def _steps_of(self, route: Served) -> list[Step]:
        apart = self._pipelines.steps(route)
        declared = self._declarations.steps(route)
        for step in (*apart, *(each for each in declared if each.is_shared)):
            self._add_references(route, step)
        used = [
            step
            for call, is_sure in route.uses
            for step in sure_if(is_sure, self._used_by(call, route))
        ]
        around = sure_if(False, shared(self._steps.of(route.around)))
        own = {*route.handlers, *route.classes}
        wrappers = [each for each in self._steps.of(route.given) if each.scope not in own]
        hooks = self._declarations.around_hooks([*apart, *used], route)
        return [*apart, *around, *used, *hooks, *wrappers, *declared]

    def _used_by(self, call: ApiCall, route: Served) -> list[Step]:
        is_own = call is route.call or (call.annotated and call.annotated is route.call.annotated)
        key = call, bool(is_own)
        if key not in self._used:
            steps = self._steps.of(self._calls.used_by(call))
            steps += map(self._steps.of_scope, call.wrappers)
            is_late = e.last_name(call.place.expression) in self._guarding.afterwards
            errors = call.framework.error_parameters
            steps = [
                replace(it, at_most=Verdict.NO) if _takes_errors(it, errors) else it
                for it in limited(steps, Verdict.NO if is_late else Verdict.YES)
            ]
            self._used[key] = steps if is_own else shared(steps)
        return self._used[key]

    def _add_references(self, route: Served, step: Step) -> None:
        scope = step.scope
        if scope is None:
            return
        if scope.kind is ScopeKind.CLASS:
            symbols = [each.owner for each in (scope, *self._evidence.hooks(scope))]
        elif scope.symbol:
            symbols = [scope.symbol]
        else:
            symbols = [edge.target for edge in self._handlers.used_by(scope)]
        for symbol in symbols:
            self._context.add_reference(route.id, symbol, route.call.line)

    def _judged(self, route: Served, steps: list[Step], verdicts: Verdicts) -> dict[str, Verdict]:
        judged: dict[str, Verdict] = defaultdict(lambda: Verdict.NO)
        for step, verdict in zip(steps, verdicts.of(steps, route.method), strict=True):
            for name in _names(step):
                judged[name] = max(judged[name], verdict)
        if not any(judged.values()) and not is_sign_in(route.path):
            for handler in route.handlers:
                if handler.kind is ScopeKind.FUNCTION and verdicts.checks_inside(handler):
                    judged[self._steps.of_scope(handler).name] = Verdict.MAYBE
        return judged

    def _store(self, route: str, runs: list[str], readings: list[dict[str, Verdict]]) -> None:
        """A route that is mounted in several ways is authenticated only if each way is."""
        properties = self._context.builder.nodes[route].properties
        is_sure = all(Verdict.YES in each.values() for each in readings) and "cut" not in properties
        judged = [pair for each in readings for pair in each.items()]
        sure = dict.fromkeys(name for name, it in judged if it is Verdict.YES and is_sure)
        unsure = dict.fromkeys(name for name, it in judged if it and name not in sure)
        properties["runs"] = list(dict.fromkeys(runs))
        properties["authenticated_by"], properties["may_authenticate"] = list(sure), list(unsure)


def _takes_errors(step: Step, parameters: int) -> bool:
    """The parameters of a function that is called to make the middleware say nothing of it."""
    return bool(step.scope and not step.call and 0 < parameters == len(step.scope.facts.parameters))


def _options(step: Step) -> list[str]:
    """Each word that a guard is given, after its name. Other arguments may be secrets."""
    if not (step.call and takes_rights(e.last_name(step.call.expression), bool(step.scope))):
        return []
    given = [it for each in e.parts_of(step.call.expression)[1:] for it in e.walk(each)]
    texts = (it.text if type(it) is e.Literal else e.last_name(it) for it in given)
    return [f"{step.name} {word}" for text in texts for word in options_in(text)]


def _names(step: Step) -> tuple[str, ...]:
    return (*step.variables, step.name)
