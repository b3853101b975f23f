"""The ends of channels that may be joined with those of other projects."""

from hashlib import blake2b

from codehop_ingest.graph.builder import GraphBuilder
from codehop_queries.model.channels import End

_FOR_ALL = ("topic",)
"""The kinds whose messages go to every receiver."""
_FOR_ONE = ("rpc", "task")
"""Those that one receiver answers, which is the project's own if it has one."""


def senders_of(builder: GraphBuilder) -> list[End]:
    answered = {(each.kind, each.key) for each in _serving(builder)}
    return sorted(
        _stored(each)
        for each in builder.senders
        if each.kind in _FOR_ALL
        or (each.kind in _FOR_ONE and (each.kind, each.key) not in answered)
    )


def receivers_of(builder: GraphBuilder) -> list[End]:
    return sorted({_stored(each._replace(line=0)) for each in _serving(builder)})


def _serving(builder: GraphBuilder) -> list[End]:
    return [
        each
        for each in builder.receivers
        if each.kind in (*_FOR_ALL, *_FOR_ONE) and not each.within
        if not builder.nodes[each.node].properties.get("is_test")
    ]


def _stored(end: End) -> End:
    """A key is made of the source's strings, which may be secret, so only its digest is kept."""
    digest = blake2b(end.key.encode(errors="replace"), digest_size=12).hexdigest()
    return end._replace(key=f"{end.kind}:{digest}")
