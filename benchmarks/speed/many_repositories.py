"""Sync generated, linked repositories with two workers, and show how the work grows with them.

There is one library, and services that each use it and call the service before them over HTTP. All
those URLs end in one word, and every service also serves and requests `/health`. The
runs are a first one, one with nothing changed, one after the library has changed, and one in which
a worker is killed. The links are checked after each. It uses the server that the settings name,
which nothing else should write to meanwhile: a worker also makes the links that others left undone.
"""

import argparse
import atexit
import json
import resource
import socket
import subprocess
import sys
import tempfile
import threading
import time
import uuid
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path
from typing import Any

from measuring import ENVIRONMENT, duration, neo4j_cpu, print_header, print_row, seconds

from codehop import CodeGraph
from codehop.cli import main as codehop
from codehop_queries.db.database import Database, Transaction
from codehop_queries.db.projects import UnknownProject

WORKERS = 2
COUNTS = ("transactions", "statements", "values read")

LIBRARY = """\
class Money:
    def __init__(self, cents):
        self.cents = cents

    def plus(self, other):
        return Money(self.cents + other.cents)


def {name}(amount):
    return Money(amount)
"""
SERVICE = """\
import httpx
from fastapi import FastAPI

from {library} import Money, parse

app = FastAPI()


@app.get("/health")
def health(base):
    return httpx.get(f"{{base}}/health").ok and httpx.get("http://{other}/health").ok


@app.get("/{own}/{{number}}/status")
def show(number):
    return total(number)


def total(number):
    other = httpx.get(f"http://gateway/{other}/{{number}}/status").json()
    return parse(other["cents"]).plus(Money({fee}))
"""
LINKS = """
MATCH (project:Project) WHERE project.name STARTS WITH $prefix
MATCH (source:Code {project: project.name}) WHERE source.id IS NOT NULL
MATCH (source)-[edge:CALLS|HTTP_CALLS]->(target)
WHERE target.project <> source.project AND target.project STARTS WITH $prefix
RETURN CASE type(edge) WHEN 'CALLS' THEN target.name ELSE 'HTTP' END AS name, count(*)
"""
HELD = "MATCH (lease:_Lease {_worker: $worker}) RETURN lease._name"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sizes", type=int, nargs="*", default=[10, 100], help="repositories")
    parser.add_argument("--prefix", default="benchmark", help="of the projects' names")
    parser.add_argument("--no-kill", action="store_true", help="leave out the last run")
    parser.add_argument("--statements", action="store_true", help="name those that read most")
    parser.add_argument("--reader", action="store_true", help="time a question meanwhile")
    arguments = parser.parse_args()
    print_header("repositories", "run", "updated", "seconds", "workers' CPU", "Neo4j's", *COUNTS)
    for size in arguments.sizes:
        with tempfile.TemporaryDirectory() as scratch, CodeGraph() as graph:
            team = Team(graph, Path(scratch), f"{arguments.prefix}-{uuid.uuid4().hex[:6]}", size)
            graph.projects()  # It starts the server.
            team.shows_statements, team.has_reader = arguments.statements, arguments.reader
            try:
                team.sync("first", changed=size)
                team.sync("nothing changed", changed=0)
                team.write_library("parse_amount")
                team.sync("the library renames a function", changed=1)
                if not arguments.no_kill:
                    team.write_library("parse")
                    team.write_services(fee=2)
                    team.sync("all changed, and a worker killed", changed=size, kills=True)
            finally:
                team.remove()


class Team:
    """The repositories, and what the graph should say of them."""

    def __init__(self, graph: CodeGraph, folder: Path, prefix: str, size: int) -> None:
        self.graph, self.folder, self.prefix = graph, folder, prefix
        self.library = f"{prefix}-library"
        self.package = self.library.replace("-", "_")
        self.services = [f"{prefix}-{number}" for number in range(1, size)]
        self.commits: dict[str, str] = {}
        self.shows_statements = self.has_reader = False
        self.write_library("parse")
        self.write_services(fee=1)
        # In the middle, so that some services come before it and some after.
        names = [*self.services[: size // 2], self.library, *self.services[size // 2 :]]
        tables = (f'[[repository]]\nurl = "{name}"\n' for name in names)
        (folder / "list.toml").write_text("".join(tables))

    def write_library(self, function: str) -> None:
        self.function = function
        manifest = f'[project]\nname = "{self.library}"\n'
        code = LIBRARY.format(name=function)
        self.commit(self.library, {"pyproject.toml": manifest, f"{self.package}/__init__.py": code})

    def write_services(self, fee: int) -> None:
        for number, name in enumerate(self.services):
            other = self.services[number - 1] if number else "outside"
            code = SERVICE.format(library=self.package, own=name, other=other, fee=fee)
            self.commit(name, {"app.py": code, "requirements.txt": f"fastapi\n{self.library}\n"})

    def commit(self, name: str, files: dict[str, str]) -> None:
        root = self.folder / name
        for path, text in files.items():
            (root / path).parent.mkdir(parents=True, exist_ok=True)
            (root / path).write_text(text)
        git = ["git", "-C", str(root), "-c", "user.name=a", "-c", "user.email=a@example.invalid"]
        for step in (["init", "-q"], ["add", "--all"], ["commit", "-qm", "change"]):
            subprocess.run([*git, *step], check=True)
        self.commits[name] = subprocess.check_output([*git, "rev-parse", "@"], text=True).strip()

    def sync(self, run: str, *, changed: int, kills: bool = False) -> None:
        began, cpu_before, server_before = time.perf_counter(), children_cpu(), neo4j_cpu()
        workers = [self.start_worker(number) for number in range(WORKERS)]
        ended = threading.Event()
        with ThreadPoolExecutor(1) as pool:
            reader = pool.submit(self.ask_until, ended)
            try:
                if kills:
                    self.kill_at_work(workers.pop())
                outputs = [worker.communicate()[0].splitlines() for worker in workers]
            finally:
                ended.set()
        taken, cpu = time.perf_counter() - began, children_cpu() - cpu_before
        spent = [f"{each:.1f}" for each in (taken, cpu, neo4j_cpu() - server_before)]
        reports = [json.loads(lines[0]) for lines in outputs]
        if any(worker.returncode for worker in workers):
            sys.exit(f"A worker failed: {reports}")
        updated = sum(report["updated"] for report in reports)
        if not kills and updated != changed:
            sys.exit(f"{updated} repositories were updated, where {changed} had changed.")
        self.check()
        counts = sum((Counter(json.loads(lines[1])) for lines in outputs), Counter[str]())
        figures = ["-" if kills else f"{counts[name]:,}" for name in COUNTS]
        print_row(len(self.commits), run, updated, *spent, *figures)
        if waits := reader.result():
            print(f"The slowest of {len(waits)} questions took {duration(max(waits))}.")
        if self.shows_statements:
            print([each for each in counts.most_common(9) if each[0] not in COUNTS])

    def ask_until(self, ended: threading.Event) -> list[float]:
        """The seconds of each trace of the library's callers, but the first, which is planned."""
        waits = []
        while self.has_reader and not ended.wait(0.5):
            with suppress(UnknownProject):
                waits.append(
                    seconds(lambda: self.graph.trace_path("plus", self.library, "inbound"))
                )
        return waits[1:]

    def start_worker(self, number: int) -> subprocess.Popen[str]:
        options = ["--json", "--no-embed", "--lease-seconds", "20"]
        return subprocess.Popen(
            [sys.executable, __file__, "sync", str(self.folder / "list.toml"), *options],
            env=ENVIRONMENT | {"CODEHOP_CACHE": str(self.folder / f"cache-{number}")},
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            text=True,
        )

    def kill_at_work(self, worker: subprocess.Popen[str]) -> None:
        """Once a third is done, and while it holds a repository."""
        values = {"worker": f"{socket.gethostname()}:{worker.pid}"}
        while not (
            3 * len(self.current()) >= len(self.commits) and self.graph.cypher(HELD, values)["rows"]
        ):
            if worker.poll() is not None:
                sys.exit("The worker ended before it could be killed.")
            time.sleep(0.3)
        worker.kill()
        worker.communicate()

    def current(self) -> set[str]:
        projects = self.graph.projects()["projects"]
        return {it["name"] for it in projects if self.commits.get(it["name"], "") == it["commit"]}

    def check(self) -> None:
        if behind := self.commits.keys() - self.current():
            sys.exit(f"These are not at their commits: {sorted(behind)}")
        found = dict(self.graph.cypher(LINKS, {"prefix": self.prefix})["rows"])
        called = ["Money", "__init__"] + ["parse", "plus"] * (self.function == "parse")
        expected = dict.fromkeys(called, len(self.services)) | {
            "HTTP": 2 * (len(self.services) - 1)
        }
        if found != expected:
            sys.exit(f"The links are {found}, and should be {expected}.")

    def remove(self) -> None:
        for name in reversed(self.commits):
            with suppress(UnknownProject):
                self.graph.remove(name)


def children_cpu() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def work_and_count() -> None:
    """Be the `codehop` command, and print at the end what it asked of Neo4j."""
    counts = Counter[str]()
    run, in_session = Transaction.run, Database._in_session

    def counted_run(self: Transaction, query: Any, /, **parameters: Any) -> Any:
        rows = run(self, query, **parameters)
        name, values = query if isinstance(query, str) else "others", values_in(rows)
        counts.update({"statements": 1, "values read": values, name: values})
        return rows

    def counted_session(self: Database, *given: Any) -> Any:
        counts["transactions"] += 1
        return in_session(self, *given)

    Transaction.run, Database._in_session = counted_run, counted_session
    atexit.register(lambda: print(json.dumps(counts)))
    codehop()


def values_in(result: object) -> int:
    if isinstance(result, dict):
        result = list(result.values())
    return sum(map(values_in, result)) if isinstance(result, list) else 1


if __name__ == "__main__":
    if sys.argv[1:2] == ["sync"]:
        work_and_count()
    else:
        main()
