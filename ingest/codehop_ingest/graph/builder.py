"""One task's view of the graph under construction: what it may read, and what it adds.

All that a pass reads comes through here or through its `resolver`, which note it. That is how an
update knows which tasks to run again, so a pass must keep nothing from one task to the next but
through `shared`.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import cache, cached_property
from typing import Any, NamedTuple, TypeVar, TypeVarTuple, cast

from codehop_ingest.expressions import Expression
from codehop_ingest.facts import FileFacts
from codehop_ingest.graph.parts import Contribution, Edges, Part, home_of, merged, part_of
from codehop_ingest.graph.searches import Bounds, Loss
from codehop_ingest.language import ModuleMap
from codehop_ingest.masking.urls import masked_url
from codehop_ingest.resolve import (
    File,
    Heading,
    Program,
    Project,
    Resolver,
    Site,
    Symbol,
)
from codehop_ingest.tables import (
    Posted,
    Rows,
    among_key,
    asked_key,
    decode,
    encode,
    hash_of,
    packed,
    posters_key,
    postings_row,
    presence_key,
    read_of,
    set_key,
)
from codehop_queries.model.channels import End, Forward
from codehop_queries.model.rows import Edge, Node
from codehop_queries.model.schema import CONFIDENCE

T = TypeVar("T")
Map = TypeVar("Map", bound=ModuleMap)
Arguments = TypeVarTuple("Arguments")

SPELLED_KINDS = ("symbol", "module")
"""The postings whose coming and going wakes the files that spell them."""

_BOUND_BY_FRAMEWORK = {"resolution": "type", "confidence": CONFIDENCE["type"], "dispatch": False}


class Cut(NamedTuple):
    """A search that reached its bound, so that the graph may lack something at this line."""

    file: str
    line: int
    sought: str
    """What was searched for, such as "a route's handler"."""


class FieldFlow(NamedTuple):
    """A query or a keyword that reads a field, or that writes a `value` to it."""

    user: Symbol
    field: Symbol
    line: int
    value: Expression | None = None


@dataclass
class Stage:
    """What the tasks of one stage share in one process. They see the rows of earlier stages."""

    name: str
    project: Project
    shared: dict[Hashable, tuple[Any, set[int]]] = field(default_factory=dict)
    field_flows: dict[File, list[FieldFlow]] = field(default_factory=dict)
    """This alone is handed on to later stages."""


class GraphBuilder:
    """`files` has the task's own file, or none if it is a task for the whole project."""

    def __init__(self, stage: Stage, subject: str) -> None:
        self._stage, self._subject, self._project = stage, subject, stage.project
        own = stage.project.file(subject)
        self.files = [own] if own else []
        self.resolver = Resolver(stage.project, own, has_rows=bool(subject))
        self.bounds, self.field_flows = Bounds(), stage.field_flows
        self.nodes: dict[str, Node] = {}
        self.edges: Edges = {}
        """These two hold only what this task has added."""
        self.cuts: set[Cut] = set()
        self.senders: set[End] = set()
        self.receivers: set[End] = set()
        self.forwards: set[Forward] = set()
        self._marks: dict[str, dict[str, Any]] = defaultdict(dict)
        self._rows = Rows()
        self._postings: dict[str, set[str]] = defaultdict(set)
        self._roles: dict[str, dict[str, set[str]]] = {}
        self._parts: dict[str, Part] = {}
        self._hashed: dict[frozenset[str], dict[int, str]] = {}

    # Code

    @property
    def manifests(self) -> dict[str, str]:
        """A file's task should rather ask `of_manifests`, or else any new version wakes it."""
        self.resolver.keys.add(read_of("manifests"))
        return self._project.manifests

    def ask_module_map(self, method: Callable[[Map, FileFacts], T], file: File) -> T:
        """Call a method that only the map of a file's own language has."""
        self.resolver.keys.add(file.facts.path)
        return cast(T, file.program.modules.about(file.facts.path, method.__name__))

    def sites_in(self, file: File) -> Sequence[Site]:
        """A site is a reference in the source."""
        return self.resolver.sites_in(file)

    def file(self, path: str) -> File | None:
        """The task may read its facts and its declarations. The resolver notes the rest."""
        self.resolver.keys.update((f"facts {path}", f"outline {path}"))
        return self._project.file(path)

    def facts(self, path: str) -> FileFacts:
        """Those of a file that is not resolved, such as a template."""
        self.resolver.keys.add(f"facts {path}")
        return self._project.facts_of(path)

    def depend_on_order_in(self, file: File) -> None:
        """Note that the lines of a file's sites are compared, which no excerpt holds."""
        self.resolver.keys.add(f"facts {file.facts.path}")

    def sources(self, program: Program) -> list[Heading]:
        """A language's files that are no tests. The task may ask the module map about them."""
        headings = [each for each in program.headings if not each.is_test]
        # A module map reads more than the heading of a file that adds to modules.
        adding = (f"outline {each.path}" for each in headings if each.has_linkages)
        self.resolver.keys.update(adding, [read_of("headings")])
        return headings

    def users_of(
        self, kind: str, target: str, among: Callable[[str], bool] = lambda path: True
    ) -> Iterator[Site]:
        """The sites that an earlier stage has indexed, in the files whose paths are `among` some.

        The kinds include `call`, by a name, and CALLS and REFERENCES, once for each such edge.
        """
        for path in filter(among, self.posters(kind, [target])):
            if file := self._project.file(path):
                yield from self.resolver.sites_selected(file, f"{kind} {target}")

    def is_test(self, path: str) -> bool:
        return self.has("test file", path)

    # What earlier stages have found

    def read(self, key: str, kind: type[T]) -> list[T]:
        """Each task's value under a key."""
        return [decode(value, kind) for value in self._earlier(key)]

    def items(self, key: str, kind: type[list[T]]) -> list[T]:
        return [item for each in self.read(key, kind) for item in each]

    def part(self, path: str) -> Part:
        """A file's nodes and edges."""
        if path not in self._parts:
            self._parts[path] = merged(self._earlier(f"part {path}"))
        return self._parts[path]

    def posters(self, kind: str, texts: Iterable[str]) -> list[str]:
        postings, tables = list(map(hash_of, texts)), self._project.tables
        self.resolver.hashes.update(posters_key(kind, each) for each in postings)
        return sorted({path for each in postings for path in tables.posters(kind, each)})

    def has(self, kind: str, text: str) -> bool:
        """Whether any task posts a text."""
        self.resolver.hashes.add(presence_key(kind, posting := hash_of(text)))
        return posting in self._project.tables.present(kind)

    def among(self, kind: str, texts: Iterable[str]) -> set[str]:
        """`has`, for many texts at once."""
        if (key := frozenset(texts)) not in self._hashed:
            self._hashed[key] = {hash_of(each): each for each in key}
            self.resolver.hashes.update(map(asked_key, self._hashed[key]))
        self.resolver.hashes.add(among_key(kind))
        by_hash = self._hashed[key]
        return {by_hash[each] for each in self._project.tables.among(kind, by_hash.keys())}

    def spelled_among(self, kind: str) -> Posted:
        """The postings of one of `SPELLED_KINDS`. Ask only for what the task's own file spells."""
        return self.shared(_posted, kind)

    def roles(self, node: str) -> set[str]:
        if (path := home_of(node)) not in self._roles:
            roles = self._roles[path] = defaultdict(set)
            for each in self.read(f"roles {path}", dict[str, list[str]]):
                for owner, own in each.items():
                    roles[owner].update(own)
        added = self.nodes[node].properties if node in self.nodes else self._marks.get(node, {})
        return {*self._roles[path].get(node, ()), *added.get("roles", ())}

    def overridden(self, method: str) -> list[str]:
        """The ids of the project's methods that one overrides."""
        return self.items(f"overridden {method}", list[str])

    def routes(self) -> list[Node]:
        return self.shared(_routes)

    def masked_url(self, url: str) -> str:
        """A URL or a route's path as it may be stored."""
        return masked_url(url, self._secrets)

    def shared(self, make: Callable[[GraphBuilder, *Arguments], T], *arguments: *Arguments) -> T:
        """A result that is made once for all tasks. It must not keep the builder that it gets."""
        key, known = (make, *arguments), self._stage.shared
        if key not in known:
            builder = GraphBuilder(self._stage, "")
            known[key] = make(builder, *arguments), builder.resolver.reads()
        self.resolver.hashes |= known[key][1]
        return cast(T, known[key][0])

    def of_manifests(self, make: Callable[[dict[str, str]], T]) -> T:
        """If an earlier stage has called `write_of_manifests`, it depends on this result alone."""
        return self.shared(_of_manifests, make)

    def write_of_manifests(self, make: Callable[[dict[str, str]], object]) -> None:
        self.write(_key_of(make), repr(make(self.manifests)))

    # What the task adds

    def write(self, key: str, value: object) -> None:
        """Add a row, unless it is empty."""
        if value:
            self._rows[key] = encode(value)

    def post(self, kind: str, texts: Iterable[str]) -> None:
        self._postings[kind].update(texts)

    def index_sites(self, indexed: Iterable[tuple[str, str, Site]]) -> None:
        """Let `users_of` find some of the task's own sites, each by a kind and a target."""
        (file,) = self.files
        places, selected = cache(lambda: _places(self.sites_in(file))), defaultdict(list)
        for kind, target, site in indexed:
            self._postings[kind].add(target)
            selected[f"{kind} {target}"].append(places()[site])
        self.write(f"sites {file.facts.path}", selected)

    def add_node(self, node: Node) -> None:
        self.nodes[node.id] = node

    def properties(self, node: str) -> dict[str, Any]:
        """Those that this task gives a node."""
        return self.nodes[node].properties if node in self.nodes else self._marks[node]

    def add_value(self, node: str, key: str, value: str) -> None:
        """Add a value to a node's list property, which stays sorted and without repeats."""
        properties = self.properties(node)
        properties[key] = sorted({*properties.get(key, ()), value})

    def add_edge(
        self, kind: str, source: str, target: str, line: int = 0, **properties: Any
    ) -> Edge:
        """Add an edge between two ids, or add the line and the properties to the one there."""
        key = kind, source, target
        edge = self.edges.get(key) or self.edges.setdefault(key, Edge(*key, {}))
        edge.properties = edge.properties | properties
        if line:
            edge.properties["lines"] = sorted({*edge.properties.get("lines", ()), line})
        return edge

    def add_indirect_call(self, source: str, target: str, line: int, why: str) -> None:
        """Add a call that the source only causes. If it also makes it, the call stays plain."""
        if ("CALLS", source, target) in self.edges:
            self.add_edge("CALLS", source, target, line)
        else:
            self.add_edge("CALLS", source, target, line, indirect=why, **_BOUND_BY_FRAMEWORK)

    @contextmanager
    def seeking(self, file: File, line: int, sought: str) -> Iterator[list[Loss]]:
        """Note a cut at a line, if any answer that the block uses was cut."""
        with self.bounds.watch() as losses:
            yield losses
        if losses:
            self.add_cut(file, line, sought)

    def add_cut(self, file: File, line: int, sought: str) -> None:
        self.cuts.add(Cut(file.facts.path, line, sought))

    def finish(self, reads_lines: bool = True) -> Rows:
        """All the task's rows. Unless it took its lines from rows, it depends on their files."""
        parts: dict[str, Contribution] = defaultdict(lambda: Contribution([], {}, []))
        roles: dict[str, dict[str, list[str]]] = defaultdict(dict)
        placed = {*(home_of(each.node) for each in self.senders), *map(home_of, self.nodes)}
        for node in self.nodes.values():
            parts[home_of(node.id)].nodes.append((node.label, node.id, node.properties))
        for node_id, marks in sorted(self._marks.items()):
            parts[home_of(node_id)].marks[node_id] = marks
        for node_id in sorted({*self.nodes, *self._marks}):
            if own := self.properties(node_id).get("roles"):
                roles[f"roles {home_of(node_id)}"][node_id] = own
        for key, edge in sorted(self.edges.items()):
            parts[part := part_of(*key)].edges.append((*key, edge.properties))
            if "lines" in edge.properties and "\0" not in part:
                placed.add(part)
        placed.update(each.file for each in self.cuts)
        self.resolver.keys.update(f"facts {path}" for path in placed if reads_lines)
        self.write("cuts", sorted(self.cuts))
        for side, ends in (("senders", self.senders), ("receivers", self.receivers)):
            self.write(side, sorted(each._replace(key=_storable(each.key)) for each in ends))
        self.write("forwards", sorted(Forward(*map(_storable, each)) for each in self.forwards))
        rows = self._rows | {f"part {name}": each.packed() for name, each in parts.items()}
        rows |= {key: encode(each) for key, each in roles.items()} | self.resolver.excerpt_rows()
        for kind, texts in self._postings.items():
            rows |= postings_row(kind, self._subject, texts)
        reads = set_key(f"reads {self._stage.name}", self._subject)
        return rows | {reads: packed(self.resolver.reads())}

    def _earlier(self, key: str) -> list[bytes]:
        self.resolver.keys.add(read_of(key))
        rows, stage = self._project.tables.rows(key), self._stage.name
        return [value for task, value in rows.items() if task < stage]

    @cached_property
    def _secrets(self) -> list[str]:
        return self.shared(_secrets)


def _places(sites: Sequence[Site]) -> dict[Site, int]:
    return {site: place for place, site in enumerate(sites)}


def _posted(builder: GraphBuilder, kind: str) -> Posted:
    return Posted(builder._project.tables, kind)


def _of_manifests(builder: GraphBuilder, make: Callable[[dict[str, str]], T]) -> T:
    is_written = builder.read(_key_of(make), str)
    return make(builder._project.manifests if is_written else builder.manifests)


def _key_of(make: Callable[..., object]) -> str:
    return f"manifests {make.__module__}.{make.__qualname__}"


def _routes(builder: GraphBuilder) -> list[Node]:
    return builder.items("routes", list[Node])


def _secrets(builder: GraphBuilder) -> list[str]:
    """The longest come first."""
    return sorted(set(builder.items("secrets", list[str])), key=lambda text: (-len(text), text))


def _storable(key: str) -> str:
    """A key may hold the surrogates that stand for the unknown parts of a string."""
    return key.encode(errors="backslashreplace").decode()
