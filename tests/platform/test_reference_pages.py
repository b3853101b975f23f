"""The pages on commands, queries and Python agree with the code."""

import inspect
import re
import subprocess
import sys

from places import DOCS

import codehop
from codehop.cli.reference import page
from codehop_queries.model import answers


def words_in_code(name):
    spans = re.findall(r"`([^`\n]+)`", (DOCS / name).read_text(encoding="utf-8"))
    return set(re.findall(r"\w+", " ".join(spans)))


def test_the_command_reference_is_current():
    assert (DOCS / "cli.md").read_text(encoding="utf-8") == page(), (
        "Run: python -m codehop.cli.reference > docs/cli.md"
    )
    assert "|  |" not in page(), "An option has no help."


def test_every_public_name_and_argument_is_documented():
    public = set(codehop.__all__)
    for name, method in inspect.getmembers(codehop.CodeGraph, inspect.isfunction):
        if not name.startswith("_"):
            public |= {name, *inspect.signature(method).parameters} - {"self"}
    assert public - words_in_code("python.md") == set()


def test_every_key_of_an_answer_is_documented():
    shapes = [answers.Trace, answers.TraceNode, answers.PossibleCaller, answers.Paths]
    shapes += [answers.Path, answers.Ranking, answers.RankedSymbol]
    keys = {key for shape in shapes for key in shape.__annotations__}
    assert keys - words_in_code("queries.md") == set()


def test_the_package_and_the_commands_load_without_the_heavy_libraries():
    code = (
        "import sys, codehop.cli.reference as r; r.page();"
        "print(*{'neo4j', 'pydantic', 'rich', 'tree_sitter', 'rapidfuzz'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True).split() == []
