"""Shards in their own processes. They get the small rows as those are made, and ask for others."""

from __future__ import annotations

import gc
import os
import subprocess
import sys
import tempfile
import threading
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, suppress
from queue import Empty, SimpleQueue
from typing import IO, Any, Self

import msgspec

from codehop_ingest.extract.pool import spawn
from codehop_ingest.extract.protocol import receive, send
from codehop_ingest.system.deep import run_deep
from codehop_ingest.system.memory import POLL_SECONDS, counted
from codehop_ingest.tables import Rows, Tables
from codehop_ingest.tasks.shard import Shard
from codehop_queries.errors import CodehopError

_PROGRAM = "from codehop_ingest.tasks.workers import serve; serve()"
_SHARED = frozenset({
    "alias", "arrivals", "bases", "children", "convention", "extensions", "history", "holders",
    "loose", "named", "names", "overridden", "overriders", "parameters", "patterns", "postings",
    "returned", "reverse", "roles", "setting", "structural",
})  # fmt: skip
"""The kinds that are read by many keys, most of which have no rows."""
_RESULTS_AT_ONCE = 20


def _is_shared(key: str) -> bool:
    return key.partition(" ")[0] in _SHARED


class Workers:
    """Runs each stage on all of them. It must be used from one thread."""

    def __init__(self, tables: Tables, count: int) -> None:
        self._tables, self.count, self.is_waiting = tables, count, False
        self._messages: SimpleQueue[tuple[int, Any]] = SimpleQueue()
        self._processes: list[subprocess.Popen[bytes]] = []
        self._errors: list[IO[bytes]] = []
        self._stack = ExitStack()
        self._news = [
            (task, key, value)
            for key, rows in tables.written.items()
            if _is_shared(key)
            for task, value in rows.items()
        ]

    def __enter__(self) -> Self:
        with ExitStack() as stack:
            for number in range(self.count):
                self._errors.append(stack.enter_context(tempfile.TemporaryFile()))
                process = spawn(_PROGRAM, self._errors[-1])
                stack.callback(_end, process)
                stack.enter_context(counted(process.pid))
                self._processes.append(process)
                threading.Thread(target=self._listen, args=(number,), daemon=True).start()
            self._stack = stack.pop_all()
        return self

    def __exit__(self, *exception: object) -> None:
        self._stack.close()

    def run(
        self,
        stage: str,
        shares: Sequence[Sequence[str]],
        number: int,
        keys: Sequence[str],
        needs: Sequence[str] = (),
    ) -> Iterator[tuple[str, Rows]]:
        """`needs` are the kinds of which each task is sure to read its own subject's key."""
        news, self._news, self.is_waiting = self._news, [], False
        for worker, subjects in enumerate(shares):
            wanted = (f"{kind} {each}" for kind in needs for each in subjects)
            ahead = {key: self._tables.rows(key) for key in wanted}
            self._send(worker, (news, ahead, stage, subjects, number, keys))
        running = len(shares)
        while running:
            try:
                worker, message = self._messages.get(timeout=POLL_SECONDS)
            except Empty:
                continue  # Only between waits can the memory cap stop this thread.
            match message:
                case ["results", results]:
                    for subject, rows in results:
                        task = f"{stage} {subject}"
                        self._news += [(task, k, it) for k, it in rows.items() if _is_shared(k)]
                        yield subject, rows
                case ["rows", key]:
                    self._send(worker, self._tables.rows(key))
                case ["done", is_waiting]:
                    running, self.is_waiting = running - 1, self.is_waiting or is_waiting
                case ["refusal", text]:
                    raise CodehopError(text)
                case _:
                    raise self._lost(worker)

    def _send(self, worker: int, message: object) -> None:
        stream = self._processes[worker].stdin
        assert stream
        try:
            send(stream, message)
        except OSError as error:
            raise self._lost(worker) from error

    def _listen(self, worker: int) -> None:
        stream = self._processes[worker].stdout
        assert stream
        with suppress(EOFError, OSError, ValueError):  # `run` reports that it has ended.
            while True:
                self._messages.put((worker, msgspec.msgpack.decode(receive(stream))))
        self._messages.put((worker, None))

    def _lost(self, worker: int) -> CodehopError:
        status, errors = self._processes[worker].wait(), self._errors[worker]
        errors.seek(0)
        cause = errors.read().decode(errors="replace").strip() or f"exit status {status}"
        return CodehopError(
            "A process that resolves files has ended, and nothing was changed. If the machine is "
            f"short of memory, set CODEHOP_INDEX_WORKERS=1. The cause: {cause[-2000:]}"
        )


def _end(process: subprocess.Popen[bytes]) -> None:
    process.kill()
    with suppress(OSError), process:  # Leaving the block closes the pipes, and waits.
        pass


def serve() -> None:
    """Run the stages that come on standard input, until it closes."""
    answers = os.fdopen(os.dup(sys.stdout.fileno()), "wb")
    os.dup2(sys.stderr.fileno(), sys.stdout.fileno())  # a stray print must not become a message
    gc.disable()
    with suppress(EOFError, BrokenPipeError):  # the index is finished, or dead
        try:
            run_deep(lambda: _answer(answers))
        except CodehopError as error:
            send(answers, ("refusal", str(error)))


def _answer(answers: IO[bytes]) -> None:
    ahead: dict[str, Rows] = {}

    def ask(key: str) -> Rows:
        if _is_shared(key):
            return {}
        if key not in ahead:
            send(answers, ("rows", key))
            ahead[key] = msgspec.msgpack.decode(receive(sys.stdin.buffer))
        return ahead.pop(key) if key.startswith(("facts ", "part ")) else ahead[key]

    tables = Tables(ask)
    shard = Shard(tables)
    while True:
        news, ahead, *job = msgspec.msgpack.decode(receive(sys.stdin.buffer))
        while news:
            tables.put(*news.pop())
        gc.collect(0)
        gc.freeze()  # What earlier stages have left is in use, and need not be searched again.
        results = []
        for result in shard.run(*job):
            results.append(result)
            if len(results) == _RESULTS_AT_ONCE:
                send(answers, ("results", results))
                results = []
        send(answers, ("results", results))
        send(answers, ("done", shard.is_waiting))
