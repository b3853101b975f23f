"""The `.cypher` files and their loader."""

import pytest

from codehop_queries.db import statements
from codehop_queries.db.statements import Statement, parse, statement, template
from codehop_queries.errors import RequestError
from codehop_queries.publishing.indexes import ensure_indexes

# No index finds a team's own nodes, so a projection scans for them when it is asked to.
MAY_SCAN = {"gds/project"}


@pytest.fixture(scope="module")
def indexed(database):
    ensure_indexes(database)
    return database


def plan_of(database, name):
    text = statement(name, **template(name).blanks).text
    return database.writing(lambda tx: tx.driver.run(f"EXPLAIN {text}").consume().plan)


def operators(plan):
    return [
        plan["operatorType"],
        *(o for child in plan.get("children", ()) for o in operators(child)),
    ]


@pytest.mark.parametrize("name", statements.names())
def test_every_file_has_a_plan_that_does_not_scan_all_nodes(indexed, name):
    used = operators(plan_of(indexed, name))
    assert used
    assert name in MAY_SCAN or not [each for each in used if each.startswith("AllNodesScan")]


@pytest.mark.parametrize(
    "source",
    [
        "RETURN 1\n",
        "// Asks.\nRETURN $a\n",
        "// Asks.\n// $a: unused\nRETURN 1\n",
        "// Asks.\nMATCH (n:<<label>>) RETURN n\n",
        "// Asks.\n// <<depth>> (like 3): unused\nRETURN 1\n",
    ],
)
def test_a_file_must_declare_exactly_what_it_uses(source):
    with pytest.raises(ValueError, match=r"example\.cypher must"):
        parse("example", source)


def test_every_blank_must_be_filled():
    with pytest.raises(ValueError, match="has the blanks"):
        statement("publishing/add_edges")


@pytest.mark.parametrize("name", ["a b", "x`]->() DETACH DELETE n //", "<<type>>", "$rows", "型"])
def test_a_name_stays_a_name(database, name):
    filled = statement("publishing/add_edges", type=name).text
    quoted = filled.partition("[edge:")[2].rpartition(" {_own")[0]
    assert database.read(Statement(f"RETURN 1 AS {quoted}")) == [{name: 1}]


@pytest.mark.parametrize("name", ["", "a\\u0060b", "a\nb", "\0"])
def test_a_name_that_cannot_be_quoted_is_refused(name):
    with pytest.raises(RequestError, match="cannot name"):
        statement("publishing/add_edges", type=name)
