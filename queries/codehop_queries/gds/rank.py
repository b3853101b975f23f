"""`rank`: PageRank, personalized to some symbols or over the whole project."""

from collections.abc import Sequence
from dataclasses import replace

from codehop_queries.db.database import Row
from codehop_queries.db.view import View
from codehop_queries.db.vocabulary import check_edge_types
from codehop_queries.gds.projections import run_algorithm, spec_for
from codehop_queries.model import options
from codehop_queries.model.answers import RankedFile, RankedSymbol, Ranking
from codehop_queries.traversal.edges import directions_of
from codehop_queries.traversal.lookup import constructors_of, find
from codehop_queries.traversal.symbols import describe

_DECIMALS = 10  # Sums made in parallel differ from run to run in later places.
# Threads wait for each other at every iteration, which costs a small graph more than it saves.
_NODES_FOR_ONE_THREAD = 250_000
_MOST_THREADS = 4


def rank(
    view: View,
    symbols: str | Sequence[str],
    *,
    direction: str | None,
    edge_types: Sequence[str] | None,
    include_tests: bool,
    limit: int,
    include_generated: bool = False,
) -> Ranking:
    """The best nodes and files. `CodeGraph.rank` documents the arguments."""
    names = options.as_list(symbols)
    if direction is None:
        direction = "inbound" if names else "outbound"
    direction = options.check_direction(direction, options.RANK_DIRECTIONS)
    options.check_number("limit", limit, 1)
    types = check_edge_types(view, edge_types)
    seeds = {seed.key: seed for seed in (find(view, name) for name in names)}

    spec = spec_for(list(seeds.values()), types, directions_of(direction), include_tests)
    # Every page leads to one layout, which would then outrank all code.
    spec = replace(spec, templates=bool(seeds))
    threads = _MOST_THREADS if view.project.nodes > _NODES_FOR_ONE_THREAD else 1
    constructors = (each.key for seed in seeds.values() for each in constructors_of(view, seed))
    starts = list(dict.fromkeys([*seeds, *constructors]))
    listed = {"limit": limit, "include_generated": bool(include_generated)}
    rows = run_algorithm(view, spec, "gds/pagerank", seeds=starts, threads=threads, **listed)
    ranked: Row = rows[0] if rows else {"total": 0, "nodes": [], "files": []}
    described = describe(view, (row["key"] for row in ranked["nodes"]))

    def share(row: Row) -> float:
        return round(float(row["score"] / ranked["whole"]), _DECIMALS)

    files = [RankedFile(file=row["file"], score=share(row)) for row in ranked["files"]]
    files.sort(key=lambda file: (-file["score"], file["file"]))
    return Ranking(
        **view.answer,
        seeds=[seed.symbol for seed in seeds.values()],
        direction=direction,
        edge_types=types,
        include_tests=spec.include_tests,
        generated_left_out=0 if include_generated else view.generated_files(),
        total=ranked["total"],
        truncated=ranked["total"] > limit,
        nodes=[
            RankedSymbol(**described[row["key"]], score=share(row), is_test=row["is_test"])
            for row in ranked["nodes"]
        ],
        files=files[:limit],
    )
