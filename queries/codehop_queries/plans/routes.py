"""Finds routes by any spelling of their paths, and goes between them and their handlers."""

from collections.abc import Iterable, Sequence

from codehop_queries.model import urls
from codehop_queries.model.interface import ANY_METHOD, UNKNOWN_PART, Route
from codehop_queries.plans.hops import METHODS
from codehop_queries.plans.nodes import NodeReader, NodeRow, RouteRow, ScoredNode

# The segments, such as `/api/v1`, that people leave out of a path.
_LONGEST_PREFIX = 2
_ACTIONS = {
    "create": ("POST",),
    "update": ("PUT", "PATCH"),
    "save": ("POST", "PUT", "PATCH"),
    "delete": ("DELETE",),
    "read": METHODS,
}
_STANDARD = {*_ACTIONS, *map(str.lower, METHODS), "partial_update", "destroy", "list", "retrieve"}


def routes_at(reader: NodeReader, text: str) -> list[RouteRow]:
    """The routes that `GET /users/{id}`, `/users/:id` or `https://host/users/7?a=b` means."""
    method, path = _split(text)
    shape = _shape(path)
    candidates = [each for each in reader.routes if method in ("", each.route.method)]
    candidates += [each for each in reader.routes if method and each.route.method == ANY_METHOD]
    if same := [each for each in candidates if _shape(each.route.path) == shape]:
        return [each for each in same if each.route.method == method] or same
    # A path that is written without its prefix is taken only if no whole one fits.
    for may_lack_prefix in (False, True):
        address = urls.RequestUrl("", shape, may_lack_prefix)
        scores = {
            each.key: score
            for each in candidates
            if (score := urls.match(address, urls.pattern_of(_in_lower_case(each.route))))
        }
        if scores:
            return [each for each in candidates if scores.get(each.key) == max(scores.values())]
    return []


def routes_under(reader: NodeReader, text: str) -> list[RouteRow]:
    """The routes whose paths begin so. A route for any method takes the one that is asked for."""
    method, path = _split(text)
    shape = _shape(path.rstrip("*."))
    routes = [r for r in reader.routes if not method or r.route.method in (method, ANY_METHOD)]
    for skipped in range(_LONGEST_PREFIX + 1):
        if found := [r for r in routes if _shape(r.route.path)[skipped:][: len(shape)] == shape]:
            return found
    return []


def keys_of(routes: Iterable[RouteRow]) -> set[str]:
    """Those of the routes and of their handlers."""
    return {key for route in routes for key in (route.key, *route.handlers)}


def handlers_of(reader: NodeReader, results: Sequence[ScoredNode]) -> list[ScoredNode]:
    """The handlers of those results that are routes."""
    routes = [each for each in results if each.node.kind == "route"]
    handlers = {each.key: each.handlers for each in reader.routes} if routes else {}
    reader.nodes(key for each in routes for key in handlers.get(each.key, ()))
    return [
        each.on_to(handler, "HANDLES")
        for each in routes
        for handler in reader.nodes(handlers.get(each.key, ()))
    ]


def routes_of(reader: NodeReader, results: Sequence[ScoredNode]) -> list[ScoredNode]:
    """The routes of those results that are handlers."""
    handlers = {each.key: each for each in results if each.node.routes}
    served = [r for r in reader.routes if handlers.keys() & r.handlers] if handlers else []
    nodes = reader.nodes(each.key for each in served)
    return [
        handlers[key].on_to(node, "HANDLES")
        for route, node in zip(served, nodes, strict=True)
        for key in route.handlers
        if key in handlers and runs_action(reader, node, key)
    ]


def runs_action(reader: NodeReader, route: NodeRow, view: str) -> bool:
    """Whether a route runs the inherited action, if any, by which its view class was found."""
    method = route.name.partition(" ")[0]
    if view not in reader.inherited or method == ANY_METHOD:
        return True
    keys = next((each.handlers for each in reader.routes if each.key == route.key), ())
    own = {node.name for node in reader.nodes(keys) if node.kind == "method"}
    if not any(base.startswith("rest_") for base in reader.nodes([view])[0].external_bases):
        return method != "GET" or "read" in reader.inherited[view]  # A page's form is posted.
    return own <= _STANDARD and any(method in _ACTIONS[way] for way in reader.inherited[view])


def _in_lower_case(route: Route) -> Route:
    return route._replace(path=route.path.lower())


def _split(text: str) -> tuple[str, str]:
    method, _, path = text.strip().partition(" ")
    return (method, path.strip()) if method in METHODS else ("", text.strip())


def _shape(path: str) -> tuple[str, ...]:
    """The segments, with each parameter as an unknown part."""
    if "://" in path:
        return urls.parse_url(path.lower()).segments
    path = path.partition("?")[0] if "=" in path else path
    segments = urls.pattern_of(Route("", "", "", path, "")).segments
    return tuple(each.lower() if each.isprintable() else UNKNOWN_PART for each in segments)
