"""Pairs each prototype with the definitions that it declares, across files."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import cache, partial
from posixpath import dirname

from codehop_ingest.expressions import Expression, Member, Name
from codehop_ingest.facts import FileFacts, Linkage, ScopeKind
from codehop_ingest.languages.c.file_sets import ByFile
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
    """An index of all the project's declarations and definitions, by qualified name and by file."""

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
        self.users = ByFile(
            sorted(path for path in self.used if self.used[path]), lambda path: (path,)
        )
        """The files that have such a `using`."""
        self.signatures = cache(self._signatures)
        self._types = {
            each.name for facts in files for each in facts.linkages if not each.signature
            if each.binding >= 0
        }  # fmt: skip
        for facts in files:
            self._add_entities(facts)
        for same_name in self.by_name.values():
            if len(same_name) > 1:
                self._pair(same_name)

    def nearest(self, viewer: str, entities: list[Entity]) -> list[Entity]:
        """Those whose files share the most folders with a file."""
        if len(entities) < 2:
            return entities
        nearest = self._includes.nearest(viewer, {each.path: None for each in entities})
        return [each for each in entities if each.path in nearest]

    def _signatures(self, name: str) -> set[str]:
        """Those of the functions of a qualified name."""
        standing = (each for each in self.by_name[name] if not each.is_superseded)
        return {each.linkage.signature for each in standing} - {""}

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
        around, seen_files = holders_of(holder), self.users.among(self._includes.seen_by[path])
        used = (each for seen in seen_files for each in self.used[seen])
        for places in (around, (within(outer, each) for each in used for outer in around)):
            for place in places:
                meant = within(self.namespaces.get(place, place), name)
                if meant in self._types or meant in self.namespaces:
                    return meant
        return within(holder, name)

    def _pair(self, same_name: list[Entity]) -> None:
        prototypes = [each for each in same_name if each.linkage.prototype]
        spaces = 0
        for each in prototypes:
            spaces |= each.facts.bindings[each.linkage.binding].space
        defining = [each for each in same_name if _defines(each, spaces)]
        definitions = ByFile(defining, lambda each: (each.path,))
        declared = {each.linkage.signature for each in prototypes}
        defined = {each.linkage.signature for each in definitions.items}
        any_in_c = any(each.language == C for each in definitions.items)
        undefined: dict[tuple[str, str], Entity] = {}
        for prototype in prototypes:
            signature = prototype.linkage.signature
            fits = partial(_is_like, prototype, declared)
            if any_in_c or prototype.language == C or signature in defined:
                fits = partial(_matches, prototype)
            found = self._definitions_of(prototype, definitions, fits)
            if not found:  # Of several in one file, the first stands for all.
                first = undefined.setdefault((prototype.path, signature), prototype)
                prototype.is_superseded = first is not prototype
            for definition in found:
                definition.prototypes.append(prototype)
                prototype.is_superseded = True

    def _definitions_of(
        self, prototype: Entity, definitions: ByFile[Entity], fits: Callable[[Entity], bool]
    ) -> list[Entity]:
        path = prototype.path
        related = self._includes.seen_by[path] | self._includes.seeing[path]
        together = list(filter(fits, definitions.among(related)))
        if prototype.linkage.is_internal or prototype.is_member:
            return together
        fitting = filter(fits, definitions.items)
        apart = [e for e in fitting if not e.linkage.is_internal and e.path not in related]
        if any(not each.facts.is_test for each in together):
            folder = dirname(path)  # Another platform's file need not include the header.
            return together + [
                e for e in apart if dirname(e.path) == folder and not e.facts.is_test
            ]
        return together + self.nearest(path, apart)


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


def _matches(prototype: Entity, definition: Entity) -> bool:
    is_same = definition.linkage.signature == prototype.linkage.signature
    return is_same or C in (definition.language, prototype.language)


def _is_like(prototype: Entity, declared: set[str], definition: Entity) -> bool:
    """One type may be written in two ways, so a definition that fits no other may do."""
    is_unclaimed = definition.linkage.signature not in declared
    return is_unclaimed and _shape(definition) == _shape(prototype)


def _shape(entity: Entity) -> tuple[int, bool, bool]:
    signature = entity.linkage.signature
    return signature.count(","), "()" in signature, signature.endswith(")")


def _used_namespaces(facts: FileFacts) -> list[str]:
    """What `using namespace` names outside a file's functions."""
    scopes = facts.scopes
    sources = [
        each.source for each in facts.wildcards if scopes[each.scope].kind is ScopeKind.MODULE
    ]
    return list(filter(None, map(_qualified_name, sources)))


def _qualified_name(name: Expression) -> str:
    if isinstance(name, Member):
        return within(_qualified_name(name.base), name.name)
    return name.name if isinstance(name, Name) else ""
