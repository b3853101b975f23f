"""The HTTP_CALLS edges: from a client's call to the one route that it matches best."""

import re
from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from codehop_queries.crossrepo.edges import Ends, Links
from codehop_queries.model.interface import ANY_METHOD, UNKNOWN_PART, Request, Route
from codehop_queries.model.schema import CONFIDENCE
from codehop_queries.model.urls import (
    RequestUrl,
    RoutePattern,
    is_private,
    match,
    parse_url,
    pattern_of,
)

_SERVICE_WORD = re.compile(r"[-_](service|svc|api|server)$")


class _Served(NamedTuple):
    project: str
    route: Route
    pattern: RoutePattern


def link_requests(
    links: Links, project: str, requests: Sequence[Request], routes: Mapping[str, Sequence[Route]]
) -> None:
    by_key = defaultdict(list)
    for name, own in routes.items():
        for route in own:
            pattern = pattern_of(route)
            by_key[pattern.key].append(_Served(name, route, pattern))
    found = {}
    for request in requests:
        address = parse_url(request.url)
        near = [each for key in set(address.keys) for each in by_key.get(key, ())]
        found[request] = _best(project, request, address, near, list(routes))
    for request in _chance_matches(project, found):
        del found[request]
    for request, best in found.items():
        for served, is_whole in best:
            ends = Ends("HTTP_CALLS", request.source, served.project, served.route.id)
            properties = links.add(ends, request.line)
            confidence = CONFIDENCE["type" if is_whole else "inferred"]
            properties["confidence"] = max(confidence, properties.get("confidence", 0))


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
    caller: str, request: Request, address: RequestUrl, near: list[_Served], projects: list[str]
) -> list[tuple[_Served, bool]]:
    """The routes that take a request, each with whether its whole path is seen."""
    if named := [name for name in projects if _names(address.host, name)]:
        near = [each for each in near if each.project in named]
    elif not is_private(address.host):
        return []
    scores = {
        each: score
        for each in near
        if ANY_METHOD in (request.method, each.route.method) or request.method == each.route.method
        if (score := match(address, each.pattern))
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


def _names(host: str, project: str) -> bool:
    """Whether a host is named after a project, as `orders-svc.prod` is after `orders`."""
    first, name = host.partition(".")[0], project.rpartition("/")[2].lower()
    plain = {_SERVICE_WORD.sub("", each).replace("_", "-") for each in (first, name)}
    return first not in ("", "api", "www", UNKNOWN_PART) and len(plain) == 1
