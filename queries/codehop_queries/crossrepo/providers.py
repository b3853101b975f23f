"""Finds which projects may depend on which, from the keys of their interfaces alone."""

from collections import defaultdict
from collections.abc import Callable, Iterable
from typing import NamedTuple

from codehop_queries.crossrepo.keys import exact_keys, package_keys
from codehop_queries.model.components import reachable


class InterfaceKeys(NamedTuple):
    """A row of crossrepo/keys.cypher. `providers` are the projects that it has links to.

    A view has a `base` and no providers. It owns its links in both directions: `peers` are the
    projects that it may have any with, and `due` those whose links are to be made again.
    """

    project: str
    export_keys: list[str]
    import_keys: list[str]
    providers: list[str]
    is_stale: bool
    in_cutover: bool
    peers: list[str]
    due: list[str]
    is_synced: bool
    base: str | None


class ProviderIndex:
    """Providers and consumers of packages are transitive, since one may re-export another's names.

    A view has providers and consumers, and is neither to any project. A request counts here only
    if its host names a project.
    """

    def __init__(self, interfaces: Iterable[InterfaceKeys]) -> None:
        self._interfaces = {interface.project: interface for interface in interfaces}
        self._exporters: dict[str, set[str]] = defaultdict(set)
        self._importers: dict[str, set[str]] = defaultdict(set)
        self.synced = {name for name, each in self._interfaces.items() if each.is_synced}
        for interface in self._interfaces.values():
            if interface.base:
                continue
            for key in exact_keys(interface.export_keys):
                self._exporters[key].add(interface.project)
            for key in exact_keys(interface.import_keys):
                self._importers[key].add(interface.project)

    def exporters(self, keys: Iterable[str]) -> set[str]:
        return {name for key in keys for name in self._exporters.get(key, ())}

    def importers(self, keys: Iterable[str]) -> set[str]:
        return {name for key in keys for name in self._importers.get(key, ())}

    def providers(self, project: str) -> set[str]:
        return self.libraries(project) | self.exporters(self._import_keys(project))

    def libraries(self, project: str) -> set[str]:
        """Its providers of packages."""
        return _closure(project, lambda name: self.exporters(package_keys(self._import_keys(name))))

    def consumers(self, project: str) -> set[str]:
        users = _closure(
            project, lambda name: self.importers(package_keys(self._export_keys(name)))
        )
        return users | self.importers(self._export_keys(project))

    def _import_keys(self, project: str) -> list[str]:
        return self._interfaces[project].import_keys if project in self._interfaces else []

    def _export_keys(self, project: str) -> list[str]:
        return self._interfaces[project].export_keys if project in self._interfaces else []


def _closure(start: str, next_of: Callable[[str], set[str]]) -> set[str]:
    """Holds `start` itself only if it lies on a cycle."""
    return set(reachable(next_of(start), next_of))
