"""The plan's form and the built-in planner, neither of which needs a graph."""

import random
import re
from types import SimpleNamespace

import pytest
from places import DOCS
from shop_questions import WORDINGS

from codehop import RequestError
from codehop_queries.plans import answers, form
from codehop_queries.plans.english.vocabulary import CLOSED
from codehop_queries.plans.form import MalformedPlan, read_plan
from codehop_queries.plans.planner import plan
from codehop_queries.plans.signatures import declares
from codehop_queries.plans.tasks import read_tasks
from codehop_queries.plans.topics import stem, terms

STEP = {"query": "models"}


def steps_of(question):
    return [(step["query"], *step.get("depends_on", ())) for step in plan(question)["plan"]]


@pytest.mark.parametrize(
    ("given", "advice"),
    [
        ("{'plan': []}", "line 1, column 2. Use double quotes"),
        ("", "not JSON"),
        ("[" * 100_000, "JSON cannot hold it"),
        ('{"plan": [{"query": "\\ud800"}]}', "JSON cannot hold it"),
        ('{"plan": [{"query": "a"}], "confidence": NaN}', "JSON cannot hold it"),
        (" " * 1_000_001, "over 1,000,000 characters"),
        (7, "Write it as an object"),
        ({"plan": []}, "a list of 1 to 200 steps"),
        ([STEP] * 201, "a list of 1 to 200 steps"),
        ({"steps": [STEP]}, "no field 'steps'"),
        (["models"], "Entry 1 of its steps: write it as an object"),
        ([STEP, {"querry": "x"}], "Entry 2 of its steps: There is no field 'querry'. Did you mean"),
        ([{"type": "vector", "query": "x"}], "type must be one of graph, semantic"),
        ([{"type": "graph"}], 'give it a "query"'),
        ([{**STEP, "extract": "ids"}], "entity_ids, file_paths, symbols"),
        ([{**STEP, "step": 1}] * 2, "step 1 is there already"),
        ([STEP, {**STEP, "depends_on": [2]}], "numbers of earlier steps (1)"),
        ([{**STEP, "depth": 99}], "from 1 to 15"),
        ([{**STEP, "role": "modle"}], "role must be one of test, endpoint, model"),
        ([{**STEP, "kind": [1]}], "kind must be text"),
        ([{"query": "MATCH (n) RETURN n", "depth": 2}], "take out 'depth'"),
        ([{"query": "MATCH (n) RETURN n", "merge": "all", "name": "x"}], "take out 'name'"),
        ([{"relation": "calls"}], 'give it a "target"'),
        ({"plan": [STEP], "confidence": 90}, "from 0 to 1"),
        ({"plan": [STEP], "stop_conditions": ["done"]}, "Use enough_results"),
        ({"plan": [STEP], "budget": {"rows": 0}}, "budget.rows must be"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_a_malformed_plan_is_told_how_to_mend(given, advice):
    with pytest.raises(MalformedPlan, match=re.escape(advice)):
        read_tasks(read_plan(given))


def test_case_spaces_and_nulls_do_no_harm():
    loose = {"Plan": [{"Type": " Graph ", "query": "models", "extract": "SYMBOLS", "depth": None}]}
    assert read_plan(loose).steps == read_plan([{**STEP, "extract": "symbols"}]).steps


@pytest.mark.parametrize(
    ("query", "is_cypher"),
    [
        ("match (n) return n", True),
        ("OPTIONAL MATCH p = (a)-->(b) RETURN p", True),
        ("unwind $entity_ids as id return id", True),
        ("call sites of main", False),
        ("match functions that return files", False),
        ("create endpoints", False),
    ],
)
def test_cypher_is_told_from_words(query, is_cypher):
    assert read_plan([{"query": query}]).steps[0].is_cypher is is_cypher


@pytest.mark.parametrize(
    ("question", "expected"),
    [
        ("how are cookies signed?", [("how are cookies signed?",)]),
        ("who calls Cart.total", [("symbols that call `Cart.total`",)]),
        ("what is called by Cart.total", [("symbols called by `Cart.total`",)]),
        ("what is Cart.total called by", [("symbols that call `Cart.total`",)]),
        ("the register view", [("endpoints named `register`",)]),
        ("classes in models.py", [("classes in `models.py`",)]),
        ("Who's still explicitly using _cv_app?", [("symbols that use `_cv_app`",)]),
        ("In the admin, which functions log?", [("functions in admin that log",)]),
        ("callers of flash and abort", [("symbols that call flash or abort",)]),
        (
            "what calls both flash and redirect",
            [
                ("symbols that call flash",),
                ("symbols that call redirect",),
                ("symbols among them", 1, 2),
            ],
        ),
        ("What are the parents of Cart?", [("symbols extended by `Cart`",)]),
        ("where is Cart used", [("symbols that use `Cart`",)]),
        ("what are the models that Cart uses", [("models used by `Cart`",)]),
        (
            "payment models, then tests covering each model",
            [("models about payment",), ("test functions that cover them", 1)],
        ),
        ("endpoints and commits", [("endpoints",), ("commits",)]),
        (
            "payment endpoints, then tests for them and PRs touching them",
            [
                ("endpoints about payment",),
                ("test functions that cover them", 1),
                ("pull requests that touch them", 1),
            ],
        ),
        (
            "models, then endpoints that use them, then tests of those models",
            [("models",), ("endpoints that use them", 1), ("test functions that cover them", 1)],
        ),
    ],
)
def test_the_planner_reads_directions_and_pronouns(question, expected):
    assert steps_of(question) == expected


@pytest.mark.parametrize(
    ("question", "plain"),
    [
        ("Is get_db used anywhere?", "what uses get_db"),
        ("the call path from main to Cart.total", "How does main reach Cart.total?"),
        ("What would break if I deleted get_db?", "what transitively uses get_db"),
        ("If we rename get_db, what breaks?", "what uses get_db"),
        ("If get_db starts throwing, which URLs go down?", "routes that transitively use get_db"),
        (
            "I'm about to edit get_db. Which views should I retest?",
            "views that eventually use get_db",
        ),
        ("I want to add a parameter to get_db. Who calls it?", "who calls get_db"),
        ("Is there a test that exercises get_db? Which one?", "tests that cover get_db"),
        ("Where do we hash passwords with make_hash?", "who calls make_hash"),
        ("who issues JWTs, i.e. calls toToken?", "who calls toToken"),
        ("In which views is get_db used?", "views that use get_db"),
        ("Can get_db be reached from any view?", "views that reach get_db"),
        ("Where do we update last_seen?", "what updates last_seen"),
        ("Who calls get_db, excluding admin and tests?", "non-test callers of get_db except admin"),
        ("get_db - used where?", "what uses get_db"),
        ("Trace POST /orders down to get_db.", "How does POST /orders reach get_db?"),
        ("What feeds extend BaseFeed?", "classes that extend BaseFeed"),
        ("Which /v1 routes need the IsAdmin permission?", "routes under /v1 behind IsAdmin"),
        ("the blast radius of changing get_db", "what transitively uses get_db"),
        ("Which tests should I run after changing get_db?", "tests that eventually cover get_db"),
        ("Everything downstream of get_db", "what is reachable from get_db"),
        ("Which functions have no callers?", "functions that are never called"),
        ("Where is get_db defined?", "get_db"),
        ("Who wrote get_db?", "commits that touch get_db"),
        ("Which types embed RouterGroup?", "classes that directly extend RouterGroup"),
        ("Which functions throw RangeError?", "functions that raise RangeError"),
        ("Which models have no endpoints using them?", "models not used by endpoints"),
        ("functions that call a_b but not c_d", "functions that call a_b and do not call c_d"),
        ("Which views are restricted with staff_only?", "views that use staff_only"),
        ("Who opens a Redis connection via get_db?", "who calls get_db"),
        ("Which methods are marked @Async?", "methods decorated with @Async"),
        ("Which views handle POST requests?", "POST views"),
        ("Where are JWTs signed?", "what signs a JWT"),
        ("Which views cause a Tag to be created?", "views that create a Tag"),
        ("Which views never raise Gone themselves?", "views that never directly throw Gone"),
        ("Who calls get_db, leaving out the tests?", "non-test callers of get_db"),
        ("I'm auditing auth. Which routes are open?", "public routes"),
        ("Which views are for admins only?", "views restricted to admins"),
        ("Which views work without an access token?", "views that do not need an access token"),
        ("Do all views use get_db?", "views that do not use get_db"),
        ("What runs when the paid signal fires?", "what listens to paid"),
        ("Where do we handle TimeoutError?", "what catches TimeoutError"),
        ("What gets injected into CartService?", "What does CartService depend on?"),
        ("Which tests POST to /login?", "tests that request POST /login"),
        ("Which ModelForms do we have?", "classes that extend ModelForm"),
        ("What routes does add_shop set up?", "routes in add_shop"),
        ("tests of the payment code", "tests of symbols about payment"),
        ("classes in package binding", "classes in binding"),
        ("What third-party libraries does the project use?", "packages"),
    ],
)
def test_an_idiom_is_planned_as_its_plain_wording(question, plain):
    assert plan(question) == plan(plain)
    assert plan(plain)["plan"][0]["type"] == "graph"


@pytest.mark.parametrize(
    ("question", "words", "advice"),
    [
        ("What are the most called functions?", "most called functions", "`rank`"),
        ("Functions with more than 3 callers", "more than 3 callers", "`cypher`"),
        ("Find dead classes", "dead classes", "`dead_code`"),
        ("Are there circular imports?", "circular imports", "`cycles`"),
        ("Which middleware runs before sunrise, and why?", "why", ""),
        ("Which functions call X only on Sundays?", "only on Sundays", ""),
        ("Which tests were added?", "were added", ""),
        ("Which functions call themselves?", "call", ""),
    ],
)
def test_what_cannot_be_read_is_said_to_be_so(question, words, advice):
    made = plan(question)
    assert [(step["type"], step["query"]) for step in made["plan"]] == [("semantic", question)]
    assert f"cannot read {words!r}" in made["notes"]
    assert advice in made["notes"]


@pytest.mark.parametrize(
    ("signature", "returns", "takes"),
    [
        ("def find(key: Key, on: Callable[[], None] = (lambda: 1)) -> Cart | None", "Cart", "Key"),
        ("func (s *Store) find(key Key) (*Cart, error)", "Cart", "Key"),
        ("public static <T extends Store> List<Cart> find(Key key) throws Store", "Cart", "Key"),
        ("function find<T>(key: (id: Key) => T): Promise<Cart>", "Cart", "Key"),
    ],
)
def test_a_signature_is_split_into_parameters_and_result(signature, returns, takes):
    node = SimpleNamespace(kind="function", name="find", signature=signature)
    assert declares(node, [returns], [takes])
    assert not declares(node, [takes, "Store"], [])
    assert not declares(node, [], [returns, "Store"])


def test_any_words_give_a_plan_that_means_what_it_says():
    chance = random.Random(6)
    known = sorted(CLOSED)
    usual = [word for _, text in WORDINGS for word in text.split()]
    odd = ["Cart.total", "`a b`", "'s", ",", "型", "src/", "#4", "\0", "top 0", "depth 99", "-"]
    for _ in range(1500):
        pools = chance.choices([known, usual, odd], [3, 6, 1], k=chance.randint(1, 14))
        question = " ".join(map(chance.choice, pools))
        made = plan(question)
        for step, task in zip(made["plan"], read_tasks(read_plan(made)), strict=True):
            assert task.understood == step.get("notes", task.understood), question


def test_endless_nesting_is_refused():
    with pytest.raises(RequestError, match="Split it"):
        plan("callers of " * 150 + "main")


def test_every_field_and_key_is_documented():
    page = (DOCS / "plans.md").read_text(encoding="utf-8")
    shapes = [answers.Findings, answers.StepReport, answers.Result, answers.Provenance]
    keys = {key for shape in shapes for key in shape.__annotations__} | form._FIELDS.keys()
    assert keys - set(re.findall(r"\w+", " ".join(re.findall(r"`([^`\n]+)`", page)))) == set()


@pytest.mark.parametrize(
    "forms",
    [
        "log logs logged logging logger loggers",
        "parse parsing parser",
        "query queries querying",
        "store storing stored",
        "create creates creation",
        "authorize authorized authorization",
        "possible possibility",
    ],
)
def test_a_words_forms_share_a_stem_and_pass_the_filter_by_spelling(forms):
    words = forms.split()
    assert len(set(map(stem, words))) == 1
    (term,) = terms(words[0])
    assert all(any(each in word for each in term.spellings) for word in words)


@pytest.mark.parametrize(
    "pair", ["author authorize", "function functionality", "state statement", "strip stripe"]
)
def test_unrelated_words_keep_their_own_stems(pair):
    assert len(set(map(stem, pair.split()))) == 2
