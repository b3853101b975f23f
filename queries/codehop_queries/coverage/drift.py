"""What has changed in the graph since the recording, and so which tests it may be wrong about.

A test does what it did then, until it meets code that has changed. From there on it may do
anything: call what it did not, or take another branch on a value that it gets. Only after
`additions` of calls does it go on as it did.
"""

from collections.abc import Collection, Iterable
from dataclasses import dataclass, field

from codehop_queries.coverage.additions import Addition, addition
from codehop_queries.coverage.sources import Source, Symbol, read_sources
from codehop_queries.coverage.storage import Entries, Entry, Header, as_bits, read_entries
from codehop_queries.db.view import View
from codehop_queries.model.changes import Change
from codehop_queries.model.rows import Node
from codehop_queries.model.runtime import Runtimes


@dataclass
class Drift:
    tests: int = 0
    """The recorded tests that ran a function which has changed."""
    cases: set[str] = field(default_factory=set)
    """The ids of the tests that have changed themselves."""
    unrecorded: dict[str, Change] = field(default_factory=dict)
    """By id, the changed symbols whose tests only the graph can tell."""
    additions: dict[str, tuple[Addition, "Drift"]] = field(default_factory=dict)
    """By id, the functions that have only gained calls. Each has the drift that it is for a change
    which those calls lead to."""

    def with_additions(self, ids: Iterable[str]) -> "Drift":
        whole = Drift(self.tests, self.cases, dict(self.unrecorded))
        for _, each in map(self.additions.__getitem__, ids):
            whole.tests |= each.tests
            whole.unrecorded |= each.unrecorded
        return whole

    def leave_to_graph(self, symbol: Symbol) -> None:
        properties = {
            "name": symbol.name,
            "file": symbol.file,
            "line": symbol.line,
            "language": symbol.language,
            "is_test": symbol.is_test,
        }
        node = Node(symbol.kind.title(), symbol.id, properties)
        self.unrecorded[symbol.id] = Change(node, symbol.parent, "modified")


def drift_since(view: View, runtimes: Runtimes, header: Header) -> Drift:
    """Only files whose digest differs are read, and only once for a version."""
    drift = Drift()
    if view.generation == header.generation:
        return drift
    terms = view.name, view.version
    kept_terms, kept = view.database.remembered.get(Drift, (None, drift))
    if kept_terms == terms and isinstance(kept, Drift):
        return kept
    paths, files = view.run("coverage/drifted")[0]["files"], _Files(view, runtimes)
    entries, sources = read_entries(view, paths), files.read(paths)
    for path in paths:
        _compare(drift, entries.get(path, {}), sources.get(path), files)
    view.database.remembered[Drift] = terms, drift
    return drift


class _Files:
    """Reads each source once."""

    def __init__(self, view: View, runtimes: Runtimes) -> None:
        self._view, self._runtimes = view, runtimes
        self._known: dict[str, Source] = {}

    def read(self, paths: Collection[str]) -> dict[str, Source]:
        self._known |= read_sources(self._view, self._runtimes, set(paths).difference(self._known))
        return {path: self._known[path] for path in paths if path in self._known}

    def was_loaded(self, path: str) -> bool:
        return any(each.ran for each in read_entries(self._view, [path]).get(path, {}).values())


def _compare(drift: Drift, entries: Entries, source: Source | None, files: _Files) -> None:
    symbols = source.by_id if source else {}
    for id, entry in entries.items():
        if source is None or id not in symbols:
            drift.tests |= as_bits(entry.ran) | as_bits(entry.sharing)
            # Its users have changed with it, unless it was a set-up or a class's setting.
            holder = symbols.get(id.rpartition(".")[0]) or symbols.get(id.partition("::")[0])
            is_followed = entry.is_complete or entry.is_case
            if holder and not is_followed and (holder.is_test or holder.kind != "file"):
                drift.leave_to_graph(holder)
        elif (now := source.fingerprints[id]) != entry.fingerprint:
            own, has_new_head = drift, now.head != entry.fingerprint.head
            shape = None if has_new_head else entry.shape
            if shape and (added := addition(symbols[id], shape, source, files)):
                drift.additions[id] = added, (own := Drift())
            _add_edited(own, symbols[id], entry, has_new_head)
    for id, symbol in symbols.items():
        if id not in entries and _may_run_uncalled(symbol):
            drift.leave_to_graph(symbol)


def _add_edited(drift: Drift, symbol: Symbol, entry: Entry, has_new_head: bool) -> None:
    drift.tests |= as_bits(entry.ran) | as_bits(entry.sharing)
    if entry.is_case:
        drift.cases.add(symbol.id)
    elif has_new_head or not entry.is_complete:
        drift.leave_to_graph(symbol)


def _may_run_uncalled(new: Symbol) -> bool:
    """Code that calls a new function has changed itself, and so is counted already."""
    if new.is_function:
        is_wired = new.is_implicit or new.first_line < new.line or bool(new.targets("OVERRIDES"))
        return not new.is_case and (is_wired or new.is_test or new.is_constructor)
    return new.kind != "file" or bool(new.uses or new.external_calls)
