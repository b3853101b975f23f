"""Pairs each prototype with the definitions that it declares, across files."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from posixpath import dirname

from codehop_ingest.expressions import Expression, Member, Name
from codehop_ingest.facts import FileFacts, Linkage, ScopeKind
from codehop_ingest.languages.c.includes import Includes
from codehop_ingest.languages.c.parsing import C
from codehop_ingest.languages.c.vocabulary import NAMESPACE


@dataclass(eq=False)
class Entity:
    """One declaration or definition."""

    facts: FileFacts
    linkage: Linkage
    name: str
    """Its qualified name, as other files have completed it."""
    is_member: bool
    prototypes: list[Entity] = field(default_factory=list)
    """Those that declare it."""
    is_superseded: bool = False
    """It is a prototype, and another entity stands for it."""

    @property
    def path(self) -> str:
        return self.facts.path

    @property
    def language(self) -> str:
        return self.facts.language

    @property
    def identity(self) -> str:
        """What tells a function from others of its name for the linker: in C, nothing."""
        return "()" if self.linkage.signature and self.language == C else self.linkage.signature

    @property
    def is_internal(self) -> bool:
        return self.linkage.is_internal or any(each.is_internal for each in self.prototypes)


class Entities:
    """All that the files of a project put into its namespaces and classes."""

    def __init__(self, files: Sequence[FileFacts], includes: Includes) -> None:
        self._includes = includes
        self.namespaces: dict[str, str] = {}
        """For each namespace's name, the one that holds its members: itself, or one around it."""
        for facts in files:
            self._add_namespaces(facts)
        self.by_name: dict[str, list[Entity]] = defaultdict(list)
        self.by_file: dict[str, list[Entity]] = defaultdict(list)
        self.reopened: dict[str, dict[int, str]] = defaultdict(dict)
        """By file and scope, the namespace that `a::` turns out to be in `void a::f() {}`."""
        self.used = {facts.path: _used_namespaces(facts) for facts in files}
        self._types = {
            each.name for facts in files for each in facts.linkages if not each.signature
            if each.binding >= 0
        }  # fmt: skip
        for facts in files:
            self._add_entities(facts)
        for namesakes in self.by_name.values():
            if len(namesakes) > 1:
                self._pair(namesakes)

    def _add_namespaces(self, facts: FileFacts) -> None:
        own = {0: ""}
        for each in facts.linkages:
            if each.binding < 0 and facts.scopes[each.scope].kind is ScopeKind.MODULE:
                holder = own.setdefault(each.scope, each.name)
                if holder == each.name or each.name not in self.namespaces:
                    self.namespaces[each.name] = holder

    def _add_entities(self, facts: FileFacts) -> None:
        extended: dict[int, str] = {}
        renamed: dict[str, str] = {}
        for linkage in facts.linkages:
            kind, name = facts.scopes[linkage.scope].kind, linkage.name
            holder, _, last = name.rpartition(NAMESPACE)
            if linkage.binding >= 0:
                is_member = kind is not ScopeKind.MODULE
                is_member = is_member and linkage.scope not in self.reopened[facts.path]
                name = within(extended.get(linkage.scope, holder), last)
                entity = Entity(facts, linkage, name, is_member)
                self.by_name[name].append(entity)
                self.by_file[facts.path].append(entity)
            elif kind is ScopeKind.EXTENSION:
                meant = self._meant(facts.path, renamed.get(holder, holder), last)
                if meant in self.namespaces:
                    meant = self.reopened[facts.path][linkage.scope] = self.namespaces[meant]
                extended[linkage.scope] = renamed[name] = meant

    def _meant(self, path: str, holder: str, name: str) -> str:
        """The class or namespace that the qualifier of a definition means."""
        around = holders_of(holder)
        used = (each for seen in sorted(self._includes.seen_by(path)) for each in self.used[seen])
        for places in (around, (within(outer, each) for each in used for outer in around)):
            for place in places:
                meant = within(self.namespaces.get(place, place), name)
                if meant in self._types or meant in self.namespaces:
                    return meant
        return within(holder, name)

    def _pair(self, namesakes: list[Entity]) -> None:
        prototypes = [each for each in namesakes if each.linkage.prototype]
        spaces = 0
        for each in prototypes:
            spaces |= each.facts.bindings[each.linkage.binding].space
        definitions = [each for each in namesakes if _defines(each, spaces)]
        declared = {each.linkage.signature for each in prototypes}
        undefined: dict[tuple[str, str], Entity] = {}
        for prototype in prototypes:
            found = self._definitions_of(prototype, definitions, declared)
            if not found:  # Of several in one file, the first stands for all.
                first = undefined.setdefault(
                    (prototype.path, prototype.linkage.signature), prototype
                )
                prototype.is_superseded = first is not prototype
            for definition in found:
                definition.prototypes.append(prototype)
                prototype.is_superseded = True

    def _definitions_of(
        self, prototype: Entity, definitions: list[Entity], declared: set[str]
    ) -> list[Entity]:
        path, signature = prototype.path, prototype.linkage.signature
        fitting = [
            each
            for each in definitions
            if each.linkage.signature == signature or C in (each.language, prototype.language)
        ]
        # One type may be spelled in two ways, so a definition that fits no other may do.
        unclaimed = (each for each in definitions if each.linkage.signature not in declared)
        fitting = fitting or [each for each in unclaimed if _shape(each) == _shape(prototype)]
        seen_by = self._includes.seen_by
        together = [e for e in fitting if path in seen_by(e.path) or e.path in seen_by(path)]
        if prototype.linkage.is_internal or prototype.is_member:
            return together
        apart = [each for each in fitting if not each.linkage.is_internal and each not in together]
        if any(not each.facts.is_test for each in together):
            folder = dirname(path)  # Another platform's file need not include the header.
            return together + [
                e for e in apart if dirname(e.path) == folder and not e.facts.is_test
            ]
        nearest = self._includes.nearest(path, {each.path: None for each in apart})
        return together + [each for each in apart if each.path in nearest]


def holders_of(name: str) -> list[str]:
    """A qualified name and those around it, ending with the global namespace: ""."""
    steps = name.split(NAMESPACE) if name else []
    return [NAMESPACE.join(steps[:count]) for count in range(len(steps), -1, -1)]


def within(holder: str, name: str) -> str:
    return f"{holder}{NAMESPACE}{name}" if holder else name


def _defines(entity: Entity, spaces: int) -> bool:
    """Whether it is a function or a variable with its code or storage, and so no macro or type."""
    binding, facts = entity.facts.bindings[entity.linkage.binding], entity.facts
    if entity.linkage.prototype or binding.is_alias or not binding.space & spaces:
        return False
    if entity.linkage.signature:
        return True
    return binding.definition >= 0 and facts.definitions[binding.definition].signature[:1] != "#"


def _shape(entity: Entity) -> tuple[int, bool, bool]:
    signature = entity.linkage.signature
    return signature.count(","), "()" in signature, signature.endswith(")")


def _used_namespaces(facts: FileFacts) -> list[str]:
    """What `using namespace` names outside a file's functions."""
    scopes = facts.scopes
    sources = [
        each.source for each in facts.wildcards if scopes[each.scope].kind is ScopeKind.MODULE
    ]
    return list(filter(None, map(_spelled, sources)))


def _spelled(name: Expression) -> str:
    if isinstance(name, Member):
        return within(_spelled(name.base), name.name)
    return name.name if isinstance(name, Name) else ""
