"""Routes that are declared by decorators on a class and on its methods."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Sequence
from posixpath import dirname

from codehop_ingest.facts import ScopeKind, Trait
from codehop_ingest.frameworks.declarations import ANY
from codehop_ingest.frameworks.naming import Table, lies_in
from codehop_ingest.frameworks.paths import Paths, Way
from codehop_ingest.frameworks.project import Project
from codehop_ingest.frameworks.steps import Taken
from codehop_ingest.resolve import Scope, Symbol, declaring_scope


class Controllers:
    def __init__(self, project: Project, paths: Paths, found: Sequence[Taken]) -> None:
        self._project, self._paths = project, paths
        self._global = [t for t in found if t.step.is_global and not t.place.file.facts.is_test]
        self._standing_on: dict[Symbol | None, list[Taken]] = defaultdict(list)
        for taken in found:
            if taken.annotated is not None:
                self._standing_on[taken.annotated].append(taken)

    def serving(self, taken: Taken) -> Iterator[tuple[list[Way], Scope]]:
        """For each controller that has a decorated method: its prefixes, and its own version."""
        project, resolver = self._project, self._project.resolver
        method = project.naming.scopes.get(taken.annotated) if taken.annotated else None
        if method is None or method.symbol is None or method.kind is not ScopeKind.FUNCTION:
            return
        marks, suffix = Table.of(*taken.framework.controllers), taken.framework.controller_suffix
        home = resolver.extended.get(declaring_scope(method), declaring_scope(method))
        for cls in (home, *resolver.subclasses(home)):
            if cls.symbol and (
                _has_instances(cls)
                if suffix
                else marks.first(project.decorated.get(cls.symbol, ()))
            ):
                own = self._version(method, cls)
                if own is method or not self._is_mapped(own):
                    ways = self._ways(taken, cls, own)
                    yield self._by_names(taken, ways, cls, method) if suffix else ways, own

    def _by_names(self, taken: Taken, ways: list[Way], cls: Scope, method: Scope) -> list[Way]:
        """A method's verb and its path may stand in two decorators, and names fill the path in."""
        beside = [each for each in self._standing_on[method.symbol] if each.step.method]
        verbs = [e for e in beside if e.step.method != ANY and not self._paths.path_of(e)]
        if verbs and taken.step.method == ANY:
            return []
        paths = [each for each in beside if each.step.method == ANY] if taken in verbs else []
        if paths:
            texts = [(text, each) for each in paths for (text, *_) in self._paths.own(each)]
            ways = self._paths.extended(ways, texts)
        tokens = (
            ("[controller]", cls.name.removesuffix(taken.framework.controller_suffix)),
            ("[action]", method.name.removesuffix("Async")),
        )
        is_bare = not self._paths.path_of(taken) and not any(way.parts for way in ways)
        return [
            Way(tuple(dict(tokens)) if is_bare else way.parts, way.steps, tokens) for way in ways
        ]

    def _version(self, method: Scope, cls: Scope) -> Scope:
        """The override of a method that a class has, or else the method."""
        resolver = self._project.resolver
        by_type = cls.file.rules.overloads_by_type
        for ancestor in resolver.mro(cls):
            for name, scope in resolver.methods(ancestor):
                if name == method.name and (
                    not by_type or resolver.same_signature(scope, method, cls)
                ):
                    return scope
        return method

    def _is_mapped(self, method: Scope) -> bool:
        return any(each.step.method for each in self._standing_on[method.symbol])

    def _ways(self, taken: Taken, cls: Scope, method: Scope) -> list[Way]:
        lineage = self._project.resolver.mro(cls)
        on_classes = [each for ancestor in lineage for each in self._standing_on[ancestor.symbol]]
        prefix = [each for each in on_classes if each.step.path]
        prefix = [each for each in prefix if each.annotated is prefix[0].annotated]
        others = [
            each for each in (*on_classes, *self._standing_on[method.symbol]) if not each.step.path
        ]
        folder = dirname(cls.file.facts.path)
        everywhere = [
            each
            for each in self._global
            if each.framework is taken.framework
            if not (top := dirname(each.place.file.facts.path)) or lies_in(folder, top)
        ]
        ways = [Way()]
        for choices in (*([each] for each in everywhere), prefix, *([each] for each in others)):
            texts = [
                (text, each) for each in choices for row in self._paths.own(each) for text in row
            ]
            ways = self._paths.extended(ways, texts) if choices else ways
        return ways


def _has_instances(cls: Scope) -> bool:
    signature = cls.symbol.definition.signature if cls.symbol and cls.symbol.definition else ""
    return not cls.traits & Trait.INTERFACE and "abstract" not in signature.split()
