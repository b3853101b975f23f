"""Runs deeply recursive work in a thread with a large stack and a raised recursion limit."""

import sys
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import Future, wait
from contextlib import contextmanager
from typing import TypeVar

from codehop_ingest.system.memory import POLL_SECONDS, OverCap, Stoppable, check_memory
from codehop_queries.errors import CodehopError
from codehop_queries.model.garbage_collection import collector_paused

Result = TypeVar("Result")

_STACK_BYTES = 255 * 2**20
"""Reserved, not used, until it is needed. CPython on Windows refuses 256 MiB."""
_MOST_FRAMES = 300_000
_SECONDS_TO_STOP = 2
_TOO_DEEP = (
    "The code holds a chain of many thousands of declarations, each made from the next, which is "
    "too long to follow. Nothing was changed. Leave its files out in .codehopignore."
)
_lock = threading.Lock()
_limits: list[int] = []
"""The interpreter's own recursion limit, then those that threads need at the moment."""


def run_deep(work: Callable[[], Result]) -> Result:
    """Run on a large stack, without the collector, and within the caller's cap on memory."""
    stoppable = Stoppable(work)
    with collector_paused():
        future = start_deep(stoppable)
        try:
            while not wait([future], POLL_SECONDS).done:
                check_memory()
        except OverCap:
            # Again and again, since Python drops an exception that lands in a finalizer.
            while not future.done():
                stoppable.stop()
                wait([future], _SECONDS_TO_STOP)
            raise
        return future.result()


def start_deep(work: Callable[[], Result]) -> Future[Result]:
    """Start it in a thread with a large stack."""
    future: Future[Result] = Future()

    def run() -> None:
        try:
            with recursion_limit(_MOST_FRAMES):
                result = work()
            future.set_result(result)
        except RecursionError:
            future.set_exception(CodehopError(_TOO_DEEP))
        except BaseException as error:  # noqa: BLE001 (raised again by `result`)
            future.set_exception(error)

    start_thread(run)
    return future


def start_thread(target: Callable[[], object]) -> threading.Thread:
    """Start a daemon thread with the largest stack that every platform allows."""
    thread = threading.Thread(target=target, daemon=True)
    with _lock:
        usual = threading.stack_size(_STACK_BYTES)
        try:
            thread.start()
        finally:
            threading.stack_size(usual)
    return thread


@contextmanager
def recursion_limit(frames: int) -> Iterator[None]:
    """Raise the limit, which all threads share, until the last that needs it is done."""
    with _lock:
        _limits[:] = [*(_limits or [sys.getrecursionlimit()]), frames]
        sys.setrecursionlimit(max(_limits))
    try:
        yield
    finally:
        with _lock:
            _limits.remove(frames)
            sys.setrecursionlimit(max(_limits))
            if len(_limits) == 1:
                _limits.clear()
