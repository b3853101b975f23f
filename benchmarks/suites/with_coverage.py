"""Does stored coverage narrow `impact` without a miss, on edits made after the recording?

It copies a Python project and records its suite with pytest-cov. Then it commits seeded edits that
add calls and tests, and records again with another tool, `record_calls.py`. For each function of a
sample it asks for the impact of a patch to the body, and compares that with the second recording.
The exit status is 1 if under 99.9% is found.
"""

import argparse
import ast
import difflib
import json
import os
import random
import shutil
import statistics
import subprocess
import sys
import uuid
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from codehop import CodeGraph
from codehop_ingest.coverage import read_report

TARGET = 0.999
_HERE = Path(__file__).resolve().parent
_SOME_TESTS_FAILED = 1


class Function(NamedTuple):
    file: str
    node: ast.FunctionDef

    @property
    def key(self) -> tuple[str, int, str]:
        """As `record_calls.py` names it."""
        first = min(each.lineno for each in (self.node, *self.node.decorator_list))
        return self.file, first, self.node.name


class Project:
    """A copy of the project in the work folder, where its recordings are kept too."""

    def __init__(self, arguments: argparse.Namespace) -> None:
        self.work, self.python = arguments.work.resolve(), arguments.python
        self.source, self.tests = arguments.source, arguments.tests
        self.root = self.work / "project"
        shutil.rmtree(self.root, ignore_errors=True)
        shutil.copytree(arguments.folder, self.root, ignore=shutil.ignore_patterns(".git"))
        self.git("init", "-q")

    def git(self, *arguments: str) -> str:
        who = ["-c", "user.name=benchmark", "-c", "user.email=benchmark@example.invalid"]
        return subprocess.check_output(["git", *who, *arguments], cwd=self.root, text=True).strip()

    def commit(self) -> str:
        self.git("add", "--all")
        self.git("commit", "-q", "--allow-empty", "-m", "edit")
        return self.git("rev-parse", "HEAD")

    def record(self, name: str, variable: str, *options: str) -> Path:
        """Run the suite, unless its recording is there."""
        if not (file := self.work / name).exists():
            path = os.pathsep.join(map(str, (_HERE, (self.root / self.source).parent)))
            done = subprocess.run(
                [
                    self.python,
                    "-m",
                    "pytest",
                    "-q",
                    "--tb=no",
                    "--assert=plain",
                    *options,
                    self.tests,
                ],
                cwd=self.root,
                env=os.environ | {variable: str(file), "PYTHONPATH": path},
                stdout=sys.stderr,
            )
            if done.returncode != _SOME_TESTS_FAILED:
                done.check_returncode()
            self.git("checkout", "-q", ".")
            self.git("clean", "-qfd")
        return file

    def functions(self) -> Iterator[Function]:
        for file in sorted((self.root / self.source).rglob("*.py")):
            if not file.is_relative_to(self.root / self.tests):
                for node in ast.walk(ast.parse(file.read_text())):
                    if isinstance(node, ast.FunctionDef) and node.body[0].lineno > node.lineno:
                        yield Function(file.relative_to(self.root).as_posix(), node)

    def with_lines(self, function: Function, added: list[str]) -> str:
        """Its file, with some statements first in its body."""
        lines = (self.root / function.file).read_text().splitlines(keepends=True)
        first = function.node.body[0]
        at = min(each.lineno for each in (first, *getattr(first, "decorator_list", ()))) - 1
        lines[at:at] = [f"{' ' * first.col_offset}{line}\n" for line in added]
        return "".join(lines)

    def patch(self, function: Function) -> str:
        old = (self.root / function.file).read_text().splitlines(keepends=True)
        new = self.with_lines(function, ["raise SystemError"]).splitlines(keepends=True)
        return "".join(difflib.unified_diff(old, new, f"a/{function.file}", f"b/{function.file}"))

    def call_of(self, function: Function) -> list[str]:
        path = Path(function.file).relative_to(Path(self.source).parent).with_suffix("")
        module, name = ".".join(path.parts).removesuffix(".__init__"), function.node.name
        call = f"{name}({', '.join('None' for _ in function.node.args.args)})"
        return [
            "try:",
            f"    from {module} import {name}",
            f"    {call}",
            "except Exception:",
            "    pass",
        ]


def add_calls(project: Project, coverage: Path, number: int, seeded: random.Random) -> set[str]:
    """Make some functions that tests run call another each, and add a test of that one."""
    everything = list(project.functions())
    ran = {
        function.key[::2]
        for path, contexts in read_report(coverage).ran.items()
        for function in everything
        if path.endswith(function.file)
        and any(
            c.test and lines >> function.node.body[-1].lineno & 1 for c, lines in contexts.items()
        )
    }
    called = set()
    for n in range(number):
        functions = [each for each in project.functions() if each.key[::2] in ran]
        plain = [e for e in functions if not (e.node.col_offset or e.node.decorator_list)]
        callee = seeded.choice(plain)
        while not Path(callee.file).stem.isidentifier():  # No statement can import a migration.
            callee = seeded.choice(plain)
        caller = seeded.choice([each for each in functions if each.file != callee.file])
        call = project.call_of(callee)
        (project.root / caller.file).write_text(project.with_lines(caller, call))
        test = "".join(f"    {line}\n" for line in call)
        (project.root / project.tests / f"test_added_{n}.py").write_text(
            f"def test_added():\n{test}"
        )
        print(f"{caller.node.name} now calls {callee.node.name}", file=sys.stderr)
        called.add(callee.node.name)
    return called


def score(
    graph: CodeGraph, name: str, project: Project, truth: Path, sample: list[Function]
) -> float:
    """Print a row of the table, and return the share found."""
    suite, runners = runners_in(truth)
    trials = []
    for function in sample:
        impact = graph.restricted(name).impact(project=name, patch=project.patch(function), limit=1)
        rows = (*impact["tests"], *impact["possible_tests"])
        real, chosen = runners[function.key], {i for row in rows for i in row["runner_ids"]} & suite
        trials.append((real, chosen))
        if missed := real - chosen:
            print(f"{function.key}: missed {len(missed)}, as {min(missed)}", file=sys.stderr)
    found = sum(len(real & chosen) for real, chosen in trials) / sum(len(r) for r, _ in trials)
    really, selected = (statistics.mean(len(t[n]) for t in trials) / len(suite) for n in (0, 1))
    print(f"{len(suite)} | {really:.1%} | {selected:.1%} | {found:.2%} |", flush=True)
    return found


def runners_in(truth: Path) -> tuple[set[str], dict[tuple[str, int, str], set[str]]]:
    data, runners = json.loads(truth.read_text()), defaultdict(set)
    del data["tests"][""]
    for test, numbers in data["tests"].items():
        for number in numbers:
            runners[tuple(data["functions"][number])].add(test)
    return set(data["tests"]), runners


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="the project, which is left as it is")
    parser.add_argument("source", help="its package's folder, such as src/flask")
    parser.add_argument("tests", help="its tests' folder")
    parser.add_argument("--python", required=True, help="has pytest-cov and what the suite needs")
    parser.add_argument(
        "--work", type=Path, required=True, help="a folder for this project's files"
    )
    parser.add_argument("--edits", type=int, nargs="+", default=[0, 3], help="how many to commit")
    parser.add_argument("--functions", type=int, default=60, help="how many to draw")
    parser.add_argument("--seed", type=int, default=0)
    arguments = parser.parse_args()

    project, name = Project(arguments), f"coverage-{uuid.uuid4().hex[:8]}"
    base, passed = project.commit(), True
    options = f"--cov={project.source}", "--cov-context=test", "--cov-report="
    coverage = project.record("coverage", "COVERAGE_FILE", *options)
    with CodeGraph(embed=False, history_commits=0) as graph:
        graph.index(project.root, name)
        try:
            print(graph.coverage(coverage, name, commit=base), file=sys.stderr)
            print("| edits since | tests | really run it | selected | found |")
            for number in arguments.edits:
                project.git("reset", "-q", "--hard", base)
                seeded = random.Random(arguments.seed)
                called = add_calls(project, coverage, number, seeded)
                project.commit()
                file = f"calls-{arguments.seed}-{number}.json"
                truth = project.record(file, "RECORD_CALLS_TO", "-p", "record_calls")
                graph.index(project.root, name)
                runners = runners_in(truth)[1]
                ran = [each for each in project.functions() if each.key in runners]
                sample = seeded.sample(ran, min(arguments.functions, len(ran)))
                sample += [e for e in ran if e.node.name in called and e not in sample]
                print(f"| {number} | ", end="")
                passed &= score(graph, name, project, truth, sample) >= TARGET
        finally:
            graph.remove(name)
    return int(not passed)


if __name__ == "__main__":
    sys.exit(main())
