"""Recomputes the links of the projects that `links` has marked, and writes the difference.

A view is linked as though it were the team's project of which it is a view. Those links, in both
directions, are the view's own, and have types that no other question follows.
"""

from collections.abc import Callable, Iterable
from functools import cache, lru_cache, partial
from typing import TypeVar

import msgspec

from codehop_queries.crossrepo.catalog import Catalog
from codehop_queries.crossrepo.channels import link_channels
from codehop_queries.crossrepo.edges import Ends, Links
from codehop_queries.crossrepo.imported import link_imported
from codehop_queries.crossrepo.keys import host_key, path_keys
from codehop_queries.crossrepo.providers import InterfaceKeys, ProviderIndex
from codehop_queries.crossrepo.requests import link_requests
from codehop_queries.db import source
from codehop_queries.db.database import Transaction
from codehop_queries.model.interface import Exports, Imports
from codehop_queries.model.structure import Use, dependencies
from codehop_queries.model.urls import parse_url
from codehop_queries.model.views import LINK_PREFIX
from codehop_queries.publishing import additions, interface_keys, postings
from codehop_queries.publishing.interface_keys import Keys

Side = TypeVar("Side", Exports, Imports)

_EXPORTS_KEPT = 16


class Linker:
    """Works in one transaction, which holds the database-wide lock."""

    def __init__(self, transaction: Transaction) -> None:
        self.written = 0
        self.in_cutover: set[str] = set()
        """The projects whose cut-over must end before some links can be made."""
        self._transaction = transaction
        self._exports_of = lru_cache(_EXPORTS_KEPT)(partial(stored, transaction, Exports))

    def link(self, project: str) -> bool:
        """Whether the project's links are now up to date."""
        own = interface_keys.named(self._transaction, [project]).get(project)
        if own is None or not own.is_stale:
            return True
        return self._link_view(own, own.base) if own.base else self._link_project(own)

    def _link_project(self, own: InterfaceKeys) -> bool:
        transaction, project = self._transaction, own.project
        keys = interface_keys.with_providers(transaction, {project: own})
        imports = stored(transaction, Imports, project)
        index = ProviderIndex(keys.values())
        links = self._links_from(imports, project, index, cache(self._exports_of), [project])
        providers = sorted({ends.project for ends in links})
        if not self._are_whole(keys, {project, *providers, *own.providers, *own.peers}):
            return False
        self.written += _write(transaction, project, links)
        _write_dependencies(transaction, project, links)
        for former in own.due:  # It was a view until now.
            self.written += _write(transaction, former, Links(), view=project)
        self._mark_linked(own, _sources(links), providers=providers, peers=None, libraries=None)
        return True

    def _link_view(self, view: InterfaceKeys, base: str) -> bool:
        """The links are found with the view under its base's name, which a URL's host may be."""
        transaction, name = self._transaction, view.project
        keys = interface_keys.with_consumers(transaction, {name: view})
        keys = interface_keys.with_named(transaction, keys, view.due)
        keys = interface_keys.with_providers(transaction, keys)
        index = ProviderIndex(keys.values())
        libraries, users = index.providers(name), index.consumers(name)
        if path_keys(view.import_keys):
            libraries |= postings.servers(transaction, stored(transaction, Imports, name).requests)
        if path_keys(view.export_keys):
            routes = postings.served(self._exports_of(name).routes)
            users |= postings.callers(transaction, base, routes)
        if not self._are_whole(keys, {name, *libraries, *view.providers, *view.peers}):
            return False
        world = keys | {base: view._replace(project=base, base=None, is_synced=True)}
        index = ProviderIndex(world.values())
        exports_of = cache(lambda each: self._exports_of(name if each == base else each))
        sources = None
        for project in view.due:
            links, into_view = Links(), Links()
            if project == name or (project != base and project in keys and not keys[project].base):
                imports = stored(transaction, Imports, project)
                user = base if project == name else project
                links = self._links_from(imports, user, index, exports_of, [user, base])
            for ends in [each for each in links if each.project == base]:
                into_view[ends._replace(project=name)] = links.pop(ends)
            if project == name:
                self.written += _write(transaction, name, into_view)
                _write_dependencies(transaction, name, Links())
                sources = _sources(links, into_view)
            own = links if project == name else into_view
            self.written += _write(transaction, project, own, view=name)
        peers = sorted((libraries | users) - {base})
        self._mark_linked(
            view, sources, providers=[], peers=peers, libraries=sorted(libraries - {base})
        )
        return True

    def _links_from(
        self,
        imports: Imports,
        project: str,
        index: ProviderIndex,
        exports_of: Callable[[str], Exports],
        also_served_by: Iterable[str],
    ) -> Links:
        links = Links()
        for language, uses in imports.uses.items():
            catalog = Catalog(language, index.libraries, exports_of, index.synced)
            link_imported(links, catalog, project, uses, imports.method_sets.get(language, ()))
        if requests := imports.requests:
            hosts = filter(None, (host_key(parse_url(each.url).host) for each in requests))
            servers = postings.servers(self._transaction, requests)
            servers.update(index.exporters(hosts), also_served_by)
            routes = {name: exports_of(name).routes for name in sorted(servers)}
            link_requests(links, project, requests, routes)
        listeners = index.exporters(each.key for each in imports.senders) - {project}
        receivers = {name: exports_of(name).receivers for name in sorted(listeners)}
        link_channels(links, imports.senders, receivers)
        return links

    def _are_whole(self, keys: Keys, projects: set[str]) -> bool:
        keys = interface_keys.with_named(self._transaction, keys, projects)
        found = {name for name in projects & keys.keys() if keys[name].in_cutover}
        self.in_cutover |= found
        return not found

    def _mark_linked(
        self, own: InterfaceKeys, sources: list[str] | None, **lists: list[str] | None
    ) -> None:
        self._transaction.run(
            "crossrepo/mark_linked", project=own.project, sources=sources, **lists
        )
        if not own.export_keys:
            self._transaction.run("crossrepo/drop_withdrawn", project=own.project)


def stored(transaction: Transaction, side: type[Side], project: str) -> Side:
    """One side of a project's interface, which is empty if it has none."""
    rows = transaction.run("crossrepo/content", project=project, side=side.__name__.lower())
    content = rows[0]["content"]
    return msgspec.msgpack.decode(source.unpack(content), type=side) if content else side()


def _sources(*links: Links) -> list[str]:
    return sorted({ends.source for each in links for ends in each})


def _write(transaction: Transaction, project: str, links: Links, view: str | None = None) -> int:
    """Write only the difference from the links that leave a project: a `view`'s, or the plain.

    Returns its size.
    """
    fresh, stale = dict(links), []
    stored = transaction.run("crossrepo/edges", project=project, view=view)[0]["edges"]
    for edge_type, *rest, element, properties in stored:
        ends = Ends(edge_type.removeprefix(LINK_PREFIX), *rest)
        if fresh.get(ends) == additions.without_additions(ends.type, properties):
            del fresh[ends]
        else:
            stale.append(element)
    additions.delete_edges(transaction, stale)
    if fresh:
        prefix = LINK_PREFIX if view else ""
        rows = [[prefix + e.type, *e[1:], own | {"_view": view}] for e, own in fresh.items()]
        transaction.run("crossrepo/add_edges", project=project, rows=rows)
        additions.restore(transaction, project, [ends.source for ends in fresh])
    return len(stale) + len(fresh)


def _write_dependencies(transaction: Transaction, project: str, links: Links) -> None:
    """Sum the links up as DEPENDS_ON between Project nodes, and write only the difference."""
    found = transaction.run("crossrepo/uses", project=project, sources=_sources(links))[0]
    needs = dependencies(Use(project, *row) for row in found["uses"])
    fresh, stale = {target: properties for (_, target), properties in needs.items()}, []
    for target, element, properties in found["stored"]:
        if fresh.get(target) == additions.without_additions("DEPENDS_ON", properties):
            del fresh[target]
        else:
            stale.append(element)
    additions.delete_edges(transaction, stale)
    if fresh:
        rows = list(map(list, fresh.items()))
        transaction.run("crossrepo/add_dependencies", project=project, rows=rows)
        additions.restore(transaction, project, [""])
