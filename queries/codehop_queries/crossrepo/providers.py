"""Finds which projects may depend on which, from the keys of their interfaces alone."""

from collections import defaultdict
from collections.abc import Callable, Iterable
from typing import NamedTuple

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
    """Providers and consumers are transitive, since a provider may re-export another's names.

    A view has providers and consumers, and is neither to any project.
    """

    def __init__(self, interfaces: Iterable[InterfaceKeys]) -> None:
        self._interfaces = {interface.project: interface for interface in interfaces}
        self._exporters: dict[str, set[str]] = defaultdict(set)
        self._importers: dict[str, set[str]] = defaultdict(set)
        self.synced = {name for name, each in self._interfaces.items() if each.is_synced}
        for interface in self._interfaces.values():
            if interface.base:
                continue
            for key in interface.export_keys:
                self._exporters[key].add(interface.project)
            for key in interface.import_keys:
                self._importers[key].add(interface.project)

    def exporters(self, keys: Iterable[str]) -> set[str]:
        return {name for key in keys for name in self._exporters.get(key, ())}

    def importers(self, keys: Iterable[str]) -> set[str]:
        return {name for key in keys for name in self._importers.get(key, ())}

    def providers(self, project: str) -> set[str]:
        return self._closure(project, lambda each: self.exporters(each.import_keys))

    def consumers(self, project: str) -> set[str]:
        return self._closure(project, lambda each: self.importers(each.export_keys))

    def _closure(self, start: str, next_of: Callable[[InterfaceKeys], set[str]]) -> set[str]:
        """Holds `start` itself only if it lies on a cycle."""
        nearest = next_of(self._interfaces[start]) if start in self._interfaces else ()
        return set(reachable(nearest, lambda name: next_of(self._interfaces[name])))
