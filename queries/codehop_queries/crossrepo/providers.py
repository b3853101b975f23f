"""Finds which projects may depend on which, from the keys of their interfaces alone."""

from collections import defaultdict
from collections.abc import Iterable
from typing import NamedTuple


class InterfaceKeys(NamedTuple):
    """A row of crossrepo/keys.cypher. `providers` are the projects that it has links to."""

    project: str
    export_keys: list[str]
    import_keys: list[str]
    providers: list[str]
    is_stale: bool
    in_cutover: bool


class ProviderIndex:
    """Providers and consumers are transitive, since a provider may re-export another's names."""

    def __init__(self, interfaces: Iterable[InterfaceKeys]) -> None:
        self._interfaces = {interface.project: interface for interface in interfaces}
        self._exporters: dict[str, set[str]] = defaultdict(set)
        self._importers: dict[str, set[str]] = defaultdict(set)
        for interface in self._interfaces.values():
            for key in interface.export_keys:
                self._exporters[key].add(interface.project)
            for key in interface.import_keys:
                self._importers[key].add(interface.project)

    def exporters(self, keys: Iterable[str]) -> set[str]:
        return {name for key in keys for name in self._exporters.get(key, ())}

    def providers(self, project: str) -> set[str]:
        return self._closure(project, upstream=True)

    def consumers(self, project: str) -> set[str]:
        return self._closure(project, upstream=False)

    def _closure(self, start: str, upstream: bool) -> set[str]:
        others = self._exporters if upstream else self._importers
        found: set[str] = set()
        pending = [start] if start in self._interfaces else []
        while pending:
            interface = self._interfaces[pending.pop()]
            keys = interface.import_keys if upstream else interface.export_keys
            fresh = {name for key in keys for name in others.get(key, ())} - found
            found |= fresh
            pending += fresh
        return found
