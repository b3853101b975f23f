"""The types of a search's answer, and the choices and limits of its arguments."""

from codehop_queries.model.answers import Answer
from codehop_queries.model.schema import LABELS, PASSAGE, Symbol

MODES = ("hybrid", "words", "vectors")
KINDS = tuple(label.kind for label in LABELS.values() if PASSAGE in label.properties)
LIMIT = 10
MAX_LIMIT = 1000
MAX_TEXT = 10_000


class SearchMatch(Symbol):
    """A rank is None where that half of the search did not find the node."""

    score: float
    qualified_name: str | None
    signature: str | None
    summary: str | None
    roles: list[str]
    is_test: bool
    words_rank: int | None
    vector_rank: int | None
    similarity: float | None


class SearchResults(Answer):
    """`mode` is what really ran, and `notes` say where that is less than was asked for."""

    text: str
    mode: str
    include_tests: bool
    generated_left_out: int
    truncated: bool
    notes: list[str]
    nodes: list[SearchMatch]
