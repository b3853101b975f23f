"""`search`: runs the full-text search and the vector search, and fuses their rankings."""

from collections.abc import Iterable, Sequence
from itertools import islice

from codehop_queries.db.view import View
from codehop_queries.errors import RequestError
from codehop_queries.model import options
from codehop_queries.model.embedder import Embedder, EmbeddingError
from codehop_queries.search.answer import MAX_LIMIT, MAX_TEXT, MODES, SearchMatch, SearchResults
from codehop_queries.search.by_vectors import by_vectors, with_unembedded
from codehop_queries.search.by_words import by_name, by_words
from codehop_queries.search.filters import SearchFilter, make_filter
from codehop_queries.search.fusion import MOST_USERS, GraphSignals, RankedList, fuse
from codehop_queries.traversal.symbols import as_symbol

# How far down each ranking is read, so that a node that is middling in both can rise.
_LEAST_DEPTH = 100
_WORDS_WEIGHT = 0.35
# To share words with the text says much for a node, but to share none says little against it.
_LAST_PLACE_BY_WORDS = 25


def search(
    view: View,
    text: str,
    *,
    embedder: Embedder | None,
    kinds: str | Sequence[str],
    roles: str | Sequence[str],
    paths: str | Sequence[str] = (),
    ids: str | Sequence[str] | None,
    include_tests: bool,
    limit: int,
    mode: str = "hybrid",
    include_generated: bool = False,
) -> SearchResults:
    """`CodeGraph.search` documents the arguments."""
    if not isinstance(text, str) or not text.strip() or len(text) > MAX_TEXT:
        raise RequestError(f"A search needs text of 1 to {MAX_TEXT:,} characters.")
    text = text.encode(errors="replace").decode()
    mode = options.check_choice("mode", mode, MODES)
    depth = max(options.check_number("limit", limit, 1, MAX_LIMIT) + 1, _LEAST_DEPTH)
    wanted, notes = make_filter(view, kinds, roles, paths, ids, include_tests, include_generated)

    near: dict[str, float] = {}
    gaps: list[str] = []
    if mode != "words":
        try:
            near, gaps = by_vectors(view, text, embedder, wanted, limit, depth)
            notes += gaps
        except EmbeddingError as error:
            mode = "words"
            notes.append(f"Searched by words only. {error}")
    named, worded = [], []
    if mode != "vectors":
        named = by_name(view, text, wanted, depth)
        worded = _named_first(named, by_words(view, text, wanted, depth))
    nearest = list(near)
    if embedder and gaps:
        nearest = with_unembedded(view, embedder, nearest, worded)
    unranked = 2 * (depth + 1)
    last_by_words = _LAST_PLACE_BY_WORDS if mode == "hybrid" else unranked
    rankings = {
        "words": RankedList(worded, _WORDS_WEIGHT, last_by_words),
        "vectors": RankedList(nearest, 1 - _WORDS_WEIGHT, unranked),
    }
    used = [ranking for name, ranking in rankings.items() if mode in (name, "hybrid")]
    scores = fuse(used, _signals(view, [*worded, *near], wanted))
    scores = {id: 1.0 if id in named else scores[id] for id in _named_first(named, scores)}

    return SearchResults(
        **view.answer,
        text=text,
        mode=mode,
        include_tests=wanted["include_tests"],
        generated_left_out=0 if wanted["include_generated"] else view.generated_files(),
        truncated=len(scores) > limit,
        notes=notes,
        nodes=_matches(view, dict(islice(scores.items(), limit)), worded, near),
    )


def _signals(view: View, found: list[str], wanted: SearchFilter) -> dict[str, GraphSignals]:
    rows = view.run("search/signals", found=list(set(found)), most=MOST_USERS, only=wanted)
    return {row.pop("id"): GraphSignals(**row) for row in rows}


def _named_first(named: list[str], ranking: Iterable[str]) -> list[str]:
    """Whoever types a symbol's exact name wants that symbol."""
    ranking = list(ranking)
    first = [id for id in ranking if id in named]
    return list(dict.fromkeys([*first, *named, *ranking]))


def _matches(
    view: View, scores: dict[str, float], worded: list[str], near: dict[str, float]
) -> list[SearchMatch]:
    rows = view.run("search/describe", ids=list(scores))
    nodes = {row["node"]["id"]: row["node"] for row in rows}
    words_ranks = {id: rank for rank, id in enumerate(worded, 1)}
    vector_ranks = {id: rank for rank, id in enumerate(near, 1)}
    return [
        SearchMatch(
            **as_symbol(nodes[id]),
            score=round(score, 4),
            qualified_name=nodes[id]["qualified_name"],
            signature=nodes[id]["signature"],
            summary=(nodes[id]["doc"] or "").partition("\n")[0].strip() or None,
            roles=nodes[id]["roles"] or [],
            is_test=bool(nodes[id]["is_test"]),
            words_rank=words_ranks.get(id),
            vector_rank=vector_ranks.get(id),
            similarity=round(near[id], 4) if id in near else None,
        )
        for id, score in scores.items()
    ]
