"""Publishes or removes a project. It writes nothing, a difference, or a whole staged version."""

import json
from collections.abc import Callable, Collection, Mapping
from dataclasses import asdict, dataclass, fields, replace
from datetime import UTC, datetime
from functools import partial
from typing import Any, Literal, TypeVar

from codehop_queries.db.database import Database, OutOfMemory, Row, Transaction
from codehop_queries.db.projects import UnknownProject
from codehop_queries.db.vectors import drop_orphans
from codehop_queries.model.rows import Change, Graph
from codehop_queries.model.schema import FORMAT_VERSION
from codehop_queries.publishing import (
    additions,
    changes,
    cleanup,
    copying,
    cutover,
    difference,
    links,
    views,
)
from codehop_queries.publishing.digests import DigestedGraph, file_paths
from codehop_queries.publishing.identity import Identity, check_identity, described
from codehop_queries.publishing.indexes import ensure_indexes
from codehop_queries.publishing.leases import Lease
from codehop_queries.publishing.staging import StagedVersion
from codehop_queries.publishing.state import ProjectState, save
from codehop_queries.publishing.upgrade import drop_unused_index
from codehop_queries.publishing.validation import check_graph, check_project_name, check_rows

T = TypeVar("T")
Progress = Callable[[str, int, int], None]
Strategy = Literal["unchanged", "difference", "staged"]


@dataclass(frozen=True)
class Published:
    """What a project now holds, and how it was written."""

    project: str
    generation: int
    strategy: Strategy
    files: int
    nodes: int
    edges: int
    changed_files: int = 0


def publish(
    database: Database,
    project: str,
    graph: Graph,
    *,
    commit: str | None = None,
    dirty: bool = False,
    details: Mapping[str, Any] | None = None,
    progress: Progress | None = None,
    rebuild: bool = False,
    identity: Identity | None = None,
    force: bool = False,
    fingerprint: str | None = None,
    lease: Lease | None = None,
) -> Published:
    """Make `graph` the project's graph. Safe to repeat, to kill, and to run twice at once.

    `progress` gets a stage ("compare", "load", "cutover" or "sweep"), the work done and the total.
    `rebuild` writes a whole version whatever the digests say, which repairs a graph edited by hand.
    `identity` says where the graph comes from, and must be the project's own unless `force`.
    `fingerprint` is kept for `reaffirm`. With a `lease`, nothing is published once it is lost.
    """
    check_project_name(project)
    check_graph(graph)
    description = {
        "commit": commit,
        "dirty": dirty,
        **dict.fromkeys(field.name for field in fields(Identity)),
        **(asdict(identity) if identity else {}),
        "fingerprint": fingerprint,
        "details": json.dumps(details or {}),
        **_counts(graph),
        "format_version": FORMAT_VERSION,
    }
    job = _Job(database, project, DigestedGraph(graph), description, progress or (lambda *_: None))
    job.identity, job.lease = None if force else identity, lease
    job.interface = links.pack(graph.interface)
    ensure_indexes(database)
    cleanup.sweep_abandoned(database)
    published = job.run(rebuild)
    if job.former_format == 1:
        drop_unused_index(database)
    return published


def publish_change(
    database: Database,
    project: str,
    change: Change,
    *,
    fingerprints: tuple[str, str | None],
    commit: str | None,
    dirty: bool,
    details: Mapping[str, Any],
    identity: Identity,
    force: bool = False,
    lease: Lease | None = None,
) -> Published | None:
    """Change the graph that was published with the first fingerprint, and give it the second.

    None if that is not the stored graph, or if the change is too large. Then `publish` all of it.
    """
    before, after = change.before, change.after
    if not changes.is_small(change):
        return None
    check_rows(after)
    interface = links.pack(after.interface)

    def work(transaction: Transaction, state: ProjectState) -> Published | None:
        stored = described(transaction, project)
        is_current = state.live and state.format_version == FORMAT_VERSION
        if not (stored and is_current and stored["fingerprint"] == fingerprints[0]):
            return None
        if not (lease or force):
            views.refuse_teams(transaction, project)
        is_empty = not any(it.nodes or it.edges or it.sources for it in (before, after))
        if interface:  # First, since whoever holds the database-wide lock may wait for the nodes.
            links.store_interface(transaction, project, interface)
        files = 0 if is_empty else changes.apply(transaction, state, change)
        if not is_empty:
            state.generation += 1
            save(transaction, state)
        old, new = _counts(before), _counts(after)
        description = {
            **asdict(identity),
            "commit": commit,
            "dirty": dirty,
            "fingerprint": fingerprints[1],
            "details": json.dumps(details),
            **{name: stored[name] + new[name] - old[name] for name in new},
        }
        published = _describe(transaction, state, description, lease)
        return (
            published
            if is_empty
            else replace(published, strategy="difference", changed_files=files)
        )

    cleanup.sweep_abandoned(database)
    try:
        return _locked_and_linked(database, project, work)
    except (difference.Tampered, OutOfMemory):
        return None


def publish_copy(
    database: Database,
    source: str,
    project: str,
    *,
    fingerprints: tuple[str | None, str | None],
    identity: Identity,
    progress: Callable[[int, int], None],
) -> None:
    """Make a new project as a copy of `source`, less what users added, with the second fingerprint.

    Nothing is made unless the source has the first one throughout, and the project is still new.
    """
    ensure_indexes(database)
    original, key = copying.read_original(database, source), cleanup.new_key()
    stored = original.description
    if not stored or stored["fingerprint"] != fingerprints[0]:
        return

    def cut_over(transaction: Transaction, state: ProjectState) -> str | None:
        cleanup.renew(transaction, project, key)
        if state.format_version is not None:
            return None
        transaction.run("publishing/forget_version", key=key)
        old = _begin_cutover(transaction, state, key)
        own = {"fingerprint": fingerprints[1], "format_version": FORMAT_VERSION}
        _describe(transaction, state, stored | asdict(identity) | own)
        links.store_interface(transaction, project, original.interface, is_staged=True)
        return old

    counts, old = (stored["nodes"], stored["edges"]), None
    cleanup.sweep_abandoned(database)
    cutover.locked(
        database, project, lambda tx, _: cleanup.claim(tx, project, key, condemned=False)
    )
    try:
        made = copying.fill(database, original, project, key, lambda n: progress(n, sum(counts)))
        now = cutover.locked(database, source, lambda _, state: state.generation)
        if made == counts and now == original.generation:
            old = _locked_and_linked(database, project, cut_over)
    finally:
        if old is None:
            cleanup.release(database, project, key)
    if old:
        cleanup.sweep(database, project, old)


def _locked_and_linked(
    database: Database, project: str, work: Callable[[Transaction, ProjectState], T]
) -> T:
    """Call `work` under the project's lock, and bring all links up to date.

    Where that fits the same transaction, no reader ever sees a mark, or waits for one.
    """
    is_linked = False

    def begin(transaction: Transaction, state: ProjectState) -> T:
        nonlocal is_linked
        is_linked = False
        return work(transaction, state)

    def link(transaction: Transaction) -> None:
        nonlocal is_linked
        is_linked = links.relink_within(transaction)

    result = cutover.locked(database, project, begin, link)
    if not is_linked:
        cutover.finish_cutover(database, project)
        links.relink(database)
    return result


def _counts(graph: Graph) -> dict[str, int]:
    files = sum(node.label == "File" for node in graph.nodes)
    return {"files": files, "nodes": len(graph.nodes), "edges": len(graph.edges)}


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
    With a `lease` it sweeps nothing, which a sync does once for all its projects.
    """

    def note(transaction: Transaction, state: ProjectState) -> Row | None:
        stored = described(transaction, project)
        if stored is None or stored["fingerprint"] != fingerprint:
            return None
        _describe(transaction, state, stored | (asdict(identity) if identity else {}), lease)
        return stored

    check_project_name(project)
    if not lease:
        ensure_indexes(database)
        cleanup.sweep_abandoned(database)
    return _locked_and_linked(database, project, note)


def admit(database: Database, project: str, identity: Identity, files: Collection[str]) -> None:
    """Refuse now what `publish` would refuse as another repository, before the work of a graph."""
    ensure_indexes(database)
    cutover.locked(database, project, partial(check_identity, identity, files))


def remove(database: Database, project: str) -> None:
    """Delete a project, and set aside what others added to it. Readers see it whole or gone."""

    def withdraw(transaction: Transaction, state: ProjectState) -> str:
        if state.format_version is None:
            names = (row["project"]["name"] for row in transaction.run("projects/list"))
            raise UnknownProject(project, names)
        additions.delete_project(transaction, project)
        transaction.run("coverage/delete", project=project)
        links.store_interface(transaction, project, None)
        views.settle(transaction, project)
        return _begin_cutover(transaction, state, None)

    check_project_name(project)
    ensure_indexes(database)
    cleanup.sweep_abandoned(database)
    cleanup.sweep(database, project, _locked_and_linked(database, project, withdraw))
    drop_orphans(database)


@dataclass
class _Job:
    """One call of `publish`. `description` holds the properties of the Project node."""

    database: Database
    project: str
    digested: DigestedGraph
    description: dict[str, Any]
    progress: Progress
    identity: Identity | None = None
    lease: Lease | None = None
    interface: links.PackedInterface | None = None
    former_format: int | None = None

    def run(self, rebuild: bool) -> Published:
        self.progress("compare", 0, 1)
        try:
            published = (
                None if rebuild else _locked_and_linked(self.database, self.project, self._update)
            )
        except (difference.Tampered, OutOfMemory):
            published = None
        self.progress("compare", 1, 1)
        return published or self._stage(StagedVersion(self.database, self.project))

    def _update(self, transaction: Transaction, state: ProjectState) -> Published | None:
        """Compare and write under one lock. None when only a staged version will do."""
        if state.live is None or state.format_version != FORMAT_VERSION:
            return None
        self._admit(transaction, state)
        found = difference.find(transaction, state.live, self.digested)
        if not found.is_small:
            return None
        links.store_interface(transaction, self.project, self.interface)
        if found.files:
            difference.apply(transaction, state, self.digested, found)
            state.generation += 1
            save(transaction, state)
        published = _describe(transaction, state, self.description, self.lease)
        strategy: Strategy = "difference" if found.files else "unchanged"
        return replace(published, strategy=strategy, changed_files=len(file_paths(found.files)))

    def _stage(self, version: StagedVersion) -> Published:
        database, project, key = self.database, self.project, version.key
        total = self.description["nodes"] + self.description["edges"]
        version.wrote = lambda: self.progress("load", version.rows, total)
        held = key
        try:
            version.complete(self.digested)
            self.progress("cutover", 0, 1)
            published, held = _locked_and_linked(database, project, partial(self._cut_over, key))
            self.progress("cutover", 1, 1)
            self.progress("sweep", 0, 1)
            cleanup.sweep(database, project, held)
        except Exception:
            cleanup.release(database, project, held)
            raise
        self.progress("sweep", 1, 1)
        return published

    def _cut_over(
        self, key: str, transaction: Transaction, state: ProjectState
    ) -> tuple[Published, str]:
        cleanup.renew(transaction, self.project, key)
        self._admit(transaction, state)
        self.former_format = state.format_version
        transaction.run("publishing/forget_version", key=key)
        changed = difference.changed_files(transaction, state.live, self.digested)
        old = _begin_cutover(transaction, state, key)
        published = _describe(transaction, state, self.description, self.lease)
        links.store_interface(transaction, self.project, self.interface, is_staged=True)
        return replace(published, strategy="staged", changed_files=len(file_paths(changed))), old

    def _admit(self, transaction: Transaction, state: ProjectState) -> None:
        if self.identity:
            check_identity(self.identity, file_paths(self.digested.files), transaction, state)
            if not self.lease:
                views.refuse_teams(transaction, self.project)


def _describe(
    transaction: Transaction, state: ProjectState, description: Row, lease: Lease | None = None
) -> Published:
    """Update the Project node. Each strategy commits with this, so here the lease must hold.

    Only `sync` holds a lease, so one makes the project the team's.
    """
    if lease:
        lease.confirm(transaction)
    now = datetime.now(UTC).isoformat(timespec="seconds")
    stamp = {"name": state.project, "generation": state.generation, "indexed_at": now}
    properties = description | stamp | ({"synced": True} if lease else {})
    (whose,) = transaction.run("publishing/describe_project", properties=properties)
    if whose["before"] != whose["after"]:
        save(transaction, state)  # The files of the new version are compared with others'.
        views.settle(transaction, state.project)
    counts = {name: description[name] for name in ("files", "nodes", "edges")}
    return Published(state.project, state.generation, "unchanged", **counts)


def _begin_cutover(transaction: Transaction, state: ProjectState, new: str | None) -> str:
    """Begin the cut-over, and return the key of the old version, which this process is to sweep."""
    old = state.live or cleanup.new_key()
    cleanup.claim(transaction, state.project, old, condemned=True)
    cutover.begin(state, old=old, new=new)
    return old
