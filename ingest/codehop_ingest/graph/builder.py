"""The graph under construction: what each pass over a project reads, and adds to."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import cached_property
from itertools import groupby
from operator import attrgetter
from typing import Any, NamedTuple

from codehop_ingest.discover.side_files import SideFile
from codehop_ingest.expressions import Expression
from codehop_ingest.graph.counts import count_calls
from codehop_ingest.graph.dependencies import Dependencies
from codehop_ingest.graph.edges import Edges
from codehop_ingest.graph.searches import Bounds, Loss
from codehop_ingest.masking.urls import distinctive_secrets, masked_url
from codehop_ingest.resolve import File, Program, Resolver, Site, Symbol
from codehop_queries.model.channels import End, Forward
from codehop_queries.model.interface import Interface
from codehop_queries.model.rows import Edge, Graph, Node
from codehop_queries.model.schema import CONFIDENCE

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


class GraphBuilder:
    """A pass sees what those before it have added. A site is a reference in the source."""

    def __init__(
        self,
        resolver: Resolver,
        sites: Sequence[Site],
        manifests: Mapping[str, str],
        nodes: Iterable[Node],
        edges: Edges,
        texts: Iterable[SideFile],
    ) -> None:
        self.resolver, self.sites = resolver, sites
        self.calls = count_calls(sites)
        self.manifests = dict(sorted(manifests.items()))
        self.texts = texts
        """The files that gave no facts. They are read lazily, and only once."""
        self.interface: Interface | None = None
        self.dependencies = Dependencies()
        self.bounds = Bounds()
        self.cuts: set[Cut] = set()
        self._by_file = {file: list(own) for file, own in groupby(sites, attrgetter("owner.file"))}
        self.files = list(self._by_file)
        """The files that have sites."""
        self.nodes = {node.id: node for node in nodes}
        self.edges = edges
        self.field_flows: Sequence[FieldFlow] = ()
        self.senders: set[End] = set()
        self.receivers: set[End] = set()
        self.forwards: set[Forward] = set()
        self.template_hosts: dict[str, Program] = {}
        """By dialect, the code whose use by templates has been resolved."""
        self.template_words: dict[str, set[str]] = defaultdict(set)
        """By dialect, the names in templates that may mean code and that no edge explains."""

    def sites_in(self, file: File) -> Sequence[Site]:
        return self._by_file.get(file, ())

    def overriding(self) -> set[str]:
        """The ids of the methods that override another of the project."""
        return {source for kind, source, _ in self.edges if kind == "OVERRIDES"}

    def add_node(self, node: Node) -> None:
        self.nodes[node.id] = node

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

    def add_value(self, node: str, key: str, value: str) -> None:
        """Add a value to a node's list property, which stays sorted and without repeats."""
        properties = self.nodes[node].properties
        properties[key] = sorted({*properties.get(key, ()), value})

    @contextmanager
    def seeking(self, file: File, line: int, sought: str) -> Iterator[list[Loss]]:
        """Note a cut at a line, if any answer that the block uses was cut."""
        with self.bounds.watch() as losses:
            yield losses
        if losses:
            self.add_cut(file, line, sought)

    def add_cut(self, file: File, line: int, sought: str) -> None:
        self.cuts.add(Cut(file.facts.path, line, sought))
        self.dependencies.whole_files.add(file.facts.path)

    def masked_url(self, url: str) -> str:
        """A URL or a route's path as it may be stored."""
        return masked_url(url, self._secrets)

    @cached_property
    def _secrets(self) -> list[str]:
        return distinctive_secrets(file.facts for file in self.resolver.files)

    def release_sites(self) -> None:
        self.sites, self._by_file = [], {}

    def graph(self) -> Graph:
        return Graph(list(self.nodes.values()), list(self.edges.values()), interface=self.interface)
