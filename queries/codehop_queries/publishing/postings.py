"""The index of the team's interfaces, which says whose keys, routes and requests meet a project's.

With it a change reads only the interfaces that it concerns. A view has no entries. Call these
under the database-wide lock.
"""

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import Literal, NamedTuple, TypeVar

import msgspec

from codehop_queries.crossrepo.keys import exact_keys
from codehop_queries.crossrepo.providers import InterfaceKeys
from codehop_queries.crossrepo.requests import Score, score_of
from codehop_queries.db.database import Transaction
from codehop_queries.model.interface import Interface, Request, Route
from codehop_queries.model.urls import RequestUrl, RoutePattern, is_private, parse_url, pattern_of

Side = Literal["exports", "imports", "routes", "requests"]

_KEY_START = 32
"""A project's keys that agree in so many characters share one node."""
_RIVALS = 3
"""Two projects that match a request as well as another leave that one no part in the outcome.
A view may take the place of one, so it takes three."""


class Served(NamedTuple):
    """All that tells how well a route matches a request. Many projects may serve the same."""

    method: str
    pattern: RoutePattern


class Sent(NamedTuple):
    """A request that may go to any project, less its host."""

    method: str
    address: RequestUrl


Form = TypeVar("Form", Served, Sent)


def served(routes: Iterable[Route]) -> set[Served]:
    return {Served(each.method, pattern) for each in routes if (pattern := pattern_of(each)).key}


def post(transaction: Transaction, keys: InterfaceKeys, interface: Interface) -> set[Served]:
    """Replace a project's entries. Returns the routes in the old ones and in the new."""
    fresh, routes = ({}, set[Served]()) if keys.base else _entries(keys, interface)
    stale = []
    for element, name, forms in transaction.run("keys/of_project", project=keys.project)[0]["keys"]:
        if name.startswith(_name("routes", "")):
            routes.update(msgspec.json.decode(form, type=Served) for form in forms)
        if fresh.get(name) == forms:
            del fresh[name]
        else:
            stale.append(element)
    if stale or fresh:
        rows = list(map(list, fresh.items()))
        transaction.run("keys/replace", project=keys.project, stale=stale, fresh=rows)
    return routes


def holders(transaction: Transaction, side: Side, keys: Collection[str]) -> set[str]:
    """The projects that export, or that import, any of some exact keys."""
    return _holders(transaction, side, keys, keys)


def servers(transaction: Transaction, requests: Iterable[Request]) -> set[str]:
    """For each request, enough of the projects that match it best to decide where it goes."""
    rivals = _rivals(transaction, _sent(requests)).values()
    return {name for each in rivals for name in sorted(each, key=each.__getitem__)[-_RIVALS:]}


def callers(transaction: Transaction, project: str, routes: Collection[Served]) -> set[str]:
    """Those whose requests may go elsewhere when a project gains, loses or changes some routes."""
    by_key = _by_key(routes)
    scores = {
        request: score
        for request in _forms(transaction, "requests", by_key, Sent)
        if (score := max(_matches(request, by_key).values(), default=None))
    }
    contested = []
    for request, rivals in _rivals(transaction, scores).items():
        rivals.pop(project, None)
        if sum(score >= scores[request] for score in rivals.values()) < _RIVALS:
            contested.append(request)
    keys = {key for request in contested for key in request.address.keys if key in by_key}
    return _holders(transaction, "requests", keys, list(map(_encoded, contested)))


def _rivals(transaction: Transaction, requests: Collection[Sent]) -> dict[Sent, dict[str, Score]]:
    """For each request, the best score of a few projects of each route that matches it."""
    keys = {key for request in requests for key in request.address.keys}
    projects = _forms(transaction, "routes", keys, Served)
    by_key = _by_key(projects)
    rivals = {}
    for request in requests:
        matches = sorted((score, each) for each, score in _matches(request, by_key).items())
        rivals[request] = {name: score for score, each in matches for name in projects[each]}
    return rivals


def _matches(request: Sent, by_key: Mapping[str, Sequence[Served]]) -> dict[Served, Score]:
    near = (each for key in request.address.keys for each in by_key.get(key, ()))
    return {each: score for each in near if (score := score_of(*request, *each))}


def _by_key(routes: Iterable[Served]) -> dict[str, list[Served]]:
    by_key = defaultdict(list)
    for route in routes:
        by_key[route.pattern.key or ""].append(route)
    return by_key


def _sent(requests: Iterable[Request]) -> set[Sent]:
    parsed = ((each.method, parse_url(each.url)) for each in requests)
    return {Sent(method, url._replace(host="")) for method, url in parsed if is_private(url.host)}


def _entries(keys: InterfaceKeys, interface: Interface) -> tuple[dict[str, list[str]], set[Served]]:
    entries, routes = defaultdict(set), served(interface.exports.routes)
    for key in exact_keys(keys.export_keys):
        entries[_name("exports", key)].add(key)
    for key in exact_keys(keys.import_keys):
        entries[_name("imports", key)].add(key)
    for key, own in _by_key(routes).items():
        entries[_name("routes", key)].update(map(_encoded, own))
    for request in _sent(interface.imports.requests):
        for key in request.address.keys:
            entries[_name("requests", key)].add(_encoded(request))
    return {name: sorted(forms) for name, forms in entries.items()}, routes


def _forms(
    transaction: Transaction, side: Side, keys: Collection[str], kind: type[Form]
) -> dict[Form, list[str]]:
    """The distinct routes or requests under some keys, each with a few of its projects."""
    if not keys:
        return {}
    rows = transaction.run("keys/forms", names=_names(side, keys), most=_RIVALS + 1)[0]["forms"]
    return {msgspec.json.decode(form, type=kind): projects for form, projects in rows}


def _holders(
    transaction: Transaction, side: Side, keys: Collection[str], forms: Collection[str]
) -> set[str]:
    if not keys:
        return set()
    rows = transaction.run("keys/holders", names=_names(side, keys), forms=list(forms))
    return set(rows[0]["projects"])


def _names(side: Side, keys: Iterable[str]) -> list[str]:
    return sorted({_name(side, key) for key in keys})


def _name(side: Side, key: str) -> str:
    return f"{side} {key[:_KEY_START]}"


def _encoded(form: Served | Sent) -> str:
    return msgspec.json.encode(form).decode()
