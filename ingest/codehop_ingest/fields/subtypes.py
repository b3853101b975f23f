"""Follows a field into the interfaces that extend its model and declare it again, as
`interface Draft extends Omit<Post, "id"> { id?: number }` does. A rename has to reach those too.
"""

from __future__ import annotations

from collections.abc import Iterable
from functools import cache

from codehop_ingest.facts import Flag, ScopeKind
from codehop_ingest.fields.models import Model, Models
from codehop_ingest.fields.paths import Paths, Place
from codehop_ingest.resolve import Access, File, ResolvedEdge, Site, Symbol


class SubtypeReader:
    def __init__(self, models: Models, paths: Paths) -> None:
        self._models, self._paths = models, paths
        self._is_needed = any(orm.typed for orm in models.orms)
        self._redeclared = cache(self._redeclared_in)

    def read(self, file: File, sites: Iterable[Site]) -> None:
        if not self._is_needed:
            return
        for member, model in self._redeclared(file).items():
            assert member.definition
            place = Place(member, member.definition.line)
            self._paths.add(place, model, [member.name], Access.NONE)
        for edge in (each for site in sites for each in site.outcomes):
            if type(edge) is ResolvedEdge and edge.access:
                for model in filter(None, [self._redeclared(edge.target.file).get(edge.target)]):
                    place = Place(edge.source, edge.line)
                    self._paths.add(place, model, [edge.target.name], edge.access)

    def _redeclared_in(self, file: File) -> dict[Symbol, Model]:
        """The members of a file's interfaces that extend a model, each with that model."""
        self._models.resolver.keys.add(f"outline {file.facts.path}")
        return {
            member: model
            for cls in file.scopes_of(ScopeKind.CLASS)
            if cls.flags & Flag.INTERFACE and cls.facts.bases
            for model in self._models.extended_by(cls)
            for bindings in cls.names.values()
            if (member := file.symbol_of(bindings[0]))
        }
