"""Stores each project's interface, and keeps the links between projects up to date.

Storing an interface marks the projects whose links it may change, in the transaction that
publishes, so a killed job cannot lose the mark. Any process may then `relink` them. Both happen
under one lock, so whichever of two projects comes second sees the first.

A view is linked as though it were the team's project of which it is a view. Those links, in both
directions, are the view's own, and have types that no other question follows.
"""

from collections.abc import Callable, Iterable, Mapping
from functools import cache, partial
from typing import TypeVar

import msgspec

from codehop_queries.crossrepo.catalog import Catalog
from codehop_queries.crossrepo.channels import link_channels
from codehop_queries.crossrepo.edges import Ends, Links
from codehop_queries.crossrepo.imported import link_imported
from codehop_queries.crossrepo.providers import InterfaceKeys, ProviderIndex
from codehop_queries.crossrepo.requests import link_requests
from codehop_queries.db import source
from codehop_queries.db.database import Database, Row, Transaction
from codehop_queries.model.interface import Exports, Imports, Interface
from codehop_queries.model.structure import Use, dependencies
from codehop_queries.model.views import LINK_PREFIX
from codehop_queries.publishing import additions, interface_keys
from codehop_queries.publishing.cutover import finish_cutover
from codehop_queries.publishing.digests import digest, encode

Side = TypeVar("Side", Exports, Imports)
PackedInterface = list[Row]
"""The exports and the imports, each as its keys, its compressed content and its digest."""
_Keys = Mapping[str, InterfaceKeys]


def pack(interface: Interface | None) -> PackedInterface | None:
    return None if interface is None else [_packed(interface.exports), _packed(interface.imports)]


def store_interface(
    transaction: Transaction,
    project: str,
    packed: PackedInterface | None,
    *,
    is_staged: bool = False,
) -> None:
    """Make `packed` the project's interface. None withdraws it.

    A staged version has its links checked even if its interface is the same: it may be a repair.
    """
    exports, imports = packed or [{"keys": [], "content": b"", "digest": ""}] * 2
    stored = transaction.run("crossrepo/digests", project=project)[0]
    exports_changed = is_staged or stored["exports"] != exports["digest"]
    if not exports_changed and stored["imports"] == imports["digest"]:
        return
    before = _lock_with_consumers(transaction, project)
    transaction.run("crossrepo/put", project=project, exports=exports, imports=imports)
    _mark(transaction, project, before, exports_changed)
    transaction.run("crossrepo/drop_withdrawn", project=project)


def set_base(transaction: Transaction, project: str, base: str | None) -> None:
    """Say which team's project another stands in for, if any, and have its links made again."""
    before = _lock_with_consumers(transaction, project)
    transaction.run("views/set_base", project=project, base=base)
    if project in before:
        _mark(transaction, project, before, exports_changed=True)


def relink(database: Database, projects: Iterable[str] | None = None) -> None:
    """Recompute the links that leave some projects, or all marked ones. One transaction each."""
    if projects is None:
        projects = database.read("crossrepo/stale")[0]["projects"]
    for project in projects:
        while in_cutover := database.writing(partial(_relink, project=project)):
            for name in in_cutover:
                finish_cutover(database, name)


def _mark(transaction: Transaction, project: str, before: _Keys, exports_changed: bool) -> None:
    """Mark all whose links may change with a project. A view's change marks only that view."""
    near = interface_keys.with_consumers(transaction, project)
    near |= interface_keys.named(transaction, before.keys() - near.keys())
    after = interface_keys.with_providers(transaction, near | interface_keys.of_views(transaction))
    old, new = ProviderIndex(before.values()), ProviderIndex(after.values())
    own, concerned = after[project], {project}
    if exports_changed:
        concerned |= old.consumers(project) | new.consumers(project)
    due = {project: concerned.union(own.peers if exports_changed else ())}
    if not (own.base or own.peers):
        due.clear()
    if not (own.base and before.get(project, own).base):
        providers = {name: {*after[name].providers, *new.providers(name)} for name in concerned}
        if own.base:
            providers[project] = set(own.providers)
        marks = [[name, sorted(each)] for name, each in providers.items() if each]
        transaction.run("crossrepo/mark_stale", marks=marks)
        for view in after.values():
            if view.base not in (None, project) and view is not own:
                sources = concerned & {*view.peers, *new.consumers(view.project)}
                if exports_changed and project in {*view.peers, *new.providers(view.project)}:
                    sources.add(view.project)
                due[view.project] = sources
    marks = [
        [name, sorted({*after[name].due, *sources}), sorted(_reach(after[name], sources, new))]
        for name, sources in due.items()
        if sources
    ]
    transaction.run("crossrepo/mark_due", marks=marks)


def _reach(view: InterfaceKeys, sources: set[str], index: ProviderIndex) -> set[str]:
    """The projects that a view has links with, or may get any with."""
    return {*view.peers, *sources, *index.providers(view.project)} - {view.project}


def _relink(transaction: Transaction, project: str) -> list[str]:
    """Returns the projects whose cut-over must end first, if there are any."""
    transaction.run("publishing/lock_global")
    own = interface_keys.named(transaction, [project]).get(project)
    if own is None or not own.is_stale:
        return []
    # A mark lists all that the project may get links with.
    involved = {project, *own.providers, *own.peers}
    keys = {project: own} | interface_keys.named(transaction, involved - {project})
    if own.base:
        keys |= interface_keys.with_consumers(transaction, project)
        keys |= interface_keys.named(transaction, {*own.due} - keys.keys())
        keys = interface_keys.with_providers(transaction, keys)
    if in_cutover := [name for name in involved if name in keys and keys[name].in_cutover]:
        return in_cutover
    index, peers, libraries = ProviderIndex(keys.values()), None, None
    if own.base:
        libraries = sorted(index.providers(project) - {own.base})
        peers = sorted({*libraries, *index.consumers(project)} - {own.base})
        _relink_view(transaction, own, own.base, keys)
        providers = []
    else:
        exports_of = cache(partial(_stored, transaction, Exports))
        links = _links_from(_stored(transaction, Imports, project), project, index, exports_of)
        _write(transaction, project, links)
        _write_dependencies(transaction, project, links)
        providers = sorted({ends.project for ends in links})
        for former in own.due:  # It was a view until now.
            _write(transaction, former, Links(), view=project)
    transaction.run(
        "crossrepo/mark_linked",
        project=project,
        providers=providers,
        peers=peers,
        libraries=libraries,
    )
    transaction.run("crossrepo/drop_withdrawn", project=project)
    return []


def _relink_view(transaction: Transaction, view: InterfaceKeys, base: str, keys: _Keys) -> None:
    """The links are found with the view under its base's name, which a URL's host may be."""
    name = view.project
    world = {**keys, base: view._replace(project=base, base=None, is_synced=True)}
    index = ProviderIndex(world.values())
    exports_of = cache(lambda each: _stored(transaction, Exports, name if each == base else each))
    for project in view.due:
        links, into_view = Links(), Links()
        if project == name or (project != base and project in keys and not keys[project].base):
            imports = _stored(transaction, Imports, project)
            links = _links_from(imports, base if project == name else project, index, exports_of)
        for ends in [each for each in links if each.project == base]:
            into_view[ends._replace(project=name)] = links.pop(ends)
        if project == name:
            _write(transaction, name, into_view)
            _write_dependencies(transaction, name, Links())
        _write(transaction, project, links if project == name else into_view, view=name)


def _links_from(
    imports: Imports, project: str, index: ProviderIndex, exports_of: Callable[[str], Exports]
) -> Links:
    links = Links()
    for language, uses in imports.uses.items():
        catalog = Catalog(language, index.libraries, exports_of, index.synced)
        link_imported(links, catalog, project, uses, imports.method_sets.get(language, ()))
    servers = index.exporters(imports.keys) if imports.requests else ()
    routes = {name: exports_of(name).routes for name in sorted(servers)}
    link_requests(links, project, imports.requests, routes)
    listeners = index.exporters(each.key for each in imports.senders) - {project}
    receivers = {name: exports_of(name).receivers for name in sorted(listeners)}
    link_channels(links, imports.senders, receivers)
    return links


def _write(transaction: Transaction, project: str, links: Links, view: str | None = None) -> None:
    """Write only the difference from the links that leave a project: a `view`'s, or the plain."""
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


def _write_dependencies(transaction: Transaction, project: str, links: Links) -> None:
    """Sum the links up as DEPENDS_ON between Project nodes, and write only the difference."""
    sources = list({ends.source for ends in links})
    found = transaction.run("crossrepo/uses", project=project, sources=sources)[0]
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


def _lock_with_consumers(transaction: Transaction, project: str) -> _Keys:
    """Take the database-wide lock, which also holds up every cut-over, and read the keys."""
    transaction.run("publishing/lock_global")
    return interface_keys.with_consumers(transaction, project)


def _packed(side: Exports | Imports) -> Row:
    return {"keys": side.keys, "content": source.pack(encode(side)), "digest": digest(side).hex()}


def _stored(transaction: Transaction, side: type[Side], project: str) -> Side:
    rows = transaction.run("crossrepo/content", project=project, side=side.__name__.lower())
    content = rows[0]["content"]
    return msgspec.msgpack.decode(source.unpack(content), type=side) if content else side()
