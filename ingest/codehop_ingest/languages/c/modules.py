"""Resolves a C or C++ name to its declarations, by the included headers and by linkage."""

from __future__ import annotations

import posixpath
from collections import defaultdict
from collections.abc import Mapping, Sequence

from codehop_ingest.expressions import TYPE
from codehop_ingest.facts import FileFacts
from codehop_ingest.language import Location, ModuleMap
from codehop_ingest.languages.c.entities import Entities, Entity, holders_of, within
from codehop_ingest.languages.c.file_sets import ByFile
from codehop_ingest.languages.c.includes import Includes
from codehop_ingest.languages.c.library import is_of_platform
from codehop_ingest.languages.c.prototypes import joined
from codehop_ingest.languages.c.vocabulary import NAMESPACE
from codehop_ingest.languages.registry import C_HEADERS

_STANDARD = "std"
_NONE = ByFile[Entity]([], lambda entity: ())


class CModules(ModuleMap):
    """A namespace is a module. Each file sees another part of it, and is the `key`."""

    def __init__(self, files: Sequence[FileFacts], manifests: Mapping[str, str]) -> None:
        self.includes = Includes(files, manifests)
        self._entities = Entities(files, self.includes)
        self._same_name: dict[tuple[str, int], ByFile[Entity]] = {}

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
        if posixpath.splitext(name)[1] not in ("", *C_HEADERS):
            return Location(name, package=name)  # A table such as `ops.def` is no library.
        return Location(name, package=name.lstrip("./").partition("/")[0] or name)

    def child(self, module: Location, name: str) -> Location | None:
        if name == _STANDARD and not module.name:
            return Location(name, package=name)
        holder = self._entities.namespaces.get(within(module.name, name))
        return Location(holder, key=module.key) if holder is not None and module.key else None

    def ambient(self, path: str, space: int) -> Sequence[Location]:
        """The global namespace, and those that included headers have opened with `using`."""
        top, used = Location("", key=path), self._entities.used
        users = self._entities.users.among(self.includes.seen_by[path])
        names = {name for each in users if each != path for name in used[each]}
        own = sorted(names & self._entities.namespaces.keys())
        return [top, *(Location(name, key=path) for name in own)]

    def scopes_binding(
        self, module: Location, name: str, space: int
    ) -> Sequence[tuple[str, int]] | None:
        if not module.key:
            return None
        viewer, candidates = module.key, self._candidates(module.name, name, space)
        found = self._declared_for(viewer, candidates)
        if candidates.items and not found and not self._is_declared_around(module, name, space):
            found = self._undeclared(viewer, candidates.items, name)
        return list(dict.fromkeys((each.path, each.linkage.scope) for each in found))

    def _candidates(self, namespace: str, name: str, space: int) -> ByFile[Entity]:
        name = within(namespace, name)
        if name not in self._entities.by_name:
            return _NONE
        if (name, space) not in self._same_name:
            standing = (each for each in self._entities.by_name[name] if not each.is_superseded)
            found = [e for e in standing if e.facts.bindings[e.linkage.binding].space & space]
            self._same_name[name, space] = ByFile(found, _declaring_files)
        return self._same_name[name, space]

    def _declared_for(self, viewer: str, same_name: ByFile[Entity]) -> list[Entity]:
        """Those that a file defines or includes, or has a prototype of."""
        seen = self.includes.seen_by[viewer]
        candidates = same_name.among(seen)
        found = [each for each in candidates if each.path in seen]
        defined = {each.identity for each in found if not each.linkage.prototype}
        rivals: dict[str, list[Entity]] = defaultdict(list)
        for each in candidates:
            if each.path not in seen:
                rivals[each.identity] += [] if each.identity in defined - {""} else [each]
        nearest = (self._entities.nearest(viewer, group) for group in rivals.values())
        return found + [each for group in nearest for each in group]

    def _is_declared_around(self, module: Location, name: str, space: int) -> bool:
        outer = holders_of(module.name)[1:]
        return any(self._declared_for(module.key, self._candidates(n, name, space)) for n in outer)

    def _undeclared(self, viewer: str, candidates: list[Entity], name: str) -> list[Entity]:
        """What a file can mean although it includes no declaration that could be read."""
        together = self.includes.seen_with[viewer]
        found = [each for each in candidates if each.path in together]
        if found or is_of_platform(name):
            return found
        return self._entities.nearest(viewer, [each for each in candidates if _is_linkable(each)])


def _declaring_files(entity: Entity) -> list[str]:
    return [entity.path, *(each.path for each in entity.prototypes)]


def _is_linkable(entity: Entity) -> bool:
    """A type in a header counts, because `struct node;` is all that a pointer to it needs."""
    is_type = entity.facts.bindings[entity.linkage.binding].space == TYPE
    return not entity.is_internal and (not is_type or entity.path.endswith(C_HEADERS))
