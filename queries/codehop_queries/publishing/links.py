"""Stores each project's interface, and keeps the links between projects up to date.

Storing an interface marks the projects whose links it may change, in the transaction that
publishes, so a killed job cannot lose the mark. Any process may then `relink` them. Both happen
under one lock, so whichever of two projects comes second sees the first.
"""

from collections.abc import Iterable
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
from codehop_queries.publishing import additions
from codehop_queries.publishing.cutover import finish_cutover
from codehop_queries.publishing.digests import digest, encode

Side = TypeVar("Side", Exports, Imports)
PackedInterface = list[Row]
"""The exports and the imports, each as its keys, its compressed content and its digest."""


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
    before = _locked_keys(transaction)
    transaction.run("crossrepo/put", project=project, exports=exports, imports=imports)
    after = _locked_keys(transaction)

    old, new = ProviderIndex(before.values()), ProviderIndex(after.values())
    concerned = {project}
    if exports_changed:
        concerned |= old.consumers(project) | new.consumers(project)
    providers = {name: {*after[name].providers, *new.providers(name)} for name in concerned}
    marks = [[name, sorted(each)] for name, each in providers.items() if each]
    transaction.run("crossrepo/mark_stale", marks=marks)
    transaction.run("crossrepo/drop_withdrawn")


def relink(database: Database, projects: Iterable[str] | None = None) -> None:
    """Recompute the links that leave some projects, or all marked ones. One transaction each."""
    if projects is None:
        projects = database.read("crossrepo/stale")[0]["projects"]
    for project in projects:
        while in_cutover := database.writing(partial(_relink, project=project)):
            for name in in_cutover:
                finish_cutover(database, name)


def _relink(transaction: Transaction, project: str) -> list[str]:
    """Returns the projects whose cut-over must end first, if there are any."""
    keys = _locked_keys(transaction)
    if project not in keys or not keys[project].is_stale:
        return []
    involved = {project, *keys[project].providers}
    if in_cutover := [name for name in involved if name in keys and keys[name].in_cutover]:
        return in_cutover
    links = _links_from(transaction, project, ProviderIndex(keys.values()))
    _write(transaction, project, links)
    _write_dependencies(transaction, project, links)
    providers = sorted({ends.project for ends in links})
    transaction.run("crossrepo/mark_linked", project=project, providers=providers)
    transaction.run("crossrepo/drop_withdrawn")
    return []


def _links_from(transaction: Transaction, project: str, index: ProviderIndex) -> Links:
    exports_of = cache(partial(_stored, transaction, Exports))
    imports = _stored(transaction, Imports, project)
    links = Links()
    for language, uses in imports.uses.items():
        catalog = Catalog(language, index.providers, exports_of)
        link_imported(links, catalog, project, uses, imports.method_sets.get(language, ()))
    servers = index.exporters(imports.keys) if imports.requests else ()
    routes = {name: exports_of(name).routes for name in sorted(servers)}
    link_requests(links, project, imports.requests, routes)
    listeners = index.exporters(each.key for each in imports.senders) - {project}
    receivers = {name: exports_of(name).receivers for name in sorted(listeners)}
    link_channels(links, imports.senders, receivers)
    return links


def _write(transaction: Transaction, project: str, links: Links) -> None:
    """Write only the difference."""
    fresh, stale = dict(links), []
    stored = transaction.run("crossrepo/edges", project=project)[0]["edges"]
    for *ends, element, properties in stored:
        if fresh.get(Ends(*ends)) == additions.without_additions(ends[0], properties):
            del fresh[Ends(*ends)]
        else:
            stale.append(element)
    additions.delete_edges(transaction, stale)
    if fresh:
        rows = [[*ends, properties] for ends, properties in fresh.items()]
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


def _locked_keys(transaction: Transaction) -> dict[str, InterfaceKeys]:
    """Take the database-wide lock, which also holds up every cut-over, and read the keys."""
    transaction.run("publishing/lock_global")
    return {row[0]: InterfaceKeys(*row) for row in transaction.run("crossrepo/keys")[0]["rows"]}


def _packed(side: Exports | Imports) -> Row:
    return {"keys": side.keys, "content": source.pack(encode(side)), "digest": digest(side).hex()}


def _stored(transaction: Transaction, side: type[Side], project: str) -> Side:
    rows = transaction.run("crossrepo/content", project=project, side=side.__name__.lower())
    content = rows[0]["content"]
    return msgspec.msgpack.decode(source.unpack(content), type=side) if content else side()
