"""The HTTP_CALLS edges: from a client's call to the one route that it matches best."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from codehop_queries.crossrepo.edges import Ends, Links
from codehop_queries.crossrepo.keys import host_key, served_at
from codehop_queries.model.interface import ANY_METHOD, Request, Route
from codehop_queries.model.schema import CONFIDENCE
from codehop_queries.model.urls import (
    RequestUrl,
    RoutePattern,
    is_private,
    match,
    parse_url,
    pattern_of,
)

Score = tuple[int, bool, bool]


class _Served(NamedTuple):
    project: str
    route: Route
    pattern: RoutePattern


def link_requests(
    links: Links, project: str, requests: Sequence[Request], routes: Mapping[str, Sequence[Route]]
) -> None:
    """`routes` go by project, and need only be those of the projects that match best."""
    by_key, by_host = defaultdict(list), defaultdict[str | None, set[str]](set)
    for name, own in routes.items():
        for route in own:
            pattern = pattern_of(route)
            if pattern.key:
                by_key[pattern.key].append(_Served(name, route, pattern))
                by_host[served_at(name)].add(name)
    found = {}
    for request in requests:
        address = parse_url(request.url)
        near = [each for key in set(address.keys) for each in by_key.get(key, ())]
        found[request] = _best(project, request, address, near, by_host[host_key(address.host)])
    for request in _chance_matches(project, found):
        del found[request]
    for request, best in found.items():
        for served, is_whole in best:
            ends = Ends("HTTP_CALLS", request.source, served.project, served.route.id)
            properties = links.add(ends, request.line)
            confidence = CONFIDENCE["type" if is_whole else "inferred"]
            properties["confidence"] = max(confidence, properties.get("confidence", 0))


def score_of(method: str, address: RequestUrl, served: str, pattern: RoutePattern) -> Score | None:
    """How well a request matches a route that serves a method."""
    return match(address, pattern) if method == served or ANY_METHOD in (method, served) else None


def _chance_matches(
    caller: str, found: Mapping[Request, list[tuple[_Served, bool]]]
) -> list[Request]:
    """The relative URLs that match another project's routes only by chance.

    A page's relative URLs all go to the server that it came from. Other projects are that server
    only if they take at least half of them.
    """
    relative = {each: it for each in found if not (it := parse_url(each.url)).host}
    foreign = [each for each in relative if any(to.project != caller for to, _ in found[each])]
    taken = {relative[each].segments for each in foreign}
    return [] if 2 * len(taken) >= len({each.segments for each in relative.values()}) else foreign


def _best(
    caller: str, request: Request, address: RequestUrl, near: list[_Served], named: set[str]
) -> list[tuple[_Served, bool]]:
    """The routes that take a request, each with whether its whole path is seen.

    `named` are the projects that its host is named after.
    """
    if named:
        near = [each for each in near if each.project in named]
    elif not is_private(address.host):
        return []
    scores = {
        each: score
        for each in near
        if (score := score_of(request.method, address, each.route.method, each.pattern))
    }
    if not address.host:  # A relative URL goes to the server that the caller came from.
        scores = {each: score for each, score in scores.items() if each.project == caller} or scores
    top = max(scores.values(), default=None)
    best = [each for each, score in scores.items() if score == top]
    if len({(each.project, each.route.file) for each in best}) > 1:
        return []
    best = [each for each in best if each.route.method == request.method] or best
    is_one = len({(each.route.method, each.pattern) for each in best}) == 1
    return [(each, scores[each][1]) for each in best if is_one]
