"""Reciprocal rank fusion: it needs no common scale for word scores and similarities."""

from collections import defaultdict
from collections.abc import Iterable, Sequence

# The larger it is, the more two middling ranks outweigh one first place.
_DAMPING = 10


def fuse(rankings: Sequence[Iterable[str]]) -> dict[str, float]:
    """A score for each id, best first. One that comes first in every ranking scores 1."""
    scores: dict[str, float] = defaultdict(float)
    for ranking in rankings:
        for place, id in enumerate(ranking):
            scores[id] += _DAMPING / (_DAMPING + place) / len(rankings)
    return dict(sorted(scores.items(), key=lambda pair: (-pair[1], pair[0])))
