"""Makes one type of the parts of a partial type: one part is primary, and the others extend it."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from codehop_ingest.expressions import Declared, Imported, Member
from codehop_ingest.facts import FileFacts, Linkage, ScopeKind, Statement
from codehop_ingest.languages.csharp.spaces import ATTRIBUTE, PART, PARTIAL

EXACT = "\0"
"""Starts a specifier that means one scope of one file, and parts the two."""


class _Part(NamedTuple):
    facts: FileFacts
    linkage: Linkage

    @property
    def space(self) -> int:
        return self.facts.bindings[self.linkage.binding].space

    @property
    def scope(self) -> int:
        value = self.facts.bindings[self.linkage.binding].value
        assert type(value) is Declared
        return value.scope

    def reference(self, space: int, line: int = 0) -> Member:
        home = Imported(f"{EXACT}{self.linkage.scope}{EXACT}{self.facts.path}")
        return Member(home, self.facts.bindings[self.linkage.binding].name, line, space)


class Partials:
    """The partial types of a repository, each with its primary part and its other parts."""

    def __init__(self, files: Sequence[FileFacts], project_of: Mapping[str, str]) -> None:
        types: dict[tuple[str, str, int], list[_Part]] = defaultdict(list)
        for facts in files:
            for linkage in facts.linkages:
                if linkage.signature == PARTIAL:
                    part = _Part(facts, linkage)
                    types[project_of[facts.path], linkage.name, part.space].append(part)
        self._first: dict[str, list[tuple[_Part, _Part]]] = defaultdict(list)
        self._other: dict[str, list[tuple[_Part, _Part]]] = defaultdict(list)
        for parts in types.values():
            first, *others = sorted(parts, key=_rank)
            for other in others:
                self._first[first.facts.path].append((first, other))
                self._other[other.facts.path].append((first, other))

    def is_secondary(self, path: str, linkage: Linkage) -> bool:
        """Whether a type is a part for which another stands."""
        return any(other.linkage is linkage for _, other in self._other.get(path, ()))

    def joined(self, facts: FileFacts) -> FileFacts:
        """A copy, if the file has parts to join: the facts themselves are cached."""
        if facts.path not in self._first and facts.path not in self._other:
            return facts
        scopes, bindings, statements = [*facts.scopes], [*facts.bindings], [*facts.statements]
        for first, other in self._other.get(facts.path, ()):
            place, scope = other.linkage.binding, scopes[other.scope]
            bindings[place] = replace(bindings[place], space=PART)
            if other.space != ATTRIBUTE:
                bases = (first.reference(first.space), *scope.bases)
                scopes[other.scope] = replace(scope, kind=ScopeKind.EXTENSION, bases=bases)
        for first, other in self._first.get(facts.path, ()):
            # Whoever uses the type depends on each part's attributes and field initializers.
            line = facts.definitions[scopes[first.scope].definition].line
            statements.append(Statement(first.scope, other.reference(PART, line)))
        return replace(facts, scopes=scopes, bindings=bindings, statements=statements)


def _rank(part: _Part) -> tuple[bool, int, str]:
    """`Form.cs` comes before `Form.Designer.cs`."""
    path = part.facts.path
    return not part.facts.scopes[part.scope].bases, len(path), path
