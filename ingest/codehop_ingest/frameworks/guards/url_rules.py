"""Reads the functions that say, by patterns of paths, which requests must be authenticated."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field, replace

from codehop_ingest import expressions as e
from codehop_ingest.frameworks.context import FrameworkContext
from codehop_ingest.frameworks.guards.patterns import Pattern, best_fit
from codehop_ingest.frameworks.guards.spec import UrlRules
from codehop_ingest.frameworks.guards.steps import Step
from codehop_ingest.frameworks.guards.words import Verdict
from codehop_ingest.frameworks.origins import Place
from codehop_ingest.frameworks.spec import ANY, VERBS
from codehop_ingest.resolve import Symbol
from codehop_queries.model.interface import UNKNOWN_PART

_EVERYTHING = [Pattern("/**")]


@dataclass
class RuleList:
    """The rules of one function."""

    step: Step
    rules: list[tuple[list[Pattern], Verdict, Place | None]] = field(default_factory=list)
    limits: list[Pattern] = field(default_factory=list)

    def verdict(self, method: str, path: str) -> tuple[Verdict, Place | None]:
        """With the call that demands it, if that is certain."""
        possible = set()
        for patterns, verdict, call in self.rules:
            if fit := best_fit(patterns, method, [path]):
                possible.add(verdict)
            if fit is Verdict.YES:
                return (verdict, call) if len(possible) == 1 else (Verdict.MAYBE, None)
        return (Verdict.NO if possible <= {Verdict.NO} else Verdict.MAYBE), None


def steps_for(lists: list[RuleList], method: str, path: str) -> list[Step]:
    """One list counts for a request. Those that are limited to its path come first."""
    fits = [(best_fit(each.limits, method, [path]), each) for each in lists]
    chosen = [each for fit, each in fits if fit is Verdict.YES]
    chosen = chosen or [each for fit, each in fits if fit or not each.limits]
    verdicts = [each.verdict(method, path) for each in chosen]
    is_sure = len({verdict for verdict, _ in verdicts}) == 1 and (
        any(fit is Verdict.YES for fit, _ in fits) or any(not each.limits for each in chosen)
    )
    return [
        replace(each.step, verdict=verdict if is_sure else min(verdict, Verdict.MAYBE), call=call)
        for each, (verdict, call) in zip(chosen, verdicts, strict=True)
    ]


def rule_lists(context: FrameworkContext, spec: UrlRules) -> dict[Symbol, RuleList]:
    owners = [site.owner for site in context.calls_named(spec.starts) if not site.owner.is_test]
    if not owners:
        return {}
    verdicts = {
        **dict.fromkeys(spec.permits, Verdict.NO),
        **dict.fromkeys(spec.demands, Verdict.YES),
        **dict.fromkeys(spec.decides, Verdict.MAYBE),
    }
    calls: dict[Symbol, list[Place]] = defaultdict(list)
    for site in context.calls_named([*verdicts, *spec.matchers, *spec.limits]):
        if not site.owner.is_test:
            calls[site.owner].append(Place(site.owner.file, site.subject))
    ignored = [
        pattern
        for places in calls.values()
        for place in places
        if spec.ignores in map(e.last_name, chain_of(place.expression))
        for pattern in _patterns(context, place, spec)
    ]
    lists = {}
    for owner in dict.fromkeys(owners):
        step = Step(owner.qualified_name, scope=owner.scope)
        found = lists[owner] = RuleList(step, [(ignored, Verdict.NO, None)])
        for place in sorted(calls[owner], key=_position):
            call, *before = chain_of(place.expression)
            name, matcher = e.last_name(call), e.last_name(before[0]) if before else ""
            if name in verdicts and matcher in spec.rest:
                found.rules.append((_EVERYTHING, verdicts[name], place))
            elif name in verdicts and before and matcher in spec.matchers:
                patterns = _patterns(context, place.at(before[0]), spec)
                found.rules.append((patterns, verdicts[name], place))
            elif name in verdicts and verdicts[name] is Verdict.NO and not before:
                found.rules.append(([Pattern(UNKNOWN_PART)], Verdict.NO, None))
            elif name in spec.limits and type(getattr(call, "callee", None)) is e.Member:
                found.limits += _patterns(context, place, spec)
    return lists


def chain_of(expression: e.Expression) -> Iterator[e.Call]:
    """The calls of `a.b().c()`, from the last to the first."""
    while type(expression) is e.Call:
        yield expression
        callee = expression.callee.base if type(expression.callee) is e.Apply else expression.callee
        expression = callee.base if type(callee) is e.Member else e.UNKNOWN


def _position(place: Place) -> tuple[int, int]:
    chain = list(chain_of(place.expression))
    return chain[0].line, len(chain)


def _patterns(context: FrameworkContext, call: Place, spec: UrlRules) -> list[Pattern]:
    """A matcher's arguments: a method, paths, and further matchers."""
    methods, paths, inner = [], [], []
    given = [call.at(each) for each in e.parts_of(call.expression)[1:]]
    for origin in context.origins.leaves(given):
        expression = origin.expression
        if e.last_name(expression) in VERBS:
            methods.append(e.last_name(expression))
        elif any(e.last_name(each) in spec.no_routes for each in e.walk(expression)):
            continue
        elif type(expression) is e.Call and expression.arguments:
            inner += _patterns(context, origin, spec)
        else:
            texts = context.strings.of(origin)
            methods += [each for each in texts if each in VERBS]
            paths += [each for each in texts if each not in VERBS]
    paths = paths or (["/**"] if methods and not inner else [])
    return inner + [Pattern(path, method) for path in paths for method in methods or [ANY]]
