"""Source that is broken, huge or circular costs neither a crash nor the edges that can be read."""

import random
import sys
from pathlib import Path

import pytest
from annotated import files_of, graph_of

from codehop_ingest.facts import Unreadable
from codehop_ingest.system.deep import recursion_limit

CASES = sorted(Path(__file__).with_name("cases").glob("*/*.txt"))
NOISE = [*"(){}[]<>\"'`.,:;=@*\\\n\t", "", "def ", "class ", "func ", "new ", "=>", "é", "\0"]


def calls(files):
    return {(e.source, e.target) for e in graph_of(files).edges if e.type == "CALLS"}


def mutated(text, chance):
    for _ in range(chance.randint(1, 6)):
        at, other = chance.randrange(len(text) + 1), chance.randrange(len(text) + 1)
        filler = chance.choice([chance.choice(NOISE), text[other : other + chance.randint(1, 30)]])
        text = text[:at] + filler + text[at + chance.randint(0, 12) :]
    return text


@pytest.mark.parametrize("case", CASES, ids=lambda p: f"{p.parent.name}/{p.stem}")
def test_mutated_source_gives_a_whole_graph(case):
    files, chance = files_of(case.read_text(encoding="utf-8")), random.Random(case.name)
    for _ in range(3):
        try:
            graph = graph_of({path: mutated(text, chance) for path, text in files.items()})
        except Unreadable as refusal:
            assert str(refusal)
            continue
        ids = {node.id for node in graph.nodes}
        assert len(ids) == len(graph.nodes)
        assert all(edge.source in ids and edge.target in ids for edge in graph.edges)


def test_a_type_is_carried_along_5000_functions():
    chain = "".join(f"def f{n}():\n    return f{n + 1}()\n" for n in range(5000))
    source = f"def main():\n    f0().go()\n{chain}class A:\n    def go(self): ...\n"
    found = calls({"a.py": f"{source}def f5000():\n    return A()\n"})
    assert ("a.py::main", "a.py::A.go") in found
    assert len(found) == 5003


def test_a_fluent_chain_of_5000_links_keeps_its_type():
    source = "class A:\n    def on(self):\n        return self\n    def end(self): ...\n"
    assert ("a.py", "a.py::A.end") in calls({"a.py": f"{source}A(){'.on()' * 5000}.end()\n"})


def test_a_type_that_doubles_at_each_step_stays_small():
    steps = "".join(f"x{n + 1} = pair(x{n})\n" for n in range(60))
    source = "def pair(x):\n    return ([x], {1: x})\nclass A:\n    def go(self): ...\nx0 = A()\n"
    assert ("a.py", "a.py::A.go") in calls({"a.py": f"{source}{steps}x1[0][0].go()\nx60[0].f()\n"})


def test_modules_that_all_import_each_other_by_wildcard():
    imports = "".join(f"from m{n} import *\n" for n in range(25))
    files = {f"m{n}.py": f"{imports}def f{n}(): f{(n + 7) % 25}(g())\n" for n in range(25)}
    expected = {(f"m{n}.py::f{n}", f"m{(n + 7) % 25}.py::f{(n + 7) % 25}") for n in range(25)}
    assert calls(files) == expected


def test_a_huge_name_gets_an_id_that_the_database_can_index():
    name = "n" * 20_000
    graph = graph_of({"a.py": f"def {name}(x):\n    x.{name}()\n{name}(1)\n"})
    assert max(len(node.id) for node in graph.nodes) < 1300
    assert [edge.source for edge in graph.edges if edge.type == "CALLS"] == ["a.py"]


def test_overlapping_deep_work_leaves_the_recursion_limit_as_it_was():
    before, first, second = sys.getrecursionlimit(), recursion_limit(90_000), recursion_limit(9000)
    first.__enter__()
    with second:
        first.__exit__(None, None, None)
        assert sys.getrecursionlimit() == 9000
    assert sys.getrecursionlimit() == before
