"""Says which of a project's routes may take a request."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Collection, Iterable
from posixpath import dirname
from typing import NamedTuple

from codehop_ingest.frameworks.spec import ANY
from codehop_ingest.graph.builder import GraphBuilder
from codehop_ingest.requests.urls import ANYTHING, NAMED
from codehop_ingest.resolve import Symbol
from codehop_ingest.templates.catalog import nearest
from codehop_ingest.templates.links import RouteIndex
from codehop_queries.model.interface import UNKNOWN_PART, Route
from codehop_queries.model.rows import Node
from codehop_queries.model.urls import RequestUrl, RoutePattern, fit, parse_url, pattern_of

_QUERY = re.compile(r"(?<!\{)[?#].*", re.DOTALL)
_CONSTRAINED = re.compile(r"[(\[]|\{\w+:|<(?!string:|str:|path:|int:)\w+:")
"""A parameter that may refuse a segment, for reasons that matching does not see."""
_SERVED_AS = {"HEAD": "GET"}


class Served(NamedTuple):
    route: Route
    line: int
    is_test: bool
    pattern: RoutePattern


class Taken(NamedTuple):
    """The ids of the routes that may take a request, and whether their whole paths were seen."""

    routes: list[str]
    is_whole: bool = True


class Routing:
    def __init__(self, nodes: list[Node], first_match: Collection[str]) -> None:
        self._names, self._first_match = RouteIndex(nodes), first_match
        self._by_id = {each.id: _served(each) for each in nodes}
        self._by_key: dict[tuple[str, str | None], list[Served]] = defaultdict(list)
        """By their key, and for those that a test file declares by that file."""
        for each in self._by_id.values():
            is_own = each.is_test and each.pattern.key is None
            self._by_key[each.route.file if is_own else "", each.pattern.key].append(each)
        self.declared_at = {(each.route.file, each.line) for each in self._by_id.values()}

    def taking(self, method: str, url: str, sender: Symbol) -> Taken:
        """Nothing takes a URL that is not known well enough."""
        url = _QUERY.sub("", url)
        if ANYTHING in url:
            return Taken([])
        if not (name := NAMED.search(url)):
            return self._at(method, parse_url(url.lower()), sender) if url else Taken([])
        named = [self._by_id[each] for each in self._names.named(name[1], sender.file.facts)]
        if not (rest := url[name.end() :]):
            return Taken([each.route.id for each in _for_method(named, method)])
        paths = {each.route.path for each in named}
        longer = [self.taking(method, _as_url(path) + rest, sender) for path in sorted(paths)]
        is_known = all(each.routes for each in longer)
        return Taken([route for each in longer for route in each.routes] if is_known else [], False)

    def _at(self, method: str, url: RequestUrl, sender: Symbol) -> Taken:
        if not url.keys and (url.segments or url.may_lack_prefix):
            return Taken([])
        keys = [("", key) for key in (*dict.fromkeys(url.keys), None)]
        near = [it for key in (*keys, (sender.file.facts.path, None)) for it in self._by_key[key]]
        is_vague = any(UNKNOWN_PART in each for each in url.segments)
        # An unknown part may hold several segments, so a catch-all route shows nothing.
        near = [each for each in near if each.pattern.key or not is_vague]
        whole = _for_method(
            [each for each in near if fit(url.segments, each.pattern.segments)], method
        )
        whole = self._unbeaten(_in_reach(whole, sender))
        if any(each.pattern.key for each in whole) and not url.may_lack_prefix:
            return Taken([each.route.id for each in whole])
        # The client, or a test's own router, may add a prefix or leave one out.
        is_open = url.may_lack_prefix or not whole
        ends = [each for each in near if each.pattern.key and _fits_end(url, each, is_open)]
        if any(each.pattern.key for each in whole) and url.host == UNKNOWN_PART:
            ends = [each for each in ends if each.pattern.may_lack_prefix]
        found = [*whole, *_in_reach(_for_method(ends, method), sender)]
        return Taken(list(dict.fromkeys(each.route.id for each in found)), found == whole)

    def _unbeaten(self, found: list[Served]) -> list[Served]:
        winners = [each for each in found if not _CONSTRAINED.search(each.route.path)]
        return [each for each in found if not any(self._beats(it, each) for it in winners)]

    def _beats(self, one: Served, other: Served) -> bool:
        """Whether a route that spells more of a URL is sure to be tried first."""
        if not one.pattern.spelled > other.pattern.spelled:
            is_root = not one.pattern.segments and other.pattern.segments
            if not is_root:
                return False
        if one.route.file != other.route.file:
            return other.pattern.key is None and one.is_test == other.is_test
        return one.route.framework not in self._first_match or one.line < other.line


def routing_of(builder: GraphBuilder, first_match: Collection[str]) -> Routing:
    return Routing(builder.routes(), first_match)


def _served(node: Node) -> Served:
    """Some frameworks ignore a path's case, so all are matched in lower case."""
    it = node.properties
    route = Route(node.id, it["file"], it["method"], it["path"].lower(), it["framework"])
    return Served(route, it["line"], it["is_test"], pattern_of(route))


def _as_url(path: str) -> str:
    return re.sub(r"<[^<>]*>|\{[^{}]*\}", UNKNOWN_PART, path)


def _for_method(found: list[Served], method: str) -> list[Served]:
    """A route that refuses the method still decides the answer, if no other takes it."""
    methods = ANY, method, _SERVED_AS.get(method)
    return [each for each in found if method == ANY or each.route.method in methods] or found


def _fits_end(url: RequestUrl, served: Served, is_open: bool) -> bool:
    """Whether a URL is the end of a route's path, or the path is the end of the URL."""
    given, (wanted, lacks_prefix) = url.segments, served.pattern
    tails = [RoutePattern(wanted[n:], False) for n in range(1, len(wanted))] if is_open else []
    if any(tail.key and fit(given, tail.segments) for tail in tails):
        return True
    cuts = range(1, len(given)) if lacks_prefix else ()
    return any(fit(given[n:], wanted) for n in cuts)


def _in_reach(found: Iterable[Served], sender: Symbol) -> list[Served]:
    """The routes that a test declares for itself hide all others."""
    path, span = sender.file.facts.path, sender.definition
    of_tests, others = list[Served](), list[Served]()
    for each in found:
        (of_tests if each.is_test else others).append(each)
    in_file = [each for each in of_tests if each.route.file == path]
    if own := [each for each in in_file if span and span.line <= each.line <= span.end_line]:
        return own
    of_tests = in_file or nearest(of_tests, path, lambda each: dirname(each.route.file))
    return others + (of_tests if sender.is_test else [])
