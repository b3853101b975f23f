"""What the first release stored opens whole, answers every question, and survives updates."""

import zipfile
import zlib
from contextlib import suppress

import pytest
from first_release import SECRETS, SHOP, STORED, checkouts
from folders import git, write

from codehop import CodeGraph
from codehop.server import LocalServer, backups
from codehop.settings import load_settings
from codehop_queries.db.database import Database
from codehop_queries.db.statements import Statement
from codehop_queries.errors import RequestError

ADDED = """
MATCH (team:Team)-[owns:OWNS]->(charge:Audited:Function)-[like:ROUNDS_LIKE]->(cents),
  (:Function {name: 'checkout'})-[call:CALLS]->(charge), (:Method)-[link:CALLS]->(cents),
  (project:Project {name: 'shop'})
RETURN team.name, owns.since, charge.owner, like.why, cents.project, toString(call.reviewed),
  link.contract, project.tier
"""
AS_ADDED = [["payments", 2024, "payments", ["tax"], "money", "2026-01-05", "v2", 1]]

CONTENTS = (
    "MATCH (n) RETURN labels(n) AS labels, properties(n) AS held ORDER BY id(n)",
    "MATCH (a)-[r]->(b) RETURN id(a), type(r), id(b), properties(r) AS held ORDER BY id(r)",
    "SHOW INDEXES YIELD name, state, createStatement ORDER BY name",
)

# Under names that were free in that release.
ADD_NAMESAKES = """
MATCH (file:File {id: 'shop/cart.py'})-[:CONTAINS]->(:Function {name: 'checkout'})
  -[call:CALLS]->(charge:Function {name: 'charge'}), (:Method)-[link:CALLS]->({name: 'to_cents'})
SET file:Folder, charge:TestCode, charge.generated = 'by hand', call.indirect = 1, link.indirect = 2
CREATE (:Folder {name: 'drawer'})-[:DEPENDS_ON {weight: 7}]->(charge)
"""
NAMESAKES = """
MATCH (:File:Folder)-[:CONTAINS]->()-[call:CALLS]->(charge:AddedTestCode),
  (:Folder {name: 'drawer'})-[needs:DEPENDS_ON]->(charge),
  (:Method)-[link:CALLS]->({name: 'to_cents'})
RETURN charge.added_generated, call.added_indirect, link.added_indirect, needs.weight
"""


@pytest.fixture(scope="module")
def home(tmp_path_factory):
    """The settings of a home as that release left it."""
    settings = load_settings(home=tmp_path_factory.mktemp("released"), heap_size="512m")
    with zipfile.ZipFile(STORED / "home.zip") as archive:
        archive.extractall(settings.home)
    yield settings
    LocalServer(settings).stop()


@pytest.fixture(scope="module")
def as_opened(home):
    """All that the home holds before any update."""
    return contents(home)


def contents(home):
    with Database(LocalServer(home).start()) as database:
        return [database.read(Statement(each)) for each in CONTENTS]


def names(rows):
    return {row["name"] for row in rows}


def stored_secrets(home):
    """Those that any property holds, even of an internal node, and even compressed."""
    nodes, relationships, _ = contents(home)
    values = [value for row in nodes + relationships for value in row["held"].values()]
    for packed in [value for value in values if isinstance(value, bytes | bytearray)]:
        with suppress(zlib.error):  # Digests and vectors are bytes too.
            values.append(zlib.decompress(packed))
    # The words for search and the passages hold a secret in pieces.
    held = repr(values)
    return {secret for secret in SECRETS if secret.split("-")[1] in held}


def ask_everything(graph):
    assert graph.cypher(ADDED)["rows"] == AS_ADDED
    assert names(graph.projects()["projects"]) == {"money", "shop"}
    assert "checkout" in names(graph.trace_path("to_cents", "money", "inbound")["nodes"])
    assert "payments" in names(graph.trace_path("charge", "shop", edge_types=["OWNS"])["nodes"])
    assert "charge" in names(graph.trace_path("checkout", "shop", parameter_name="prices")["nodes"])
    assert "Take a payment" in str(graph.symbol("charge", "shop")["source"])
    assert graph.shortest_path("order", "connect", "shop", algorithm="dijkstra")["paths"]
    assert "checkout" in names(graph.rank("charge", "shop")["nodes"])
    assert "test_checkout" in str(graph.impact("connect", "shop")["tests"])
    assert "_forgotten" in str(graph.dead_code("shop"))
    assert "shop/cart.py" in str(graph.cycles("shop")["cycles"])
    assert "checkout" in str(graph.overview("shop"))
    assert names(graph.symbols("shop", kinds="class")["nodes"]) == {"Basket", "Cart"}
    assert names(graph.routes("shop")["nodes"]) == {"POST /orders"}
    assert "checkout" in str(graph.intelligent_code_search("who calls charge", "shop")["results"])
    assert {"CALLS", "TOUCHES", "ROUNDS_LIKE"} <= {edge["type"] for edge in graph.export("shop")}
    assert "charge" in names(graph.search("payment card", "shop", mode="words")["nodes"])


@pytest.mark.usefixtures("as_opened")
def test_a_home_is_opened_and_updated(home, tmp_path):
    folders = checkouts(tmp_path)
    with CodeGraph(home) as graph:
        ask_everything(graph)
        by_meaning = graph.search("take money from a client", "shop", mode="vectors")
        assert by_meaning["mode"] == "vectors"
        assert "charge" in names(by_meaning["nodes"])

        packages = graph.overview("shop")["packages"]
        assert [
            each["depends_on"] for each in graph.overview("shop", include_tests=True)["packages"]
        ] == [[], [{"name": "shop", "files": 1}]]
        rule = write(
            tmp_path / "rules",
            {"flat.cypher": "MATCH (f:Folder)-[:DEPENDS_ON]->() WHERE NOT f.is_test RETURN f"},
        )
        with pytest.raises(
            RequestError, match=r"format 1, which has no 'DEPENDS_ON'.*codehop index"
        ):
            graph.check(rule, "shop")
        with Database(LocalServer(home).start()) as database:
            database.write(Statement(ADD_NAMESAKES))

        git(folders["shop"], "mv", "shop/billing.py", "shop/payments.py")
        cart = SHOP["shop/cart.py"].replace("billing", "payments")
        write(folders["shop"], {"shop/cart.py": cart})
        for name, folder in folders.items():
            graph.index(folder, name)
        assert "shop/payments.py::charge" in str(graph.symbol("charge", "shop"))
        assert graph.kept()["total"] == 0
        assert graph.cypher(NAMESAKES)["rows"] == [["by hand", 1, 2, 7]]
        assert graph.trace_path("drawer", "shop", edge_types=["DEPENDS_ON"])["nodes"]
        assert graph.overview("shop")["packages"] == packages
        assert names(graph.symbols("shop", kinds="folder")["nodes"]) == {".", "shop"}
        assert graph.check(rule, "shop")["violations"] == []
        ask_everything(graph)
    assert stored_secrets(home) == set()


def test_a_backup_is_restored_and_updated(home, as_opened, tmp_path):
    assert backups.restore(home, STORED / "backup.zip")["projects"] == ["money", "shop"]
    # The same graph gives the same answers, and a new server is slow to plan every question.
    assert contents(home) == as_opened
    folders = checkouts(tmp_path)
    with CodeGraph(home) as graph:
        assert "charge" in names(graph.search("payment card", "shop", mode="words")["nodes"])
        assert stored_secrets(home) == set(SECRETS)
        graph.index(folders["shop"], "shop")
        assert stored_secrets(home) == set()
        assert graph.cypher(ADDED)["rows"] == AS_ADDED
        graph.index(folders["shop"], "shop", rebuild=True)
        assert graph.cypher(ADDED)["rows"] == AS_ADDED
