"""Executes a semantic step: a hybrid search, which earlier results narrow or boost."""

from collections.abc import Sequence
from dataclasses import replace

from codehop_queries.model.embedder import Embedder
from codehop_queries.plans.hops import Hop
from codehop_queries.plans.nodes import NodeReader, ScoredNode
from codehop_queries.plans.selecting import narrow, select
from codehop_queries.plans.walking import walk, with_members
from codehop_queries.search.answer import KINDS, MAX_LIMIT, MAX_TEXT, SearchMatch
from codehop_queries.search.hybrid import search

RESULTS = 20

# Vectors give the nearest however far. Under this cosine they are not about the same thing.
_RELATED = 0.3
# A match by search is never as sure as an edge.
_CERTAINTY = 0.8
_UNBOOSTED = 0.6
_NEIGHBOURS = Hop(edge_types=("CALLS", "REFERENCES", "INHERITS", "DECORATES"), direction="both")


def find_by_meaning(
    reader: NodeReader,
    embedder: Embedder | None,
    hop: Hop,
    text: str,
    within: Sequence[ScoredNode] | None = None,
    boost: Sequence[ScoredNode] = (),
) -> list[ScoredNode]:
    """The best matches in the project or `within` some results. Those near `boost` come first."""
    most = hop.limit or RESULTS
    kinds = [kind for kind in hop.kind if kind in KINDS]
    if hop.kind and not kinds:
        worded = replace(hop, subject=text)
        return narrow(reader, worded, within) if within is not None else select(reader, worded)
    reader.seconds_left()
    answer = search(
        reader.view,
        text[:MAX_TEXT],
        embedder=embedder,
        kinds=kinds,
        roles=hop.role,
        ids=None if within is None else [result.node.id for result in within],
        include_tests=hop.wants_tests,
        limit=min(most * (5 if boost or hop.path else 1), MAX_LIMIT),
    )
    reader.notes += answer["notes"]
    if answer["generated_left_out"]:
        reader.notes.append("Vendored, minified and generated files were not searched.")
    matches = [match for match in answer["nodes"] if _is_related(match)]
    nodes = reader.lookup("identified", (match["id"] for match in matches))
    earlier = {
        result.node.id: result for result in (_near(reader, boost) if within is None else within)
    }
    results = []
    for match in matches:
        result = ScoredNode.at(nodes[match["id"]][0], match["score"] * _CERTAINTY, _reason(match))
        if known := earlier.get(match["id"]):
            result = replace(known, score=result.score, why=f"{result.why}; {known.why}")
        elif boost:
            result = replace(result, score=result.score * _UNBOOSTED)
        results.append(result)
    kept = sorted(narrow(reader, Hop(path=hop.path), results), key=lambda result: -result.score)
    if not kept:
        reader.notes.append(f"Nothing here has words of {text!r}, or is near it in meaning.")
    elif answer["truncated"] or len(kept) > most:
        reader.notes.append(f"These are the best matches, up to {most}. Set limit for more.")
    return kept[:most]


def _near(reader: NodeReader, results: Sequence[ScoredNode]) -> list[ScoredNode]:
    inside = with_members(reader, results)
    return [*walk(reader, _NEIGHBOURS, inside), *inside]


def _is_related(match: SearchMatch) -> bool:
    return match["words_rank"] is not None or (match["similarity"] or 0) >= _RELATED


def _reason(match: SearchMatch) -> str:
    ways = {"words": match["words_rank"], "meaning": match["vector_rank"]}
    return "by " + " and ".join(way for way, rank in ways.items() if rank)
