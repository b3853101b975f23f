"""The nodes that a plan reads from the graph, and the scored results that it makes of them."""

import re
import time
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from datetime import UTC, datetime
from functools import cached_property
from typing import TYPE_CHECKING, Any, NamedTuple, Self

from codehop_queries.db import source
from codehop_queries.db.view import View
from codehop_queries.errors import CodehopError
from codehop_queries.model.idioms import Idioms
from codehop_queries.model.interface import Route
from codehop_queries.model.schema import Symbol
from codehop_queries.traversal.symbols import as_symbol

if TYPE_CHECKING:
    from codehop_queries.plans.lines import Block

_BATCH = 5_000
_BUILT = re.compile(r"(?:^|/)dist/|[.-]min[.]js$")
_ARGUMENTS = re.compile(r"<[^<>]*>|\[[^\[\]]*\]|\w+=[\w.]+")


class OutOfTime(Exception):
    """The plan's seconds are spent."""


class Unmatched(CodehopError):
    """Some words of a step stand for nothing in the graph, so no answer would mean anything.

    `near` are names that may have been meant. `verb` is given where they are functions that do it.
    """

    def __init__(self, words: str, message: str, near: Sequence[str] = (), verb: str = "") -> None:
        super().__init__(message)
        self.words, self.near, self.verb = words, near, verb


class RouteRow(NamedTuple):
    """A row of plans/routes.cypher. `handlers` are element ids."""

    key: str
    route: Route
    handlers: frozenset[str]
    names: Sequence[str]
    runs: Sequence[str]
    options: Sequence[str]
    authenticated_by: Sequence[str]
    may_authenticate: Sequence[str]


@dataclass(frozen=True)
class NodeRow:
    """A row of plans/nodes.cypher. `key` and `owner` are element ids, and `time` is Unix time."""

    key: str
    id: str
    name: str
    kind: str
    symbol: Symbol
    qualified_name: str
    roles: Sequence[str] = ()
    is_test: bool = False
    language: str = ""
    first_line: int = 0
    end_line: int = 0
    doc: str = ""
    signature: str = ""
    external_calls: Sequence[str] = ()
    external_bases: Sequence[str] = ()
    view_bases: Sequence[str] = ()
    """For a view class, the external bases of its ancestors in the project."""
    routes: Sequence[str] = ()
    time: float | None = None
    owner: str | None = None

    @property
    def bases(self) -> list[str]:
        """What a type's heading names, and its bases from outside the project."""
        heading = _ARGUMENTS.sub("", self.signature.partition(self.name)[2])
        return [*re.findall(r"[\w.]+", heading), *self.external_bases]

    @property
    def file(self) -> str:
        return self.symbol["file"] or ""

    @property
    def line(self) -> int:
        return self.symbol["line"] or 0

    @property
    def span(self) -> range:
        """Its lines, with those of its decorators."""
        return range(self.first_line or self.line, self.end_line + 1)

    @property
    def is_built(self) -> bool:
        """Whether it is a compiler's copy of other code."""
        return bool(_BUILT.search(self.file))

    @property
    def is_settings(self) -> bool:
        """Whether it is a class that only configures the one around it, as Django's `Meta` does."""
        return self.kind == "class" and self.id.endswith((".Meta", ".Config"))

    @property
    def local_name(self) -> str:
        """The name within its file, such as `Cart.total`."""
        return self.id.split("::", 1)[1] if "::" in self.id else self.name


@dataclass(frozen=True)
class ScoredNode:
    """A step's result. `chain` holds the ids that led to it, its own last, and `why` the reason.

    During a walk, `origin` is the key of the seed that it was reached from.
    """

    node: NodeRow
    score: float
    why: str
    chain: tuple[str, ...]
    edges: tuple[str, ...] = ()
    origin: str = ""

    @property
    def key(self) -> str:
        return self.node.key

    @classmethod
    def at(cls, node: NodeRow, score: float, why: str) -> Self:
        return cls(node, score, why, (node.id,))

    def on_to(self, node: NodeRow, edge: str) -> Self:
        """The result that one more edge makes."""
        return replace(self, node=node, chain=(*self.chain, node.id), edges=(*self.edges, edge))


@dataclass
class Found:
    """A hop's results. What is `excluded` has a negated thing, and what is `unknown` may."""

    results: list[ScoredNode]
    excluded: list[ScoredNode] = field(default_factory=list)
    unknown: list[ScoredNode] = field(default_factory=list)


@dataclass
class NodeReader:
    """One step's access to the graph, with its deadline and its notes for the user.

    It also keeps what a hop meets on its way: the nodes that its walks `passed`, what is
    `doubtful`, by key the call `outside` the project at which a chain ends, and by key the
    `inherited` actions, such as `create`, by which alone a view class has the relation.
    """

    view: View
    idioms: Idioms
    deadline: float
    notes: list[str] = field(default_factory=list)
    passed: list[NodeRow] = field(default_factory=list)
    doubtful: list[ScoredNode] = field(default_factory=list)
    outside: dict[str, str] = field(default_factory=dict)
    inherited: dict[str, set[str]] = field(default_factory=dict)
    inline: "list[Block] | None" = None
    _found: dict[tuple[str, frozenset[str]], list[list[str]]] = field(default_factory=dict)
    _texts: dict[str, list[str]] = field(default_factory=dict)
    _symbols: dict[str, list[NodeRow]] = field(default_factory=dict)
    _details: dict[str, dict[str, Any]] = field(default_factory=dict)
    _holders: dict[str, set[str]] = field(default_factory=dict)
    _nodes: dict[str, NodeRow] = field(default_factory=dict)

    def seconds_left(self) -> float:
        left = self.deadline - time.monotonic()
        if left <= 0:
            raise OutOfTime
        return left

    def value(self, statement: str, **parameters: Any) -> Any:
        """The one value that a statement returns."""
        self.seconds_left()
        (row,) = self.view.run(f"plans/{statement}", **parameters)
        return next(iter(row.values()))

    def nodes(self, keys: Iterable[str]) -> list[NodeRow]:
        keys = list(dict.fromkeys(keys))
        missing = [key for key in keys if key not in self._nodes]
        for start in range(0, len(missing), _BATCH):
            for row in self.value("nodes", keys=missing[start : start + _BATCH]):
                self._nodes[row["key"]] = _node(row)
        return [self._nodes[key] for key in keys]

    def details(self, keys: Iterable[str]) -> dict[str, dict[str, Any]]:
        """By key, the rows of plans/details.cypher."""
        keys = list(keys)
        if missing := list({key for key in keys if key not in self._details}):
            blank: dict[str, Any] = {"calls": [], "lines": [], "implicit": []}
            self._details |= dict.fromkeys(missing, blank)
            self._details.update(self.value("details", keys=missing))
        return {key: self._details[key] for key in keys}

    def texts(self, paths: Iterable[str]) -> dict[str, list[str]]:
        """By path, the lines of each file. One whose text is not stored has none."""
        paths = list(dict.fromkeys(paths))
        if missing := [path for path in paths if path not in self._texts]:
            self.seconds_left()
            (row,) = self.view.run("mentions/texts", names=missing)
            self._texts |= {path: [] for path in missing}
            for path, packed, _ in (each for each in row["files"] if each[1]):
                self._texts[path] = source.unpack_text(packed).split("\n")
        return {path: self._texts[path] for path in paths}

    def symbols_in(self, paths: Iterable[str]) -> dict[str, list[NodeRow]]:
        """By path, each file and its symbols."""
        paths = list(dict.fromkeys(paths))
        if missing := [path for path in paths if path not in self._symbols]:
            for node in self.nodes(self.value("symbols", paths=missing)):
                self._symbols.setdefault(node.file, []).append(node)
        return {path: self._symbols.get(path, []) for path in paths}

    @cached_property
    def routes(self) -> list[RouteRow]:
        return [
            RouteRow(
                row["key"],
                Route(*(row[name] for name in Route._fields)),
                frozenset(row["handlers"]),
                *(row[name] for name in RouteRow._fields[3:]),
            )
            for row in sorted(self.value("routes"), key=lambda row: row["id"])
        ]

    @cached_property
    def decorators(self) -> dict[str, list[str]]:
        return dict(self.value("decorated"))

    @cached_property
    def records(self) -> set[str]:
        """The keys of the classes with no table, which "models" does not mean beside an ORM's."""
        named, marks = self.decorators.items(), ("dataclass", "MappedSuperclass", "Embeddable")
        keys = {key for key, names in named if any(n.endswith(marks) for n in names)}
        return keys if keys and self.value("model_users", access=["read", "write"]) else set()

    @cached_property
    def paths(self) -> list[str]:
        return list(self.value("files"))

    def holders(self, role: str) -> set[str]:
        """The keys of the nodes that have one of the derived roles."""
        if role not in self._holders:
            self._holders[role] = set(self.value("holders", role=role))
        return self._holders[role]

    def unresolved(self, names: Iterable[str]) -> list[tuple[NodeRow, str]]:
        """Each caller that has an unresolved call of one of the names, with the name."""
        pairs = self.value("unresolved", names=list(set(names)))
        self.nodes(key for key, _ in pairs)
        return [(self._nodes[key], name) for key, name in pairs]

    def external(self, name: str) -> NodeRow:
        """A stand-in for a library's decorator or guard, which has no node."""
        key, last = f"external:{name}", name.rpartition(".")[2]
        place: dict[str, Any] = {"project": self.view.name, "file": None, "line": None}
        symbol = as_symbol({"id": key, "name": last, "kind": "external", **place})
        node = NodeRow(key, key, last, "external", symbol, name, ("decorator", "middleware"))
        return self._nodes.setdefault(key, node)

    def lookup(self, statement: str, texts: Iterable[str]) -> dict[str, list[NodeRow]]:
        """The nodes for each text that `identified` or `named` finds, in order of id."""
        asked = statement, frozenset(texts)
        if asked not in self._found:
            self._found[asked] = self.value(statement, texts=list(asked[1])) if asked[1] else []
        pairs = self._found[asked]
        self.nodes(key for _, key in pairs)
        found: dict[str, list[NodeRow]] = {}
        for text, key in sorted(pairs, key=lambda pair: self._nodes[pair[1]].id):
            found.setdefault(text, []).append(self._nodes[key])
        return found

    def owners(self, nodes: Sequence[NodeRow]) -> dict[str, list[NodeRow]]:
        """By key, what holds each node, from the inside out to its file."""
        level = list(nodes)
        while level:
            level = self.nodes(node.owner for node in level if node.owner)
        return {node.key: self._outwards(node) for node in nodes}

    def files(self, results: Sequence[ScoredNode]) -> list[ScoredNode]:
        """Each result as the file that holds it."""
        owners = self.owners([result.node for result in results])
        return [r.on_to(owners[r.key][-1], "CONTAINS") if r.node.owner else r for r in results]

    def _outwards(self, node: NodeRow) -> list[NodeRow]:
        owners = []
        while node.owner:
            node = self._nodes[node.owner]
            owners.append(node)
        return owners


def best(results: Iterable[ScoredNode]) -> list[ScoredNode]:
    """Each node once, by its best result: newest or best first, then in source order."""
    kept: dict[str, ScoredNode] = {}
    for result in sorted(results, key=lambda each: (-each.score, len(each.chain), each.chain)):
        kept.setdefault(result.key, result)
    return sorted(kept.values(), key=_order)


def seconds_of(stored: object) -> float | None:
    """A stored time, which is a number of seconds or ISO 8601."""
    if stored is None or isinstance(stored, int | float):
        return stored
    try:
        return datetime.fromisoformat(str(stored)).astimezone(UTC).timestamp()
    except ValueError:
        return None


def _order(result: ScoredNode) -> tuple[float, float, str, int, str]:
    node = result.node
    return -(node.time or 0), -result.score, node.file, node.symbol["line"] or 0, node.id


def _node(row: dict[str, Any]) -> NodeRow:
    given = {name: row[name] for name in NodeRow.__annotations__ if row.get(name) is not None}
    given |= {name: sorted({*given.get(name, ())}) for name in ("external_calls", "routes")}
    given |= {"kind": row["kind"].replace("_", ""), "time": seconds_of(row["time"])}
    return NodeRow(**{"qualified_name": row["name"], **given}, symbol=as_symbol(row))
