"""Time codehop beside codegraph 1.6.1 on a Python repository, and print medians and ratios.

Each works on its own copy of the folder, and they take turns. codehop uses the server that the
settings name, which is started before any timing, and embeds nothing. Run it on an idle machine.
"""

import argparse
import ast
import logging
import shutil
import subprocess
import sys
import tempfile
import time
import uuid
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cached_property, partial
from itertools import cycle
from pathlib import Path
from statistics import median

import measuring
from measuring import CODEHOP, ENVIRONMENT, Memory, duration, print_row, run, seconds

from codehop import CodeGraph
from codehop_queries.db.projects import UnknownProject

PACKAGE = "@colbymchenry/codegraph@1.6.1"
QUIET = {
    "CODEGRAPH_TELEMETRY": "0",
    "CODEGRAPH_NO_UPDATE_CHECK": "1",
    "CODEGRAPH_NO_DOWNLOAD": "1",
    "CODEGRAPH_NO_DAEMON": "1",
}
# Each row's title, and the most that codehop may take of codegraph's figure.
ROWS = {
    "first": ("first index, empty cache", 1.7),
    "edit": ("one function body edited, whole command", 0.5),
    "new": ("a new function and import", 0.8),
    "rename": ("that function renamed", 0.8),
    "readme": ("the README edited", 1.5),
    "watch": ("a new function under `--watch`, save to answer, against `sync`", 0.3),
    "unchanged": ("nothing changed", 0.9),
    "trace": ("inbound trace, depth 3, over MCP, warm", 0.6),
    "memory": ("peak memory of a first index, all processes", 2.0),
}
MODULES = ("json", "math", "heapq", "shlex", "bisect", "csv")
TRACES = 30
RANDOM_SYMBOLS = 200
P95_SECONDS = 0.05
WATCH_PATIENCE_SECONDS = 600
SECONDS_BETWEEN_POLLS = 0.02

Pairs = list[tuple[float, float]]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--codegraph", metavar="PROGRAM", help="default: install it with npm")
    parser.add_argument("--runs", type=int, default=3, metavar="N", help="default: 3")
    parser.add_argument("--first-runs", type=int, metavar="N", help="default: as --runs")
    parser.add_argument("--rows", nargs="+", choices=ROWS, default=list(ROWS), help="default: all")
    parser.add_argument(
        "--symbol",
        metavar="ID",
        help="the top-level function to edit and trace; default: capfirst, or the most called",
    )
    arguments = parser.parse_args()
    if not arguments.folder.is_dir() or arguments.runs < 1:
        parser.error("give a folder, and at least one run")
    logging.getLogger("client").setLevel(logging.ERROR)  # codegraph does not list all its tools
    logging.getLogger("mcp").setLevel(logging.ERROR)

    with tempfile.TemporaryDirectory() as scratch, CodeGraph() as graph:
        graph.projects()
        run([*CODEHOP, "projects"])
        root = Path(scratch).resolve()
        program = (
            str(Path(arguments.codegraph).absolute()) if arguments.codegraph else install(root)
        )
        for copy in ("ours", "theirs"):
            shutil.copytree(arguments.folder, root / copy, symlinks=True)
            if (root / copy / ".git").exists():
                run(
                    ["git", "status"], folder=root / copy
                )  # a copy's index is stale, unlike a clone's
        contest = Contest(graph, root, program, arguments.runs, arguments.symbol)
        try:
            contest.hold(arguments.rows, arguments.first_runs or arguments.runs)
        finally:
            contest.forget()


def install(folder: Path) -> str:
    npm = shutil.which("npm") or sys.exit("Install Node.js with npm, or give --codegraph PROGRAM.")
    run([npm, "install", "--prefix", str(folder / "npm"), "--no-audit", "--no-fund", PACKAGE])
    return str(folder / "npm" / "node_modules" / ".bin" / "codegraph")


class Editor:
    """Edits one function's file. Each method saves the next version in some roots."""

    def __init__(self, root: Path, symbol: str) -> None:
        self._path, _, name = symbol.partition("::")
        if not self._path.endswith(".py"):
            sys.exit(f"{symbol} is not Python, which is all that this can edit.")
        source = (root / self._path).read_bytes()
        functions = {n.name: n for n in ast.parse(source).body if isinstance(n, ast.FunctionDef)}
        if name not in functions:
            sys.exit(f"{symbol} is no top-level function. Name one with --symbol.")
        used = {n.id for n in ast.walk(functions[name]) if isinstance(n, ast.Name)}
        self._callees = sorted(functions.keys() - used - {name})
        if len(self._callees) < 2:
            sys.exit(f"{self._path} has too few functions. Name another with --symbol.")
        self._last = functions[name].body[-1]
        self._lines, self._edits, self._name = source.splitlines(keepends=True), 0, name
        self._call, self._added = b"", list[str]()

    def edit(self, *roots: Path) -> tuple[str, str]:
        """Give the function a call of another. Each method returns a caller and a callee."""
        self._edits += 1
        callee = self._callees[self._edits % len(self._callees)]
        indent = self._lines[self._last.lineno - 1][: self._last.col_offset]
        self._call = indent + f"{callee}({self._edits})\n".encode()
        return self._save(roots, self._name, callee)

    def add(self, *roots: Path) -> tuple[str, str]:
        """Add an import, and a function that calls the function."""
        self._added.append(f"added_{len(self._added)}")
        return self._save(roots, self._added[-1], self._name)

    def rename(self, *roots: Path) -> tuple[str, str]:
        """Rename the function that was added last."""
        self._added[-1] += "_again"
        return self._save(roots, self._added[-1], self._name)

    def _save(self, roots: Sequence[Path], caller: str, callee: str) -> tuple[str, str]:
        at, lines = self._last.lineno - 1, self._lines
        added = (
            f"\n\nimport {module}\n\n\ndef {name}(value):\n"
            f"    return {module}.__name__, {self._name}(value)\n"
            for name, module in zip(self._added, cycle(MODULES), strict=False)
        )
        text = b"".join([*lines[:at], self._call, *lines[at:], "".join(added).encode()])
        for root in roots:
            (root / self._path).write_bytes(text)
        return f"{self._path}::{caller}", f"{self._path}::{callee}"


@dataclass
class Contest:
    """Each measure gives, for each run, codehop's figure and then codegraph's."""

    graph: CodeGraph
    root: Path
    codegraph: str
    runs: int
    named: str | None
    project: str = field(default_factory=lambda: f"benchmark-{uuid.uuid4().hex[:8]}")
    remarks: list[str] = field(default_factory=list)
    peaks: Pairs = field(default_factory=list)

    def hold(self, rows: Sequence[str], first_runs: int) -> None:
        measuring.print_header("work", "codehop", "codegraph", "ratio", "target", "codehop's runs")
        with Memory(measuring.neo4j_pid(), interval=1) as neo4j:
            firsts = [self.first() for _ in range(first_runs if "first" in rows else 1)]
        measures: dict[str, Callable[[], Pairs]] = {
            "first": lambda: firsts,
            "edit": lambda: self.updates(self._editor.edit),
            "new": lambda: self.additions,
            "rename": lambda: self.additions and self.updates(self._editor.rename),
            "readme": self.readme_edits,
            "watch": self.watched_edits,
            "unchanged": self.unchanged,
            "trace": self.traces,
            "memory": lambda: self.peaks,
        }
        for row in (each for each in ROWS if each in rows):
            show(row, measures[row]())
        if "memory" in rows and neo4j.samples:
            self.remarks.append(f"Neo4j's own peak in a first index: {neo4j.peak:,.0f} MB.")
        print("", *self.remarks, sep="\n")

    def forget(self) -> None:
        with suppress(UnknownProject):
            self.graph.remove(self.project)
        for folder in (self.root / "cache", self.root / "theirs" / ".codegraph"):
            if folder.exists():
                shutil.rmtree(folder)

    def first(self) -> tuple[float, float]:
        self.forget()
        (ours, our_peak), (theirs, their_peak) = self._index(), self._theirs("init", "-y")
        self.peaks.append((our_peak, their_peak))
        return ours, theirs

    @cached_property
    def additions(self) -> Pairs:
        return self.updates(self._editor.add)

    def updates(self, edit: Callable[..., tuple[str, str]]) -> Pairs:
        pairs = []
        for _ in range(self.runs):
            call = edit(self.root / "ours", self.root / "theirs")
            pairs.append((self._index()[0], self._theirs("sync")[0]))
            if not self._has_call(*call):
                sys.exit(f"After the edit, the graph lacks the call {call}.")
        return pairs

    def readme_edits(self) -> Pairs:
        pairs = []
        for number in range(self.runs):
            for copy in ("ours", "theirs"):
                with min((self.root / copy).glob("README*")).open("a") as readme:
                    readme.write(f"\nThis is sentence {number} of a few more.\n")
            pairs.append((self._index()[0], self._theirs("sync")[0]))
        return pairs

    def watched_edits(self) -> Pairs:
        syncs = [theirs for _, theirs in self.additions]
        command = [*self._indexing, "--watch", "--json"]
        pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.DEVNULL}
        with subprocess.Popen(command, env=self._environment, **pipes) as watcher:
            try:
                with Memory(watcher.pid, interval=0.5) as memory:
                    watcher.stdout.readline()
                    ours = [self._watched_edit(watcher) for _ in syncs]
            finally:
                watcher.terminate()
        self.remarks.append(f"Peak memory under `--watch`: {memory.peak:,.0f} MB.")
        return list(zip(ours, syncs, strict=True))

    def unchanged(self) -> Pairs:
        return [(self._index()[0], self._theirs("sync")[0]) for _ in range(self.runs)]

    def traces(self) -> Pairs:
        path, _, name = self._symbol.partition("::")
        serving = [self.codegraph, "serve", "--mcp", "--no-watch"]
        with (
            measuring.mcp_over_stdio([*CODEHOP, "serve"]) as ours,
            measuring.mcp_over_stdio(serving, ENVIRONMENT | QUIET, self.root / "theirs") as theirs,
        ):
            trace = partial(measuring.inbound_traces, ours, self.project)
            impact = partial(theirs, "codegraph_impact", symbol=name, file=path, depth=3)
            if "affects" not in (answer := impact()):
                sys.exit(f"codegraph did not trace {name}: {answer}")
            # The first round only warms both.
            pairs = [
                (
                    median(trace([self._symbol] * TRACES)),
                    median(seconds(impact) for _ in range(TRACES)),
                )
                for _ in range(self.runs + 1)
            ]
            spread = trace(measuring.random_functions(self.graph, self.project, RANDOM_SYMBOLS))
        self.remarks.append(
            f"Traces from {len(spread)} random functions: median {duration(median(spread))}, p95 "
            f"{duration(measuring.percentile(spread, 0.95))} (target {duration(P95_SECONDS)})."
        )
        return pairs[1:]

    @cached_property
    def _symbol(self) -> str:
        symbol = self.named or measuring.usual_symbol(self.graph, self.project)
        self.remarks.append(f"The function is `{symbol}`.")
        return symbol

    @cached_property
    def _editor(self) -> Editor:
        return Editor(self.root / "ours", self._symbol)

    @property
    def _indexing(self) -> list[str]:
        return [*CODEHOP, "index", str(self.root / "ours"), "--project", self.project, "--no-embed"]

    @property
    def _environment(self) -> dict[str, str]:
        return ENVIRONMENT | {"CODEHOP_CACHE": str(self.root / "cache")}

    def _index(self) -> tuple[float, float]:
        return run(self._indexing, self._environment)

    def _theirs(self, *arguments: str) -> tuple[float, float]:
        return run([self.codegraph, *arguments], ENVIRONMENT | QUIET, self.root / "theirs")

    def _watched_edit(self, watcher: "subprocess.Popen[bytes]") -> float:
        time.sleep(1)  # a person's edits do not follow each other at once
        call = self._editor.add(self.root / "ours")
        saved = time.perf_counter()
        while not self._has_call(*call):
            if watcher.poll() is not None or time.perf_counter() > saved + WATCH_PATIENCE_SECONDS:
                sys.exit("The watcher did not take up the edit.")
            time.sleep(SECONDS_BETWEEN_POLLS)
        taken = time.perf_counter() - saved
        watcher.stdout.readline()
        return taken

    def _has_call(self, caller: str, callee: str) -> bool:
        trace = self.graph.trace_path(callee, self.project, "inbound", depth=1, limit=1000)
        return any(node["id"] == caller for node in trace["nodes"])


def show(row: str, pairs: Pairs) -> None:
    title, target = ROWS[row]
    worded = "{:,.0f} MB".format if row == "memory" else duration
    ours, theirs = (median(each) for each in zip(*pairs, strict=True))
    verdict = f"{target}, {'met' if ours <= target * theirs else 'missed'}"
    each_run = ", ".join(worded(figure) for figure, _ in pairs)
    print_row(title, worded(ours), worded(theirs), f"{ours / theirs:.2f}", verdict, each_run)


if __name__ == "__main__":
    main()
