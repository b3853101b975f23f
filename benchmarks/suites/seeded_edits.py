"""Does `impact` choose every test that a breaking edit fails? Runs the whole suite for each edit.

FOLDER is a clean git checkout whose tests can be run as it stands. Each edit is made in place and
then undone. The folder is indexed under a passing name in the Neo4j that the settings give.
The exit status is 1 if a test that failed was not chosen.
"""

import argparse
import ast
import random
import re
import statistics
import subprocess
import sys
import uuid
from collections import Counter
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from typing import NamedTuple

from whole_suites import SUITES, Case, Suite

from codehop import CodeGraph

COLUMNS = ("application", "tests", "edits", "failures", "missed", "fail", "selected")
_FUNCTIONS = """
MATCH (n:Function|Method {project: $project}) WHERE NOT n.is_test
RETURN n.file, n.line, n.name ORDER BY n.id
"""
_TEMPLATES = (".html", ".j2", ".jinja", ".tmpl", ".gohtml", ".hbs", ".ejs")
_FAULTS = {
    ".py": ('raise RuntimeError("seeded")', "seeded, ", "import seeded_missing"),
    ".go": ('panic("seeded")', "seeded int, ", 'import _ "seeded/missing"'),
    ".ts": ('throw new Error("seeded");', "seeded: any, ", 'import "./seeded-missing";'),
}
"""By extension: a statement that fails, a parameter, and an import that fails."""
_NO_DATA = re.compile(r"(^|/)\.|\.(md|mkd|rst|png|jpg|svg|css|[cm]?js|tsx|sh)$|LICENSE|^[^.]*$")
_MOST_HARMLESS = 5
"""A kind is given up when this many of its edits in a row have failed no test."""


class Edit(NamedTuple):
    """`apply` gives the file's new text, or the old one if the edit does not fit."""

    file: str
    what: str
    apply: Callable[[str], str]


class Trial(NamedTuple):
    kind: str
    failed: set[str]
    chosen: set[str]


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("runner", choices=SUITES)
    parser.add_argument("--program", help="what starts the runner, if not the usual command")
    parser.add_argument("--edits", type=int, default=30)
    parser.add_argument("--seed", type=int, default=0)
    arguments = parser.parse_args()

    root, project = arguments.folder.resolve(), f"seeded-{uuid.uuid4().hex[:8]}"
    suite = SUITES[arguments.runner](root, arguments.program)
    passing = suite.passing()
    tests = {each.test for each in passing}
    if not tests:
        parser.error("no test passes before any edit")
    with CodeGraph() as graph:
        graph.index(root, project)
        try:
            edits = _edits(root, graph, project, random.Random(arguments.seed))
            trial = partial(_trial, graph, project, suite, passing)
            trials = list(_breaking(edits, trial, arguments.edits))
        finally:
            graph.remove(project)
    missed = sum(len(each.failed - each.chosen) for each in trials)
    kinds = ", ".join(f"{n} {kind}" for kind, n in Counter(e.kind for e in trials).items())
    failing = statistics.mean(len(each.failed) / len(tests) for each in trials)
    selected = statistics.mean(len(each.chosen & tests) / len(tests) for each in trials)
    failures = sum(len(each.failed) for each in trials)
    row = root.name, len(tests), kinds, failures, missed, f"{failing:.1%}", f"{selected:.1%}"
    for cells in (COLUMNS, ["---"] * len(COLUMNS), row):
        print(f"| {' | '.join(map(str, cells))} |")
    return int(missed > 0)


def _breaking(
    edits: dict[str, list[Edit]], trial: Callable[[str, Edit], Trial | None], number: int
) -> Iterator[Trial]:
    """The kinds take turns. An edit that fails no test does not count."""
    while number and any(edits.values()):
        for kind, left in edits.items():
            tried = (trial(kind, left.pop()) for _ in range(min(len(left), _MOST_HARMLESS)))
            if number and (found := next(filter(None, tried), None)):
                number -= 1
                yield found
            else:
                left.clear()


def _trial(
    graph: CodeGraph, project: str, suite: Suite, passing: set[Case], kind: str, edit: Edit
) -> Trial | None:
    path = suite.root / edit.file
    original = path.read_bytes()
    text = original.decode(errors="replace")
    if (edited := edit.apply(text)) == text:
        return None
    try:
        path.write_text(edited, encoding="utf-8")
        failed = {each.test for each in passing - suite.passing()}
        if not failed:
            return None
        impact = graph.impact(project=project, diff="HEAD", checkout=suite.root)
    finally:
        path.write_bytes(original)
    chosen = {e for row in (*impact["tests"], *impact["possible_tests"]) for e in suite.names(row)}
    missed = f", MISSED {sorted(failed - chosen)}" * bool(failed - chosen)
    outcome = f"{len(failed)} failed, {len(chosen)} chosen{missed}"
    print(f"{kind}: {edit.file} {edit.what}: {outcome}", file=sys.stderr)
    return Trial(kind, failed, chosen)


def _edits(root: Path, graph: CodeGraph, project: str, rng: random.Random) -> dict[str, list[Edit]]:
    """Every edit that might be made, by kind, in a random order."""
    rows = graph.cypher(_FUNCTIONS, project=project, limit=1_000_000)["rows"]
    functions = [(file, line, name) for file, line, name in rows if Path(file).suffix in _FAULTS]
    tracked = subprocess.check_output(["git", "ls-files", "-z"], cwd=root, text=True).split("\0")
    others = [e for e in tracked if Path(e).suffix not in _FAULTS and not _NO_DATA.search(e)]

    def of_functions(change: Callable[[str, int, str, str], str]) -> list[Edit]:
        return [
            Edit(file, name, partial(change, Path(file).suffix, line, name))
            for file, line, name in functions
        ]

    def spoiled(files: Iterator[str]) -> list[Edit]:
        return [Edit(file, "", lambda text: "{% seeded %}{{ seeded ]\n" + text) for file in files]

    sources = dict.fromkeys(file for file, _, _ in functions)
    edits = {
        "bodies": of_functions(_failing_body),
        "signatures": of_functions(_new_parameter),
        "names": of_functions(_new_name),
        "imports": [Edit(e, "", partial(_failing_import, Path(e).suffix)) for e in sources],
        "templates": spoiled(each for each in others if each.endswith(_TEMPLATES)),
        "data": spoiled(each for each in others if not each.endswith(_TEMPLATES)),
    }
    for each in edits.values():
        rng.shuffle(each)
    return edits


def _failing_body(extension: str, line: int, name: str, text: str) -> str:
    lines, statement = text.split("\n"), _FAULTS[extension][0]
    if extension == ".py":
        functions = ast.FunctionDef, ast.AsyncFunctionDef
        found = (e for e in ast.walk(ast.parse(text)) if isinstance(e, functions))
        first = next((each.body[0] for each in found if each.lineno == line), None)
        if first is None or first.lineno == line:
            return text
        start = min(e.lineno for e in (first, *getattr(first, "decorator_list", ())))
        lines.insert(start - 1, " " * first.col_offset + statement)
    elif lines[line - 1].endswith("{"):
        lines.insert(line, statement)
    return "\n".join(lines)


def _new_parameter(extension: str, line: int, name: str, text: str) -> str:
    return _in_line(text, line, f"{name}(", f"{name}({_FAULTS[extension][1]}")


def _new_name(extension: str, line: int, name: str, text: str) -> str:
    return _in_line(text, line, f" {name}(", f" {name}Seeded(")


def _failing_import(extension: str, text: str) -> str:
    statement = _FAULTS[extension][2]
    if extension == ".go":
        return re.sub(r"(?m)^package .*", rf"\g<0>\n{statement}", text, count=1)
    return f"{text}\n{statement}\n"


def _in_line(text: str, line: int, old: str, new: str) -> str:
    lines = text.split("\n")
    lines[line - 1] = lines[line - 1].replace(old, new, 1)
    return "\n".join(lines)


if __name__ == "__main__":
    sys.exit(main())
