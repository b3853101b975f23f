"""Publishing by the route that fits (nothing, a difference or a copy), and removal."""

import json
from collections.abc import Callable, Collection, Mapping
from dataclasses import asdict, dataclass, fields, replace
from datetime import UTC, datetime
from typing import Any, Literal

from codehop_queries.crossrepo import interfaces
from codehop_queries.crossrepo.relink import relink
from codehop_queries.db.database import Database, OutOfMemory, Row, Transaction
from codehop_queries.db.projects import UnknownProject
from codehop_queries.db.vectors import drop_orphans
from codehop_queries.model.amendment import Amendment, Unfit
from codehop_queries.model.rows import Graph
from codehop_queries.model.schema import FORMAT_VERSION
from codehop_queries.publishing import amending, copies, difference, keeping, switch
from codehop_queries.publishing.draft import Draft, release
from codehop_queries.publishing.identity import Identity, check_identity, described
from codehop_queries.publishing.indexes import ensure_indexes
from codehop_queries.publishing.leases import Lease
from codehop_queries.publishing.ledger import Ledger, save
from codehop_queries.publishing.loading import Copy
from codehop_queries.publishing.manifest import Manifest, count_files, file_parts
from codehop_queries.publishing.validation import check_graph, check_project_name

Progress = Callable[[str, int, int], None]


@dataclass(frozen=True)
class Published:
    """What a project now holds, and what was written to get there."""

    project: str
    generation: int
    route: Literal["unchanged", "difference", "copy"]
    files: int
    nodes: int
    edges: int
    changed_files: int = 0
    nodes_written: int = 0
    nodes_deleted: int = 0
    edges_written: int = 0
    edges_deleted: int = 0


def publish(
    database: Database,
    project: str,
    graph: Graph,
    *,
    commit: str | None = None,
    dirty: bool = False,
    root: str | None = None,
    origin: str | None = None,
    details: Mapping[str, Any] | None = None,
    progress: Progress | None = None,
    rebuild: bool = False,
    identity: Identity | None = None,
    force: bool = False,
    fingerprint: str | None = None,
    lease: Lease | None = None,
    draft: Draft | None = None,
) -> Published:
    """Make `graph` the project's graph. Safe to repeat, to kill, and to run twice at once.

    `progress` gets a stage ("compare", "load", "switch" or "sweep"), the work done and the total.
    `rebuild` writes a whole copy whatever the digests say, which mends a graph edited by hand.
    `identity` takes the place of `root` and `origin`, and must be the project's own unless `force`.
    `fingerprint` is kept for `reaffirm`. With a `lease`, nothing is published once it is lost.
    A `draft` has been given some of the graph's rows already.
    """
    check_project_name(project)
    check_graph(graph)
    description = {
        "name": project,
        "commit": commit,
        "dirty": dirty,
        **dict.fromkeys(field.name for field in fields(Identity)),
        **(asdict(identity) if identity else {"root": root, "origin": origin}),
        "fingerprint": fingerprint,
        "details": json.dumps(details or {}),
        "files": sum(node.label == "File" for node in graph.nodes),
        "nodes": len(graph.nodes),
        "edges": len(graph.edges),
        "format_version": FORMAT_VERSION,
    }
    job = _Job(database, project, Manifest(graph), description, progress or (lambda *_: None))
    job.identity, job.lease = None if force else identity, lease
    job.interface, job.draft = interfaces.pack(graph.interface), draft
    ensure_indexes(database)
    copies.sweep_abandoned(database)
    published = job.run(rebuild)
    relink(database)
    return published


def publish_amendment(
    database: Database,
    project: str,
    amendment: Amendment,
    *,
    fingerprints: tuple[str, str],
    commit: str | None,
    dirty: bool,
    details: Mapping[str, Any],
    identity: Identity,
) -> Published:
    """Amend a graph that was made from the first fingerprint's inputs, or else raise `Unfit`."""
    interface = interfaces.pack(amendment.interface)

    def work(transaction: Transaction, ledger: Ledger) -> Published:
        stored = described(transaction, project)
        if not (stored and ledger.live and stored["fingerprint"] == fingerprints[0]):
            raise Unfit("the graph was made from other files than the record")
        written = amending.write(transaction, project, ledger.live, amendment)
        if interface:
            interfaces.record(transaction, project, interface)
        ledger.generation += 1
        save(transaction, ledger)
        nodes, edges = stored["nodes"] + written.more_nodes, stored["edges"] + written.more_edges
        properties = {
            **asdict(identity),
            "name": project,
            "commit": commit,
            "dirty": dirty,
            "fingerprint": fingerprints[1],
            "details": json.dumps(details),
            "nodes": nodes,
            "edges": edges,
            "generation": ledger.generation,
            "indexed_at": _now(),
        }
        transaction.run("publishing/describe_project", properties=properties)
        return Published(
            *(project, ledger.generation, "difference", stored["files"], nodes, edges),
            *(written.files, written.nodes_written, written.nodes_deleted),
            *(written.edges_written, written.edges_deleted),
        )

    try:
        published = switch.locked(database, project, work)
    except (difference.Tampered, OutOfMemory) as error:
        raise Unfit("it cannot be written in place") from error
    relink(database)
    return published


def reaffirm(
    database: Database,
    project: str,
    fingerprint: str,
    *,
    identity: Identity | None = None,
    lease: Lease | None = None,
) -> Row | None:
    """If the project was made from inputs with this fingerprint, note the time and describe it.

    None if it was not, and has to be published. The other arguments are as for `publish`.
    """

    def note(transaction: Transaction, ledger: Ledger) -> Row | None:
        stored = described(transaction, project)
        if stored is None or stored["fingerprint"] != fingerprint:
            return None
        properties = {
            "name": project,
            "indexed_at": _now(),
            **(asdict(identity) if identity else {}),
        }
        transaction.run("publishing/describe_project", properties=properties)
        if lease:
            lease.confirm(transaction)
        return stored

    check_project_name(project)
    ensure_indexes(database)
    copies.sweep_abandoned(database)
    relink(database)
    return switch.locked(database, project, note)


def admit(database: Database, project: str, identity: Identity, files: Collection[str]) -> None:
    """Refuse now what `publish` would refuse as another repository, before the work of a graph."""
    ensure_indexes(database)
    switch.locked(
        database,
        project,
        lambda tx, ledger: check_identity(tx, project, ledger.live, identity, files),
    )


def remove(database: Database, project: str) -> None:
    """Delete a project, and set aside what others added to it. Readers see it whole or gone."""

    def withdraw(transaction: Transaction, ledger: Ledger) -> str:
        if ledger.format_version is None:
            names = (row["project"]["name"] for row in transaction.run("projects/list"))
            raise UnknownProject(project, names)
        keeping.delete_project(transaction, project)
        interfaces.record(transaction, project, None)
        return _replace_copy(transaction, ledger, None)

    check_project_name(project)
    ensure_indexes(database)
    copies.sweep_abandoned(database)
    copies.sweep(database, project, switch.locked(database, project, withdraw))
    relink(database)
    drop_orphans(database)


@dataclass
class _Job:
    database: Database
    project: str
    manifest: Manifest
    description: dict[str, Any]
    progress: Progress
    identity: Identity | None = None
    lease: Lease | None = None
    interface: tuple[interfaces.Packed, interfaces.Packed] | None = None
    draft: Draft | None = None

    def run(self, rebuild: bool) -> Published:
        if copy := self.draft and self.draft.take():
            return self._copy(copy)
        self.progress("compare", 0, 1)
        try:
            published = (
                None if rebuild else switch.locked(self.database, self.project, self._update)
            )
        except (difference.Tampered, OutOfMemory):
            published = None
        self.progress("compare", 1, 1)
        return published or self._copy(Copy(self.database, self.project))

    def _update(self, transaction: Transaction, ledger: Ledger) -> Published | None:
        """Compare and write under one lock. None when only a copy will do."""
        if ledger.live is None or ledger.format_version != FORMAT_VERSION:
            return None
        self._admit(transaction, ledger)
        found = difference.find(transaction, ledger.live, self.manifest)
        if not found.is_small:
            return None
        interfaces.record(transaction, self.project, self.interface)
        if not found.parts:
            return self._describe(transaction, ledger)
        written, deleted = difference.apply(
            transaction, self.project, ledger.live, self.manifest, found
        )
        ledger.generation += 1
        save(transaction, ledger)
        return replace(
            self._describe(transaction, ledger),
            route="difference",
            changed_files=count_files(found.parts),
            nodes_written=len(found.written),
            nodes_deleted=len(found.deleted),
            edges_written=written,
            edges_deleted=deleted,
        )

    def _copy(self, copy: Copy) -> Published:
        database, project, key = self.database, self.project, copy.key
        total = self.description["nodes"] + self.description["edges"]
        copy.wrote = lambda: self.progress("load", copy.rows, total)
        held = key
        try:
            copy.complete(self.manifest)
            self.progress("switch", 0, 1)
            published, held = switch.locked(
                database, project, lambda tx, ledger: self._switch(tx, ledger, key)
            )
            switch.settle(database, project)
            self.progress("switch", 1, 1)
            self.progress("sweep", 0, 1)
            copies.sweep(database, project, held)
        except Exception:
            release(database, project, held)
            raise
        self.progress("sweep", 1, 1)
        return published

    def _switch(self, transaction: Transaction, ledger: Ledger, key: str) -> tuple[Published, str]:
        copies.renew(transaction, self.project, key)
        self._admit(transaction, ledger)
        transaction.run("publishing/forget_copy", key=key)
        changed = difference.changed_parts(transaction, ledger.live, self.manifest)
        before = transaction.run("projects/state", project=self.project)[0]["project"] or {}
        interfaces.record(transaction, self.project, self.interface, is_copy=True)
        old = _replace_copy(transaction, ledger, key)
        published = self._describe(transaction, ledger)
        return replace(
            published,
            route="copy",
            changed_files=count_files(changed),
            nodes_written=published.nodes,
            nodes_deleted=before.get("nodes", 0),
            edges_written=published.edges,
            edges_deleted=before.get("edges", 0),
        ), old

    def _admit(self, transaction: Transaction, ledger: Ledger) -> None:
        if self.identity:
            files = file_parts(self.manifest.parts)
            check_identity(transaction, self.project, ledger.live, self.identity, files)

    def _describe(self, transaction: Transaction, ledger: Ledger) -> Published:
        """Every route's deciding transaction comes here, so this is where the lease must hold."""
        if self.lease:
            self.lease.confirm(transaction)
        properties = {
            **self.description,
            "generation": ledger.generation,
            "indexed_at": _now(),
        }
        transaction.run("publishing/describe_project", properties=properties)
        counts = {name: self.description[name] for name in ("files", "nodes", "edges")}
        return Published(self.project, ledger.generation, "unchanged", **counts)


def _now() -> str:
    return datetime.now(UTC).isoformat(timespec="seconds")


def _replace_copy(transaction: Transaction, ledger: Ledger, new: str | None) -> str:
    """Begin the switch, and return the key of the old copy, which this process is to sweep."""
    old = ledger.live or copies.new_key()
    copies.claim(transaction, ledger.project, old, condemned=True)
    switch.begin(ledger, old=old, new=new)
    return old
