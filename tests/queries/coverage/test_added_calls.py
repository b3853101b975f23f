"""Only an edit that adds calls which leave nothing behind keeps recorded tests on their way."""

import ast
from types import SimpleNamespace

import pytest

from codehop_queries.coverage.additions import addition
from codehop_queries.coverage.sources import Source, Symbol

CALLEES = """
def quiet(value):
    found = [value]
    found.append(LIMIT)
    return found
def by_proxy():
    enable()
def enable():
    FLAGS["night"] = True
def configure():
    os.environ["NIGHT"] = "1"
def fill(items):
    items.append(1)
def check():
    raise ValueError
"""
OLD = "def total(items):\n    if items:\n        quiet(1)\n    return sum(items)\n"


def source_of(text):
    """As the graph would hold it, with an edge for each top-level name that a function spells."""
    text += CALLEES
    functions = ast.parse(text).body
    edges = dict.fromkeys((each.name for each in functions), "CALLS") | {"FLAGS": "REFERENCES"}

    def symbol(id, kind, first, last, uses):
        flags = [False] * 5
        place = "a.py", first, first, last
        return Symbol(id, id, kind, *place, "python", *flags, None, "a.py", [], uses, [], [])

    symbols = [symbol("a.py", "file", 0, text.count("\n"), [])]
    for each in functions:
        names = {node.id for node in ast.walk(each) if isinstance(node, ast.Name)} & edges.keys()
        uses = [[edges[name], f"a.py::{name}"] for name in names]
        symbols.append(symbol(f"a.py::{each.name}", "function", each.lineno, each.end_lineno, uses))
    return Source(text, symbols, {})


def added(before, lines, was_loaded=True):
    old, new = source_of(OLD), source_of(OLD.replace(before, f"{lines}\n{before}"))
    shape = old.shape(old.by_id["a.py::total"])
    files = SimpleNamespace(read=lambda paths: {"a.py": new}, was_loaded=lambda path: was_loaded)
    return addition(new.by_id["a.py::total"], shape, new, files)


@pytest.mark.parametrize(
    ("lines", "passes_objects"),
    [
        ("    quiet(None)", False),
        ("    quiet(value=items)", True),
        ("    logger.info('a = (b)', items)", True),
        ("    print(f'{items}')", True),
        ("    if items != 2:\n        print('none')", False),
        ("    try:\n        check()\n    except ValueError:\n        pass", False),
    ],
)
def test_calls_that_leave_nothing_behind(lines, passes_objects):
    numbers = frozenset(range(4, 5 + lines.count("\n")))
    assert added("    return", lines) == (numbers, passes_objects)


@pytest.mark.parametrize(
    "lines",
    [
        "    items = quiet(1)",
        "    items.clear()",
        "    print(items.pop())",
        "    if items: return quiet(1)",
        "    if (items := 1):\n        pass",
        "    enable()",
        "    by_proxy()",
        "    configure()",
        "    fill(items)",
        "    check()",
    ],
)
def test_an_edit_that_may_change_the_way_on(lines):
    assert added("    return", lines) is None


def test_an_old_line_that_comes_under_a_new_condition():
    assert added("        quiet(1)", "        print(1)\n    if not items:") is None


@pytest.mark.parametrize("was_loaded", [True, False])
def test_an_import_counts_as_nothing_only_if_its_file_was_loaded(was_loaded):
    lines = "    from a import quiet\n    quiet(2)"
    assert bool(added("    return", lines, was_loaded)) == was_loaded
