"""Refuses rows that the schema does not allow, before anything is written."""

from collections import defaultdict

from codehop_queries.errors import CodehopError, RequestError
from codehop_queries.model import schema
from codehop_queries.model.options import LONGEST_PROJECT_NAME
from codehop_queries.model.rows import Edge, Graph, Node

# Neo4j indexes keys of about 8,000 bytes, and the project's name is part of each.
_LONGEST_KEY_BYTES = 7_000
_INDEXED = sorted(
    {name for index in schema.INDEXES if index.label == "Code" for name in index.properties}
    - {"project", "id"}
)


def check_project_name(name: str) -> None:
    if not name.strip() or not name.isprintable() or len(name) > LONGEST_PROJECT_NAME:
        raise RequestError(
            f"{name!r} cannot name a project. "
            f"Give --project a name of 1 to {LONGEST_PROJECT_NAME} printable characters."
        )


def check_graph(graph: Graph) -> None:
    _check_edges(graph.edges, _check_nodes(graph.nodes))


def check_rows(rows: Graph) -> None:
    """Those of a change, whose edges may lead to any stored node."""
    _check_nodes(rows.nodes)
    _check_edges(rows.edges, {end for edge in rows.edges for end in (edge.source, edge.target)})


def _check_nodes(nodes: list[Node]) -> set[str]:
    declared = {label.name: {"name", *label.keys} for label in schema.LABELS.values()}
    ids: set[str] = set()
    for node in nodes:
        if node.label not in declared:
            raise _refusal(node, f"the schema has no label {node.label}")
        if extra := node.properties.keys() - declared[node.label]:
            raise _refusal(node, f"the schema gives {node.label} no property {min(extra)}")
        if node.id in ids:
            raise _refusal(node, "another node has the same id")
        for key in (node.id, *map(node.properties.get, _INDEXED)):
            if key and len(key.encode(errors="replace")) > _LONGEST_KEY_BYTES:
                raise _refusal(node, f"its id or name is over {_LONGEST_KEY_BYTES} bytes long")
        ids.add(node.id)
    return ids


def _check_edges(edges: list[Edge], ids: set[str]) -> None:
    by_type = defaultdict(list)
    for edge in edges:
        by_type[edge.type].append(edge)
    # One type at a time, so that little has to be remembered.
    for name, of_type in by_type.items():
        if name not in schema.RELATIONSHIPS:
            raise _refusal(of_type[0], f"the schema has no relationship {name}")
        declared = set(schema.RELATIONSHIPS[name].keys)
        seen = set()
        for edge in of_type:
            if not declared.issuperset(edge.properties):
                extra = edge.properties.keys() - declared
                raise _refusal(edge, f"the schema gives {name} no property {min(extra)}")
            if edge.source not in ids or edge.target not in ids:
                raise _refusal(edge, "one of its ends is not a node")
            ends = edge.source, edge.target
            if ends in seen:
                raise _refusal(edge, "it occurs twice")
            seen.add(ends)


def _refusal(row: Node | Edge, cause: str) -> CodehopError:
    if isinstance(row, Node):
        subject = f"node {row.id[:200]!r}"
    else:
        subject = f"{row.type} edge from {row.source[:200]!r} to {row.target[:200]!r}"
    return CodehopError(
        f"The {subject} cannot be published: {cause}. The graph is as it was. "
        "List that file in .codehopignore to index the rest."
    )
