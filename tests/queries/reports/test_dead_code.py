"""What is called dead, and above all what is not, from source files to the answer."""

import json
import random
import re
from pathlib import Path

import networkx
import pytest
from annotated import files_of
from click.testing import CliRunner
from folders import repository, write

from codehop import CodeGraph, RequestError
from codehop.cli import main
from codehop.settings import load_settings
from codehop_queries.db.statements import Statement
from codehop_queries.model.components import strong_components

CASES = Path(__file__).with_name("dead_code_cases")
VERDICT = re.compile(r"(?:#|//) *(dead|tests|doubt \w+)$")

SHOP = """
# file: shop.py
def run(): return total()
def total(): return 1
def escape(): pass
def render(): escape()
def export(): render(); total(); ping()
def ping(): pong()
def pong(): ping(); escape()
def sample(): seed()
def seed(): pass
def on_event(): hinted()
def hinted(): pass
class Old:
    def save(self): self.load()
    def load(self): pass
run("on_event")
# file: test_shop.py
from shop import sample
def test_sample(): sample()
"""


@pytest.fixture
def graph(settings):
    with CodeGraph(settings) as opened:
        yield opened


@pytest.fixture
def index(graph, project, tmp_path):
    def write_and_index(case):
        for path, text in files_of(case).items():
            (tmp_path / path).parent.mkdir(parents=True, exist_ok=True)
            (tmp_path / path).write_text(text)
        graph.index(tmp_path, project)

    return write_and_index


@pytest.mark.parametrize("case", sorted(CASES.iterdir()), ids=lambda path: path.stem)
def test_each_verdict_is_the_one_written_beside_the_symbol(case, index, graph, project):
    """A symbol with no verdict beside it must be reached from a root."""
    index(case.read_text())
    expected = {
        (path, number): found[1]
        for path, text in files_of(case.read_text()).items()
        for number, line in enumerate(text.split("\n"), 1)
        if (found := VERDICT.search(line))
    }
    answer = graph.dead_code(project, include_doubts=True)
    verdicts = [(row, "dead") for row in answer["nodes"]]
    verdicts += [(row, "tests") for row in answer["test_only"]]
    verdicts += [(row, f"doubt {row['doubt']}") for row in answer["doubts"]]
    assert {(row["file"], row["line"]): verdict for row, verdict in verdicts} == expected


def test_users_come_first_and_a_cycle_shares_a_step(index, graph, project):
    index(SHOP)
    answer = graph.dead_code(project)
    assert [(r["group"], r["step"], r["name"], r["reason"]) for r in answer["nodes"]] == [
        (1, 1, "export", "nothing uses it"),
        (1, 2, "render", "used only by dead code: export"),
        (1, 3, "ping", "in a dead cycle, used only by export, pong"),
        (1, 3, "pong", "in a dead cycle, used only by ping"),
        (1, 4, "escape", "used only by dead code: pong, render"),
        (2, 1, "Old", "nothing uses it"),
        (2, 1, "save", "part of Old, which is dead"),
        (2, 1, "load", "part of Old, which is dead"),
    ]
    assert [(row["reason"], row["test"]) for row in answer["test_only"]] == [
        ("only tests use it", "test_shop.py::test_sample"),
        ("only tests use it, through sample", "test_shop.py::test_sample"),
    ]
    assert [(each["doubt"], each["count"]) for each in answer["left_out"]] == [("string", 2)]
    assert (answer["judged"], answer["doubts"], answer["truncated"]) == (14, [], False)

    cut = graph.dead_code(project, limit=2)
    assert (cut["total"], cut["truncated"], cut["nodes"]) == (8, True, answer["nodes"][:2])
    with pytest.raises(RequestError, match="limit"):
        graph.dead_code(project, limit=0)


def test_roots_come_from_settings_and_flags(index, project, cli_env):
    index(SHOP)

    def run(*arguments):
        environment = {**cli_env, "CODEHOP_DEAD_CODE_ROOTS": "shop.Old, nowhere/"}
        command = ["dead-code", "--project", project, *arguments]
        result = CliRunner().invoke(main, command, env=environment)
        assert result.exit_code == 0, result.output
        return result.stdout

    answer = json.loads(run("--root", "p?ng", "--json"))
    assert [row["name"] for row in answer["nodes"]] == ["export", "render"]
    assert answer["unmatched_roots"] == ["nowhere/"]
    text = run("--include-doubts")
    assert "Of 14 symbols: 5 dead, 2 used only by tests, 2 left out." in text
    assert "reached from on_event: a string names it" in text
    assert "The root 'nowhere/' fits no symbol." in text


@pytest.mark.parametrize(
    ("written", "patterns"),
    [
        ("a.*, b/", ("a.*", "b/")),
        ('["a,b", "c"]', ("a,b", "c")),
        ("A.java::A.f(int,int),[gh]*", ("A.java::A.f(int,int)", "[gh]*")),
        ("", ()),
    ],
)
def test_the_setting_is_a_list(written, patterns, monkeypatch):
    monkeypatch.setenv("CODEHOP_DEAD_CODE_ROOTS", written)
    assert load_settings().dead_code_roots == patterns
    assert load_settings(dead_code_roots=written).dead_code_roots == patterns


def test_a_teams_own_edge_is_a_root(index, graph, project, database):
    index(SHOP)
    link = """MATCH (used:Code {project: $project, id: 'shop.py::export'})
              CREATE (:Job {project: $project})-[:CALLS]->(used)"""
    database.write(Statement(link), project=project)
    try:
        assert {row["name"] for row in graph.dead_code(project)["nodes"]} == {"Old", "save", "load"}
    finally:
        unlink = "MATCH (job:Job {project: $project}) DETACH DELETE job"
        database.write(Statement(unlink), project=project)


def test_a_template_that_changes_alone_changes_the_answer(index, graph, project):
    index("# file: a.py\ndef greet(): pass\n# file: page.html\n{{ other() }}\n")
    assert graph.dead_code(project)["total"] == 1
    index("# file: page.html\n{{ greet() }}\n")
    assert graph.dead_code(project)["total"] == 0


def test_components_agree_with_networkx():
    for seed in range(200):
        expected = networkx.gnp_random_graph(12, random.Random(seed).random() / 3, seed, True)
        expected = networkx.relabel_nodes(expected, str)
        found = list(strong_components({node: list(expected[node]) for node in expected}))
        assert set(map(frozenset, found)) == set(
            map(frozenset, networkx.strongly_connected_components(expected))
        )
        place = {node: number for number, nodes in enumerate(found) for node in nodes}
        assert all(place[source] >= place[target] for source, target in expected.edges)


def test_a_use_at_the_end_of_a_large_data_file_is_a_doubt(index, graph, project):
    padding = "0," * 600_000
    index(
        "# file: jobs.py\ndef nightly(): pass\ndef spare(): pass\n"
        f'# file: jobs.json\n[{padding}"nightly"]\n'
    )
    assert [row["name"] for row in graph.dead_code(project)["nodes"]] == ["spare"]


def test_a_use_in_an_excluded_file_is_a_doubt(graph, project, tmp_path):
    names = ["by_file", "by_folder", "by_link", "spare"]
    files = {
        "shop.py": "".join(f"def {name}(): pass\n" for name in names),
        ".codehopignore": "made.py\nmade/\n",
        "made.py": "import shop\nshop.by_file()\n",
        "made/deep/a.py": "import shop\nshop.by_folder()\n",
    }
    root = repository(tmp_path / "shop", files)
    (root / "made/link.py").symlink_to(write(tmp_path, {"out.py": "by_link()\n"}) / "out.py")

    def dead():
        assert graph.index(root, project)["files"] == 1
        return {node["name"] for node in graph.dead_code(project)["nodes"]}

    assert dead() == {"by_link", "spare"}
    write(root, {"made.py": "import shop\nshop.spare()\n"})
    assert dead() == {"by_link", "by_file"}
