"""Many MCP clients over HTTP while projects are re-indexed: errors, mixed answers, rate and memory.

The project is rebuilt from its folder again and again, so its answers must never change. A small
one beside it flips between two versions, so each of its answers must be wholly of one. It fails
on any error or mixed answer. Run it on an idle machine.
"""

import argparse
import json
import random
import re
import signal
import subprocess
import sys
import tempfile
import threading
import time
import uuid
from collections import defaultdict
from collections.abc import AsyncIterator, Iterator
from contextlib import AsyncExitStack, asynccontextmanager, contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from statistics import median
from typing import Any

import anyio
import httpx2
import measuring
import psutil
from mcp import Client
from mcp.client.streamable_http import streamable_http_client
from measuring import CODEHOP, ENVIRONMENT, Memory, duration, percentile, print_row

from codehop import CodeGraph, CodehopError

CALLERS = 40
SYMBOLS = 30
SECRET = uuid.uuid4().hex


@dataclass
class Question:
    """`answers` are those that may come. With none, any that is no error will do."""

    kind: str
    tool: str
    arguments: dict[str, Any]
    answers: set[str] = field(default_factory=set)


@dataclass
class Tally:
    times: dict[str, list[float]] = field(default_factory=lambda: defaultdict(list))
    errors: list[str] = field(default_factory=list)
    mixed: list[str] = field(default_factory=list)
    rebuilds: int = 0
    flips: int = 0
    server_seconds: float = 0


class Flipper:
    """A project in which either the `old_` functions or the `new_` ones call `target`."""

    def __init__(self, graph: CodeGraph, root: Path) -> None:
        self._graph, self._root, self._side = graph, root, "old"
        self.name = f"benchmark-{uuid.uuid4().hex[:8]}"
        (root / "target.py").write_text("def target():\n    pass\n")

    def flip(self) -> None:
        self._side = "new" if self._side == "old" else "old"
        for number in range(CALLERS):
            source = f"from target import target\n\ndef {self._side}_{number}():\n    target()\n"
            (self._root / f"caller_{number}.py").write_text(source)
        self._graph.index(self._root, self.name, embed=False)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("project")
    parser.add_argument("--clients", type=int, default=32, help="default: 32")
    parser.add_argument("--seconds", type=float, default=120, help="default: 120")
    parser.add_argument("--short", action="store_const", const=15, dest="seconds", help="15 s")
    arguments = parser.parse_args()
    with CodeGraph() as graph, tempfile.TemporaryDirectory() as scratch, server() as (url, pid):
        roots = {each["name"]: each["root"] for each in graph.projects()["projects"]}
        root = roots.get(arguments.project) or sys.exit("No such project has a folder.")
        indexing = [*CODEHOP, "index", root, "--project", arguments.project, "--no-embed"]
        measuring.run(indexing)
        flipper, tally = Flipper(graph, Path(scratch)), Tally()
        flipper.flip()
        try:
            questions = list(questions_about(graph, arguments.project))
            questions = anyio.run(with_answers, url, questions, flipper)
            with Memory(pid, interval=1) as memory, reindexing(indexing, flipper, tally):
                crowd = (url, questions, arguments.clients, arguments.seconds, tally)
                before = sum(psutil.Process(pid).cpu_times()[:2])
                taken = anyio.run(ask_together, *crowd)
                tally.server_seconds = sum(psutil.Process(pid).cpu_times()[:2]) - before
        finally:
            graph.remove(flipper.name)
    report(tally, taken, memory.samples)


@contextmanager
def server() -> Iterator[tuple[str, int]]:
    """The URL and the pid of a server on a free port of loopback."""
    command = [*CODEHOP, "serve", "--http", "--port", "0", "--json"]
    environment = ENVIRONMENT | {"CODEHOP_TOKENS": f"load:{SECRET}"}
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.DEVNULL}
    with subprocess.Popen(command, env=environment, **pipes) as process:
        try:
            yield json.loads(process.stdout.readline())["url"], process.pid
        finally:
            process.terminate()


@asynccontextmanager
async def client_of(url: str) -> AsyncIterator[Client]:
    headers = {"Authorization": f"Bearer {SECRET}"}
    # Plain HTTP on loopback needs no certificates, which are slow to load.
    async with (
        httpx2.AsyncClient(headers=headers, timeout=120, trust_env=False, verify=False) as http,
        Client(streamable_http_client(url, http_client=http)) as client,
    ):
        yield client


def questions_about(graph: CodeGraph, project: str) -> Iterator[Question]:
    """Mostly traces, as an agent's are."""
    symbols, end = measuring.random_functions(graph, project, SYMBOLS), {"project": project}
    usual = measuring.usual_symbol(graph, project)
    for symbol in symbols:
        yield Question(
            "trace", "trace_path", {"function_name": symbol, "direction": "inbound"} | end
        )
    for symbol in symbols[:5]:
        words = " ".join(re.findall(r"[A-Za-z]+", symbol)[-3:])
        yield Question("symbol", "symbol", {"name": symbol} | end)
        yield Question("path", "shortest_path", {"source": symbol, "target": usual} | end)
        yield Question("search", "search", {"text": words} | end)
    yield Question("rank", "rank", {"symbols": [usual]} | end)
    plan = f"callers of `{usual}`, then their callers"
    yield Question("plan", "intelligent_code_search", {"question": plan} | end)


async def with_answers(url: str, questions: list[Question], flipper: Flipper) -> list[Question]:
    """The questions with their answers on a quiet graph, and some about the flipping project."""
    asked = {"function_name": "target", "direction": "inbound", "project": flipper.name}
    flipping = Question("trace of the flipping project", "trace_path", asked)
    async with client_of(url) as client:
        for question in (*questions, flipping, flipping):
            if question is flipping:
                flipper.flip()
            result = await client.call_tool(question.tool, question.arguments)
            if result.is_error:
                sys.exit(f"{question.tool} failed: {result.content[0].text}")
            # All projects share their word frequencies, which can reorder a search.
            if question.tool != "search":
                question.answers.add(result.content[0].text)
    assert len(flipping.answers) == 2
    return questions + [flipping] * 10


@contextmanager
def reindexing(indexing: list[str], flipper: Flipper, tally: Tally) -> Iterator[None]:
    ended = threading.Event()

    def rebuild() -> None:
        quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
        while not ended.is_set():
            with subprocess.Popen([*indexing, "--rebuild"], env=ENVIRONMENT, **quiet) as process:
                while process.poll() is None:
                    if ended.wait(0.2):
                        process.send_signal(signal.SIGINT)
                        return
            if process.returncode:
                tally.errors.append(f"A rebuild ended with status {process.returncode}.")
            tally.rebuilds += 1

    def flip() -> None:
        while not ended.wait(1):
            try:
                flipper.flip()
            except CodehopError as error:
                tally.errors.append(f"A flip failed: {error}")
            tally.flips += 1

    threads = [threading.Thread(target=work) for work in (rebuild, flip)]
    for thread in threads:
        thread.start()
    try:
        yield
    finally:
        ended.set()
        for thread in threads:
            thread.join()


async def ask_together(
    url: str, questions: list[Question], clients: int, seconds: float, tally: Tally
) -> float:
    """The seconds from when all are connected until the last answer."""

    async def keep_asking(client: Client, chance: random.Random) -> None:
        while time.monotonic() < began + seconds:
            question, start = chance.choice(questions), time.perf_counter()
            result = await client.call_tool(question.tool, question.arguments)
            tally.times[question.kind].append(time.perf_counter() - start)
            text = result.content[0].text
            if result.is_error:
                tally.errors.append(f"{question.tool}: {text}")
            elif question.answers and text not in question.answers:
                tally.mixed.append(f"{question.tool} {question.arguments}: {text}")

    async with AsyncExitStack() as opened:
        connected = [await opened.enter_async_context(client_of(url)) for _ in range(clients)]
        began = time.monotonic()
        async with anyio.create_task_group() as group:
            for seed, client in enumerate(connected):
                group.start_soon(keep_asking, client, random.Random(seed))
        return time.monotonic() - began


def report(tally: Tally, taken: float, memory: list[float]) -> None:
    everything = [each for times in tally.times.values() for each in times]
    measuring.print_header("calls", "count", "median", "p95")
    for kind, times in [*sorted(tally.times.items()), ("all", everything)]:
        print_row(kind, len(times), duration(median(times)), duration(percentile(times, 0.95)))
    each_call = tally.server_seconds / len(everything)
    size = max(len(memory) // 4, 1)
    quarters = [round(max(memory[at : at + size])) for at in range(0, len(memory), size)][:4]
    print(
        f"\n{len(everything) / taken:.0f} calls a second for {taken:.0f} s, with "
        f"{len(tally.errors)} errors and {len(tally.mixed)} mixed answers.\n"
        f"The server's processor time for a call: {duration(each_call)}.\n"
        f"Meanwhile {tally.rebuilds} rebuilds ended, and the small project flipped {tally.flips} "
        f"times.\nThe server's peak in each quarter: {', '.join(map(str, quarters))} MB."
    )
    if faults := tally.errors + tally.mixed:
        sys.exit("\n".join(fault[:500] for fault in faults[:5]))


if __name__ == "__main__":
    main()
