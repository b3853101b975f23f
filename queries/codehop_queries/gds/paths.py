"""`shortest_path`: by hops without GDS, and by cost or several at once with it."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise

from codehop_queries.db.view import View
from codehop_queries.db.vocabulary import check_edge_types
from codehop_queries.gds.projections import Projection, Shape, run_on, shape_for, using
from codehop_queries.gds.yen import SeveralPaths
from codehop_queries.model import options
from codehop_queries.model.answers import Path, Paths
from codehop_queries.model.schema import Symbol
from codehop_queries.traversal.adjacency import Adjacency
from codehop_queries.traversal.edges import AdjacentEdge
from codehop_queries.traversal.lookup import Found, constructors_of, find_linked
from codehop_queries.traversal.symbols import describe
from codehop_queries.traversal.walk import Walk

# A walk that is still narrow after this many hops is on a chain, and fetches far ahead.
_CHAIN_HOPS = 8
_CHAIN_WIDTH = 4
_CHAIN_AHEAD = 100


def shortest_path(
    view: View,
    source: str,
    target: str,
    *,
    algorithm: str,
    k: int,
    edge_types: Sequence[str] | None,
    include_tests: bool,
) -> Paths:
    """The best paths. `CodeGraph.shortest_path` documents the arguments."""
    algorithm = options.check_choice("algorithm", algorithm, options.ALGORITHMS)
    options.check_number("k", k, 1, options.MAX_PATHS)
    types = check_edge_types(view, edge_types)
    start, end = find_linked(view, source), find_linked(view, target)
    shape = replace(shape_for([start, end], types, ["outbound"], include_tests), linked=True)
    steps = Adjacency(view, types)

    def routes_to(last: Found) -> list[list[str]]:
        if start.key == last.key or (algorithm == "bfs" and k == 1):
            return _by_hops(steps, start, last, shape.include_tests)
        return _by_gds(view, shape, steps, start, last, algorithm, k)

    routes = routes_to(end)
    # `super(...)` reaches a class only at its constructor.
    constructors = [] if routes else constructors_of(view, end)
    routes += [route for each in constructors for route in routes_to(each)]
    steps.fetch({key for route in routes for key in route[:-1]}, ["outbound"])
    symbols = describe(view, (key for route in routes for key in route))
    paths = [_path(steps, route, symbols) for route in routes]
    paths.sort(key=lambda path: (path["cost"], path["hops"], path["hop_projects"]))
    if algorithm == "bfs":
        paths.sort(key=lambda path: path["distance"])
    named = (start.symbol, end.symbol, *symbols.values())
    return Paths(
        **view.answer,
        projects=view.versions(each["project"] for each in named),
        source=start.symbol,
        target=end.symbol,
        algorithm=algorithm,
        edge_types=types,
        paths=paths[:k],
        reverse_exists=not paths and bool(_by_hops(steps, end, start, shape.include_tests)),
        exists_through_tests=not (paths or shape.include_tests)
        and any(_by_hops(steps, start, each, include_tests=True) for each in (end, *constructors)),
    )


def _by_hops(steps: Adjacency, start: Found, end: Found, include_tests: bool) -> list[list[str]]:
    """At most one route. It searches from both ends, always widening the narrower search."""
    if start.key == end.key:
        return [[start.key]]
    forward = Walk(steps, start.key, ["outbound"], include_tests)
    backward = Walk(steps, end.key, ["inbound"], include_tests)
    while forward.frontier and backward.frontier:
        walk, other = sorted((forward, backward), key=lambda each: len(each.frontier))
        on_chain = walk.hop >= _CHAIN_HOPS and len(walk.frontier) <= _CHAIN_WIDTH
        walk.advance(_CHAIN_AHEAD if on_chain else 0)
        for key in walk.frontier:
            if other.has_reached(key):
                return [forward.way_back(key)[::-1] + backward.way_back(key)[1:]]
    return []


def _by_gds(
    view: View, shape: Shape, steps: Adjacency, start: Found, end: Found, algorithm: str, k: int
) -> list[list[str]]:
    ends = {"source": start.key, "target": end.key}
    by_cost = algorithm != "bfs"

    def search(graph: Projection) -> list[list[str]]:
        if k == 1:
            rows = run_on(view, graph, f"gds/{algorithm}", **ends)
        elif graph.has_hubs:
            paths = SeveralPaths(steps, end.key, by_cost=by_cost, include_tests=shape.include_tests)
            return paths.best(start.key, k)
        else:
            rows = run_on(view, graph, "gds/yens", weight="cost" if by_cost else None, k=k, **ends)
        return [row["keys"] for row in rows]

    return using(view, replace(shape, coordinates=k == 1 and algorithm == "astar"), search) or []


def _path(steps: Adjacency, route: list[str], symbols: dict[str, Symbol]) -> Path:
    taken = [_cheapest(steps, here, there) for here, there in pairwise(route)]
    hops = [symbols[key]["id"] for key in route]
    return Path(
        source=hops[0],
        target=hops[-1],
        hops=hops,
        hop_projects=[symbols[key]["project"] for key in route],
        distance=len(taken),
        cost=round(sum((step.cost for step in taken), 0.0), 6),
        steps=[step.reaching(symbols[step.key]) for step in taken],
    )


def _cheapest(steps: Adjacency, here: str, there: str) -> AdjacentEdge:
    ways = (step for step in steps.of(here, "outbound") if step.key == there)
    return min(ways, key=lambda step: (step.cost, step.via or "", step.edge_type))
