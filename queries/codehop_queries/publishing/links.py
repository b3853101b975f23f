"""Stores each project's interface, and keeps the links between projects up to date.

Storing an interface marks the projects whose links it may change, in the transaction that
publishes, so a killed job cannot lose the mark. That transaction goes on to make their links if it
can, and otherwise any process may `relink` them. All of it happens under one lock, so whichever of
two projects comes second sees the first.
"""

from collections.abc import Iterable, Sequence
from functools import partial
from typing import NamedTuple
from zlib import Z_NO_COMPRESSION

from msgspec import Raw

from codehop_queries.crossrepo.keys import export_keys, import_keys, path_keys
from codehop_queries.crossrepo.providers import InterfaceKeys, ProviderIndex
from codehop_queries.db import source
from codehop_queries.db.database import Database, Row, Transaction
from codehop_queries.model.interface import Exports, Imports, Interface
from codehop_queries.publishing import interface_keys, limits, postings
from codehop_queries.publishing.cutover import finish_cutover
from codehop_queries.publishing.digests import digest, encode
from codehop_queries.publishing.interface_keys import Keys
from codehop_queries.publishing.linking import Linker, stored


class PackedInterface(NamedTuple):
    """An interface, and the compressed content and the digest of each of its sides."""

    interface: Interface
    exports: Row
    imports: Row


_NOTHING = {"content": b"", "digest": ""}
_WITHDRAWN = PackedInterface(Interface(Exports(), Imports()), _NOTHING, _NOTHING)


def pack(interface: Interface | None) -> PackedInterface | None:
    if interface is None:
        return None
    return PackedInterface(interface, _packed(interface.exports), _packed(interface.imports))


def stored_interface(transaction: Transaction, project: str) -> PackedInterface | None:
    if not transaction.run("crossrepo/digests", project=project)[0]["exports"]:
        return None
    exports, imports = stored(transaction, Exports, project), stored(transaction, Imports, project)
    return pack(Interface(exports, imports))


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
    new = packed or _WITHDRAWN
    digests = transaction.run("crossrepo/digests", project=project)[0]
    exports_changed = is_staged or digests["exports"] != new.exports["digest"]
    if not exports_changed and digests["imports"] == new.imports["digest"]:
        return
    before = _lock_with_consumers(transaction, project)
    _put(transaction, project, new)
    _mark(transaction, project, new.interface, before, exports_changed)
    if packed is None:
        transaction.run("crossrepo/drop_withdrawn", project=project)


def set_base(transaction: Transaction, project: str, base: str | None) -> None:
    """Say which team's project another stands in for, if any, and have its links made again."""
    before = _lock_with_consumers(transaction, project)
    transaction.run("views/set_base", project=project, base=base)
    if project in before:
        interface = (stored_interface(transaction, project) or _WITHDRAWN).interface
        _mark(transaction, project, interface, before, exports_changed=True)


def relink(database: Database, projects: Iterable[str] | None = None) -> None:
    """Recompute the links that leave some projects, or all marked ones."""
    left = database.read("crossrepo/stale")[0]["projects"] if projects is None else list(projects)
    while left:
        left, in_cutover = database.writing(partial(_relink_some, projects=left))
        for name in in_cutover:
            finish_cutover(database, name)


def relink_within(transaction: Transaction) -> bool:
    """Recompute as many marked projects' links as a transaction takes. True if that was all."""
    marked = transaction.run("crossrepo/stale")[0]["projects"]
    return not (marked and _relink_some(transaction, marked)[0])


def _relink_some(transaction: Transaction, projects: Sequence[str]) -> tuple[list[str], set[str]]:
    """Returns those that are left, and the projects whose cut-over must end first."""
    _lock(transaction)
    linker = Linker(transaction)
    left = [e for e in projects if linker.written >= limits.LINK_ROWS or not linker.link(e)]
    return left, linker.in_cutover


def _mark(
    transaction: Transaction,
    project: str,
    interface: Interface,
    before: Keys,
    exports_changed: bool,
) -> None:
    """Mark all whose links may change with a project. A view's change marks only that view."""
    alone = interface_keys.named(transaction, [project])
    own, former = alone[project], before.get(project, alone[project])
    routes, concerned = postings.post(transaction, own, interface), {project}
    if exports_changed:
        concerned |= ProviderIndex(before.values()).consumers(project)
        concerned |= postings.callers(transaction, project, routes)
        if own.base:
            routes = postings.served(interface.exports.routes)
            concerned |= postings.callers(transaction, own.base, routes)
    after = interface_keys.with_consumers(transaction, alone)
    after |= interface_keys.with_providers(transaction, alone)
    if concerns_team := not (own.base and former.base):
        after |= interface_keys.of_views(transaction)
    after = interface_keys.with_named(transaction, after, concerned)
    index = ProviderIndex(after.values())
    if exports_changed:
        concerned |= index.consumers(project)
    concerned &= after.keys()
    providers = index.providers(project) | postings.servers(transaction, interface.imports.requests)
    due = {}
    if own.base or own.peers:
        due[project] = concerned.union(own.peers if exports_changed else ())
    if concerns_team:
        gained = {name: set[str]() if own.base else {project} for name in concerned}
        gained[project] = set() if own.base else providers
        lists = {name: sorted(each.union(after[name].providers)) for name, each in gained.items()}
        transaction.run("crossrepo/mark_stale", marks=[[*e] for e in lists.items() if e[1]])
        paths = path_keys([*own.export_keys, *former.export_keys])
        for view in after.values():
            if view.base not in (None, project) and view.project != project:
                due[view.project] = _users_among(view, [after[e] for e in concerned], index)
                if exports_changed and _may_use(view, project, paths, index):
                    due[view.project].add(view.project)
    marks = []
    for name, sources in due.items():
        reach = {*after[name].peers, *sources, *(providers if name == project else [project])}
        if sources:
            marks.append([name, sorted({*after[name].due, *sources}), sorted(reach - {name})])
    if marks:
        transaction.run("crossrepo/mark_due", marks=marks)


def _users_among(
    view: InterfaceKeys, projects: Iterable[InterfaceKeys], index: ProviderIndex
) -> set[str]:
    """Those that have links into a view, or may get any."""
    users, paths = {*view.peers, *index.consumers(view.project)}, path_keys(view.export_keys)
    return {
        each.project
        for each in projects
        if each.project in users or not paths.isdisjoint(each.import_keys)
    }


def _may_use(view: InterfaceKeys, project: str, paths: set[str], index: ProviderIndex) -> bool:
    """`paths` are the keys of the project's routes."""
    is_known = project in view.peers or project in index.providers(view.project)
    return is_known or not paths.isdisjoint(view.import_keys)


def _lock(transaction: Transaction) -> None:
    """Take the database-wide lock, which also holds up every cut-over, and complete the index."""
    transaction.run("publishing/lock_global")
    for project in transaction.run("keys/unposted")[0]["projects"]:
        packed = stored_interface(transaction, project) or _WITHDRAWN
        _put(transaction, project, packed)
        for keys in interface_keys.named(transaction, [project]).values():
            postings.post(transaction, keys, packed.interface)


def _lock_with_consumers(transaction: Transaction, project: str) -> Keys:
    _lock(transaction)
    return interface_keys.with_consumers(transaction, interface_keys.named(transaction, [project]))


def _put(transaction: Transaction, project: str, packed: PackedInterface) -> None:
    transaction.run(
        "crossrepo/put",
        project=project,
        exports=packed.exports | {"keys": export_keys(packed.interface.exports)},
        imports=packed.imports | {"keys": import_keys(packed.interface)},
    )


def _packed(side: Exports | Imports) -> Row:
    encoded = encode(side)
    is_dense = isinstance(side, Exports) and any(each.groups for each in side.libraries.values())
    content = source.pack(encoded, level=Z_NO_COMPRESSION) if is_dense else source.pack(encoded)
    return {"content": content, "digest": digest(Raw(encoded)).hex()}
