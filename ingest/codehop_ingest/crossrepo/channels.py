"""The ends of channels that may be joined with those of other projects."""

from collections.abc import Iterable
from functools import cache
from hashlib import blake2b

from codehop_ingest.graph.builder import GraphBuilder
from codehop_ingest.graph.parts import home_of
from codehop_queries.model.channels import End

_FOR_ALL = ("topic",)
"""The kinds whose messages go to every receiver."""
_FOR_ONE = ("rpc", "task")
"""Those that one receiver answers, which is the project's own if it has one."""


def serving_among(builder: GraphBuilder, receivers: Iterable[End]) -> list[End]:
    kept = [each for each in receivers if each.kind in (*_FOR_ALL, *_FOR_ONE) and not each.within]
    nodes = cache(lambda path: builder.part(path).nodes)
    return [it for it in kept if not nodes(home_of(it.node))[it.node].properties.get("is_test")]


def senders_of(senders: Iterable[End], serving: list[End]) -> list[End]:
    answered = {(each.kind, each.key) for each in serving}
    return sorted(
        _stored(each)
        for each in senders
        if each.kind in _FOR_ALL
        or (each.kind in _FOR_ONE and (each.kind, each.key) not in answered)
    )


def receivers_of(serving: list[End]) -> list[End]:
    return sorted({_stored(each._replace(line=0)) for each in serving})


def _stored(end: End) -> End:
    """A key is made of the source's strings, which may be secret, so only its digest is kept."""
    digest = blake2b(end.key.encode(errors="replace"), digest_size=12).hexdigest()
    return end._replace(key=f"{end.kind}:{digest}")
