"""What a search finds and says, with the real model."""

import json
import subprocess
import sys

import pytest
from click.testing import CliRunner
from folders import write
from places import DOCS

from codehop import RequestError
from codehop.cli import main
from codehop.embedding.job import Embedded
from codehop_queries.db import vectors
from codehop_queries.db.statements import Statement
from codehop_queries.model.words import split_words
from codehop_queries.search.answer import SearchMatch, SearchResults


@pytest.fixture
def names(shop):
    graph, project = shop
    return lambda text, **how: [n["name"] for n in graph.search(text, project, **how)["nodes"]]


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("getHTTPUrl_x", "get http url x"),
        ("parseURLs2", "parse urls 2"),
        ("__MAX_SIZE__", "max size"),
        ("größeÄndern", "größe ändern"),
        ("получитьИмя(名前)", "получить имя 名前"),
        ("+-*", ""),
    ],
)
def test_identifiers_are_split(text, words):
    assert split_words(text) == words.split()


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("pdf exports", "getPDFExport"),
        ("watermark", "getPDFExport"),
        ("customers paying by credit", "charge_card"),
        ("ändern", "größe_ändern"),
        ("checkout", "POST /checkout"),
    ],
)
def test_words_come_from_names_signatures_and_docs(names, text, name):
    assert names(text, mode="words")[0] == name


def test_meaning_finds_what_words_cannot(shop, names):
    assert names("reimburse a buyer", mode="words") == []
    assert names("reimburse a buyer", mode="vectors")[0] == "refund"
    graph, project = shop
    answer = graph.search("reimburse a buyer", project, limit=3)
    assert (answer["mode"], answer["notes"], answer["truncated"]) == ("hybrid", [], True)
    best = answer["nodes"][0]
    assert (best["id"], best["summary"]) == ("shop/billing.py::refund", "Give the money back.")
    assert (best["words_rank"], best["vector_rank"]) == (None, 1)
    assert 0.2 < best["similarity"] < 1
    scores = [node["score"] for node in answer["nodes"]]
    assert scores == sorted(scores, reverse=True) and scores[-1] > 0 and scores[0] <= 1


@pytest.mark.parametrize("text", ["then", "InvoiceBook.then", " shop.billing.InvoiceBook.then() "])
def test_an_exact_name_comes_first_even_if_it_is_a_stop_word(names, text):
    assert names(text)[0] == "then"


def test_a_semantic_step_finds_by_meaning_and_seeds_the_next(shop):
    graph, project = shop
    plan = [
        {"type": "semantic", "query": "functions that bill a buyer"},
        {"query": "their callers"},
    ]
    found, callers = graph.intelligent_code_search(project=project, plan=plan)["steps"]
    assert "charge_card" in [each["name"] for each in found["results"] if "meaning" in each["why"]]
    assert [each["name"] for each in callers["results"]] == ["finish"]
    far = [{"type": "semantic", "query": "volcanic geology of the moon"}]
    (step,) = graph.intelligent_code_search(project=project, plan=far)["steps"]
    assert (step["status"], "near it in meaning" in step["notes"][0]) == ("empty", True)


def test_a_class_is_found_through_its_member(names):
    assert names("watermark", mode="words") == ["getPDFExport", "InvoiceBook"]
    assert names("watermark", mode="words", kinds="method") == ["getPDFExport"]


def test_of_two_equal_matches_the_used_one_comes_first(shop, tmp_path, project):
    users = "from z import save_file\n" + "".join(f"def u{n}(): save_file()\n" for n in range(5))
    files = {"x.py": "def save_file(): ...", "z.py": "def save_file(): ..."}
    graph, _ = shop
    graph.index(write(tmp_path, files, {"u.py": users}), project)
    assert graph.search("saving files", project)["nodes"][0]["id"] == "z.py::save_file"


@pytest.mark.parametrize("mode", ["words", "vectors"])
def test_filters(names, mode):
    def found(**filters):
        return set(names("charge card, email the user, billing", mode=mode, **filters))

    assert "test_charge_card" not in found()
    assert {"test_charge_card", "charge_card"} <= found(include_tests=True)
    assert found(roles="test", kinds="function") == {"test_charge_card"}
    assert found(kinds=["class"]) == {"InvoiceBook"}
    assert found(kinds="file", paths="./shop/billing.py") == {"billing.py"}
    assert {"notify"} <= found(paths="shop/[id]/") <= {"notify", "größe_ändern"}
    assert found(paths="**/shop/bill*.py", kinds="function") == {"charge_card", "refund"}
    assert found(ids=["shop/billing.py::refund", "gone"]) == {"refund"}
    assert found(ids=[]) == found(paths="sho") == set()


def test_a_path_that_matches_nothing_is_named(shop):
    graph, project = shop
    assert graph.search("card", project, paths=["shop", "lib"])["notes"] == [
        "No file of the project matches the path 'lib'."
    ]


def test_a_filter_loses_nothing_to_better_matches(remote, database, tmp_path, project, monkeypatch):
    def indexes():
        return [row["name"] for row in database.read(Statement("SHOW VECTOR INDEXES YIELD name"))]

    monkeypatch.setattr(vectors, "_LEAST_INDEXED_NODES", 500)
    crowd = "".join(f"def parse_date_{n}(): 'Parse a date.'\n" for n in range(600))
    far = 'def other():\n    """Many more words, of which only one is date, in a long line."""\n'
    remote.index(write(tmp_path / "p", {"a.py": crowd, "far/b.py": far}), project, embed=True)
    for mode in ("words", "vectors"):
        assert remote.search("parse date", project, mode=mode)["nodes"][0]["file"] == "a.py"
        for only in ({"paths": "far"}, {"ids": "far/b.py::other"}):
            answer = remote.search("parse date", project, mode=mode, limit=1, **only)
            assert (answer["mode"], [n["name"] for n in answer["nodes"]]) == (mode, ["other"])

    (space,) = database.read("vectors/spaces", project=project)
    assert vectors.Space(**space).index in indexes()
    remote.remove(project)
    assert vectors.Space(**space).index not in indexes()


@pytest.mark.parametrize(
    "text",
    [
        "refund(",
        'refund" OR "',
        "doc:refund~ AND NOT",
        "/refund/ [a TO",
        "refund\\",
        "refund\0\ud800",
    ],
)
def test_lucene_syntax_is_only_text(names, text):
    assert names(text, mode="words")[0] == "refund"
    assert "refund" in names(text)


@pytest.mark.parametrize(
    "text",
    ["*", "*:*", "the of", "😀", "名" * 9000, " ".join(f"w{n}q" for n in range(1000, 2400))],
    ids=lambda text: ascii(text[:8]),
)
def test_text_with_no_known_word_finds_nothing_by_words(names, text):
    assert names(text, mode="words") == []


@pytest.mark.parametrize(
    "wrong",
    [
        {"text": " "},
        {"text": "x" * 10_001},
        {"mode": "x"},
        {"kinds": "x"},
        {"limit": 0},
        {"ids": [1]},
    ],
)
def test_a_wrong_request_is_refused(shop, wrong):
    graph, project = shop
    with pytest.raises(RequestError):
        graph.search(**{"text": "card", "project": project, **wrong})


def test_the_commands(cli_env, folder, project):
    def codehop(*words):
        arguments = [*map(str, words), "--project", project]
        result = CliRunner(env=cli_env | {"CODEHOP_EMBED": ""}).invoke(main, arguments)
        assert result.exit_code == 0, result.output
        return result.stdout

    assert json.loads(codehop("index", folder, "--no-embed", "--json"))["embedding"] is None
    assert "Searched by words only. This project has no vectors" in codehop("search", "money")
    output = codehop("index", folder)
    assert output.index("Try: codehop trace") < output.index("Embedded ")
    assert codehop("embed").startswith("Every symbol has its vector")
    output = codehop("search", "reimburse", "a", "buyer", "--kind", "function", "--limit", "1")
    assert output.startswith("refund  shop/billing.py:5  function\n  Give the money back.\n")
    assert "by words and meaning" in output


def test_a_command_that_embeds_nothing_loads_no_numpy(cli_env):
    code = (
        "import sys; from codehop.cli import main\n"
        "try: main(['projects'])\n"
        "finally: print('loaded:', *{'neo4j', 'numpy', 'onnxruntime'} & set(sys.modules))"
    )
    output = subprocess.check_output([sys.executable, "-c", code], env=cli_env, text=True)
    assert output.splitlines()[-1] == "loaded: neo4j"


def test_every_key_is_documented():
    page = (DOCS / "search.md").read_text(encoding="utf-8")
    keys = {
        key for shape in (SearchResults, SearchMatch, Embedded) for key in shape.__annotations__
    }
    assert {key for key in keys if f"`{key}`" not in page} == set()
