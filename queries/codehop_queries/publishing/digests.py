"""Hashes of a graph, by file and by node, from which an update finds what changed.

They are stored beside the graph, on `_Part` nodes, so any worker can compare with no cache.
"""

import hashlib
import zlib
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from operator import attrgetter
from typing import Any, NamedTuple

import msgspec

from codehop_queries.db import source
from codehop_queries.db.database import Row
from codehop_queries.errors import CodehopError
from codehop_queries.model import schema
from codehop_queries.model.rows import Edge, Graph, Node

# Nodes without a file are spread over pseudo-files, whose names no relative path can have.
_FILELESS = "/"
_PSEUDO_FILES = 64
_DIGEST_BYTES = 12

encode = msgspec.msgpack.Encoder(order="deterministic").encode
_new_hasher = hashlib.blake2b(digest_size=_DIGEST_BYTES).copy


class NodeDigest(NamedTuple):
    """The digest of one node, and the sum of those of the edges that leave it."""

    node: bytes
    edges: bytes = bytes(_DIGEST_BYTES)
    degree: int = 0

    def with_edges(self, added: Sequence[Edge], removed: Sequence[Edge] = ()) -> "NodeDigest":
        total = sum(map(_edge_digest, added)) - sum(map(_edge_digest, removed))
        edges = _wrapped(int.from_bytes(self.edges) + total)
        return NodeDigest(self.node, edges, self.degree + len(added) - len(removed))


@dataclass(frozen=True)
class FileDigest:
    """One file's text and the digests of its nodes, by id, with a `digest` of them all."""

    name: str
    digest: str
    entries: dict[str, NodeDigest]
    text: bytes | None

    @staticmethod
    def of(
        name: str, entries: dict[str, NodeDigest], text: bytes | None, old: str = ""
    ) -> "FileDigest":
        """With no `text`, a file whose digest was `old` keeps that of its text."""
        of_text = text_digest(old) if old and text is None else digest(text).hex()
        return FileDigest(name, digest(entries).hex() + of_text, entries, text)

    def row(self) -> Row:
        return {
            "name": self.name,
            "digest": self.digest,
            "entries": encode(self.entries),
            "source": None if self.text is None else source.pack(self.text),
            "words": None if self.text is None else source.word_list(self.text),
        }


class DigestedGraph:
    """A graph to be published, digested by node and by file."""

    def __init__(self, graph: Graph) -> None:
        self.graph = graph
        self.nodes = {node.id: node for node in graph.nodes}

    @cached_property
    def files(self) -> dict[str, FileDigest]:
        graph, sums = self.graph, dict.fromkeys(self.nodes, 0)
        for edge in graph.edges:
            sums[edge.source] += _edge_digest(edge)
        degrees = Counter(map(attrgetter("source"), graph.edges))
        entries: dict[str, dict[str, NodeDigest]] = defaultdict(dict)
        for id, node in self.nodes.items():
            entries[digest_name(node)][id] = NodeDigest(
                node_digest(node), _wrapped(sums[id]), degrees[id]
            )
        files = {
            name: FileDigest.of(name, each, graph.sources.get(name))
            for name, each in entries.items()
        }
        for path in sorted(graph.sources.keys() - entries.keys()):
            name = source.SIDE_FILE + path
            files[name] = FileDigest.of(name, {}, graph.sources[path])
        return files


def digest(value: object) -> bytes:
    hasher = _new_hasher()
    hasher.update(encode(value))
    return hasher.digest()


def text_digest(file_digest: str) -> str:
    """The part of a file's digest that stands for its text."""
    return file_digest[2 * _DIGEST_BYTES :]


def decode_entries(stored: bytes) -> dict[str, NodeDigest]:
    return msgspec.msgpack.decode(stored, type=dict[str, NodeDigest])


def file_paths(names: Iterable[str]) -> list[str]:
    return [name for name in names if not name.startswith(_FILELESS)]


def node_properties(node: Node) -> dict[str, Any]:
    """All that is stored on a node, but for `project`, which a hidden node must not have."""
    return {**node.properties, "id": node.id, "kind": schema.LABELS[node.label].kind}


def digest_name(node: Node) -> str:
    """The file, or pseudo-file, whose digest covers a node."""
    return node.properties.get("file") or fileless_name(node.id)


def fileless_name(node: str) -> str:
    return f"{_FILELESS}{zlib.crc32(node.encode(errors='replace')) % _PSEUDO_FILES}"


def node_digest(node: Node) -> bytes:
    try:
        return digest((node.label, node.id, node.properties))
    except UnicodeEncodeError as error:
        raise _not_unicode(node.id) from error


def _edge_digest(edge: Edge) -> int:
    try:
        return int.from_bytes(digest((edge.type, edge.target, edge.properties)))
    except UnicodeEncodeError as error:
        raise _not_unicode(edge.source) from error


def _wrapped(total: int) -> bytes:
    return (total % (1 << 8 * _DIGEST_BYTES)).to_bytes(_DIGEST_BYTES)


def _not_unicode(id: str) -> CodehopError:
    return CodehopError(
        f"The node {id!r} cannot be published: it or one of its edges holds text that is "
        "not Unicode. The graph is as it was. List that file in .codehopignore."
    )
