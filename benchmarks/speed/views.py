"""Time views of a Python project: making one, editing it, the check for freshness, and a crowd.

FOLDER is copied into a new repository, which is synced in place as a team's project. The crowd is
of copies of a view. All that this makes is removed afterwards, unless you say `--keep`.
Run it on an idle machine.
"""

import argparse
import ast
import json
import shutil
import subprocess
import tempfile
import time
import uuid
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from statistics import median
from typing import NamedTuple

import measuring
from measuring import CODEHOP, ENVIRONMENT, duration, print_header, print_row, seconds

from codehop import CodeGraph
from codehop.server import address_of
from codehop.settings import load_settings
from codehop_queries.db.database import Database
from codehop_queries.db.origins import list_origins
from codehop_queries.publishing import publish_copy
from codehop_queries.publishing.identity import Identity

CHANGED_FILES = 10
REPEATS = 7
EDITS = 3
SECONDS_A_SAMPLE = 0.7


class Cost(NamedTuple):
    """In seconds. The CPU time is this process's, its children's and the local server's."""

    time: float
    cpu: float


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

    def command(self, machine: str, folder: Path, *arguments: str) -> Cost:
        command, environment = [*CODEHOP, *arguments], self.environment(machine)
        run = partial(subprocess.run, env=environment, cwd=folder, stdout=subprocess.DEVNULL)
        return cost_of(lambda: run(command, stderr=subprocess.DEVNULL, check=True))

    def sync(self) -> Cost:
        table = f"[[repository]]\nname = '{self.name}'\npath = {json.dumps(str(self.origin))}\n"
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
    parser.add_argument("--keep", action="store_true", help="leave the projects in the graph")
    arguments = parser.parse_args()
    with CodeGraph() as graph, tempfile.TemporaryDirectory() as folder:
        graph.projects()  # The server is started from the usual cache.
        bench = Bench(graph, arguments.folder, Path(folder).resolve())
        try:
            measure(bench, arguments.views)
        finally:
            if not arguments.keep:
                bench.remove_all()


def measure(bench: Bench, views: int) -> None:
    first = bench.sync()
    functions, symbol = bench.functions(), measuring.usual_symbol(bench.graph, bench.name)
    alone = team_questions(bench, symbol)

    def new_view(machine: str, branch: str) -> Cost:
        clone = bench.clone(branch)
        for file, name in functions:
            edit(clone / file, name)
        return bench.command(machine, clone, "index")

    print_header("work", "time", "against", "ratio", "CPU time", "against", "ratio", "target")
    compare("a new view, beside the job's cache", new_view("job", "near"), first, 0.5)
    compare("a machine's first view", new_view("laptop", "one"), first, 0.5)
    compare("its next view, of the same files", new_view("laptop", "two"), first, None)
    clone = bench.folder / "two"
    (view,) = (e["name"] for e in bench.graph.projects()["projects"] if e["root"] == str(clone))

    def edited(machine: str, folder: Path, *options: str) -> Cost:
        edit(folder / functions[0][0], functions[0][1])
        return bench.command(machine, folder, "index", *options)

    in_project = partial(edited, "job", bench.origin, "--force", "--project", bench.name)
    pair = in_turn(partial(edited, "laptop", clone), in_project, repeats=EDITS)
    compare("a later edit, against the same in the team's project", *pair, 1)
    freshness(bench, clone, view, symbol)

    add_copies(view, [f"{bench.name}@crowd/{number}" for number in range(3, views)])
    for title, taken in team_questions(bench, symbol).items():
        compare(f"{title}, with {max(views, 3)} views against none", taken, alone[title], 1.2)
    print()
    print_header("project", "nodes", "edges")
    for each in bench.graph.projects()["projects"]:
        if each["name"].startswith(bench.name):
            print_row(each["name"], f"{each['nodes']:,}", f"{each['edges']:,}")


def add_copies(view: str, names: list[str]) -> None:
    with Database(address_of(load_settings())) as database:
        (source,) = (each for each in list_origins(database) if each.name == view)
        for name in names:
            publish_copy(
                database,
                view,
                name,
                fingerprints=(source.fingerprint, None),
                identity=Identity(name, source.origin, source.root_commit),
                progress=lambda done, total: None,
            )


def freshness(bench: Bench, clone: Path, view: str, symbol: str) -> None:
    """A question that names its project makes no check."""
    trace = partial(bench.command, "laptop", clone, "trace", symbol, "--direction", "inbound")
    time.sleep(2)  # Until then, the times of the last edit cannot be trusted on every disk.
    unchecked = partial(trace, "--project", view)
    unchecked()
    compare("the first `trace` after an index, against one unchecked", trace(), unchecked(), None)
    compare("a later `trace`", *in_turn(trace, unchecked), 1.3)
    with measuring.mcp_over_stdio([*CODEHOP, "serve"], bench.environment("laptop"), clone) as call:
        ask = partial(call, "trace_path", function_name=symbol, direction="inbound")
        pair = partial(cost_of, ask, 10), partial(cost_of, partial(ask, project=view), 10)
        compare("a warm MCP call", *in_turn(*pair, repeats=21), 1)


def team_questions(bench: Bench, symbol: str) -> dict[str, Cost]:
    graph, name = bench.graph, bench.name
    questions: dict[str, Callable[[], object]] = {
        "the team's trace": partial(graph.trace_path, symbol, name, "inbound"),
        "its impact": partial(graph.impact, symbol, name),
        "its search": partial(graph.search, "parse a date from text", name, mode="words"),
    }
    return {title: typical(ask) for title, ask in questions.items()}


def typical(ask: Callable[[], object]) -> Cost:
    """The median of the later half, since Java compiles its code as it is used."""
    ask()
    repeats = max(round(SECONDS_A_SAMPLE / seconds(ask)), 1)
    return middle([cost_of(ask, repeats) for _ in range(2 * REPEATS)][REPEATS:])


def in_turn(
    first: Callable[[], Cost], second: Callable[[], Cost], repeats: int = REPEATS
) -> tuple[Cost, Cost]:
    ours, theirs = zip(*((first(), second()) for _ in range(repeats)), strict=True)
    return middle(ours), middle(theirs)


def middle(costs: Sequence[Cost]) -> Cost:
    return Cost(*map(median, zip(*costs, strict=True)))


def cost_of(work: Callable[[], object], repeats: int = 1) -> Cost:
    """The mean of some runs, since CPU time is counted in hundredths of a second."""
    before = measuring.own_cpu() + measuring.neo4j_cpu()
    taken = sum(seconds(work) for _ in range(repeats))
    return Cost(taken / repeats, (measuring.own_cpu() + measuring.neo4j_cpu() - before) / repeats)


def compare(title: str, taken: Cost, against: Cost, target: float | None) -> None:
    cells = [
        (duration(ours), duration(theirs), f"{ours / theirs:.2f}")
        for ours, theirs in zip(taken, against, strict=True)
    ]
    print_row(title, *cells[0], *cells[1], target or "")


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
