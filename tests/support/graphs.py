"""Builds graph rows for the query tests, and says independently what a walk over them may do."""

import random
from itertools import pairwise

import networkx as nx

from codehop_queries.model.rows import Edge, Graph, Node

BY_DEFAULT = {"CALLS": {"lines": [2], "resolution": "scope", "confidence": 1.0, "dispatch": False}}


class Sketch:
    """Nodes come into being when an edge names them: `a.py::f`, or just `f` for `app.py::f`.

    A capital makes a class, a dot a method, and a file under `tests/` is test code.
    """

    def __init__(self):
        self.nodes = {}
        self.edges = {}

    @property
    def graph(self):
        return Graph(list(self.nodes.values()), list(self.edges.values()))

    def node(self, name, label=None, /, **properties):
        path, _, local = name.rpartition("::")
        path = path or "app.py"
        node_id = f"{path}::{local}"
        if node_id not in self.nodes:
            owner, _, bare = local.rpartition(".")
            parent = self.node(f"{path}::{owner}") if owner else self.file(path)
            label = label or ("Class" if bare[0].isupper() else "Method" if owner else "Function")
            module = self.nodes[path].properties["module"]
            line = len(self.nodes)
            defaults = {"name": bare, "file": path, "line": line, "end_line": line}
            defaults |= {
                "qualified_name": f"{module}.{local}",
                "is_test": path.startswith("tests/"),
            }
            self.nodes[node_id] = Node(label, node_id, defaults)
            self._link("CONTAINS", parent, node_id, {})
        self.nodes[node_id].properties.update(properties)
        return node_id

    def file(self, path):
        module = path.removesuffix(".py").removesuffix("/__init__").replace("/", ".")
        properties = {"name": path.rpartition("/")[2], "file": path, "line": 0, "end_line": 500}
        properties |= {"module": module, "qualified_name": module}
        properties["is_test"] = path.startswith("tests/")
        return self.nodes.setdefault(path, Node("File", path, properties)).id

    def edge(self, edge_type, source, target, **properties):
        properties = BY_DEFAULT.get(edge_type, {}) | properties
        self._link(edge_type, self.node(source), self.node(target), properties)

    def calls(self, *chain, **properties):
        for source, target in pairwise(chain):
            self.edge("CALLS", source, target, **properties)

    def unresolved(self, caller, name, lines=(7,)):
        node_id = f"unresolved:{name}"
        self.nodes[node_id] = Node("Unresolved", node_id, {"name": name})
        self._link("CALLS_UNRESOLVED", self.node(caller), node_id, {"lines": list(lines)})

    def _link(self, edge_type, source, target, properties):
        self.edges[edge_type, source, target] = Edge(edge_type, source, target, properties)


def random_sketch(seed):
    """Cycles, recursion, test code, multiple inheritance, and calls of every kind of dispatch."""
    chance = random.Random(seed)
    sketch = Sketch()
    files = ["a.py", "b.py", "c.py", "d.py", "tests/t.py"]
    classes = [sketch.node(f"{chance.choice(files)}::C{n}") for n in range(9)]
    ancestry = nx.DiGraph()
    ancestry.add_nodes_from(classes)
    for position, subtype in enumerate(classes[1:], 1):
        for supertype in chance.sample(classes[:position], min(position, chance.choice([1, 1, 2]))):
            sketch.edge("INHERITS", subtype, supertype)
            ancestry.add_edge(subtype, supertype)
    methods = [sketch.node(f"{c}.{m}") for c in classes for m in "mn" if chance.random() < 0.6]
    for method in methods:
        for overridden in _nearest(ancestry, methods, *method.rsplit(".", 1)):
            sketch.edge("OVERRIDES", method, overridden)
    callables = methods + [sketch.node(f"{chance.choice(files)}::f{n}") for n in range(22)]
    for _ in range(chance.randint(45, 80)):
        source, target = chance.choice(callables), chance.choice(callables)
        call = {"confidence": chance.choice([1.0, 1.0, 0.9, 0.5, 0.2])}
        if target in methods and chance.random() < 0.8:
            call["dispatch"] = True
            subtypes = sorted(nx.ancestors(ancestry, target.rsplit(".", 1)[0]))
            if subtypes and chance.random() < 0.6:
                call["receivers"] = chance.sample(
                    subtypes, min(len(subtypes), chance.randint(1, 2))
                )
        sketch.calls(source, target, **call)
    for _ in range(12):
        sketch.edge("REFERENCES", chance.choice(callables), chance.choice(callables + classes))
    return sketch


def expected_steps(sketch, edge_types=("CALLS",), include_tests=True, keep=()):
    """Every step that a walk may take, with the confidence and cost of the best way to take it."""
    steps = nx.DiGraph()
    steps.add_nodes_from(sketch.nodes)
    overrides, ancestry = _only(sketch, "OVERRIDES"), _only(sketch, "INHERITS")
    for edge in sketch.edges.values():
        if edge.type not in edge_types:
            continue
        targets = [edge.target]
        if edge.properties.get("dispatch"):
            targets += [
                override
                for override in nx.ancestors(overrides, edge.target)
                if _may_receive(ancestry, override, edge.properties.get("receivers"))
            ]
        for target in targets:
            held = steps.get_edge_data(edge.source, target, {"confidence": 0})["confidence"]
            confidence = max(held, edge.properties.get("confidence", 1.0))
            steps.add_edge(edge.source, target, confidence=confidence, cost=1 / confidence)
    if not include_tests:
        steps.remove_nodes_from(n for n in sketch.nodes if is_test(n) and n not in keep)
    return steps


def is_test(node_id):
    return node_id.startswith("tests/")


def _nearest(ancestry, methods, owner, name):
    for supertype in ancestry.successors(owner):
        if f"{supertype}.{name}" in methods:
            yield f"{supertype}.{name}"
        else:
            yield from _nearest(ancestry, methods, supertype, name)


def _only(sketch, edge_type):
    graph = nx.DiGraph((e.source, e.target) for e in sketch.edges.values() if e.type == edge_type)
    graph.add_nodes_from(sketch.nodes)
    return graph


def _may_receive(ancestry, override, receivers):
    owner = override.rsplit(".", 1)[0]
    return receivers is None or any(
        nx.has_path(ancestry, instance, owner) and nx.has_path(ancestry, instance, receiver)
        for receiver in receivers
        for instance in ancestry
    )
