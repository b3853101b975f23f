"""Additions to a graph of format 1 keep their values when codehop takes their names."""

from types import SimpleNamespace

import pytest
from stored_graphs import star

from codehop_queries.db.statements import Statement
from codehop_queries.errors import RequestError
from codehop_queries.model import format_1
from codehop_queries.publishing import limits, publish, remove
from codehop_queries.raw_cypher.known_names import check_stored_format

AS_FORMAT_1 = """
MATCH (state:_Ledger {_project: $project}) REMOVE state._upgraded
WITH state OPTIONAL MATCH (project:Project {name: $project}) SET project.format_version = 1
"""
CALL = "MATCH (a:Code {project: $project, name: 'a'})-[call:CALLS]->()"


def test_every_colliding_name_is_renamed_in_steps(database, project, monkeypatch, caplog):
    monkeypatch.setattr(limits, "CUTOVER_ROWS", 3)
    publish(database, project, star("a"))
    on_node = {key: f"our {key}" for key in format_1.NEW_NODE_KEYS["function"]}
    on_edge = {key: f"our {key}" for key in format_1.NEW_EDGE_KEYS["CALLS"]}
    added = f"{CALL} SET a:TestCode:Folder, a += $node, call += $edge, a.added_generated = 0"
    database.write(Statement(added), project=project, node=on_node, edge=on_edge)
    database.write(Statement(AS_FORMAT_1), project=project)

    publish(database, project, star("a"))
    remove(database, project)
    publish(database, project, star("a"))

    read = f"{CALL} RETURN labels(a) AS labels, properties(a) AS node, properties(call) AS edge"
    (row,) = database.read(Statement(read), project=project)
    assert set(row["labels"]) == {"Code", "Symbol", "Function", "Folder", "AddedTestCode"}
    assert (row["node"]["added_generated"], row["node"]["added_generated_2"]) == (
        0,
        "our generated",
    )
    assert set(on_node.values()) <= set(row["node"].values())
    assert not on_node.keys() & row["node"].keys()
    assert row["edge"] == {"_own": True, "lines": [1]} | {
        f"added_{k}": v for k, v in on_edge.items()
    }
    assert "is now `added_indirect`" in caplog.text


def test_what_was_kept_aside_is_renamed_too(database, project):
    publish(database, project, star("a"))
    database.write(Statement(f"{CALL} SET a:Ours, call.ours = 1"), project=project)
    remove(database, project)
    colliding = """
    MATCH (node:_Kept {_project: $project, _labels: ['Ours']}), (edge:_Kept {_project: $project})
    WHERE edge._ours
    SET node._labels = ['TestCode'], node.`_kept.generated` = 2, edge.`_kept.indirect` = 3
    """
    database.write(Statement(colliding), project=project)
    database.write(Statement(AS_FORMAT_1), project=project)

    publish(database, project, star("a"))

    read = f"{CALL} RETURN [a:AddedTestCode, a.added_generated, call.added_indirect] AS found"
    assert database.read(Statement(read), project=project) == [{"found": [True, 2, 3]}]


@pytest.mark.parametrize(
    "rule",
    [
        "MATCH (f:`Folder`) RETURN f",
        "MATCH (f:File) WHERE f.generated IS NULL RETURN f",
        "MATCH (a)-[:CALLS {indirect: 'task'}]->() RETURN a",
        "MATCH (a)-[r]->() WHERE type(r) = 'DEPENDS_ON' RETURN a",
        "MATCH (a)-[r]->() WHERE r['access'] = 'write' RETURN a",
        "MATCH (a:Code {kind: 'folder'}) RETURN a",
    ],
)
def test_a_rule_may_name_only_what_the_stored_format_has(rule):
    old, new = (SimpleNamespace(name="shop", format_version=version) for version in (1, 2))
    check_stored_format(rule, new)
    check_stored_format("// No Folder\nMATCH (generated:File) RETURN generated.file AS names", old)
    with pytest.raises(RequestError, match="Run `codehop index`"):
        check_stored_format(rule, old)
