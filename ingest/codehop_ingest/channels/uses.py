"""Finds what else a file does with an object, such as polling a consumer that it subscribed."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cache

from codehop_ingest import expressions as e
from codehop_ingest.channels.matches import callee_of
from codehop_ingest.frameworks.context import FrameworkContext
from codehop_ingest.frameworks.origins import Place, identity
from codehop_ingest.resolve import File, Site, SiteKind

LOOP = ""
"""Stands among the names of methods for a loop over the object."""


class ObjectUses:
    def __init__(self, context: FrameworkContext) -> None:
        self._builder, self._origins = context.builder, context.origins
        self._by_origin = cache(self._sites_by_origin)

    def of(self, file: File, objects: list[Place], methods: Sequence[str]) -> Iterator[Site]:
        """A file's calls of some methods on one of some objects."""
        for origin in self._origins.of_all(objects):
            for method in methods:
                yield from self._by_origin(file, method).get(identity(origin), ())

    def _sites_by_origin(self, file: File, method: str) -> dict[int, list[Site]]:
        sites = defaultdict(list)
        for site in self._builder.sites_in(file):
            used = callee_of(site.subject) if site.kind is SiteKind.CALL else site.subject
            is_called = (
                site.kind is SiteKind.CALL and type(used) is e.Member and used.name == method
            )
            if is_called or (method == LOOP and type(used) is e.Element):
                for origin in self._origins.of(Place(file, e.parts_of(used)[0])):
                    sites[identity(origin)].append(site)
        return sites
