"""To a limited caller, the graph is as it would be if no other project existed."""

import subprocess
import uuid

import pytest
from served import CALLS, PATCH, SHOP, arguments_for, indexed

from codehop import CodeGraph, CodehopError, RequestError
from codehop.mcp.tools import TOOLS
from codehop_queries import guard
from codehop_queries import raw_cypher as raw
from codehop_queries.db.access import LIMITED_NOTE, Forbidden, LimitedDatabase
from codehop_queries.db.statements import Statement
from codehop_queries.gds.projections import drop_projections
from codehop_queries.model.schema import RELATIONSHIPS

TRADING_SHOP = SHOP | {
    "pyproject.toml": '[project]\nname = "trading-shop"\n',
    "shop/trade.py": """\
import redis, requests
from strongroom import Safe, charge_secretly

class Till(Safe):
    def run(self, key):
        return charge_secretly(key)

def deposit():
    requests.post("http://gateway/strongroom/open")
    redis.Redis().publish("deposits", 1)
""",
}
VAULT = {
    "pyproject.toml": '[project]\nname = "strongroom"\ndependencies = ["trading-shop"]\n',
    "strongroom.py": """\
import redis, requests
from flask import Flask
from shop import orders, pay

app = Flask(__name__)

class Safe(orders.Handler):
    def run(self, key):
        return charge_secretly(key)

@app.post("/strongroom/open")
def charge_secretly(key):
    requests.post("http://SHOP_HOST/orders")
    redis.Redis().pubsub().subscribe("deposits")
    return pay.charge(key) or orders._forgotten()
""",
    "test_strongroom.py": "from strongroom import Safe\ndef test_secretly():\n    Safe().run(1)\n",
}
OUTSIDE = [f"strongroom.py{name}" for name in ("", "::Safe", "::Safe.run", "::charge_secretly")]
LINKS = {"CALLS", "HTTP_CALLS", "IMPORTS", "INHERITS", "OVERRIDES"}
EVERY_TYPE = sorted(RELATIONSHIPS)
QUESTIONS = [
    *((tool, arguments) for tool, (arguments, _) in CALLS.items()),
    *(
        ("trace_path", {"function_name": name, "direction": way, "edge_types": EVERY_TYPE})
        for name, way in (("charge", "any"), ("Handler.run", "both"), ("_forgotten", "both"))
    ),
    ("trace_path", {"function_name": "deposit", "direction": "any", "edge_types": EVERY_TYPE}),
    ("trace_path", {"function_name": "Till.run", "include_tests": True}),
    ("shortest_path", {"source": "Till.run", "target": "charge"}),
    ("shortest_path", {"source": "Till.run", "target": "charge_secretly"}),
    ("impact", {"symbols": ["create_order", "Till.run"]}),
    ("symbol", {"name": "Till"}),
    ("trace_path", {"function_name": "_forgotten"}),
    ("trace_path", {"function_name": "charge", "parameter_name": "amount"}),
    ("trace_path", {"function_name": "charge_secretly"}),
    ("trace_path", {"function_name": "Secret plans"}),
    ("trace_path", {"function_name": "charge", "edge_types": ["SECRET_TIE"]}),
    *(("symbol", {"name": name}) for name in ("OrderHandler.run", "Handler", "shop/pay.py")),
    *(
        ("shortest_path", {"source": "charge", "target": "_forgotten", "algorithm": algorithm})
        for algorithm in ("bfs", "dijkstra")
    ),
    ("rank", {}),
    ("search", {"text": "charge secretly", "mode": "words"}),
    ("intelligent_code_search", {"question": "Who calls charge, then what do they call?"}),
    ("intelligent_code_search", {"plan": [{"query": "endpoints"}, {"query": "what they call"}]}),
    ("impact", {"symbols": ["_forgotten", "Handler.run", "shop/pay.py"]}),
    ("dead_code", {"include_doubts": True}),
]


@pytest.fixture(scope="module")
def graph(settings):
    with CodeGraph(settings) as opened:
        yield opened


@pytest.fixture(scope="module")
def shop(database, tmp_path_factory):
    with indexed(database, tmp_path_factory.mktemp("shop"), TRADING_SHOP) as name:
        yield name


def everything_said(graph, other):
    """Each answer or error, with the project left to its default, and then with the other's."""
    calls = [*QUESTIONS, *((tool, arguments_for(tool, other)) for tool in TOOLS)]
    said = []
    for tool, arguments in calls:
        try:
            said.append(TOOLS[tool].call(graph, arguments | {"format": "json"}))
        except RequestError as error:
            said.append((type(error), str(error), vars(error)))
    return said


def entangle(database, shop, vault):
    """Beside their real links, join the projects by every edge type, both ways, and add a team's
    own node and type."""
    link = """
        MATCH (a:Code {project: $shop}) WHERE a.file IN ['shop/orders.py', 'shop/pay.py']
        MATCH (b:Code {project: $vault}) WHERE b.id IN $outside AND a.kind = b.kind
        UNWIND $types AS type
        UNWIND [[a, b], [b, a]] AS ends
        WITH type, ends[0] AS source, ends[1] AS target
        CREATE (source)-[edge:$(type)]->(target)
        SET edge = {lines: [1, 1], dispatch: true, confidence: 1.0,
                    source_slots: ['amount', 'key'], target_slots: ['key', 'amount']}
    """
    types = [*(set(EVERY_TYPE) - {"CONTAINS", "CALLS_UNRESOLVED"}), "SECRET_TIE"]
    database.write(Statement(link), shop=shop, vault=vault, outside=OUTSIDE, types=types)
    note = """
        MATCH (a:Code {project: $shop, id: 'shop/pay.py::charge'})
        CREATE (:AccessNote {name: 'Secret plans', about: $vault})-[:CALLS]->(a)
    """
    database.write(Statement(note), shop=shop, vault=vault)


def test_no_answer_or_error_changes_when_a_hidden_project_is_linked(
    graph, database, shop, tmp_path
):
    vault = f"test-{uuid.uuid4().hex[:12]}"
    limited = graph.restricted([shop])
    alone = everything_said(limited, vault)
    assert sum(isinstance(each, dict) for each in alone) > len(TOOLS)

    files = {path: text.replace("SHOP_HOST", shop) for path, text in VAULT.items()}
    with indexed(database, tmp_path, files, vault):
        for one, other in ((shop, vault), (vault, shop)):
            crossing = [edge for edge in graph.export(one) if edge["target"]["project"] == other]
            assert {edge["type"] for edge in crossing} >= LINKS
        try:
            entangle(database, shop, vault)
            drop_projections(database, shop)
            # An unlimited caller sees the links, and leaves its projections behind.
            assert vault in str(graph.trace_path("charge", shop))
            assert vault in str(graph.rank(project=shop, limit=1000))
            assert graph.shortest_path("charge", "_forgotten", shop, algorithm="dijkstra")["paths"]
            both = str(graph.restricted([shop, vault]).trace_path("charge", shop))
            assert vault in both
            assert "Secret plans" not in both

            for before, after in zip(alone, everything_said(limited, vault), strict=True):
                assert after == before
            assert vault not in str(limited.export())
        finally:
            forget = "MATCH (n:AccessNote {about: $vault}) DETACH DELETE n"
            database.write(Statement(forget), vault=vault)


def test_an_answer_that_names_a_hidden_project_is_withheld(database, shop):
    with pytest.raises(CodehopError, match="withheld") as failure:
        guard.read(LimitedDatabase(database, [shop]), shop, lambda view: [{"project": "vault"}])
    assert "vault" not in str(failure.value)


def test_a_limit_can_only_narrow(graph, shop):
    assert graph.restricted([]).projects() == {"projects": []}
    assert graph.restricted("other").restricted([shop]).projects() == {"projects": []}
    assert graph.restricted("other").restricted().projects() == {"projects": []}


def test_a_limited_caller_gets_no_raw_cypher_by_any_way(graph, database, shop):
    limited, query = graph.restricted(shop), "MATCH (p:Project) RETURN p.name"
    for forbidden in (
        lambda: limited.cypher(query),
        lambda: limited.intelligent_code_search(plan=[{"query": "endpoints"}, {"query": query}]),
        lambda: raw.cypher(LimitedDatabase(database, [shop]), query),
    ):
        with pytest.raises(Forbidden):
            forbidden()


def test_a_remote_caller_changes_nothing_and_runs_no_git(graph, shop, tmp_path, monkeypatch):
    remote = graph.restricted()
    monkeypatch.setattr(subprocess, "Popen", lambda *_, **__: pytest.fail("A program was run."))
    for forbidden in (
        lambda: remote.index(tmp_path),
        lambda: remote.remove(shop),
        lambda: remote.embed(shop),
        lambda: remote.impact(project=shop, diff="HEAD"),
        lambda: remote.impact(project=shop, patch=PATCH, checkout=tmp_path),
    ):
        with pytest.raises(Forbidden):
            forbidden()
    changed = remote.impact(project=shop, patch=PATCH)["changed"]
    assert "shop/pay.py::bill" in [each["renamed_to"] for each in changed]
    assert [each["root"] for each in remote.restricted(shop).projects()["projects"]] == [None]
    remote.close()
    assert graph.symbol("charge", shop)["source"]


def test_a_remote_caller_has_no_current_folder(graph, database, shop, tmp_path, monkeypatch):
    with indexed(database, tmp_path, VAULT) as vault:
        monkeypatch.chdir(tmp_path)
        assert graph.routes()["project"] == vault
        with pytest.raises(RequestError, match="several projects") as refusal:
            graph.restricted().routes()
        assert str(tmp_path) not in str(refusal.value)


def test_a_limited_caller_is_told_that_other_projects_are_not_counted(graph, shop):
    limited = graph.restricted(shop)
    for tool in (tool for tool in TOOLS.values() if tool.crosses_projects):
        arguments = arguments_for(tool.name, shop)
        assert tool.call(limited, arguments, is_limited=True).count(LIMITED_NOTE) == 1
        assert LIMITED_NOTE not in tool.call(graph.restricted(), arguments)
    assert LIMITED_NOTE in limited.impact("_forgotten")["notes"]
    assert set(limited.dead_code()["assumptions"]) > set(graph.dead_code(shop)["assumptions"])
