"""Random graphs, random edits to them, and what a project looks like in the database."""

import copy

from codehop_queries.db.statements import Statement
from codehop_queries.model import schema
from codehop_queries.model.rows import Edge, Graph, Node

FILES = ["a.py", "b.py", "pkg/c.py", "odd `name' é.py"]
SYMBOL_LABELS = ["Function", "Method", "Class", "Variable"]


def function(name, file="a.py", label="Function", **more):
    return Node(label, f"{file}::{name}", {"name": name, "file": file, "line": 1, **more})


def star(*callers, hub="hub"):
    """Functions that each call one hub."""
    nodes = [function(name) for name in (hub, *callers)]
    edges = [Edge("CALLS", node.id, nodes[0].id, {"lines": [1]}) for node in nodes[1:]]
    return Graph([Node("File", "a.py", {"name": "a.py", "file": "a.py", "line": 0}), *nodes], edges)


def edited(graph, random, edits):
    """A copy of the graph after some random edits, with its rows shuffled."""
    nodes = {node.id: node for node in copy.deepcopy(graph.nodes)}
    edges = {(e.type, e.source, e.target): e for e in copy.deepcopy(graph.edges)}
    for _ in range(edits):
        edit = random.choice(_EDITS) if nodes else _add_node
        edit(nodes, edges, random)
    kept = [edge for edge in edges.values() if edge.source in nodes and edge.target in nodes]
    return Graph(random.sample(list(nodes.values()), len(nodes)), random.sample(kept, len(kept)))


def expected(graph, project):
    nodes = {
        node.id: (
            set(schema.LABELS[node.label].labels)
            | ({schema.TEST_LABEL} if node.properties.get("is_test") else set()),
            {**node.properties, "id": node.id, "project": project, "kind": node.label.lower()},
        )
        for node in graph.nodes
    }
    edges = [(e.type, e.source, e.target, {**e.properties, "_own": True}) for e in graph.edges]
    return nodes, sorted(edges, key=lambda edge: edge[:3])


def stored(database, project):
    """What an unguarded reader, such as Neo4j Browser, finds. Comparable with `expected`."""
    rows = database.read(
        Statement(
            "MATCH (n:Code {project: $project}) WHERE n.id IS NOT NULL "
            "RETURN labels(n) AS labels, properties(n) AS node, "
            "[(n)-[r]->(m) | [type(r), n.id, m.id, properties(r)]] AS edges"
        ),
        project=project,
    )
    nodes = {row["node"]["id"]: (set(row["labels"]), row["node"]) for row in rows}
    edges = [tuple(edge) for row in rows for edge in row["edges"]]
    return nodes, sorted(edges, key=lambda edge: edge[:3])


def copy_keys(database, project):
    query = Statement("MATCH (c:_Copy {_project: $project}) RETURN c._key AS key")
    return [row["key"] for row in database.read(query, project=project)]


def live_key(database, project):
    query = Statement("MATCH (l:_Ledger {_project: $project}) RETURN l._live AS key")
    return database.read(query, project=project)[0]["key"]


def remains(database, key):
    """How many hidden nodes and digests a copy has."""
    query = Statement(
        "RETURN COUNT { (:_Hidden {_copy: $key}) } + COUNT { (:_Part {_copy: $key}) } AS n"
    )
    return database.read(query, key=key)[0]["n"]


def _add_node(nodes, edges, random):
    file, name = random.choice(FILES), f"n{random.randrange(12)}"
    node = random.choice(
        [
            function(name, file, random.choice(SYMBOL_LABELS)),
            function(name, file, doc="Documented."),
            Node("File", file, {"name": file, "file": file, "line": 0}),
            Node("Unresolved", f"unresolved:{name}", {"name": name}),
        ]
    )
    nodes[node.id] = node


def _delete_node(nodes, edges, random):
    del nodes[random.choice(list(nodes))]


def _delete_file(nodes, edges, random):
    file = random.choice(FILES)
    for node in list(nodes.values()):
        if node.properties.get("file") == file:
            del nodes[node.id]


def _change_node(nodes, edges, random):
    node = random.choice(list(nodes.values()))
    if node.label in SYMBOL_LABELS:
        node.label = random.choice(SYMBOL_LABELS)
        node.properties.pop("doc", None)
        node.properties.update(line=random.randrange(9), file=random.choice(FILES))
        node.properties["is_test"] = node.properties["line"] < 3


def _put_edge(nodes, edges, random):
    ends = (random.choice(["CALLS", "REFERENCES"]), *random.choices(list(nodes), k=2))
    if edges and random.random() < 0.3:
        ends = random.choice(list(edges))
    properties = random.choice([{}, {"lines": []}, {"lines": [random.randrange(9)]}])
    edges[ends] = Edge(*ends, properties)


def _delete_edge(nodes, edges, random):
    if edges:
        del edges[random.choice(list(edges))]


_EDITS = [
    *[_add_node] * 12,
    *[_put_edge] * 18,
    *[_change_node, _delete_edge] * 4,
    *[_delete_node] * 2,
    _delete_file,
]
