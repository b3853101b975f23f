"""Fuses rankings by rank, which needs no common scale for word scores and similarities.

A node's score is the weighted geometric mean of its reciprocal ranks, times what the graph says of
its importance. The numbers were chosen on benchmarks/search/tuning.tsv.
"""

import math
from collections.abc import Mapping, Sequence
from typing import NamedTuple

MOST_USERS = 31

# A class often says less of itself than its members do, so it ranks as this many times their rank.
_OWNER_FACTOR = 3


class Standing(NamedTuple):
    """A candidate in the graph. `users` counts those that use it, up to `MOST_USERS`."""

    kind: str
    users: int
    owner: str | None


def fuse(
    rankings: Sequence[tuple[float, Sequence[str]]], standings: Mapping[str, Standing], depth: int
) -> dict[str, float]:
    """A score from 0 to 1 for each candidate, best first, from weighted rankings `depth` long."""
    scores = {id: _importance(standing) for id, standing in standings.items()}
    total = sum(weight for weight, _ in rankings)
    unranked = 2 * (depth + 1)
    for weight, ranking in rankings:
        places = _places(ranking, standings)
        for id in scores:
            scores[id] *= (2 / min(places.get(id, unranked), unranked)) ** (weight / total)
    return dict(sorted(scores.items(), key=lambda pair: (-pair[1], pair[0])))


def _places(ranking: Sequence[str], standings: Mapping[str, Standing]) -> dict[str, int]:
    """They count from 2, or the first would be worth twice the second."""
    places = {id: place for place, id in enumerate(ranking, 2)}
    for place, id in enumerate(ranking, 2):
        if owner := standings[id].owner:
            places[owner] = min(place * _OWNER_FACTOR, places.get(owner, place * _OWNER_FACTOR))
    return places


def _importance(standing: Standing) -> float:
    """What is much used is more often meant. A variable, with its few words, matches too easily."""
    use = math.log(1 + standing.users, 1 + MOST_USERS)
    return math.exp(use - 1 - (standing.kind == "variable"))
