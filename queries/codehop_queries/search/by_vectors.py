"""Search by meaning, among the vectors that the embedder's own model made."""

from typing import Any

from codehop_queries.db import vectors
from codehop_queries.db.database import StatementError
from codehop_queries.db.view import View
from codehop_queries.model.embedder import Embedder, EmbeddingError
from codehop_queries.search.filters import SearchFilter

# Room for the test code and the rest that a filter turns away.
_CANDIDATES_FOR_EACH = 5


def by_vectors(
    view: View, text: str, embedder: Embedder | None, wanted: SearchFilter, limit: int, depth: int
) -> tuple[dict[str, float], list[str]]:
    """The similarity of the nearest nodes by id, nearest first, and a note if some lack vectors.

    There are up to `depth`, and over `limit` if that many pass the filter.
    An `EmbeddingError` says why there can be no such search.
    """
    # This comes first, so that a project without vectors never loads or downloads a model.
    spaces = vectors.spaces_of(view)
    if not spaces:
        raise EmbeddingError("This project has no vectors. Run `codehop embed` to make them.")
    if embedder is None:
        raise EmbeddingError("No embedding model is in use.")
    space = spaces.get(vectors.space_key(view.name, embedder.identity()))
    if space is None:
        others = ", ".join(sorted(each.model for each in spaces.values()))
        raise EmbeddingError(
            f"This project's vectors are of another model ({others}) than the one that is set "
            f"({embedder.name}). Set that model, or run `codehop embed`."
        )
    notes = _coverage_notes(view, space, wanted["include_tests"])
    vector = embedder.embed_question(text)
    space.check(vector)
    question = {"vector": vector, "limit": depth, "only": wanted}
    indexed = vectors.wants_index(view) and wanted["ids"] is None
    rows = _from_index(view, space, question) if indexed else []
    if len(rows) <= limit:
        # The index cannot filter, so matches may lie beyond its candidates.
        rows = view.run("search/scan", space=space.key, **question)
    return {row["id"]: row["score"] for row in rows}, notes


def with_unembedded(
    view: View, embedder: Embedder, nearest: list[str], worded: list[str]
) -> list[str]:
    """The ranking by vectors, where a node that has none stands at its place by words.

    Otherwise the symbol that was just edited would lose to any that has a vector.
    """
    space = vectors.space_key(view.name, embedder.identity())
    lacking = {row["id"] for row in view.run("search/unembedded", space=space, ids=worded)}
    ranking = list(nearest)
    for place, id in enumerate(worded):
        if id in lacking:
            ranking.insert(place, id)
    return ranking


def _from_index(view: View, space: vectors.Space, question: dict[str, Any]) -> list[dict[str, Any]]:
    candidates = _CANDIDATES_FOR_EACH * question["limit"]
    try:
        return view.run("search/nearest", index=space.index, candidates=candidates, **question)
    except StatementError as error:
        # The index is being made or dropped just now. A scan gives the same answer without it.
        if error.code.endswith("ProcedureCallFailed"):
            return []
        raise


def _coverage_notes(view: View, space: vectors.Space, include_tests: bool) -> list[str]:
    if view.generation == (space.complete if include_tests else space.source_complete):
        return []
    embedded, total = vectors.coverage(view, space, include_tests)
    if embedded == total:
        return []
    if not embedded:
        raise EmbeddingError("No symbol has a current vector. Run `codehop embed` to make them.")
    return [
        f"Partly embedded: {embedded:,} of {total:,} symbols have a vector, and only words can "
        "find the others. Run `codehop embed` to finish."
    ]
