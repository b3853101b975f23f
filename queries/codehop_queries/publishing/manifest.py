"""Digests of a graph, by file and by node. They are stored beside it, so any worker can diff."""

import hashlib
import zlib
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

import msgspec

from codehop_queries import schema, source
from codehop_queries.database import Row
from codehop_queries.errors import CodehopError
from codehop_queries.rows import Edge, Graph, Node

# Nodes without a file are spread over parts whose names no relative path can have.
_FILELESS = "/"
FILELESS_PARTS = [f"{_FILELESS}{bucket}" for bucket in range(64)]
_DIGEST_BYTES = 12

_encode = msgspec.msgpack.Encoder(order="deterministic").encode


class Entry(NamedTuple):
    """The digest of one node, and the sum of those of the edges that leave it."""

    node: bytes
    edges: bytes = bytes(_DIGEST_BYTES)
    degree: int = 0

    def with_edges(self, added: Sequence[Edge], removed: Sequence[Edge] = ()) -> "Entry":
        total = int.from_bytes(self.edges) + _sum(added) - _sum(removed)
        edges = (total % 256**_DIGEST_BYTES).to_bytes(_DIGEST_BYTES)
        return Entry(self.node, edges, self.degree + len(added) - len(removed))


@dataclass(frozen=True)
class Part:
    """The entries of one file's nodes, by id, and its text."""

    name: str
    digest: str
    entries: dict[str, Entry]
    text: bytes | None

    @staticmethod
    def of(name: str, entries: dict[str, Entry], text: bytes | None, old: str = "") -> "Part":
        """With no `text`, a part whose digest was `old` keeps its own."""
        of_text = old[2 * _DIGEST_BYTES :] if old and text is None else digest(text).hex()
        return Part(name, digest(entries).hex() + of_text, entries, text)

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
        self.graph = graph
        self.nodes = {node.id: node for node in graph.nodes}
        self.edges: dict[str, list[Edge]] = {node.id: [] for node in graph.nodes}
        for edge in graph.edges:
            self.edges[edge.source].append(edge)
        entries: dict[str, dict[str, Entry]] = defaultdict(dict)
        for node in graph.nodes:
            entries[part_name(node)][node.id] = entry_of(node, self.edges[node.id])
        self.parts = {
            name: Part.of(name, each, graph.sources.get(name)) for name, each in entries.items()
        }


def digest(value: object) -> bytes:
    return hashlib.blake2b(_encode(value), digest_size=_DIGEST_BYTES).digest()


def decode_entries(stored: bytes) -> dict[str, Entry]:
    return msgspec.msgpack.decode(stored, type=dict[str, Entry])


def count_files(part_names: list[str]) -> int:
    return len(file_parts(part_names))


def file_parts(part_names: Iterable[str]) -> list[str]:
    return [name for name in part_names if not name.startswith(_FILELESS)]


def node_properties(node: Node) -> dict[str, Any]:
    """All that is stored on a node, but for `project`, which a hidden node must not have."""
    return {"id": node.id, "kind": schema.LABELS[node.label].kind, **node.properties}


def part_name(node: Node) -> str:
    bucket = zlib.crc32(node.id.encode(errors="replace")) % len(FILELESS_PARTS)
    return node.properties.get("file") or FILELESS_PARTS[bucket]


def node_digest(node: Node) -> bytes:
    return digest((node.label, node.id, node.properties))


def entry_of(node: Node, edges: list[Edge]) -> Entry:
    try:
        return Entry(node_digest(node)).with_edges(edges)
    except UnicodeEncodeError as error:
        raise CodehopError(
            f"The node {node.id!r} cannot be published: it or one of its edges holds text that is "
            "not Unicode. The graph is as it was. List that file in .codehopignore."
        ) from error


def _sum(edges: Iterable[Edge]) -> int:
    return sum([int.from_bytes(digest((e.type, e.target, e.properties))) for e in edges])
