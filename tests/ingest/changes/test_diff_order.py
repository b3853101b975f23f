"""An edit can change a symbol whose own text stays the same, through its place among others."""

import pytest

from codehop_ingest.changes.diff.checkout import Edit
from codehop_ingest.changes.diff.compare import compare
from codehop_ingest.changes.diff.versions import FileVersions

GO = "package a\nconst (\nA = iota\nB\nC = 7\nD\nE = 1 << iota\n)\n"
ENUM = "enum T {\nA,\nB,\nC = 7,\nD,\n};\n"
PYTHON = "class T(Enum):\n    A = auto()\n    B = auto()\n    C = 7\n    D = auto()\n"


def modified(path, text, old, new):
    assert text.count(old) == 1
    edit = Edit(path, text, path, text.replace(old, new))
    changes = compare(*FileVersions([edit], in_graph=[edit]).of(edit))
    return {each.node.properties["name"] for each in changes if each.change == "modified"}


@pytest.mark.parametrize("path", ["a.c", "a.cc", "a.cs", "a.rs", "a.ts"])
@pytest.mark.parametrize(
    ("old", "new", "expected"),
    [("A,", "A,\nX,", {"B"}), ("A,\n", "", {"B"}), ("7", "8", {"C", "D"}), ("D,", "D,\nX,", set())],
)
def test_an_enum_counts_from_the_last_written_value(path, old, new, expected):
    assert modified(path, ENUM, old, new) == expected


@pytest.mark.parametrize(
    ("path", "text", "old", "new", "expected"),
    [
        ("a.go", GO, "B\n", "X\nB\n", {"B", "E"}),
        ("a.go", GO, "A = iota", "A = iota + 1", {"A", "B"}),
        ("a.go", GO, "7", "8", {"C", "D"}),
        ("a.go", GO, "B\n", "// Why.\n\nB\n", set()),
        ("a.go", "package a\nconst ( A = iota; B )\n", "B", "X; B", {"A", "B"}),
        ("T.java", "enum T {\nA,\nB,\nC;\n}\n", "B,", "X,\nB,", {"B", "C"}),
        ("a.py", PYTHON, "    B", "    X = auto()\n    B", {"B"}),
        ("a.c", "enum {\nA,\n#if Y\nB,\n#endif\nC\n};\n", "A,", "A,\nX,", {"B", "C"}),
    ],
)
def test_constants_that_an_edit_shifts(path, text, old, new, expected):
    assert modified(path, text, old, new) == expected


@pytest.mark.parametrize(
    ("path", "text", "one", "other", "expected"),
    [
        ("a.py", "@dataclass\nclass P:\n{}{}", "    x: int\n", "    y: int\n", {"P"}),
        ("a.go", "package a\ntype P struct {{\n{}{}}}\n", "X int\n", "Y int\n", {"P"}),
        ("a.c", "struct P {{\n{}{}}};\n", "int x;\n", "int y;\n", {"P"}),
        ("a.py", "class P:\n{}{}", " def f(s):\n  s.x = 1\n", " def g(s):\n  s.y = 1\n", set()),
    ],
)
def test_fields_that_change_places_change_their_type(path, text, one, other, expected):
    assert modified(path, text.format(one, other), one + other, other + one) == expected


@pytest.mark.parametrize("path", ["a.py", "a.js"])
def test_top_level_code_on_a_symbols_line_is_the_files_too(path):
    text = f"\n{'var ' * path.endswith('js')}x = 1; start(1)\n"
    assert modified(path, text, "start(1)", "start(2)") == {path, "x"}


@pytest.mark.parametrize(
    ("is_in_graph", "added", "roles"),
    [(True, "", None), (False, "", ["test"]), (True, "def test_b():\n    pass\n", ["test"])],
)
def test_roles_are_worked_out_only_where_the_graph_may_lack_a_symbol(is_in_graph, added, roles):
    text = "def test_a():\n    assert 1\n"
    edit = Edit("test_a.py", text, "test_a.py", text.replace("1", "2") + added)
    changes = compare(*FileVersions([edit], in_graph=[edit] * is_in_graph).of(edit))
    assert [each.node.properties.get("roles") for each in changes] == [roles] * (1 + bool(added))
