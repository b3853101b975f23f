"""What the tests of updates share: whole graphs to compare, and configs to sync."""

import json
import sys

from codehop_queries.db.statements import Statement

CODEHOP = [sys.executable, "-m", "codehop"]
NODES = (
    "MATCH (n:Code {project: $project}) WHERE n.id IS NOT NULL "
    "RETURN labels(n) AS labels, properties(n) AS node ORDER BY n.id"
)


def whole(graph, project):
    """A project's export and its nodes, with the project's name taken out."""
    rows = graph._ask(project, lambda view: view.run(Statement(NODES)))
    nodes = [[sorted(row["labels"]), dict(sorted(row["node"].items()))] for row in rows]
    # Other tests' projects may provide packages that this one imports.
    edges = [edge for edge in graph.export(project) if edge["target"]["project"] == project]
    return json.loads(json.dumps([*edges, *nodes]).replace(project, "PROJECT"))


def edges(graph, project, kind):
    exported = graph.export(project, edge_types=[kind])
    return {(edge["source"]["id"], edge["target"]["id"]) for edge in exported}


def config(path, *tables):
    lines = []
    for table in tables:
        lines.append("[[repository]]")
        lines += [f"{key} = {json.dumps(value, default=str)}" for key, value in table.items()]
    path.write_text("\n".join(lines) + "\n", encoding="utf-8")
    return path
