"""Follows wildcard imports, such as `from m import *` and `export * from "m"`."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Sequence

from codehop_ingest.expressions import ORDINARY, Imported, member_path
from codehop_ingest.facts import Visible, Wildcard
from codehop_ingest.resolve.part import Part
from codehop_ingest.resolve.program import Scope
from codehop_ingest.resolve.values import Module

FEW_WILDCARDS = 8

_ANY_NAME = "*"
_MOST_BEHIND = 100
"""A wildcard with more files behind it is asked for every name."""


def passed_on(top: Scope, space: int) -> list[Wildcard]:
    """The wildcards of a file through which other files may find names in a space."""
    return [each for each in top.wildcards if passes_on(top, each, space)]


def passes_on(scope: Scope, wildcard: Wildcard, space: int) -> bool:
    if wildcard.visible is Visible.INSIDE or not wildcard.space & space:
        return False
    return scope.file.rules.wildcards.reexports(wildcard.space, space)


class WildcardIndex(Part):
    """With this, a file that gathers thousands of others is not searched whole for each name."""

    def __post_init__(self) -> None:
        self._places: dict[Scope, dict[str, list[int]]] = {}

    def bringing(self, scope: Scope, name: str) -> Sequence[Wildcard]:
        """Those of a scope's wildcards that may bring a name, in order."""
        if scope not in self._places:
            places: dict[str, list[int]] = defaultdict(list)
            for place, wildcard in enumerate(scope.wildcards):
                for brought in self._brought_by(scope, wildcard):
                    places[brought].append(place)
            self._places[scope] = places
        places = self._places[scope]
        found = {*places.get(name, ()), *places.get(_ANY_NAME, ())}
        return [scope.wildcards[place] for place in sorted(found)]

    def reexported_modules(self, top: Scope, space: int) -> Iterator[Module]:
        """The modules whose names a file re-exports by wildcards."""
        for wildcard in passed_on(top, space):
            sources = self._engine.types.of(top.file, wildcard.source)
            yield from (source for source in sources if type(source) is Module)

    def _brought_by(self, scope: Scope, wildcard: Wildcard) -> set[str]:
        """A way that leads back to the scope itself brings nothing new."""
        names, seen, pending = set[str](), {scope}, [(scope, wildcard)]
        while pending:
            tops = self._tops(*pending.pop())
            if tops is None or len(seen) > _MOST_BEHIND:
                return {_ANY_NAME}
            for top in tops:
                if top not in seen:
                    seen.add(top)
                    names.update(top.names, top.file.facts.public or ())
                    if len(top.wildcards) > _MOST_BEHIND:
                        return {_ANY_NAME}
                    pending += [(top, each) for each in passed_on(top, wildcard.space)]
        return names

    def _tops(self, scope: Scope, wildcard: Wildcard) -> list[Scope] | None:
        """The files that a wildcard takes from, or None if it takes a search to tell."""
        source, steps = member_path(wildcard.source)
        if type(source) is not Imported:
            return None
        tops = self._files(scope, source)
        for step in steps:
            # As `mod step;` does it.
            bindings = [each for top in tops or () for each in top.names.get(step, ())]
            if not tops or len(tops) > 1 or len(bindings) != 1:
                return None
            if type(bindings[0].value) is not Imported or not bindings[0].is_alias:
                return None
            tops = self._files(tops[0], bindings[0].value)
        return tops

    def _files(self, scope: Scope, imported: Imported) -> list[Scope] | None:
        tops = []
        for source in self._engine.types.of(scope.file, imported):
            if type(source) is not Module:
                return None
            program, location = source.program, source.location
            if program.modules.scopes_binding(location, _ANY_NAME, ORDINARY) is not None:
                return None
            tops += [file.scopes[0] for file in program.files_of(location)]
        return tops
