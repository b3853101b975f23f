"""`shortest_path`: one path by hops needs no GDS, but paths by cost and several paths do."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from itertools import pairwise

from codehop_queries.db.view import View
from codehop_queries.db.vocabulary import check_edge_types
from codehop_queries.gds.projections import Projection, run_on, spec_for, using
from codehop_queries.gds.yen import YenSearch
from codehop_queries.model import options
from codehop_queries.model.answers import Path, Paths
from codehop_queries.model.schema import Symbol
from codehop_queries.traversal.adjacency import Adjacency
from codehop_queries.traversal.edges import AdjacentEdge
from codehop_queries.traversal.lookup import Found, constructors_of, find_linked
from codehop_queries.traversal.symbols import describe
from codehop_queries.traversal.walk import fewest_hops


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
    spec = spec_for([start, end], types, ["outbound"], include_tests)
    spec = replace(spec, linked=True, coordinates=k == 1 and algorithm == "astar")
    edges = Adjacency(view, types)

    def by_hops(first: Found, last: Found, tests: bool) -> list[list[str]]:
        return [keys] if (keys := fewest_hops(edges, first.key, last.key, tests)) else []

    def by_gds(last: Found, graph: Projection) -> list[list[str]]:
        ends, by_cost = {"source": start.key, "target": last.key}, algorithm != "bfs"
        if k == 1:
            rows = run_on(view, graph, f"gds/{algorithm}", **ends)
        elif graph.has_virtual_nodes:
            search = YenSearch(edges, last.key, by_cost=by_cost, include_tests=spec.include_tests)
            return search.best(start.key, k)
        else:
            rows = run_on(view, graph, "gds/yens", weight="cost" if by_cost else None, k=k, **ends)
        return [row["keys"] for row in rows]

    def paths_to(last: Found) -> list[list[str]]:
        if start.key == last.key or (algorithm == "bfs" and k == 1):
            return by_hops(start, last, spec.include_tests)
        return using(view, spec, partial(by_gds, last)) or []

    found = paths_to(end)
    # `super(...)` reaches a class only at its constructor.
    constructors = [] if found else constructors_of(view, end)
    found += [keys for each in constructors for keys in paths_to(each)]
    edges.fetch({key for keys in found for key in keys[:-1]}, ["outbound"])
    symbols = describe(view, (key for keys in found for key in keys))
    paths = [_path(edges, keys, symbols) for keys in found]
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
        reverse_exists=not paths and bool(by_hops(end, start, spec.include_tests)),
        exists_through_tests=not (paths or spec.include_tests)
        and any(by_hops(start, each, tests=True) for each in (end, *constructors)),
    )


def _path(edges: Adjacency, keys: list[str], symbols: dict[str, Symbol]) -> Path:
    followed = [_cheapest(edges, here, there) for here, there in pairwise(keys)]
    hops = [symbols[key]["id"] for key in keys]
    return Path(
        source=hops[0],
        target=hops[-1],
        hops=hops,
        hop_projects=[symbols[key]["project"] for key in keys],
        distance=len(followed),
        cost=round(sum((edge.cost for edge in followed), 0.0), 6),
        steps=[edge.reaching(symbols[edge.key]) for edge in followed],
    )


def _cheapest(edges: Adjacency, here: str, there: str) -> AdjacentEdge:
    ways = (edge for edge in edges.of(here, "outbound") if edge.key == there)
    return min(ways, key=lambda edge: (edge.cost, edge.via or "", edge.edge_type))
