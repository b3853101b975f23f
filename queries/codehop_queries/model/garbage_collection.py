"""Pauses Python's cyclic garbage collector during steps that allocate heavily."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def collector_paused() -> Iterator[None]:
    """For steps that make millions of objects which all stay alive, and are scanned in vain."""
    if not gc.isenabled():
        yield  # Another thread's pause may end at any moment, and must not be begun again.
        return
    gc.disable()
    try:
        yield
    finally:
        gc.enable()
