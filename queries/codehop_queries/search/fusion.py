"""Fuses rankings by rank, which needs no common scale for word scores and similarities.

A node's relevance is the weighted geometric mean of its reciprocal ranks, plus a share of that of
the best matches that it uses. Its score is that times what the graph says of its importance. The
numbers were chosen on benchmarks/search/tuning.tsv.
"""

import heapq
import math
from collections.abc import Mapping, Sequence
from typing import NamedTuple

MOST_USERS = 31

# A class often says less of itself than its members do, so it ranks as this many times their rank.
_OWNER_FACTOR = 3
# A function's helpers often have the words for what it does. Their users divide this share.
_USERS_SHARE = 0.5
_BEST_MATCHES = 20
_PENALTIES = {"variable": 1.0, "method": 0.3}
_PRIVATE_PENALTY = 0.5
_UNDOCUMENTED_PENALTY = 0.3


class GraphSignals(NamedTuple):
    """What the graph says of a candidate. `users` counts those that use it, up to `MOST_USERS`.

    `uses` are the other candidates that it calls, refers to or extends.
    """

    kind: str
    name: str
    is_documented: bool
    users: int
    uses: Sequence[str]
    owner: str | None


class RankedList(NamedTuple):
    """Ids, best first. One that is further down than `last_place`, or absent, counts as there."""

    ids: Sequence[str]
    weight: float
    last_place: int


def fuse(rankings: Sequence[RankedList], signals: Mapping[str, GraphSignals]) -> dict[str, float]:
    """A score from 0 to 1 for each candidate, best first."""
    relevance = dict.fromkeys(signals, 1.0)
    total = sum(ranking.weight for ranking in rankings)
    for ids, weight, last_place in rankings:
        places = _places(ids, signals)
        for id in relevance:
            relevance[id] *= (2 / min(places.get(id, last_place), last_place)) ** (weight / total)
    best = set(heapq.nlargest(_BEST_MATCHES, relevance, key=lambda id: (relevance[id], id)))
    scores = {}
    for id, node in signals.items():
        used = (each for each in node.uses if each in best)
        shares = (relevance[each] / max(signals[each].users, 1) for each in used)
        scores[id] = min(relevance[id] + _USERS_SHARE * sum(shares), 1) * _importance(node)
    return dict(sorted(scores.items(), key=lambda pair: (-pair[1], pair[0])))


def _places(ranking: Sequence[str], signals: Mapping[str, GraphSignals]) -> dict[str, int]:
    """They count from 2, or the first would be worth twice the second."""
    places = {id: place for place, id in enumerate(ranking, 2)}
    for place, id in enumerate(ranking, 2):
        if owner := signals[id].owner:
            places[owner] = min(place * _OWNER_FACTOR, places.get(owner, place * _OWNER_FACTOR))
    return places


def _importance(node: GraphSignals) -> float:
    """What is much used, public and documented is more often meant.

    A variable, with its few words, matches too easily, and a method has its class's words too.
    """
    use = math.log(1 + node.users, 1 + MOST_USERS)
    penalty = _PENALTIES.get(node.kind, 0) + _PRIVATE_PENALTY * node.name.startswith("_")
    return math.exp(use - 1 - penalty - _UNDOCUMENTED_PENALTY * (not node.is_documented))
