"""Makes a node for each folder, with what it contains and the folders that it imports from."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from posixpath import basename, dirname

from codehop_ingest.graph.captions import add_captions
from codehop_queries.model.rows import Edge, Graph, Node
from codehop_queries.model.schema import TEMPLATE
from codehop_queries.model.structure import Use, dependencies

_ROOT = "."


def folders_of(graph: Graph) -> Graph:
    """It reads only the files and their imports, which no quick update changes."""
    files = {node.id: node for node in graph.nodes if node.label == "File"}
    below: dict[str, list[Node]] = defaultdict(list)
    for path, file in files.items():
        folder = None
        while folder != _ROOT:
            folder = _parent(folder or path)
            below[folder].append(file)
    nodes = [
        Node(
            "Folder",
            _id(path),
            {
                "name": basename(path),
                "path": path,
                "files": len(held),
                "is_test": all(file.properties["is_test"] for file in held),
            },
        )
        for path, held in sorted(below.items())
    ]
    add_captions(nodes)
    members = {path: path for path in files} | {_id(path): path for path in below if path != _ROOT}
    edges = [Edge("CONTAINS", _id(_parent(path)), id, {}) for id, path in members.items()]
    needs = dependencies(_imports(graph, files))
    return Graph(nodes, edges + [Edge("DEPENDS_ON", *ends, each) for ends, each in needs.items()])


def _imports(graph: Graph, files: Mapping[str, Node]) -> Iterator[Use]:
    code = {id: f.properties for id, f in files.items() if f.properties["language"] != TEMPLATE}
    for edge in graph.edges:
        if edge.type == "IMPORTS" and edge.source in code and edge.target in code:
            ends = code[edge.source], code[edge.target]
            yield Use(
                _id(_parent(edge.source)),
                _id(_parent(edge.target)),
                edge.source,
                is_test=any(end["is_test"] for end in ends),
                is_generated=any("generated" in end for end in ends),
            )


def _parent(path: str) -> str:
    return dirname(path) or _ROOT


def _id(path: str) -> str:
    return f"folder:{path}"
