"""Writes a project's graph, so that readers see its old version or its new one and nothing between.

docs/publishing.md tells the whole protocol.
"""

from codehop_queries.publishing.strategies import (
    Published,
    admit,
    publish,
    publish_amendment,
    reaffirm,
    remove,
)

__all__ = ["Published", "admit", "publish", "publish_amendment", "reaffirm", "remove"]
