"""`overview` and `cycles`, from source files to the answer."""

import re
from pathlib import Path
from typing import is_typeddict

import networkx
import pytest
from annotated import files_of
from click.testing import CliRunner
from places import DOCS

from codehop import CodeGraph
from codehop.cli import main
from codehop_queries.gds import cycles
from codehop_queries.model.implicit import Implicit
from codehop_queries.reports import overview
from codehop_queries.reports.dead_code import answer as dead_code

SHOP = """
# file: main.py
import json
from shop.web import a
if __name__ == "__main__":
    a.show(json.loads("1"))
# file: shop/web/a.py
import json
from shop.data.b import load
def show(thing): load(); thing.paint()
# file: shop/data/b.py
import shop.data.c
def load(): pass
# file: shop/data/c.py
import shop.data.d
import shop.web.a
# file: shop/data/d.py
import shop.data.c
# file: x.py
import y
# file: y.py
import x
# file: tests/test_one.py
import test_two
# file: tests/test_two.py
import test_one
"""


@pytest.fixture
def graph(settings, project, tmp_path):
    for path, text in files_of(SHOP).items():
        (tmp_path / path).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / path).write_text(text)
    with CodeGraph(settings) as opened:
        opened.index(tmp_path, project)
        yield opened


def text_of(command, project, cli_env):
    result = CliRunner().invoke(main, [command, "--project", project], env=cli_env)
    assert result.exit_code == 0, result.output
    return result.stdout


def test_cycles(graph, project, cli_env, tmp_path):
    large, small = graph.cycles(project)["cycles"]
    assert [file["name"] for file in large["files"]] == ["b.py", "c.py", "d.py", "a.py"]
    assert len(large["imports"]) == 5
    assert large["shortest"] == [
        {"source": "shop/data/c.py", "target": "shop/data/d.py", "lines": [1]},
        {"source": "shop/data/d.py", "target": "shop/data/c.py", "lines": [1]},
    ]
    assert [file["id"] for file in small["files"]] == ["x.py", "y.py"]
    cut = graph.cycles(project, include_tests=True, limit=1)
    assert (cut["total"], cut["truncated"], cut["cycles"]) == (3, True, [large])
    assert "x.py:1 imports y.py" in text_of("cycles", project, cli_env)

    (tmp_path / "shop/data/d.py").write_text("")
    graph.index(tmp_path, project)
    way_round = graph.cycles(project)["cycles"][0]["shortest"]
    assert [Path(step["target"]).stem for step in way_round] == ["c", "a", "b"]

    for emptied in ("shop/data/c.py", "x.py"):
        (tmp_path / emptied).write_text("")
    graph.index(tmp_path, project)
    assert graph.cycles(project)["cycles"] == []


@pytest.mark.parametrize("seed", range(20))
def test_the_way_round_is_a_shortest_one(seed):
    graph = networkx.gnp_random_graph(30, 0.03, seed, directed=True)
    networkx.add_cycle(graph, range(30))
    way = cycles._shortest_cycle({str(n): {str(to): [1] for to in graph[n]} for n in graph})
    assert way[0] == way[-1]
    assert networkx.is_path(graph, list(map(int, way)))
    assert len(way) - 2 == min(networkx.shortest_path_length(graph, b, a) for a, b in graph.edges)


def test_a_ring_is_searched_once(monkeypatch):
    search, starts = cycles._cycle_through, []
    monkeypatch.setattr(cycles, "_cycle_through", lambda *it: starts.append(it[1]) or search(*it))
    way = cycles._shortest_cycle({f"m{n}": {f"m{(n + 1) % 50}": [1]} for n in range(50)})
    assert (len(way), starts) == (51, ["m0"])


def test_overview(graph, project, cli_env):
    answer = graph.overview(project)
    assert {
        each["name"]: (each["files"], each["symbols"], each["depends_on"], each["in_cycle"])
        for each in answer["packages"]
    } == {
        ".": (3, 0, [{"name": "shop/web", "files": 1}], False),
        "shop/web": (1, 1, [{"name": "shop/data", "files": 1}], True),
        "shop/data": (3, 1, [{"name": "shop/web", "files": 1}], True),
    }
    assert answer["outside_packages"] == [{"name": "json", "files": 2}]
    assert [each["name"] for each in answer["central"]] == ["load", "show"]
    assert [each["id"] for each in answer["entry_points"]] == ["main.py"]
    assert (answer["test_files"], answer["truncated"]) == (2, False)
    assert answer["resolution"] == {
        "resolved": 2,
        "external": 1,
        "unresolved": 1,
        "share": 0.75,
        "most_unresolved": [{"name": "paint", "callers": 1}],
        "skipped": 0,
        "syntax_problems": 0,
    }
    merged = graph.overview(project, depth=1, include_tests=True)
    assert {each["name"] for each in merged["packages"]} == {".", "shop", "tests"}
    assert graph.overview(project, limit=1)["truncated"]
    assert "Calls: 75.0% bound" in text_of("overview", project, cli_env)


@pytest.mark.parametrize(
    ("page", "module", "values"),
    [("dead-code", dead_code, Implicit), ("queries", overview, ()), ("queries", cycles, ())],
)
def test_every_key_is_documented(page, module, values):
    text = (DOCS / f"{page}.md").read_text(encoding="utf-8")
    documented = set(re.findall(r"\w+", " ".join(re.findall(r"`([^`\n]+)`", text))))
    shapes = [each for each in vars(module).values() if is_typeddict(each)]
    keys = {key for shape in shapes for key in shape.__annotations__}
    assert {*keys, *values} - documented == set()


def test_vendored_code_is_left_out_unless_asked_for_and_the_answer_says_so(
    settings, project, tmp_path
):
    (tmp_path / "vendor").mkdir()
    (tmp_path / "vendor/lib.py").write_text("def pad(): ...\ndef _pad_more(): ...\n")
    (tmp_path / "app.py").write_text("from vendor.lib import pad\ndef _pad_own(): pad()\n")
    with CodeGraph(settings) as graph:
        graph.index(tmp_path, project)
        for wanted in (False, True):
            asked = {"project": project, "include_generated": wanted}
            answers = graph.rank(**asked), graph.search("pad", **asked), graph.dead_code(**asked)
            for answer in answers:
                assert any(row["file"] == "vendor/lib.py" for row in answer["nodes"]) == wanted
                assert answer["generated_left_out"] == (not wanted)
            assert graph.overview(**asked)["languages"][0]["files"] == 1 + wanted
