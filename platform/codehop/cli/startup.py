"""Tunes garbage collection and imports, so that a command starts quickly."""

import atexit
import gc
import importlib
import os
import sys

# Python's own threshold, a few hundred objects, has it search the heap for cycles again and again
# while modules load or a large answer is built.
_OBJECTS_BETWEEN_COLLECTIONS = 100_000


def tune_process() -> None:
    """For a process that is codehop's alone."""
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
    # What is frozen is not searched on the way out.
    atexit.register(gc.freeze)
    # Otherwise pydantic reads the metadata of every installed package.
    os.environ.setdefault("PYDANTIC_DISABLE_PLUGINS", "1")


def import_driver_alone() -> None:
    """Import the Neo4j driver without numpy, which it would load only to accept its arrays.

    codehop sends none. Only the commands do this, since a program that imports codehop may.
    """
    hidden = [name for name in ("numpy", "pandas", "pyarrow") if name not in sys.modules]
    sys.modules.update(dict.fromkeys(hidden))  # type: ignore[arg-type]
    try:
        importlib.import_module("neo4j")
    finally:
        for name in hidden:
            del sys.modules[name]
