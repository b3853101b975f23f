"""Questions and plans, on the sample shop in a real graph."""

import json
import threading
import uuid

import pytest
import sample_shop
from click.testing import CliRunner
from shop_questions import OTHER_SUBJECTS, PAYING, PAYMENT, WORDINGS

from codehop import CodeGraph, RequestError
from codehop.cli import main
from codehop_queries.db.access import Forbidden
from codehop_queries.plans.executor import StepExecutor

QUESTIONS = [
    *((line.strip(), sets) for sets, text in WORDINGS for line in text.strip().splitlines()),
    *OTHER_SUBJECTS.items(),
]
EXAMPLE = {
    "plan": [
        {"step": 1, "type": "graph", "query": "endpoints with payment", "extract": "entity_ids",
         "notes": "why"},
        {"step": 2, "type": "graph", "query": "models they use", "extract": "symbols"},
        {"step": 3, "type": "semantic", "query": "test functions", "extract": "file_paths"},
    ],
    "confidence": 0.9,
    "stop_conditions": ["enough_results", "confidence>0.85"],
    "notes": "",
}  # fmt: skip


@pytest.fixture(scope="module")
def graph(settings):
    with CodeGraph(settings) as opened:
        yield opened


@pytest.fixture(scope="module")
def shop(graph, tmp_path_factory):
    name = f"shop-{uuid.uuid4().hex[:12]}"
    graph.index(sample_shop.build(tmp_path_factory.mktemp("shop")), name)
    yield name
    graph.remove(name)


@pytest.fixture
def run(graph, shop):
    """Runs steps, each a query or a whole step."""

    def run(*steps, limit=100, **rest):
        listed = [{"query": step} if isinstance(step, str) else step for step in steps]
        return graph.intelligent_code_search(None, shop, plan={"plan": listed, **rest}, limit=limit)

    return run


def names(answer):
    return [{result["name"] for result in step["results"]} for step in answer["steps"]]


def statuses(answer):
    return [step["status"] for step in answer["steps"]]


def finals(answer):
    return {result["name"] for result in answer["results"] if result["final"]}


@pytest.mark.parametrize(("question", "expected"), QUESTIONS)
def test_a_question_gives_exactly_the_right_sets(graph, shop, question, expected):
    answer = graph.intelligent_code_search(question, shop)
    assert (answer["planner"], answer["stopped"], answer["fallback"]) == ("built-in", None, None)
    assert names(answer) == expected
    assert finals(answer) == expected[-1]


@pytest.mark.parametrize(
    ("question", "expected"),
    [
        ("what ends up calling local_store?", {"daily_sales", "export", "dashboard"}),
        ("What does the dashboard function call, two levels deep?", {"daily_sales", "local_store"}),
        ("which tests would I have to run if I edit give_back", {"test_giving_back"}),
        ("what modules pull in smtplib", {"services.py"}),
        ("subclasses of Authentication that don't override authenticate", {"OneTimeToken"}),
        ("middleware that doesn't log and calls send_receipt", {"alert_owner"}),
        ("middleware that performs logging", {"trace_request", "count_response"}),
        ("endpoints that make payments", PAYING),
        ("who calls local_store?", {"daily_sales", "export"}),
        ("where is `warehouse` called", {"stock_levels"}),
        ("callers of local_store, including tests", {"daily_sales", "export", "test_local_store"}),
        ("what calls local_store transitively", {"daily_sales", "export", "dashboard"}),
        ("what does charge_card call?", {"record", "total"}),
        ("functions that call sqlite3.connect", {"local_store"}),
        ("callers of give_back and find_order", {"reverse", "pay_order", "finish_basket"}),
        ("functions that call find_order and call send_receipt", {"finish_basket"}),
        ("endpoints that use the Refund model", {"reverse"}),
        ("endpoints under /api/orders", {"pay_order", "ship_order"}),
        ("middleware that does not call logging", {"require_login", "skip_logging", "alert_owner"}),
        ("models not used by any endpoint", {"Base", "PaymentArchive"}),
        ("models without tests", {"Base"}),
        ("methods of Order", {"total", "first_product"}),
        ("classes in shop/carriers.py", {"Carrier", "Drone", "Van"}),
        ("base classes of OneTimeToken", {"TokenLogin", "Authentication"}),
        ("overrides of Authentication.authenticate", {"authenticate"}),
        ("who calls TokenLogin.authenticate", {"admit"}),
        ("endpoints decorated with @cached", {"list_products"}),
        ("files that import stripe", {"services.py"}),
        ("routes for login", {"POST /session"}),
        ("the last 2 PRs", {"#46", "#47"}),
        ("PRs that touched stock_levels", {"#3"}),
        ("PRs touching Order", {"#45"}),
        ("functions changed by #41", {"daily_sales"}),
        ("which functions did PR 41 change?", {"daily_sales"}),
        ("endpoints changed in the last 10 days", {"finish_basket"}),
        ("who calls local_store apart from Exporter", {"daily_sales"}),
        ("callers of find_order outside the shop folder", set()),
        ("How does dashboard reach local_store?", {"dashboard", "daily_sales", "local_store"}),
        ("What handles POST /session?", {"login"}),
        ("error handlers; which of them call logging?", {"bad_request"}),
    ],
)
def test_other_shapes_of_question(graph, shop, question, expected):
    assert finals(graph.intelligent_code_search(question, shop)) == expected


def test_the_plan_form_runs_as_it_stands_whatever_its_own_confidence(graph, shop):
    answer = graph.intelligent_code_search(project=shop, plan=EXAMPLE)
    assert names(answer) == PAYMENT
    assert (answer["plan"], answer["planner"], answer["stopped"]) == (EXAMPLE, "caller", None)
    first, second, third = answer["steps"]
    assert "shop/orders.py::reverse" in first["extracted"]
    assert "shop.models.Refund" in second["extracted"]
    assert third["extracted"] == ["tests/test_models.py"]
    assert second["understood"].startswith("models used by step 1 (CALLS|HANDLES|REFERENCES out")


def test_provenance_is_a_chain_of_real_edges_through_every_step(graph, shop):
    answer = graph.intelligent_code_search(QUESTIONS[0][0], shop)
    (found,) = [result for result in answer["results"] if result["name"] == "test_giving_back"]
    (entry,) = found["provenance"]
    assert (entry["step"], entry["source"]) == (3, "graph")
    chain = [each.split("::")[1] for each in entry["chain"]]
    assert chain == ["reverse", "give_back", "Refund", "give_back", "test_giving_back"]
    edges = {
        (e["type"], frozenset((e["source"]["id"], e["target"]["id"]))) for e in graph.export(shop)
    }
    for result in answer["results"]:
        for entry in result["provenance"]:
            assert entry["chain"][-1] == result["id"]
            for at, edge in enumerate(entry["edges"]):
                assert (edge, frozenset(entry["chain"][at : at + 2])) in edges


def test_fields_say_exactly_what_is_meant(run):
    answer = run(
        {"query": "the store", "name": "local_store", "kind": "function"},
        {
            "query": "whatever leads there",
            "edge_types": ["calls"],
            "direction": "callers",
            "depth": 2,
        },
        {"kind": "method", "context": "filter"},
        {"relation": "contains", "kind": "class"},
        {"relation": "touches", "kind": "Pull Request"},
    )
    assert names(answer)[1:] == [
        {"daily_sales", "export", "dashboard"},
        {"export"},
        {"Exporter"},
        {"#42", "#47"},
    ]


def test_independent_steps_run_at_once_and_merge(run, monkeypatch):
    together, execute = threading.Barrier(2, timeout=30), StepExecutor.execute

    def meeting(self, task, contexts):
        if task.step.number < 3:
            together.wait()
        return execute(self, task, contexts)

    monkeypatch.setattr(StepExecutor, "execute", meeting)
    answer = run(
        "callers of find_order",
        "callers of send_receipt",
        {"query": "endpoints among them", "depends_on": [1, 2]},
        {"query": "those", "depends_on": [1, 2], "merge": "all"},
    )
    assert names(answer)[2:] == [{"pay_order", "finish_basket"}, {"finish_basket"}]
    (shared,) = [result for result in answer["results"] if result["name"] == "finish_basket"]
    assert sorted(entry["step"] for entry in shared["provenance"]) == [1, 2, 3, 4]


def test_context_narrows_or_boosts_a_search(run):
    search = {"type": "semantic", "query": "authenticate"}
    narrowed = run("methods of TokenLogin", {**search, "context": "filter"})["steps"][1]["results"]
    assert [each["id"] for each in narrowed] == ["shop/auth.py::TokenLogin.authenticate"]
    for owner in ("TokenLogin", "AuthenticationReport"):
        boosted = run(f"the class {owner}", search)["steps"][1]["results"]
        assert boosted[0]["id"] == f"shop/auth.py::{owner}.authenticate"
        assert len(boosted) > 3


def test_file_paths_widen_the_context_to_whole_files(run):
    answer = run({"query": "the class Van", "extract": "file_paths"}, "classes")
    assert names(answer)[1] == {"Carrier", "Drone", "Van"}


def test_cypher_gets_the_context_and_passes_its_own_on(run):
    query = (
        "MATCH (a:Code {project: $project})-[:CALLS]->(b:Class) WHERE a.id IN $entity_ids "
        "RETURN a.id, b.file, b"
    )
    answer = run("the function give_back", query, "tests covering them")
    assert names(answer) == [{"give_back"}, {"Refund"}, {"test_giving_back"}]
    (refund,) = [result for result in answer["results"] if result["name"] == "Refund"]
    assert refund["provenance"][0]["source"] == "cypher"
    assert refund["provenance"][0]["chain"][0] == "shop/services.py::give_back"
    assert run("RETURN 1 + 1 AS two")["steps"][0]["rows"] == [[2]]


@pytest.mark.parametrize(
    ("condition", "limit", "stops"),
    [
        ("enough_results", 3, True),
        ("enough_results", 4, False),
        ("results>=3", 100, True),
        ("confidence>0.5", 100, True),
        ("confidence>0.99", 100, False),
    ],
)
def test_a_stop_condition_judges_results_of_the_kind_asked_for(run, condition, limit, stops):
    more = {"type": "semantic", "query": "tests about coupons"}
    steps = ("payment endpoints", "models they use", "their tests", more)
    answer = run(*steps, stop_conditions=[condition], limit=limit)
    assert statuses(answer) == ["done"] * 3 + ["skipped" if stops else "done"]
    assert answer["stopped"] == (condition if stops else None)


def test_seeds_of_the_same_kind_are_not_taken_for_the_answer(run):
    steps = ("functions that open database connections", "functions that call them")
    assert statuses(run(*steps, stop_conditions=["results>=1"])) == ["done", "done"]


def test_the_budget_bounds_steps_rows_and_time(run):
    steps = ("payment endpoints", "models they use", "their tests")
    answer = run(*steps, budget={"steps": 2, "rows": 2})
    assert (statuses(answer), answer["stopped"]) == (["done", "done", "skipped"], "budget.steps")
    first = answer["steps"][0]
    assert (len(first["results"]), first["total"], answer["truncated"]) == (2, 3, True)
    answer = run(*steps, budget={"seconds": 0})
    assert (statuses(answer), answer["stopped"]) == (["skipped"] * 3, "budget.seconds")
    cut = run("endpoints", "models not used by them", budget={"rows": 1})
    assert statuses(cut) == ["done", "skipped"]


@pytest.mark.parametrize(
    ("broken", "reason"),
    [
        ({"query": "MATCH (n RETURN n"}, "Neo4j refused"),
        ({"query": "MATCH (n:Code {project: $project}) SET n.mark = 1"}, "only reads"),
        ({"edge_types": ["CALLZ"]}, "no edge type 'CALLZ'"),
    ],
)
def test_a_failing_hop_falls_back_and_keeps_what_was_found(run, broken, reason):
    answer = run("payment endpoints", broken, "their tests")
    assert statuses(answer) == ["done", "failed", "skipped"]
    assert answer["fallback"]["step"] == 2
    assert reason in answer["fallback"]["reason"]
    assert names(answer)[0] == PAYING
    sources = {entry["source"] for result in answer["results"] for entry in result["provenance"]}
    assert sources == {"graph", "fallback"}


def test_a_hop_that_is_not_critical_fails_alone(run):
    answer = run({"query": "MATCH (n RETURN n", "critical": False}, "payment endpoints")
    assert (statuses(answer), answer["fallback"]) == (["failed", "done"], None)


def test_an_empty_step_stays_empty(run):
    answer = run("callers of dashboard", {"type": "semantic", "query": "test functions"})
    assert (statuses(answer), answer["results"], answer["fallback"]) == (["empty"] * 2, [], None)


def test_a_name_that_fits_nothing_fails_its_step(run):
    answer = run("callers of local_stor", "their tests")
    assert (statuses(answer), finals(answer)) == (["failed", "skipped"], set())
    assert "Did you mean shop/storage.py::local_store" in answer["fallback"]["reason"]


def test_what_was_left_out_is_counted(graph, shop):
    _, callers, changes = graph.intelligent_code_search(QUESTIONS[11][0], shop)["steps"]
    assert callers["notes"][0].startswith("Left out as test code: 1.")
    assert changes["notes"] == ["Left out as older than 180 days: 1."]
    assert [result["name"] for result in changes["results"]] == ["#47", "#41"]


def test_a_limited_caller_gets_words_but_no_cypher(graph, shop):
    limited = graph.restricted([shop])
    assert names(limited.intelligent_code_search(plan=EXAMPLE)) == PAYMENT
    with pytest.raises(Forbidden):
        limited.intelligent_code_search(plan=[{"query": "MATCH (n) RETURN n"}])


def test_a_failing_planner_falls_back_to_one_search(settings, shop, tmp_path):
    with CodeGraph(settings, planner_mcp=str(tmp_path / "missing")) as graph:
        answer = graph.intelligent_code_search("send a receipt", shop)
    assert (answer["steps"], answer["fallback"]["step"]) == ([], None)
    assert "CODEHOP_PLANNER_MCP" in answer["fallback"]["reason"]
    first, *_ = answer["results"]
    assert (first["name"], first["provenance"][0]["source"]) == ("send_receipt", "fallback")


def test_words_that_cannot_be_read_give_a_search_and_no_answer(graph, shop, run):
    answer = graph.intelligent_code_search("the most called payment functions", shop)
    assert (answer["steps"], "cannot read 'most" in answer["fallback"]["reason"]) == ([], True)
    assert {way["source"] for each in answer["results"] for way in each["provenance"]} == {
        "fallback"
    }
    answer = run("payment endpoints", "the largest models they use")
    assert (statuses(answer), answer["fallback"]["step"]) == (["done", "failed"], 2)


def test_a_question_or_a_plan_is_needed(graph, shop):
    for question in (None, " ", "x" * 2001):
        with pytest.raises(RequestError, match="question"):
            graph.intelligent_code_search(question, shop)


@pytest.fixture
def codehop(cli_env, shop):
    return lambda *words, **rest: CliRunner().invoke(
        main, [*words, "--project", shop], env=cli_env, **rest
    )


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be"])
def test_a_plan_file_may_be_saved_as_windows_does(codehop, tmp_path, encoding):
    file = tmp_path / "plan.json"
    file.write_bytes(json.dumps(EXAMPLE, indent=2).replace("\n", "\r\n").encode(encoding))
    assert names(json.loads(codehop("ask", "--plan", str(file), "--json").stdout)) == PAYMENT


def test_the_commands_plan_ask_and_explain(codehop):
    planned = codehop("plan", QUESTIONS[0][0])
    text = codehop("ask", "--plan", "-", "--chains", input=planned.stdout).stdout
    assert "1. endpoints about payment: 3 results" in text
    assert "reverse > give_back > Refund" in text
    assert "Planner: caller." in text
    malformed = codehop("ask", "--plan", "-", input='{"plan": [],}')
    assert (malformed.exit_code, "line 1, column" in malformed.stderr) == (2, True)
    failed = codehop("ask", "receipt", "--plan", "-", input='[{"query": "MATCH (n"}]').stdout
    assert "Step 1 failed" in failed
    assert "send_receipt" in failed
