"""Time views of a Python project: making one, editing it, the check for freshness, and a crowd.

FOLDER is copied into a new repository, which is synced as a team's project. All that this makes is
removed afterwards. Run it on an idle machine.
"""

import argparse
import ast
import json
import shutil
import subprocess
import tempfile
import time
import uuid
from collections.abc import Callable
from functools import partial
from pathlib import Path
from statistics import median

import measuring
from measuring import CODEHOP, ENVIRONMENT, duration, print_header, print_row, seconds

from codehop import CodeGraph

CHANGED_FILES = 10
REPEATS = 7
SECONDS_A_ROW = 5


class Bench:
    def __init__(self, graph: CodeGraph, source: Path, folder: Path) -> None:
        self.graph, self.folder, self.name = graph, folder, f"views-{uuid.uuid4().hex[:8]}"
        self.origin = shutil.copytree(
            source, folder / "origin", symlinks=True, ignore=shutil.ignore_patterns(".git")
        )
        for arguments in (["init", "-q"], ["add", "--all"], ["commit", "-qm", "All"]):
            git(self.origin, *arguments)

    def environment(self, machine: str) -> dict[str, str]:
        """Each machine has a cache of its own."""
        cache = str(self.folder / f"cache-{machine}")
        return {**ENVIRONMENT, "CODEHOP_CACHE": cache, "CODEHOP_EMBED": "false"}

    def command(self, machine: str, folder: Path, *arguments: str) -> float:
        return measuring.run([*CODEHOP, *arguments], self.environment(machine), folder)[0]

    def sync(self) -> float:
        table = f"[[repository]]\nname = '{self.name}'\nurl = {json.dumps(self.origin.as_uri())}\n"
        (self.folder / "team.toml").write_text(table)
        return self.command("job", self.folder, "sync", "team.toml")

    def clone(self, branch: str) -> Path:
        git(self.folder, "clone", "-q", self.origin.as_uri(), branch)
        git(self.folder / branch, "switch", "-qc", branch)
        return self.folder / branch

    def functions(self) -> list[tuple[str, str]]:
        """The file and name of a function in each of ten files."""
        ids = measuring.random_functions(self.graph, self.name, 2000)
        places = (id.split("::") for id in ids)
        plain = {
            file: name for file, name in places if file.endswith(".py") and name.isidentifier()
        }
        return list(plain.items())[:CHANGED_FILES]

    def remove_all(self) -> None:
        for each in reversed(self.graph.projects()["projects"]):
            if each["name"].startswith(self.name):
                self.graph.remove(each["name"])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--views", type=int, default=20, help="how many make the crowd")
    arguments = parser.parse_args()
    with CodeGraph() as graph, tempfile.TemporaryDirectory() as folder:
        graph.projects()  # The server is started from the usual cache.
        bench = Bench(graph, arguments.folder, Path(folder).resolve())
        try:
            measure(bench, arguments.views)
        finally:
            bench.remove_all()


def measure(bench: Bench, views: int) -> None:
    first = bench.sync()
    functions, symbol = bench.functions(), measuring.usual_symbol(bench.graph, bench.name)
    alone = team_questions(bench, symbol)

    def new_view(machine: str, branch: str) -> float:
        clone = bench.clone(branch)
        for file, name in functions:
            edit(clone / file, name)
        return bench.command(machine, clone, "index")

    print_header("work", "time", "against", "ratio", "target")
    compare("a new view, beside the job's cache", new_view("job", "near"), first, 0.5)
    compare("a machine's first view", new_view("laptop", "one"), first, 0.5)
    compare("its next view", new_view("laptop", "two"), first, 0.5)

    clone, own = bench.folder / "two", bench.clone("own")
    in_project = ("index", "--force", "--project", f"{bench.name}-own")
    bench.command("laptop", own, *in_project)

    def edited(folder: Path, *arguments: str) -> float:
        edit(folder / functions[0][0], functions[0][1])
        return bench.command("laptop", folder, *arguments)

    pair = partial(edited, clone, "index"), partial(edited, own, *in_project)
    compare("a later edit, against one in a project of its own name", *in_turn(*pair), 1)
    bench.graph.remove(in_project[-1])
    freshness(bench, clone, symbol)

    for number in range(3, views):
        new_view("job", f"crowd-{number}")
    for title, taken in team_questions(bench, symbol).items():
        compare(f"{title}, with {max(views, 3)} views against none", taken, alone[title], 1.2)
    print()
    print_header("project", "nodes", "edges")
    for each in bench.graph.projects()["projects"]:
        if each["name"].startswith(bench.name):
            print_row(each["name"], f"{each['nodes']:,}", f"{each['edges']:,}")


def freshness(bench: Bench, clone: Path, symbol: str) -> None:
    """A question that names its project makes no check."""
    (view,) = (e["name"] for e in bench.graph.projects()["projects"] if e["root"] == str(clone))
    trace = partial(bench.command, "laptop", clone, "trace", symbol, "--direction", "inbound")
    time.sleep(2)  # Until then, the times of the last edit cannot be trusted on every disk.
    unchecked = partial(trace, "--project", view)
    compare("the first `trace` after an index, against one unchecked", trace(), unchecked(), None)
    compare("a later `trace`", *in_turn(trace, unchecked), 1.3)
    with measuring.mcp_over_stdio([*CODEHOP, "serve"], bench.environment("laptop"), clone) as call:
        ask = partial(call, "trace_path", function_name=symbol, direction="inbound")
        pair = partial(seconds, ask), partial(seconds, partial(ask, project=view))
        compare("a warm MCP call", *in_turn(*pair, repeats=100), 1)


def team_questions(bench: Bench, symbol: str) -> dict[str, float]:
    graph, name = bench.graph, bench.name
    questions: dict[str, Callable[[], object]] = {
        "the team's trace": partial(graph.trace_path, symbol, name, "inbound"),
        "its impact": partial(graph.impact, symbol, name),
        "its search": partial(graph.search, "parse a date from text", name, mode="words"),
    }
    return {title: typical(ask) for title, ask in questions.items()}


def typical(ask: Callable[[], object]) -> float:
    """The median of the later half, since Java compiles its code as it is used."""
    times = [seconds(ask)]
    while len(times) < REPEATS or sum(times[1:]) < 2 * SECONDS_A_ROW:
        times.append(seconds(ask))
    return median(times[len(times) // 2 :])


def in_turn(
    first: Callable[[], float], second: Callable[[], float], repeats: int = REPEATS
) -> tuple[float, float]:
    ours, theirs = zip(*((first(), second()) for _ in range(repeats)), strict=True)
    return median(ours), median(theirs)


def compare(title: str, taken: float, against: float, target: float | None) -> None:
    print_row(title, duration(taken), duration(against), f"{taken / against:.2f}", target or "")


def edit(file: Path, name: str) -> None:
    """Give a function one more call, before its last statement."""
    text = file.read_bytes()
    kinds = ast.FunctionDef | ast.AsyncFunctionDef
    found = (e for e in ast.walk(ast.parse(text)) if isinstance(e, kinds) and e.name == name)
    last, lines = next(found).body[-1], text.splitlines(keepends=True)
    start = min(each.lineno for each in (last, *getattr(last, "decorator_list", ())))
    lines.insert(start - 1, b" " * last.col_offset + b"print()\n")
    file.write_bytes(b"".join(lines))


def git(folder: Path, *arguments: str) -> None:
    who = ["-c", "user.name=benchmark", "-c", "user.email=benchmark@example.invalid"]
    subprocess.run(["git", *who, *arguments], cwd=folder, check=True)


if __name__ == "__main__":
    main()
