"""Makes one type of the parts of a partial type: the first stands for it, the others extend it."""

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
    def scope(self) -> int:
        value = self.facts.bindings[self.linkage.binding].value
        assert type(value) is Declared
        return value.scope

    def reference(self, space: int, line: int = 0) -> Member:
        home = Imported(f"{EXACT}{self.linkage.scope}{EXACT}{self.facts.path}")
        return Member(home, self.facts.bindings[self.linkage.binding].name, line, space)


class Partials:
    def __init__(self, files: Sequence[FileFacts], project_of: Mapping[str, str]) -> None:
        types: dict[tuple[str, str, int], list[_Part]] = defaultdict(list)
        for facts in files:
            for linkage in facts.linkages:
                if linkage.signature == PARTIAL:
                    space = facts.bindings[linkage.binding].space
                    types[project_of[facts.path], linkage.name, space].append(_Part(facts, linkage))
        self._joined: dict[str, FileFacts] = {}
        for (_, _, space), parts in types.items():
            first, *others = sorted(parts, key=_rank)
            for other in others:
                self._join(first, other, space)

    def joined(self, facts: FileFacts) -> FileFacts:
        return self._joined.get(facts.path, facts)

    def _join(self, first: _Part, other: _Part, space: int) -> None:
        facts, place = self._copy(other.facts), other.linkage.binding
        facts.bindings[place] = replace(facts.bindings[place], space=PART)
        if space == ATTRIBUTE:
            return
        scope = facts.scopes[other.scope]
        bases = (first.reference(space), *scope.bases)
        facts.scopes[other.scope] = replace(scope, kind=ScopeKind.EXTENSION, bases=bases)
        # Whoever uses the type depends on each part's attributes and field initializers.
        line = first.facts.definitions[first.facts.scopes[first.scope].definition].line
        self._copy(first.facts).statements.append(
            Statement(first.scope, other.reference(PART, line))
        )

    def _copy(self, facts: FileFacts) -> FileFacts:
        """Facts are cached, so the originals stay as they are."""
        if facts.path not in self._joined:
            self._joined[facts.path] = replace(
                facts,
                scopes=list(facts.scopes),
                bindings=list(facts.bindings),
                statements=list(facts.statements),
            )
        return self._joined[facts.path]


def _rank(part: _Part) -> tuple[bool, int, str]:
    """`Form.cs` comes before `Form.Designer.cs`."""
    path = part.facts.path
    return not part.facts.scopes[part.scope].bases, len(path), path
