"""Writes a project's graph to Neo4j, so that readers see the old version or the new, never a mix.

`strategies` is the entry point. It compares `digests`, and writes a small `difference` in place.
Otherwise `staging` loads a hidden version, a `cutover` makes it public, and `cleanup` deletes the
old one. Either way, what users put on the graph is preserved (`additions`), and the `links` to
other projects are brought up to date. Only what `model/schema.py` declares is accepted.
"""

from codehop_queries.publishing.strategies import (
    Published,
    admit,
    publish,
    publish_change,
    publish_copy,
    reaffirm,
    remove,
)

__all__ = [
    "Published",
    "admit",
    "publish",
    "publish_change",
    "publish_copy",
    "reaffirm",
    "remove",
]
