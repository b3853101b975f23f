"""Runs work that recurses as deep as the code it reads is long."""

import gc
import sys
import threading
from collections.abc import Callable
from concurrent.futures import Future
from typing import TypeVar

Result = TypeVar("Result")

_STACK_BYTES = 255 * 2**20
"""Reserved, not used, until it is needed. Windows allows no more."""
_MOST_FRAMES = 300_000


def run_deep(work: Callable[[], Result]) -> Result:
    """Run on a large stack, without the collector, which would scan the growing heap in vain."""
    future: Future[Result] = Future()

    def run() -> None:
        try:
            future.set_result(work())
        except BaseException as error:  # noqa: BLE001 (raised again by `result`)
            future.set_exception(error)

    frames, collects = sys.getrecursionlimit(), gc.isenabled()
    stack = threading.stack_size(_STACK_BYTES)
    sys.setrecursionlimit(max(frames, _MOST_FRAMES))
    gc.disable()
    thread = threading.Thread(target=run, daemon=True)
    thread.start()
    threading.stack_size(stack)
    try:
        return future.result()
    finally:
        if future.done():
            sys.setrecursionlimit(frames)
        if collects:
            gc.enable()
