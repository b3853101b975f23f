"""What a name means in a file, given the headers that it includes and what the linker sees."""

from __future__ import annotations

import posixpath
from collections import defaultdict
from collections.abc import Mapping, Sequence

from codehop_ingest.expressions import TYPE
from codehop_ingest.facts import FileFacts
from codehop_ingest.language import Location, ModuleMap
from codehop_ingest.languages.c.entities import Entities, Entity, holders_of, within
from codehop_ingest.languages.c.includes import Includes
from codehop_ingest.languages.c.joining import joined
from codehop_ingest.languages.c.library import is_of_platform
from codehop_ingest.languages.c.vocabulary import NAMESPACE
from codehop_ingest.languages.registry import C_HEADERS

_STANDARD = "std"


class CModules(ModuleMap):
    """A namespace is a module. Each file sees another part of it, and is the `key`."""

    def __init__(self, files: Sequence[FileFacts], manifests: Mapping[str, str]) -> None:
        self.includes = Includes(files, manifests)
        self._entities = Entities(files, self.includes)

    def joined(self, facts: FileFacts) -> FileFacts:
        return joined(facts, self._entities)

    def name_of(self, path: str) -> str:
        return posixpath.splitext(path)[0].replace("/", ".")

    def locate(self, importer: str, specifier: str) -> Location:
        if specifier.startswith(NAMESPACE):
            return Location(specifier.removeprefix(NAMESPACE), key=importer)
        name = specifier[1:-1]
        if files := self.includes.find(importer, specifier):
            return Location(name, tuple(files))
        return Location(name, package=name.lstrip("./").partition("/")[0] or name)

    def child(self, module: Location, name: str) -> Location | None:
        if name == _STANDARD and not module.name:
            return Location(name, package=name)
        holder = self._entities.namespaces.get(within(module.name, name))
        return Location(holder, key=module.key) if holder is not None and module.key else None

    def ambient(self, path: str, space: int) -> Sequence[Location]:
        """The global namespace, and those that included headers have opened with `using`."""
        top, used = Location("", key=path), self._entities.used
        names = {name for each in self.includes.seen_by(path) - {path} for name in used[each]}
        own = sorted(names & self._entities.namespaces.keys())
        return [top, *(Location(name, key=path) for name in own)]

    def scopes_binding(
        self, module: Location, name: str, space: int
    ) -> Sequence[tuple[str, int]] | None:
        if not module.key:
            return None
        viewer, candidates = module.key, self._candidates(module.name, name, space)
        found = self._declared_for(viewer, candidates)
        if candidates and not found and not self._is_declared_around(module, name, space):
            found = self._undeclared(viewer, candidates, name)
        return list(dict.fromkeys((each.path, each.linkage.scope) for each in found))

    def _candidates(self, namespace: str, name: str, space: int) -> list[Entity]:
        return [
            each
            for each in self._entities.by_name.get(within(namespace, name), ())
            if not each.is_superseded and each.facts.bindings[each.linkage.binding].space & space
        ]

    def _declared_for(self, viewer: str, candidates: list[Entity]) -> list[Entity]:
        """Those that a file defines or includes, or has a prototype of."""
        seen = self.includes.seen_by(viewer)
        found = [each for each in candidates if each.path in seen]
        defined = {each.identity for each in found if not each.linkage.prototype}
        rivals: dict[str, list[Entity]] = defaultdict(list)
        for each in candidates:
            is_declared = any(prototype.path in seen for prototype in each.prototypes)
            if is_declared and each.path not in seen:
                rivals[each.identity] += [] if each.identity in defined - {""} else [each]
        return found + [each for group in rivals.values() for each in self._nearest(viewer, group)]

    def _is_declared_around(self, module: Location, name: str, space: int) -> bool:
        outer = holders_of(module.name)[1:]
        return any(self._declared_for(module.key, self._candidates(n, name, space)) for n in outer)

    def _undeclared(self, viewer: str, candidates: list[Entity], name: str) -> list[Entity]:
        """What a file can mean although it includes no declaration that could be read."""
        together = self.includes.seen_with(viewer)
        found = [each for each in candidates if each.path in together]
        if found or is_of_platform(name):
            return found
        return self._nearest(viewer, [each for each in candidates if _is_linkable(each)])

    def _nearest(self, viewer: str, entities: list[Entity]) -> list[Entity]:
        if len(entities) < 2:
            return entities
        nearest = self.includes.nearest(viewer, {each.path: None for each in entities})
        return [each for each in entities if each.path in nearest]


def _is_linkable(entity: Entity) -> bool:
    """A type in a header counts, because `struct node;` is all that a pointer to it needs."""
    is_type = entity.facts.bindings[entity.linkage.binding].space == TYPE
    return not entity.is_internal and (not is_type or entity.path.endswith(C_HEADERS))
