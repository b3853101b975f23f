"""Publishing by the strategy that fits (nothing, a difference or a version), and removal."""

import json
from collections.abc import Callable, Collection, Mapping
from dataclasses import asdict, dataclass, fields, replace
from datetime import UTC, datetime
from typing import Any, Literal

from codehop_queries.crossrepo import interfaces
from codehop_queries.db.database import Database, OutOfMemory, Row, Transaction
from codehop_queries.db.projects import UnknownProject
from codehop_queries.db.vectors import drop_orphans
from codehop_queries.model.amendment import Amendment, Unfit
from codehop_queries.model.rows import Graph
from codehop_queries.model.schema import FORMAT_VERSION
from codehop_queries.publishing import additions, amending, cleanup, cutover, difference
from codehop_queries.publishing.digests import DigestedGraph, count_files, file_paths
from codehop_queries.publishing.identity import Identity, check_identity, described
from codehop_queries.publishing.indexes import ensure_indexes
from codehop_queries.publishing.leases import Lease
from codehop_queries.publishing.links import relink
from codehop_queries.publishing.preloading import Preloader, release
from codehop_queries.publishing.staging import StagedVersion
from codehop_queries.publishing.state import ProjectState, save
from codehop_queries.publishing.validation import check_graph, check_project_name

Progress = Callable[[str, int, int], None]


@dataclass(frozen=True)
class Published:
    """What a project now holds, and what was written to get there."""

    project: str
    generation: int
    strategy: Literal["unchanged", "difference", "staged"]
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
    preloader: Preloader | None = None,
) -> Published:
    """Make `graph` the project's graph. Safe to repeat, to kill, and to run twice at once.

    `progress` gets a stage ("compare", "load", "cutover" or "sweep"), the work done and the total.
    `rebuild` writes a whole version whatever the digests say, which mends a graph edited by hand.
    `identity` takes the place of `root` and `origin`, and must be the project's own unless `force`.
    `fingerprint` is kept for `reaffirm`. With a `lease`, nothing is published once it is lost.
    A `preloader` has been given some of the graph's rows already.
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
    job = _Job(database, project, DigestedGraph(graph), description, progress or (lambda *_: None))
    job.identity, job.lease = None if force else identity, lease
    job.interface, job.preloader = interfaces.pack(graph.interface), preloader
    ensure_indexes(database)
    cleanup.sweep_abandoned(database)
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

    def work(transaction: Transaction, state: ProjectState) -> Published:
        stored = described(transaction, project)
        if not (stored and state.live and stored["fingerprint"] == fingerprints[0]):
            raise Unfit("the graph was made from other files than the record")
        written = amending.write(transaction, project, state.live, amendment)
        if interface:
            interfaces.record(transaction, project, interface)
        state.generation += 1
        save(transaction, state)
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
            "generation": state.generation,
            "indexed_at": _now(),
        }
        transaction.run("publishing/describe_project", properties=properties)
        return Published(
            *(project, state.generation, "difference", stored["files"], nodes, edges),
            *(written.files, written.nodes_written, written.nodes_deleted),
            *(written.edges_written, written.edges_deleted),
        )

    try:
        published = cutover.locked(database, project, work)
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

    def note(transaction: Transaction, state: ProjectState) -> Row | None:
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
    cleanup.sweep_abandoned(database)
    relink(database)
    return cutover.locked(database, project, note)


def admit(database: Database, project: str, identity: Identity, files: Collection[str]) -> None:
    """Refuse now what `publish` would refuse as another repository, before the work of a graph."""
    ensure_indexes(database)
    cutover.locked(
        database,
        project,
        lambda tx, state: check_identity(tx, project, state.live, identity, files),
    )


def remove(database: Database, project: str) -> None:
    """Delete a project, and set aside what others added to it. Readers see it whole or gone."""

    def withdraw(transaction: Transaction, state: ProjectState) -> str:
        if state.format_version is None:
            names = (row["project"]["name"] for row in transaction.run("projects/list"))
            raise UnknownProject(project, names)
        additions.delete_project(transaction, project)
        interfaces.record(transaction, project, None)
        return _begin_cutover(transaction, state, None)

    check_project_name(project)
    ensure_indexes(database)
    cleanup.sweep_abandoned(database)
    cleanup.sweep(database, project, cutover.locked(database, project, withdraw))
    relink(database)
    drop_orphans(database)


@dataclass
class _Job:
    database: Database
    project: str
    digested: DigestedGraph
    description: dict[str, Any]
    progress: Progress
    identity: Identity | None = None
    lease: Lease | None = None
    interface: tuple[interfaces.Packed, interfaces.Packed] | None = None
    preloader: Preloader | None = None

    def run(self, rebuild: bool) -> Published:
        if version := self.preloader and self.preloader.take():
            return self._version(version)
        self.progress("compare", 0, 1)
        try:
            published = (
                None if rebuild else cutover.locked(self.database, self.project, self._update)
            )
        except (difference.Tampered, OutOfMemory):
            published = None
        self.progress("compare", 1, 1)
        return published or self._version(StagedVersion(self.database, self.project))

    def _update(self, transaction: Transaction, state: ProjectState) -> Published | None:
        """Compare and write under one lock. None when only a version will do."""
        if state.live is None or state.format_version != FORMAT_VERSION:
            return None
        self._admit(transaction, state)
        found = difference.find(transaction, state.live, self.digested)
        if not found.is_small:
            return None
        interfaces.record(transaction, self.project, self.interface)
        if not found.files:
            return self._describe(transaction, state)
        written, deleted = difference.apply(
            transaction, self.project, state.live, self.digested, found
        )
        state.generation += 1
        save(transaction, state)
        return replace(
            self._describe(transaction, state),
            strategy="difference",
            changed_files=count_files(found.files),
            nodes_written=len(found.written),
            nodes_deleted=len(found.deleted),
            edges_written=written,
            edges_deleted=deleted,
        )

    def _version(self, version: StagedVersion) -> Published:
        database, project, key = self.database, self.project, version.key
        total = self.description["nodes"] + self.description["edges"]
        version.wrote = lambda: self.progress("load", version.rows, total)
        held = key
        try:
            version.complete(self.digested)
            self.progress("cutover", 0, 1)
            published, held = cutover.locked(
                database, project, lambda tx, state: self._cut_over(tx, state, key)
            )
            cutover.finish_cutover(database, project)
            self.progress("cutover", 1, 1)
            self.progress("sweep", 0, 1)
            cleanup.sweep(database, project, held)
        except Exception:
            release(database, project, held)
            raise
        self.progress("sweep", 1, 1)
        return published

    def _cut_over(
        self, transaction: Transaction, state: ProjectState, key: str
    ) -> tuple[Published, str]:
        cleanup.renew(transaction, self.project, key)
        self._admit(transaction, state)
        transaction.run("publishing/forget_version", key=key)
        changed = difference.changed_files(transaction, state.live, self.digested)
        before = transaction.run("projects/state", project=self.project)[0]["project"] or {}
        interfaces.record(transaction, self.project, self.interface, is_copy=True)
        old = _begin_cutover(transaction, state, key)
        published = self._describe(transaction, state)
        return replace(
            published,
            strategy="staged",
            changed_files=count_files(changed),
            nodes_written=published.nodes,
            nodes_deleted=before.get("nodes", 0),
            edges_written=published.edges,
            edges_deleted=before.get("edges", 0),
        ), old

    def _admit(self, transaction: Transaction, state: ProjectState) -> None:
        if self.identity:
            files = file_paths(self.digested.files)
            check_identity(transaction, self.project, state.live, self.identity, files)

    def _describe(self, transaction: Transaction, state: ProjectState) -> Published:
        """Every strategy's deciding transaction comes here, so this is where the lease must hold."""
        if self.lease:
            self.lease.confirm(transaction)
        properties = {
            **self.description,
            "generation": state.generation,
            "indexed_at": _now(),
        }
        transaction.run("publishing/describe_project", properties=properties)
        counts = {name: self.description[name] for name in ("files", "nodes", "edges")}
        return Published(self.project, state.generation, "unchanged", **counts)


def _now() -> str:
    return datetime.now(UTC).isoformat(timespec="seconds")


def _begin_cutover(transaction: Transaction, state: ProjectState, new: str | None) -> str:
    """Begin the cut-over, and return the key of the old version, which this process is to sweep."""
    old = state.live or cleanup.new_key()
    cleanup.claim(transaction, state.project, old, condemned=True)
    cutover.begin(state, old=old, new=new)
    return old
