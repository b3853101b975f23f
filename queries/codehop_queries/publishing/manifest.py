"""Digests of a graph, by file and by node. They are stored beside it, so any worker can diff."""

import hashlib
import zlib
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any, NamedTuple

import msgspec

from codehop_queries import schema, source
from codehop_queries.database import Row
from codehop_queries.errors import CodehopError
from codehop_queries.rows import Edge, Graph, Node

# Nodes without a file are spread over parts whose names no relative path can have.
_FILELESS = "/"
_FILELESS_PARTS = 64

_encode = msgspec.msgpack.Encoder(order="deterministic").encode


class Entry(NamedTuple):
    """The digests of one node and of the edges that leave it."""

    node: bytes
    edges: bytes
    degree: int


@dataclass(frozen=True)
class Part:
    """The entries of one file's nodes, by id, and its text."""

    name: str
    digest: str
    entries: dict[str, Entry]
    text: bytes | None

    def row(self) -> Row:
        return {
            "name": self.name,
            "digest": self.digest,
            "entries": _encode(self.entries),
            "source": None if self.text is None else source.pack(self.text),
        }


class Manifest:
    """A graph to be published, arranged by node and digested."""

    def __init__(self, graph: Graph) -> None:
        self.nodes = {node.id: node for node in graph.nodes}
        self.edges: dict[str, list[Edge]] = {node.id: [] for node in graph.nodes}
        for edge in graph.edges:
            self.edges[edge.source].append(edge)
        entries: dict[str, dict[str, Entry]] = defaultdict(dict)
        for node in graph.nodes:
            entries[_part_name(node)][node.id] = _entry(node, self.edges[node.id])
        self.parts = {name: _part(name, each, graph) for name, each in entries.items()}


def digest(value: object) -> bytes:
    return hashlib.blake2b(_encode(value), digest_size=12).digest()


def decode_entries(stored: bytes) -> dict[str, Entry]:
    return msgspec.msgpack.decode(stored, type=dict[str, Entry])


def count_files(part_names: list[str]) -> int:
    return len(file_parts(part_names))


def file_parts(part_names: Iterable[str]) -> list[str]:
    return [name for name in part_names if not name.startswith(_FILELESS)]


def node_properties(node: Node) -> dict[str, Any]:
    """All that is stored on a node, but for `project`, which a hidden node must not have."""
    return {**node.properties, "id": node.id, "kind": schema.LABELS[node.label].kind}


def _part(name: str, entries: dict[str, Entry], graph: Graph) -> Part:
    text = graph.sources.get(name)
    return Part(name, digest((entries, text)).hex(), entries, text)


def _part_name(node: Node) -> str:
    bucket = zlib.crc32(node.id.encode(errors="replace")) % _FILELESS_PARTS
    return node.properties.get("file") or f"{_FILELESS}{bucket}"


def _entry(node: Node, edges: list[Edge]) -> Entry:
    outgoing = sorted([(edge.type, edge.target, edge.properties) for edge in edges])
    try:
        return Entry(digest((node.label, node.id, node.properties)), digest(outgoing), len(edges))
    except UnicodeEncodeError as error:
        raise CodehopError(
            f"The node {node.id!r} cannot be published: it or one of its edges holds text that is "
            "not Unicode. The graph is as it was. List that file in .codehopignore."
        ) from error
