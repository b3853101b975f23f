"""Finds the routes of controller classes, which are declared by decorators or annotations."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Sequence
from posixpath import dirname

from codehop_ingest.facts import Flag, ScopeKind
from codehop_ingest.frameworks.api_calls import ApiCall, ApiCalls
from codehop_ingest.frameworks.context import FrameworkContext
from codehop_ingest.frameworks.controller_prefixes import ControllerPrefixes, Parts
from codehop_ingest.frameworks.dotted_names import NameTable, lies_in
from codehop_ingest.frameworks.route_paths import Prefix, RoutePaths
from codehop_ingest.frameworks.spec import ANY
from codehop_ingest.resolve import Scope, Symbol, declaring_scope


class Controllers:
    def __init__(
        self,
        context: FrameworkContext,
        calls: ApiCalls,
        paths: RoutePaths,
        found: Sequence[ApiCall],
    ) -> None:
        self._context, self._paths = context, paths
        self._elsewhere = ControllerPrefixes(context, calls, found)
        self._global = [t for t in found if t.effect.is_global and not t.place.file.facts.is_test]
        self._decorators_of: dict[Symbol | None, list[ApiCall]] = defaultdict(list)
        for call in found:
            if call.annotated is not None:
                self._decorators_of[call.annotated].append(call)

    def serving(self, call: ApiCall) -> Iterator[tuple[list[Prefix], Scope, Scope]]:
        """For each controller that has a decorated method: its prefixes, its version, itself."""
        context, resolver = self._context, self._context.resolver
        method = call.annotated.scope if call.annotated else None
        if method is None or method.symbol is None or method.kind is not ScopeKind.FUNCTION:
            return
        marks, tokens = NameTable.of(*call.framework.controllers), call.framework.name_tokens
        home = resolver.extended(declaring_scope(method))
        for cls in (home, *resolver.subclasses(home)):
            is_marked = marks.first(context.decorators(cls.owner))
            if cls.symbol and (_has_instances(cls) if tokens else is_marked):
                own = self._version(method, cls)
                if own is method or not self._is_mapped(own):
                    prefixes = self._with_path(call, self._prefixes(call, cls, own), method)
                    prefixes = self._by_names(call, prefixes, cls, method) if tokens else prefixes
                    yield prefixes, own, cls

    def _with_path(self, call: ApiCall, prefixes: list[Prefix], method: Scope) -> list[Prefix]:
        """A method's verb and its path may stand in two decorators."""
        beside = [each for each in self._decorators_of[method.symbol] if each.effect.method]
        verbs = [e for e in beside if e.effect.method != ANY and not self._paths.path_of(e)]
        if verbs and call.effect.method == ANY:
            return []
        paths = [each for each in beside if each.effect.method == ANY] if call in verbs else []
        return self._paths.extended(prefixes, self._parts(paths)) if paths else prefixes

    def _by_names(
        self, call: ApiCall, prefixes: list[Prefix], cls: Scope, method: Scope
    ) -> list[Prefix]:
        """The names of a class and its method fill the path in."""
        named = zip(call.framework.name_tokens.items(), (cls, method), strict=True)
        tokens = tuple((token, scope.name.removesuffix(ending)) for (token, ending), scope in named)
        is_bare = not self._paths.path_of(call) and not any(prefix.parts for prefix in prefixes)
        return [
            Prefix(tuple(dict(tokens)) if is_bare else prefix.parts, prefix.calls, tokens)
            for prefix in prefixes
        ]

    def _version(self, method: Scope, cls: Scope) -> Scope:
        """The override of a method that a class has, or else the method."""
        resolver = self._context.resolver
        by_type = cls.file.rules.overloads.by_type
        for ancestor in resolver.mro(cls):
            for name, scope in resolver.methods(ancestor):
                if name == method.name and (
                    not by_type or resolver.same_signature(scope, method, cls)
                ):
                    return scope
        return method

    def _is_mapped(self, method: Scope) -> bool:
        return any(each.effect.method for each in self._decorators_of[method.symbol])

    def _prefixes(self, call: ApiCall, cls: Scope, method: Scope) -> list[Prefix]:
        lineage = self._context.resolver.mro(cls)
        on_classes = [each for ancestor in lineage for each in self._decorators_of[ancestor.symbol]]
        on_class = [each for each in on_classes if each.effect.path]
        on_class = [each for each in on_class if each.annotated is on_class[0].annotated]
        on_method = self._decorators_of[method.symbol]
        others = [each for each in (*on_classes, *on_method) if not each.effect.path]
        folder = dirname(cls.file.facts.path)
        everywhere = [
            each
            for each in self._global
            if each.framework is call.framework
            if not (top := dirname(each.place.file.facts.path)) or lies_in(folder, top)
        ]
        prefixes = [Prefix()]
        for parts in (
            *(self._parts([each]) for each in everywhere),
            self._elsewhere.of_version([*everywhere, *on_class, *on_method]),
            self._elsewhere.of_module(cls),
            self._parts(on_class),
            *(self._parts([each]) for each in others),
        ):
            prefixes = self._paths.extended(prefixes, parts) if parts else prefixes
        return prefixes

    def _parts(self, calls: list[ApiCall]) -> Parts:
        return [(text, each) for each in calls for row in self._paths.own(each) for text in row]


def _has_instances(cls: Scope) -> bool:
    return not cls.flags & Flag.INTERFACE and "abstract" not in cls.owner.signature.split()
