"""A semantic step: a hybrid search, which earlier results narrow or boost."""

from collections.abc import Sequence
from dataclasses import replace

from codehop_queries.model.embedder import Embedder
from codehop_queries.plans.hops import Hop
from codehop_queries.plans.nodes import Hit, Reader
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
    reader: Reader,
    embedder: Embedder | None,
    hop: Hop,
    text: str,
    within: Sequence[Hit] | None = None,
    boost: Sequence[Hit] = (),
) -> list[Hit]:
    """The best matches in the project or `within` some hits. Those near `boost` come first."""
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
        ids=None if within is None else [hit.card.id for hit in within],
        include_tests=hop.wants_tests,
        limit=min(most * (5 if boost or hop.path else 1), MAX_LIMIT),
    )
    reader.notes += answer["notes"]
    matches = [match for match in answer["nodes"] if _is_related(match)]
    cards = reader.lookup("identified", (match["id"] for match in matches))
    earlier = {hit.card.id: hit for hit in (_near(reader, boost) if within is None else within)}
    hits = []
    for match in matches:
        hit = Hit.at(cards[match["id"]][0], match["score"] * _CERTAINTY, _reason(match))
        if known := earlier.get(match["id"]):
            hit = replace(known, score=hit.score, why=f"{hit.why}; {known.why}")
        elif boost:
            hit = replace(hit, score=hit.score * _UNBOOSTED)
        hits.append(hit)
    kept = sorted(narrow(reader, Hop(path=hop.path), hits), key=lambda hit: -hit.score)
    if not kept:
        reader.notes.append(f"Nothing here has words of {text!r}, or is near it in meaning.")
    elif answer["truncated"] or len(kept) > most:
        reader.notes.append(f"These are the best matches, up to {most}. Set limit for more.")
    return kept[:most]


def _near(reader: Reader, hits: Sequence[Hit]) -> list[Hit]:
    inside = [member for _, member in with_members(reader, hits)] if hits else []
    return [*walk(reader, _NEIGHBOURS, inside), *inside]


def _is_related(match: SearchMatch) -> bool:
    return match["words_rank"] is not None or (match["similarity"] or 0) >= _RELATED


def _reason(match: SearchMatch) -> str:
    ways = {"words": match["words_rank"], "meaning": match["vector_rank"]}
    return "by " + " and ".join(way for way, rank in ways.items() if rank)
