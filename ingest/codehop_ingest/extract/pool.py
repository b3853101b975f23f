"""Worker processes, each of which can be lost without losing more than one file.

They are fresh interpreters. multiprocessing would either fork, which is unsafe beside the caller's
threads, or import the caller's script again, which needs a `__main__` guard.
"""

import os
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor, as_completed
from contextlib import suppress
from queue import SimpleQueue
from typing import IO, Self

import msgspec
import psutil

from codehop_ingest.extract.protocol import Job, Outcome, receive, send
from codehop_queries.errors import CodehopError

MAX_WORKER_BYTES = 2_000_000_000

_PROGRAM = "from codehop_ingest.extract.worker import serve; serve()"
_MAX_WORKERS = 16
_BYTES_WORTH_A_WORKER = 200_000
_POLL_SECONDS = 0.1


def run_jobs(
    jobs: Sequence[Job],
    on_done: Callable[[Job, Outcome], None],
    program: str = _PROGRAM,
    standby: "Standby | None" = None,
) -> None:
    """Run every job, and call `on_done` in this thread as each ends. No process outlives this,
    but that of a `standby`."""
    if not jobs:
        return
    own = [_Worker(program) for _ in range(worker_count(jobs) - bool(standby))]
    workers = [*own, standby] if standby else own
    idle: SimpleQueue[_Worker] = SimpleQueue()
    for worker in workers:
        idle.put(worker)

    def run(job: Job) -> tuple[Job, Outcome]:
        worker = idle.get()
        try:
            return job, worker.run(job)
        finally:
            idle.put(worker)

    def watch_memory() -> None:
        # From outside, since only Linux enforces a process's own limit on its memory.
        while not finished.wait(_POLL_SECONDS):
            for worker in workers:
                worker.kill_if_too_large()

    finished = threading.Event()
    threads = ThreadPoolExecutor(len(workers) + 1, "codehop-extract")
    ending = workers
    try:
        watcher = threads.submit(watch_memory)
        # The largest go first, so that no worker is left with one while the others idle.
        largest_first = sorted(jobs, key=lambda job: -len(job.raw))
        for future in as_completed([threads.submit(run, job) for job in largest_first]):
            on_done(*future.result())
        ending = own
    finally:
        finished.set()
        for worker in ending:
            worker.retire()
        threads.shutdown(cancel_futures=True)
        for worker in ending:
            worker.reap()
    if not watcher.cancelled():
        watcher.result()


def worker_count(jobs: Sequence[Job]) -> int:
    """As many as there are cores, unless starting them would take longer than the work."""
    worthwhile = 1 + sum(len(job.raw) for job in jobs) // _BYTES_WORTH_A_WORKER
    return min(usable_cores(), worthwhile, len(jobs), _MAX_WORKERS)


def usable_cores() -> int:
    usable = getattr(os, "sched_getaffinity", None)
    return len(usable(0)) if usable else os.cpu_count() or 1


def spawn(program: str, errors: IO[bytes]) -> "subprocess.Popen[bytes]":
    return subprocess.Popen(
        # -P: the current folder is often the indexed one, whose modules must not load.
        [sys.executable, "-P", "-c", program],
        env=os.environ | {"PYTHONPATH": os.pathsep.join(filter(None, sys.path))},
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=errors,
        start_new_session=True,  # Ctrl-C goes to the pool alone, which then ends them
    )


class _Worker:
    """One process at a time, started when first needed and again after it dies."""

    def __init__(self, program: str = _PROGRAM) -> None:
        self._program = program
        self._process: subprocess.Popen[bytes] | None = None
        self._retired = False
        self._too_large: subprocess.Popen[bytes] | None = None
        self._lock = threading.Lock()

    def run(self, job: Job) -> Outcome:
        # A crash may have come from outside, or from an earlier file, so it gets a second try.
        for _ in range(2):
            is_fresh = self._process is None
            process = self._process or self.start()
            assert process.stdin and process.stdout
            started = time.monotonic()
            try:
                send(process.stdin, job)
                return msgspec.msgpack.decode(receive(process.stdout), type=Outcome)
            except (EOFError, OSError):
                status = self.reap()
            if process is self._too_large and is_fresh:
                reason = f"parsing needed over {MAX_WORKER_BYTES / 1e9:g} GB of memory"
                return Outcome(reason=reason, repeatable=False)
            if time.monotonic() - started >= job.seconds:
                return Outcome(reason=f"parsing took over {job.seconds:g} s", repeatable=False)
        return Outcome(reason=f"the parser crashed: exit status {status}", repeatable=False)

    def kill_if_too_large(self) -> None:
        """Any thread may call this."""
        if process := self._process:
            with suppress(psutil.Error):  # it has just ended
                measured = [psutil.Process(process.pid)]
                if sys.platform == "win32":  # A virtual environment's python.exe is a launcher.
                    measured += measured[0].children()
                if sum(each.memory_info().rss for each in measured) > MAX_WORKER_BYTES:
                    self._too_large = process
                    process.kill()

    def retire(self) -> None:
        """Kill the process, and start no other. Any thread may call this."""
        with self._lock:
            self._retired = True
            if process := self._process:
                process.kill()

    def reap(self) -> int | None:
        """Wait for a process that is ending, and give its exit status."""
        process = self._process
        if process is None:
            return None
        # Leaving the block closes the pipes, where half a job may still be waiting, and waits.
        with suppress(OSError), process:
            pass
        self._process = None
        return process.returncode

    def start(self) -> "subprocess.Popen[bytes]":
        try:
            with tempfile.TemporaryFile() as errors:
                process = self._spawn(errors)
                assert process.stdout
                with suppress(EOFError):
                    receive(process.stdout)
                    return process
                status = self.reap()
                errors.seek(0)
                cause = errors.read().decode(errors="replace").strip().rpartition("\n")[2]
        except OSError as error:
            raise CodehopError(f"Could not start a process to parse files: {error}") from error
        raise CodehopError(
            f"The process that parses files ended as it started ({cause or f'status {status}'}). "
            "Install codehop again."
        )

    def _spawn(self, errors: IO[bytes]) -> "subprocess.Popen[bytes]":
        with self._lock:
            if self._retired:
                raise CodehopError("Indexing was stopped.")
            self._process = spawn(self._program, errors)
            return self._process


class Standby(_Worker):
    """A worker that starts beside other work and stays between runs, so that parsing one edited
    file costs no start."""

    def __enter__(self) -> Self:
        self._starting = threading.Thread(target=self._start_early, daemon=True)
        self._starting.start()
        return self

    def __exit__(self, *exception: object) -> None:
        self.retire()
        self._starting.join()
        self.reap()

    def run(self, job: Job) -> Outcome:
        self._starting.join()
        return super().run(job)

    def _start_early(self) -> None:
        with suppress(CodehopError):  # A job starts it again, and then reports the cause.
            self.start()
