"""What the speed benchmarks share: clocks, memory, servers and tables."""

import os
import random
import subprocess
import sys
import threading
import time
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from functools import cache, partial
from pathlib import Path
from typing import Any, Self

import psutil
from anyio.from_thread import start_blocking_portal
from mcp import Client, StdioServerParameters
from mcp.client.stdio import stdio_client

from codehop import CodeGraph
from codehop.server import LocalServer
from codehop.settings import load_settings

CODEHOP = (sys.executable, "-P", "-m", "codehop")
# An installed program has its bytecode, so it is not compiled at each start.
ENVIRONMENT = {k: v for k, v in os.environ.items() if k != "PYTHONDONTWRITEBYTECODE"}
DJANGO_SYMBOL = "django/utils/text.py::capfirst"

_SECONDS_BETWEEN_SAMPLES = 0.1

Call = Callable[..., str]


def seconds(work: Callable[[], object]) -> float:
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def percentile(values: Sequence[float], share: float) -> float:
    return sorted(values)[min(int(share * len(values)), len(values) - 1)]


def duration(value: float) -> str:
    return f"{value:.2f} s" if value >= 1 else f"{value * 1000:.{1 if value < 0.1 else 0}f} ms"


def print_row(*cells: object) -> None:
    print("|", " | ".join(map(str, cells)), "|", flush=True)


def print_header(*cells: str) -> None:
    print_row(*cells)
    print_row(*["---"] * len(cells))


def megabytes(pid: int) -> float:
    """The resident memory of a process and all its descendants together."""
    total = 0
    with suppress(psutil.NoSuchProcess):
        parent = psutil.Process(pid)
        for process in (parent, *parent.children(recursive=True)):
            with suppress(psutil.NoSuchProcess):
                total += process.memory_info().rss
    return total / 1e6


class Memory:
    """Samples `megabytes` while its block runs. With no pid it samples nothing."""

    def __init__(self, pid: int | None, interval: float = _SECONDS_BETWEEN_SAMPLES) -> None:
        self.samples: list[float] = []
        self._pid, self._interval, self._ended = pid, interval, threading.Event()
        self._thread = threading.Thread(target=self._sample, daemon=True)

    @property
    def peak(self) -> float:
        return max(self.samples, default=0)

    def __enter__(self) -> Self:
        self._thread.start()
        return self

    def __exit__(self, *exception: object) -> None:
        self._ended.set()
        self._thread.join()

    def _sample(self) -> None:
        while self._pid:
            self.samples.append(megabytes(self._pid))
            if self._ended.wait(self._interval):
                return


def neo4j_pid() -> int | None:
    """That of the local server, if it is the one in use."""
    settings = load_settings()
    return None if settings.neo4j_uri else LocalServer(settings).status().pid


def own_cpu() -> float:
    """The CPU seconds of this process and of all that it has started, but for Neo4j."""
    own, total = psutil.Process(), 0.0
    for process in (own, *own.children(recursive=True)):
        with suppress(psutil.NoSuchProcess):
            if process != _neo4j():
                total += sum(process.cpu_times()[:4])
    return total


def neo4j_cpu() -> float:
    """The CPU seconds of the local server, or 0 if another is in use."""
    return sum(server.cpu_times()[:2]) if (server := _neo4j()) else 0.0


@cache
def _neo4j() -> psutil.Process | None:
    return psutil.Process(pid) if (pid := neo4j_pid()) else None


def run(
    command: Sequence[str], environment: Mapping[str, str] = ENVIRONMENT, folder: Path | None = None
) -> tuple[float, float]:
    """The seconds that a whole command takes, and its peak megabytes."""
    start = time.perf_counter()
    with (
        subprocess.Popen(
            command,
            env=environment,
            cwd=folder,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.PIPE,
            text=True,
        ) as process,
        Memory(process.pid) as memory,
    ):
        said = process.communicate()[1]
        taken = time.perf_counter() - start
    if process.returncode:
        sys.exit(f"{' '.join(command)} failed:\n{said}")
    return taken, memory.peak


@contextmanager
def mcp_over_stdio(
    command: Sequence[str], environment: Mapping[str, str] = ENVIRONMENT, folder: Path | None = None
) -> Iterator[Call]:
    """A way to call a server's tools with the SDK's client. An error result ends the benchmark."""
    server = StdioServerParameters(
        command=command[0], args=list(command[1:]), env=dict(environment), cwd=folder
    )
    with open(os.devnull, "w") as quiet, start_blocking_portal() as portal:
        connecting = Client(stdio_client(server, errlog=quiet), mode="legacy")
        with portal.wrap_async_context_manager(connecting) as client:

            def call(tool: str, /, **arguments: Any) -> str:
                result = portal.call(partial(client.call_tool, tool, arguments))
                text: str = result.content[0].text
                if result.is_error:
                    raise RuntimeError(f"{tool} failed for {arguments}: {text}")
                return text

            yield call


def inbound_traces(call: Call, project: str, symbols: Iterable[str]) -> list[float]:
    """The seconds of a trace to depth 3 from each symbol."""
    trace = partial(call, "trace_path", project=project, direction="inbound", depth=3)
    return [seconds(partial(trace, function_name=symbol)) for symbol in symbols]


def random_functions(graph: CodeGraph, project: str, count: int, seed: int = 0) -> list[str]:
    """Ids of functions and methods outside tests, the same ones at each run."""
    listing = (
        "MATCH (n:Code {project: $project}) WHERE n.id IS NOT NULL "
        "AND n.kind IN ['function', 'method'] AND NOT n.is_test RETURN collect(n.id)"
    )
    ids = sorted(graph.cypher(listing, project=project)["rows"][0][0])
    return random.Random(seed).sample(ids, min(count, len(ids)))


def busiest(graph: CodeGraph, project: str) -> str:
    """The id of the function or method outside tests that has the most callers."""
    return _most_called(graph, project, ["function", "method"], by_tests=True)


def usual_symbol(graph: CodeGraph, project: str) -> str:
    """Django's `capfirst`, or else the function that has the most callers outside tests."""
    query = "MATCH (n:Code {project: $project, id: $id}) RETURN n.id"
    if graph.cypher(query, {"id": DJANGO_SYMBOL}, project=project)["rows"]:
        return DJANGO_SYMBOL
    return _most_called(graph, project, ["function"], by_tests=False)


def _most_called(graph: CodeGraph, project: str, kinds: list[str], *, by_tests: bool) -> str:
    query = (
        "MATCH (n:Code {project: $project}) WHERE n.id IS NOT NULL AND n.kind IN $kinds "
        "AND NOT n.is_test RETURN n.id ORDER BY "
        "COUNT { (n)<-[:CALLS]-(caller) WHERE $by_tests OR NOT caller.is_test } DESC, n.id LIMIT 1"
    )
    values = {"kinds": kinds, "by_tests": by_tests}
    return str(graph.cypher(query, values, project=project)["rows"][0][0])
